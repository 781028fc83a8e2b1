"""The `moves` figure: what each legal move leads to."""

from collections.abc import Sequence

import numpy as np

from plygraph.analysis.moves import Move, before
from plygraph.figure.boards import pieces
from plygraph.figure.boards.cells_and_labels import (
    STROKES,
    board_legend,
    body_height,
    draw_labels,
    empty_cell_labels,
    fit,
    place,
    use_cell_coordinates,
)
from plygraph.figure.boards.slides_figure import draw_slides
from plygraph.figure.canvas import style
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.game.outcomes import SIGNS
from plygraph.game.pieces.movement import Stance
from plygraph.game.position import Position
from plygraph.game.presenter import Presenter
from plygraph.layout.board import sketch_of
from plygraph.text import phrases


def _move_label(move: Move, roomy: bool) -> list[str]:
    if move.plies_to_end is None:
        return [phrases.result(move.value) if roomy else move.value]
    if roomy:
        return [phrases.result(move.value), phrases.count(move.plies_to_end, "ply")]
    return [f"{move.value} in {move.plies_to_end}"]


def draw_moves(
    page: Page, presenter: Presenter, judged: tuple[Position | Stance, Sequence[Move]], subtitle: str, note: str
) -> None:
    game, (root, moves) = presenter.game, judged
    position, oldest = (root.marks, pieces.oldest_cells(game, root)) if isinstance(root, Stance) else (root, [])
    if isinstance(root, Stance) and moves and moves[0].name not in game.names:
        draw_slides(page, presenter, root, moves, subtitle, note)
        return
    sketch = sketch_of(game, wide=True)
    # Where a cell has a move for each mark, the better one gives it its colour.
    columns = {move: {"cell": move.name} | presenter.move_columns(move.name) for move in moves}
    by_merit = sorted(moves, key=lambda move: SIGNS[move.value] * SIGNS[presenter.mover(root)])
    by_cell = {game.cell(columns[move]["cell"]): move for move in by_merit}
    if moves:
        note += f" {presenter.mover(root)} to move; with perfect play, {phrases.result(before(moves).value)}."
        note += " Each move shows its cell, then the value and the plies left after it"
        note += (
            "."
            if None not in (move.plies_to_end for move in moves)
            else ", if play ends."
            if game.movement
            else ", where those are known."
        )
        if game.marks == "either":
            note += " =X and =O say which mark is placed, and a cell has the colour of the better."
        if any(move.best for move in moves):
            note += " ★ marks the best moves."
    else:
        note += f" The game is over: {phrases.result(presenter.outcome(root) or '')}."
    tints = {
        value: page.theme.tint(colour, 0.52 if value == -1 else 0.42) for value, colour in page.theme.fills.items()
    }
    shown = {SIGNS[move.value] for move in moves}
    legend = [LegendEntry("patch", tints[value], name) for value, name in style.VALUE_NAMES.items() if value in shown]
    legend += [pieces.oldest_entry(page)] * bool(oldest)
    height = body_height(page, sketch, 0.9 if len(game.names) > 9 else 0.72)
    body = page.open(subtitle, height, legend + board_legend(page, game, position), f"{note} {sketch.remark}")
    fills = {cell: tints[SIGNS[move.value]] for cell, move in by_cell.items()}
    if sketch.threaded and len(sketch.strokes) <= STROKES:
        scale, shift = fit(sketch, body)
        page.lines([shift + scale * path for stroke in sketch.strokes for path in stroke.paths], page.theme.open, 0.8)
    scale, shift = place(page, game, sketch, body, position, {} if sketch.bars else fills)
    pieces.fade(page, sketch, scale, shift, oldest)
    labels = empty_cell_labels(game, position)
    roomy = scale * np.median(sketch.radii) > 2.3 * page.size
    for cell, move in by_cell.items():
        name = game.names[cell]
        labels[cell] = [f"{name} ★" if move.best else name, *_move_label(move, bool(roomy))]
        if game.marks == "either":
            both = [(columns[each]["mark"], each) for each in moves if columns[each]["cell"] == name]
            labels[cell] = [name, *(f"={mark}: {_move_label(m, False)[0]}{' ★' * bool(m.best)}" for mark, m in both)]
    draw_labels(page, sketch, scale, shift, labels, fills, bare=not sketch.bars)
    use_cell_coordinates(page, scale, shift)
