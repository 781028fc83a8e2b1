"""The `strategy` figure, for either kind of reasoning."""

from typing import Any

from plygraph.figure.boards.argument_tree import draw_halves
from plygraph.figure.canvas.page import Page
from plygraph.figure.graphs.icon_graph import draw_icon_graph
from plygraph.game.presenter import Game
from plygraph.game.rules import with_placing
from plygraph.layout.icons import IconLayout


def draw_strategy(page: Page, game: Game, layout: Any, subtitle: str, note: str) -> None:
    if isinstance(layout, IconLayout):
        draw_icon_graph(page, game, layout, subtitle, note)
    else:
        draw_halves(page, with_placing(game), layout, subtitle, note)
