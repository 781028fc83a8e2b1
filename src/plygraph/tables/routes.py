"""Finds moves that reach a position, from the graph's edges."""

from typing import Any

import numpy as np

from plygraph.tables.source import BATCH, Source


def _parent(source: Source, state: int) -> int:
    """One in the ply before."""
    rows = source.rows("edges", source.ply_of(state) - 1)
    for start in range(0, len(rows), BATCH):
        edges = source.read("edges", rows[start : start + BATCH], ["source", "target"])
        if len(found := np.flatnonzero(edges["target"].to_numpy() == state)):
            return int(edges["source"][found[0]].as_py())
    raise AssertionError(f"state {state} has no parent")


def shortest_play(source: Source, position: Any) -> list[str]:
    """Moves such as "X5", which make this very position, and not only one that is symmetric to it."""
    presenter, states = source.presenter, [source.find(position)]
    while states[-1]:
        states.append(_parent(source, states[-1]))
    plays: dict[Any, list[str]] = {presenter.start: []}
    for least in map(source.position_of, states[-2::-1]):
        onward: dict[Any, list[str]] = {}
        for before, play in plays.items():
            for move, after in presenter.moves(before).items():
                if after not in onward and presenter.least(after) == least:
                    onward[after] = [*play, presenter.as_typed(before, move)]
        plays = onward
    return plays[position]
