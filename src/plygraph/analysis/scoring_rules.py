"""The papers' three scoring rules, each a heuristic of one step, judged with and without "win or block first"."""

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.analysis.compare import COLUMNS, typed
from plygraph.analysis.heuristics.scores import cell_count, erdos_selfridge, line_count
from plygraph.analysis.heuristics.steps import Rule, Step, first_steps, step_for
from plygraph.analysis.ply_moves import PlyMoves, chances, every_move, moves_by_ply
from plygraph.game.outcomes import NAMES, OUTCOMES, SIGNS, opponent
from plygraph.game.rules import PlacingRules, with_placing
from plygraph.runtime.arrays import Array
from plygraph.tables.needs import Need, unmet
from plygraph.tables.source import Source
from plygraph.tables.view import View, view_of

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
    """Where lines are scored, none wins at once."""
    return [*(first_steps(game) if win_or_block and not game.goal.scored else ()), step_for(rule)]


def _follow(view: View, plies: list[PlyMoves], tops: dict[int, Array], player: str) -> tuple[int, int, list[float]]:
    """Play with `player` held to the edges in `tops`.

    Returns the worst result (1 a win, -1 a loss) with ties broken against the player and then for the
    player, and the chances of a win, a draw and a loss against random play.
    """

    def endings(layer: int) -> tuple[Array, Array]:
        results = view.column(layer, "outcome") * SIGNS[player]
        return results, results.copy()

    unlucky, lucky = endings(len(plies))
    for ply_moves in reversed(plies):
        target = ply_moves.links.target
        if ply_moves.layer in tops:
            top = tops[ply_moves.layer]
            worst = ply_moves.over_moves(np.minimum, np.where(top, unlucky[target], 1))
            best = ply_moves.over_moves(np.maximum, np.where(top, lucky[target], -1))
        else:
            worst, best = (ply_moves.over_moves(np.minimum, results[target]) for results in (unlucky, lucky))
        unlucky, lucky = endings(ply_moves.layer)
        unlucky[ply_moves.unfinished], lucky[ply_moves.unfinished] = worst, best
    against_random = chances(view, plies, lambda moves: tops[moves.layer] if moves.layer in tops else every_move(moves))
    return int(unlucky[0]), int(lucky[0]), [against_random[each] for each in (player, "draw", opponent(player))]


def assess(source: Source) -> list[dict[str, Any]]:
    """A row for each rule, with and without "win or block first", for each player. See `docs/scoring-rules.md`."""
    game, summary, plies = with_placing(source.game), source.summary, moves_by_ply(source)
    view = view_of(source)
    rows = []
    for (rule, score), win_or_block, player in itertools.product(RULES.items(), (False, True), "XO"):
        own = [ply_moves for ply_moves in plies if ply_moves.mover == player]
        tops = {ply_moves.layer: ply_moves.picks(steps_of(game, score, win_or_block)) for ply_moves in own}
        tally = np.zeros(3, int)
        for ply_moves in own:
            tally += np.bincount(ply_moves.soundness(tops[ply_moves.layer]), minlength=3)
        counts, states = dict(zip(("none", "some", "all"), tally.tolist(), strict=True)), int(tally.sum())
        unlucky, lucky, against_random = _follow(view, plies, tops, player)
        due = SIGNS[summary["value"]] * SIGNS[player]
        rows.append(
            {
                **{key: summary[key] for key in ("name", "symmetry", "symmetry_order", "value")},
                **{"title": game.title, "rule": rule, "win_or_block": win_or_block, "player": player},
                "states": states,
                "critical_states": sum(int(t.over_moves(np.logical_or, ~t.keeps_value).sum()) for t in own),
                **{f"states_{kind}": count for kind, count in counts.items()},
                **{f"share_{kind}": count / states if states else None for kind, count in counts.items()},
                "worst_outcome": NAMES[unlucky * SIGNS[player]],
                "exploitable": unlucky < due,
                "worst_outcome_best_ties": NAMES[lucky * SIGNS[player]],
                "exploitable_best_ties": lucky < due,
                **dict(zip(("p_win", "p_draw", "p_loss"), against_random, strict=True)),
            }
        )
    return rows


def why_left_out(source: Source, max_states: int) -> str | None:
    if lack := unmet(source, Need.PLACEMENT, Need.VALUES):
        return f"a scoring rule {lack}"
    if with_placing(source.game).marks != "own":
        return "the rules read the mover's own marks, and here there are none"
    return f"over {max_states:,} states" if source.summary["states"] > max_states else None


def strategy_table(sources: Iterable[Source]) -> "pd.DataFrame":
    return typed([row for source in sources for row in assess(source)], TYPES)
