"""What all figures share: boards as icons, states as dots, the mark for game over, and their legends."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array

from plygraph.figure import style
from plygraph.figure.page import LegendEntry, Page
from plygraph.game.board import Hypergraph
from plygraph.game.outcomes import UNFINISHED
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.layout.layered import BLUNDER
from plygraph.layout.sketch import Sketch, circle
from plygraph.runtime.arrays import Array

GAME_OVER = LegendEntry("stop", style.INK, "game over")
_CROSS = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])


def colours(values: Array, palette: dict[int, str] = style.VALUE_COLOURS) -> Array:
    """RGBA rows for values, which may also be BLUNDER."""
    return to_rgba_array([palette[0], palette[1], palette[UNFINISHED], style.BLUNDER, palette[-1]])[values]


def value_legend(shape: str, present: Iterable[int]) -> list[LegendEntry]:
    shown = set(present)
    return [LegendEntry(shape, style.VALUE_COLOURS[v], name) for v, name in style.VALUE_NAMES.items() if v in shown]


def blunder_legend(kinds: Iterable[int]) -> list[LegendEntry]:
    return [LegendEntry("line", style.BLUNDER, "blunder: the value changes")] if BLUNDER in set(kinds) else []


def stop_bars(page: Page, centres: Array, half: Any, width: Any, heading: Array | None = None) -> None:
    """The mark for game over: a bar across the direction of play, which is downwards unless given."""
    across = (np.array([[1.0, 0]]) if heading is None else heading[:, ::-1] * (1, -1)) * np.reshape(half, (-1, 1))
    page.lines(np.stack([centres - across, centres + across], axis=1), style.INK, width, cap="butt")


def draw_boards(
    page: Page,
    game: Game,
    sketch: Sketch,
    boards: Sequence[Position],
    shifts: Array,
    scale: float,
    fills: Sequence[Any] | None = None,
) -> None:
    """The cells and marks of many boards. A point of the sketch is drawn at `shift + scale * point`."""
    room = scale * float(np.median(sketch.radii[sketch.radii > 0]))
    line = float(np.clip(0.06 * room, 0.25, 1.0))
    marks = np.array([list(game.spell(board)) for board in boards]).ravel()
    if isinstance(game.board, Hypergraph) and len(sketch.strokes) <= 40 and room < 12:
        threads = [shift + scale * path for shift in shifts for stroke in sketch.strokes for path in stroke.paths]
        page.lines(threads, style.FAINT, line)
    if fills is None:
        paints = {".": style.PAPER, "#": style.HOLE, "X": style.tint(style.X, 0.16), "O": style.tint(style.O, 0.16)}
        strong = {"X": style.tint(style.X, 0.55), "O": style.tint(style.O, 0.55)}
        fills = []
        for board in boards:
            won = sum({1 << c for line in game.completed_lines(board) for c in range(len(game.names)) if line >> c & 1})
            fills += [(strong if won >> c & 1 else paints)[mark] for c, mark in enumerate(game.spell(board))]
    edge = style.INK if room > 9 else "#8b8f95"
    page.polygons([shift + scale * cell for shift in shifts for cell in sketch.cells], fills, edge, line)

    centres = (shifts[:, None] + scale * sketch.centres).reshape(-1, 2)
    radii = np.tile(np.minimum(scale * sketch.radii, 1.5 * room), len(boards))
    x, o = ((marks == mark) & (radii > 0) for mark in "XO")
    crosses = centres[x, None, None] + 0.5 * radii[x, None, None, None] * _CROSS
    page.lines(crosses.reshape(-1, 2, 2), style.X, np.repeat(0.24 * radii[x], 2))
    page.lines(centres[o, None] + 0.56 * radii[o, None, None] * circle(24), style.O, 0.24 * radii[o])

    for seam in sketch.seams:
        tail, tip = scale * np.array(seam.tail), scale * np.array(seam.tip)
        ahead = (
            (tip - tail)
            / np.hypot(*(tip - tail))
            * min(0.19 * room, 0.012 * scale * float(np.ptp(sketch.bounds())) + 0.6)
        )
        head = np.array([-ahead + ahead[::-1] * (1, -1), ahead * 0.6, -ahead - ahead[::-1] * (1, -1)])
        paths = [np.array([tail, tip]), *((tail + tip) / 2 + head + 1.6 * i * ahead for i in range(seam.heads))]
        page.lines([shift + path for shift in shifts for path in paths], style.MUTED, 1.2 * line)


def draw_icons(
    page: Page,
    game: Game,
    sketch: Sketch,
    boards: Sequence[Position],
    centres: Array,
    size: float,
    values: Array,
    endings: Array,
) -> None:
    """Boards in frames of their values' colours. `size` is a frame's longer side."""
    bounds = sketch.bounds()
    half = size / 2 * (0.84 * np.array(sketch.extent) + 0.16)
    corner = 0.09 * size
    quarters = np.array([circle(24)[i : i + 7] for i in range(0, 24, 6)]) * corner + (half - corner) * np.array(
        [[[1, 1]], [[-1, 1]], [[-1, -1]], [[1, -1]]]
    )
    width = float(np.clip(0.06 * size, 0.8, 2.6))
    page.polygons(centres[:, None] + quarters.reshape(-1, 2), style.PAPER, colours(values), width)
    scale = 0.82 * size / float(np.ptp(bounds, axis=0).max())
    draw_boards(page, game, sketch, boards, centres - scale * bounds.mean(axis=0), scale)
    stop_bars(page, centres[endings] + (0, half[1] + 1.5 * width), half[0], 1.1 * width)
