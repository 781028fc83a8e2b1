"""Pages for a class: boards to play on, and puzzles with their answers."""

import base64
import io
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from plygraph.analysis.puzzles import Puzzle
from plygraph.figures.boards import cells_and_labels, pieces
from plygraph.figures.boards.diagrams import Diagram
from plygraph.figures.boards.lettering import draw_texts
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.canvas.page import Page
from plygraph.figures.canvas.picture import Picture
from plygraph.figures.graphs.icons import shape_of
from plygraph.games import rulebook
from plygraph.games.board_game import with_cells
from plygraph.games.boards import Hypergraph
from plygraph.games.game import Game
from plygraph.games.position import cells_of

_PAPER, _MARGIN = np.array([8.27, 11]), 0.55  # inches: as wide as A4 and as tall as US letter, so it prints on both
_THUMBNAIL_INCHES, _THUMBNAIL_POINTS, _THUMBNAIL_DPI = 2.6, 10, 200  # a board on a web page, and its type size
GRADES = "The number in brackets is how many moves ahead you must look, counting the moves of both players."


def draw_board_to_play(page: Page, game: Game, position: Any, box: Box) -> None:
    """Draws a position with the name of each empty cell."""
    icon = game.icon(position)
    if icon.marks is None:
        middle = np.array([[box.left + box.width / 2, box.top + box.height / 2]])
        draw_texts(page, game, [icon.text], middle, 0.85 * np.array([box.width, box.height]))
        return
    game, marks, text = with_cells(game), icon.marks, icon.text
    if (
        not text and marks.ply and isinstance(game.board, Hypergraph)
    ):  # its lines are known by names, which the marks hide
        text = rulebook.marks_in_words(game, marks)
    if text:
        box = box.inset(0, 0, 0, 1.25 * page.size * len(page.wrap(text, box.width, page.size)))
        page.paragraph(box.left, box.bottom, text, box.width, page.size, page.theme.muted)
    diagram = Diagram(page, game, sketch_of(game), box.inset(3, 3, 3, 3))
    placed = diagram.sketch, diagram.scale, diagram.shift
    diagram.board(marks, {})
    if not marks.ply:
        cells_and_labels.hatch_banned(page, game, *placed)
    pieces.fade(page, *placed, icon.faded)
    cells_and_labels.write_names(
        page, game, *placed, cells_of(game.playable & ~marks.taken), 0, max(page.size, box.width / 28)
    )


def _sheet(title: str, subtitle: str) -> tuple[Page, Box]:
    figure = Picture(figsize=tuple(_PAPER))
    left, bottom = _MARGIN / _PAPER
    page = Page(title, ax=figure.add_axes((left, bottom, 1 - 2 * left, 1 - 2 * bottom)))
    return page, page.open(subtitle, np.inf)


def _per_row(game: Game) -> int:
    """Returns the puzzles in a row, which are fewer if the cells would be too small to name."""
    shape = shape_of(game)
    return 3 if shape.legible < 62 and shape.extent[1] > 0.3 else 2


def key_remark(game: Game) -> str:
    """Returns how to read the board, if its puzzles are too small for the letters that say which sides join."""
    sketch = sketch_of(with_cells(game)) if game.board else None
    return sketch.remark if sketch and sketch.joints else ""


def puzzle_pages(game: Game, puzzles: Sequence[Puzzle]) -> Iterator[Figure]:
    rules, across, numbered = " ".join(game.rules_in_full()), _per_row(game), list(enumerate(puzzles, 1))
    if key := key_remark(game):
        page, body = _sheet(f"{game.title}: the board", f"{rules} {key}")
        draw_board_to_play(page, game, game.start, body)
        rules = ""
        yield page.figure
    while numbered:
        page, body = _sheet(
            f"{game.title}: puzzles",
            f"{rules} In each puzzle, only one move will do, apart from any that is symmetric to it. {GRADES}",
        )
        width, (wide, tall) = body.width / across, shape_of(game).extent
        down = max(int(body.height // (0.74 * width * min(tall / wide, 1) + 2.6 * page.size)), 1)
        for (row, column), (number, puzzle) in zip(
            itertools.product(range(down), range(across)), numbered, strict=False
        ):
            box = Box(body.left + column * width, body.top + row * body.height / down, width, body.height / down)
            heading = f"{number}. {puzzle.task(game)} ({puzzle.foresight})"
            page.text(box.left + width / 2, box.top + 0.9 * page.size, heading, weight="bold")
            draw_board_to_play(page, game, puzzle.position, box.inset(6, 1.7 * page.size, 6, 0.6 * page.size))
        numbered, rules = numbered[down * across :], ""
        yield page.figure


def answer_pages(game: Game, puzzles: Sequence[Puzzle]) -> Iterator[Figure]:
    numbered = list(enumerate(puzzles, 1))
    while numbered:
        page, body = _sheet(f"{game.title}: answers", "Moves that are still to come are counted for both players.")
        y, size = body.top + page.size, 1.1 * page.size
        while numbered and y < body.bottom - 7 * size:
            number, puzzle = numbered.pop(0)
            page.text(body.left + 1.6 * size, y + 0.55 * size, f"{number}.", size, align="right", weight="bold")
            y = (
                page.paragraph(body.left + 2.2 * size, y, puzzle.why, body.width - 2.2 * size, size, page.theme.ink)
                + size
            )
        yield page.figure


@plain()
def thumbnail(game: Game, position: Any) -> str:
    """Returns a picture of the position for a web page, as an address that holds it."""
    across, down = shape_of(game).extent
    data, page = io.BytesIO(), Page(None, _THUMBNAIL_INCHES)
    page.size = _THUMBNAIL_POINTS
    draw_board_to_play(page, game, position, page.open("", page.inner_width * min(down / across, 1)))
    page.figure.savefig(data, format="png", dpi=_THUMBNAIL_DPI, metadata={"Software": None})
    return f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
