"""A position's marks in words."""

from plygraph.game.masks import cells_of
from plygraph.game.position import Position
from plygraph.game.rules import BoardGame


def marks(game: BoardGame, position: Position) -> str:
    """Returns a position's marks, X's first: "X5 X9 O1" or, where marks are nobody's own, "X on 5, 9 and O on 1"."""
    cells = {letter: [game.names[cell] for cell in cells_of(position.marks(letter))] for letter in "XO"}
    if game.marks == "own":
        return " ".join(letter + name for letter, names in cells.items() for name in names)
    return " and ".join(f"{letter} on {', '.join(names)}" for letter, names in cells.items() if names)
