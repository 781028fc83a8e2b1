"""Lights up states and edges on a graph figure that has been drawn."""

import numpy as np

from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.figure.graphs.icon_frames import frame_width, icon_frame
from plygraph.figure.graphs.returning import paths_between
from plygraph.figure.graphs.rows import curves
from plygraph.game.presenter import Presenter
from plygraph.layout.balloon import Balloon
from plygraph.layout.icons import IconLayout
from plygraph.layout.layered import Layered
from plygraph.scene.highlight import Highlight

_FEW = 60  # states, which are bold enough to pick out one by one


def highlight_entry(page: Page, highlight: Highlight) -> LegendEntry:
    return LegendEntry("line" if len(highlight.edges) else "ring", page.theme.ink, highlight.label)


def _on_icons(page: Page, presenter: Presenter, layout: IconLayout, highlight: Highlight) -> None:
    size = layout.icon * float(np.ptp(page.at(np.array([[0, 0], [1, 0]]))[:, 0]))
    lit, width = set(map(tuple, highlight.edges.tolist())), frame_width(size)
    paths = [path for path, edge in zip(layout.paths, layout.graph.edges.tolist(), strict=True) if tuple(edge) in lit]
    page.lines([*map(page.at, paths)], page.theme.ink, 0.9 * width, cap="butt")
    frames = page.at(layout.centres[highlight.states])[:, None] + icon_frame(presenter, size + 1.7 * width)
    page.polygons(frames, "none", page.theme.ink, 0.7 * width)


def draw_highlight(
    page: Page, presenter: Presenter, layout: IconLayout | Layered | Balloon, highlight: Highlight
) -> None:
    if isinstance(layout, IconLayout):
        _on_icons(page, presenter, layout, highlight)
        return
    ink, size, crowding = page.theme.ink, page.size, max(len(highlight.states) / _FEW, 1)
    starts, ends = (page.at(highlight.points[states]) for states in highlight.edges.T)
    paths = list(curves(starts, ends) if isinstance(layout, Layered) else np.stack([starts, ends], axis=1))
    for edge in np.flatnonzero(highlight.layers[highlight.edges[:, 1]] <= highlight.layers[highlight.edges[:, 0]]):
        paths[edge] = paths_between(page, np.array([[starts[edge], ends[edge]]]))[0]
    width = max(0.15 * size * crowding**-0.6, 0.15)
    if crowding == 1:
        page.lines(paths, page.theme.paper, 2.2 * width, alpha=0.8, cap="butt")
    page.lines(paths, ink, width, alpha=max(crowding**-0.35, 0.08), cap="butt")
    points, radius = page.at(highlight.points[highlight.states]), max(0.42 * size * crowding**-0.5, 0.5)
    page.dots(points, radius, ink if radius < 1 else "none", ink, 0.35 * radius)
    named = np.empty((0, 2))
    for move, (x, y) in zip(highlight.names, points, strict=False):
        if move and (np.abs(named - (x, y)) > (2.6 * size, size)).any(axis=1).all():
            named, side = np.vstack([named, (x, y)]), 1 if x < 0.85 * page.width else -1
            align = "left" if side > 0 else "right"
            page.text(x + side * 0.8 * size, y - 0.6 * size, move, align=align, weight="bold", halo=True)
