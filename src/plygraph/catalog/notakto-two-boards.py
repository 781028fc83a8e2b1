from functools import cache

import plygraph

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
TURNED, MIRRORED = (6, 3, 0, 7, 4, 1, 8, 5, 2), (2, 1, 0, 5, 4, 3, 8, 7, 6)

Boards = tuple[str, ...]


@cache
def is_dead(board: str) -> bool:
    return any(all(board[cell] == "X" for cell in line) for line in LINES)


@cache
def least_image(board: str) -> str:
    """Returns the least of a board's eight rotations and reflections."""
    images = []
    for _ in range(4):
        board = "".join(board[cell] for cell in TURNED)
        images += [board, "".join(board[cell] for cell in MIRRORED)]
    return min(images)


class Notakto(plygraph.Rules):
    """Both players mark X on any board that has no line yet. Whoever makes a line on the last such board loses."""

    title = "Notakto on separate boards"

    def __init__(self, boards: int = 2) -> None:
        self.start = ("." * 9,) * boards

    def moves(self, position: Boards, player: str) -> dict[str, Boards]:
        """The move b5 marks the centre of the second board."""
        moves = {}
        for i, board in enumerate(position):
            if is_dead(board):
                continue
            letter = chr(ord("a") + i)
            for cell, mark in enumerate(board):
                if mark == ".":
                    marked = board[:cell] + "X" + board[cell + 1 :]
                    moves[f"{letter}{cell + 1}"] = (*position[:i], marked, *position[i + 1 :])
        return moves

    def outcome(self, position: Boards, player: str) -> str | None:
        return player if all(map(is_dead, position)) else None

    def canonical(self, position: Boards) -> Boards:
        """Each board may be turned or mirrored by itself, and their order does not matter."""
        return tuple(sorted(map(least_image, position)))

    def show(self, position: Boards) -> str:
        return "\n".join(" ".join(board[row : row + 3] for board in position) for row in (0, 3, 6))
