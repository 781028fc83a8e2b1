"""Sketches tiles in space: unfolded, so that every cell is in one picture, and as a solid from two sides."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from plygraph.figures.boards import unfolding
from plygraph.figures.boards.sketch import Points, Sketch, closed, mark_place
from plygraph.figures.boards.strokes import Leg, strokes_on
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Surface, polygons
from plygraph.games.boards.surface import Side

_GAP = 0.7  # between pieces, in typical sides
_LABEL_DEPTH = 0.13  # of a cut's label within its cell, likewise
_EYE = np.array([0.5, 0.42, 0.76])  # above a corner of a cube, a little askew. In an .obj file, y is upwards
_EDGE_ON = 0.08  # the cosine below which a tile is seen too nearly edge on to hold a mark


def _legs(surface: Surface, cells: list[Points], centres: Points, is_seen: Callable[[int], bool]) -> Leg:
    """Returns how a line goes from cell to cell: to the middle of the side that they share, and on from there."""
    shared = {(side.cell, other.cell): side for side, other in surface.across.items()}

    def half(side: Side) -> Points:
        return np.array([centres[side.cell], unfolding.ends_of(cells[side.cell], side.number).mean(axis=0)])

    def leg(one: int, other: int) -> list[Points]:
        if (one, other) not in shared:  # it is a line of the user's own
            return [centres[[one, other]]] if is_seen(one) and is_seen(other) else []
        side = shared[one, other]
        halves = {one: half(side), other: half(surface.across[side])[::-1]}
        return [path for cell, path in halves.items() if is_seen(cell)]

    return leg


def unfolded(game: BoardGame, surface: Surface) -> Sketch:
    """Returns every tile, laid flat, with a letter on each side that the unfolding has cut."""
    pieces = unfolding.unfold(surface)
    sizes = np.array([np.diff(piece.bounds, axis=0)[0] + _GAP for piece in pieces])
    pieces, _ = unfolding.in_rows(pieces, max(sizes[:, 0].max(), 1.2 * math.sqrt(sizes.prod(axis=1).sum())), _GAP)
    placed = {cell: corners * (1, -1) for piece in pieces for cell, corners in piece.cells.items()}
    cells = [placed[cell] for cell in range(len(placed))]
    centres, radii = map(np.array, zip(*map(mark_place, cells), strict=True))
    joints = []
    for cut in unfolding.cuts_of(surface, pieces):
        for cell, side in cut.sides:
            # A label is towards one end of its side, since lines cross at the middle.
            start, end = unfolding.ends_of(cells[cell], side)
            if surface.corners[cell][side] < surface.corners[cell][side - 1]:
                start, end = end, start
            inside = -_LABEL_DEPTH * unfolding.outwards(cells[cell], side)
            joints.append((cut.label, 0.68 * start + 0.32 * end + inside))
    remark = "The tiles are shown unfolded." + (" Sides with the same letter are joined." if joints else "")
    sketch = Sketch(list(map(closed, cells)), centres, radii, [], remark=remark, joints=joints)
    return replace(sketch, strokes=strokes_on(game, surface, sketch, _legs(surface, cells, centres, lambda _: True)))


def _is_hidden(cell: int, middle: Points, tiles: list[Points]) -> bool:
    """Tells whether another tile lies in front of a point on this one. A point's last number is towards the eye."""
    for other, corners in enumerate(tiles):
        if (
            other != cell
            and (corners[:, :2].min(axis=0) < middle[:2]).all()
            and polygons.depths(middle[None, :2], corners[:, :2])[0] >= 0
        ):
            normal = unfolding.normal_of(corners)
            if (corners.mean(axis=0) - middle) @ normal * normal[2] > 0:
                return True
    return False


def _seen_from(game: BoardGame, surface: Surface, eye: Points) -> Sketch:
    right = np.cross((0, 1, 0), eye)
    right /= np.linalg.norm(right)
    view = np.array([right, np.cross(right, eye), eye])
    tiles = [(corners - surface.centres.mean(axis=0)) @ view.T for corners in surface.polygons]
    is_seen = [not _is_hidden(cell, corners.mean(axis=0), tiles) for cell, corners in enumerate(tiles)]
    peeps_out = [
        seen or not all(_is_hidden(cell, point, tiles) for point in 0.9 * corners + 0.1 * corners.mean(axis=0))
        for cell, (corners, seen) in enumerate(zip(tiles, is_seen, strict=True))
    ]
    cells = [corners[:, :2] for corners in tiles]
    centres, radii = np.array([corners.mean(axis=0) for corners in cells]), np.zeros(len(cells))
    for cell, corners in enumerate(tiles):
        if is_seen[cell] and abs(unfolding.normal_of(corners)[2]) > _EDGE_ON:
            centres[cell], radii[cell] = mark_place(cells[cell])
    outlines = [
        closed(corners) if seen else centres[[cell] * 3]
        for cell, (corners, seen) in enumerate(zip(cells, peeps_out, strict=True))
    ]
    order = sorted(range(len(tiles)), key=lambda cell: (is_seen[cell], tiles[cell][:, 2].mean()))
    sketch = Sketch(outlines, centres, radii, [], order=order)
    return replace(
        sketch, strokes=strokes_on(game, surface, sketch, _legs(surface, cells, centres, is_seen.__getitem__))
    )


def front_and_back(game: BoardGame, surface: Surface) -> list[Sketch]:
    """Returns the solid as it is seen from two opposite sides."""
    eye = _EYE / np.linalg.norm(_EYE)
    return [_seen_from(game, surface, towards) for towards in (eye, -eye)]
