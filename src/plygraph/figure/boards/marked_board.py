"""The plain diagram of a position."""

import numpy as np
from matplotlib.colors import is_color_like

from plygraph.figure.boards import cells_and_labels, pieces
from plygraph.figure.boards.diagrams import Diagram
from plygraph.figure.boards.marks import draw_marks, mark_rooms
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.position import Position
from plygraph.game.presenter import Move
from plygraph.game.rules import BoardGame
from plygraph.layout.board import sketch_of
from plygraph.layout.sketch import Points, circle, thread
from plygraph.scene.board_scenes import MarkedBoard
from plygraph.text.errors import VariantError, quote

_LEAST_LABEL, _LEAST_NAME = 7.0, 3.0  # points


def _badge(radius: float, width: float) -> Points:
    """Returns a disc about the origin, drawn out sideways if it must be to have this width."""
    outline = radius * circle(50)
    return outline + np.sign(outline) * (max(width / 2 - radius, 0), 0)


def _all_lines(page: Page, diagram: Diagram, plain: Position) -> None:
    """Draws every line, behind the marks."""
    sketch, game = diagram.sketch, diagram.game
    cells_and_labels.draw_lines(page, sketch, range(len(game.lines)), diagram.scale, diagram.shift, 0.6)
    if sketch.bars:
        diagram.board(plain, {})
    else:
        cells = cells_of(plain.taken)
        page.dots(diagram.centres[cells], 0.74 * diagram.scale * mark_rooms(sketch)[cells], page.theme.cell)
        draw_marks(page, sketch, np.array(list(game.spell_marks(plain))), diagram.shift[None], diagram.scale)


def _labels(page: Page, diagram: Diagram, marked: MarkedBoard) -> None:
    """Writes each label in the middle of an empty cell, and as a badge beside a mark."""
    least = max(page.size, _LEAST_LABEL)
    for cell, text in marked.labels.items():
        room, (x, y) = max(float(diagram.rooms[cell]), 4), diagram.centres[cell]
        taken = marked.position.taken >> cell & 1
        if taken:
            badge = max(0.34 * room, 0.62 * least)
            aside = max(0.6 * room, 0.42 * room + 0.7 * badge)
            x, y, room = x + aside, y - aside, badge
        size = min((1.3 if taken else 0.9) * room, 17 * room / max(page.measure(text, 10), 1), 2.4 * page.size)
        size = max(size, least)
        if taken or diagram.sketch.bars:
            outline = _badge(max(room, 0.62 * size), page.measure(text, size) + 0.5 * size)
            right, bottom = outline.max(axis=0) + 0.5
            x, y = min(x, page.width - right), max(y, bottom)  # a corner's badge stays on the page
            page.polygons([outline + (x, y)], page.theme.paper, page.theme.ink, 0.5)
        page.text(x, y, text, size, halo=True)


def _slide(page: Page, diagram: Diagram, marked: MarkedBoard, slide: Move) -> None:
    """Draws a slide as an arrow once it is made, and before that the piece on its way."""
    sketch = diagram.sketch
    if marked.progress == 1:
        pieces.draw_slide(page, sketch, diagram.scale, diagram.shift, slide, page.theme.muted, is_made=True)
        return
    path = pieces.slide_path(sketch, slide)
    behind = path[round(marked.progress * (len(path) - 1))] - path[-1]
    alone = np.where(np.arange(len(sketch.centres)) == slide.cell, list(diagram.game.spell_marks(marked.position)), ".")
    draw_marks(page, sketch, alone, (diagram.shift + diagram.scale * behind)[None], diagram.scale)


def draw_position(page: Page, game: BoardGame, marked: MarkedBoard, subtitle: str, note: str) -> None:
    sketch, theme = sketch_of(game, wide=True), page.theme
    for colour in marked.shade.values():
        if colour is not None and not is_color_like(colour):
            raise VariantError(f"shade: {quote(colour)} is not a colour.")
    legend = [LegendEntry("patch", theme.hole, "hole")] if game.holes else []
    if marked.numbered:
        legend += [LegendEntry("dot", theme.x, "X"), LegendEntry("ring", theme.o, "O, each with its move's number")]
    legend += cells_and_labels.lines_legend(page, sketch, range(len(game.lines)) if marked.has_all_lines else ())
    oldest = marked.faded
    if oldest:
        legend.append(pieces.oldest_entry(page))
    width, height = np.ptp(sketch.bounds(), axis=0)
    most = 1.0 if page.width < 300 else 0.9 if len(game.names) > 9 else 0.6
    body = page.open(subtitle, min(most, height / width) * page.inner_width, legend, f"{note} {sketch.remark}")

    diagram = Diagram(page, game, sketch, body.inset(3, 3, 3, 3))
    numbered = mask_of(game.cell_of(move) for _, move in marked.numbered)
    if marked.slide and marked.slide.cell is not None and marked.progress < 1:
        numbered |= 1 << marked.slide.cell
    plain = marked.position._replace(x=marked.position.x & ~numbered, o=marked.position.o & ~numbered)
    shade = {cell: colour or theme.series[1] for cell, colour in marked.shade.items()}
    diagram.board(marked.position if sketch.bars else plain, shade, 0.45)
    if not marked.position.ply:
        cells_and_labels.hatch_banned(page, game, sketch, diagram.scale, diagram.shift)
    if marked.has_all_lines:
        _all_lines(page, diagram, marked.position if sketch.bars else plain)
    bold = float(np.clip(np.median(diagram.rooms) / 20, 1.3, 2))
    diagram.lines(marked.completed, theme.ink, bold)
    for line in marked.lines:
        if mask_of(line) in game.line_masks:
            diagram.lines([mask_of(line)], theme.series[0], bold)
        else:
            page.lines(diagram.placed(thread(line, sketch.centres, 0.6 * sketch.radii)), theme.series[0], diagram.width)
    diagram.stones(marked.numbered)
    pieces.fade(page, sketch, diagram.scale, diagram.shift, oldest)
    if marked.slide:
        _slide(page, diagram, marked, marked.slide)
    if marked.has_names:
        empty = [cell for cell in cells_of(game.playable & ~marked.position.taken) if cell not in marked.labels]
        most = max(_LEAST_LABEL, min(0.6 * float(np.median(diagram.rooms)), 1.9 * page.size))
        cells_and_labels.write_names(
            page,
            game,
            sketch,
            diagram.scale,
            diagram.shift,
            empty,
            _LEAST_NAME,
            most,
            halo=bool(marked.has_all_lines or marked.lines),
        )
    _labels(page, diagram, marked)
    cells_and_labels.use_cell_coordinates(page, diagram.scale, diagram.shift)
