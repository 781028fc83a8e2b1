"""Lights up states and edges on a graph figure that has been drawn."""

import numpy as np

from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.figure.graphs.icon_frames import frame_width, icon_frame
from plygraph.figure.graphs.returning import paths_between
from plygraph.figure.graphs.rows import curves
from plygraph.figure.graphs.springs import icon_size
from plygraph.game.presenter import Game
from plygraph.layout.balloon import Balloon
from plygraph.layout.icons import IconLayout
from plygraph.layout.layered import Layered
from plygraph.layout.spring import Spring
from plygraph.scene.highlight import Highlight

_FEW = 60  # states, which are bold enough to pick out one by one
_NAMED = 30  # moves; the names of more would hide the picture


def highlight_entry(page: Page, highlight: Highlight) -> LegendEntry:
    return LegendEntry("line" if len(highlight.edges) else "ring", page.theme.ink, highlight.label)


def _unit(page: Page) -> float:
    """Of the layout's coordinates, in points."""
    return float(np.ptp(page.at(np.array([[0, 0], [1, 0]]))[:, 0]))


def _on_boards(page: Page, game: Game, layout: Spring, highlight: Highlight, size: float) -> None:
    points, width = page.at(layout.points), frame_width(size)
    frame = icon_frame(game, size + 1.7 * width)
    starts, ends = points[highlight.edges.T]
    inside = (ends - starts) / np.maximum((np.abs(ends - starts) / frame.max(axis=0)).max(axis=1, keepdims=True), 1)
    page.lines(np.stack([starts + inside, ends - inside], axis=1), page.theme.ink, 0.9 * width, cap="butt")
    page.polygons(points[highlight.states, None] + frame, "none", page.theme.ink, 0.7 * width)


def _on_icons(page: Page, game: Game, layout: IconLayout, highlight: Highlight) -> None:
    size = layout.icon * _unit(page)
    lit, width = set(map(tuple, highlight.edges.tolist())), frame_width(size)
    paths = [path for path, edge in zip(layout.paths, layout.graph.edges.tolist(), strict=True) if tuple(edge) in lit]
    page.lines([*map(page.at, paths)], page.theme.ink, 0.9 * width, cap="butt")
    frames = page.at(layout.centres[highlight.states])[:, None] + icon_frame(game, size + 1.7 * width)
    page.polygons(frames, "none", page.theme.ink, 0.7 * width)


def draw_highlight(
    page: Page, game: Game, layout: IconLayout | Layered | Balloon | Spring, highlight: Highlight
) -> None:
    if isinstance(layout, IconLayout):
        _on_icons(page, game, layout, highlight)
        return
    if isinstance(layout, Spring) and (size := icon_size(game, layout, _unit(page))):
        _on_boards(page, game, layout, highlight, size)
        return
    ink, size, crowding = page.theme.ink, page.size, max(len(highlight.states) / _FEW, 1)
    starts, ends = (page.at(highlight.points[states]) for states in highlight.edges.T)
    paths = list(curves(starts, ends) if isinstance(layout, Layered) else np.stack([starts, ends], axis=1))
    is_return = highlight.layers[highlight.edges[:, 1]] <= highlight.layers[highlight.edges[:, 0]]
    for edge in np.flatnonzero(is_return & (not isinstance(layout, Spring))):
        paths[edge] = paths_between(page, np.array([[starts[edge], ends[edge]]]))[0]
    width = max(0.15 * size * crowding**-0.6, 0.15)
    if crowding == 1:
        page.lines(paths, page.theme.paper, 2.2 * width, alpha=0.8, cap="butt")
    page.lines(paths, ink, width, alpha=max(crowding**-0.35, 0.08), cap="butt")
    points, radius = page.at(highlight.points[highlight.states]), max(0.42 * size * crowding**-0.5, 0.5)
    radius = min(radius, max(0.3 * _unit(page), 0.5)) if isinstance(layout, Spring) else radius
    page.dots(points, radius, ink if radius < 1 else "none", ink, 0.35 * radius)
    named = np.empty((0, 2))
    for move, (x, y) in zip(highlight.names if len(points) <= _NAMED else (), points, strict=False):
        if move and (np.abs(named - (x, y)) > (2.6 * size, size)).any(axis=1).all():
            named, side = np.vstack([named, (x, y)]), 1 if x < 0.85 * page.width else -1
            align = "left" if side > 0 else "right"
            page.text(x + side * 0.8 * size, y - 0.6 * size, move, align=align, weight="bold", halo=True)
