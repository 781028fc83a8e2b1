"""The `moves` figure: what each legal move leads to."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from plygraph.analysis.moves import JudgedMove, before
from plygraph.figures.boards import marks, pieces
from plygraph.figures.boards.cells_and_labels import (
    STROKES,
    LabelLine,
    board_legend,
    body_height,
    draw_labels,
    empty_cell_labels,
    fit,
    place,
    use_cell_coordinates,
)
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas import style
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.graphs.icon_frames import frame_width, icon_frame
from plygraph.figures.moves.cell_texts import set_texts, write_texts
from plygraph.games.board_game import BoardGame
from plygraph.games.outcomes import SIGNS
from plygraph.support import phrases


def starred(text: str, move: JudgedMove) -> str:
    """Returns the text, with a star after it if the move is among the best."""
    return f"{text} ★" if move.best else text


def draw_slides(page: Page, game: BoardGame, root: Any, moves: Sequence[JudgedMove], subtitle: str, note: str) -> None:
    sketch, size = sketch_of(game), page.size
    most = max(2, int(page.inner_width / max(7 * size, 4.5 / sketch.mark_share)))
    rows = math.ceil(len(moves) / most)
    columns = math.ceil(len(moves) / rows)
    width = page.inner_width / max(columns, min(most, 3))
    note += f" {game.mover(root)} to move; with perfect play, {phrases.result(before(moves).value)}."
    note += " Under each slide are its value and, if play ends, the plies left after it."
    note += f" ★ marks the best moves. {sketch.remark}"
    legend = marks.value_legend(page.theme, "frame", (SIGNS[move.value] for move in moves))
    body = page.open(subtitle, rows * (0.9 * width * (0.84 * sketch.extent[1] + 0.16) + 3.4 * size), legend, note)
    height, indent = body.height / rows, (body.width - columns * width) / 2
    icon = min(0.88 * width, (height - 3.4 * size) / (0.84 * sketch.extent[1] + 0.16))
    for number, move in enumerate(moves):
        box = Box(body.left + indent + number % columns * width, body.top + number // columns * height, width, height)
        centre = box.left + width / 2, box.top + (height - 3.2 * size) / 2
        frame = icon_frame(game, icon) + centre
        page.polygons([frame], page.theme.paper, page.theme.fills[SIGNS[move.value]], frame_width(icon))
        scale = 0.86 * icon / float((sketch.bounds()[1] - sketch.bounds()[0]).max())
        shift = centre - scale * sketch.bounds().mean(axis=0)
        marks.draw_boards(page, game, sketch, [game.marks_in(root)], shift[None], scale)
        pieces.draw_slide(page, sketch, scale, shift, game.move(move.name), page.theme.ink, is_made=False)
        result = phrases.result(move.value)
        if move.plies_to_end is not None:
            result += f" in {move.plies_to_end}" if move.plies_to_end else " at once"
        page.text(centre[0], box.bottom - 2.4 * size, starred(move.name, move), weight="bold")
        page.text(centre[0], box.bottom - 1.25 * size, result, 0.92 * size)


def _wordings(move: JudgedMove) -> tuple[list[str], list[str], list[str]]:
    """Returns what a move leads to: in full, in one line, and in the least width."""
    if move.plies_to_end is None:
        return [phrases.result(move.value)], [move.value], [move.value]
    return (
        [phrases.result(move.value), phrases.count(move.plies_to_end, "ply")],
        [f"{move.value} in {move.plies_to_end}"],
        [move.value, f"in {move.plies_to_end}"],
    )


def draw_moves(page: Page, game: BoardGame, judged: tuple[Any, Sequence[JudgedMove]], subtitle: str, note: str) -> None:
    root, moves = judged
    position, oldest = game.marks_in(root), game.icon(root).faded
    on_board = {move: game.move(move.name) for move in moves}
    if any(move.left is not None for move in on_board.values()):
        draw_slides(page, game, root, moves, subtitle, note)
        return
    sketch = sketch_of(game, wide=True)
    # Where a cell has a move for each mark, the better one gives it its colour.
    by_merit = sorted(moves, key=lambda move: SIGNS[move.value] * SIGNS[game.mover(root)])
    by_cell = {cell: move for move in by_merit if (cell := on_board[move].cell) is not None}
    if moves:
        note += f" {game.mover(root)} to move; with perfect play, {phrases.result(before(moves).value)}."
        note += " Each move shows its cell, then the value and the plies left after it"
        if None in (move.plies_to_end for move in moves):
            note += ", where those are known" if game.only_places else ", if play ends"
        note += "."
        if game.marks == "either":
            note += " =X and =O say which mark is placed, and a cell has the colour of the better."
        if any(move.best for move in moves):
            note += " ★ marks the best moves."
    else:
        note += f" The game is over: {phrases.result(game.outcome(root) or '')}."
    tints = {
        value: page.theme.tint(colour, 0.52 if value == -1 else 0.42) for value, colour in page.theme.fills.items()
    }
    shown = {SIGNS[move.value] for move in moves}
    legend = [LegendEntry("patch", tints[value], name) for value, name in style.VALUE_NAMES.items() if value in shown]
    if oldest:
        legend.append(pieces.oldest_entry(page))
    height = body_height(page, sketch, 0.9 if len(game.names) > 9 else 0.72)
    body = page.open(subtitle, height, legend + board_legend(page, game, position), f"{note} {sketch.remark}")
    fills = {cell: tints[SIGNS[move.value]] for cell, move in by_cell.items()}
    wordings = [empty_cell_labels(game, position) for _ in range(3)]
    for cell, move in by_cell.items():
        name = game.names[cell]
        both = [(placed.mark, each) for each, placed in on_board.items() if placed.mark and placed.cell == cell]
        by_mark = [LabelLine(starred(f"={mark}: {_wordings(each)[1][0]}", each)) for mark, each in both]
        for labels, (value, *rest) in zip(wordings, _wordings(move), strict=True):
            if by_mark:
                labels[cell] = [LabelLine(name), *by_mark]
            else:
                labels[cell] = [LabelLine(starred(name, move)), LabelLine(value, "bold"), *map(LabelLine, rest)]
    # Where cells are a graph's edges or discs on threads, a label is a disc too.
    setting = None if sketch.bars or sketch.threaded else set_texts(page, sketch, body, wordings)
    if sketch.threaded and len(sketch.strokes) <= STROKES:
        scale, shift = fit(sketch, body)
        page.lines([shift + scale * path for stroke in sketch.strokes for path in stroke.paths], page.theme.open, 0.8)
    scale, shift = place(page, game, sketch, setting.board if setting else body, position, {} if sketch.bars else fills)
    pieces.fade(page, sketch, scale, shift, oldest)
    if setting:
        write_texts(page, sketch, setting, scale, shift, 0 if position.ply else game.banned)
    else:
        is_roomy = scale * np.median(sketch.radii) > 2.3 * page.size
        draw_labels(page, sketch, scale, shift, wordings[0 if is_roomy else 1], fills, bare=not sketch.bars)
    use_cell_coordinates(page, scale, shift)
