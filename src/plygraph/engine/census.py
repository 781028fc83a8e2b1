"""Exact counts over states."""

from collections import Counter
from typing import Any

import numpy as np

from plygraph.engine.index import States
from plygraph.game.outcomes import SIGNS, UNFINISHED
from plygraph.runtime.arrays import Array
from plygraph.runtime.compiler import kernel

_SIDES = {name.lower(): sign for name, sign in SIGNS.items()}

# Counts by name. They are Python integers, so they are exact at any size; only `reach_*` are floats.
Census = Counter[str]


@kernel
def _sums(outcome: Array, positions: Array, digits: Array, slot: Array, scores: Array) -> Array:
    """Rows: states, positions and digits by outcome, and states by value. Columns: the sign plus one."""
    sums = np.zeros((4, 4), np.int64)
    all_positions = x_wins = o_wins = 0
    for state in range(len(outcome)):
        all_positions += positions[state]
        if outcome[state] != UNFINISHED:
            sums[0, outcome[state] + 1] += 1
            sums[1, outcome[state] + 1] += positions[state]
            sums[2, outcome[state] + 1] += digits[state]
        if len(scores):
            x_wins += scores[slot[state]] > 0
            o_wins += scores[slot[state]] < 0
    sums[1, 3], sums[3, 0], sums[3, 1], sums[3, 2] = (all_positions, o_wins, len(outcome) - x_wins - o_wins, x_wins)
    return sums


def take_census(states: States, edges: int, scores: Array | None) -> Census:
    flat = np.empty(0, np.int8) if scores is None else scores.ravel()
    sums = [_sums(states.outcome, states.positions, digits, states.slot, flat).tolist() for digits, _ in states.paths]
    endings, positions, _, values = sums[0]
    census: dict[str, Any] = {"states": len(states.slot), "edges": edges, "positions": positions[3]}
    for side, sign in _SIDES.items():
        census[f"states_{side}"] = values[sign + 1]
        census[f"endings_{side}"] = endings[sign + 1]
        census[f"final_positions_{side}"] = positions[sign + 1]
        census[f"games_{side}"] = sum(s[2][sign + 1] * scale for s, (_, scale) in zip(sums, states.paths, strict=True))
        if states.reach is not None:
            census[f"reach_{side}"] = float(states.reach[states.outcome == sign].sum())
    return Counter(census)
