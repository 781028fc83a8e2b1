"""Sketches any board: a grid as slices, a tiling in its own geometry, a hypergraph at its points."""

import math
from functools import lru_cache

import numpy as np

from plygraph.game.board import Grid, Hypergraph, Tiling
from plygraph.game.masks import mask_of
from plygraph.game.rules import Game
from plygraph.layout import surface
from plygraph.layout.sketch import Points, Seam, Sketch, Stroke, circle, spread, thread

_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@lru_cache(maxsize=16)
def sketch_of(game: Game, wide: bool = False) -> Sketch:
    """A `wide` sketch keeps slices in one row, where an icon would rather be square."""
    if isinstance(game.board, Tiling):
        return surface.chart(game, game.board)
    return _grid(game, game.board, wide) if isinstance(game.board, Grid) else _hypergraph(game, game.board)


def _slices(sides: list[int], gap: float, wide: bool) -> Points:
    """Centres in reading order: the last two axes make a slice, and the rest arrange the slices."""
    rows, columns = [1, *sides][-2:]
    centres = np.array([(column, row) for row in range(rows) for column in range(columns)], dtype=float)
    outer = sides[:-2]
    while outer:
        size = centres.max(axis=0) + 1 + gap
        count = math.prod(outer[-2:])
        if len(outer) > 1:
            across = outer[-1]
        elif count <= 3 or (wide and count * size[0] <= 22):
            across = count
        else:  # one axis is left: wrap its slices into the squarest arrangement
            across = min(range(count, 0, -1), key=lambda n: max(n * size[0], -(-count // n) * size[1]))
        centres = np.concatenate([centres + size * (i % across, i // across) for i in range(count)])
        outer, gap = outer[:-2], 2 * gap
    return centres


def _grid(game: Game, grid: Grid, wide: bool) -> Sketch:
    centres = _slices(list(grid.sides), 0.5, wide)
    radii = np.full(len(centres), 0.5)
    runs = {mask_of(cells): (cells, *run) for cells, run in grid.runs.items()}
    strokes = []
    for line, mask in zip(game.lines, game.line_masks, strict=True):
        if mask not in runs:
            strokes.append(Stroke(thread(line, centres, 0.6 * radii), "added", False))
            continue
        cells, point, step = runs[mask]
        kind = "side" if sum(map(abs, step)) == 1 else "diagonal"
        if any(step[:-2]) or len(cells) == 1:
            strokes.append(Stroke(thread(cells, centres, 0.6 * radii), kind, len(cells) == 1))
            continue
        paths: list[list[Points]] = [[centres[cells[0]]]]
        ahead = np.array([0, *step][:-3:-1], dtype=float)
        for i, cell in enumerate(cells[1:], 1):
            if not np.allclose(paths[-1][-1] + ahead, centres[cell]):  # it leaves by one side, returns by another
                paths[-1].append(paths[-1][-1] + ahead / 2)
                if grid.twisted and (point[1] + i * step[1]) // grid.sides[1] % 2:
                    ahead = np.array([step[1], -step[0]], dtype=float)
                paths.append([centres[cell] - ahead / 2])
            paths[-1].append(centres[cell])
        strokes.append(Stroke([np.array(path) for path in paths], kind, len(paths) == 1))
    remark = ""
    if len(grid.sides) > 2:
        remark = f"The board is shown as {math.prod(grid.sides[:-2])} slices, in the order of their cells' numbers."
    elif grid.wrap != "none":
        remark = "Sides with like arrows are joined, so that the arrows agree."
    return Sketch([centre + _SQUARE for centre in centres], centres, radii, strokes, seams=_seams(grid), remark=remark)


def _seams(grid: Grid) -> list[Seam]:
    if grid.wrap == "none":
        return []
    top = left = -0.5
    bottom, right = (side - 0.5 for side in grid.sides)
    out = 0.1 + 0.02 * max(grid.sides)
    ends = [(right + out, bottom), (right + out, top)][:: -1 if grid.twisted else 1]
    seams = [Seam((left - out, bottom), (left - out, top), 1), Seam(ends[0], ends[1], 1)]
    return seams + [Seam((left, y), (right, y), 2) for y in (top - out, bottom + out) if grid.joins_top]


def _settle(board: Hypergraph, lines: list[tuple[int, ...]]) -> Points:
    """Points whose distances follow the cells' distances along lines (stress majorisation)."""
    count = len(board.names)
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


def _in_drawing_order(line: tuple[int, ...], centres: Points) -> list[int]:
    """Cells that lie on a straight line are taken along it; others as they were written."""
    offsets = centres[list(line)] - centres[list(line)].mean(axis=0)
    _, spreads, axes = np.linalg.svd(offsets)
    straight = len(line) > 2 and spreads[1] < 0.05 * spreads[0]
    return [line[i] for i in np.argsort(offsets @ axes[0])] if straight else list(line)


def _hypergraph(game: Game, board: Hypergraph) -> Sketch:
    centres = np.array(board.coordinates) * (1, -1) if board.coordinates else _settle(board, list(game.lines))
    centres = (centres - centres.min(axis=0)) / (np.ptp(centres, axis=0).max() or 1)
    # Cells that are given nearly one point are eased apart, so that every cell can be seen.
    centres = spread(centres, np.full(len(centres), 0.025))
    distances = np.linalg.norm(centres[:, None] - centres, axis=2) + np.diag(np.full(len(centres), 0.5))
    radii = np.full(len(centres), 0.34 * distances.min())
    strokes = [Stroke(thread(_in_drawing_order(line, centres), centres, radii), "given", False) for line in game.lines]
    remark = "" if board.coordinates else "The cells' places are computed, and have no meaning."
    return Sketch([centre + radii[0] * circle(40) for centre in centres], centres, radii, strokes, remark=remark)


def text_places(game: Game, width: int) -> list[tuple[int, int]]:
    """A row and a column for each cell's label, in a picture made of characters."""
    if isinstance(game.board, Grid):
        return [(round(y), round(x * width)) for x, y in _slices(list(game.board.sides), 1, wide=True)]
    centres = sketch_of(game).centres
    centres = (centres - centres.min(axis=0)) / (np.ptp(centres, axis=0).max() or 1)
    for rows in range(4, 36, 2):
        # Rounding from the middle keeps the picture as symmetric as the board.
        middle = centres.max(axis=0) / 2
        places = np.round(np.round((centres - middle) * (2.4 * rows, rows), 3)).astype(int)
        gaps = np.abs(places[:, None] - places)
        if ((gaps[:, :, 0] < width) & (gaps[:, :, 1] < 2)).sum() == len(places):
            return [(int(y), int(x)) for x, y in places - places.min(axis=0)]
    across = math.ceil(math.sqrt(len(centres)))
    return [(cell // across, cell % across * width) for cell in range(len(centres))]
