"""How a game in Python says that the characters of its `show` text are to be drawn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from plygraph.games.outcomes import PLAYERS
from plygraph.support.errors import VariantError, quote
from plygraph.support.markup import printable

_WIDEST_CELL = 10


def _colour(given: str) -> str:
    """Returns "X" or "O", for that player's own colour, or else a colour as #rrggbb."""
    from PIL import ImageColor

    if given in PLAYERS:
        return given
    try:
        red, green, blue, *_ = ImageColor.getrgb(str(given))
    except ValueError:
        advice = 'Give a name such as "teal", a code such as "#8a5a3c", or "X" or "O".'
        raise VariantError(f"Picture: {quote(given)} is no colour.", advice) from None
    return f"#{red:02x}{green:02x}{blue:02x}"


def _ink_on(colour: str) -> str:
    """Returns black or white, whichever can be read on this colour."""
    red, green, blue = (0, 0, 0) if colour in PLAYERS else bytes.fromhex(colour[1:])
    return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"


def _exit(row: int, column: int, side: str = "") -> list[Any]:
    if side not in ("", "top", "bottom", "left", "right"):
        raise VariantError(f"Picture: an exit's side is top, bottom, left or right, and not {quote(side)}.")
    return [int(row), int(column), side]


def _size(given: Any, what: str, most: float) -> float:
    if not (isinstance(given, Real) and 0 < float(given) <= most):
        raise VariantError(f"Picture: {what} is {quote(given)}. It must be more than 0, and at most {most}.")
    return float(given)


def _names(given: Iterable[Any]) -> list[str]:
    """Returns each name as text. A text with spaces is a list of its words, and one without is of its characters."""
    names = given.split() if isinstance(given, str) and len(given.split()) > 1 else given
    return [printable(str(name)) for name in names]


@dataclass(frozen=True, kw_only=True)
class Picture:
    """How a position's text is drawn, with a cell for each character. Those that it doesn't name stay as text.

    `squares`, `discs` and `blocks` give a colour for some characters. A key of several characters stands for each.
    A block joins its like neighbours, or if it is a character such as ┌, those that its strokes reach.
    """

    squares: Mapping[str, str] = field(default_factory=dict)
    discs: Mapping[str, str] = field(default_factory=dict)
    blocks: Mapping[str, str] = field(default_factory=dict)
    widths: Mapping[str, float] = field(default_factory=dict)  # of some of those shapes, as a share of the usual
    labelled: str = ""  # the characters that are also written on their shapes
    cell_width: float = 1  # where a cell's height is 1
    rows: Iterable[Any] = ()  # their names, from the top
    columns: Iterable[Any] = ()  # from the left
    cells: Sequence[Iterable[Any]] = ()  # a name for each cell, row by row
    frame: bool = False
    # The row and column, from 0, of each cell at which the frame is open. At a corner, a side may follow them.
    exits: Sequence[tuple[int, int] | tuple[int, int, str]] = ()

    def as_data(self) -> dict[str, Any]:
        """Returns it as it is stored with a graph, in JSON values. Raises VariantError for what can't be drawn."""
        widths = {sign: _size(width, "a width", 1) for signs, width in self.widths.items() for sign in str(signs)}
        shapes: dict[str, Any] = {}
        for kind, colours in (("square", self.squares), ("disc", self.discs), ("block", self.blocks)):
            for signs, colour in colours.items():
                for sign in str(signs):
                    if sign in shapes:
                        raise VariantError(f"Picture: {quote(sign)} is given two shapes.")
                    shapes[sign] = {"kind": kind, "colour": _colour(colour), "width": widths.pop(sign, 1.0)}
                    shapes[sign]["ink"] = _ink_on(_colour(colour)) if sign in self.labelled else ""
        if widths:
            raise VariantError(f"Picture: {quote(min(widths))} has a width, but is no square, disc or block.")
        return {
            "shapes": shapes,
            "cell_width": _size(self.cell_width, "cell_width", _WIDEST_CELL),
            "rows": _names(self.rows),
            "columns": _names(self.columns),
            "cells": list(map(_names, self.cells.splitlines() if isinstance(self.cells, str) else self.cells)),
            "frame": bool(self.frame or self.exits),
            "exits": [_exit(*each) for each in self.exits],
        }
