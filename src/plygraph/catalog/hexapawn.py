import string
import textwrap

import plygraph


class Hexapawn(plygraph.Rules):
    """Pawns step forwards and capture diagonally. Win by reaching the far row, or by leaving the other no move."""

    def __init__(self, rows: int = 3, columns: int = 3) -> None:
        self.rows, self.columns = rows, columns
        self.start = "O" * columns + "." * columns * (rows - 2) + "X" * columns  # row by row, from the top
        self.picture = plygraph.Picture(rows=range(rows, 0, -1), columns=string.ascii_lowercase[:columns])

    def square(self, cell: int) -> str:
        return f"{chr(ord('a') + cell % self.columns)}{self.rows - cell // self.columns}"

    def moves(self, position: str, player: str) -> dict[str, str]:
        """The move b1-b2 takes the pawn on b1 to b2."""
        forwards, other = (-self.columns, "O") if player == "X" else (self.columns, "X")
        moves = {}
        for cell, mark in enumerate(position):
            if mark != player:
                continue
            for aside, wanted in ((-1, other), (0, "."), (1, other)):
                target = cell + forwards + aside
                is_on_board = 0 <= cell % self.columns + aside < self.columns
                if is_on_board and position[target] == wanted:
                    board = list(position)
                    board[cell], board[target] = ".", player
                    moves[f"{self.square(cell)}-{self.square(target)}"] = "".join(board)
        return moves

    def outcome(self, position: str, player: str) -> str | None:
        if "X" in position[: self.columns]:
            return "X"
        return "O" if "O" in position[-self.columns :] else None

    def canonical(self, position: str) -> str:
        """Returns the position or its mirror image, since the two play alike."""
        mirrored = "".join(row[::-1] for row in textwrap.wrap(position, self.columns))
        return min(position, mirrored)

    def show(self, position: str) -> str:
        return "\n".join(textwrap.wrap(position, self.columns))
