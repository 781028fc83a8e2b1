"""The `strategy` figure, for either kind of reasoning."""

from typing import Any

from plygraph.figure.boards.argument_tree import draw_halves
from plygraph.figure.canvas.page import Page
from plygraph.figure.graphs.icon_graph import draw_icon_graph
from plygraph.game.presenter import Presenter
from plygraph.layout.icons import IconLayout


def draw_strategy(page: Page, presenter: Presenter, layout: Any, subtitle: str, note: str) -> None:
    (draw_icon_graph if isinstance(layout, IconLayout) else draw_halves)(page, presenter, layout, subtitle, note)
