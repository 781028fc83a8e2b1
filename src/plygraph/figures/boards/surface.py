"""Sketches a tiling: in the plane, in the Poincaré disk, or as a map and two globes of the sphere."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from plygraph.figures.boards.sketch import Points, Sketch, Stroke, circle, thread
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import tiling as model
from plygraph.games.boards.tiling import Floats, Tiling
from plygraph.games.position import mask_of

_BACKDROP_CELLS = 900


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


def corners(tiling: Tiling) -> Floats:
    """Returns the central cell's corners."""
    out = model.north(model.radii(tiling.p, tiling.q)[1], tiling.curvature)[:, 2]
    return np.array([model.rotation((2 * i + 1) * math.pi / tiling.p) @ out for i in range(tiling.p)])


def outline(tiling: Tiling, steps: int = 16) -> Floats:
    """Returns the central cell's boundary. A cell's own is this carried by its frame."""
    # Drawn a hair inside, so that no outline runs through the point where a map of the sphere tears.
    points = on_surface(corners(tiling) + (0, 0, 1e-6), tiling.curvature)
    steps = steps if tiling.curvature else 1
    sides = [geodesic(points[i - 1], points[i], tiling.curvature, steps)[:-1] for i in range(tiling.p)]
    return np.concatenate([*sides, sides[0][:1]])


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


def _legs(tiling: Tiling, cells: tuple[int, ...]) -> list[Floats]:
    """Returns the geodesics from each cell's centre to the next, each stopping a hair short of the centres."""
    legs = []
    for start, end in zip(tiling.centres[list(cells)], tiling.centres[list(cells[1:])], strict=False):
        if np.allclose(start, -end):  # every way round is as short
            end = end + 1e-2 * np.cross(start, (0.3, 0.5, 0.8))
        ends = on_surface(np.array([start + 1e-7 * end, end + 1e-7 * start]), tiling.curvature)
        middle = on_surface(ends.sum(axis=0), tiling.curvature)
        legs += [geodesic(ends[0], middle, tiling.curvature), geodesic(middle, ends[1], tiling.curvature)]
    return legs


def _strokes(game: BoardGame, tiling: Tiling, sketch: Sketch, draw: Callable[[Floats], list[Points]]) -> list[Stroke]:
    own = {mask_of(line): line for line in tiling.lines}
    bend = tiling.curvature
    neighbour = model.north(2 * model.radii(tiling.p, tiling.q)[0], bend)[:, 2]
    strokes = []
    for line, mask in zip(game.lines, game.line_masks, strict=True):
        cells = own.get(mask, line)
        centres = tiling.centres[list(cells)]
        steps = [np.linalg.solve(tiling.frames[cell], ahead) for cell, ahead in zip(cells, centres[1:], strict=False)]
        by_sides = all(np.allclose((math.hypot(x, y), z), neighbour[1:]) for x, y, z in steps)
        own_kind = "side" if by_sides else "diagonal"
        kind = own_kind if mask in own else "added"
        if len(cells) == 1 or (kind == "added" and not bend):
            paths = thread(cells, sketch.centres, 0.6 * sketch.radii)
        else:
            paths = [path for leg in _legs(tiling, cells) for path in draw(leg)]
        strokes.append(Stroke(_joined(paths), kind, mask in own and bend <= 0 and tiling.directions != "bent"))
    return strokes


def _joined(paths: list[Points]) -> list[Points]:
    joined = paths[:1]
    for path in paths[1:]:
        if np.allclose(joined[-1][-1], path[0], atol=1e-3):
            joined[-1] = np.concatenate([joined[-1], path[1:]])
        else:
            joined.append(path)
    return joined


def _room(cell: Points, centre: Points) -> float:
    """Returns the distance from a point to the nearest side of an outline."""
    start, step = cell[:-1], np.diff(cell, axis=0)
    along = np.clip(((centre - start) * step).sum(axis=1) / np.maximum((step**2).sum(axis=1), 1e-30), 0, 1)
    return float(np.linalg.norm(start + along[:, None] * step - centre, axis=1).min())


def chart(game: BoardGame, tiling: Tiling) -> Sketch:
    """Returns every cell in one picture."""
    project = _map if tiling.curvature > 0 else _flat
    cells = [project(outline(tiling) @ frame.T) for frame in tiling.frames]
    centres = np.concatenate([project(centre[None]) for centre in tiling.centres])
    radii = np.array([_room(cell, centre) for cell, centre in zip(cells, centres, strict=True)])
    backdrop, remark, has_rim = [], "", bool(np.allclose(tiling.centres[0], (0, 0, -1)))
    if tiling.curvature < 0:
        backdrop = [circle(240), *(_flat(outline(tiling, 8) @ frame.T) for frame in _surroundings(tiling))]
        remark = "The hyperbolic plane is shown as the Poincaré disk; its cells are all congruent."
    elif tiling.curvature > 0:
        backdrop, remark = [circle(240)], f"The map is centred on cell {tiling.names[-1]}."
        if has_rim:
            # The cell opposite the centre is the whole rim. Its mark goes to the south-east, at a corner.
            far_corners = corners(tiling) @ tiling.frames[0].T
            corner = _map(far_corners[[np.argmax(far_corners @ (0.9, -1, 0))]])[0]
            inner = float(np.hypot(*corner))
            cells[0], centres[0], radii[0] = circle(240), corner / inner * (1 + inner) / 2, (1 - inner) / 2
            remark = f"The map is centred on cell {tiling.names[-1]}; the opposite cell, 1, is its whole rim."
    sketch = Sketch(cells, centres, radii, [], backdrop, remark=remark, has_rim=has_rim)
    return replace(sketch, strokes=_strokes(game, tiling, sketch, lambda leg: [project(leg)]))


def _surroundings(tiling: Tiling) -> list[Floats]:
    """Returns the frames of the hyperbolic cells that are large enough to see, nearest first."""
    across = model.north(2 * model.radii(tiling.p, tiling.q)[0], -1) @ model.rotation(math.pi)
    steps = [model.rotation(2 * math.pi * i / tiling.p) @ across for i in range(tiling.p)]
    frames, seen = [np.eye(3)], {(0, 0)}
    for frame in frames:
        for cell in (frame @ step for step in steps):
            key = (round(cell[0, 2] * 7.3), round(cell[1, 2] * 7.3))
            if key not in seen and cell[2, 2] < 150 and len(frames) < _BACKDROP_CELLS:
                seen.add(key)
                frames.append(cell)
    return frames


def globes(game: BoardGame, tiling: Tiling) -> list[Sketch]:
    """Returns the sphere seen from above one of its corners, and from the other side."""
    towards = corners(tiling)[0] + (0.013, 0.007, 0)  # slightly off, so that no cell is exactly on the limb
    towards /= np.linalg.norm(towards)
    up = np.array([0, 0, 1]) - towards[2] * towards
    up /= np.linalg.norm(up)
    return [_globe(game, tiling, np.array([np.cross(up, eye), -up, eye])) for eye in (towards, -towards)]


def _globe(game: BoardGame, tiling: Tiling, view: Floats) -> Sketch:
    def visible(leg: Floats) -> list[Points]:
        seen = leg @ view.T
        return [seen[seen[:, 2] >= 0, :2]] if (seen[:, 2] >= 0).sum() > 1 else []

    cells = [_facing(outline(tiling, 48)[:-1] @ (view @ frame).T) for frame in tiling.frames]
    centres = tiling.centres @ view.T
    radii = np.where(
        centres[:, 2] > 0.15, math.sin(model.radii(tiling.p, tiling.q)[0]) * np.abs(centres[:, 2]) ** 0.5, 0
    )
    sketch = Sketch(cells, centres[:, :2], radii, [], [circle(240)])
    return replace(sketch, strokes=_strokes(game, tiling, sketch, visible))


def _facing(loop: Floats) -> Points:
    """Returns the part of a cell that faces the eye, closed along the globe's limb."""
    seen = loop[:, 2] >= 0
    if seen.all() or not seen.any():
        return loop[:, :2] * seen[:, None]
    part = np.roll(loop, -int(np.argmax(seen & ~np.roll(seen, 1))), axis=0)[: seen.sum(), :2]
    leaves, enters = part[[-1, 0]] @ (1, 1j)
    limb = np.exp(1j * (np.angle(leaves) + np.angle(enters / leaves) * np.linspace(0, 1, 40)))
    return np.concatenate([part, np.column_stack([limb.real, limb.imag])])
