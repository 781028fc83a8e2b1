"""The best reply to a player whose weights are known."""

from typing import NamedTuple

import numpy as np

from plygraph.games.outcomes import OUTCOMES, SIGNS, SIGNS_IN_ORDER, UNFINISHED, opponent
from plygraph.solvers.digraph import Rows, fold
from plygraph.solvers.game_graph import GameGraph
from plygraph.support.arrays import Array

_EQUAL = 1e-9  # chances that differ by less are equal
_LIKELIEST = len(OUTCOMES)  # the column that follows the chances of the outcomes


class BestReply(NamedTuple):
    chances: dict[str, float]  # by outcome
    example: list[int] | None  # the edges of a likeliest game that the adversary wins


def best_reply(graph: GameGraph, weights: Array, moves: Array, adversary: str) -> BestReply:
    """Returns what comes of making the adversary's chance of winning, less that of losing, as great as it can be.

    Of moves that tie, it takes one with the best chance of winning. The graph has no cycle. `weights` are those of the
    other player's edges, and `moves` says among how many moves each of those is shared evenly.
    """
    win, loss = OUTCOMES.index(adversary), OUTCOMES.index(opponent(adversary))
    numbers, onward = np.arange(len(graph.target)), np.zeros(graph.states, np.int64)

    def nearly_highest(rows: Rows, scores: Array, among: Array) -> Array:
        highest = rows.reduce(np.maximum, np.where(among, scores, -np.inf))
        return np.asarray(among & (scores >= rows.spread(highest) - _EQUAL))

    def combine(rows: Rows, after: Array) -> Array:
        is_own = rows.spread(graph.movers[rows.states] == SIGNS[adversary])
        shares = rows.share_out(np.ones(len(rows.states)), np.where(is_own, 1, weights[rows.edges]))
        best = nearly_highest(rows, after[:, win] - after[:, loss], is_own)
        allowed = np.where(is_own, nearly_highest(rows, after[:, win], best), shares > 0)
        with np.errstate(divide="ignore"):
            of_one_move = np.where(is_own, 0, np.log(shares / np.maximum(moves[rows.edges], 1)))
        likelihoods = after[:, _LIKELIEST] + of_one_move
        places = np.where(nearly_highest(rows, likelihoods, allowed), np.arange(len(shares)), len(shares))
        taken = rows.reduce(np.minimum, places)
        onward[rows.states] = numbers[rows.edges][taken]
        shares = np.where(is_own, np.arange(len(shares)) == rows.spread(taken), shares)
        return np.column_stack([rows.reduce(np.add, after[:, :_LIKELIEST] * shares[:, None]), likelihoods[taken]])

    # A state's results are the three chances, and the logarithm of the chance of its likeliest won game.
    chances = (graph.outcomes[:, None] == SIGNS_IN_ORDER).astype(float)
    start = fold(graph, np.column_stack([chances, np.where(chances[:, win], 0, -np.inf)]), combine)[0]
    found = dict(zip(OUTCOMES, (start[:_LIKELIEST] / start[:_LIKELIEST].sum()).tolist(), strict=True))
    if np.isinf(start[_LIKELIEST]):
        return BestReply(found, None)
    state, example = 0, []
    while graph.outcomes[state] == UNFINISHED:
        example.append(int(onward[state]))
        state = graph.target[example[-1]]
    return BestReply(found, example)
