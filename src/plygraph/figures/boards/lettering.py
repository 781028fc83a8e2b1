"""Draws the texts of states that have no board. An X or an O that stands alone is a mark, in its player's colour."""

from collections.abc import Sequence

import numpy as np

from plygraph.figures.boards.sketch import circle
from plygraph.figures.boards.text_icons import Setting, rows_of
from plygraph.figures.canvas.page import Page
from plygraph.support.arrays import Array

_CROSS = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])
# The characters for drawing boxes, by the sides of their cell that they reach. In a font they would not meet.
_SIDES = {"u": (0, -0.5), "d": (0, 0.5), "l": (-0.5, 0), "r": (0.5, 0)}
_BOX_PARTS = {"─": "lr", "│": "ud", "┌": "dr", "┐": "dl", "└": "ur", "┘": "ul", "├": "udr", "┤": "udl"}
_BOX_PARTS |= {"┬": "dlr", "┴": "ulr", "┼": "udlr", "╷": "d", "╵": "u", "╶": "r", "╴": "l"}


def _draw_grids(page: Page, setting: Setting, texts: Sequence[str], centres: Array, room: Array) -> None:
    places: dict[str, list[tuple[float, float, float]]] = {}
    for text, (x, y) in zip(texts, centres, strict=True):
        rows = text.splitlines()
        columns, lines = max([setting.wrap, *map(len, rows)]), max(setting.rows, len(rows))
        unit = min(room[0] / max(columns * setting.pitch, 1), room[1] / lines)
        for down, row in enumerate(rows):
            for across, sign in enumerate(row):
                place = x + unit * setting.pitch * (across - (columns - 1) / 2), y + unit * (down - (lines - 1) / 2)
                places.setdefault(sign, []).append((*place, unit))
    has_letters = any(sign.isalpha() and sign not in "XOxo" for sign in places)
    for sign, found in places.items():
        at, units = np.array(found)[:, :2], np.array(found)[:, 2]
        colour = page.theme.of(sign.upper()) if sign in ("XO" if has_letters else "XOxo") else page.theme.ink
        if sign in ".·":
            page.dots(at, 0.09 * units, page.theme.outline)
        elif sign in _BOX_PARTS:
            reach = np.array([_SIDES[side] for side in _BOX_PARTS[sign]]) * (setting.pitch, 1)
            ends = at[:, None] + units[:, None, None] * reach
            strokes = np.stack([np.broadcast_to(at[:, None], ends.shape), ends], axis=2).reshape(-1, 2, 2)
            page.lines(strokes, colour, 0.16 * units.min())
        elif sign in "XOxo" and not has_letters:
            shape = 0.27 * _CROSS if sign in "Xx" else 0.3 * circle(40)[None]
            paths = at[:, None, None] + units[:, None, None, None] * shape
            page.lines(paths.reshape(-1, *shape.shape[1:]), colour, 0.13 * units.min())
        elif not sign.isspace():
            for x, y, unit in found:
                page.text(
                    x, y, sign, unit * min(1, 9 * max(setting.pitch, 0.8) / (page.measure(sign, 10) or 1)), colour
                )


def _draw_label(page: Page, setting: Setting, text: str, centre: Array, room: Array) -> None:
    rows = rows_of(text, setting.wrap)
    usual = min(room[1] / setting.rows, room[0] / setting.width, 1.5 * page.size)
    size = min(usual, room[1] / len(rows), 10 * room[0] / max(page.measure(row, 10) + 1 for row in rows))
    for number, row in enumerate(rows):
        page.text(centre[0], centre[1] + size * (number - (len(rows) - 1) / 2), row, size)


def draw_texts(page: Page, setting: Setting, texts: Sequence[str], centres: Array, room: Array) -> None:
    """Draws each text about its centre. `room` is the width and the height that each may take."""
    if setting.is_grid:
        _draw_grids(page, setting, texts, centres, room)
        return
    for text, centre in zip(texts, centres, strict=True):
        _draw_label(page, setting, text, centre, room)
