"""The players that need only a solved graph. Each picks evenly among the moves that have the most merit."""

from collections.abc import Callable

import numpy as np

from plygraph.games.outcomes import UNFINISHED
from plygraph.solvers.digraph import Rows
from plygraph.solvers.game_graph import GameGraph
from plygraph.support.arrays import Array


def _by_merit(graph: GameGraph, merits: Callable[[Rows], Array]) -> Array:
    weights = graph.multiplicity.copy()
    for rows in graph.batches():
        weights[rows.edges] *= rows.highest(merits(rows))
    return weights


def random(graph: GameGraph) -> Array:
    """Returns the weights of a player who takes any move."""
    return graph.multiplicity


def perfect(graph: GameGraph) -> Array:
    """Returns the weights of a player who takes the quickest wins, any draw, or the slowest losses.

    Where there are scores, the player takes any move that keeps the score.
    """
    if (scores := graph.scores) is not None:
        return _by_merit(graph, lambda rows: rows.spread(graph.movers[rows.states]) * scores[rows.target])
    horizon = int(graph.plies_to_end.max()) + 1

    def merits(rows: Rows) -> Array:
        results = rows.spread(graph.movers[rows.states]) * graph.values[rows.target]
        return np.asarray(results * (horizon - graph.plies_to_end[rows.target]))

    return _by_merit(graph, merits)


def lookahead(graph: GameGraph) -> Array:
    """Returns the weights of a player who wins at once if they can, and else avoids losing to this move or the next."""
    winners = np.where(graph.outcomes == UNFINISHED, 0, graph.outcomes)

    def results(rows: Rows) -> Array:
        """Returns 1 for each edge that wins at once for the mover, -1 for each that loses at once, and else 0."""
        return np.asarray(rows.spread(graph.movers[rows.states]) * winners[rows.target])

    can_win = np.zeros(graph.states, bool)
    for rows in graph.batches():
        can_win[rows.states] = rows.reduce(np.maximum, results(rows)) > 0

    def merits(rows: Rows) -> Array:
        hands_over = graph.movers[rows.target] != rows.spread(graph.movers[rows.states])
        return np.where(can_win[rows.target] & hands_over, -1, results(rows))

    return _by_merit(graph, merits)


NAMED: dict[str, Callable[[GameGraph], Array]] = {"random": random, "perfect": perfect, "lookahead": lookahead}


def by_mover(graph: GameGraph, sign: int, own: Array, others: Array) -> Array:
    """Returns the weights when the player with this sign has the `own` ones, and the opponent has the `others`."""
    is_own = (graph.movers == sign).repeat(np.diff(graph.first))
    return np.where(is_own, own, others)
