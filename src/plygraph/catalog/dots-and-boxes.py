import string

import plygraph

Position = tuple[str, str]  # the picture, row by row, and who is to move


class DotsAndBoxes(plygraph.Rules):
    """Join two neighbouring dots: the move a1-b1 joins the first two of the top row. Whoever closes a box has it, and
    moves again. The player with more boxes wins."""

    title = "Dots and boxes"

    def __init__(self, rows: int = 2, columns: int = 2) -> None:
        if rows < 1 or not 1 <= columns < len(string.ascii_lowercase):
            raise ValueError("there is at least 1 row of boxes, and there are from 1 to 25 columns")
        self.width = width = 2 * columns + 1
        dots = " ".join("•" * (columns + 1))
        self.start = ((" " * width).join([dots] * (rows + 1)), "X")
        self.picture = plygraph.Picture(
            rows=[name for row in range(rows + 1) for name in (row + 1, "")],
            columns=[name for letter in string.ascii_lowercase[: columns + 1] for name in (letter, "")],
        )
        boxes = [(2 * row + 1) * width + 2 * column + 1 for row in range(rows) for column in range(columns)]
        self.sides = {box: (box - width, box - 1, box + 1, box + width) for box in boxes}
        self.lines = {}  # by each one's place in the picture: its name, its character and the boxes beside it
        for place in range(1, len(self.start[0]), 2):
            step, character = (width, "│") if place // width % 2 else (1, "─")
            beside = [box for box in boxes if place in self.sides[box]]
            self.lines[place] = f"{self.dot(place - step)}-{self.dot(place + step)}", character, beside

    def dot(self, place: int) -> str:
        row, column = divmod(place, self.width)
        return f"{string.ascii_lowercase[column // 2]}{row // 2 + 1}"

    def to_move(self, position: Position) -> str:
        return position[1]

    def moves(self, position: Position, player: str) -> dict[str, Position]:
        moves = {}
        for place, (name, character, beside) in self.lines.items():
            if position[0][place] == " ":
                picture, mover = list(position[0]), "O" if player == "X" else "X"
                picture[place] = character
                for box in beside:
                    if all(picture[side] != " " for side in self.sides[box]):
                        picture[box] = mover = player
                moves[name] = "".join(picture), mover
        return moves

    def outcome(self, position: Position, player: str) -> int | None:
        picture = position[0]
        return None if " " in picture else picture.count("X") - picture.count("O")

    def show(self, position: Position) -> str:
        picture = position[0]
        return "\n".join(picture[start : start + self.width] for start in range(0, len(picture), self.width))
