"""Measures of what a game is like to play. None depends on the symmetry group, or on how the cells are numbered."""

from typing import Any

import numpy as np

from plygraph.analysis.foresight import foresight
from plygraph.analysis.named_players import lookahead
from plygraph.games.outcomes import PLAYERS, SIGNS, UNFINISHED
from plygraph.solvers.digraph import Rows, fold
from plygraph.solvers.game_graph import GameGraph, outcome_chances, push_chances
from plygraph.support.arrays import Array

_DIGITS = 14  # of a chance; the rest is rounding, which does depend on how the states are numbered
# The values of `tree_hash` are stored and compared, so these must not change.
_MOVER_CODE, _OUTCOME_CODE = 10, 20  # are added to a sign, to tell a mover from an outcome
_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)


def _of_random_play(graph: GameGraph) -> dict[str, Any]:
    if (visits := push_chances(graph, graph.multiplicity)) is None:
        return {"mean_length": None}
    choices, blunders = np.zeros((2, graph.states))
    for rows in graph.batches():
        moves = graph.multiplicity[rows.edges].astype(np.int64)
        is_blunder = rows.spread(graph.values[rows.states]) != graph.values[rows.target]
        choices[rows.states] = rows.reduce(np.add, moves)
        blunders[rows.states] = rows.reduce(np.add, moves * is_blunder)
    amounts = np.column_stack([choices > 0, choices, blunders / np.maximum(choices, 1)])
    length, all_choices, all_blunders = (visits @ amounts).tolist()
    if not length:
        return {"mean_length": 0.0}
    return {"mean_length": length, "mean_choices": all_choices / length, "blunder_rate": all_blunders / length}


def _draws_by_lookahead(graph: GameGraph) -> float | None:
    chances = outcome_chances(graph, lookahead(graph))
    return None if chances is None else round(chances["draw"], _DIGITS)


def _mixed(words: Array) -> Array:
    """Returns words in which every bit depends on every bit of the given one."""
    for _ in range(3):
        words = (words ^ (words >> 31)) * _MULTIPLIER
    return np.asarray(words ^ (words >> 32))


def _tree_hashes(graph: GameGraph) -> Array:
    """Returns [state, two words], a hash of the game tree below each state.

    The sum of the children's hashes is a hash of their multiset.
    """

    def sealed(sums: Array) -> Array:
        one = _mixed(sums[:, 0] ^ _mixed(sums[:, 1]))
        return np.column_stack([one, _mixed(sums[:, 1] + one)])

    def combine(rows: Rows, hashes: Array) -> Array:
        children = rows.reduce(np.add, hashes * graph.multiplicity[rows.edges, None].astype(np.uint64))
        return sealed(seeds[kinds[rows.states]] + children)

    kinds = np.where(graph.outcomes == UNFINISHED, graph.movers + _MOVER_CODE, graph.outcomes + _OUTCOME_CODE)
    every_kind = np.arange(kinds.max() + 1, dtype=np.uint64)
    seeds = np.column_stack([_mixed(every_kind), _mixed(every_kind << 8)])
    return fold(graph, sealed(seeds)[kinds], combine)


def _of_the_tree(graph: GameGraph) -> dict[str, Any]:
    if graph.has_cycle:
        return {}
    hashes = _tree_hashes(graph)
    in_order = hashes[np.lexsort(hashes.T)]
    classes = 1 + int((in_order[1:] != in_order[:-1]).any(axis=1).sum())
    return {"essential_states": classes, "tree_hash": "{:016x}{:016x}".format(*hashes[0].tolist())}


def play_measures(graph: GameGraph) -> dict[str, Any]:
    """Returns the measures that can be given."""
    return {
        **_of_random_play(graph),
        **{f"foresight_{player.lower()}": foresight(graph, SIGNS[player]) for player in PLAYERS},
        "p_draw_lookahead": _draws_by_lookahead(graph),
        **_of_the_tree(graph),
    }
