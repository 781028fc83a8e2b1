import plygraph

Rows = tuple[int, ...]  # the pins in each unbroken row, the longest first


class Kayles(plygraph.Rules):
    """Knock down one pin, or two that stand side by side: the move 7:4+2 breaks a row of 7 into rows of 4 and 2.
    Whoever knocks down the last pin wins."""

    impartial = True

    def __init__(self, n: int = 7) -> None:
        if n < 0:
            raise ValueError("a row has 0 pins or more")
        self.start = (n,) if n else ()

    def moves(self, position: Rows, player: str) -> dict[str, Rows]:
        moves = {}
        for i, row in enumerate(position):
            others = position[:i] + position[i + 1 :]
            for left in (row - 1, row - 2):
                for shorter in range(left // 2 + 1):
                    parts = [part for part in (left - shorter, shorter) if part]
                    moves[f"{row}:{self.show(tuple(parts))}"] = tuple(sorted([*others, *parts], reverse=True))
        return moves

    def show(self, position: Rows) -> str:
        return "+".join(map(str, position)) or "0"
