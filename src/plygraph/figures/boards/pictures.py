"""A text as a picture, by what its game says of each character. explorer/web/pictures.js makes the same shapes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from plygraph.figures.boards.sketch import Points, rounded_box

_INSET = 0.06  # lengths are in rows
_ROUNDING = {"square": 0.06, "block": 0.2, "disc": 1.0}
FRAME = 0.16
_BOX_PARTS = range(0x2500, 0x2580)
# The characters for drawing boxes that reach the next cell, and those that reach back.
_ACROSS, _DOWN = ("─┌└├┬┴┼╶", "─┐┘┤┬┴┼╴"), ("│┌┐├┤┬┼╷", "│└┘├┤┴┼╵")


class Patch(NamedTuple):
    """A rounded box. Its colour is "X", "O" or #rrggbb, or "" in a frame."""

    left: float
    top: float
    width: float
    height: float
    radius: float = 0
    colour: str = ""

    @property
    def outline(self) -> Points:
        half = np.array([self.width, self.height]) / 2
        return np.asarray(rounded_box(half, self.radius) + half + (self.left, self.top))


def _goes_on(sign: str, following: str, way: tuple[str, str]) -> bool:
    """Tells whether a block goes on into the next cell."""
    if not (sign and following):
        return False
    return sign in way[0] and following in way[1] if ord(sign) in _BOX_PARTS else sign == following


def patches_of(picture: Mapping[str, Any], rows: Sequence[str]) -> Iterator[Patch]:
    """Yields the shapes of a text's characters."""
    pitch = picture["cell_width"]
    signs = {(row, column): sign for row, text in enumerate(rows) for column, sign in enumerate(text)}
    for (row, column), sign in signs.items():
        if not (shape := picture["shapes"].get(sign)):
            continue
        kind = shape["kind"]
        right, below, beyond = (signs.get((row + y, column + x), "") for y, x in ((0, 1), (1, 0), (1, 1)))
        across = kind == "block" and _goes_on(sign, right, _ACROSS)
        down = kind == "block" and _goes_on(sign, below, _DOWN)
        wide = shape["width"] * ((min(pitch, 1) if kind == "disc" else pitch) - 2 * _INSET)
        tall = wide if kind == "disc" else 1 - 2 * _INSET
        left, top = pitch * (column + 0.5) - wide / 2, row + 0.5 - tall / 2
        radius = min(_ROUNDING[kind], wide / 2, tall / 2)
        # A patch reaches over the next cell that its block goes on into, or over the next three.
        is_a_corner = across and down and not _goes_on(right, beyond, _DOWN)
        for x, y in [(1, 0), (0, 1)] if is_a_corner else [(across, down)]:
            yield Patch(left, top, wide + x * pitch, tall + y, radius, shape["colour"])


def frame_of(picture: Mapping[str, Any], rows: int, columns: int) -> Iterator[Patch]:
    """Yields the frame, as a bar along each outer side of a cell that is no exit."""
    pitch = picture["cell_width"]
    for row, column in np.ndindex(rows, columns) if picture["frame"] else ():
        open_sides = {side for y, x, side in picture["exits"] if (y, x) == (row, column)}
        if "" in open_sides:
            continue
        left, top = column * pitch - FRAME, row - FRAME
        if row == 0 and "top" not in open_sides:
            yield Patch(left, top, pitch + 2 * FRAME, FRAME)
        if row == rows - 1 and "bottom" not in open_sides:
            yield Patch(left, rows, pitch + 2 * FRAME, FRAME)
        if column == 0 and "left" not in open_sides:
            yield Patch(left, top, FRAME, 1 + 2 * FRAME)
        if column == columns - 1 and "right" not in open_sides:
            yield Patch(columns * pitch, top, FRAME, 1 + 2 * FRAME)
