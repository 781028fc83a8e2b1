"""A graph figure in a user's own colours, or of only some states. Edges are grey, so that the colours stand out."""

import numpy as np

from plygraph.figure.canvas import raster
from plygraph.figure.canvas.box import rectangle
from plygraph.figure.canvas.colour_key import ColourKey
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.figure.graphs import balloons, rows
from plygraph.figure.graphs.icon_graph import draw_icon_graph
from plygraph.figure.graphs.returning import back_edges_entry, draw_back_edges, paths_between
from plygraph.figure.graphs.springs import draw_spring
from plygraph.game.presenter import Game
from plygraph.layout.balloon import Balloon
from plygraph.layout.countdown import grouped
from plygraph.layout.icons import IconLayout
from plygraph.layout.layered import Layered
from plygraph.layout.spring import Spring
from plygraph.runtime.arrays import Array
from plygraph.scene.overlay import Overlay
from plygraph.scene.subject import Scene

_LEAST_DOT = 0.8  # points of radius
_SPARSE = 3000  # so few states are dots, even if some overlap
_ROW_SHARE = 0.85  # about what the labels leave of the width
_HUB = 9  # points: a state whose subtree has this radius has room for a dot of its own
_POOL = 0.75  # points: the width within which crowded states share a colour


def _grey_edges(page: Page, paths: Array, crowding: float) -> None:
    crowding = max(crowding / 25, 1)
    alpha = max(0.8 * crowding**-0.5, 0.05)
    page.lines(paths, page.theme.outline, max(0.8 * crowding**-0.33, 0.2), alpha=alpha, cap="butt")


def _draw_back_edges(page: Page, overlay: Overlay, points: Array) -> None:
    shown = overlay.layer[overlay.back_edges[:, 0]] < overlay.shown_layers
    draw_back_edges(page, paths_between(page, points[overlay.back_edges[shown]]))


def _draw_rows(page: Page, layout: Layered, overlay: Overlay, key: ColourKey, subtitle: str, note: str) -> None:
    span = rows.span_of(page, layout, _ROW_SHARE * page.inner_width)
    widths = [span * (row[0].right - row[0].left) / row[0].states for row in layout.spans]
    counts = np.bincount(overlay.layer[overlay.kept], minlength=len(widths))
    crowded = (np.array(widths) < 5 * _LEAST_DOT) & (counts > span / _ROW_SHARE / 8)
    if len({stretch.value for row in layout.spans for stretch in row}) > 1:
        note += " In each row, wins for X are on the left and wins for O on the right."
    if crowded.any():
        note += f" A crowded row is a bar. {key.pooling if min(widths) < _POOL else ''}"
    if len(overlay.edges) < overlay.edge_count:
        note += f" The edges are an even sample of each ply's: {len(overlay.edges):,} of {overlay.edge_count:,}."
    box, pitch = rows.open_rows(
        page,
        layout,
        counts.tolist(),
        subtitle,
        key.legend("dot") + back_edges_entry(page, len(overlay.back_edges)),
        note,
    )
    points, values = page.at(overlay.points), overlay.colouring.values
    with page.drawing_rows(len(widths)):
        for layer, into in grouped(overlay.layer[overlay.edges[:, 1]]).items():
            if layer < overlay.shown_layers:
                _grey_edges(page, rows.curves(*points[overlay.edges[into].T]), len(into) * 480 / box.width)
    _draw_back_edges(page, overlay, points)
    half = min(0.5 * page.size, 0.24 * pitch)
    for layer in range(overlay.shown_layers):
        states, y = np.flatnonzero(overlay.kept & (overlay.layer == layer)), box.top + layer * pitch
        if not crowded[layer]:
            radius = float(np.clip(0.46 * widths[layer], min(2 * _LEAST_DOT, half), 0.7 * half))
            page.dots(points[states], radius, key.paint(values[states]), page.theme.outline, 0.15)
            continue
        width = widths[layer] * box.width / span
        if widths[layer] < _POOL:
            width, (bins, paints) = _POOL, key.pooled((points[states, 0] // _POOL).astype(int), values[states])
            lefts = bins * _POOL
        else:
            lefts, paints = points[states, 0] - width / 2, key.paint(values[states])
        page.polygons([rectangle(x, y - half, width, 2 * half) for x in lefts], paints, paints, 0.35)


def _draw_tree(page: Page, layout: Balloon, overlay: Overlay, key: ColourKey, subtitle: str, note: str) -> None:
    tree, (bounds, dot) = layout.tree, balloons.room_for(layout)
    scale, height = balloons.scale_and_height(page, bounds)
    count = int(overlay.kept.sum())
    dots = count <= _SPARSE or scale * dot >= 0.42
    few_edges = overlay.edge_count == len(overlay.edges) <= 2 * _SPARSE
    legend = [*key.legend("dot"), LegendEntry("line", page.theme.outline, "tree edge")]
    legend += [LegendEntry("line", page.theme.faint, "other edge")] * few_edges
    legend += back_edges_entry(page, len(overlay.back_edges))
    legend += [LegendEntry("ring", page.theme.ink, "start")] * bool(overlay.kept[0])
    note += "" if few_edges else " Edges outside the spanning tree are left out."
    note += "" if dots else f" {key.pooling} The finest tree edges are left out."
    body = page.open(subtitle, height, legend, note)
    scale, _ = page.fit(body.inset(2, 2, 2, 2), bounds, scale)
    points, shown = page.at(overlay.points), overlay.kept & (overlay.layer < overlay.shown_layers)
    radius = float(np.clip(scale * dot, 0.5 if count > _SPARSE else 1.5 * _LEAST_DOT, 0.014 * page.width))
    if few_edges:
        _grey_edges(page, points[overlay.edges[shown[overlay.edges[:, 1]]]], 4 * len(overlay.edges))
    _draw_back_edges(page, overlay, points)
    is_plain = (scale * layout.disc_radii > 2) | balloons.has_long_edge(page, tree, points)
    hung = np.flatnonzero(shown & shown[tree.parent] & (tree.parent >= 0) & (dots | is_plain))
    widths = 0.6 * balloons.edge_widths(page, tree, hung, radius)
    page.lines(np.stack([points[tree.parent[hung]], points[hung]], axis=1), page.theme.outline, widths, alpha=0.7)
    states = np.flatnonzero(shown)
    if layout.camera:
        states = states[np.argsort(layout.camera.see(layout.points[states])[1], kind="stable")]
    values = overlay.colouring.values
    if dots:
        page.dots(points[states], radius, key.paint(values[states]), page.theme.outline, 0.1 * radius * (radius > 1))
    else:
        raster.mosaic(page, body, points[states], _POOL, lambda pixels: key.pooled(pixels, values[states]))
        hubs = states[scale * layout.disc_radii[states] > _HUB]
        page.dots(points[hubs], 0.22 * page.size, key.paint(values[hubs]), page.theme.outline, 0.2)
    if overlay.kept[0]:
        page.dots(points[:1], 0.42 * page.size, key.paint(values[:1]), page.theme.ink, 0.18 * page.size)


def draw_overlaid(page: Page, game: Game, scene: Scene) -> None:
    layout, overlay = scene.layout, scene.overlay
    assert overlay is not None
    if isinstance(layout, Spring):
        draw_spring(page, game, layout, scene.subtitle, scene.note, overlay)
        return
    thinned = " Those that go back or sideways are an even sample." * overlay.back_edges_are_thinned
    words = scene.subtitle, scene.note + ("" if isinstance(layout, IconLayout) else thinned)
    key = ColourKey(page.theme, overlay.colouring, overlay.kept)
    page.bar = key.bar
    if isinstance(layout, IconLayout):
        shown = overlay.kept & (overlay.layer < overlay.shown_layers)
        draw_icon_graph(page, game, layout, *words, (key.paint(overlay.colouring.values), key.legend("frame")), shown)
    elif isinstance(layout, Layered):
        _draw_rows(page, layout, overlay, key, *words)
    else:
        _draw_tree(page, layout, overlay, key, *words)
