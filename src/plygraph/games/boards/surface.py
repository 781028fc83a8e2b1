"""A board of polygons, with their places and their neighbours. Tilings, hexagons and a user's tiles all make one.

In the plane, on the sphere and in the hyperbolic plane, a point is a vector (x, y, z) with z² + K(x² + y²) = 1, where
the curvature K is 0, 1 or -1. In space it is any vector. A polygon's side i runs from corner i - 1 to corner i.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plygraph.games import limits
from plygraph.games.automorphisms import AutomorphismSearch
from plygraph.games.permutations import Permutations
from plygraph.games.position import mask_of
from plygraph.support.errors import VariantError

Floats = NDArray[np.float64]
Geometry = Literal["sphere", "plane", "hyperbolic", "space"]

CURVATURES = {"sphere": 1, "plane": 0, "hyperbolic": -1}
ROUNDING = 1e-6  # far above the error of rounding, and far below the gap between two cells
NEARNESS = 1e-3  # of the shortest side: corners that are so near are one
_MOST_RUNS = 10 * limits.LINES  # a line is found from both ends, and many runs come to nothing
_WARP = 0.02  # a tile's thickness, as a share of its width, beyond which it is not flat
_ASKEW = np.array([0.48, 0.6, 0.64])  # a unit vector along which few corners of any board are level


class Side(NamedTuple):
    """One side of one cell."""

    cell: int
    number: int


class Border(NamedTuple):
    """A named side of a whole board, such as its top."""

    cells: tuple[int, ...]
    outwards: tuple[float, float]  # with y upwards


def shortest_side(polygons: Sequence[Floats]) -> float:
    return min(float(np.linalg.norm(polygon - np.roll(polygon, 1, axis=0), axis=1).min()) for polygon in polygons)


def number_corners(polygons: Sequence[Floats], nearness: float) -> list[list[int]]:
    """Returns a number for each corner of each polygon, which is the same for corners that are at one place."""
    points = np.concatenate(polygons)
    levels = points @ _ASKEW
    order = np.argsort(levels, kind="stable")
    first_level_with = np.searchsorted(levels[order], levels[order] - nearness).tolist()
    numbers, places, order_list = list(range(len(points))), points.tolist(), order.tolist()
    for rank, point in enumerate(order_list):
        for other in order_list[first_level_with[rank] : rank]:
            if math.dist(places[point], places[other]) <= nearness:
                numbers[point] = numbers[other]
                break
    ends = np.cumsum([len(polygon) for polygon in polygons]).tolist()
    return [numbers[end - len(polygon) : end] for polygon, end in zip(polygons, ends, strict=True)]


def sides_by_corners(corners: Sequence[Sequence[int]]) -> dict[frozenset[int], list[Side]]:
    """Returns the cells' sides that join each pair of corners."""
    sides = defaultdict(list)
    for cell, own in enumerate(corners):
        for number, corner in enumerate(own):
            sides[frozenset((own[number - 1], corner))].append(Side(cell, number))
    return sides


@dataclass(frozen=True, eq=False)
class Surface:
    """The cells are polygons, and a line is a run of `k` of them."""

    label: str
    geometry: Geometry
    polygons: Sequence[Floats]  # each cell's corners, in order round it
    centres: Floats
    names: tuple[str, ...]
    k: int = 3
    directions: str = "all"
    most_turn: float = ROUNDING  # in radians, that a straight line may make at a cell's centre
    nearness: float | None = None  # within which two corners are one, if not NEARNESS of these polygons' shortest side
    frames: Floats | None = None  # of a tiling: the motions that carry (0, 0, 1) to the centres
    tiling: Any = None  # the `Tiling` of which it is a patch, if it is one
    borders: Mapping[str, Border] = field(default_factory=dict)

    @property
    def curvature(self) -> int:
        """Returns K. It is 0 in space too, where each tile is flat."""
        return CURVATURES.get(self.geometry, 0)

    @cached_property
    def warped(self) -> list[int]:
        """The tiles in space that are too far from flat to be cut out of paper."""
        spreads = (np.linalg.svd(corners - corners.mean(axis=0))[1] for corners in self.polygons)
        return [cell for cell, own in enumerate(spreads) if self.geometry == "space" and own[2] > _WARP * own[0]]

    @cached_property
    def corners(self) -> list[list[int]]:
        """The number of each corner of each cell."""
        return number_corners(self.polygons, self.nearness or NEARNESS * shortest_side(self.polygons))

    @cached_property
    def across(self) -> dict[Side, Side]:
        """For each side that two cells share, the other cell's."""
        pairs = (sides for sides in sides_by_corners(self.corners).values() if len(sides) == 2)
        return dict(sorted(pair for one, other in pairs for pair in ((one, other), (other, one))))

    @cached_property
    def _touching(self) -> list[list[int]]:
        """For each cell, the others that share a corner with it."""
        cells_at = defaultdict(set)
        for cell, own in enumerate(self.corners):
            for corner in own:
                cells_at[corner].add(cell)
        return [
            sorted({other for corner in own for other in cells_at[corner]} - {cell})
            for cell, own in enumerate(self.corners)
        ]

    def neighbours(self, corners: bool) -> list[tuple[int, int]]:
        """Returns the pairs of cells that meet at a side or, if `corners`, anywhere."""
        if corners:
            return [(cell, other) for cell, others in enumerate(self._touching) for other in others]
        return list(dict.fromkeys((side.cell, other.cell) for side, other in self.across.items()))

    @cached_property
    def _bearings(self) -> list[dict[int, float]]:
        """For each cell, the angle at which it sees each cell that touches it, clockwise from its own north."""
        bearings = []
        for cell, others in enumerate(self._touching):
            if self.frames is None:
                x, y, _ = (self.centres[others] - self.centres[cell]).T
            else:
                x, y, _ = np.linalg.solve(self.frames[cell], self.centres[others].T)
            angles = (np.arctan2(x, y) + ROUNDING) % math.tau  # so that due north comes first
            bearings.append({other: angle for angle, other in sorted(zip(angles.tolist(), others, strict=True))})
        return bearings

    def _straight_on(self, run: tuple[int, ...]) -> list[int]:
        """Returns the cells that touch a run's last, and lie straight ahead."""
        bearings = self._bearings[run[-1]]
        if len(run) == 1:
            return list(bearings)
        back = bearings[run[-2]]
        return [cell for cell, ahead in bearings.items() if abs(abs(ahead - back) - math.pi) < self.most_turn]

    def _exits(self, cell: int, entry: int | None) -> list[Side]:
        """Returns the sides of other cells that a run enters next, if it came into this cell by the side `entry`."""
        sides = len(self.corners[cell])
        exits = list(range(sides))
        if entry is not None:
            # Where the sides are odd, a corner is opposite the entry, and a bent line leaves half a side away from it.
            leeway = 0.5 if self.directions == "bent" else 0
            exits = [side for side in exits if abs((side - entry) % sides - sides / 2) <= leeway]
        return [self.across[side] for number in exits if (side := Side(cell, number)) in self.across]

    @cached_property
    def runs(self) -> list[tuple[int, ...]]:
        """Each line in every order in which it can be walked. One that closes into a ring has several."""
        if self.directions == "none":
            return []
        # Each is a run, with the side by which it entered its last cell.
        walks: list[tuple[tuple[int, ...], int | None]] = [((cell,), None) for cell in range(len(self.names))]
        for _ in range(self.k - 1):
            longer: list[tuple[tuple[int, ...], int | None]] = []
            for run, entry in walks:
                if self.directions == "all":
                    longer += [((*run, cell), None) for cell in self._straight_on(run) if cell not in run]
                else:
                    exits = self._exits(run[-1], entry)
                    longer += [((*run, side.cell), side.number) for side in exits if side.cell not in run]
            if len(longer) > _MOST_RUNS:
                raise VariantError(f"this board has too many runs to list; the limit is {limits.LINES:,} lines.")
            walks = longer
        return [run for run, _ in walks]

    @cached_property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        found: dict[frozenset[int], tuple[int, ...]] = {}
        for run in self.runs:
            found.setdefault(frozenset(run), run)
        return tuple(found.values())

    def symmetries(self) -> Permutations | None:
        """Returns the permutations that keep the lines, and which cells share a side; or None if they are too many."""
        families = [list(map(mask_of, sets)) for sets in (self.neighbours(corners=False), self.lines)]
        elements, is_whole = AutomorphismSearch(len(self.names), families).group()
        return elements if is_whole else None


def numbered(cells: int) -> tuple[str, ...]:
    return tuple(str(cell + 1) for cell in range(cells))
