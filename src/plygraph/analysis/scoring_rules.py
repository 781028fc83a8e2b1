"""The papers' three scoring rules, each a heuristic of one step, judged with and without "win or block first"."""

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.analysis.compare import COLUMNS, typed
from plygraph.analysis.heuristics.scores import cell_count, erdos_selfridge, line_count
from plygraph.analysis.heuristics.steps import Rule, Step, first_steps, step_for
from plygraph.analysis.named_players import by_mover
from plygraph.analysis.ply_moves import weights_of_steps
from plygraph.games.board_game import PlacingRules, with_placing
from plygraph.games.outcomes import NAMES, OUTCOMES, PLAYERS, SIGNS, opponent
from plygraph.graphs.needs import Need, require, unmet
from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.graphs.whole_graph import read_solved
from plygraph.solvers.digraph import Rows, fold
from plygraph.solvers.game_graph import GameGraph, outcome_chances
from plygraph.support.arrays import Array

if TYPE_CHECKING:
    import pandas as pd


RULES: dict[str, Rule] = {
    "line-count": line_count,
    "erdos-selfridge": erdos_selfridge,
    "cell-count": cell_count,
}
RULE_NAMES = {"line-count": "line count", "erdos-selfridge": "Erdős–Selfridge", "cell-count": "V(k)"}

TYPES: dict[str, Any] = {
    **{key: COLUMNS[key] for key in ("name", "title", "symmetry", "symmetry_order", "value")},
    **{"rule": tuple(RULES), "win_or_block": "bool", "player": ("X", "O")},
    **dict.fromkeys(("states", "critical_states", "states_all", "states_some", "states_none"), "int"),
    **dict.fromkeys(("share_all", "share_some", "share_none"), "float"),
    **{"worst_outcome": OUTCOMES, "exploitable": "bool"},
    **{"worst_outcome_best_ties": OUTCOMES, "exploitable_best_ties": "bool"},
    **dict.fromkeys(("p_win", "p_draw", "p_loss"), "float"),
}


def steps_of(game: PlacingRules, rule: Rule, win_or_block: bool) -> list[Step]:
    """Returns a rule as a heuristic. Where lines are scored, none wins at once, so there is nothing to put first."""
    if win_or_block and not game.goal.scored:
        return [*first_steps(game), step_for(rule)]
    return [step_for(rule)]


def _worst_result(graph: GameGraph, player: str, weights: Array, best_ties: bool) -> int:
    """Returns the least that the opponent can hold a player to: 1 is a win, 0 a draw and -1 a loss.

    The player takes only edges that have weight, and among them the worst or, with `best_ties`, the best.
    """

    def combine(rows: Rows, results: Array) -> Array:
        """Takes the greatest of some results where the player chooses well, and otherwise the least."""
        aims = np.where(best_ties & (graph.movers[rows.states] == sign), 1, -1).astype(np.int8)
        gains = np.where(weights[rows.edges] > 0, results * rows.spread(aims), -1)
        return np.asarray(rows.reduce(np.maximum, gains) * aims)

    sign = SIGNS[player]
    return int(fold(graph, graph.outcomes * sign, combine)[0])


def _in_play(graph: GameGraph, player: str, own_weights: Array) -> dict[str, Any]:
    """Returns the columns that tell how a player fares against the best replies, and against random ones."""
    sign, columns = SIGNS[player], dict[str, Any]()
    weights = by_mover(graph, sign, own_weights, graph.multiplicity)
    for suffix, best_ties in (("", False), ("_best_ties", True)):
        worst = _worst_result(graph, player, weights, best_ties)
        columns[f"worst_outcome{suffix}"] = NAMES[worst * sign]
        columns[f"exploitable{suffix}"] = worst < int(graph.values[0]) * sign
    chances = outcome_chances(graph, weights)
    assert chances is not None  # a placement game has no cycle
    return columns | {"p_win": chances[player], "p_draw": chances["draw"], "p_loss": chances[opponent(player)]}


def _by_state(graph: GameGraph, player: str, weights: Array) -> dict[str, Any]:
    """Returns the columns that count a player's states by whether all, some or none of the picks keep the value."""
    counts, critical = dict.fromkeys(("none", "some", "all"), 0), 0
    for rows in graph.batches():
        is_own, is_picked = graph.movers[rows.states] == SIGNS[player], weights[rows.edges] > 0
        if not is_own.any():
            continue
        is_blunder = rows.spread(graph.values[rows.states]) != graph.values.take(rows.target)
        picks_well = is_own & rows.reduce(np.logical_or, is_picked & ~is_blunder)
        picks_badly = is_own & rows.reduce(np.logical_or, is_picked & is_blunder)
        counts["none"] += int((picks_badly & ~picks_well).sum())
        counts["some"] += int((picks_badly & picks_well).sum())
        counts["all"] += int((picks_well & ~picks_badly).sum())
        critical += int((is_own & rows.reduce(np.logical_or, is_blunder)).sum())
    states = sum(counts.values())
    return {
        "states": states,
        "critical_states": critical,
        **{f"states_{kind}": count for kind, count in counts.items()},
        **{f"share_{kind}": count / states if states else None for kind, count in counts.items()},
    }


def assess(source: Source) -> list[dict[str, Any]]:
    """Returns a row for each rule, with and without "win or block first", for each player.

    `docs/scoring-rules.md` defines the columns.
    """
    game, summary = with_placing(source.game), source.summary
    require(source, "a scoring rule", Need.PLACEMENT, Need.VALUES)
    settings = list(itertools.product(RULES, (False, True)))
    lists = [steps_of(game, RULES[rule], win_or_block) for rule, win_or_block in settings]
    all_weights, graph, rows = weights_of_steps(view_of(source), lists), read_solved(source), []
    for (rule, win_or_block), weights in zip(settings, all_weights, strict=True):
        for player in PLAYERS:
            row = {key: summary[key] for key in ("name", "symmetry", "symmetry_order", "value")}
            row |= {"title": game.title, "rule": rule, "win_or_block": win_or_block, "player": player}
            rows.append(row | _by_state(graph, player, weights) | _in_play(graph, player, weights))
    return rows


def why_left_out(source: Source, max_states: int) -> str | None:
    if lack := unmet(source, Need.PLACEMENT, Need.VALUES):
        return f"a scoring rule {lack}"
    if with_placing(source.game).marks != "own":
        return "the rules read the mover's own marks, and here there are none"
    return f"over {max_states:,} states" if source.summary["states"] > max_states else None


def strategy_table(sources: Iterable[Source]) -> "pd.DataFrame":
    return typed([row for source in sources for row in assess(source)], TYPES)
