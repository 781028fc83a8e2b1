"""The plain diagram of a position."""

import numpy as np
from matplotlib.colors import is_color_like

from plygraph.figure.boards import cells_and_labels, pieces
from plygraph.figure.boards.diagrams import Diagram
from plygraph.figure.boards.marks import draw_marks
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.game.masks import mask_of
from plygraph.game.pieces.movement import Shift
from plygraph.game.presenter import Presenter
from plygraph.layout.board import sketch_of
from plygraph.layout.sketch import thread
from plygraph.scene.board_scenes import MarkedBoard
from plygraph.text.errors import VariantError, quote


def _labels(page: Page, diagram: Diagram, marked: MarkedBoard) -> None:
    """In the middle of an empty cell, and as a badge beside a mark."""
    for cell, text in marked.labels.items():
        room, (x, y) = max(float(diagram.rooms[cell]), 4), diagram.centres[cell]
        taken = marked.position.taken >> cell & 1
        if taken:
            x, y, room = x + 0.6 * room, y - 0.6 * room, max(0.34 * room, 3.5)
        size = min((1.3 if taken else 0.9) * room, 17 * room / max(page.measure(text, 10), 1), 2.4 * page.size)
        if taken or diagram.sketch.bars:
            page.dots(np.array([[x, y]]), room, page.theme.paper, page.theme.ink, 0.5)
        page.text(x, y, text, size, halo=True)


def _slide(page: Page, diagram: Diagram, marked: MarkedBoard, slide: Shift) -> None:
    """An arrow once it is made, and before that the piece on its way."""
    sketch = diagram.sketch
    if marked.progress == 1:
        pieces.draw_slide(page, sketch, diagram.scale, diagram.shift, slide, page.theme.muted, is_made=True)
        return
    path = pieces.slide_path(sketch, slide)
    behind = path[round(marked.progress * (len(path) - 1))] - path[-1]
    alone = np.where(np.arange(len(sketch.centres)) == slide.cell, list(diagram.game.spell(marked.position)), ".")
    draw_marks(page, sketch, alone, (diagram.shift + diagram.scale * behind)[None], diagram.scale)


def draw_position(page: Page, presenter: Presenter, marked: MarkedBoard, subtitle: str, note: str) -> None:
    game = presenter.game
    sketch, theme = sketch_of(game, wide=True), page.theme
    for colour in marked.shade.values():
        if colour is not None and not is_color_like(colour):
            raise VariantError(f"shade: {quote(colour)} is not a colour.")
    legend = [LegendEntry("patch", theme.hole, "hole")] if game.holes else []
    if marked.numbered:
        legend += [LegendEntry("dot", theme.x, "X"), LegendEntry("ring", theme.o, "O, each with its move's number")]
    oldest = pieces.oldest_cells(game, marked.stance) if marked.stance else []
    legend += [pieces.oldest_entry(page)] * bool(oldest)
    width, height = np.ptp(sketch.bounds(), axis=0)
    most = 1.0 if page.width < 300 else 0.9 if len(game.names) > 9 else 0.6
    body = page.open(subtitle, min(most, height / width) * page.inner_width, legend, f"{note} {sketch.remark}")

    diagram = Diagram(page, game, sketch, body.inset(3, 3, 3, 3))
    numbered = mask_of(game.cell_of(move) for _, move in marked.numbered)
    numbered |= 1 << marked.slide.cell if marked.slide and marked.progress < 1 else 0
    plain = marked.position._replace(x=marked.position.x & ~numbered, o=marked.position.o & ~numbered)
    shade = {cell: colour or theme.series[1] for cell, colour in marked.shade.items()}
    diagram.board(marked.position if sketch.bars else plain, shade, 0.45)
    if not marked.position.ply:
        cells_and_labels.hatch_banned(page, game, sketch, diagram.scale, diagram.shift)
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
    _labels(page, diagram, marked)
    cells_and_labels.use_cell_coordinates(page, diagram.scale, diagram.shift)
