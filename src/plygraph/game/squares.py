"""Squares, such as h8: a column's letter and a row's number, with a1 at the bottom left of a 2-D grid."""

import re
import string

from plygraph.game.board import Grid
from plygraph.game.rules import BoardGame

_WIDE = 10  # from this many columns, a cell's number no longer shows where it is


def _sides(game: BoardGame) -> tuple[int, ...]:
    """Returns the rows and columns of a 2-D grid, and (0, 0) for any other board."""
    return game.board.sides if isinstance(game.board, Grid) and len(game.board.sides) == 2 else (0, 0)


def find_square(game: BoardGame, text: str) -> int | None:
    """Returns the cell on a square such as h8, or None if the text is no square of this board."""
    match = re.fullmatch(r"([A-Za-z])([1-9][0-9]{0,2})", text)
    if not match:
        return None
    rows, columns = _sides(game)
    column, row = string.ascii_lowercase.index(match[1].lower()), int(match[2])
    return (rows - row) * columns + column if row <= rows and column < columns else None


def square_of(game: BoardGame, cell: int) -> str | None:
    """Returns a cell's square, or None if the board is no 2-D grid or the cell's column is beyond z."""
    rows, columns = _sides(game)
    if not columns or cell % columns >= len(string.ascii_lowercase):
        return None
    return f"{string.ascii_lowercase[cell % columns]}{rows - cell // columns}"


def why_no_square(game: BoardGame, text: str) -> str | None:
    """Says why a text such as A0 or z9 is no square of a 2-D grid. It returns None for any other text."""
    match = re.fullmatch(r"[A-Za-z]([0-9]+)", text)
    rows, columns = _sides(game)
    if not match or not columns or find_square(game, text) is not None:
        return None
    if not match[1].strip("0"):
        return "rows count from 1, and a1 is the bottom left"
    return f"the squares run from a1, at the bottom left, to {string.ascii_lowercase[:columns][-1]}{rows}"


def shown_square(game: BoardGame, cell: int) -> str | None:
    """Returns a cell's square if readers need it, which is on a wide grid of more than one row."""
    rows, columns = _sides(game)
    return square_of(game, cell) if rows > 1 and columns >= _WIDE else None


def with_square(game: BoardGame, move_name: str) -> str:
    """Returns a text such as "113 (h8)" on a wide grid, and otherwise the move's name alone."""
    if move_name not in game.move_names:  # it is a slide
        return move_name
    square = shown_square(game, game.cell_of(game.move_names.index(move_name)))
    return f"{move_name} ({square})" if square else move_name
