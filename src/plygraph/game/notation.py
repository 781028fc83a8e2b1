"""Cells and boards as text."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from plygraph.game.position import Position
from plygraph.text.errors import VariantError, quote


def read_board(board: str) -> Position:
    """The inverse of `BoardGame.spell`."""
    return Position(*(int(board[::-1].translate(_ones(player)) or "0", 2) for player in "XO"))


@cache
def _ones(player: str) -> dict[int, int]:
    return {ord(mark): ord("1" if mark == player else "0") for mark in "XO.#"}


def point_name(x: str, y: str) -> str:
    """The name of a cell that was given as a pair of coordinates. A name can hold no comma and no dash."""
    return "_".join(f"{float(number.replace('−', '-')) + 0:.10g}".replace("-", "m") for number in (x, y))


def known_name(names: Collection[str], name: str) -> str:
    """Returns 6 for 6.0 or 06, if only the first names a cell. It returns any other name as it is."""
    number = re.fullmatch(r"0*([0-9]+)(\.0*)?", name)
    return number[1] if number and name not in names and number[1] in names else name


def find_cell(names: Sequence[str], name: str) -> int:
    if (known := known_name(names, name)) in names:
        return names.index(known)
    numbered = list(names) == [str(cell + 1) for cell in range(len(names))]
    known = f"1 to {len(names)}" if numbered else ", ".join(names)
    raise VariantError(f"there is no cell {quote(name)}. The cells are {known}.")
