"""Tilings of the sphere, the plane and the hyperbolic plane by regular polygons, with every corner alike.

Points are those of `surface.py`, and every motion is a 3x3 matrix. A cell's *frame* is the motion that carries a
polygon at (0, 0, 1), with its side 0 facing north (+y), onto it. Sides and corners are numbered clockwise.

A tiling is given by the polygons round a corner, and a cell's *role* is its place in that list. In each tiling that is
made here, a mirror bisects every side. So a cell's sides face the roles before and after its own, in turn.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from plygraph.games import limits
from plygraph.games.boards.surface import ROUNDING, Floats, Geometry, Surface, numbered
from plygraph.support.errors import VariantError

FORMS = "a.b.b with b even, a.b.c with all three even, a.b.a.b and a.4.b.4"
_GEOMETRIES: dict[int, Geometry] = {1: "sphere", 0: "plane", -1: "hyperbolic"}
_HALVINGS = 200  # more than a float has digits


def has_mirrors(sizes: Sequence[int]) -> bool:
    """Tells whether three or four polygons round a corner are one of FORMS, from any starting point."""
    if len(sizes) == 3:  # an odd polygon can't face two different roles in turn
        return all(
            size % 2 == 0 or (sizes[i - 1] == sizes[i - 2] and sizes[i - 1] % 2 == 0) for i, size in enumerate(sizes)
        )
    a, b, c, d = sizes
    return (a, b) == (c, d) or b == d == 4 or a == c == 4


def rotation(azimuth: float) -> Floats:
    """Returns the clockwise rotation about the origin."""
    c, s = math.cos(azimuth), math.sin(azimuth)
    return np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])


def north(distance: float, curvature: int) -> Floats:
    """Returns the translation along the meridian."""
    if curvature > 0:
        c, s = math.cos(distance), math.sin(distance)
    elif curvature < 0:
        c, s = math.cosh(distance), math.sinh(distance)
    else:
        c, s = 1.0, distance
    return np.array([[1, 0, 0], [0, c, s], [0, -curvature * s, c]])


class Cell(NamedTuple):
    frame: Floats
    role: int
    facing: int  # side 0 faces the role that is this much further on, which is 1 or -1

    @property
    def centre(self) -> Floats:
        return self.frame[:, 2]

    def moved(self, motion: Floats) -> "Cell":
        return Cell(motion @ self.frame, self.role, self.facing)


CENTRAL = Cell(np.eye(3), role=0, facing=1)


@dataclass(frozen=True)
class Tiling:
    sizes: tuple[int, ...]  # the number of sides of each polygon round a corner

    @cached_property
    def curvature(self) -> int:
        """1, 0 or -1, as flat polygons would leave a gap at a corner, fill it, or overlap."""
        half_turns = sum(Fraction(size - 2, size) for size in self.sizes)
        return (half_turns < 2) - (half_turns > 2)

    @cached_property
    def angles(self) -> list[float]:
        """Each polygon's angle at a corner. Together they make a full turn.

        For sides of length 2h, sin(angle / 2) = cos(π / size) / c, where c is cos h, 1 or cosh h.
        """
        cosines = [math.cos(math.pi / size) for size in self.sizes]
        low, high = max(cosines), float(len(self.sizes))
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            if sum(math.asin(cosine / middle) for cosine in cosines) > math.pi:
                low = middle
            else:
                high = middle
        return [2 * math.asin(cosine / high) for cosine in cosines]

    def radius(self, role: int) -> float:
        """Returns the distance from a cell's centre to its corners."""
        size = self.sizes[role]
        if not self.curvature:  # the plane has no scale of its own, so the central cell is one unit across its sides
            return 0.5 * math.tan(math.pi / self.sizes[0]) / math.sin(math.pi / size)
        inverse = math.acos if self.curvature > 0 else math.acosh
        return inverse(1 / (math.tan(math.pi / size) * math.tan(self.angles[role] / 2)))

    def _to_corner(self, role: int, corner: int) -> Floats:
        """Returns the motion from a cell's centre to the corner that lies between this side and the next."""
        return rotation((2 * corner + 1) * math.pi / self.sizes[role]) @ north(self.radius(role), self.curvature)

    @cached_property
    def _shapes(self) -> list[Floats]:
        """The corners of each role's polygon, when it is at (0, 0, 1)."""
        return [
            np.array([self._to_corner(role, corner)[:, 2] for corner in range(size)])
            for role, size in enumerate(self.sizes)
        ]

    def corners(self, cell: Cell) -> Floats:
        return self._shapes[cell.role] @ cell.frame.T

    def _round_a_corner(self, role: int, facing: int, corner: int) -> Iterator[Cell]:
        """Yields the cells round one corner of a cell at (0, 0, 1). The last is left out, as it begins the next."""
        onwards, turned = facing * (-1) ** corner, self.angles[role] / 2
        for step in range(1, len(self.sizes) - 1):
            other = (role + step * onwards) % len(self.sizes)
            own_corner = corner % self.sizes[other]
            turn = rotation(turned + self.angles[other] / 2)
            frame = self._to_corner(role, corner) @ turn @ np.linalg.inv(self._to_corner(other, own_corner))
            yield Cell(frame, other, onwards * (-1) ** own_corner)
            turned += self.angles[other]

    @cached_property
    def _steps(self) -> dict[tuple[int, int], list[Cell]]:
        return {}

    def touching(self, cell: Cell) -> list[Cell]:
        """Returns the cells that meet this one at a side or a corner, clockwise from its side 0."""
        kind = cell.role, cell.facing
        if kind not in self._steps:
            corners = range(self.sizes[cell.role])
            self._steps[kind] = [other for corner in corners for other in self._round_a_corner(*kind, corner)]
        return [step.moved(cell.frame) for step in self._steps[kind]]

    def rings(self) -> Iterator[list[Cell]]:
        """Yields the central cell, and then each ring in turn, until they pass the limit on cells."""
        ring, centres = [CENTRAL], CENTRAL.centre[None]
        while ring:
            yield ring
            inner, ring = ring, []
            for cell in itertools.chain.from_iterable(map(self.touching, inner)):
                nearness = ROUNDING * (1 + np.abs(cell.centre).max())  # coordinates grow large on the hyperboloid
                if np.abs(centres - cell.centre).max(axis=1).min() >= nearness:
                    centres = np.vstack([centres, cell.centre])
                    ring.append(cell)
                if len(centres) > limits.CELLS:
                    raise VariantError(f"this tiling has more than {limits.CELLS} cells, the limit.")


def _clockwise(cell: Cell) -> tuple[float, float]:
    """Returns a key that sorts a ring's cells clockwise from the north-west, and then outwards."""
    x, y, z = cell.centre
    radius = math.hypot(x, y)
    if radius < ROUNDING:  # the cell opposite the centre lies in no direction
        return -1, 0
    from_north_west = (math.degrees(math.atan2(x, y)) + 45 + ROUNDING) % 360
    outwards = radius if z >= 0 else 2 - radius  # beyond the sphere's equator the circles shrink again
    return round(from_north_west, 4), outwards  # rounded, so that cells on one bearing tie


def patch(symbol: Sequence[int], rings: int | None = None) -> Surface:
    """Returns a central cell and the rings round it: by default one ring, or the whole of a sphere.

    The symbol is [p, q], or the polygons round a corner. The outermost ring is numbered first, and the centre last.
    """
    if len(symbol) == 2:
        p, q = symbol
        tiling, label = Tiling((p,) * q), f"tiling {{{p},{q}}}"
    else:
        tiling, label = Tiling(tuple(symbol)), "tiling " + ".".join(map(str, symbol))
    if rings and rings > 1:
        label += f" {rings} rings"
    count = rings or (limits.RINGS if tiling.curvature > 0 else 1)
    from_the_centre = list(itertools.islice(tiling.rings(), count + 1))
    cells = [cell for ring in reversed(from_the_centre) for cell in sorted(ring, key=_clockwise)]
    return Surface(
        label,
        _GEOMETRIES[tiling.curvature],
        polygons=[tiling.corners(cell) for cell in cells],
        centres=np.array([cell.centre for cell in cells]),
        names=numbered(len(cells)),
        frames=np.array([cell.frame for cell in cells]),
        tiling=tiling,
    )
