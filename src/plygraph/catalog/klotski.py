import plygraph

# The board is one text, with a wall after each row and above and below it. Each character is a part of a block, so
# blocks of one shape are not told apart.
WALL, WIDTH = "#" * 5, 5
ROWS = ("╷┌┐╷", "╵└┘╵", "╷╶╴╷", "╵■■╵", "■..■")
# By its top left character: where a block's cells are, from that one.
BLOCKS = {"■": (0,), "╶": (0, 1), "╷": (0, WIDTH), "┌": (0, 1, WIDTH, WIDTH + 1)}
STEPS = {"up": -WIDTH, "down": WIDTH, "left": -1, "right": 1}
# The cells that a block enters, for each of its steps.
ENTERED = {
    corner: {way: [part + step for part in parts if part + step not in parts] for way, step in STEPS.items()}
    for corner, parts in BLOCKS.items()
}
EXIT = 4 * WIDTH + 1


class Klotski(plygraph.Rules):
    """Slide the blocks, one cell at a time, until the large square is at the middle of the bottom edge. A move
    names its block's top left cell: the columns are a to d, and the rows are 1 to 5 from the top."""

    start = WALL + "#".join(ROWS) + "#" + WALL
    puzzle = True
    picture = plygraph.Picture(
        blocks={"┌┐└┘": "#c8553d", "╷╵": "#c9a26b", "╶╴": "#588b8b"},
        squares={"■": "#f0c987"},
        rows="12345",
        columns="abcd",
        exits=[(4, 1), (4, 2)],
    )

    def __init__(self, goal: bool = True) -> None:
        """Without its goal, play goes on to every position that can be reached."""
        self.goal = goal

    def moves(self, position: str, player: str) -> dict[str, str]:
        """The move b4-down slides down the block whose top left cell is b4."""
        moves = {}
        for cell, corner in enumerate(position):
            for way, entered in ENTERED[corner].items() if corner in ENTERED else ():
                if position[cell + entered[0]] == "." == position[cell + entered[-1]]:
                    board = list(position)
                    for part in BLOCKS[corner]:
                        board[cell + part] = "."
                    for part in BLOCKS[corner]:
                        board[cell + part + STEPS[way]] = position[cell + part]
                    moves[f"{'abcd'[cell % WIDTH]}{cell // WIDTH}-{way}"] = "".join(board)
        return moves

    def outcome(self, position: str, player: str) -> str | None:
        return "X" if self.goal and position[EXIT] == "┌" else None

    def show(self, position: str) -> str:
        return position.strip("#").replace("#", "\n")
