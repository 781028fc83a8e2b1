"""What a board shows where pieces move: their paths, a slide as an arrow, and the marks that vanish next."""

from collections.abc import Sequence

import numpy as np

from plygraph.figures.boards.sketch import Sketch, circle, thread
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import Colour
from plygraph.games.game import Move
from plygraph.support.arrays import Array


def paths_entry(page: Page, sketch: Sketch) -> list[LegendEntry]:
    return [LegendEntry("patch", page.theme.faint, "a path along which pieces move")] if sketch.paths else []


def draw_paths(page: Page, sketch: Sketch, scale: float, shift: Array) -> None:
    """Draws the pieces' paths as broad bands, over which the winning lines can be drawn."""
    room = scale * float(np.median(sketch.radii[sketch.radii > 0]))
    share = 0.14 if len(sketch.paths) > 2 * len(sketch.cells) else 0.3
    page.lines([shift + scale * path for path in sketch.paths], page.theme.faint, float(np.clip(share * room, 1.2, 10)))


def slide_path(sketch: Sketch, move: Move) -> Array:
    assert move.left is not None and move.cell is not None
    path = np.concatenate(thread((move.left, move.cell), sketch.centres, 0.6 * sketch.radii))
    steps, shares = np.linspace(0, 1, len(path)), np.linspace(0, 1, 61)
    return np.column_stack([np.interp(shares, steps, axis) for axis in path.T])


def draw_slide(
    page: Page, sketch: Sketch, scale: float, shift: Array, move: Move, colour: Colour, is_made: bool
) -> None:
    """Draws a slide as an arrow.

    The arrow keeps clear of the piece, which is at its head if the move is made, and otherwise at its tail.
    """
    assert move.left is not None and move.cell is not None
    path, piece = slide_path(sketch, move), move.cell if is_made else move.left
    clear = path[np.linalg.norm(path - sketch.centres[piece], axis=1) > 0.72 * sketch.radii[piece]]
    path = shift + scale * (clear if len(clear) > 2 else path)
    room = scale * float(np.median(sketch.radii[sketch.radii > 0]))
    width, head = float(np.clip(0.13 * room, 0.6, 3)), float(np.clip(0.5 * room, 2.4, 11))
    ahead = head * (path[-1] - path[-3]) / max(float(np.hypot(*(path[-1] - path[-3]))), 1e-9)
    aside, shaft = 0.42 * ahead[::-1] * (1, -1), path[np.linalg.norm(path - path[-1], axis=1) > 0.6 * head]
    if len(shaft) > 1:
        page.lines([shaft], colour, width)
    page.polygons([np.array([path[-1], path[-1] - ahead + aside, path[-1] - ahead - aside])], colour)


def oldest_entry(page: Page) -> LegendEntry:
    return LegendEntry("dotted", page.theme.ink, "round a faded mark: that player's oldest")


def fade(page: Page, sketch: Sketch, scale: float, shift: Array, faded: Sequence[int]) -> None:
    if not (cells := list(faded)):
        return
    centres, radii = shift + scale * sketch.centres[cells], 0.88 * scale * sketch.radii[cells]
    page.dots(centres, radii, page.theme.paper, alpha=0.62)
    rings = centres[:, None] + radii[:, None, None] * circle(40)
    page.lines(rings, page.theme.ink, np.clip(0.06 * radii, 0.45, 1.4), dotted=True)
