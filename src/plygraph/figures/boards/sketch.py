"""A board's shapes in the plane, and the curve helpers that every kind of board uses to make them."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plygraph.games.boards import polygons

Points = NDArray[np.float64]  # [point, (x, y)]


class Stroke(NamedTuple):
    """How one winning line is drawn."""

    paths: list[Points]
    kind: str  # side, diagonal, added, given, shape, clique, chain, or else x-only, o-only, x-chain or o-chain
    plain: bool  # whether it can be read at a glance: unbroken, and straight in the board's geometry

    @property
    def is_chain(self) -> bool:
        return self.kind in ("chain", "x-chain", "o-chain")


class Seam(NamedTuple):
    """One of two joined sides. The two with the same number of `heads` meet with their arrows together."""

    tail: tuple[float, float]
    tip: tuple[float, float]
    heads: int


@dataclass(frozen=True, eq=False)
class Sketch:
    cells: list[Points]  # an outline for each cell. Painted in order, a later cell covers an earlier one
    centres: Points
    radii: Points  # the room for a mark at each centre; 0 where the cell is out of sight
    strokes: list[Stroke]  # one for each of the game's lines
    backdrop: list[Points] = field(default_factory=list)  # faint surroundings, left out of icons
    seams: list[Seam] = field(default_factory=list)
    remark: str = ""  # what a reader must be told to read the picture
    has_rim: bool = False  # whether the first cell is the whole rim of a map of the sphere
    threaded: bool = False  # whether only its lines give the board a shape
    bars: list[Points] = field(default_factory=list)  # where the cells are a graph's edges: the two ends of each
    points: dict[str, Points] = field(default_factory=dict)  # and the graph's points, by name
    paths: list[Points] = field(default_factory=list)  # along which pieces move, but for those across a seam
    sides: list[tuple[str, Points]] = field(default_factory=list)  # stretches to join, for X, for O or for XO
    joints: list[tuple[str, Points]] = field(default_factory=list)  # a letter by each side that unfolding has cut
    order: list[int] = field(default_factory=list)  # in which to paint the cells, if not by their numbers

    @property
    def back_to_front(self) -> list[int]:
        return self.order or list(range(len(self.cells)))

    @property
    def small_remark(self) -> str:
        """The remark for a board that is too small for the letters on its sides."""
        return "The tiles are shown unfolded, as in the figure 'board'." if self.joints else self.remark

    def bounds(self, backdrop: bool = False) -> Points:
        """Returns [(left, top), (right, bottom)]."""
        shapes = [*self.cells, *(np.array(seam[:2]) for seam in self.seams)]
        shapes += [path for stroke in self.strokes if not stroke.is_chain for path in stroke.paths]
        shapes += [*self.paths, *(path for _, path in self.sides)]
        shapes += [point + 1.2 * self.radii.max() * circle(4) for point in self.points.values()]
        if backdrop:
            shapes += self.backdrop
        points = np.concatenate(shapes)
        return np.array([points.min(axis=0), points.max(axis=0)])

    def to_marks(self, stroke: Stroke) -> list[Points]:
        """Returns a stroke's paths. One that runs out to a map's rim turns along it instead, to the rim's mark."""
        if not self.has_rim:
            return stroke.paths
        mark, paths = complex(*self.centres[0]), []
        for points in (path @ (1, 1j) for path in stroke.paths):
            inside = np.flatnonzero(np.abs(points) < abs(mark))
            if not len(inside):
                continue
            if np.abs(points).max() < 0.99:
                paths.append(points)
                continue
            for run in np.split(inside, np.flatnonzero(np.diff(inside) > 1) + 1):
                arcs = [mark * np.exp(1j * np.linspace(0, np.angle(end / mark), 40)) for end in points[run[[0, -1]]]]
                parts = [points[run]]
                if run[0] > 0:
                    parts.insert(0, arcs[0])
                if run[-1] < len(points) - 1:
                    parts.append(arcs[1][::-1])
                paths.append(np.concatenate(parts))
        return [np.column_stack([path.real, path.imag]) for path in paths]

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The width and height, with the larger as 1."""
        size = np.diff(self.bounds(), axis=0)[0]
        return float(size[0] / size.max()), float(size[1] / size.max())

    @cached_property
    def cell_shares(self) -> Points:
        """For each cell, half the side of a square with its area, as a share of the board's size."""
        areas = [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in (cell.T for cell in self.cells)]
        return np.asarray(np.sqrt(areas) / 2 / np.diff(self.bounds(), axis=0).max())

    @cached_property
    def cell_share(self) -> float:
        """The entry of `cell_shares` for a typical cell."""
        return float(np.median(self.cell_shares**2) ** 0.5)

    @property
    def uneven(self) -> bool:
        """Whether its cells are much larger than the marks that fit in them."""
        return self.cell_share > 1.1 * self.mark_share and not self.has_rim

    @cached_property
    def mark_share(self) -> float:
        """A typical mark's radius, as a share of the board's size."""
        return float(np.median(self.radii) / np.diff(self.bounds(), axis=0).max())


def circle(steps: int = 96) -> Points:
    angles = np.linspace(0, 2 * np.pi, steps + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def closed(corners: Points) -> Points:
    return np.concatenate([corners, corners[:1]])


def mark_place(corners: Points) -> tuple[Points, float]:
    """Returns where a polygon's mark goes, and the room there. That is its centroid, unless it bends round that."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    steps = np.linspace(0, 1, 21)
    places = np.array(
        [polygons.centroid(corners), *(low + (high - low) * np.array(list(itertools.product(steps, steps))))]
    )
    rooms = polygons.depths(places, corners)
    best = 0 if rooms[0] > 0.6 * rooms.max() else int(rooms.round(9).argmax())
    return places[best], max(float(rooms[best]), 0)


def rounded_box(half: Points, radius: float) -> Points:
    """Returns a rectangle about the origin, with rounded corners. `half` is half its width and half its height."""
    corners = (half - radius) * np.array([[[1, 1]], [[-1, 1]], [[-1, -1]], [[1, -1]]])
    arcs = np.array([circle(24)[i : i + 7] for i in range(0, 24, 6)])
    return np.asarray(arcs * radius + corners).reshape(-1, 2)


def thread(
    cells: Sequence[int], centres: Points, radii: Points, lanes: Counter[frozenset[int]] | None = None
) -> list[Points]:
    """Returns a path through these cells in order, which bows to pass round any other cell in its way.

    `lanes` counts the paths so far between each two cells, so that a further one can bow beside them.
    """
    others = [cell for cell in range(len(centres)) if cell not in cells]
    t = np.linspace(0, 1, 25)[:, None]
    legs = []
    for one, other in itertools.pairwise(cells):
        start, step = centres[one], centres[other] - centres[one]
        across = np.array([step[1], -step[0]]) / np.hypot(*step) * radii[list(cells)].mean()
        if across @ (start + step / 2 - centres.mean(axis=0)) < 0:
            across = -across  # given the choice, bow away from the crowd
        curves = [start + t * step + 4 * t * (1 - t) * bow * across for bow in (0, 1.2, -1.2, 1.6, -1.6, 2.2, -2.2)]
        gaps = [
            (np.linalg.norm(curve[:, None] - centres[others], axis=2) / radii[others]).min(initial=1.05)
            for curve in curves
        ]
        lane = 0
        if lanes is not None:
            lane = lanes[frozenset((one, other))]
            lanes[frozenset((one, other))] += 1
        aside = 0.45 * ((lane + 1) // 2) * (-1) ** (lane + (across @ (1, 0.1) > 0))
        legs.append(curves[int(np.argmax(gaps))] + 4 * t * (1 - t) * aside * across)
    return [np.concatenate(legs)] if legs else [centres[cells[0]] + 1.1 * radii[cells[0]] * circle(32)]


def spread(points: Points, radii: Points) -> Points:
    """Moves discs apart, as little as needed, until they hardly overlap."""
    points = points + 1e-9 * circle(len(points))[:-1]
    for _ in range(300):
        apart = points[:, None] - points
        distance = np.linalg.norm(apart, axis=2) + np.diag(np.full(len(points), np.inf))
        overlap = np.maximum(radii[:, None] + radii - distance, 0)
        if overlap.max() <= 0.02 * radii.max():
            break
        points = points + 0.4 * (apart * (overlap / distance)[:, :, None]).sum(axis=1)
    return points


def ease(t: Points) -> Points:
    """Returns the gentle S in which edges and ribbons cross from one row to the next."""
    return 0.35 * t + 0.65 * t * t * (3 - 2 * t)
