"""The `blank` figure: a board to play on, with the rules beneath."""

from typing import Any

from plygraph.figures.boards.sheets import draw_board_to_play
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.page import Page
from plygraph.figures.graphs.icons import shape_of
from plygraph.figures.subject import Scene, Subject
from plygraph.games.board_game import with_cells
from plygraph.games.game import Game

_BLANK_HEIGHT = 1.38  # of the width, which nearly fills a sheet of A4 or of US letter


def blank(subject: Subject) -> Scene:
    return Scene(subject.root, "A board to play on.", sketch_of(with_cells(subject.game)).remark)


def draw_blank(page: Page, game: Game, position: Any, subtitle: str, note: str) -> None:
    size, width = 1.1 * page.size, page.inner_width
    rules = game.rules_in_full()
    words = sum(1.25 * size * len(page.wrap(text, width, size)) + 0.4 * size for text in rules)
    across, down = shape_of(game).extent
    height = max(min(width * down / across, _BLANK_HEIGHT * width - words - 3 * size), 0.3 * width * down / across)
    body = page.open(subtitle, height + size + words, note=note)
    draw_board_to_play(page, game, position, body._replace(height=height))
    y = body.top + height + size
    for text in rules:
        y = page.paragraph(body.left, y, text, width, size, page.theme.ink) + 0.4 * size
