"""The balloon figures: the spanning tree in discs, and hanging in cones."""

from dataclasses import replace

import numpy as np
from matplotlib.colors import to_rgba

from plygraph.figure.boards import marks
from plygraph.figure.canvas import raster
from plygraph.figure.canvas.box import Box
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.figure.canvas.theme import Palette, painted
from plygraph.figure.graphs.icon_frames import draw_icons
from plygraph.figure.graphs.returning import back_edges_entry, back_edges_note, draw_back_edges, paths_between
from plygraph.game.presenter import Game
from plygraph.layout.balloon import Balloon, Tree
from plygraph.layout.icons import shape_of
from plygraph.layout.sketch import circle
from plygraph.runtime.arrays import Array

_SMALLEST_DOT = 0.42  # points of radius; below this, states are drawn by their density
_ALWAYS_DOTS = 1500  # states
_DRAWN_EDGES = 6000
_CONES = 45
_LONG_EDGE = 0.1  # of the page's width: such a tree edge is drawn, however little lies beyond it


def scale_and_height(page: Page, bounds: Array) -> tuple[float, float]:
    width, height = np.maximum(np.ptp(bounds, axis=0), 1e-9)
    room = page.inner_width * float(np.clip(height / width, 0.25, 0.95))
    own = Box(0, 0, page.inner_width, room).fit(bounds)[0]
    scale = page.scale_for(width, own)
    return scale, room if scale == own else scale * height + 4


def room_for(layout: Balloon) -> tuple[Array, float]:
    """The bounds of all that is drawn, and a state's radius."""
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


def _open(
    page: Page, game: Game, layout: Balloon, words: tuple[str, str], board: float, others: bool = True
) -> tuple[Box, float, Array, float]:
    """Returns the body, the scale and shift that fit the layout in it, and a state's radius, or 0 for no dots.

    `board` is an icon's size, in the layout's units.
    """
    tree, (subtitle, note), (bounds, dot) = layout.tree, words, room_for(layout)
    scale, height = scale_and_height(page, bounds)
    dots = scale * dot >= _SMALLEST_DOT or len(tree.parent) <= _ALWAYS_DOTS
    legend = marks.value_legend(page.theme, "dot", np.unique(tree.values).tolist())
    if dots and tree.endings.any():
        legend.append(marks.game_over_entry(page.theme))
    if not _legible(game, scale * board):
        legend.append(LegendEntry("ring", page.theme.ink, "start"))
    if len(tree.parent) > 1:
        legend.append(LegendEntry("line", page.theme.muted, "tree edge, thicker with more beyond"))
    if tree.other_count and others:
        legend.append(LegendEntry("line", page.theme.faint, "other edge"))
    legend += back_edges_entry(page, len(tree.back_edges))
    note += back_edges_note(len(tree.back_edges), tree.back_edge_count)
    if not dots:
        note += " States are drawn by their density. The finest tree edges and game-over bars are left out."
    if not others:
        note += f" The {tree.other_count:,} edges outside the tree are left out."
    elif len(tree.others) < tree.other_count:
        note += f" The wash is an even sample of {len(tree.others):,} of the {tree.other_count:,} other edges."
    body = page.open(subtitle, height, legend, note)
    scale, shift = page.fit(body.inset(2, 2, 2, 2), bounds, scale)
    return body, scale, shift, float(np.clip(scale * dot, _SMALLEST_DOT, 0.013 * page.width)) if dots else 0


def _other_edges(page: Page, box: Box, tree: Tree, points: Array, strength: float = 1) -> None:
    if len(tree.others) > _DRAWN_EDGES:
        raster.haze(page, box, points[tree.others[:, 0]], points[tree.others[:, 1]], page.theme.muted, 0.13 * strength)
    elif len(tree.others):
        alpha = strength * float(np.clip(2.0 / len(tree.others) ** 0.5, 0.03, 0.4))
        page.lines(points[tree.others], page.theme.muted, 0.3, alpha=alpha)


def edge_widths(page: Page, tree: Tree, states: Array, dot: float) -> Array:
    thinnest = float(np.clip(0.36 * dot, 0.12, 0.9))
    beyond = np.where(tree.size[states] > 1, tree.size[states] / tree.size[0], 0)
    return np.asarray(thinnest + page.width / 130 * np.sqrt(beyond))


def has_long_edge(page: Page, tree: Tree, points: Array) -> Array:
    """Returns for each state whether it is far from its parent, as the children of a very wide state are."""
    return np.asarray(np.linalg.norm(points - points[np.maximum(tree.parent, 0)], axis=1) > _LONG_EDGE * page.width)


def _legible(game: Game, size: float) -> bool:
    return size >= 0.6 * shape_of(game).legible


def _board_size(layout: Balloon, points: Array, most: float) -> float:
    """The largest icon that covers no other icon and, in a small tree, no state."""
    count = len(layout.boards)
    near = points if len(points) <= 200 else points[:count]
    apart = np.abs(points[:count, None] - near).max(axis=2) * np.where(np.arange(len(near)) < count, 0.9, 1.6)
    return float(apart[apart > 0].min(initial=most))


def _draw_start(page: Page, game: Game, layout: Balloon, points: Array, size: float) -> None:
    tree, count = layout.tree, len(layout.boards)
    if _legible(game, size):
        size = min(size, 0.13 * page.width)
        shown = painted(tree.values[:count], page.theme.fills), tree.endings[:count]
        draw_icons(page, game, layout.boards, points[:count], size, *shown)
    else:
        page.dots(
            points[:1], 0.42 * page.size, painted(tree.values[:1], page.theme.fills), page.theme.ink, 0.18 * page.size
        )


def _headings(tree: Tree, points: Array, states: Array) -> Array:
    away = points[states] - points[np.maximum(tree.parent[states], 0)] + (0, 1e-6)
    return np.asarray(away / np.linalg.norm(away, axis=1)[:, None])


def draw_balloon(page: Page, game: Game, layout: Balloon, subtitle: str, note: str) -> None:
    tree = layout.tree
    shaded = tree.shaded
    board = _board_size(layout, layout.points, 1.9 * float(layout.board_room.min()))
    note += f" Each subtree has its own disc; those of the early {page.wording.get('plies', 'plies')} are shaded."
    body, scale, shift, dot = _open(page, game, layout, (subtitle, note), board)
    points, dots = shift + scale * layout.points, dot > 0

    paints, paper = painted(tree.values[shaded], page.theme.edges), np.array(to_rgba(page.theme.paper))
    centres, radii = shift + scale * layout.disc_centres[shaded], scale * layout.disc_radii[shaded]
    _other_edges(page, body, tree, points)
    page.dots(
        centres,
        radii,
        (paper - 0.085 * (paper - paints)) * (1, 1, 1, 0.8),
        paints * (1, 1, 1, 0.45),
        np.clip(radii / 60, 0.15, 0.45),
    )
    draw_back_edges(page, paths_between(page, points[tree.back_edges]))
    is_plain = (scale * layout.disc_radii > 0.55) | has_long_edge(page, tree, points)
    drawn = np.flatnonzero((tree.parent >= 0) & (dots | is_plain))[::-1]
    edges = np.stack([points[tree.parent[drawn]], points[drawn]], axis=1)
    page.lines(edges, painted(tree.values[drawn], page.theme.edges), edge_widths(page, tree, drawn, dot))
    if dots:
        page.dots(
            points, dot, painted(tree.values, page.theme.fills), painted(tree.values, page.theme.edges), 0.15 * dot
        )
        endings = np.flatnonzero(tree.endings)
        heading = _headings(tree, points, endings)
        marks.stop_bars(page, points[endings] + 1.15 * dot * heading, 0.95 * dot, 0.5 * dot, heading)
    else:
        raster.speckle(page, body, points, painted(tree.values, page.theme.edges))
    _draw_start(page, game, layout, points, scale * board)


def _cone(apex: Array, rim: Array) -> Array:
    """The outline of a cone: its apex, and the part of its rim between the two tangents."""
    rays = (rim - apex) @ (1, 1j)
    angles = np.angle(rays / rays.mean())
    if np.ptp(angles) > np.pi:
        return rim
    one, other = sorted((int(angles.argmin()), int(angles.argmax())))
    arcs = rim[one : other + 1], np.concatenate([rim[other:], rim[: one + 1]])
    return np.concatenate([[apex], max(arcs, key=lambda arc: np.linalg.norm(arc - apex, axis=1).mean())])


def _rims(layout: Balloon) -> tuple[Array, Array]:
    """The states whose cones are shaded, and the ring that each one's children stand within.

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


def draw_balloon3d(page: Page, game: Game, layout: Balloon, subtitle: str, note: str) -> None:
    tree, camera = layout.tree, layout.camera
    assert camera is not None
    (seen, nearness), (coned, rims) = camera.see(layout.points), _rims(layout)
    board = 0.075 * float(np.ptp(room_for(layout)[0][:, 0]))
    # As it turns, icons would cover each other, so only the start is one.
    layout = replace(layout, boards=layout.boards[:1]) if camera.turning else layout
    board = board if camera.turning else _board_size(layout, seen, board)
    others = tree.other_count <= _DRAWN_EDGES
    note += " Each subtree hangs in its own cone, a ply to a level. Far parts are paler."
    body, scale, shift, dot = _open(page, game, layout, (subtitle, note), board, others)
    points, rims = shift + scale * seen, shift + scale * camera.see(rims)[0]
    ahead = camera._replace(elevation=0).see(layout.points)[1][:, None]
    fog = 0.5 * (ahead.max() - ahead) / (np.ptp(ahead) + 1e-9)

    def misted(palette: Palette, states: Array) -> Array:
        paints = painted(tree.values[states], palette)
        return np.asarray(paints + fog[states] * (to_rgba(page.theme.paper) - paints))

    if others:
        _other_edges(page, body, tree, points, 0.45)
    draw_back_edges(page, paths_between(page, points[tree.back_edges]))
    paints = painted(tree.values[coned], page.theme.edges)
    cones = [_cone(points[state], rim) for state, rim in zip(coned, rims, strict=True)]
    page.polygons(cones, paints * (1, 1, 1, 0.05))
    page.polygons(rims, "none", paints * (1, 1, 1, 0.35), 0.3)

    drawn = np.argsort(nearness, kind="stable")  # from back to front
    if not dot:
        raster.nearest(page, body, points[drawn], misted(page.theme.edges, drawn))
        is_large = scale * layout.disc_radii > (2.2 if len(drawn) < 200_000 else 4)
        drawn = drawn[(is_large | has_long_edge(page, tree, points))[drawn]]
    for states in np.array_split(drawn, 12):
        hung = states[states > 0]
        edges = np.stack([points[tree.parent[hung]], points[hung]], axis=1)
        page.lines(edges, misted(page.theme.edges, hung), 0.6 * edge_widths(page, tree, hung, dot))
        if dot:
            fills = misted(page.theme.fills, states)
            page.dots(points[states], dot, fills, fills * (0.72, 0.72, 0.72, 1), 0.16 * dot)
            if dot > 1:  # a highlight makes a disc a ball
                page.dots(points[states] - 0.3 * dot, 0.3 * dot, page.theme.paper, alpha=0.5)
            marks.stop_bars(page, points[states[tree.endings[states]]] + (0, 1.3 * dot), 0.95 * dot, 0.45 * dot)
    _draw_start(page, game, layout, points, scale * board)
