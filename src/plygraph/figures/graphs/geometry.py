"""What every layout of a graph gives: a point for each state, and the paths that edges take between those points.

A *back edge* leads to an earlier ply, or stays within its own. Paths are arrays of [edge, point, (x, y)].
"""

from typing import NamedTuple, Protocol

import numpy as np

from plygraph.figures.boards.sketch import ease
from plygraph.graphs.view import View
from plygraph.support.arrays import Array

BLUNDER = 3  # beside the values 1, 0, -1 and UNFINISHED, as the class of an edge
MOST_BACK_EDGES = 1500  # more are thinned evenly
MOST_PLACES = 6_000_000  # states that may each be given a place, which is held in memory
_BOW_POINTS = 33


class Coordinates(NamedTuple):
    ids: Array  # layer after layer
    points: Array  # [state, (x, y)], with a third column in three dimensions


class Layout(Protocol):
    def places(self, view: View | None) -> Coordinates:
        """Returns where the view's states are drawn, in the coordinates of the figure's axes. y grows downwards."""


def by_id(view: View, points: Array) -> Coordinates:
    """Returns coordinates from points that are in the order of a view's states, layer after layer."""
    return Coordinates(view.all_ids(), points)


def grouped(keys: Array) -> dict[int, Array]:
    """Returns the indices at which each key is found, in order of key."""
    order = np.argsort(keys, kind="stable")
    distinct, firsts = np.unique(keys[order], return_index=True)
    return dict(zip(distinct.astype(int).tolist(), np.split(order, firsts[1:]), strict=False))


def straight_paths(starts: Array, ends: Array) -> Array:
    return np.stack([starts, ends], axis=1)


def curved_paths(starts: Array, ends: Array, points: int = 16) -> Array:
    """Returns curves that leave and arrive vertically."""
    t = np.linspace(0, 1, points)
    return np.asarray(starts[:, None] + (ends - starts)[:, None] * np.column_stack([ease(t), t]))


def back_edge_paths(starts: Array, ends: Array, loop: float) -> Array:
    """Returns cubic Bézier curves that bow to their own left, so that two opposite edges are both seen.

    Each stays near enough to the straight way to be followed. An edge from a state to itself is a loop of this size.
    """
    start, end = (points[:, :2] @ (1, 1j) for points in (starts, ends))
    step, t = end - start, np.linspace(0, 1, _BOW_POINTS)
    length = np.abs(step)
    bow = -1j * step / np.maximum(length, 1e-12) * np.clip(0.2 * length, 0.8 * loop, 3 * loop)
    first, second = (
        np.where(length > 0, start + share * step + bow, start + 1.9 * loop * np.exp(1j * angle))
        for share, angle in ((0.2, -0.75), (0.8, 0.75))
    )
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    paths = sum(point[:, None] * weight for point, weight in zip((start, first, second, end), weights, strict=True))
    return np.stack([np.real(paths), np.imag(paths)], axis=-1)
