"""The balloon figures: the spanning tree in discs, and hanging in cones."""

import numpy as np
from matplotlib.colors import to_rgba

from plygraph.figure import marks, raster
from plygraph.figure.box import Box
from plygraph.figure.page import LegendEntry, Page
from plygraph.figure.theme import Palette, painted
from plygraph.game.rules import Game
from plygraph.layout.balloon import Balloon, Tree
from plygraph.layout.board import sketch_of
from plygraph.layout.icons import legible_icon
from plygraph.layout.sketch import circle
from plygraph.runtime.arrays import Array

_SMALLEST_DOT = 0.42  # points of radius; below this, states are drawn by their density
_ALWAYS_DOTS = 1500  # states
_DRAWN_EDGES = 6000
_ELEVATION, _EYE_DISTANCE = np.radians(31), 5.0


def _open(
    page: Page, game: Game, layout: Balloon, bounds: Array, words: tuple[str, str], dot: float, board: float
) -> tuple[Box, float, Array, bool]:
    """Returns the body, the scale and shift that fit the bounds in it, and whether states get dots.

    `dot` is a state's radius and `board` an icon's size, in the units of the bounds.
    """
    tree, (subtitle, note) = layout.tree, words
    width, height = np.maximum(np.ptp(bounds, axis=0), 1e-9)
    height = page.inner_width * float(np.clip(height / width, 0.25, 0.95))
    scale = Box(0, 0, page.inner_width, height).fit(bounds)[0]
    dots = scale * dot >= _SMALLEST_DOT or len(tree.parent) <= _ALWAYS_DOTS
    legend = marks.value_legend(page.theme, "dot", np.unique(tree.values).tolist())
    if dots and tree.endings.any():
        legend.append(marks.game_over_entry(page.theme))
    if not _legible(game, scale * board):
        legend.append(LegendEntry("ring", page.theme.ink, "start"))
    if len(tree.parent) > 1:
        legend.append(LegendEntry("line", page.theme.muted, "tree edge, thicker with more beyond"))
    if tree.other_count:
        legend.append(LegendEntry("line", page.theme.faint, "other edge"))
    if not dots:
        note += " States are drawn by their density. The finest tree edges and game-over bars are left out."
    if len(tree.others) < tree.other_count:
        note += f" The wash is an even sample of {len(tree.others):,} of the {tree.other_count:,} other edges."
    body = page.open(subtitle, height, legend, note)
    return body, *body.inset(2, 2, 2, 2).fit(bounds), dots


def _other_edges(page: Page, box: Box, tree: Tree, points: Array, strength: float = 1) -> None:
    if len(tree.others) > _DRAWN_EDGES:
        raster.haze(page, box, points[tree.others[:, 0]], points[tree.others[:, 1]], page.theme.muted, 0.13 * strength)
    elif len(tree.others):
        alpha = strength * float(np.clip(2.0 / len(tree.others) ** 0.5, 0.03, 0.4))
        page.lines(points[tree.others], page.theme.muted, 0.3, alpha=alpha)


def _edge_widths(page: Page, tree: Tree, states: Array, dot: float) -> Array:
    thinnest = float(np.clip(0.36 * dot, 0.12, 0.9))
    beyond = np.where(tree.size[states] > 1, tree.size[states] / tree.size[0], 0)
    return np.asarray(thinnest + page.width / 130 * np.sqrt(beyond))


def _legible(game: Game, size: float) -> bool:
    return size >= 0.6 * legible_icon(sketch_of(game))


def _board_size(layout: Balloon, points: Array, most: float) -> float:
    """The largest icon that covers no other icon and, in a small tree, no state."""
    count = len(layout.boards)
    near = points if len(points) <= 200 else points[:count]
    apart = np.abs(points[:count, None] - near).max(axis=2) * np.where(np.arange(len(near)) < count, 0.9, 1.6)
    return float(apart[apart > 0].min(initial=most))


def _draw_start(page: Page, game: Game, layout: Balloon, points: Array, size: float) -> None:
    tree, count = layout.tree, len(layout.boards)
    if _legible(game, size):
        size, shown = min(size, 0.13 * page.width), (tree.values[:count], tree.endings[:count])
        marks.draw_icons(page, game, sketch_of(game), layout.boards, points[:count], size, *shown)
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
    room = np.concatenate([layout.board_room, np.ones(len(tree.parent) - len(layout.boards))])
    centres = np.concatenate([layout.points, layout.disc_centres[shaded]])
    radii = np.concatenate([1.2 * room, layout.disc_radii[shaded]])[:, None]
    bounds = np.array([(centres - radii).min(axis=0), (centres + radii).max(axis=0)])
    board = _board_size(layout, layout.points, 1.9 * float(layout.board_room.min()))
    note += f" Each subtree has its own disc; those of the early {page.wording.get('plies', 'plies')} are shaded."
    body, scale, shift, dots = _open(page, game, layout, bounds, (subtitle, note), 0.8, board)
    points, dot = (
        shift + scale * layout.points,
        float(np.clip(0.8 * scale, _SMALLEST_DOT if dots else 0, 0.014 * page.width)),
    )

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
    drawn = np.flatnonzero((tree.parent >= 0) & (dots | (scale * layout.disc_radii > 0.55)))[::-1]
    edges = np.stack([points[tree.parent[drawn]], points[drawn]], axis=1)
    page.lines(edges, painted(tree.values[drawn], page.theme.edges), _edge_widths(page, tree, drawn, dot))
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


def project(points: Array, radius: float) -> tuple[Array, Array]:
    """Points seen in perspective from above the tree, and how much each is enlarged by being near."""
    x, y, down = np.moveaxis(points, -1, 0)
    nearness = _EYE_DISTANCE / (_EYE_DISTANCE - (y * np.cos(_ELEVATION) - down * np.sin(_ELEVATION)) / radius)
    return np.stack([x, y * np.sin(_ELEVATION) + down * np.cos(_ELEVATION)], axis=-1) * nearness[..., None], nearness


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
    """The states whose cones are large enough to shade, and the ring that each one's children stand within."""
    parent, points, radius = layout.tree.parent[1:], layout.points, float(layout.disc_radii[0])
    spread, depth = np.zeros((2, len(points)))
    np.maximum.at(spread, parent, np.linalg.norm(points[1:, :2] - points[parent, :2], axis=1))
    depth[parent] = points[1:, 2]
    coned = 1 + np.flatnonzero(((np.bincount(parent, minlength=len(points)) > 1) & (spread > 0.03 * radius))[1:])
    rings = points[coned, None, :2] + spread[coned, None, None] * circle(60)[:-1]
    return coned, project(np.dstack([rings, np.broadcast_to(depth[coned, None], rings.shape[:2])]), radius)[0]


def draw_balloon3d(page: Page, game: Game, layout: Balloon, subtitle: str, note: str) -> None:
    tree, radius = layout.tree, float(layout.disc_radii[0])
    (seen, nearness), (coned, rims) = project(layout.points, radius), _rims(layout)
    shadow = project(layout.points * (1, 1, 0) + (0, 0, layout.points[:, 2].max() + 0.1 * radius), radius)[0]
    breadth = max(float(np.ptp(seen[:, 0])), radius)
    board = _board_size(layout, seen, 0.075 * breadth + 1)
    everything = np.concatenate([seen, shadow, rims.reshape(-1, 2)])
    bounds = np.array([everything.min(axis=0) - 0.6 * board, everything.max(axis=0) + 0.4 * board])
    dot = max(0.8, 0.085 * breadth / len(seen) ** 0.5)
    note += " Each subtree hangs in its own cone, a ply to a level. Far parts are paler, and shadows lie beneath."
    body, scale, shift, dots = _open(page, game, layout, bounds, (subtitle, note), dot, board)
    points, shadow, rims = (shift + scale * part for part in (seen, shadow, rims))
    dot = min(scale * dot, 0.012 * page.width)
    fog = 0.35 * np.clip(0.5 - layout.points[:, 1:2] / (2 * np.abs(layout.points[:, 1]).max() + 1e-9), 0, 1)

    def misted(palette: Palette, states: Array) -> Array:
        paints = painted(tree.values[states], palette)
        return np.asarray(paints + fog[states] * (to_rgba(page.theme.paper) - paints))

    raster.shadow(page, body, shadow, max(2.2 * dot, 2))
    _other_edges(page, body, tree, points, 0.45)
    paints = painted(tree.values[coned], page.theme.edges)
    cones = [_cone(points[state], rim) for state, rim in zip(coned, rims, strict=True)]
    page.polygons(cones, paints * (1, 1, 1, 0.07))
    page.polygons(rims, "none", paints * (1, 1, 1, 0.35), 0.3)

    drawn = np.argsort(nearness, kind="stable")  # from back to front
    if not dots:
        raster.nearest(page, body, points[drawn], misted(page.theme.edges, drawn))
        drawn = drawn[scale * layout.disc_radii[drawn] > (0.9 if len(drawn) < 200_000 else 2.5)]
    for states in np.array_split(drawn, 12):
        hung = states[states > 0]
        edges = np.stack([points[tree.parent[hung]], points[hung]], axis=1)
        page.lines(edges, misted(page.theme.edges, hung), 0.75 * _edge_widths(page, tree, hung, dot))
        if dots:
            radii = dot * nearness[states] / nearness.mean()
            fills = misted(page.theme.fills, states)
            page.dots(points[states], radii, fills, fills * (0.72, 0.72, 0.72, 1), 0.16 * dot)
            if dot > 1:  # a highlight makes a disc a ball
                page.dots(points[states] - 0.3 * radii[:, None], 0.3 * radii, page.theme.paper, alpha=0.5)
            over = tree.endings[states]
            marks.stop_bars(page, points[states[over]] + radii[over, None] * (0, 1.3), 0.95 * radii[over], 0.45 * dot)
    _draw_start(page, game, layout, points, scale * board)
