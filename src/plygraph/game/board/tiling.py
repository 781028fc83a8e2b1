"""Patches of the regular {p,q} tilings of the sphere, the plane and the hyperbolic plane.

One model serves all three. A point is a vector (x, y, z) with z² + K(x² + y²) = 1, where the curvature K
is 1, 0 or -1: the unit sphere, the plane z = 1, or the hyperboloid. Every motion is a 3x3 matrix. A cell
is a *frame*: the motion that carries the central cell, at (0, 0, 1) with a side facing north (+y), onto it.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from plygraph.game import limits
from plygraph.game.permutations import Permutations
from plygraph.text.errors import VariantError

Floats = NDArray[np.float64]
_TOLERANCE = 1e-6
_RUNS = 10 * limits.LINES  # a line is found from both ends, and many runs come to nothing


def curvature(p: int, q: int) -> int:
    return int(np.sign(4 - (p - 2) * (q - 2)))


def rotation(azimuth: float) -> Floats:
    """The clockwise rotation about the origin."""
    c, s = math.cos(azimuth), math.sin(azimuth)
    return np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])


def north(distance: float, bend: int) -> Floats:
    """The translation along the meridian, in the geometry of curvature `bend`."""
    if bend:
        c, s = (f(distance) for f in ((math.cos, math.sin) if bend > 0 else (math.cosh, math.sinh)))
    else:
        c, s = 1.0, distance
    return np.array([[1, 0, 0], [0, c, s], [0, -bend * s, c]])


def radii(p: int, q: int) -> tuple[float, float]:
    """The distances from a cell's centre to a side and to a corner."""
    bend = curvature(p, q)
    if not bend:
        return 0.5, 0.5 / math.cos(math.pi / p)
    inverse = math.acos if bend > 0 else math.acosh
    return (
        inverse(math.cos(math.pi / q) / math.sin(math.pi / p)),
        inverse(1 / (math.tan(math.pi / p) * math.tan(math.pi / q))),
    )


def touching_steps(p: int, q: int) -> Floats:
    """The frames of the cells that touch the central one, by a side or a corner."""
    out = north(radii(p, q)[1], curvature(p, q))
    steps = []
    for corner in range(p):
        to_corner = rotation((2 * corner + 1) * math.pi / p) @ out
        # The last cell round a corner is the first round the next.
        steps += [to_corner @ rotation(2 * math.pi * i / q) @ np.linalg.inv(to_corner) for i in range(1, q - 1)]
    return np.array(steps)


def find(centres: Floats, points: Floats) -> NDArray[np.intp]:
    """For each point, the index of the centre that it equals, or -1."""
    gaps = np.abs(points[:, None] - centres[None]).max(axis=2)
    return np.where(gaps.min(axis=1) < _TOLERANCE * (1 + np.abs(points).max(axis=1)), gaps.argmin(axis=1), -1)


def grow(p: int, q: int) -> Iterator[list[Floats]]:
    """The frames of the central cell, then of each ring in turn, until they pass the limit on cells."""
    steps = touching_steps(p, q)
    ring: list[Floats] = [np.eye(3)]
    centres = [ring[0][:, 2]]
    while ring:
        yield ring
        inner, ring = ring, []
        for frame, step in itertools.product(inner, steps):
            cell = frame @ step
            if find(np.array(centres), cell[None, :, 2])[0] < 0:
                centres.append(cell[:, 2])
                ring.append(cell)
            if len(centres) > limits.CELLS:
                raise VariantError(f"this tiling has more than {limits.CELLS} cells, the limit.")


def _clockwise(frame: Floats) -> tuple[float, float]:
    x, y, z = frame[:, 2]
    from_north_west = (math.degrees(math.atan2(x, y)) + 45 + _TOLERANCE) % 360
    # Beyond the sphere's equator the circles shrink again.
    return round(from_north_west, 4), math.hypot(x, y) if z >= 0 else 2 - math.hypot(x, y)


@dataclass(frozen=True)
class Tiling:
    p: int
    q: int
    rings: int | None  # None is the default: one ring, or the whole sphere
    k: int
    directions: str = "all"

    @property
    def label(self) -> str:
        return f"tiling {{{self.p},{self.q}}}" + (f" {self.rings} rings" if (self.rings or 1) > 1 else "")

    @property
    def curvature(self) -> int:
        return curvature(self.p, self.q)

    @cached_property
    def frames(self) -> Floats:
        """Each cell's frame, in the order of the cells' numbers: outermost ring first, the centre last."""
        count = self.rings or (limits.RINGS if self.curvature > 0 else 1)
        rings = list(itertools.islice(grow(self.p, self.q), count + 1))
        return np.array([frame for ring in reversed(rings) for frame in sorted(ring, key=_clockwise)])

    @property
    def centres(self) -> Floats:
        return self.frames[:, :, 2]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(str(cell + 1) for cell in range(len(self.frames)))

    @cached_property
    def _bearings(self) -> list[dict[int, complex]]:
        """For each cell, the direction in which it sees each cell that touches it."""
        around = touching_steps(self.p, self.q)[:, :, 2]
        directions = (around[:, 0] + 1j * around[:, 1]) / np.hypot(around[:, 0], around[:, 1])
        return [
            {
                int(other): complex(direction)
                for other, direction in zip(find(self.centres, around @ frame.T), directions, strict=True)
                if other >= 0
            }
            for frame in self.frames
        ]

    def _straight_on(self, before: int, cell: int) -> int | None:
        back = self._bearings[cell][before]
        return next((c for c, ahead in self._bearings[cell].items() if abs(ahead + back) < _TOLERANCE), None)

    @cached_property
    def _beside(self) -> list[list[int]]:
        """For each cell, the cell across each of its sides in turn, or -1."""
        across = touching_steps(self.p, self.q)[:: self.q - 2, :, 2]
        return [find(self.centres, across @ frame.T).tolist() for frame in self.frames]

    def neighbours(self, corners: bool) -> list[tuple[int, int]]:
        """The pairs of cells that meet at a side or, if `corners`, anywhere."""
        around = [list(others) for others in self._bearings] if corners else self._beside
        return [(cell, other) for cell, others in enumerate(around) for other in others if other >= 0]

    def _onward(self, run: tuple[int, ...]) -> list[int | None]:
        """The cells that could come next in a line."""
        cell = run[-1]
        if self.directions == "all":
            return [self._straight_on(run[-2], cell)] if len(run) > 1 else list(self._bearings[cell])
        sides = list(range(self.p))
        if len(run) > 1:
            entry, half = self._beside[cell].index(run[-2]), self.p / 2
            nearest = 0.5 if self.directions == "bent" else 0
            sides = [side for side in sides if abs((side - entry) % self.p - half) <= nearest]
        return [self._beside[cell][side] for side in sides if self._beside[cell][side] >= 0]

    @cached_property
    def runs(self) -> list[tuple[int, ...]]:
        """Each line in every order in which it can be walked. One that closes into a ring has several."""
        runs: list[tuple[int, ...]] = [] if self.directions == "none" else [(cell,) for cell in range(len(self.frames))]
        for _ in range(self.k - 1):
            runs = [(*run, cell) for run in runs for cell in self._onward(run) if cell is not None and cell not in run]
            if len(runs) > _RUNS:
                raise VariantError(f"this tiling has too many bent runs to list; the limit is {limits.LINES:,} lines.")
        return runs

    @cached_property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        found: dict[frozenset[int], tuple[int, ...]] = {}
        for run in self.runs:
            found.setdefault(frozenset(run), run)
        return tuple(found.values())

    def symmetries(self) -> Permutations:
        """The motions that carry the patch onto itself, a permutation a row. All of them keep `lines`."""
        rotations = [rotation(2 * math.pi * i / self.p) for i in range(self.p)]
        about_centre = rotations + [motion @ np.diag([-1.0, 1.0, 1.0]) for motion in rotations]
        # Only on a sphere can a motion move the central cell and keep the patch.
        frames = self.frames if self.curvature > 0 else self.frames[-1:]
        images = (find(self.centres, self.centres @ (f @ m).T) for f in frames for m in about_centre)
        return np.array([image for image in images if image.min() >= 0], dtype=np.uint16)
