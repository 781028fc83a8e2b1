"""Polygons in the plane, each an array of its corners (x, y) in order. A distance under `nearness` is none."""

from collections.abc import Sequence

import numpy as np

from plygraph.games.boards.surface import Floats


def cross(one: Floats, other: Floats) -> Floats:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def area(polygon: Floats) -> float:
    """Returns the area, which is positive if the corners go anticlockwise with y upwards."""
    offsets = polygon - polygon[0]
    return float(cross(offsets, np.roll(offsets, -1, axis=0)).sum() / 2)


def centroid(polygon: Floats) -> Floats:
    here = polygon - polygon[0]
    ahead = np.roll(here, -1, axis=0)
    return np.asarray(polygon[0] + cross(here, ahead) @ (here + ahead) / (6 * area(polygon)))


def face_on(corners: Floats) -> Floats:
    """Returns a polygon in space as it lies in the plane that fits it best."""
    offsets = corners - corners.mean(axis=0)
    return np.asarray(offsets @ np.linalg.svd(offsets)[2][:2].T)


def distances_to_sides(points: Floats, polygon: Floats) -> Floats:
    """Returns the distance from each point to each side, where side i runs from corner i - 1 to corner i."""
    starts = np.roll(polygon, 1, axis=0)
    steps, offsets = polygon - starts, points[:, None] - starts
    along = np.clip((offsets * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1e-300), 0, 1)
    return np.asarray(np.linalg.norm(offsets - along[..., None] * steps, axis=2))


def depths(points: Floats, polygon: Floats) -> Floats:
    """Returns how far each point is inside the polygon. It is negative outside."""
    here = polygon - points[:, None]
    ahead = np.roll(here, -1, axis=1)
    winding = np.arctan2(cross(here, ahead), (here * ahead).sum(axis=2)).sum(axis=1)
    return np.asarray(distances_to_sides(points, polygon).min(axis=1) * np.where(np.abs(winding) > np.pi, 1, -1))


def _sides_cross(one: Floats, other: Floats, nearness: float) -> bool:
    """Tells whether a side of each passes through the other's, with both its ends clear of it."""

    def straddles(sides: Floats, polygon: Floats) -> Floats:
        steps = np.roll(sides, -1, axis=0) - sides
        heights = cross(steps[:, None], polygon - sides[:, None]) / np.linalg.norm(steps, axis=1)[:, None]
        following = np.roll(heights, -1, axis=1)
        return np.asarray((heights * following < 0) & (np.minimum(abs(heights), abs(following)) > nearness))

    return bool(np.logical_and(straddles(one, other), straddles(other, one).T).any())


def touches_itself(polygon: Floats, nearness: float) -> bool:
    """Tells whether two of its sides cross, or a corner lies on a side that is not its own."""
    corners = np.arange(len(polygon))
    distances = distances_to_sides(polygon, polygon)
    distances[corners, corners] = distances[corners, (corners + 1) % len(polygon)] = np.inf
    return bool(distances.min() <= nearness) or _sides_cross(polygon, polygon, nearness)


def _just_inside(polygon: Floats, other: Floats, depth: float) -> Floats:
    """Returns points at this depth in a polygon: one for each stretch of its outline between corners of either."""
    points = []
    for start, step in zip(polygon, np.roll(polygon, -1, axis=0) - polygon, strict=True):
        cuts = np.unique(np.clip([0, 1, *((other - start) @ step / (step @ step))], 0, 1))
        inwards = np.sign(area(polygon)) * np.array([-step[1], step[0]]) / np.hypot(*step)
        points.append(start + (cuts[1:, None] + cuts[:-1, None]) / 2 * step + depth * inwards)
    return np.concatenate(points)


def overlap(one: Floats, other: Floats, nearness: float) -> bool:
    """Tells whether two polygons have more in common than parts of their outlines."""
    if _sides_cross(one, other, nearness):
        return True
    for inner, outer in ((one, other), (other, one)):
        points = _just_inside(inner, outer, 3 * nearness)
        if (np.minimum(depths(points, inner), depths(points, outer)) > 2 * nearness).any():
            return True
    return False


def pairs_within_reach(polygons: Sequence[Floats]) -> list[tuple[int, int]]:
    """Returns the pairs of polygons whose bounding boxes overlap."""
    lows, highs = (np.array([extreme(polygon, axis=0) for polygon in polygons]) for extreme in (np.min, np.max))
    meet = ((lows[:, None] < highs) & (lows < highs[:, None])).all(axis=2)
    return [(one, other) for one, other in np.argwhere(np.triu(meet, 1)).tolist()]
