"""A position as the cells that hold each mark. A set of cells is a bit mask, and a board is its text."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from plygraph.support.errors import VariantError, quote


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << int(cell) for cell in set(cells))


def cells_of(mask: int) -> list[int]:
    """Returns the cells of a mask, in increasing order."""
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return cells


class Position(NamedTuple):
    x: int = 0
    o: int = 0

    @property
    def taken(self) -> int:
        return self.x | self.o

    @property
    def ply(self) -> int:
        return self.taken.bit_count()

    def marks(self, letter: str) -> int:
        return self.x if letter == "X" else self.o

    def marked(self, letter: str, cell: int) -> "Position":
        """Returns the position with this letter added on this cell."""
        return Position(self.x | 1 << cell, self.o) if letter == "X" else Position(self.x, self.o | 1 << cell)


def read_board(board: str) -> Position:
    """Returns the marks of a board such as "XO..#...X". This is the inverse of `BoardGame.spell`."""
    last_cell_first = board[::-1]  # as a binary number is written
    x, o = (int(last_cell_first.translate(_binary_digits(letter)) or "0", 2) for letter in "XO")
    return Position(x, o)


@cache
def _binary_digits(letter: str) -> dict[int, int]:
    """Returns a table for `str.translate` that turns this letter into 1, and every other sign of a board into 0."""
    return {ord(sign): ord("1" if sign == letter else "0") for sign in "XO.#"}


def point_name(x: str, y: str) -> str:
    """Returns the name of a cell that was given as coordinates: m1_2 for (-1, 2), as a name has no comma or dash."""
    numbers = [float(text.replace("−", "-")) + 0 for text in (x, y)]  # adding 0 turns -0.0 into 0.0
    return "_".join(f"{number:.10g}".replace("-", "m") for number in numbers)


def known_name(names: Collection[str], name: str) -> str:
    """Returns 6 for 6.0 or 06, if only the first names a cell. It returns any other name as it is."""
    number = re.fullmatch(r"0*([0-9]+)(\.0*)?", name)
    return number[1] if number and name not in names and number[1] in names else name


def find_cell(names: Sequence[str], name: str) -> int:
    """Returns the number of the cell with this name. Raises VariantError if there is none."""
    if (known := known_name(names, name)) in names:
        return names.index(known)
    are_numbered = list(names) == [str(cell + 1) for cell in range(len(names))]
    choices = f"1 to {len(names)}" if are_numbered else ", ".join(names)
    raise VariantError(f"there is no cell {quote(name)}. The cells are {choices}.")
