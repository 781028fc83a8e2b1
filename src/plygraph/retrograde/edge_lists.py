"""Solves any graph that is given as lists of edges, with cycles or without.

Nothing here needs compiling. Where each state waits for the last, the loops are plain Python, and take about as long as
the Python rules that listed the graph.
"""

from typing import NamedTuple

import numpy as np

from plygraph.game.outcomes import SIGNS, SIGNS_IN_ORDER
from plygraph.runtime.arrays import Array

MOST_GAMES = 10**300  # more are not counted: a float could not hold the number


class Edges(NamedTuple):
    """Those out of state s are from first[s] up to first[s + 1]."""

    first: Array
    target: Array
    multiplicity: Array

    @property
    def source(self) -> Array:
        return np.repeat(np.arange(len(self.first) - 1, dtype=np.int32), np.diff(self.first))

    def views(self) -> tuple[memoryview, memoryview, memoryview]:
        """A memoryview gives Python's own integers, several times as fast as an array gives numpy's."""
        return self.first.data, self.target.data, self.multiplicity.data


def runs(first: Array, chosen: Array) -> Array:
    """The numbers from first[i] up to first[i + 1], for each chosen i in turn."""
    counts = first[chosen + 1] - first[chosen]
    return np.asarray(np.arange(counts.sum()) + np.repeat(first[chosen] + counts - np.cumsum(counts), counts))


def wins(edges: Edges, movers: Array, outcomes: Array) -> tuple[Array, Array]:
    """Each state's value and, if it is won, the moves left. Otherwise those are -1.

    Won states are met in order of the moves left. So the first child that a winner hears of is the quickest win, and
    the last that a loser hears of is the slowest loss.
    """
    values, lengths = np.zeros(len(movers), np.int8), np.full(len(movers), -1, np.int32)
    parents, unrefuted = edges.source[np.argsort(edges.target)], np.diff(edges.first)
    first_parents = np.concatenate([[0], np.cumsum(np.bincount(edges.target, minlength=len(movers)))])
    for winner in (SIGNS["X"], SIGNS["O"]):
        won, length = np.flatnonzero(outcomes == winner), 0
        while len(won):
            values[won], lengths[won], length = winner, length, length + 1
            hearing, times = np.unique(parents[runs(first_parents, won)], return_counts=True)
            unrefuted[hearing] -= times * (movers[hearing] != winner)
            won = hearing[(values[hearing] == 0) & ((movers[hearing] == winner) | (unrefuted[hearing] == 0))]
    return values, lengths


def forward_order(edges: Edges) -> list[int] | None:
    """The states, each before all that it leads to. None if there is a cycle. Every state is reached from state 0."""
    (first, target, _), states = edges.views(), len(edges.first) - 1
    if (edges.target > edges.source).all():
        return list(range(states))
    waiting = np.bincount(edges.target, minlength=states).tolist()
    order = [] if waiting[0] else [0]
    for state in order:
        for child in target[first[state] : first[state + 1]]:
            waiting[child] -= 1
            if not waiting[child]:
                order.append(child)
    return order if len(order) == states else None


class Routes(NamedTuple):
    """From the start to each state. The counts are exact, or None if they pass MOST_GAMES."""

    sequences: Array | None  # of moves
    paths: Array | None  # of edges
    reach: Array  # the chance in random play


def routes(edges: Edges, order: list[int]) -> Routes:
    first, target, multiplicity = edges.views()
    sequences, paths, reach = [0] * len(order), [0] * len(order), [0.0] * len(order)
    sequences[0], paths[0], reach[0], is_counted = 1, 1, 1.0, True
    for state in order:
        ways, own_paths = sequences[state], paths[state]
        if ways > MOST_GAMES:
            ways, own_paths, is_counted = 0, 0, False
        out = slice(first[state], first[state + 1])
        share = reach[state] / (sum(multiplicity[out]) or 1)
        for child, moves in zip(target[out], multiplicity[out], strict=True):
            sequences[child] += ways * moves
            paths[child] += own_paths
            reach[child] += share * moves
    if not is_counted:
        return Routes(None, None, np.array(reach))
    return Routes(np.array(sequences, object), np.array(paths, object), np.array(reach))


def chances_without_cycles(edges: Edges, order: list[int], outcomes: Array) -> Array:
    """[state, (X wins, O wins, a draw)] in random play."""
    first, target, multiplicity = edges.views()
    p_x, p_o, p_draw = ((outcomes == sign).astype(float).tolist() for sign in SIGNS_IN_ORDER)
    for state in reversed(order):
        out = slice(first[state], first[state + 1])
        x = o = draw = 0.0
        for child, moves in zip(target[out], multiplicity[out], strict=True):
            x += moves * p_x[child]
            o += moves * p_o[child]
            draw += moves * p_draw[child]
        if total := x + o + draw:
            p_x[state], p_o[state], p_draw[state] = x / total, o / total, draw / total
    return np.array([p_x, p_o, p_draw]).T


def with_longest_draws(edges: Edges, order: list[int], values: Array, lengths: Array) -> Array:
    """`lengths`, with each drawn state given the most moves that play without a blunder can last."""
    (first, target, _), is_drawn, left = edges.views(), (values == 0).tolist(), lengths.tolist()
    for state in reversed(order):
        if is_drawn[state]:
            children = target[first[state] : first[state + 1]]
            left[state] = 1 + max([left[child] for child in children if is_drawn[child]], default=-1)
    return np.array(left)
