"""The `spring` figure: dots, or boards where they have room, joined by straight edges."""

from dataclasses import replace

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import ListedColormap

from plygraph.figure.boards import marks
from plygraph.figure.canvas.colour_key import ColourKey
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.figure.canvas.theme import LIGHT, painted
from plygraph.figure.graphs.icon_frames import draw_icons, icon_frame
from plygraph.game.presenter import Game
from plygraph.layout.icons import shape_of
from plygraph.layout.returns import back_edge_paths
from plygraph.layout.spring import Spring, gaps_to_edges
from plygraph.runtime.arrays import Array
from plygraph.scene.overlay import Overlay

_LONGEST_EDGE = 70  # points
_ARROWED = 400  # edges; more would be cluttered by their arrowheads
_RINGED = 1500  # states; among more, an ending is not marked unless there are few


def _bounds(layout: Spring) -> Array:
    margin = 0.5 + 0.02 * np.ptp(layout.points, axis=0).max()
    return np.array([layout.points.min(axis=0) - margin, layout.points.max(axis=0) + margin])


def icon_size(game: Game, layout: Spring, scale: float) -> float:
    """In points. It is 0 if boards that covered neither each other nor an edge would be too small to read."""
    if not layout.icons:
        return 0
    shape, sides = shape_of(game), 2 * icon_frame(game, 1).max(axis=0)
    apart = (np.abs(layout.points[:, None] - layout.points) / sides).max(axis=2)
    np.fill_diagonal(apart, np.inf)
    beside = (np.abs(gaps_to_edges(layout.points, layout.edges)) / sides).max(axis=2).min(initial=np.inf)
    size = scale * min(0.8 * float(apart.min()), 1.5 * float(beside), 0.62 / sides.min() ** 0.5)
    return size if size >= 0.85 * shape.legible else 0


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


def draw_spring(
    page: Page, game: Game, layout: Spring, subtitle: str, note: str, overlay: Overlay | None = None
) -> None:
    theme, bounds, count = page.theme, _bounds(layout), len(layout.points)
    width, height = np.ptp(bounds, axis=0)
    scale = page.scale_for(width, min(page.inner_width / width, page.inner_width / height, _LONGEST_EDGE))
    size = page.agreed("icons", icon_size(game, layout, scale), min)
    if overlay:
        colouring = overlay.colouring
        if (
            colouring.cmap is None and colouring.categories is None
        ):  # the end of viridis that is like the paper is left off
            shares = np.linspace(0, 0.9, 256) if theme == LIGHT else np.linspace(0.25, 1, 256)
            colouring = replace(colouring, cmap=ListedColormap(colormaps["viridis"](shares)))
        key = ColourKey(theme, colouring, overlay.kept)
        page.bar, legend, paints = key.bar, key.legend("frame" if size else "dot"), key.paint(overlay.colouring.values)
    else:
        legend, paints = marks.value_legend(theme, "dot", layout.values.tolist()), painted(layout.values, theme.fills)
    marks_endings = layout.endings.any() and (count <= _RINGED or layout.endings.sum() <= 20)
    arrows = layout.is_one_way.any() and len(layout.edges) <= _ARROWED and scale > 12
    legend += [LegendEntry("ring", theme.ink, "start")] * layout.has_start
    legend += [marks.game_over_entry(theme)] * bool(marks_endings)
    if arrows:
        note += " An arrow is a move that can't be taken straight back." if not layout.is_one_way.all() else ""
    elif layout.is_one_way.any():
        note += " The directions of the edges are not shown."
    body = page.open(
        subtitle, scale * height, legend, f"{note} Distance on the page follows the fewest edges between states."
    )
    scale, _ = page.fit(body, bounds, scale)
    points = page.at(layout.points)
    shown = overlay.layer < overlay.shown_layers if overlay else np.ones(count, bool)
    _draw_edges(page, layout, points, shown, scale, bool(arrows))
    radius = float(np.clip(0.17 * scale, 0.5, 0.45 * page.size))
    if size:
        icons = [icon for icon, is_shown in zip(layout.icons, shown, strict=True) if is_shown]
        draw_icons(page, game, icons, points[shown], size, paints[shown], layout.endings[shown])
        if layout.has_start:
            corner = points[:1] + icon_frame(game, size).min(axis=0)
            page.dots(corner, 0.3 * page.size, theme.paper, theme.ink, 0.18 * page.size)
        return
    page.dots(points[shown], radius, paints[shown], theme.outline, 0.12 * radius * (radius > 1))
    if marks_endings:
        half = max(radius, 0.3 * page.size * (layout.endings.sum() <= 20))
        marks.stop_bars(page, points[layout.endings & shown] + (0, 1.45 * half), half, 0.55 * half)
    if layout.has_start:
        page.dots(points[:1], max(radius, 0.42 * page.size), paints[:1], theme.ink, 0.18 * page.size)
