"""Measures of what a game is like to play. None depends on the symmetry group, or on how the cells are numbered."""

import bisect
from typing import Any

import numpy as np

from plygraph.analysis import play_kernels as kernels
from plygraph.analysis.whole_graph import WholeGraph
from plygraph.game.outcomes import SIGNS
from plygraph.retrograde.costs import CHANCE_STATES
from plygraph.runtime.arrays import Array


def _matrix(graph: WholeGraph, weights: Array) -> Any:
    from plygraph.retrograde import random_play

    moves = random_play.matrix(graph.first.copy(), graph.target.copy(), weights)
    moves.eliminate_zeros()
    return moves


def _expected(graph: WholeGraph, amounts: Array) -> Array | None:
    """The sums of some amounts, given as [state, amount], over a game of random play."""
    if graph.order is not None:
        return np.asarray(kernels.reach(graph.order, graph.first, graph.target, graph.multiplicity) @ amounts)
    if len(graph.values) > CHANCE_STATES:
        return None
    from plygraph.retrograde import random_play

    return random_play.expected_sums(_matrix(graph, graph.multiplicity), amounts)


def _of_random_play(graph: WholeGraph) -> dict[str, Any]:
    choices, blunders = (
        np.bincount(graph.source, moves, len(graph.values))
        for moves in (graph.multiplicity, graph.multiplicity * graph.is_blunder)
    )
    sums = _expected(graph, np.column_stack([choices > 0, choices, blunders / np.maximum(choices, 1)]))
    if sums is None or not sums[0]:
        return {"mean_length": None if sums is None else 0.0}
    return {
        "mean_length": float(sums[0]),
        "mean_choices": float(sums[1] / sums[0]),
        "blunder_rate": float(sums[2] / sums[0]),
    }


def _foresight(graph: WholeGraph, player: int) -> int:
    """Looking further only narrows a player's picks, so if some distance is safe, so is any greater."""

    def is_safe(ahead: int) -> bool:
        return kernels.is_safe(graph.first, graph.target, graph.movers, graph.values, graph.left, player, ahead)

    return 0 if graph.values[0] == -player else bisect.bisect_left(range(graph.left.max() + 1), True, key=is_safe)


def _draws_by_lookahead(graph: WholeGraph) -> float | None:
    weights = graph.multiplicity * graph.picked("lookahead")
    if graph.order is not None:
        return float(
            kernels.reach(graph.order, graph.first, graph.target, weights)[graph.outcomes == 0].sum().round(14)
        )
    from plygraph.retrograde import random_play

    is_small = len(graph.values) <= CHANCE_STATES
    chances = random_play.chances(_matrix(graph, weights), graph.outcomes) if is_small else None
    return None if chances is None else float(chances[0, 2])


def _of_the_tree(graph: WholeGraph) -> dict[str, Any]:
    if graph.order is None:
        return {}
    hashes = kernels.tree_hashes(
        graph.order, graph.first, graph.target, graph.multiplicity, graph.movers, graph.outcomes
    )
    in_order = hashes[np.lexsort(hashes.T)]
    classes = 1 + int((in_order[1:] != in_order[:-1]).any(axis=1).sum())
    return {"essential_states": classes, "tree_hash": "{:016x}{:016x}".format(*hashes[0].tolist())}


def play_measures(graph: WholeGraph) -> dict[str, Any]:
    """Those that can be given."""
    return {
        **_of_random_play(graph),
        **{f"foresight_{player.lower()}": _foresight(graph, SIGNS[player]) for player in "XO"},
        "p_draw_lookahead": _draws_by_lookahead(graph),
        **_of_the_tree(graph),
    }
