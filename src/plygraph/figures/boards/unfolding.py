"""Unfolds a surface into flat pieces, none of which overlaps itself.

A piece grows from one cell, breadth first. A neighbour is hinged on wherever it fits, and one that fits nowhere
waits for a later piece. Each shared side that is not a hinge is a *cut*. Points have y upwards.
"""

import math
import string
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from plygraph.figures.boards.sketch import Points
from plygraph.games.boards import Surface, polygons
from plygraph.games.boards.surface import Side

_NEARNESS = 2e-3  # of a typical side
_TAB_HEIGHT, _TAB_SLOPE = 0.17, 0.62  # its height as a share of a typical side, and the rise of its shoulders
_LEAST_TAB_TOP = 0.3  # of its side's length
_LETTERS = string.ascii_uppercase.translate(str.maketrans("", "", "IOX"))  # those could be a number or a mark


@dataclass
class Piece:
    cells: dict[int, Points] = field(default_factory=dict)  # each one's corners, in the surface's order
    tabs: dict[Side, Points] = field(default_factory=dict)
    hinges: set[Side] = field(default_factory=set)  # both cells' sides of each

    @property
    def bounds(self) -> Points:
        """[(left, bottom), (right, top)]."""
        points = np.concatenate([*self.cells.values(), *self.tabs.values()])
        return np.array([points.min(axis=0), points.max(axis=0)])

    def moved(self, shift: Points) -> "Piece":
        cells = {cell: corners + shift for cell, corners in self.cells.items()}
        return Piece(cells, {side: tab + shift for side, tab in self.tabs.items()}, self.hinges)


class Cut(NamedTuple):
    """Two sides that are to be joined, and the label that each of them has."""

    label: str
    sides: tuple[Side, Side]  # the first has the tab


def ends_of(corners: Points, side: int) -> Points:
    return corners[[side - 1, side]]


def outwards(corners: Points, side: int) -> Points:
    """Returns the unit vector that leaves a polygon squarely through one of its sides."""
    x, y = corners[side] - corners[side - 1]
    return np.asarray(np.sign(polygons.area(corners)) * np.array([y, -x]) / math.hypot(x, y))


def flat_shapes(surface: Surface) -> list[Points]:
    """Returns each cell as a flat polygon, seen from outside, on a scale at which a typical side is 1."""
    if surface.curvature:  # its cells are regular, and their corners go clockwise from side 0 in the north
        shapes = []
        for size in map(len, surface.polygons):
            azimuths = (2 * np.arange(size) + 1) * np.pi / size
            shapes.append(np.column_stack([np.sin(azimuths), np.cos(azimuths)]) / (2 * math.sin(math.pi / size)))
        return shapes
    if surface.geometry == "plane":
        shapes = [corners[:, :2] for corners in surface.polygons]
    else:
        shapes = [_from_outside(corners, surface.centres.mean(axis=0)) for corners in surface.polygons]
    typical = np.median(np.concatenate([np.linalg.norm(shape - np.roll(shape, 1, 0), axis=1) for shape in shapes]))
    return [shape / typical for shape in shapes]


def normal_of(corners: Points) -> Points:
    """Returns the unit vector from which the corners of a polygon in space are seen to go anticlockwise."""
    normal = np.cross(corners - corners[0], np.roll(corners, -1, axis=0) - corners[0]).sum(axis=0)
    return np.asarray(normal / np.linalg.norm(normal))


def _from_outside(corners: Points, middle: Points) -> Points:
    """Returns a tile in space as it is seen from beyond it, with its side 1 level."""
    normal = normal_of(corners)
    if normal @ (corners.mean(axis=0) - middle) < 0:
        normal = -normal
    up = np.cross(normal, corners[1] - corners[0])
    up /= np.linalg.norm(up)
    return np.asarray((corners - corners[0]) @ np.array([np.cross(up, normal), up]).T)


def _hinged(surface: Surface, shape: Points, entry: Side, host: Points, side: Side) -> Points:
    """Returns a shape, placed so that its side `entry` lies along a side of a placed cell, on the far side of it."""
    start, end = ends_of(host, side.number) @ (1, 1j)
    if surface.corners[entry.cell][entry.number] != surface.corners[side.cell][side.number]:
        start, end = end, start
    placings = []
    for points in (shape @ (1, 1j), shape @ (1, -1j)):  # as it is, and turned over
        own_start, own_end = points[[entry.number - 1, entry.number]]
        placed = start + (points - own_start) * (end - start) / (own_end - own_start)
        placings.append(np.column_stack([placed.real, placed.imag]))
    return min(placings, key=lambda placed: outwards(placed, entry.number) @ outwards(host, side.number))


def _tab(corners: Points, side: int) -> Points:
    start, end = ends_of(corners, side)
    length = math.dist(start, end)
    height = min(_TAB_HEIGHT, _TAB_SLOPE * length * (1 - _LEAST_TAB_TOP) / 2)
    up, inwards = height * outwards(corners, side), height / _TAB_SLOPE * (end - start) / length
    return np.array([start, start + up + inwards, end + up - inwards, end])


def _middles(corners: Points) -> Points:
    """Returns the middle of each side."""
    return np.asarray(corners + np.roll(corners, 1, axis=0)) / 2


def _lies_along(middles: Points, piece: Piece) -> bool:
    others = np.concatenate(list(map(_middles, piece.cells.values())))
    return bool((np.linalg.norm(middles[:, None] - others, axis=2) < _NEARNESS).any())


def _collides(new: Sequence[Points], old: Sequence[Points]) -> bool:
    pairs = ((one, other) for one, other in polygons.pairs_within_reach([*new, *old]) if one < len(new) <= other)
    return any(polygons.overlap(new[one], old[other - len(new)], _NEARNESS) for one, other in pairs)


class _Unfolder:
    def __init__(self, surface: Surface, has_tabs: bool, room: Points) -> None:
        self.surface, self.has_tabs, self.room = surface, has_tabs, room
        self.shapes = flat_shapes(surface)

    def _shared_sides(self, cell: int) -> list[Side]:
        sides = (Side(cell, number) for number in range(len(self.shapes[cell])))
        return [side for side in sides if side in self.surface.across]

    def _with_cell(self, piece: Piece, cell: int, corners: Points) -> Piece | None:
        """Returns the piece with one more cell, or None if there is no room. Sides that already meet are hinges."""
        across, hinges = self.surface.across, set()
        for side in self._shared_sides(cell):
            if (other := across[side]).cell in piece.cells:
                gaps = ends_of(corners, side.number) - ends_of(piece.cells[other.cell], other.number)
                if np.abs(gaps.mean(axis=0)).max() < _NEARNESS:
                    hinges |= {side, other}
        # Of two sides that are cut apart, the tab is on that of the earlier cell.
        cut = [side for side in self._shared_sides(cell) if side not in hinges and side < across[side]]
        own_tabs = {side: _tab(corners, side.number) for side in cut if self.has_tabs}
        kept_tabs = {side: tab for side, tab in piece.tabs.items() if side not in hinges}
        larger = Piece(piece.cells | {cell: corners}, kept_tabs | own_tabs, piece.hinges | hinges)
        if not piece.cells:
            return larger
        if (np.diff(larger.bounds, axis=0) > self.room).any():
            return None
        free = [number for number in range(len(corners)) if Side(cell, number) not in hinges]
        if _lies_along(_middles(corners)[free], piece):  # it would seem to be joined to a cell that it is not
            return None
        return (
            None if _collides([corners, *own_tabs.values()], [*piece.cells.values(), *kept_tabs.values()]) else larger
        )

    def grow(self, first: int, waiting: set[int]) -> Piece:
        """Returns a piece that grows from one cell, by as many of those that wait as will fit."""
        piece = self._with_cell(Piece(), first, self.shapes[first])
        assert piece is not None
        pending = deque(self._shared_sides(first))
        while pending:
            side = pending.popleft()
            entry = self.surface.across[side]
            if entry.cell in waiting and entry.cell not in piece.cells:
                corners = _hinged(self.surface, self.shapes[entry.cell], entry, piece.cells[side.cell], side)
                if larger := self._with_cell(piece, entry.cell, corners):
                    piece = larger
                    pending += self._shared_sides(entry.cell)
        return piece


def unfold(surface: Surface, has_tabs: bool = False, room: tuple[float, float] = (math.inf, math.inf)) -> list[Piece]:
    """Returns pieces that hold every cell. None is wider or taller than `room`, unless it is a single cell."""
    unfolder, waiting, pieces = _Unfolder(surface, has_tabs, np.array(room)), set(range(len(surface.names))), []
    while waiting:
        # A tiling's last cell is its centre.
        pieces.append(unfolder.grow(max(waiting) if surface.tiling else min(waiting), waiting))
        waiting -= pieces[-1].cells.keys()
    return pieces


def _label(number: int) -> str:
    laps, letter = divmod(number, len(_LETTERS))
    return (_label(laps - 1) if laps else "") + _LETTERS[letter]


def cuts_of(surface: Surface, pieces: Sequence[Piece]) -> list[Cut]:
    """Returns the pairs of sides that the pieces leave apart, labelled A, B and so on from the first piece's middle."""
    hinges = set().union(*(piece.hinges for piece in pieces))
    turn = {cell: number for number, cell in enumerate(cell for piece in pieces for cell in piece.cells)}
    pairs = [(side, other) for side, other in surface.across.items() if side < other and side not in hinges]
    pairs.sort(key=lambda pair: sorted(turn[side.cell] for side in pair))
    return [Cut(_label(number), pair) for number, pair in enumerate(pairs)]


def in_rows(pieces: Sequence[Piece], width: float, gap: float) -> tuple[list[Piece], list[float]]:
    """Sets pieces in rows from (0, 0) downwards, the tallest first. Returns them, and each row's lowest depth."""
    rows: list[list[Piece]] = []
    used: list[float] = []  # of each row's width
    for piece in sorted(pieces, key=lambda piece: -round(float(np.ptp(piece.bounds[:, 1])), 6)):
        own = float(np.ptp(piece.bounds[:, 0]))
        row = next((row for row, taken in enumerate(used) if taken + own <= width), len(rows))
        if row == len(rows):
            rows.append([])
            used.append(0)
        rows[row].append(piece)
        used[row] += own + gap
    placed, feet, top = [], [], 0.0
    for own_row, taken in zip(rows, used, strict=True):
        left = max(width - taken + gap, 0) / 2
        for piece in own_row:
            (low_x, _), (high_x, high_y) = piece.bounds
            placed.append(piece.moved(np.array([left - low_x, -top - high_y])))
            left += high_x - low_x + gap
        feet.append(top + float(np.ptp(own_row[0].bounds[:, 1])))
        top = feet[-1] + gap
    return placed, feet
