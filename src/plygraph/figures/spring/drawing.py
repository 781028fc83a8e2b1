"""The `spring` figure: dots, or boards where they have room, joined by straight edges."""

import math
from dataclasses import replace

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import ListedColormap

from plygraph.figures.boards import marks
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import LIGHT, Theme
from plygraph.figures.graphs.colours import colours_of
from plygraph.figures.graphs.geometry import back_edge_paths, straight_paths
from plygraph.figures.graphs.icon_frames import draw_icons, icon_frame
from plygraph.figures.graphs.icons import shape_of
from plygraph.figures.graphs.overlay import Overlay
from plygraph.figures.graphs.painting import Drawn, Edges, highlight_frame
from plygraph.figures.spring.layout import READABLE, Spring
from plygraph.games.game import Game
from plygraph.support.arrays import Array

_LONGEST_EDGE = 70  # points
_ARROWED = 400  # edges; more would be cluttered by their arrowheads
_RINGED = 1500  # states; among more, an ending is not marked unless there are few
_FEW_ENDINGS = 20


def _icon_size(game: Game, layout: Spring, scale: float) -> float:
    """Returns the size of the boards, or 0 if they would be too small to read."""
    if not layout.icons:
        return 0
    size = scale * layout.board_room(2 * icon_frame(game, 1).max(axis=0))
    return size if layout.must_fit or size >= READABLE * shape_of(game).legible else 0


def _draw_edges(page: Page, layout: Spring, points: Array, shown: Array, scale: float, arrows: bool) -> None:
    edges, is_one_way = (each[shown[layout.edges].all(axis=1)] for each in (layout.edges, layout.is_one_way))
    crowding, is_loop = max(len(layout.edges) / 600, 1), edges[:, 0] == edges[:, 1]
    width, alpha = float(np.clip(0.05 * scale, 0.15, 0.9)), max(crowding**-0.15, 0.4)
    page.lines(points[edges[~is_loop]], page.theme.outline, width, alpha=alpha, cap="butt")
    looped = points[edges[is_loop, 0]]
    page.lines(back_edge_paths(looped, looped, 0.35 * scale), page.theme.outline, width, alpha=alpha)
    if arrows:
        start, end = (points[ends] @ (1, 1j) for ends in edges[is_one_way & ~is_loop].T)
        ahead = np.exp(1j * np.angle(end - start)) * min(0.16 * scale, 0.55 * page.size)
        heads = (start + end)[:, None] / 2 + ahead[:, None] * np.array([0.6, -0.5 + 0.4j, -0.5 - 0.4j])
        page.polygons(np.stack([heads.real, heads.imag], axis=2), page.theme.outline)


def _with_visible_colours(overlay: Overlay, theme: Theme) -> Overlay:
    """Returns the overlay without the end of the usual colour map that is like the paper, where dots would be lost."""
    colouring = overlay.colouring
    if colouring.cmap is not None or colouring.categories is not None or colouring.label == "score":
        return overlay
    shares = np.linspace(0, 0.9, 256) if theme == LIGHT else np.linspace(0.25, 1, 256)
    return replace(overlay, colouring=replace(colouring, cmap=ListedColormap(colormaps["viridis"](shares))))


def _between_frames(frame: Array, edges: Edges) -> Array:
    """Returns straight paths that stop at this frame round each end."""
    step = edges.ends - edges.starts
    inside = step / np.maximum((np.abs(step) / frame.max(axis=0)).max(axis=1, keepdims=True), 1)
    return straight_paths(edges.starts + inside, edges.ends - inside)


def draw_spring(
    page: Page, game: Game, layout: Spring, subtitle: str, note: str, overlay: Overlay | None = None
) -> Drawn:
    theme, bounds = page.theme, layout.bounds
    width, height = np.ptp(bounds, axis=0)
    tallest = math.inf if layout.is_folded or layout.must_fit else page.inner_width
    longest = max(_LONGEST_EDGE, 2 * shape_of(game).legible) if layout.icons else _LONGEST_EDGE
    scale = page.scale_for(width, min(page.inner_width / width, tallest / height, longest))
    size = page.agreed("icons", _icon_size(game, layout, scale), min)
    colours = colours_of(page, layout.values, overlay and _with_visible_colours(overlay, theme))
    has_few_endings = layout.endings.sum() <= _FEW_ENDINGS
    marks_endings = layout.endings.any() and (len(layout.points) <= _RINGED or has_few_endings)
    arrows = layout.is_one_way.any() and len(layout.edges) <= _ARROWED and scale > 12
    legend = colours.legend("frame" if size else "dot")
    if layout.has_start:
        legend.append(LegendEntry("ring", theme.ink, "start"))
    if marks_endings:
        legend.append(marks.game_over_entry(theme))
    if arrows and not layout.is_one_way.all():
        page.remark("An arrow is a move that can't be taken straight back.")
    elif not arrows and layout.is_one_way.any():
        page.remark("The directions of the edges are not shown.")
    if not layout.is_folded:
        page.remark("Distance on the page follows the fewest edges between states.")
    scale, _ = page.fit(page.open(subtitle, scale * height, legend, note), bounds, scale)

    points, shown = page.at(layout.points), colours.shown
    _draw_edges(page, layout, points, shown, scale, bool(arrows))
    if size:
        icons = [icon for icon, is_shown in zip(layout.icons, shown, strict=True) if is_shown]
        draw_icons(page, game, icons, points[shown], size, colours.fills(shown), layout.endings[shown])
        if layout.has_start:
            corner = points[:1] + icon_frame(game, size).min(axis=0)
            page.dots(corner, 0.3 * page.size, theme.paper, theme.ink, 0.18 * page.size)
        return Drawn(lambda edges: _between_frames(highlight_frame(game, size), edges), icon=size)
    radius = float(np.clip(0.17 * scale, 0.5, 0.45 * page.size))
    page.dots(points[shown], radius, colours.fills(shown), theme.outline, 0.12 * radius if radius > 1 else 0)
    if marks_endings:
        half = max(radius, 0.3 * page.size) if has_few_endings else radius
        marks.stop_bars(page, points[layout.endings & shown] + (0, 1.45 * half), half, 0.55 * half)
    if layout.has_start:
        page.dots(points[:1], max(radius, 0.42 * page.size), colours.fills(slice(1)), theme.ink, 0.18 * page.size)
    return Drawn(lambda edges: straight_paths(edges.starts, edges.ends), largest_ring=0.3 * scale)
