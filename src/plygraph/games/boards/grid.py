"""Grids of any dimension, flat or with their sides joined.

A wrapped grid is the plane with many points naming one cell. `Grid.locate` takes a point of the plane to
its cell, so a line is a straight run of points there, and a symmetry is a motion of the plane.
"""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plygraph.games import limits
from plygraph.games.boards.surface import Border
from plygraph.games.permutations import Permutations

Point = tuple[int, ...]
Shape = tuple[Point, ...]  # rows and columns


@dataclass(frozen=True)
class Grid:
    """A box of cells, numbered in reading order. A line is a straight run of `k` cells, or else one of `shapes`."""

    sides: tuple[int, ...]
    k: int
    wrap: str = "none"
    directions: str = "all"
    shapes: tuple[Shape, ...] = ()  # which, if there are any, give the lines in place of runs

    @property
    def label(self) -> str:
        label = "grid " + "x".join(map(str, self.sides))
        return label if self.wrap == "none" else f"{label} {self.wrap}"

    @property
    def twisted(self) -> bool:
        """Returns whether the left side meets the right upside down."""
        return self.wrap in ("mobius", "klein", "projective")

    @property
    def joins_top(self) -> bool:
        """Returns whether the top meets the bottom."""
        return self.wrap in ("torus", "klein", "projective")

    @property
    def twists_top(self) -> bool:
        """Returns whether the top meets the bottom mirrored."""
        return self.wrap == "projective"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(str(cell + 1) for cell in range(math.prod(self.sides)))

    @cached_property
    def _cell_at(self) -> dict[Point, int]:
        return {point: cell for cell, point in enumerate(itertools.product(*map(range, self.sides)))}

    @property
    def points(self) -> list[Point]:
        """Returns each cell's coordinates, in reading order."""
        return list(self._cell_at)

    @property
    def borders(self) -> dict[str, Border]:
        """Returns its named sides, which only a plain 2-D grid has."""
        if len(self.sides) != 2 or self.wrap != "none":
            return {}
        cells, width = tuple(range(len(self.names))), self.sides[1]
        return {
            "top": Border(cells[:width], (0, 1)),
            "bottom": Border(cells[-width:], (0, -1)),
            "left": Border(cells[::width], (-1, 0)),
            "right": Border(cells[width - 1 :: width], (1, 0)),
        }

    def locate(self, point: Sequence[int]) -> int | None:
        """Returns the cell at a point of the plane, or None if the point is off the board."""
        if self.wrap == "none":
            return self._cell_at.get(tuple(point))
        rows, columns = self.sides
        row = point[0]
        laps_across, column = divmod(point[1], columns)
        if self.twisted and laps_across % 2:
            row = rows - 1 - row
        laps_down = row // rows
        if self.twists_top and laps_down % 2:
            column = columns - 1 - column
        if self.joins_top:
            row %= rows
        return self._cell_at.get((row, column))

    def neighbours(self, corners: bool) -> list[tuple[int, int]]:
        """Returns the pairs of cells that meet at a side or, if `corners`, anywhere."""
        steps = [step for step in itertools.product((-1, 0, 1), repeat=len(self.sides)) if any(step)]
        steps = [step for step in steps if corners or _axes_moved(step) == 1]
        return [
            (cell, other)
            for (cell, point), step in itertools.product(enumerate(self.points), steps)
            if (other := self.locate([p + s for p, s in zip(point, step, strict=True)])) is not None
        ]

    @cached_property
    def runs(self) -> dict[tuple[int, ...], tuple[Point, Point]]:
        """Returns each line's cells in order, with the point where it starts and its step."""
        if self.shapes or self.directions == "none":
            return {}

        def leaves_the_picture(run: tuple[Point, Point]) -> bool:
            step, start = run
            end = tuple(p + (self.k - 1) * s for p, s in zip(start, step, strict=True))
            return end not in self._cell_at

        # Runs that stay inside the picture come first, so that a line is drawn across a seam only if it must be.
        found: dict[frozenset[int], tuple[tuple[int, ...], tuple[Point, Point]]] = {}
        for step, point in sorted(itertools.product(self._steps(), self.points), key=leaves_the_picture):
            if cells := self._run(point, step):
                found.setdefault(frozenset(cells), (cells, (point, step)))
        return dict(found.values())

    def _steps(self) -> list[Point]:
        """Returns the directions in which a line may run, with the axes before the diagonals."""
        choices = [(-1, 0, 1) if side > 1 or self.wrap != "none" else (0,) for side in self.sides]
        steps = [step for step in itertools.product(*choices) if any(step)]
        if not steps:  # a board of one cell still has a line of one
            return [(1,) * len(self.sides)]
        if self.directions == "sides":
            steps = [step for step in steps if _axes_moved(step) == 1]
        return sorted(steps, key=lambda step: (_axes_moved(step), [-s for s in step]))

    def _run(self, point: Point, step: Point) -> tuple[int, ...]:
        """Returns `k` cells in a row from this point, or none if the run leaves the board or meets itself."""
        cells: list[int] = []
        for i in range(self.k):
            cell = self.locate([p + i * s for p, s in zip(point, step, strict=True)])
            if cell is None or cell in cells:
                return ()
            cells.append(cell)
        return tuple(cells)

    @cached_property
    def placements(self) -> dict[tuple[int, ...], int]:
        """Returns each way to put a shape on distinct cells, turned or reflected, with the shape's number."""
        found: dict[frozenset[int], tuple[tuple[int, ...], int]] = {}
        for number, shape in enumerate(self.shapes):
            for turned, (top, left) in itertools.product(_orientations(shape), self.points):
                located = [self.locate((top + row, left + column)) for row, column in turned]
                cells = tuple(cell for cell in located if cell is not None)
                if len(set(cells)) == len(shape):
                    found.setdefault(frozenset(cells), (cells, number))
        return dict(found.values())

    @property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        return (*self.runs, *self.placements)

    @property
    def motions(self) -> int:
        """Returns how many rotations and reflections the box has."""
        lengths = Counter(side for side in self.sides if side > 1)
        return math.prod(2**count * math.factorial(count) for count in lengths.values())

    def symmetries(self) -> Permutations | None:
        """Returns the rotations, reflections and shifts, all of which keep `lines`; or None if they are too many."""
        if self.motions > limits.GROUP_ORDER:
            return None
        return self._box_symmetries() if self.wrap == "none" else self._surface_symmetries()

    def _box_symmetries(self) -> Permutations:
        """Returns each exchange of equal axes, with each choice of axes to reverse."""
        sides = [side for side in self.sides if side > 1] or [1]
        cells = np.arange(len(self.names), dtype=np.uint16).reshape(sides)
        flips = list(itertools.product((slice(None), slice(None, None, -1)), repeat=len(sides)))
        turned = (cells.transpose(axes) for axes in itertools.permutations(range(len(sides))))
        return np.array([box[flip].ravel() for box in turned if box.shape == cells.shape for flip in flips])

    def _surface_symmetries(self) -> Permutations:
        """Returns the motions of the plane that permute the cells, and keep both their neighbours and the lines."""
        neighbours = {
            frozenset((cell, other))
            for cell, (row, column) in enumerate(self.points)
            for other in (self.locate((row + 1, column)), self.locate((row, column + 1)))
            if other is not None
        }
        lines = {frozenset(line) for line in self.lines}
        symmetries = [
            image
            for image in sorted(self._images_under_motions())
            if len(set(image)) == len(self.names) and _keeps(image, neighbours) and _keeps(image, lines)
        ]
        return np.array(symmetries, dtype=np.uint16)

    def _images_under_motions(self) -> set[tuple[int, ...]]:
        """Returns where each motion of the plane takes the cells, leaving out any that fall off the board."""
        rows, columns = self.sides
        swaps = (False, True) if rows == columns and self.wrap in ("torus", "projective") else (False,)
        # Across a twisted side, the plane repeats only after two laps.
        shifts_down = range(2 * rows if self.twists_top else rows)
        shifts_across = range(2 * columns)
        images = set()
        for swap, down, across in itertools.product(swaps, (1, -1), (1, -1)):
            points = [point[::-1] if swap else point for point in self.points]
            for top, left in itertools.product(shifts_down, shifts_across):
                located = [self.locate((top + down * row, left + across * column)) for row, column in points]
                images.add(tuple(cell for cell in located if cell is not None))
        return images


def _axes_moved(step: Point) -> int:
    return sum(map(abs, step))


def _orientations(shape: Shape) -> list[Shape]:
    """Returns a shape's eight images, some perhaps alike, each with the shape's first point at the origin."""
    images: list[Shape] = []
    for swap, down, across in itertools.product((False, True), (1, -1), (1, -1)):
        points = [(down * c, across * r) if swap else (down * r, across * c) for r, c in shape]
        images.append(tuple((row - points[0][0], column - points[0][1]) for row, column in points))
    return images


def _keeps(image: Sequence[int], sets: set[frozenset[int]]) -> bool:
    """Returns whether the permutation maps each of these sets to one of them."""
    return all(frozenset(image[cell] for cell in cells) in sets for cells in sets)
