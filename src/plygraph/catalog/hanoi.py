import itertools

import plygraph


class Hanoi(plygraph.Rules):
    """Move the tower from peg A to peg C, one disc at a time, and never put a disc on a smaller one."""

    title = "Tower of Hanoi"
    puzzle = True

    def __init__(self, discs: int = 5) -> None:
        self.start = "A" * discs  # each disc's peg, from the smallest disc

    def moves(self, position: str, player: str) -> dict[str, str]:
        moves = {}
        for peg, other in itertools.permutations("ABC", 2):
            top = position.find(peg)
            if top >= 0 and other not in position[:top]:
                moves[f"{peg}-{other}"] = position[:top] + other + position[top + 1 :]
        return moves

    def outcome(self, position: str, player: str) -> str | None:
        return "X" if position == "C" * len(position) else None
