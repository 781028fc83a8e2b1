"""Sketches a board that has no geometry of its own: as discs on threads, as hexagons, or as a graph's edges."""

from collections import Counter

import numpy as np

from plygraph.figures.boards.sketch import Points, Sketch, Stroke, circle, spread, thread
from plygraph.figures.boards.straight_lines import are_straight, straightened
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import EdgeBoard, Hypergraph
from plygraph.games.boards.hypergraph import as_edges

_LANED_LINES = 40  # more than this are not drawn all at once, so they need not make room for each other


def _settle(count: int, lines: list[tuple[int, ...]]) -> Points:
    """Returns points whose distances follow the cells' distances along lines (stress majorisation)."""
    apart = np.full((count, count), np.inf)
    for line in lines:
        places = np.arange(len(line))
        apart[np.ix_(line, line)] = np.minimum(apart[np.ix_(line, line)], np.abs(places[:, None] - places))
    np.fill_diagonal(apart, 0)
    for via in range(count):
        apart = np.minimum(apart, apart[:, via, None] + apart[via])
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() + 1
    best, least = circle(count)[:-1], np.inf
    for seed in range(8):
        points = np.random.default_rng(seed).normal(size=(count, 2))
        for _ in range(150):
            offsets = points[:, None] - points
            distance = np.linalg.norm(offsets, axis=2)
            points = (offsets * (apart / np.maximum(distance, 1e-9))[:, :, None]).mean(axis=1)
        if (stress := ((distance - apart) ** 2).sum()) < least - 1e-6:
            best, least = points, stress
    if count > 1:  # turn the first cell to the north-west, which sets a square board square
        turned = best[:, 0] + 1j * best[:, 1]
        turned *= np.exp(1j * (-0.75 * np.pi - np.angle(turned[0])))
        best = np.column_stack([turned.real, turned.imag])
    return spread(best, np.full(count, 0.45))


def _computed_places(game: BoardGame) -> Points:
    """Returns places for cells that were given none.

    Where pieces move, their paths shape the board as much as its lines do, so those are not straightened.
    """
    paths = game.paths
    settled = _settle(len(game.names), [*game.lines, *paths])
    return settled if paths else straightened(settled, game.lines)


def _is_straight(line: tuple[int, ...], centres: Points) -> bool:
    spreads = np.linalg.svd(centres[list(line)] - centres[list(line)].mean(axis=0))[1]
    return len(line) > 2 and bool(spreads[1] < 0.05 * spreads[0])


def _in_drawing_order(line: tuple[int, ...], centres: Points) -> list[int]:
    """Returns a line's cells in order: along it if it is straight, and otherwise as they were written."""
    if not _is_straight(line, centres):
        return list(line)
    offsets = centres[list(line)] - centres[list(line)].mean(axis=0)
    return [line[i] for i in np.argsort(offsets @ np.linalg.svd(offsets)[2][0])]


def _normalised(points: Points) -> Points:
    return np.asarray((points - points.min(axis=0)) / (np.ptp(points, axis=0).max() or 1))


def _distances(centres: Points) -> Points:
    return np.asarray(np.linalg.norm(centres[:, None] - centres, axis=2) + np.diag(np.full(len(centres), 2.0)))


def _hexagon(centres: Points) -> Points | None:
    """Returns a cell's corners about its centre, if the centres lie as a honeycomb's do, each with two or more
    neighbours.
    """
    distances = _distances(centres)
    touching = distances < 1.03 * distances.min()
    if len(centres) < 7 or touching.sum(axis=1).min() < 2 or touching.sum(axis=1).max() < 6:
        return None
    steps = (centres[:, None] - centres)[touching] @ (1, 1j)
    turns = (steps / np.abs(steps)) ** 6
    if np.abs(turns - turns[0]).max() > 0.1:
        return None
    corners = steps[0] / 3**0.5 * np.exp(1j * np.pi * (np.arange(7) / 3 + 1 / 6))
    return np.column_stack([corners.real, corners.imag])


def _joined_sides(game: BoardGame, centres: Points, corners: Points) -> list[tuple[str, Points]]:
    """Returns the outer edges of the straight sides that all of a player's own lines join, as in Hex."""
    sides, pitch = [], _distances(centres).min()
    for player in "XO":
        own = [line for line, owners in zip(game.lines, game.owners, strict=True) if owners == player]
        ends = [sorted({line[end] for line in own}) for end in (0, -1)]
        if min(map(len, ends)) < 2 or set(ends[0]) & set(ends[1]):
            continue
        for cells in ends:
            _, spreads, axes = np.linalg.svd(centres[cells] - centres[cells].mean(axis=0))
            outward = axes[1] * np.sign(axes[1] @ (centres[cells].mean(axis=0) - centres.mean(axis=0)))
            for cell in cells if spreads[1] < 0.05 * spreads[0] else ():
                for edge in (corners[i : i + 2] for i in range(6)):
                    beyond = np.linalg.norm(centres - centres[cell] - edge.sum(axis=0), axis=1).min() > pitch / 2
                    if beyond and edge.sum(axis=0) @ outward > pitch / 2:
                        sides.append((player, centres[cell] + edge + 0.06 * pitch * outward))
    return sides


def _of_edges(game: BoardGame, board: EdgeBoard) -> Sketch:
    """Sketches a board whose cells are a graph's edges.

    The points stand on a circle, unless they have places. A cell's own spot is where its edge is least crowded.
    """
    names, numbers = board.points, {point: i for i, point in enumerate(board.points)}
    pairs: list[tuple[int, ...]] = [(numbers[one], numbers[other]) for one, other in board.edges]
    if board.coordinates:
        points = np.array(board.coordinates) * (1, -1)
    elif len(pairs) >= 2 * len(names) or len(names) < 6:
        points = circle(len(names))[:-1, ::-1] * (1, -1)
    else:
        points = _settle(len(names), pairs)
    points = _normalised(points)
    bars = points[np.array(pairs)]
    along = np.array([0.5, 0.42, 0.58, 0.35, 0.65, 0.28, 0.72, 0.2, 0.8, 0.14, 0.86])[:, None]
    traces = bars[:, :1] + np.linspace(0, 1, 40)[:, None] * (bars[:, 1:] - bars[:, :1])
    centres = bars.mean(axis=1)
    for cell in [*range(len(bars))] * 2:
        spots = bars[cell, 0] + along * (bars[cell, 1] - bars[cell, 0])
        others = np.arange(len(bars)) != cell
        to_spots, to_edges = (
            np.linalg.norm(spots[:, None] - obstacles, axis=2).min(axis=1, initial=1)
            for obstacles in (np.concatenate([centres[others], points]), traces[others].reshape(-1, 2))
        )
        centres[cell] = spots[np.argmax(np.minimum(to_spots / 2, 0.02 + to_edges).round(3))]
    radii = np.full(len(bars), float(np.clip(0.44 * _distances(centres).min(), 0.012, 0.065)))
    strokes = [Stroke(list(bars[list(line)]), "clique", False) for line in game.lines]
    cells = [centre + radii[0] * circle(40) for centre in centres]
    remark = "A cell is an edge, named by its two points."
    return Sketch(
        cells, centres, radii, strokes, remark=remark, bars=list(bars), points=dict(zip(names, points, strict=True))
    )


def sketch_hypergraph(game: BoardGame, board: Hypergraph) -> Sketch:
    if edges := as_edges(board):
        return _of_edges(game, edges)
    given = board.coordinates
    centres = _normalised(np.array(given) * (1, -1) if given else _computed_places(game))
    # Cells that are given nearly one point are eased apart, so that every cell can be seen.
    centres = spread(centres, np.full(len(centres), 0.025))
    corners = _hexagon(centres) if given else None
    radii = np.full(len(centres), (0.34 if corners is None else 0.47) * min(_distances(centres).min(), 0.5))
    lanes = Counter[frozenset[int]]() if len(game.lines) <= _LANED_LINES else None
    plain = are_straight(centres, game.lines)
    strokes = []
    for line in game.lines:  # a straight line is drawn straight, even where it lies along another
        own_lanes = None if _is_straight(line, centres) else lanes
        strokes.append(Stroke(thread(_in_drawing_order(line, centres), centres, radii, own_lanes), "given", plain))
    if corners is not None:
        sides = _joined_sides(game, centres, corners)
        remark = "Each player's lines join the two sides of that player's colour." if sides else ""
        return Sketch([centre + corners for centre in centres], centres, radii, strokes, remark=remark, sides=sides)
    remark = "" if given else "The cells' places are computed, and have no meaning."
    cells = [centre + radii[0] * circle(40) for centre in centres]
    return Sketch(cells, centres, radii, strokes, remark=remark, threaded=True)
