"""Draws the balloon figures: the spanning tree in discs, and hanging in cones.

Discs, cones, mist, icons and game-over bars would hide or change an overlay's colours, so they go only with values.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_rgba

from plygraph.figures.balloon.camera import Camera
from plygraph.figures.balloon.layout import Balloon, Tree
from plygraph.figures.boards import marks
from plygraph.figures.boards.sketch import circle
from plygraph.figures.canvas import raster
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.graphs.colours import Colours, colours_of
from plygraph.figures.graphs.geometry import straight_paths
from plygraph.figures.graphs.icon_frames import draw_icons
from plygraph.figures.graphs.icons import shape_of
from plygraph.figures.graphs.overlay import Overlay
from plygraph.figures.graphs.painting import (
    Drawn,
    back_edges_entry,
    draw_back_edges,
    paths_between,
    remark_on_back_edges,
    with_bowed_back_edges,
)
from plygraph.games.game import Game
from plygraph.support.arrays import Array

_SMALLEST_DOT = 0.42  # points of radius; below this, states are drawn by their density
_ALWAYS_DOTS = 1500  # so few states are dots, even if some overlap
_SPARSE, _SPARSE_DOT = 3000, 1.2  # the same for an overlay, and the radius at which such a dot's colour can be told
_HUB = 9  # points: among an overlay's crowded states, one whose subtree has this radius has a dot of its own
_DRAWN_EDGES = 6000  # more edges than this outside the tree are a wash, or are left out
_CONES = 45  # the most that are shaded
_DEPTH_BANDS = 12  # a hanging tree is painted from back to front in this many parts
_LONG_EDGE = 0.1  # of the page's width: such a tree edge is drawn, however little lies beyond it


class _Placed(NamedTuple):
    """A layout on an open page."""

    body: Box
    scale: float
    shift: Array
    points: Array
    dot: float  # a state's radius, or 0 if states are drawn by their density


def _scale_and_height(page: Page, bounds: Array) -> tuple[float, float]:
    width, height = np.maximum(np.ptp(bounds, axis=0), 1e-9)
    room = page.inner_width * float(np.clip(height / width, 0.25, 0.95))
    own = Box(0, 0, page.inner_width, room).fit(bounds)[0]
    scale = page.scale_for(width, own)
    return scale, room if scale == own else scale * height + 4


def _room_for(layout: Balloon) -> tuple[Array, float]:
    """Returns the bounds of all that is drawn, and a state's radius."""
    if not layout.camera:
        shaded = layout.tree.shaded
        room = np.concatenate([layout.board_room, np.ones(len(layout.points) - len(layout.boards))])
        centres = np.concatenate([layout.points, layout.disc_centres[shaded]])
        radii = np.concatenate([1.2 * room, layout.disc_radii[shaded]])[:, None]
        return np.array([(centres - radii).min(axis=0), (centres + radii).max(axis=0)]), 0.8
    points = np.concatenate([layout.points, _rims(layout)[1].reshape(-1, 3)])
    camera = layout.camera
    if camera.turning:  # each point goes round a circle, whose four extremes bound it
        reach = np.hypot(points[:, 0], points[:, 1])
        points = np.concatenate([np.column_stack([x * reach, y * reach, points[:, 2]]) for x, y in circle(4)[:4]])
        camera = camera._replace(azimuth=0)
    seen = camera.see(points)[0]
    breadth = max(float(np.ptp(seen[:, 0])), float(layout.disc_radii[0]))
    margin = 0.045 * breadth + 1
    dot = max(0.8, 0.085 * breadth / len(layout.points) ** 0.5)
    return np.array([seen.min(axis=0) - margin, seen.max(axis=0) + (margin, 0.5 * margin)]), dot


def _outside_the_tree(layout: Balloon, overlay: Overlay | None) -> tuple[Array, int]:
    """Returns the edges outside the tree that are drawn, and how many such edges there are."""
    tree = layout.tree
    if overlay is None:
        is_too_many = layout.camera is not None and tree.other_count > _DRAWN_EDGES
        return tree.others[:0] if is_too_many else tree.others, tree.other_count
    count = overlay.edge_count - int((overlay.kept[1:] & overlay.kept[tree.parent[1:]]).sum())
    if not overlay.edge_count == len(overlay.edges) <= _DRAWN_EDGES:
        return overlay.edges[:0], count
    sources, targets = overlay.edges.T
    return overlay.edges[tree.parent[targets] != sources], count


def _dot_radius(page: Page, colours: Colours, wanted: float) -> float:
    """Returns a state's radius, given the one that the layout has room for, or 0 if they are too crowded for dots."""
    count, smallest = colours.kept.sum(), _SMALLEST_DOT
    if not colours.are_values and count <= _SPARSE:
        smallest = _SPARSE_DOT
    elif wanted < _SMALLEST_DOT and count > _ALWAYS_DOTS:
        return 0
    return float(np.clip(wanted, smallest, 0.013 * page.width))


def _draw_other_edges(page: Page, placed: _Placed, edges: Array, shown: Array, strength: float) -> None:
    ends = placed.points[edges[shown[edges[:, 1]]]]
    if len(edges) > _DRAWN_EDGES:
        raster.haze(page, placed.body, ends[:, 0], ends[:, 1], page.theme.muted, 0.13 * strength)
    elif len(edges):
        page.lines(ends, page.theme.muted, 0.3, alpha=strength * float(np.clip(2.0 / len(edges) ** 0.5, 0.03, 0.4)))


def _edge_widths(page: Page, tree: Tree, states: Array, dot: float) -> Array:
    thinnest = float(np.clip(0.36 * dot, 0.12, 0.9))
    beyond = np.where(tree.size[states] > 1, tree.size[states] / tree.size[0], 0)
    return np.asarray(thinnest + page.width / 130 * np.sqrt(beyond))


def _has_long_edge(page: Page, tree: Tree, points: Array) -> Array:
    """Returns for each state whether it is far from its parent, as the children of a very wide state are."""
    return np.asarray(np.linalg.norm(points - points[np.maximum(tree.parent, 0)], axis=1) > _LONG_EDGE * page.width)


def _legible(game: Game, size: float) -> bool:
    return size >= 0.6 * shape_of(game).legible


def _board_size(layout: Balloon, points: Array, most: float) -> float:
    """Returns the largest icon that covers no other icon and, in a small tree, no state."""
    count = len(layout.boards)
    near = points if len(points) <= 200 else points[:count]
    apart = np.abs(points[:count, None] - near).max(axis=2) * np.where(np.arange(len(near)) < count, 0.9, 1.6)
    return float(apart[apart > 0].min(initial=most))


def _icon_size(layout: Balloon, seen: Array, bounds: Array) -> float:
    """Returns the size of the first states' icons, in the layout's units."""
    if layout.camera is None:
        return _board_size(layout, seen, 1.9 * float(layout.board_room.min()))
    most = 0.075 * float(np.ptp(bounds[:, 0]))
    return most if layout.camera.turning else _board_size(layout, seen, most)


def _draw_start(page: Page, game: Game, layout: Balloon, colours: Colours, points: Array, size: float) -> None:
    """Draws the first states as icons of this size if they can be read, and otherwise rings the start."""
    if _legible(game, size):
        first, size = slice(len(layout.boards)), min(size, 0.13 * page.width)
        draw_icons(page, game, layout.boards, points[first], size, colours.fills(first), layout.tree.endings[first])
    elif colours.kept[0]:
        page.dots(points[:1], 0.42 * page.size, colours.fills(slice(1)), page.theme.ink, 0.18 * page.size)


def _headings(tree: Tree, points: Array, states: Array) -> Array:
    away = points[states] - points[np.maximum(tree.parent[states], 0)] + (0, 1e-6)
    return np.asarray(away / np.linalg.norm(away, axis=1)[:, None])


def _draw_discs(page: Page, layout: Balloon, colours: Colours, placed: _Placed) -> None:
    shaded = layout.tree.shaded
    paints, paper = colours.strokes(shaded), np.array(to_rgba(page.theme.paper))
    centres, radii = placed.shift + placed.scale * layout.disc_centres[shaded], placed.scale * layout.disc_radii[shaded]
    fills = (paper - 0.085 * (paper - paints)) * (1, 1, 1, 0.8)
    page.dots(centres, radii, fills, paints * (1, 1, 1, 0.45), np.clip(radii / 60, 0.15, 0.45))


def _draw_tree(page: Page, layout: Balloon, colours: Colours, placed: _Placed, states: Array) -> None:
    """Draws the edges of the tree between these states, and then the states in the order given."""
    tree, (body, scale, _, points, dot) = layout.tree, placed
    # Grey edges are finer and paler than those that carry a value, and fewer are kept where states are crowded.
    weight, alpha, least_disc = (1, None, 0.55) if colours.are_values else (0.6, 0.7, 2)
    is_plain = (dot > 0) | (scale * layout.disc_radii > least_disc) | _has_long_edge(page, tree, points)
    hung = np.flatnonzero((tree.parent >= 0) & colours.shown & colours.shown[tree.parent] & is_plain)[::-1]
    paths = straight_paths(points[tree.parent[hung]], points[hung])
    page.lines(paths, colours.strokes(hung), weight * _edge_widths(page, tree, hung, dot), alpha)
    if dot:
        rim = 0.15 * dot if colours.are_values or dot > 1 else 0
        page.dots(points[states], dot, colours.fills(states), colours.strokes(states), rim)
    else:
        colours.draw_crowd(page, body, states, points[states])
    if dot and colours.are_values:
        endings = np.flatnonzero(tree.endings)
        heading = _headings(tree, points, endings)
        marks.stop_bars(page, points[endings] + 1.15 * dot * heading, 0.95 * dot, 0.5 * dot, heading)
    elif not dot and not colours.are_values:
        hubs = states[scale * layout.disc_radii[states] > _HUB]
        page.dots(points[hubs], 0.22 * page.size, colours.fills(hubs), page.theme.outline, 0.2)


def _cone(apex: Array, rim: Array) -> Array:
    """Returns the outline of a cone: its apex, and the part of its rim between the two tangents."""
    rays = (rim - apex) @ (1, 1j)
    angles = np.angle(rays / rays.mean())
    if np.ptp(angles) > np.pi:
        return rim
    one, other = sorted((int(angles.argmin()), int(angles.argmax())))
    arcs = rim[one : other + 1], np.concatenate([rim[other:], rim[: one + 1]])
    return np.concatenate([[apex], max(arcs, key=lambda arc: np.linalg.norm(arc - apex, axis=1).mean())])


def _rims(layout: Balloon) -> tuple[Array, Array]:
    """Returns the states whose cones are shaded, and the ring that each one's children stand within.

    Cones that overlap by the hundred would merge, so only whole plies of them are taken, while they are few.
    """
    tree, points = layout.tree, layout.points
    parent = tree.parent[1:]
    spread, depth = np.zeros((2, len(points)))
    np.maximum.at(spread, parent, np.linalg.norm(points[1:, :2] - points[parent, :2], axis=1))
    depth[parent] = points[1:, 2]
    wide = (np.bincount(parent, minlength=len(points)) > 1) & (spread > 0.03 * layout.disc_radii[0])
    coned = 1 + np.flatnonzero(wide[1:])
    coned = coned[coned < max(start for start in tree.starts if (coned < start).sum() <= _CONES)]
    rings = points[coned, None, :2] + spread[coned, None, None] * circle(60)[:-1]
    return coned, np.dstack([rings, np.broadcast_to(depth[coned, None], rings.shape[:2])])


def _draw_cones(page: Page, layout: Balloon, camera: Camera, colours: Colours, placed: _Placed) -> None:
    coned, rims = _rims(layout)
    rims, paints = placed.shift + placed.scale * camera.see(rims)[0], colours.strokes(coned)
    cones = [_cone(placed.points[state], rim) for state, rim in zip(coned, rims, strict=True)]
    page.polygons(cones, paints * (1, 1, 1, 0.05))
    page.polygons(rims, "none", paints * (1, 1, 1, 0.35), 0.3)


def _draw_in_depth(
    page: Page, layout: Balloon, camera: Camera, colours: Colours, placed: _Placed, drawn: Array
) -> None:
    """Draws states that are in order from back to front, each with its edge of the tree. Far ones are paler."""
    tree, (body, scale, _, points, dot) = layout.tree, placed
    ahead = camera._replace(elevation=0).see(layout.points)[1][:, None]
    fog = 0.5 * (ahead.max() - ahead) / (np.ptp(ahead) + 1e-9)

    def misted(paints: Array, states: Array) -> Array:
        return np.asarray(paints + fog[states] * (to_rgba(page.theme.paper) - paints))

    if not dot:
        raster.nearest(page, body, points[drawn], misted(colours.strokes(drawn), drawn))
        is_large = scale * layout.disc_radii > (2.2 if len(drawn) < 200_000 else 4)
        drawn = drawn[(is_large | _has_long_edge(page, tree, points))[drawn]]
    for states in np.array_split(drawn, _DEPTH_BANDS):
        hung = states[states > 0]
        paths = straight_paths(points[tree.parent[hung]], points[hung])
        page.lines(paths, misted(colours.strokes(hung), hung), 0.6 * _edge_widths(page, tree, hung, dot))
        if dot:
            fills = misted(colours.fills(states), states)
            page.dots(points[states], dot, fills, fills * (0.72, 0.72, 0.72, 1), 0.16 * dot)
            if dot > 1:  # a gleam makes a disc a ball
                page.dots(points[states] - 0.3 * dot, 0.3 * dot, page.theme.paper, alpha=0.5)
            marks.stop_bars(page, points[states[tree.endings[states]]] + (0, 1.3 * dot), 0.95 * dot, 0.45 * dot)


def _legend(
    page: Page, tree: Tree, colours: Colours, has_dots: bool, has_icons: bool, has_other_edges: bool
) -> list[LegendEntry]:
    legend = colours.legend("dot")
    if has_dots and colours.are_values and tree.endings.any():
        legend.append(marks.game_over_entry(page.theme))
    if not has_icons and colours.kept[0]:
        legend.append(LegendEntry("ring", page.theme.ink, "start"))
    if len(tree.parent) > 1:
        legend.append(LegendEntry("line", page.theme.muted, "tree edge, thicker with more beyond"))
    if has_other_edges:
        legend.append(LegendEntry("line", page.theme.faint, "other edge"))
    return legend


def _explain(page: Page, layout: Balloon, overlay: Overlay | None, colours: Colours, has_dots: bool) -> None:
    """Adds the remarks that tell how to read the tree and its states."""
    if colours.are_values and layout.camera:
        page.remark("Each subtree hangs in its own cone, a ply to a level.")
        page.remark("Far parts are paler.")
    elif colours.are_values:
        plies = page.wording.get("plies", "plies")
        page.remark(f"Each subtree has its own disc; those of the early {plies} are shaded.")
    remark_on_back_edges(page, len(layout.tree.back_edges), layout.tree.back_edge_count, overlay)
    if not has_dots:
        page.remark(colours.crowding)
        left_out = "tree edges and game-over bars" if colours.are_values else "tree edges"
        page.remark(f"The finest {left_out} are left out.")


def draw_balloon(
    page: Page, game: Game, layout: Balloon, subtitle: str, note: str, overlay: Overlay | None = None
) -> Drawn:
    tree, camera = layout.tree, layout.camera
    colours = colours_of(page, tree.values, overlay)
    seen, states = layout.points, np.flatnonzero(colours.shown)
    if camera:
        seen, nearness = camera.see(layout.points)
        states = states[np.argsort(nearness[states], kind="stable")]
        if camera.turning:  # icons would cover each other, so only the start is one
            layout = replace(layout, boards=layout.boards[:1])
    bounds, room = _room_for(layout)
    scale, height = _scale_and_height(page, bounds)
    icon = _icon_size(layout, seen, bounds) if colours.are_values else 0
    others, other_count = _outside_the_tree(layout, overlay)
    back_edges = (overlay or tree).back_edges

    has_dots = _dot_radius(page, colours, scale * room) > 0
    legend = _legend(page, tree, colours, has_dots, _legible(game, scale * icon), len(others) > 0)
    _explain(page, layout, overlay, colours, has_dots)
    if other_count and not len(others):
        page.remark(f"The {other_count:,} edges outside the tree are left out.", is_particular=True)
    elif len(others) < other_count:
        sample = f"{len(others):,} of the {other_count:,}"
        page.remark(f"The wash is an even sample of {sample} other edges.", is_particular=True)
    body = page.open(subtitle, height, legend + back_edges_entry(page, len(back_edges)), note)
    scale, shift = page.fit(body.inset(2, 2, 2, 2), bounds, scale)
    dot = _dot_radius(page, colours, max(scale * room, _SMALLEST_DOT)) if has_dots else 0
    placed = _Placed(body, scale, shift, shift + scale * seen, dot)

    _draw_other_edges(page, placed, others, colours.shown, 0.45 if camera and colours.are_values else 1)
    if colours.are_values and not camera:
        _draw_discs(page, layout, colours, placed)
    draw_back_edges(page, paths_between(page, placed.points[back_edges[colours.shown[back_edges[:, 0]]]]))
    if colours.are_values and camera:
        _draw_cones(page, layout, camera, colours, placed)
        _draw_in_depth(page, layout, camera, colours, placed, states)
    else:
        _draw_tree(page, layout, colours, placed, states)
    _draw_start(page, game, layout, colours, placed.points, scale * icon)
    return Drawn(with_bowed_back_edges(page, straight_paths))
