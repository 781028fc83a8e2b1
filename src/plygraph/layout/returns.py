"""The paths of returns: the edges that lead back to an earlier ply, or within their own."""

import numpy as np

from plygraph.runtime.arrays import Array

MOST_BACK_EDGES = 1500  # more are thinned evenly
_STEPS = 33


def back_edge_paths(starts: Array, ends: Array, loop: float) -> Array:
    """[edge, point, (x, y)]. Each bows to its own left, so that two opposite edges are both seen, and stays near
    enough to the straight way to be followed. An edge from a state to itself is a loop of about this size."""
    start, end = (points[:, :2] @ (1, 1j) for points in (starts, ends))
    step, t = end - start, np.linspace(0, 1, _STEPS)
    length = np.abs(step)
    bow = -1j * step / np.maximum(length, 1e-12) * np.clip(0.2 * length, 0.8 * loop, 3 * loop)
    first, second = (
        np.where(length > 0, start + share * step + bow, start + 1.9 * loop * np.exp(1j * angle))
        for share, angle in ((0.2, -0.75), (0.8, 0.75))
    )
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    paths = sum(point[:, None] * weight for point, weight in zip((start, first, second, end), weights, strict=True))
    return np.stack([np.real(paths), np.imag(paths)], axis=-1)
