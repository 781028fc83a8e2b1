"""A board of a user's own polygons, in the plane or in space. Messages number the tiles from 1."""

import math
from collections.abc import Sequence

import numpy as np

from plygraph.games.boards import polygons as flat
from plygraph.games.boards.surface import NEARNESS, Floats, Surface, numbered, shortest_side, sides_by_corners
from plygraph.support.errors import VariantError
from plygraph.support.phrases import listed

_MOST_TURN = math.radians(2)  # that a straight line may make at a centroid
_REPEAT = 1e-7  # of a polygon's size: a point that is so near to the one before only repeats it


def _without_repeats(number: int, points: Floats) -> Floats:
    """Returns a tile's corners, without any that repeats the last, as the end of a closed outline does."""
    steps = np.linalg.norm(points - np.roll(points, -1, axis=0), axis=1)
    corners = points[steps > _REPEAT * np.ptp(points, axis=0).max()]
    if len(corners) < 3:
        raise VariantError(f"tile {number} is no polygon: it has fewer than 3 different corners.")
    return np.asarray(corners)


def _check_shape(number: int, corners: Floats, nearness: float) -> None:
    outline = flat.face_on(corners)
    if flat.touches_itself(outline, nearness):
        raise VariantError(
            f"tile {number} is no polygon: its outline crosses or doubles back on itself. List its corners in order."
        )


def _in_the_plane(tiles: Sequence[Floats], nearness: float) -> list[Floats] | None:
    """Returns the tiles as points (x, y) if they all lie in one plane, and otherwise None."""
    points = np.concatenate(tiles)
    # Modelling programs lay a flat board on the ground, which in an .obj file is the plane of x and z.
    for height, axes in ((2, [(1, 0, 0), (0, 1, 0)]), (1, [(1, 0, 0), (0, 0, -1)])):
        if np.ptp(points[:, height]) <= nearness:
            return [tile @ np.transpose(axes) for tile in tiles]
    directions = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[2]
    if np.ptp(points @ directions[2]) > nearness:
        return None
    return [tile @ directions[:2].T for tile in tiles]


def _with_corners_on_sides(tile: Floats, points: Floats, nearness: float) -> Floats:
    """Returns a tile with a further corner wherever one of the points lies within one of its sides."""
    near = points[((points >= tile.min(axis=0) - nearness) & (points <= tile.max(axis=0) + nearness)).all(axis=1)]
    corners = []
    for start, end in zip(tile, np.roll(tile, -1, axis=0), strict=True):
        length = math.dist(start, end)
        along = (near - start) @ (end - start) / length
        is_on_side = np.abs(flat.cross(end - start, near - start)) <= nearness * length
        corners.append(start)
        last = 0.0
        for point in sorted(np.flatnonzero(is_on_side), key=along.__getitem__):
            if last + nearness < along[point] < length - nearness:
                corners.append(near[point])
                last = along[point]
    return np.array(corners)


def _plane_surface(label: str, tiles: Sequence[Floats], nearness: float) -> Surface:
    for one, other in flat.pairs_within_reach(tiles):
        if flat.overlap(tiles[one], tiles[other], nearness):
            raise VariantError(f"tiles {one + 1} and {other + 1} overlap.")
    points = np.concatenate(tiles)
    whole = [_with_corners_on_sides(tile, points, nearness) for tile in tiles]
    polygons = [np.column_stack([tile, np.ones(len(tile))]) for tile in whole]
    centres = np.array([(*flat.centroid(tile), 1) for tile in tiles])
    return Surface(label, "plane", polygons, centres, numbered(len(tiles)), most_turn=_MOST_TURN, nearness=nearness)


def _check_level_pairs(tiles: Sequence[Floats], nearness: float) -> None:
    """Raises VariantError for two tiles in space that lie in one plane, and overlap there."""
    padded = [np.concatenate([tile - nearness, tile + nearness]) for tile in tiles]  # so that no box is flat
    for one, other in flat.pairs_within_reach(padded):
        pair = _in_the_plane([tiles[one], tiles[other]], nearness)
        if pair and flat.overlap(pair[0], pair[1], nearness):
            raise VariantError(f"tiles {one + 1} and {other + 1} overlap.")


def _check_sides(surface: Surface) -> None:
    """Raises VariantError for three tiles on one side, and for two in one place."""
    first_with: dict[frozenset[int], int] = {}
    for cell, corners in enumerate(surface.corners):
        if (first := first_with.setdefault(frozenset(corners), cell)) != cell:
            raise VariantError(f"tiles {first + 1} and {cell + 1} overlap.")
    for sides in sides_by_corners(surface.corners).values():
        if len(sides) > 2:
            cells = listed([str(side.cell + 1) for side in sides])
            raise VariantError(f"tiles {cells} meet along one side, which at most two may share.")


def surface_of(given: Sequence[Sequence[Sequence[float]]]) -> Surface:
    """Returns the board whose cells are these polygons, or raises VariantError. A point is [x, y] or [x, y, z]."""
    in_space = (np.array([[*point, 0][:3] for point in tile], float) for tile in given)
    tiles = [_without_repeats(number, points) for number, points in enumerate(in_space, 1)]
    nearness = NEARNESS * shortest_side(tiles)
    for number, corners in enumerate(tiles, 1):
        _check_shape(number, corners, nearness)
    if in_the_plane := _in_the_plane(tiles, nearness):
        surface = _plane_surface("tiles", in_the_plane, nearness)
    else:
        _check_level_pairs(tiles, nearness)
        centres = np.array([tile.mean(axis=0) for tile in tiles])
        surface = Surface("tiles in space", "space", tiles, centres, numbered(len(tiles)), directions="sides")
    _check_sides(surface)
    return surface
