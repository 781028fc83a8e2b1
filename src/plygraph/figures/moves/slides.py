"""The `moves` figure once pieces slide. Arrows on one board would cross, so each move has a small board of its own."""

import math
from collections.abc import Sequence
from typing import Any

from plygraph.analysis.moves import JudgedMove, before
from plygraph.figures.boards import marks, pieces
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import Page
from plygraph.figures.graphs.icon_frames import frame_width, icon_frame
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
