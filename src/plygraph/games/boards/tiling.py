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

from plygraph.games import limits
from plygraph.games.permutations import Permutations
from plygraph.support.errors import VariantError

Floats = NDArray[np.float64]
_TOLERANCE = 1e-6  # far above the error of rounding, and far below the gap between two cells
_MOST_RUNS = 10 * limits.LINES  # a line is found from both ends, and many runs come to nothing


def curvature(p: int, q: int) -> int:
    """Returns 1 if {p,q} tiles the sphere, 0 if it tiles the plane, and -1 if it tiles the hyperbolic plane."""
    return int(np.sign(4 - (p - 2) * (q - 2)))


def rotation(azimuth: float) -> Floats:
    """Returns the clockwise rotation about the origin."""
    c, s = math.cos(azimuth), math.sin(azimuth)
    return np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])


def north(distance: float, bend: int) -> Floats:
    """Returns the translation along the meridian, in the geometry of curvature `bend`."""
    if bend > 0:
        c, s = math.cos(distance), math.sin(distance)
    elif bend < 0:
        c, s = math.cosh(distance), math.sinh(distance)
    else:
        c, s = 1.0, distance
    return np.array([[1, 0, 0], [0, c, s], [0, -bend * s, c]])


def radii(p: int, q: int) -> tuple[float, float]:
    """Returns the distances from a cell's centre to a side and to a corner."""
    bend = curvature(p, q)
    if not bend:  # the plane has no scale of its own, so neighbours are put one unit apart
        return 0.5, 0.5 / math.cos(math.pi / p)
    inverse = math.acos if bend > 0 else math.acosh
    return (
        inverse(math.cos(math.pi / q) / math.sin(math.pi / p)),
        inverse(1 / (math.tan(math.pi / p) * math.tan(math.pi / q))),
    )


def touching_steps(p: int, q: int) -> Floats:
    """Returns the frames of the cells that touch the central one, by a side or a corner."""
    out = north(radii(p, q)[1], curvature(p, q))
    steps = []
    for corner in range(p):
        to_corner = rotation((2 * corner + 1) * math.pi / p) @ out
        # The last cell round a corner is the first round the next.
        steps += [to_corner @ rotation(2 * math.pi * i / q) @ np.linalg.inv(to_corner) for i in range(1, q - 1)]
    return np.array(steps)


def find(centres: Floats, points: Floats) -> NDArray[np.intp]:
    """Returns, for each point, the index of the centre that it equals, or -1."""
    gaps = np.abs(points[:, None] - centres[None]).max(axis=2)
    tolerance = _TOLERANCE * (1 + np.abs(points).max(axis=1))  # coordinates grow large on the hyperboloid
    return np.where(gaps.min(axis=1) < tolerance, gaps.argmin(axis=1), -1)


def grow(p: int, q: int) -> Iterator[list[Floats]]:
    """Yields the frames of the central cell, then of each ring in turn, until they pass the limit on cells."""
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
    """Returns a key that sorts a ring's cells clockwise from the north-west, and then outwards."""
    x, y, z = frame[:, 2]
    from_north_west = (math.degrees(math.atan2(x, y)) + 45 + _TOLERANCE) % 360
    radius = math.hypot(x, y)
    outwards = radius if z >= 0 else 2 - radius  # beyond the sphere's equator the circles shrink again
    return round(from_north_west, 4), outwards  # rounded, so that cells on one bearing tie


@dataclass(frozen=True)
class Tiling:
    """A central p-gon and the rings of cells around it, with q cells at each corner. A line has `k` cells."""

    p: int
    q: int
    rings: int | None  # None is the default: one ring, or the whole sphere
    k: int
    directions: str = "all"

    @property
    def label(self) -> str:
        label = f"tiling {{{self.p},{self.q}}}"
        return f"{label} {self.rings} rings" if self.rings and self.rings > 1 else label

    @property
    def curvature(self) -> int:
        return curvature(self.p, self.q)

    @cached_property
    def frames(self) -> Floats:
        """Returns each cell's frame, in the order of the cells' numbers: outermost ring first, the centre last."""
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
        """Returns, for each cell, the direction in which it sees each cell that touches it."""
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
        """Returns the cell that is directly ahead of one who steps from `before` to `cell`, if any is."""
        back = self._bearings[cell][before]
        return next((c for c, ahead in self._bearings[cell].items() if abs(ahead + back) < _TOLERANCE), None)

    @cached_property
    def _across_sides(self) -> list[list[int]]:
        """Returns, for each cell, the cell across each of its sides in turn, or -1."""
        across = touching_steps(self.p, self.q)[:: self.q - 2, :, 2]  # the first of the q - 2 steps at each corner
        return [find(self.centres, across @ frame.T).tolist() for frame in self.frames]

    def neighbours(self, corners: bool) -> list[tuple[int, int]]:
        """Returns the pairs of cells that meet at a side or, if `corners`, anywhere."""
        around = [list(others) for others in self._bearings] if corners else self._across_sides
        return [(cell, other) for cell, others in enumerate(around) for other in others if other >= 0]

    def _onward(self, run: tuple[int, ...]) -> list[int | None]:
        """Returns the cells that could come next in a line."""
        cell = run[-1]
        if self.directions == "all":
            return [self._straight_on(run[-2], cell)] if len(run) > 1 else list(self._bearings[cell])
        across = self._across_sides[cell]
        exits = list(range(self.p))
        if len(run) > 1:
            entry, opposite = across.index(run[-2]), self.p / 2
            # Where p is odd, a corner is opposite the entry, and a bent line leaves half a side away from it.
            leeway = 0.5 if self.directions == "bent" else 0
            exits = [side for side in exits if abs((side - entry) % self.p - opposite) <= leeway]
        return [across[side] for side in exits if across[side] >= 0]

    @cached_property
    def runs(self) -> list[tuple[int, ...]]:
        """Returns each line in every order in which it can be walked. One that closes into a ring has several."""
        if self.directions == "none":
            return []
        runs: list[tuple[int, ...]] = [(cell,) for cell in range(len(self.frames))]
        for _ in range(self.k - 1):
            runs = [(*run, cell) for run in runs for cell in self._onward(run) if cell is not None and cell not in run]
            if len(runs) > _MOST_RUNS:
                raise VariantError(f"this tiling has too many bent runs to list; the limit is {limits.LINES:,} lines.")
        return runs

    @cached_property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        found: dict[frozenset[int], tuple[int, ...]] = {}
        for run in self.runs:
            found.setdefault(frozenset(run), run)
        return tuple(found.values())

    def symmetries(self) -> Permutations:
        """Returns the motions that carry the patch onto itself, a permutation a row. All of them keep `lines`."""
        rotations = [rotation(2 * math.pi * i / self.p) for i in range(self.p)]
        about_centre = rotations + [motion @ np.diag([-1.0, 1.0, 1.0]) for motion in rotations]
        # Only on a sphere can a motion move the central cell and keep the patch.
        frames = self.frames if self.curvature > 0 else self.frames[-1:]
        motions = (frame @ turn for frame in frames for turn in about_centre)
        images = (find(self.centres, self.centres @ motion.T) for motion in motions)
        return np.array([image for image in images if image.min() >= 0], dtype=np.uint16)
