"""A rhombus or a triangle of hexagons, as in Hex and Y. A cell's name is its place in a row, and then the row."""

import math
import string
from collections.abc import Sequence

import numpy as np

from plygraph.games.boards.surface import Border, Surface

_ROW_PITCH = math.sqrt(3) / 2  # where neighbours are one unit apart
_CORNERS = np.array([(math.sin(i * math.pi / 3), math.cos(i * math.pi / 3), 0) for i in range(6)]) / math.sqrt(3)


def _letters(column: int) -> str:
    """Returns a, b, … z, and then aa, ab and so on."""
    laps, letter = divmod(column, len(string.ascii_lowercase))
    return (_letters(laps - 1) if laps else "") + string.ascii_lowercase[letter]


def _honeycomb(label: str, lengths: Sequence[int], slant: float) -> Surface:
    """Returns rows of these lengths, each of which starts `slant` further to the right than the one above."""
    rows = [[(row, column) for column in range(length)] for row, length in enumerate(lengths)]
    places = [place for row in rows for place in row]
    centres = np.array([(column + slant * row, -_ROW_PITCH * row, 1) for row, column in places])

    def border(own: Sequence[tuple[int, int]], outwards: tuple[float, float]) -> Border:
        return Border(tuple(map(places.index, own)), outwards)

    borders = {"top": border(rows[0], (0, 1))} if slant > 0 else {}
    borders["bottom"] = border(rows[-1], (0, -1))
    borders["left"] = border([row[0] for row in rows], (-_ROW_PITCH, -slant))
    borders["right"] = border([row[-1] for row in rows], (_ROW_PITCH, 0.5))
    names = tuple(f"{_letters(column)}{row + 1}" for row, column in places)
    return Surface(label, "plane", [centre + _CORNERS for centre in centres], centres, names, borders=borders)


def rhombus(rows: int, columns: int) -> Surface:
    return _honeycomb(f"hexagons {rows}x{columns}", [columns] * rows, slant=0.5)


def triangle(side: int) -> Surface:
    return _honeycomb(f"hexagons triangle {side}", range(1, side + 1), slant=-0.5)
