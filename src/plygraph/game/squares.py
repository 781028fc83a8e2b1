"""Squares, such as h8: a column's letter and a row's number, with a1 at the bottom left of a 2-D grid."""

import re
import string

from plygraph.game.board import Grid
from plygraph.game.rules import BoardGame

_WIDE = 10  # from this many columns, a cell's number no longer shows where it is


def _sides(game: BoardGame) -> tuple[int, ...]:
    return game.board.sides if isinstance(game.board, Grid) and len(game.board.sides) == 2 else (0, 0)


def find_square(game: BoardGame, text: str) -> int | None:
    match, (rows, columns) = re.fullmatch(r"([A-Za-z])([1-9][0-9]{0,2})", text), _sides(game)
    if not match:
        return None
    column, row = string.ascii_lowercase.index(match[1].lower()), int(match[2])
    return (rows - row) * columns + column if row <= rows and column < columns else None


def square_of(game: BoardGame, cell: int) -> str | None:
    rows, columns = _sides(game)
    if not columns or cell % columns >= len(string.ascii_lowercase):
        return None
    return f"{string.ascii_lowercase[cell % columns]}{rows - cell // columns}"


def why_no_square(game: BoardGame, text: str) -> str | None:
    """Says why a text such as A0 or z9 is no square of a 2-D grid. It returns None for any other text."""
    match, (rows, columns) = re.fullmatch(r"[A-Za-z]([0-9]+)", text), _sides(game)
    if not match or not columns or find_square(game, text) is not None:
        return None
    if not match[1].strip("0"):
        return "rows count from 1, and a1 is the bottom left"
    return f"the squares run from a1, at the bottom left, to {string.ascii_lowercase[:columns][-1]}{rows}"


def shown_square(game: BoardGame, cell: int) -> str | None:
    """Only on a grid that is wide enough to need it, and has more than one row."""
    return square_of(game, cell) if _sides(game)[0] > 1 and _sides(game)[1] >= _WIDE else None


def with_square(game: BoardGame, move_name: str) -> str:
    """For a reader: "113 (h8)" on a wide grid, and otherwise the name alone."""
    is_cell = move_name in game.move_names  # and not a slide
    square = shown_square(game, game.cell_of(game.move_names.index(move_name))) if is_cell else None
    return f"{move_name} ({square})" if square else move_name
