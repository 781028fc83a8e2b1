import plygraph

Rows = tuple[int, ...]  # the free cells in each unbroken row, the longest first


class DawsonsChess(plygraph.Rules):
    """Mark a cell of a row, which uses up its neighbours too: the move 8:3+2 breaks a row of 8 free cells into rows of
    3 and 2. Whoever marks last wins. Dawson's two facing ranks of pawns play in just this way."""

    title = "Dawson's chess"
    impartial = True

    def __init__(self, n: int = 9) -> None:
        if n < 0:
            raise ValueError("a row has 0 cells or more")
        self.start = (n,) if n else ()

    def moves(self, position: Rows, player: str) -> dict[str, Rows]:
        moves = {}
        for i, row in enumerate(position):
            others = position[:i] + position[i + 1 :]
            for cell in range((row + 1) // 2):  # the other half of the row gives the same parts
                parts = [part for part in (row - cell - 2, cell - 1) if part > 0]
                moves[f"{row}:{self.show(tuple(parts))}"] = tuple(sorted([*others, *parts], reverse=True))
        return moves

    def show(self, position: Rows) -> str:
        return "+".join(map(str, position)) or "0"
