"""A position: the cells that hold each mark, as bit masks."""

from typing import NamedTuple


class Position(NamedTuple):
    x: int = 0
    o: int = 0

    @property
    def ply(self) -> int:
        return (self.x | self.o).bit_count()

    def marked(self, player: str, cell: int) -> "Position":
        return Position(self.x | 1 << cell, self.o) if player == "X" else Position(self.x, self.o | 1 << cell)
