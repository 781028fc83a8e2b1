"""Sketches any board: a grid as slices, a surface in its own geometry, a hypergraph at its points."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from plygraph.figures.boards import surfaces
from plygraph.figures.boards.hypergraphs import sketch_hypergraph
from plygraph.figures.boards.sketch import Points, Seam, Sketch, Stroke, circle, closed, thread
from plygraph.figures.boards.strokes import chain_stroke
from plygraph.figures.boards.unfolding import ends_of, outwards
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Grid, Hypergraph, Surface
from plygraph.games.boards.surface import Border
from plygraph.games.joins import cells_of_group, chains_of, joins_of
from plygraph.games.position import mask_of

_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
_BAND, _SLENDER = 16, 7  # a grid that is longer than a band, and so many times as long as wide, is cut into bands


@lru_cache(maxsize=16)
def sketch_of(game: BoardGame, wide: bool = False) -> Sketch:
    """Returns a board's shapes. A `wide` sketch keeps slices in one row, where an icon would rather be square."""
    if isinstance(game.board, Surface):
        sketch = surfaces.chart(game, game.board)
    elif isinstance(game.board, Grid):
        sketch = _grid(game, game.board, wide)
    else:
        sketch = sketch_hypergraph(game, game.board)
    sides = sketch.sides or _groups_to_join(game, sketch)
    return replace(_with_owners(game, sketch), paths=_paths(game, sketch), sides=sides)


def views_of(game: BoardGame) -> dict[str, Sketch]:
    """Returns the front and the back of a sphere or a solid, by those names. Any other board has no such views."""
    views = (
        replace(_with_owners(game, sketch), sides=_groups_to_join(game, sketch))
        for sketch in surfaces.front_and_back(game)
    )
    return dict(zip(("front", "back"), views, strict=False))


def _with_owners(game: BoardGame, sketch: Sketch) -> Sketch:
    """Returns a sketch in which a line that counts for one player has a kind that says so."""
    strokes = [
        stroke if owners == "XO" else stroke._replace(kind=f"{owners.lower()}-{'chain' if stroke.is_chain else 'only'}")
        for stroke, owners in zip(sketch.strokes, game.owners, strict=True)
    ]
    return replace(sketch, strokes=strokes)


def _border(sketch: Sketch, border: Border, others: Sequence[Border]) -> list[Points]:
    """Returns the outer sides of the cells along a named side of the board. One that faces two has half for each."""
    stretches, middle = [], sketch.centres[list(border.cells)].mean(axis=0)
    for cell in border.cells:
        corners = sketch.cells[cell][:-1] if np.allclose(*sketch.cells[cell][[0, -1]]) else sketch.cells[cell]
        for side in range(len(corners)):
            facing, ends = outwards(corners, side), ends_of(corners, side)
            if facing * (1, -1) @ border.outwards > 0.5:
                if any(cell in other.cells and facing * (1, -1) @ other.outwards > 0.5 for other in others):
                    ends = np.array([ends.mean(axis=0), min(ends, key=lambda end: math.dist(end, middle))])
                stretches.append(ends + 0.13 * sketch.radii[cell] * np.multiply(border.outwards, (1, -1)))
    return stretches


def _groups_to_join(game: BoardGame, sketch: Sketch) -> list[tuple[str, Points]]:
    """Returns the marks of what each player must join: a band along a named side, and a frame in any other cell."""
    marks, board = [], game.board
    if isinstance(board, Hypergraph):
        return []
    named = {group for join in joins_of(game) for group in join.groups if isinstance(group, str)}
    frames = Counter[int]()  # in each cell so far, as a cell may be in several groups
    for owners, groups in joins_of(game):
        for group in groups:
            if isinstance(group, str):
                others = [board.borders[name] for name in named - {group}]
                marks += [(owners, stretch) for stretch in _border(sketch, board.borders[group], others)]
                continue
            for cell in (cell for cell in cells_of_group(board, group) if sketch.radii[cell] > 0):
                centre, size = sketch.centres[cell], 0.86 - 0.14 * frames[cell]
                is_rim = cell == 0 and sketch.has_rim
                outline = centre + sketch.radii[cell] * circle(32) if is_rim else closed(sketch.cells[cell])
                marks.append((owners, centre + size * (outline - centre)))
                frames[cell] += 1
    return marks


def _paths(game: BoardGame, sketch: Sketch) -> list[Points]:
    paths = game.paths
    if isinstance(game.board, Grid) and game.board.wrap != "none":
        across_seams = set(game.board.neighbours(True)) - set(replace(game.board, wrap="none").neighbours(True))
        paths = tuple(path for path in paths if path not in across_seams)
    return [piece for path in paths for piece in thread(path, sketch.centres, 0.6 * sketch.radii)]


def slices(sides: list[int], gap: float, wide: bool) -> Points:
    """Returns centres in reading order: the last two axes make a slice, and the rest arrange the slices."""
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


def _banded(centres: Points) -> Points | None:
    """Returns a long thin grid, cut into bands that follow each other as the lines of a text do."""
    size = centres.max(axis=0) + 1
    long, short = np.argmax(size), np.argmin(size)
    if size[long] <= _BAND or size[long] < _SLENDER * size[short]:
        return None
    length = math.ceil(size[long] / math.ceil(size[long] / _BAND))
    band, centres = centres[:, long] // length, centres.copy()
    centres[:, long] -= band * length
    centres[:, short] += band * (size[short] + 0.6)
    return centres


def _outlined_shape(cells: tuple[int, ...], centres: Points) -> list[Points]:
    """Returns a link between each two of its cells that share a side, and the shortest that join the parts so made."""
    pairs = sorted(itertools.combinations(cells, 2), key=lambda pair: round(math.dist(*centres[list(pair)]), 6))
    parts, links, clearances = {cell: cell for cell in cells}, [], np.full(len(centres), 0.3)
    for one, other in pairs:
        share_a_side = np.allclose(math.dist(centres[one], centres[other]), 1)
        if share_a_side or parts[one] != parts[other]:
            links += [centres[[one, other]]] if share_a_side else thread((one, other), centres, clearances)
            parts = {cell: parts[one] if part == parts[other] else part for cell, part in parts.items()}
    return links or thread(cells, centres, clearances)


def _grid(game: BoardGame, grid: Grid, wide: bool) -> Sketch:
    centres = slices(list(grid.sides), 0.5, wide)
    banded = _banded(centres) if len(grid.sides) <= 2 else None
    centres = centres if banded is None else banded
    placements = set(map(mask_of, grid.placements))
    radii = np.full(len(centres), 0.5)
    runs = {mask_of(cells): (cells, *run) for cells, run in grid.runs.items()}
    chains = chains_of(game)
    sharing = set(grid.neighbours(corners=False)) if chains else set()

    @cache
    def leg(one: int, other: int) -> list[Points]:
        return thread((one, other), centres, 0.6 * radii)

    strokes = []
    for line, mask in zip(game.lines, game.line_masks, strict=True):
        if mask in chains and len(line) > 1:
            strokes.append(chain_stroke(line, sharing, leg))
            continue
        if mask in placements:
            strokes.append(Stroke(_outlined_shape(line, centres), "shape", False))
            continue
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
                if grid.twisted:
                    down, across = ((point[axis] + i * step[axis]) // grid.sides[axis] % 2 for axis in (0, 1))
                    ahead = np.array([step[1] * (-1) ** (down * grid.twists_top), step[0] * (-1) ** across], float)
                paths.append([centres[cell] - ahead / 2])
            paths[-1].append(centres[cell])
        strokes.append(Stroke([np.array(path) for path in paths], kind, len(paths) == 1))
    remark = ""
    if len(grid.sides) > 2:
        remark = f"The board is shown as {math.prod(grid.sides[:-2])} slices, in the order of their cells' numbers."
    elif banded is not None:
        remark = "The board is cut into bands, each of which goes on in the next."
        remark += f" Its sides are joined as on a {grid.wrap}." if grid.wrap != "none" else ""
    elif grid.wrap != "none":
        remark = "Sides with like arrows are joined, so that the arrows agree."
    seams = _seams(grid) if banded is None else []
    return Sketch([centre + _SQUARE for centre in centres], centres, radii, strokes, seams=seams, remark=remark)


def _seams(grid: Grid) -> list[Seam]:
    if grid.wrap == "none":
        return []
    top = left = -0.5
    bottom, right = (side - 0.5 for side in grid.sides)
    out = 0.1 + 0.02 * max(grid.sides)
    ends = [(right + out, bottom), (right + out, top)][:: -1 if grid.twisted else 1]
    seams = [Seam((left - out, bottom), (left - out, top), 1), Seam(ends[0], ends[1], 1)]
    ends = [(left, bottom + out), (right, bottom + out)][:: -1 if grid.twists_top else 1]
    if grid.joins_top:
        seams += [Seam((left, top - out), (right, top - out), 2), Seam(ends[0], ends[1], 2)]
    return seams
