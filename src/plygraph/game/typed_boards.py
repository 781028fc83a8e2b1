"""Reads a board as people type it: XO..X...., xo_/_x_/___, or rows with bars."""

import re

from plygraph.game.board import Grid
from plygraph.game.notation import read_board
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.text.errors import VariantError, quote
from plygraph.text.phrases import count

_BLANKS = str.maketrans("_-·–—", ".....", " \t,")


def looks_like_a_board(text: str) -> bool:
    return bool(re.fullmatch(r"[-XOxo._#·–—|+/,\s]+", text)) and bool(text.strip(", \t\n"))


def _row(text: str, width: int | None) -> str:
    """Between bars, a space is a blank. A bar at each end may be a frame, and `width` tells whether it is."""
    if "|" not in text:
        return text.translate(_BLANKS)
    fields = [field.translate(_BLANKS) or "." for field in text.split("|")]
    framed = text.strip().startswith("|") and text.strip().endswith("|") and len(fields) != width
    return "".join(fields[1:-1] if framed else fields)


def read_typed_board(game: Game, text: str) -> Position:
    """Any arrangement of marks on the playable cells. Play need not reach it."""
    width = game.board.sides[-1] if isinstance(game.board, Grid) else None
    rows = [row for row in re.split(r"[/\n]", text.upper()) if row.strip() and "+" not in row]
    if len(rows) == 1 and all("|" in word.strip("|") for word in text.split()):
        rows = text.upper().split()  # rows that have lost their line breaks
    if any("|" in row for row in rows):
        rows = [row for row in rows if "|" in row or row.strip("-–—_ ")]  # without the rules between them
    rows = [_row(row, width if len(rows) > 1 else len(game.names)) for row in rows]
    board, empty = "".join(rows), game.spell(game.start)

    def refusal(fault: str) -> VariantError:
        return VariantError(f"{quote(text)} is not a board of this game, which starts as {empty}: {fault}.")

    if len(board) != len(empty):
        raise refusal(f"it has {count(len(board), 'cell')}, not {len(empty)}")
    if width and any(len(row) % width for row in rows):
        raise refusal(f"a row has {width} cells")
    for name, typed, due in zip(game.names, board, empty, strict=True):
        if "#" in (typed, due) and typed not in (".", due):
            raise refusal(f"cell {name} is {'a' if due == '#' else 'no'} hole")
    return read_board(board)
