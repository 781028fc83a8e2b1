"""What the painters of graphs share: the drawing of back edges, and the highlight, which is a second pass.

A painter takes a layout and perhaps an overlay, and returns a `Drawn`, which is all that a highlight knows of it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.graphs.geometry import back_edge_paths
from plygraph.figures.graphs.highlight import Highlight
from plygraph.figures.graphs.icon_frames import frame_width, icon_frame
from plygraph.figures.graphs.overlay import Overlay
from plygraph.games.game import Game
from plygraph.support.arrays import Array

_ARROWED = 150  # back edges; more would be cluttered by their arrowheads
_FEW = 60  # highlighted states, which are bold enough to pick out one by one
_NAMED = 30  # moves; the names of more would hide the picture


class Edges(NamedTuple):
    """Some edges of a graph that has been drawn."""

    states: Array  # [edge, (source, target)]
    starts: Array  # on the page
    ends: Array
    is_back_edge: Array


Route = Callable[[Edges], Sequence[Array] | Array]  # gives their paths on the page


Label = tuple[float, float, str, float]  # its x and y, its text and the size of its type


class Drawn(NamedTuple):
    """How a graph was drawn. Lengths are in points."""

    route: Route
    icon: float = 0  # the size of the states' icons, or 0 if they are dots
    largest_ring: float = np.inf  # the radius beyond which a ring round one dot would take in others
    labels: Sequence[Label] = ()  # of the edges, which a highlight must not hide


def paths_between(page: Page, ends: Array) -> Array:
    """Returns the paths of back edges, from [edge, end, (x, y)] on the page."""
    return back_edge_paths(ends[:, 0], ends[:, 1], page.size)


def with_bowed_back_edges(page: Page, forwards: Callable[[Array, Array], Array]) -> Route:
    """Returns a route on which back edges bow, and the others take the paths that `forwards` gives."""

    def route(edges: Edges) -> list[Array]:
        paths, back = list(forwards(edges.starts, edges.ends)), np.flatnonzero(edges.is_back_edge)
        for edge, path in zip(back, back_edge_paths(edges.starts[back], edges.ends[back], page.size), strict=True):
            paths[edge] = path
        return paths

    return route


def back_edges_entry(page: Page, drawn: int) -> list[LegendEntry]:
    return [LegendEntry("line", page.theme.back_edge, "edge back or sideways")] if drawn else []


def remark_on_back_edges(
    page: Page, drawn: int, count: int, overlay: Overlay | None, go: str = "go back or sideways"
) -> None:
    """Says if only a sample of the back edges is drawn. An overlay has its own sample, of those between kept states."""
    if overlay and overlay.back_edges_are_thinned:
        page.remark(f"The edges that {go} are an even sample.")
    elif not overlay and drawn < count:
        page.remark(f"Of the edges that {go}, an even sample of {drawn:,} is drawn.", is_particular=True)


def draw_back_edges(page: Page, paths: Sequence[Array] | Array) -> None:
    """Draws back edges in a colour of their own, with arrowheads while they are few."""
    crowding, colour = max(len(paths) / 25, 1), page.theme.back_edge
    width, alpha = max(0.8 * crowding**-0.33, 0.2), max(0.95 * crowding**-0.3, 0.2)
    page.lines(paths, colour, width, alpha=alpha, cap="butt")
    heads = []
    for path in paths if len(paths) <= _ARROWED else ():
        before, tip = path[[max(round(0.6 * len(path)) - 1, 0), round(0.6 * len(path))]]
        ahead = (2 + 2 * width) * (tip - before) / max(np.hypot(*(tip - before)), 1e-9)
        aside = 0.4 * ahead[::-1] * (1, -1)
        heads.append([tip + ahead / 2, tip - ahead / 2 + aside, tip - ahead / 2 - aside])
    page.polygons(heads, colour, alpha=alpha)


def highlight_entry(page: Page, highlight: Highlight) -> LegendEntry:
    return LegendEntry("line" if len(highlight.edges) else "ring", page.theme.ink, highlight.label)


def highlight_frame(game: Game, icon: float) -> Array:
    """Returns the outline that a highlight draws round an icon of this size, about the origin."""
    return icon_frame(game, icon + 1.7 * frame_width(icon))


def _name_moves(page: Page, names: Sequence[str], points: Array) -> None:
    """Writes each move beside the state that it reaches, unless another is written there already."""
    size, named = page.size, np.empty((0, 2))
    for move, (x, y) in zip(names, points, strict=False):
        if move and (np.abs(named - (x, y)) > (2.6 * size, size)).any(axis=1).all():
            named = np.vstack([named, (x, y)])
            side, align = (1, "left") if x < 0.85 * page.width else (-1, "right")
            page.text(x + side * 0.8 * size, y - 0.6 * size, move, align=align, weight="bold", halo=True)


def draw_highlight(page: Page, game: Game, drawn: Drawn, highlight: Highlight) -> None:
    """Draws over some edges in ink, and puts a frame or a ring round some states."""
    ink, points = page.theme.ink, page.at(highlight.points[highlight.states])
    starts, ends = (page.at(highlight.points[states]) for states in highlight.edges.T)
    source_layers, target_layers = highlight.layers[highlight.edges.T]
    paths = drawn.route(Edges(highlight.edges, starts, ends, target_layers <= source_layers))
    if drawn.icon:
        width = frame_width(drawn.icon)
        page.lines(paths, ink, 0.9 * width, cap="butt")
        page.polygons(points[:, None] + highlight_frame(game, drawn.icon), "none", ink, 0.7 * width)
        for label in drawn.labels:
            page.label(*label)
        return
    crowding = max(len(points) / _FEW, 1)
    width = max(0.15 * page.size * crowding**-0.6, 0.15)
    if crowding == 1:
        page.lines(paths, page.theme.paper, 2.2 * width, alpha=0.8, cap="butt")
    page.lines(paths, ink, width, alpha=max(crowding**-0.35, 0.08), cap="butt")
    radius = max(min(0.42 * page.size * crowding**-0.5, drawn.largest_ring), 0.5)
    page.dots(points, radius, ink if radius < 1 else "none", ink, 0.35 * radius)
    if len(points) <= _NAMED:
        _name_moves(page, highlight.names, points)
