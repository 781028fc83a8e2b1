from collections.abc import Iterable

import plygraph

Heaps = tuple[int, ...]


class Nim(plygraph.Rules):
    """Take counters from one heap: the move 2:1 leaves heap 2 with 1. Whoever takes the last counter wins."""

    impartial = True

    def __init__(self, heaps: Iterable[int] = (1, 3, 5, 7)) -> None:
        self.start = tuple(heaps)

    def moves(self, position: Heaps, player: str) -> dict[str, Heaps]:
        return {
            f"{i + 1}:{left}": (*position[:i], left, *position[i + 1 :])
            for i, heap in enumerate(position)
            for left in range(heap)
        }

    def show(self, position: Heaps) -> str:
        return " ".join(map(str, position))
