"""Exact counts over states."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from plygraph.games.outcomes import SIDES, SIGNS_IN_ORDER, UNFINISHED
from plygraph.solvers.engine.index import States
from plygraph.support.arrays import Array
from plygraph.support.compiler import kernel

# Counts by name. They are Python integers, so they are exact at any size; only `reach_*` are floats.
Census = Counter[str]


class _Sums(NamedTuple):
    """Totals over a piece's states."""

    positions: int
    x_wins: int  # states, by value
    o_wins: int
    # Over the endings, by the outcome's sign plus one.
    endings: Array
    final_positions: Array
    digits: Array


@kernel
def _sums(outcome: Array, positions: Array, digits: Array, slot: Array, scores: Array) -> _Sums:
    """Returns the totals over some states. `digits` are one digit of their paths, and `scores` may be empty."""
    endings, final_positions, final_digits = np.zeros(3, np.int64), np.zeros(3, np.int64), np.zeros(3, np.int64)
    all_positions = x_wins = o_wins = 0
    for state in range(len(outcome)):
        all_positions += positions[state]
        if outcome[state] != UNFINISHED:
            side = outcome[state] + 1
            endings[side] += 1
            final_positions[side] += positions[state]
            final_digits[side] += digits[state]
        if len(scores):
            x_wins += scores[slot[state]] > 0
            o_wins += scores[slot[state]] < 0
    return _Sums(all_positions, x_wins, o_wins, endings, final_positions, final_digits)


def take_census(states: States, edges: int, scores: Array | None) -> Census:
    """Returns the counts of a piece's states, by value and by ending. `scores` is None if play was cut off."""
    flat = np.empty(0, np.int8) if scores is None else scores.ravel()
    by_scale = {
        scale: _sums(states.outcome, states.positions, digits, states.slot, flat) for digits, scale in states.paths
    }
    sums, count = next(iter(by_scale.values())), len(states.slot)
    census: dict[str, Any] = {"states": count, "edges": edges, "positions": sums.positions}
    census |= {"states_x": sums.x_wins, "states_o": sums.o_wins, "states_draw": count - sums.x_wins - sums.o_wins}
    for side, sign in zip(SIDES, SIGNS_IN_ORDER, strict=True):
        census[f"endings_{side}"] = int(sums.endings[sign + 1])
        census[f"final_positions_{side}"] = int(sums.final_positions[sign + 1])
        census[f"games_{side}"] = sum(int(each.digits[sign + 1]) * scale for scale, each in by_scale.items())
        if states.reach is not None:
            census[f"reach_{side}"] = float(states.reach[states.outcome == sign].sum())
    return Counter(census)
