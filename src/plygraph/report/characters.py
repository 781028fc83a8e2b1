"""Boards and arguments, set in characters."""

import math
import textwrap
from collections.abc import Collection
from typing import Any

import numpy as np

from plygraph.explain import words
from plygraph.explain.cases import Argument
from plygraph.figures.boards.sketching import sketch_of, slices
from plygraph.games.board_game import BoardGame, with_cells
from plygraph.games.boards import Grid
from plygraph.games.game import Game
from plygraph.games.position import Position

_WIDTH = 100
_BOARD_ROWS = 9  # a taller board would crowd an argument out
_TRIED_HEIGHTS = range(4, 36, 2)  # in rows, for a board that is no grid; the first that keeps its labels apart is used
_COLUMNS_PER_ROW = 2.4  # a character is about that many times as tall as it is wide


def text_places(game: BoardGame, width: int) -> list[tuple[int, int]]:
    """Returns a row and a column for each cell's label, in a picture made of characters."""
    if isinstance(game.board, Grid):
        return [(round(y), round(x * width)) for x, y in slices(list(game.board.sides), 1, wide=True)]
    centres = sketch_of(game).centres
    centres = (centres - centres.min(axis=0)) / (np.ptp(centres, axis=0).max() or 1)
    for rows in _TRIED_HEIGHTS:
        # Rounding from the middle keeps the picture as symmetric as the board.
        middle = centres.max(axis=0) / 2
        places = np.round(np.round((centres - middle) * (_COLUMNS_PER_ROW * rows, rows), 3)).astype(int)
        gaps = np.abs(places[:, None] - places)
        if ((gaps[:, :, 0] < width) & (gaps[:, :, 1] < 2)).sum() == len(places):
            return [(int(y), int(x)) for x, y in places - places.min(axis=0)]
    across = math.ceil(math.sqrt(len(centres)))
    return [(cell // across, cell % across * width) for cell in range(len(centres))]


def _label(name: str, mark: str) -> str:
    if mark == ".":
        return name
    return "#" if mark == "#" else f"[{mark}]"


def board_text(game: BoardGame, position: Position, faded: Collection[int] = ()) -> str:
    """Returns the board with each empty cell's name, as near to its true shape as characters allow."""
    marks = game.spell_marks(position)
    labels = [_label(name, mark) for name, mark in zip(game.names, marks, strict=True)]
    for cell in faded:
        labels[cell] = f"({marks[cell].lower()})"
    width = max(3, *map(len, labels)) + 1

    rows: dict[int, str] = {}
    for (row, column), label in sorted(zip(text_places(game, width), labels, strict=True)):
        rows[row] = rows.get(row, "").ljust(column) + label.center(width)
    picture = "\n".join(rows.get(row, "").rstrip() for row in range(max(rows) + 1))
    wrapped = isinstance(game.board, Grid) and game.board.wrap != "none"
    return picture + (f"\n({game.board.label}: lines run on across the joined sides)" if wrapped else "")


def picture(game: Game, position: Any) -> str:
    icon, lines = game.icon(position), []
    if icon.marks is not None:
        lines.append(board_text(with_cells(game), icon.marks, icon.faded))
    if icon.text:
        lines.append(icon.text)
    if icon.faded:
        lines.append("Faded marks are in round brackets, and vanish next.")
    return "\n".join(lines)


def argument_text(argument: Argument) -> str:
    """Returns an argument for the terminal, after the game's rules and its board."""
    game = argument.game
    lines = textwrap.wrap(f"{game.title}. {words.introduction(game) or game.description}", _WIDTH)
    board = [row for row in picture(game, argument.root).splitlines() if row]
    shown = game.board is None or (len(board) <= _BOARD_ROWS and max(map(len, board)) <= _WIDTH)
    lines += board if shown else ["'plygraph draw VARIANT --kind board' shows where its cells are."]
    if not words.is_restated(argument):
        lines += ["", *textwrap.wrap(words.statement(argument), _WIDTH)]
    for paragraphs in words.paragraphs(argument):
        lines.append("")
        for depth, label, text, _ in paragraphs:
            indent = f"{'  ' * (depth - 1)}{label} " if depth else ""
            layout: dict[str, Any] = {"initial_indent": indent, "subsequent_indent": " " * len(indent)}
            lines += textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False, **layout)
    if argument.notes:
        lines += ["", *(line for note in argument.notes for line in textwrap.wrap(note, _WIDTH))]
    return "\n".join(lines)
