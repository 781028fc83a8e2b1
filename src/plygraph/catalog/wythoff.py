import plygraph

Heaps = tuple[int, int]


class Wythoff(plygraph.Rules):
    """Take counters from one of two heaps, or the same number from both: the move 3:5 leaves heaps of 3 and 5. Whoever
    takes the last counter wins."""

    title = "Wythoff's game"
    impartial = True

    def __init__(self, a: int = 5, b: int = 7) -> None:
        if a < 0 or b < 0:
            raise ValueError("a heap has 0 counters or more")
        self.start = (a, b)

    def moves(self, position: Heaps, player: str) -> dict[str, Heaps]:
        a, b = position
        from_one = [(left, b) for left in range(a)] + [(a, left) for left in range(b)]
        from_both = [(a - taken, b - taken) for taken in range(1, min(a, b) + 1)]
        return {f"{heaps[0]}:{heaps[1]}": heaps for heaps in from_one + from_both}

    def show(self, position: Heaps) -> str:
        return f"{position[0]},{position[1]}"
