"""What all figures share: boards as icons, states as dots, the mark for game over, and their legends."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array

from plygraph.figures.boards.sketch import Sketch, circle
from plygraph.figures.canvas import style
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import Colour, Theme
from plygraph.figures.graphs.geometry import BLUNDER
from plygraph.games.board_game import BoardGame
from plygraph.games.position import Position
from plygraph.support.arrays import Array

THREADS = 40  # more lines than this would blot a small board out
_SOLID = 3.6  # points of radius; a smaller mark would be a speck, so its whole cell takes its colour
_LEAST_BLOT = 2.6  # points of radius; a cell that is smaller still is covered by a disc of that colour
_LEAST_LETTER = 3.5  # points of type; a smaller letter on a cut side is left out
_CROSS = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])


def value_legend(theme: Theme, shape: str, present: Iterable[int]) -> list[LegendEntry]:
    shown = set(present)
    return [LegendEntry(shape, theme.fills[v], name) for v, name in style.VALUE_NAMES.items() if v in shown]


def side_colour(theme: Theme, owners: str) -> Colour:
    """Returns the colour of what one player must join, or both."""
    return theme.lines["chain"] if owners == "XO" else theme.of(owners)


def game_over_entry(theme: Theme) -> LegendEntry:
    return LegendEntry("stop", theme.ink, "game over")


def blunder_legend(theme: Theme, kinds: Iterable[int]) -> list[LegendEntry]:
    return [LegendEntry("line", theme.blunder, "blunder: the value changes")] if BLUNDER in set(kinds) else []


def stop_bars(page: Page, centres: Array, half: Any, width: Any, heading: Array | None = None) -> None:
    """Draws the mark for game over: a bar across the direction of play, which is downwards unless given."""
    across = (np.array([[1.0, 0]]) if heading is None else heading[:, ::-1] * (1, -1)) * np.reshape(half, (-1, 1))
    page.lines(np.stack([centres - across, centres + across], axis=1), page.theme.ink, width, cap="butt")


def _draw_edges(
    page: Page, sketch: Sketch, marks: Array, shifts: Array, scale: float, fills: Sequence[Any] | None
) -> None:
    """Draws boards whose cells are a graph's edges. A mark colours its edge, and a fill is a glow behind it."""
    bars = (shifts[:, None, None] + scale * np.array(sketch.bars)).reshape(-1, 2, 2)
    width = float(np.clip(0.45 * scale * sketch.radii[0], 1.1, 3.6))
    plain = to_rgba_array([page.theme.cell, page.theme.paper, page.theme.hole])
    for bar, fill in zip(bars, fills or (), strict=False):
        if not (to_rgba_array([fill]) == plain).all(axis=1).any():
            page.lines([bar], [fill], 2.4 * width)
    page.lines(bars[marks == "."], page.theme.outline, 0.28 * width)
    for player in "XO":
        page.lines(bars[marks == player], page.theme.of(player), width)
    points = (shifts[:, None] + scale * np.array(list(sketch.points.values()))).reshape(-1, 2)
    named = scale * sketch.radii[0] > 1.1 * page.size
    page.dots(points, 0.8 * page.size if named else 0.9 * width, page.theme.ink)
    for name, (x, y) in zip(sketch.points, points, strict=False) if named else ():
        page.text(x, y, name, page.size * min(1, 1.4 * page.size / page.measure(name, page.size)), page.theme.paper)


def _mark_fills(page: Page, game: BoardGame, board: Position, solid: bool) -> list[Colour]:
    """Returns each cell's colour. A mark tints its cell, and more strongly in a completed line."""
    theme, won = page.theme, reduce(operator.or_, game.completed_lines(board), 0)
    usual, strong = (0.5 if won else 1, 1) if solid else (0.16, 0.55)
    return [
        theme.tint(theme.of(mark), strong if won >> cell & 1 else usual)
        if mark in "XO"
        else {".": theme.paper, "#": theme.hole}[mark]
        for cell, mark in enumerate(game.spell_marks(board))
    ]


def mark_rooms(sketch: Sketch) -> Array:
    """Returns the radius of each cell's mark.

    A mark in a large cell is not much larger than the rest, unless those are tiny.
    """
    most = max(1.5 * np.median(sketch.radii[sketch.radii > 0]), 0.05 * np.ptp(sketch.bounds(), axis=0).max())
    return np.asarray(np.minimum(sketch.radii, most))


def _blot_radii(sketch: Sketch, scale: float) -> Array:
    """Returns the radius of the disc that shows each cell's mark, or 0 where the cell is large enough."""
    apart = np.linalg.norm(sketch.centres[:, None] - sketch.centres, axis=2)
    np.fill_diagonal(apart, np.inf)
    radii = np.minimum(_LEAST_BLOT, 0.62 * scale * apart.min(axis=1))
    return np.where(radii > 1.35 * scale * np.ptp(sketch.bounds(), axis=0).max() * sketch.cell_shares, radii, 0)


def draw_marks(page: Page, sketch: Sketch, marks: Array, shifts: Array, scale: float, solid: bool = False) -> None:
    """Draws crosses and rings.

    `marks` has a character for each cell of each board. On `solid` cells they are in the paper's colour.
    """
    x_ink, o_ink = (page.theme.paper if solid else page.theme.of(player) for player in "XO")
    centres = (shifts[:, None] + scale * sketch.centres).reshape(-1, 2)
    radii = np.tile(scale * mark_rooms(sketch), len(shifts))
    if solid and sketch.uneven:
        radii = np.maximum(radii, np.tile(_blot_radii(sketch, scale), len(shifts)))
    x, o = ((marks == mark) & (radii > 0) for mark in "XO")
    if len(shifts) == 1 and not solid:  # on a lone board, a mark may overflow a cell that is too small to show it
        radii = np.maximum(radii, _SOLID)
    crosses = centres[x, None, None] + 0.5 * radii[x, None, None, None] * _CROSS
    widths = radii * np.interp(radii, (6, 30), (0.26, 0.17))
    page.lines(crosses.reshape(-1, 2, 2), x_ink, np.repeat(widths[x], 2))
    page.lines(centres[o, None] + 0.56 * radii[o, None, None] * circle(60), o_ink, widths[o])


def draw_boards(
    page: Page,
    game: BoardGame,
    sketch: Sketch,
    boards: Sequence[Position],
    shifts: Array,
    scale: float,
    fills: Sequence[Any] | None = None,
) -> None:
    """Draws the cells and marks of many boards. A point of the sketch is drawn at `shift + scale * point`."""
    room = scale * float(np.median(sketch.radii[sketch.radii > 0]))
    line = float(np.clip(0.06 * room, 0.25, 1.0))
    marks = np.array([list(game.spell_marks(board)) for board in boards]).ravel()
    if sketch.bars:
        _draw_edges(page, sketch, marks, shifts, scale, fills)
        return
    if sketch.threaded and len(sketch.strokes) <= THREADS and (room < 12 or fills is None):
        threads = [shift + scale * path for shift in shifts for stroke in sketch.strokes for path in stroke.paths]
        page.lines(threads, page.theme.outline, 1.6 * line)
    if sketch.threaded and not sketch.strokes:  # only its paths give it a shape
        page.lines([shift + scale * path for shift in shifts for path in sketch.paths], page.theme.outline, 1.6 * line)
    solid = fills is None and room < _SOLID * (2 if sketch.uneven else 1)
    if fills is None:
        fills = [fill for board in boards for fill in _mark_fills(page, game, board, solid)]
    edge = page.theme.ink if room > 9 else page.theme.outline
    painted = [(board, cell) for board in range(len(shifts)) for cell in sketch.back_to_front]
    outlines = [shifts[board] + scale * sketch.cells[cell] for board, cell in painted]
    page.polygons(outlines, [fills[board * len(sketch.cells) + cell] for board, cell in painted], edge, line)
    for player in ("X", "O", "XO"):
        paths = [path for owner, path in sketch.sides if owner == player]
        widths = [min((0.26 if len(path) == 2 else 0.1) * room, 5) for path in paths]  # a band, or a frame in a cell
        sides = [shift + scale * path for shift in shifts for path in paths]
        page.lines(sides, side_colour(page.theme, player), widths)
    if len(shifts) == 1 and (size := min(0.36 * room, page.size)) > _LEAST_LETTER:
        for letter, place in sketch.joints:
            x, y = shifts[0] + scale * place
            page.text(x, y, letter, size, page.theme.muted)

    if solid and sketch.uneven:
        radii = np.tile(_blot_radii(sketch, scale), len(shifts))
        blots = np.flatnonzero(np.isin(marks, ["X", "O"]) & (radii > 0))
        centres = (shifts[:, None] + scale * sketch.centres).reshape(-1, 2)
        page.dots(centres[blots], radii[blots], [fills[cell] for cell in blots.tolist()])
    draw_marks(page, sketch, marks, shifts, scale, solid)
    for seam in sketch.seams:
        tail, tip = scale * np.array(seam.tail), scale * np.array(seam.tip)
        ahead = (
            (tip - tail)
            / np.hypot(*(tip - tail))
            * min(0.19 * room, 0.012 * scale * float(np.ptp(sketch.bounds())) + 0.6)
        )
        head = np.array([-ahead + ahead[::-1] * (1, -1), ahead * 0.6, -ahead - ahead[::-1] * (1, -1)])
        paths = [np.array([tail, tip]), *((tail + tip) / 2 + head + 1.6 * i * ahead for i in range(seam.heads))]
        page.lines([shift + path for shift in shifts for path in paths], page.theme.muted, 1.2 * line)
