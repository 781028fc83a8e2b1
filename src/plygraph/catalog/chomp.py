import string

import plygraph

Bar = tuple[int, ...]  # the squares that are left in each row, from the top


class Chomp(plygraph.Rules):
    """Eat a square of the bar, with all that lie below it and to its right: the move c2 bites at the third square of
    the second row. The top left square is poisoned, and whoever is left with it loses."""

    impartial = True

    def __init__(self, rows: int = 3, columns: int = 4) -> None:
        if rows < 1 or not 1 <= columns <= len(string.ascii_lowercase):
            raise ValueError("a bar has at least 1 row, and from 1 to 26 columns")
        self.start = (columns,) * rows
        self.picture = plygraph.Picture(
            squares={"■": "#7b4a2d", "□": "#7fb800"}, rows=range(1, rows + 1), columns=string.ascii_lowercase[:columns]
        )

    def moves(self, position: Bar, player: str) -> dict[str, Bar]:
        moves = {}
        for row, squares in enumerate(position):
            for column in range(0 if row else 1, squares):
                bitten = tuple(min(left, column) for left in position[row:])
                moves[f"{string.ascii_lowercase[column]}{row + 1}"] = position[:row] + bitten
        return moves

    def show(self, position: Bar) -> str:
        rows = "\n".join(("■" * squares).ljust(self.start[0], ".") for squares in position)
        return "□" + rows[1:]
