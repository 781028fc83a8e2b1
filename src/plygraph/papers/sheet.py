"""Tilings by quadrilaterals as surfaces in space: a sphere as it is, and a hyperbolic patch as a ruffled sheet.

No smooth sheet has the hyperbolic plane's lengths for long, and a flat one has no room for them at all. So
the sheet is fitted: of a family of smooth ruffles, it is the one whose mesh comes nearest to those lengths.
"""

from dataclasses import dataclass

import numpy as np

from plygraph.figures.boards.surfaces import geodesic, on_surface
from plygraph.games import boards
from plygraph.support.arrays import Array

_WAVES = 4  # as many as the board has sides, so that the sheet keeps the board's quarter turn
_ROUNDS = 40
_DAMPING = 1e-2
_POWERS = 4


@dataclass(frozen=True)
class Surface:
    points: Array  # [cell, row, column, (x, y, z)]
    stretch: float = 0.0  # the mean relative error in the mesh's lengths


def _mesh(tiling: boards.Surface, steps: int) -> Array:
    def of_cell(a: Array, b: Array, c: Array, d: Array) -> Array:
        ends = zip(geodesic(a, b, bend, steps), geodesic(d, c, bend, steps), strict=True)
        return np.array([geodesic(one, other, bend, steps) for one, other in ends])

    bend = tiling.curvature
    return on_surface(np.array([of_cell(*corners) for corners in tiling.polygons]), bend)


def sphere(tiling: boards.Surface, steps: int = 24) -> Surface:
    return Surface(_mesh(tiling, steps))


def _distance(one: Array, other: Array) -> Array:
    product = one[..., 2] * other[..., 2] - (one[..., :2] * other[..., :2]).sum(axis=-1)
    return np.asarray(np.arccosh(np.maximum(product, 1)))


def _shapes(points: Array) -> Array:
    """Returns [..., (x, y, z), shape]: the ruffles are sums of these. The first shape is the flat disc."""
    radius = np.arccosh(np.maximum(points[..., 2], 1)) / 2.5  # about 1 at the rim, to keep the powers tame
    spot = radius * np.exp(1j * np.arctan2(points[..., 1], points[..., 0]))
    sideways = spot, spot.conj() ** (2 * _WAVES - 1), spot ** (2 * _WAVES + 1)
    shapes = [np.stack([term.real, term.imag, 0 * radius], axis=-1) for term in sideways]
    shapes.append(np.stack([0 * radius, 0 * radius, (spot**_WAVES).real], axis=-1))
    return np.stack([s * radius[..., None] ** (2 * i) for i in range(_POWERS) for s in shapes], axis=-1)


def ruffle(tiling: boards.Surface, steps: int = 16) -> Surface:
    coarse = _mesh(tiling, 6)
    pairs = [
        (coarse[:, :-1], coarse[:, 1:]),
        (coarse[:, :, :-1], coarse[:, :, 1:]),
        (coarse[:, :-1, :-1], coarse[:, 1:, 1:]),
        (coarse[:, :-1, 1:], coarse[:, 1:, :-1]),
    ]
    one, other = (np.concatenate([end.reshape(-1, 3) for end in ends]) for ends in zip(*pairs, strict=True))
    spans = (_shapes(one) - _shapes(other)) / _distance(one, other)[:, None, None]
    weights = np.zeros(spans.shape[-1])
    weights[[0, 3]] = 2.5, 1
    for _ in range(_ROUNDS):  # damped Gauss-Newton on each span's length, which should be 1
        vectors = spans @ weights
        lengths = np.linalg.norm(vectors, axis=1)
        slopes = np.einsum("ij,ijk->ik", vectors / lengths[:, None], spans)
        normal = slopes.T @ slopes + _DAMPING * len(spans) * np.eye(len(weights))
        weights += np.linalg.solve(normal, slopes.T @ (1 - lengths))
    return Surface(_shapes(_mesh(tiling, steps)) @ weights, float(np.abs(lengths - 1).mean()))
