"""A position: the cells that hold each mark, as bit masks."""

from typing import NamedTuple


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
