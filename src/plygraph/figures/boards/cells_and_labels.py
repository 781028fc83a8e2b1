"""What the figures of one large board share: its cells, its lines and its labels."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from plygraph.figures.boards.marks import draw_boards, side_colour
from plygraph.figures.boards.sketch import Sketch, circle, spread
from plygraph.figures.canvas import style
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import Colour
from plygraph.games.board_game import BoardGame
from plygraph.games.joins import joins_of
from plygraph.games.position import Position, cells_of
from plygraph.support.arrays import Array

STROKES = 100  # more lines than this on one board are a blur
_MARGIN = 4  # points round a board
LEADING = 1.05  # from one line of a label to the next, in type sizes


class LabelLine(NamedTuple):
    """One line of the text in a cell."""

    text: str
    weight: str = "normal"


Label = Sequence[LabelLine]


def line_colour(page: Page, sketch: Sketch, line: int) -> str:
    return page.theme.lines.get(sketch.strokes[line].kind, page.theme.series[line % len(page.theme.series)])


def place(
    page: Page,
    game: BoardGame,
    sketch: Sketch,
    box: Box,
    position: Position,
    fills: Mapping[int, Colour] = {},
    banned: bool = True,
) -> tuple[float, Array]:
    """Draws the cells and marks, as large as fits. Returns the scale and the shift."""
    scale, shift = fit(sketch, box)
    backdrop = [shift + scale * path for path in sketch.backdrop]
    page.lines(
        backdrop[1:], page.theme.faint, [min(0.5, np.ptp(path, axis=0).max() / 30 + 0.1) for path in backdrop[1:]]
    )
    page.lines(backdrop[:1], page.theme.muted, 0.6)
    paints = [fills.get(c, page.theme.hole if game.holes >> c & 1 else page.theme.cell) for c in range(len(game.names))]
    draw_boards(page, game, sketch, [position], shift[None], scale, paints)
    if banned and not (position.ply or game.first_ply):
        hatch_banned(page, game, sketch, scale, shift)
    return scale, shift


def fit(sketch: Sketch, box: Box) -> tuple[float, Array]:
    return box.inset(*[_MARGIN] * 4).fit(sketch.bounds(backdrop=True))


def hatch_banned(page: Page, game: BoardGame, sketch: Sketch, scale: float, shift: Array) -> None:
    for cell in cells_of(game.banned):
        # A map's rim lies under all the other cells, so only a patch round its number is hatched.
        rim = cell == 0 and sketch.has_rim
        shape = sketch.centres[0] + sketch.radii[0] * circle() if rim else sketch.cells[cell]
        page.polygons([shift + scale * shape], "none", page.theme.muted, 0, hatch="/////")


def draw_lines(
    page: Page, sketch: Sketch, lines: Sequence[int], scale: float, shift: Array, strength: float = 1
) -> None:
    room = scale * float(np.median(sketch.radii[sketch.radii > 0]))
    width = float(np.clip(0.1 * room * min(1, (16 / max(len(lines), 1)) ** 0.5), 0.7, 3))
    for line in sorted(lines, key=lambda line: sketch.strokes[line].kind != "diagonal"):
        paths = [shift + scale * path for path in sketch.strokes[line].paths]
        if sketch.bars:  # they stop short of the graph's points, which hold their names
            paths = [bar + 0.8 * page.size * (bar[::-1] - bar) / math.dist(*bar) for bar in paths]
        if sketch.strokes[line].kind == "given":
            page.lines(paths, page.theme.paper, 1.8 * width, cap="butt")
        page.lines(paths, page.theme.tint(line_colour(page, sketch, line), strength), width)


def name_labels(game: BoardGame, cells: Iterable[int]) -> dict[int, list[LabelLine]]:
    return {cell: [LabelLine(game.names[cell])] for cell in cells}


def empty_cell_labels(game: BoardGame, position: Position) -> dict[int, list[LabelLine]]:
    return name_labels(game, (cell for cell, mark in enumerate(game.spell_marks(position)) if mark == "."))


def write_label(page: Page, at: Array, lines: Label, size: float, colour: Colour, halo: bool = False) -> None:
    for i, (text, weight) in enumerate(lines):
        y = at[1] + LEADING * size * (i - (len(lines) - 1) / 2)
        page.text(at[0], y, text, size, colour, weight=weight, halo=halo)


def _radius_for(page: Page, lines: Label) -> float:
    """Returns the radius of the disc that holds these lines, at size 1."""
    widest = max(page.measure(text, 10, weight) for text, weight in lines)
    return math.hypot(widest / 20, 0.52 * len(lines)) + 0.12


def draw_labels(
    page: Page,
    sketch: Sketch,
    scale: float,
    shift: Array,
    labels: Mapping[int, Label],
    fills: Mapping[int, Colour] = {},
    bare: bool = False,
) -> None:
    """Draws a disc of one or more lines of text for some cells. A disc too large for its cell moves aside, on a leader.

    With `bare`, text that fits inside a cell of its own colour has no disc, which could be taken for a mark.
    """
    cells = [cell for cell in labels if sketch.radii[cell] > 0]
    if not cells:
        return
    centres, rooms = shift + scale * sketch.centres[cells], scale * sketch.radii[cells]
    needs = np.array([_radius_for(page, labels[cell]) for cell in cells])
    needs = np.maximum(needs, min(np.median(needs) * 1.3, needs.max()))
    sizes = np.clip(
        0.9 * rooms / needs, 0.72 * page.size, min(max(0.42 * np.median(rooms), 0.72 * page.size), 1.9 * page.size)
    )
    sizes = np.minimum(sizes, np.maximum(np.median(sizes), 0.72 * page.size))
    sizes *= min(
        1, (0.5 * np.prod(np.ptp(scale * sketch.bounds(), axis=0)) / (np.pi * (sizes * needs) ** 2).sum()) ** 0.5
    )
    places = spread(centres, 1.04 * sizes * needs)
    page.lines(np.stack([centres, places], axis=1), page.theme.ink, 0.4)
    paints = [fills.get(cell, page.theme.paper) for cell in cells]
    inside = np.linalg.norm(places - centres, axis=1) + 0.8 * sizes * needs < rooms
    discs = np.flatnonzero(~(bare & inside & np.isin(cells, list(fills))))
    page.dots(places[discs], (sizes * needs)[discs], [paints[i] for i in discs], page.theme.ink, 0.5)
    for cell, at, size, paint in zip(cells, places, sizes, paints, strict=True):
        colour = page.theme.paper if paint in (page.theme.x, page.theme.o, page.theme.hole) else page.theme.ink
        write_label(page, at, labels[cell], size, colour)


def write_names(
    page: Page,
    game: BoardGame,
    sketch: Sketch,
    scale: float,
    shift: Array,
    cells: Iterable[int],
    least: float,
    most: float = 0,
    halo: bool = False,
) -> None:
    """Writes bare names, each as large as its cell allows. One that would be smaller than `least` is left out."""
    for cell in cells:
        name, room, (x, y) = game.names[cell], scale * sketch.radii[cell], shift + scale * sketch.centres[cell]
        size = min(most or page.size, 1.5 * room, 17 * room / page.measure(name, 10))
        if size >= least:
            if sketch.bars:
                page.dots(np.array([[x, y]]), 0.62 * size, page.theme.paper)
            page.text(x, y, name, size, page.theme.muted, halo=halo)


def use_cell_coordinates(page: Page, scale: float, shift: Array) -> None:
    """Gives the axes the coordinates of `Variant.cells`, whose y grows upwards."""
    page.use_coordinates((scale, -scale), shift)


def lines_legend(page: Page, sketch: Sketch, lines: Iterable[int]) -> list[LegendEntry]:
    kinds = {sketch.strokes[line].kind for line in lines}
    legend = [
        LegendEntry("line", page.theme.lines[kind], name) for kind, name in style.LINE_NAMES.items() if kind in kinds
    ]
    if "given" in kinds:
        repeats = len(sketch.strokes) > len(page.theme.series)
        label = "a line; colours repeat" if repeats else "a line, each in its own colour"
        legend.append(LegendEntry("line", page.theme.series[0], label))
    return legend


def board_legend(page: Page, game: BoardGame, position: Position) -> list[LegendEntry]:
    legend = []
    for owners, _ in joins_of(game):
        whose = "a chain" if owners == "XO" else owners
        legend.append(LegendEntry("line", side_colour(page.theme, owners), f"sides or groups that {whose} must join"))
    if game.holes:
        legend.append(LegendEntry("patch", page.theme.hole, "hole"))
    if game.banned and not position.ply:
        legend.append(LegendEntry("hatched", page.theme.muted, "banned opening"))
    return legend


def body_height(page: Page, sketch: Sketch, most: float) -> float:
    width, height = np.ptp(sketch.bounds(backdrop=True), axis=0)
    return float(min(most * page.inner_width, height / width * (page.inner_width - 2 * _MARGIN) + 2 * _MARGIN))
