"""Draws a graph in rows of dots.

In the colours of values, the layout's runs of like states and the density of its edges are enough, so a graph of any
size can be drawn. An overlay has a colour and a place for each state, and is painted one state at a time.
"""

import math
from functools import partial

import numpy as np

from plygraph.figures.boards import marks
from plygraph.figures.boards.sketch import ease
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import painted
from plygraph.figures.graphs.colours import POOL, OverlayColours
from plygraph.figures.graphs.geometry import BLUNDER, curved_paths, grouped
from plygraph.figures.graphs.overlay import Overlay
from plygraph.figures.graphs.painting import (
    Drawn,
    back_edges_entry,
    draw_back_edges,
    paths_between,
    remark_on_back_edges,
    with_bowed_back_edges,
)
from plygraph.figures.layered.layout import BINS, CURVES, DOTS, Layered, Strands, Stretch
from plygraph.games.game import Game
from plygraph.support.amounts import count_text
from plygraph.support.arrays import Array

_PAINT_ORDER = (BLUNDER, 2, 1, -1, 0)
_FEW_CURVES = 110
_MINGLING_ROWS = 4  # edges that skip rows are as crowded as if all were shared among so many
_THIN_ROW = 0.6  # points: a game-over bar in proportion to a thinner row could not be seen
_LEAST_DOT = 0.8  # points of radius, for a state in an overlay's colour
_BOW, _BOW_GROWTH = 0.1, 2.5  # the most that an edge bows, as a share of the width, and how soon it gets there
_ROW_SHARE = 0.85  # about what the labels leave of the width


def _stroke(page: Page, paths: Array, kind: int, crowding: float) -> None:
    colour = painted(np.array([kind]), page.theme.edges)
    page.lines(paths, colour, max(0.9 * crowding**-0.33, 0.2), alpha=max(0.95 * crowding**-0.17, 0.3), cap="butt")


def _downwards(box: Box, pitch: float, starts: Array, ends: Array) -> Array:
    """Returns the paths of edges that go down. One that skips rows bows inwards, to keep it off the others."""
    paths = curved_paths(starts, ends)
    side = np.where(starts[:, 0] + ends[:, 0] > box.left + box.right + 1, -1, 1)
    bow = side * _BOW * box.width * np.tanh(_BOW_GROWTH * (ends[:, 1] - starts[:, 1] - pitch) / box.width)
    paths[:, :, 0] += bow[:, None] * np.sin(np.linspace(0, np.pi, paths.shape[1]))
    return paths


def _long_edges(page: Page, layout: Layered, box: Box, pitch: float) -> None:
    """Draws the edges that skip rows."""
    assert layout.long_kinds is not None
    paths = _downwards(box, pitch, *(page.at(layout.back_edges[:, end]) for end in (0, 1)))
    for kind in _PAINT_ORDER:
        _stroke(page, paths[layout.long_kinds == kind], kind, _crowding(layout, len(paths), box))


def _crowding(layout: Layered, edges: int, box: Box) -> float:
    """Returns how crowded so many edges are. Where some skip rows they all mingle, and so are drawn alike."""
    if layout.long_kinds is not None:
        edges = (sum(layout.edges) + len(layout.back_edges)) // _MINGLING_ROWS
    return max(edges / 25 * 480 / box.width, 1)


def _curves(page: Page, layout: Layered, strands: Strands, box: Box) -> None:
    crowding = _crowding(layout, len(strands.top), box)
    for kind in _PAINT_ORDER:
        if kind not in strands.kind:
            continue
        top, bottom = (box.left + box.width * ends[strands.kind == kind] for ends in strands[:2])
        starts = np.column_stack([top, np.full(len(top), box.top)])
        paths = curved_paths(starts, np.column_stack([bottom, np.full(len(bottom), box.bottom)]))
        _stroke(page, paths, kind, crowding)


def _density(strands: Strands, rows: int) -> dict[int, Array]:
    """Returns, for each class of edge, how many cross each bin of each raster row."""
    density = {}
    for kind in _PAINT_ORDER:
        top, bottom, _, weight = (column[strands.kind == kind] for column in strands)
        if not len(top):
            continue
        image, travel, weight = np.empty((rows, BINS + 1), np.float32), bottom - top, weight.astype(float)
        for row, t in enumerate(ease((np.arange(rows) + 0.5) / rows).astype(np.float32)):
            x = np.maximum((top + travel * t) * BINS - 0.5, 0)
            whole = np.floor(x)
            left = whole.astype(np.intp)
            spilt = np.bincount(left, weight * (x - whole), BINS + 1)  # from each bin into the next
            image[row] = np.bincount(left, weight, BINS + 1) + np.roll(spilt, 1) - spilt
        density[kind] = np.maximum(image[:, :BINS], 0)
    return density


def _shade(page: Page, density: dict[int, Array], peak: float) -> Array:
    """Returns an RGBA image whose ink grows as the logarithm of density."""
    shape = next(iter(density.values())).shape
    colour, cover = np.zeros((*shape, 3)), np.zeros((*shape, 1))
    total = sum(density.values())
    ink = 0.88 * np.minimum(np.log1p(total / 0.2) / np.log1p(peak / 0.2), 1)[..., None] ** 1.1
    for kind, image in density.items():
        # The commonest class sets a pixel's hue, since an even mix of them all would be mud.
        emphasis = {0: 2.0, BLUNDER: 0.5}.get(kind, 1.0)
        share = (image.astype(float) ** 2 * emphasis)[..., None]
        colour += share * painted(np.array([kind]), page.theme.edges)[0, :3]
        cover += share
    return np.concatenate([np.where(cover > 0, colour / np.maximum(cover, 1e-30), 1), ink], axis=2).clip(0, 1)


def _row(page: Page, spans: list[Stretch], box: Box, y: float, thickness: float) -> None:
    states = sum(span.states for span in spans)
    for span in spans:
        left, width = box.left + box.width * span.left, box.width * (span.right - span.left)
        pitch, colour = width / span.states, page.theme.fills[span.value]
        half = thickness / 2
        if states <= DOTS and pitch > 1.6:
            half = min(0.46 * pitch, 0.75 * thickness)
            x = left + pitch * (np.arange(span.states) + 0.5)
            page.dots(
                np.column_stack([x, np.full(len(x), y)]),
                half,
                colour,
                page.theme.tint(page.theme.ink, 0.6) if span.value == 0 else colour,
                0.2,
            )
            left, width = left + pitch / 2 - half, width - pitch + 2 * half
        else:
            left, width = left - max(0.6 - width, 0) / 2, max(width, 0.6)
            page.polygons([rectangle(left - 0.6, y - half - 0.7, width + 1.2, thickness + 1.4)], page.theme.paper)
            page.polygons([rectangle(left, y - half, width, thickness)], colour, page.theme.edges[span.value], 0.4)
        if span.ending:
            middle = np.array([[left + width / 2, y + half + 0.45 * thickness]])
            if thickness < _THIN_ROW:
                marks.stop_bars(page, middle, max(width / 2, 3 * _THIN_ROW), _THIN_ROW)
            else:
                marks.stop_bars(page, middle, width / 2, 0.45 * thickness)


def _plies(page: Page, layout: Layered) -> tuple[int, int]:
    """Returns the first and the last ply of all the graphs on the page."""
    return int(page.agreed("first ply", layout.plies[0], min)), int(page.agreed("last ply", layout.plies[-1], max))


def _pitch(page: Page, layout: Layered) -> float:
    first, last = _plies(page, layout)
    return page.row_pitch(last - first, 0.82, 0.16)


def _breadth(layout: Layered) -> float:
    """Returns the breadth of its widest row, as a share of the layout's whole width."""
    return max(row[-1].right - row[0].left for row in layout.spans)


def _span_of(page: Page, layout: Layered, own: float) -> float:
    """Returns the points across the layout's whole width."""
    return page.scale_for(_breadth(layout), own)


def _open_rows(
    page: Page, layout: Layered, sizes: list[int], subtitle: str, legend: list[LegendEntry], note: str
) -> tuple[Box, float]:
    """Opens the page, and labels each row with its ply and size.

    Returns the box from first to last, and their pitch.
    """
    size, rows = page.size, len(layout.plies)
    pitch = _pitch(page, layout)
    first, last = _plies(page, layout)
    above, step = pitch * (layout.plies[0] - first), page.wording.get("ply", "ply")
    counted, counts = f"{layout.noun}s", [f"{states:,}" for states in sizes]
    indent = page.measure(step, size) - page.measure("ply", size) + max(len(str(last)) - 2, 0) * 0.5 * size
    ply_margin = indent + 2.2 * size if page.labels_plies else 0
    margin = ply_margin + max(page.measure(t, 0.92 * size) for t in {*counts, counted})
    page.labels = margin + 0.5 * size
    body = page.open(subtitle, above + pitch * (rows - 1) + 2.8 * size, legend, note)
    box = body.inset(left=page.labels, top=2 * size + above, bottom=0.8 * size)
    span = _span_of(page, layout, box.width)
    box = box._replace(left=box.left + (box.width - span) / 2, width=span)
    pitch = box.height / (rows - 1) if rows > 1 else pitch
    columns = [(margin, counted, dict(zip(layout.plies, counts, strict=True)))]
    if page.labels_plies:
        columns.insert(0, (1.3 * size + indent, step, {ply: str(ply) for ply in range(first, last + 1)}))
    for x, heading, texts in columns:
        page.text(body.left + x, body.top + 0.5 * size, heading, 0.92 * size, page.theme.muted, "right", italic=True)
        for ply in (ply for ply in texts if not (ply - first) % math.ceil(0.9 * size / pitch)):
            y = box.top + (ply - layout.plies[0]) * pitch
            page.text(body.left + x, y, texts[ply], 0.92 * size, page.theme.muted, "right")
    page.use_coordinates((box.width, pitch), (box.left, box.top - pitch * layout.plies[0]))
    return box, pitch


def _draw_by_density(page: Page, layout: Layered, subtitle: str, note: str) -> tuple[Box, float]:
    """Draws the graph in the colours of its values, and returns what `_open_rows` does."""
    spans = [span for row in layout.spans for span in row]
    pitch = _pitch(page, layout)
    # Curves look darker than the same edges' density, so a figure that needs density uses it nearly throughout.
    most_curves = CURVES if page.agreed("edges", max(layout.edges), max) <= CURVES else _FEW_CURVES
    densities = {
        layer: _density(layout.strands[layer], min(page.pixels(pitch), 110))
        for layer, count in enumerate(layout.edges)
        if count > most_curves
    }
    peak = max([8.0, *(float(np.percentile(sum(d.values()), 99.5)) for d in densities.values())])
    peak = page.agreed("peak", peak, max)
    legend = marks.value_legend(page.theme, "dot", (span.value for span in spans))
    kinds = [strands.kind for strands in layout.strands] + ([] if layout.long_kinds is None else [layout.long_kinds])
    legend += marks.blunder_legend(page.theme, (kind for some in kinds for kind in np.unique(some).tolist()))
    if any(span.ending for span in spans):
        legend.append(marks.game_over_entry(page.theme))
    if layout.long_kinds is None:
        legend += back_edges_entry(page, len(layout.back_edges))
    page.remark("A row's width grows more slowly than its count, and any crowded row is drawn as bars.")
    if densities:
        legend.append(LegendEntry("ramp", page.theme.muted, f"1 to {count_text(peak)} edges a pixel, log scale"))
        page.remark("Crowded edges are all drawn, by their density.")
    box, pitch = _open_rows(page, layout, layout.sizes, subtitle, legend, note)
    if layout.long_kinds is not None:
        _long_edges(page, layout, box, pitch)
    with page.drawing_rows(len(layout.plies)):
        for layer, strands in enumerate(layout.strands):
            between = Box(box.left, box.top + layer * pitch, box.width, pitch)
            if layer in densities:
                page.image(_shade(page, densities[layer], peak), between)
            else:
                _curves(page, layout, strands, between)
    if layout.long_kinds is None:
        draw_back_edges(page, paths_between(page, page.at(layout.back_edges.reshape(-1, 2)).reshape(-1, 2, 2)))
    with page.drawing_rows(len(layout.plies)):
        for layer, row in enumerate(layout.spans):
            _row(page, row, box, box.top + layer * pitch, min(0.42 * page.size, 0.2 * pitch))
    return box, pitch


def _grey_edges(page: Page, layout: Layered, paths: Array, box: Box) -> None:
    crowding = _crowding(layout, len(paths), box)
    alpha = max(0.8 * crowding**-0.5, 0.05)
    page.lines(paths, page.theme.outline, max(0.8 * crowding**-0.33, 0.2), alpha=alpha, cap="butt")


def _draw_by_state(page: Page, layout: Layered, overlay: Overlay, subtitle: str, note: str) -> tuple[Box, float]:
    """Draws the graph in an overlay's colours, and returns what `_open_rows` does."""
    colours, span = OverlayColours(page, overlay), _span_of(page, layout, _ROW_SHARE * page.inner_width)
    widths = [span * (row[0].right - row[0].left) / row[0].states for row in layout.spans]  # of a state in each row
    counts = np.bincount(overlay.layer[colours.kept], minlength=len(widths))
    crowded = (np.array(widths) < 5 * _LEAST_DOT) & (counts > span / _ROW_SHARE / 8)
    if layout.has_x_on_the_left and len({stretch.value for row in layout.spans for stretch in row}) > 1:
        page.remark("In each row, wins for X are on the left and wins for O on the right.")
    if crowded.any():
        page.remark("A crowded row is a bar.")
        if min(widths) < POOL:
            page.remark(colours.crowding)
    if len(overlay.edges) < overlay.edge_count:
        sample = f"{len(overlay.edges):,} of {overlay.edge_count:,}"
        page.remark(f"The edges are an even sample of each ply's: {sample}.", is_particular=True)
    legend = colours.legend("dot")
    if layout.long_kinds is None:
        legend += back_edges_entry(page, len(overlay.back_edges))
    box, pitch = _open_rows(page, layout, counts.tolist(), subtitle, legend, note)
    points = page.at(overlay.points)
    with page.drawing_rows(len(widths)):
        for layer, into in grouped(overlay.layer[overlay.edges[:, 1]]).items():
            if layer < overlay.shown_layers:
                _grey_edges(page, layout, curved_paths(*points[overlay.edges[into].T]), box)
    if layout.long_kinds is None:
        draw_back_edges(page, paths_between(page, points[overlay.back_edges[colours.shown[overlay.back_edges[:, 0]]]]))
    else:
        long_edges = overlay.back_edges[colours.shown[overlay.back_edges[:, 1]]]
        _grey_edges(page, layout, _downwards(box, pitch, *points[long_edges.T]), box)
    half = min(0.5 * page.size, 0.24 * pitch)
    for layer in range(overlay.shown_layers):
        states, y = np.flatnonzero(colours.kept & (overlay.layer == layer)), box.top + layer * pitch
        if not crowded[layer]:
            radius = float(np.clip(0.46 * widths[layer], min(2 * _LEAST_DOT, half), 0.7 * half))
            page.dots(points[states], radius, colours.fills(states), page.theme.outline, 0.15)
            continue
        if widths[layer] < POOL:
            bins, paints = colours.pooled(states, (points[states, 0] // POOL).astype(int))
            width, lefts = POOL, bins * POOL
        else:
            width = widths[layer] * box.width / span
            lefts, paints = points[states, 0] - width / 2, colours.fills(states)
        page.polygons([rectangle(x, y - half, width, 2 * half) for x in lefts], paints, paints, 0.35)
    return box, pitch


def draw_rows(
    page: Page, game: Game, layout: Layered, subtitle: str, note: str, overlay: Overlay | None = None
) -> Drawn:
    go = "go back or sideways" if layout.long_kinds is None else "skip rows"
    remark_on_back_edges(page, len(layout.back_edges), layout.back_edge_count, overlay, go)
    if overlay:
        box, pitch = _draw_by_state(page, layout, overlay, subtitle, note)
    else:
        box, pitch = _draw_by_density(page, layout, subtitle, note)
    return Drawn(with_bowed_back_edges(page, partial(_downwards, box, pitch)))
