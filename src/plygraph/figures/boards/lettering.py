"""Draws the texts of states that have no board. An X or an O that stands alone is a mark, in its player's colour."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from plygraph.figures.boards.pictures import FRAME, frame_of, patches_of
from plygraph.figures.boards.sketch import circle
from plygraph.figures.boards.text_icons import Setting, rows_of, text_setting
from plygraph.figures.canvas.page import Page
from plygraph.games.game import Game
from plygraph.games.outcomes import PLAYERS
from plygraph.support.arrays import Array

Picture = Mapping[str, Any]  # as `plygraph.Picture` is stored

_NAMED_CELL = 17  # points. A smaller picture has no room for the names of its rows, columns and cells
_NAMES = 0.6  # the room that they take, in rows
_CROSS = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])
# The characters for drawing boxes, by the sides of their cell that they reach. In a font they would not meet.
_SIDES = {"u": (0, -0.5), "d": (0, 0.5), "l": (-0.5, 0), "r": (0.5, 0)}
_BOX_PARTS = {"─": "lr", "│": "ud", "┌": "dr", "┐": "dl", "└": "ur", "┘": "ul", "├": "udr", "┤": "udl"}
_BOX_PARTS |= {"┬": "dlr", "┴": "ulr", "┼": "udlr", "╷": "d", "╵": "u", "╶": "r", "╴": "l"}


def _draw_names(page: Page, picture: Picture, corner: Array, unit: float, rows: int, columns: int) -> None:
    """Writes the names of the columns above a picture, of the rows to its left, and of the cells in their corners."""
    pitch, size, outside = picture["cell_width"], min(0.4 * unit, page.size), -FRAME - 0.3
    names = [(pitch * (column + 0.5), outside, name) for column, name in enumerate(picture["columns"][:columns])]
    names += [(outside, row + 0.5, name) for row, name in enumerate(picture["rows"][:rows])]
    for x, y, name in names:
        page.text(corner[0] + unit * x, corner[1] + unit * y, name, size, page.theme.muted)
    for row, own in enumerate(picture["cells"][:rows]):
        for column, name in enumerate(own[:columns]):
            x, y = corner + unit * np.array([pitch * column + 0.1, row + 0.1])
            page.text(x, y, name, 0.75 * size, page.theme.muted)


def _draw_grids(
    page: Page, setting: Setting, picture: Picture | None, texts: Sequence[str], centres: Array, room: Array
) -> None:
    places: dict[str, list[tuple[float, float, float]]] = {}
    outlines: dict[str, list[Array]] = {}
    labels = []
    for text, centre in zip(texts, centres, strict=True):
        rows = text.splitlines()
        columns, lines = max([setting.wrap, *map(len, rows)]), max(setting.rows, len(rows))
        size = np.array([max(columns * setting.pitch, 1), lines])
        unit = float((room / (size + 2 * FRAME * bool(picture and picture["frame"]))).min())
        corner = centre - unit * size / 2
        if picture and unit >= _NAMED_CELL:
            margin = _NAMES * np.array([bool(picture["rows"]), bool(picture["columns"])])
            unit = float((room / (size + margin + 2 * FRAME)).min())
            corner = centre - unit * (size - margin) / 2
            _draw_names(page, picture, corner, unit, lines, columns)
        for patch in [*frame_of(picture, lines, columns), *patches_of(picture, rows)] if picture else ():
            outlines.setdefault(patch.colour, []).append(corner + unit * patch.outline)
        for down, row in enumerate(rows):
            for across, sign in enumerate(row):
                x, y = corner + unit * np.array(
                    [size[0] / 2 + setting.pitch * (across - (columns - 1) / 2), down + 0.5]
                )
                if not (picture and sign in picture["shapes"]):
                    places.setdefault(sign, []).append((x, y, unit))
                elif ink := picture["shapes"][sign]["ink"]:
                    labels.append((x, y, sign, 0.72 * unit, ink))
    for colour, shapes in outlines.items():
        paint = page.theme.of(colour) if colour in PLAYERS else colour or page.theme.muted
        page.polygons(np.array(shapes), paint, paint, 0)
    for label in labels:
        page.text(*label)
    _draw_signs(page, setting, places)


def _draw_signs(page: Page, setting: Setting, places: Mapping[str, list[tuple[float, float, float]]]) -> None:
    """Draws each character at its places, which are an x, a y and the height of a row."""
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


def draw_texts(page: Page, game: Game, texts: Sequence[str], centres: Array, room: Array) -> None:
    """Draws each text about its centre. `room` is the width and the height that each may take."""
    setting = text_setting(game)
    if setting.is_grid:
        _draw_grids(page, setting, game.picture, texts, centres, room)
        return
    for text, centre in zip(texts, centres, strict=True):
        _draw_label(page, setting, text, centre, room)
