"""States as icons: a small board, or a label, in a frame."""

from collections.abc import Sequence

import numpy as np

from plygraph.figures.boards import pieces
from plygraph.figures.boards.lettering import draw_texts
from plygraph.figures.boards.marks import draw_boards, stop_bars
from plygraph.figures.boards.sketch import Sketch, rounded_box
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.page import Page
from plygraph.figures.graphs.icons import shape_of
from plygraph.games.board_game import with_cells
from plygraph.games.game import Game, Icon
from plygraph.support.arrays import Array


def icon_frame(game: Game, size: float) -> Array:
    """Returns a rounded rectangle about the origin. `size` is its longer side."""
    return rounded_box(size / 2 * (0.84 * np.array(shape_of(game).extent) + 0.16), 0.09 * size)


def frame_width(size: float) -> float:
    return float(np.clip(0.06 * size, 0.8, 2.6))


def placing(game: Game, centres: Array, size: float) -> tuple[Sketch, float, Array]:
    """Returns the sketch, its scale, and its shift for each icon."""
    sketch = sketch_of(with_cells(game))
    scale = 0.88 * size / float(np.ptp(sketch.bounds(), axis=0).max())
    return sketch, scale, centres - scale * sketch.bounds().mean(axis=0)


def draw_icons(
    page: Page, game: Game, icons: Sequence[Icon], centres: Array, size: float, paints: Array, endings: Array
) -> None:
    """Draws icons in frames of these colours. `size` is a frame's longer side."""
    frame, width = icon_frame(game, size), frame_width(size)
    page.polygons(centres[:, None] + frame, page.theme.paper, paints, width)
    half = frame.max(axis=0)
    if boards := [icon.marks for icon in icons if icon.marks is not None]:
        sketch, scale, shifts = placing(game, centres, size)
        draw_boards(page, with_cells(game), sketch, boards, shifts, scale)
        for icon, shift in zip(icons, shifts, strict=True):
            if icon.faded:
                pieces.fade(page, sketch, scale, shift, icon.faded)
    elif icons:
        room = 2 * half - 0.17 * size * min(half) / max(half) - width
        draw_texts(page, game, [icon.text for icon in icons], centres, room)
    stop_bars(page, centres[endings] + (0, half[1] + 1.5 * width), half[0], 1.1 * width)
