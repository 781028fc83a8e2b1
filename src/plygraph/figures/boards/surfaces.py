"""Sketches a surface: in the plane, in the Poincaré disk, as a map and two globes of the sphere, or unfolded."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from plygraph.figures.boards import solids
from plygraph.figures.boards.sketch import Points, Sketch, circle, closed, mark_place
from plygraph.figures.boards.strokes import Leg, strokes_on
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Surface, polygons
from plygraph.games.boards.surface import Floats
from plygraph.games.boards.tiling import CENTRAL, Cell, Tiling

_BACKDROP_CELLS = 900
_BACKDROP_HEIGHT = 150  # on the hyperboloid; a cell beyond it is too small to see


def on_surface(vectors: Floats, bend: int) -> Floats:
    """Scales vectors onto the model's surface. A geodesic is then the scaled chord between its ends."""
    squares = vectors[..., 2] ** 2 + bend * (vectors[..., :2] ** 2).sum(axis=-1)
    return np.asarray(vectors / np.sqrt(np.maximum(squares, 1e-30))[..., None])


def geodesic(start: Floats, end: Floats, bend: int, steps: int = 24) -> Floats:
    t = np.linspace(0, 1, steps + 1)[:, None]
    if bend < 0:  # even steps along the curve, not along the chord
        length = math.acosh(max(start[2] * end[2] - start[:2] @ end[:2], 1 + 1e-12))
        return np.asarray((np.sinh((1 - t) * length) * start + np.sinh(t * length) * end) / math.sinh(length))
    return on_surface((1 - t) * start + t * end, bend)


def _outline(corners: Floats, centre: Floats, bend: int, steps: int = 16) -> Floats:
    """Returns the boundary of a curved cell."""
    # Drawn a hair inside, so that no outline runs through the point where a map of the sphere tears.
    points = on_surface(corners + 1e-6 * centre, bend)
    sides = [geodesic(points[i - 1], points[i], bend, steps)[:-1] for i in range(len(points))]
    return np.concatenate([*sides, sides[0][:1]])


def _outlines(surface: Surface, steps: int = 16) -> list[Floats]:
    cells = zip(surface.polygons, surface.centres, strict=True)
    return [_outline(corners, centre, surface.curvature, steps) for corners, centre in cells]


def _flat(points: Floats) -> Points:
    """Returns the plane as it is, and the hyperboloid as the Poincaré disk."""
    return np.asarray(points[:, :2] * (1, -1) / (1 + points[:, 2:]))


def _map(points: Floats) -> Points:
    """Returns the sphere's azimuthal equidistant map. Near the rim, steps are filled in along it."""
    radius = np.arctan2(np.hypot(points[:, 0], points[:, 1]), points[:, 2]) / np.pi
    azimuth = np.unwrap(np.arctan2(points[:, 0], points[:, 1]))
    extra = np.abs(np.diff(azimuth)) * np.minimum(radius[1:], radius[:-1]) // 0.04
    extra[radius[1:] <= 0.5] = 0
    places = np.concatenate([[0], np.cumsum(1 + extra)])
    radius, azimuth = (np.interp(np.arange(places[-1] + 1), places, part) for part in (radius, azimuth))
    return np.column_stack([radius * np.sin(azimuth), -radius * np.cos(azimuth)])


def _legs(surface: Surface, draw: Callable[[Floats], list[Points]]) -> Leg:
    """Returns how a line goes from cell to cell: by the geodesic, which stops a hair short of each centre."""
    bend = surface.curvature

    def leg(one: int, other: int) -> list[Points]:
        start, end = surface.centres[[one, other]]
        if np.allclose(start, -end):  # every way round is as short
            end = end + 1e-2 * np.cross(start, (0.3, 0.5, 0.8))
        ends = on_surface(np.array([start + 1e-7 * end, end + 1e-7 * start]), bend)
        middle = on_surface(ends.sum(axis=0), bend)
        return [*draw(geodesic(ends[0], middle, bend)), *draw(geodesic(middle, ends[1], bend))]

    return leg


def _in_the_plane(game: BoardGame, surface: Surface) -> Sketch:
    cells = list(map(_flat, surface.polygons))
    centres, radii = map(np.array, zip(*map(mark_place, cells), strict=True))
    sketch = Sketch(list(map(closed, cells)), centres, radii, [])
    return replace(sketch, strokes=strokes_on(game, surface, sketch, lambda one, other: [centres[[one, other]]]))


def chart(game: BoardGame, surface: Surface) -> Sketch:
    """Returns every cell in one picture."""
    if surface.geometry == "space":
        return solids.unfolded(game, surface)
    if surface.geometry == "plane":
        return _in_the_plane(game, surface)
    project = _map if surface.geometry == "sphere" else _flat
    cells = list(map(project, _outlines(surface)))
    centres = np.concatenate([project(centre[None]) for centre in surface.centres])
    radii = np.array(
        [polygons.distances_to_sides(centre[None], cell).min() for cell, centre in zip(cells, centres, strict=True)]
    )
    has_rim = bool(np.allclose(surface.centres[0], (0, 0, -1)))
    if surface.geometry == "hyperbolic":
        tiling = surface.tiling
        outlines = (_outline(tiling.corners(cell), cell.centre, -1, 8) for cell in _surroundings(tiling))
        backdrop = [circle(240), *map(_flat, outlines)]
        alike = "its cells are all congruent" if len(set(tiling.sizes)) == 1 else "all its cells' sides are equal"
        remark = f"The hyperbolic plane is shown as the Poincaré disk; {alike}."
    else:
        backdrop, remark = [circle(240)], f"The map is centred on cell {surface.names[-1]}."
    if has_rim:
        # The cell opposite the centre is the whole rim. Its mark goes to the south-east, at a corner.
        far_corners = surface.polygons[0]
        corner = _map(far_corners[[np.argmax(far_corners @ (0.9, -1, 0))]])[0]
        inner = float(np.hypot(*corner))
        cells[0], centres[0], radii[0] = circle(240), corner / inner * (1 + inner) / 2, (1 - inner) / 2
        remark = f"The map is centred on cell {surface.names[-1]}; the opposite cell, 1, is its whole rim."
    sketch = Sketch(cells, centres, radii, [], backdrop, remark=remark, has_rim=has_rim)
    return replace(sketch, strokes=strokes_on(game, surface, sketch, _legs(surface, lambda leg: [project(leg)])))


def _surroundings(tiling: Tiling) -> list[Cell]:
    """Returns the hyperbolic cells that are large enough to see, nearest first."""
    cells, seen = [CENTRAL], {(0, 0)}
    for inner in cells:
        for cell in tiling.touching(inner)[:: len(tiling.sizes) - 2]:  # those across its sides
            x, y, z = cell.centre
            key = round(x * 73.1), round(y * 73.1)  # centres are far further apart than the rounding
            if key not in seen and z < _BACKDROP_HEIGHT and len(cells) < _BACKDROP_CELLS:
                seen.add(key)
                cells.append(cell)
        if len(cells) == _BACKDROP_CELLS:
            break
    return cells


def front_and_back(game: BoardGame) -> list[Sketch]:
    """Returns a sphere or a solid as it is seen from two opposite sides, and nothing for any other board."""
    surface = game.board
    if not isinstance(surface, Surface) or surface.geometry in ("plane", "hyperbolic"):
        return []
    if surface.geometry == "space":
        return solids.front_and_back(game, surface)
    towards = surface.polygons[-1][0] + (0.013, 0.007, 0)  # slightly off a corner, so that no cell is just on the limb
    towards /= np.linalg.norm(towards)
    up = np.array([0, 0, 1]) - towards[2] * towards
    up /= np.linalg.norm(up)
    return [_globe(game, surface, np.array([np.cross(up, eye), -up, eye])) for eye in (towards, -towards)]


def _globe(game: BoardGame, surface: Surface, view: Floats) -> Sketch:
    def visible(leg: Floats) -> list[Points]:
        seen = leg @ view.T
        return [seen[seen[:, 2] >= 0, :2]] if (seen[:, 2] >= 0).sum() > 1 else []

    cells = [_facing(outline[:-1] @ view.T) for outline in _outlines(surface, 48)]
    centres = surface.centres @ view.T
    to_a_side = np.array([on_surface(corners[0] + corners[1], 1) for corners in surface.polygons])
    widths = np.linalg.norm(np.cross(surface.centres, to_a_side), axis=1)
    radii = np.where(centres[:, 2] > 0.15, widths * np.abs(centres[:, 2]) ** 0.5, 0)
    sketch = Sketch(cells, centres[:, :2], radii, [], [circle(240)])
    return replace(sketch, strokes=strokes_on(game, surface, sketch, _legs(surface, visible)))


def _facing(loop: Floats) -> Points:
    """Returns the part of a cell that faces the eye, closed along the globe's limb."""
    seen = loop[:, 2] >= 0
    if seen.all() or not seen.any():
        return loop[:, :2] * seen[:, None]
    part = np.roll(loop, -int(np.argmax(seen & ~np.roll(seen, 1))), axis=0)[: seen.sum(), :2]
    leaves, enters = part[[-1, 0]] @ (1, 1j)
    limb = np.exp(1j * (np.angle(leaves) + np.angle(enters / leaves) * np.linspace(0, 1, 40)))
    return np.concatenate([part, np.column_stack([limb.real, limb.imag])])
