"""A game's rules and the drawings of its board, as a page takes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from plygraph.game.board import Tiling
from plygraph.game.masks import cells_of
from plygraph.game.outcomes import PLAYERS
from plygraph.game.rules import BoardGame
from plygraph.layout import surface
from plygraph.layout.board import sketch_of
from plygraph.layout.icons import round_a_ring
from plygraph.layout.sketch import Points, Sketch

_SIZE = 10_000  # a drawing's longer side; points are whole numbers
_SMALL_CELL, _TAG_RADIUS, _TAG_RING = 0.06, 0.066, 1.08  # where the disk's radius is 1
_MOST_TAGS = 48  # which fill the ring


def _movement(game: BoardGame) -> dict[str, Any] | None:
    if not (movement := game.movement):
        return None
    return {
        "pieces": movement.pieces,
        "ordered": movement.ordered,
        "paths": movement.paths if movement.follows_paths else None,
        "start": {player: game.start.hand(player).listed for player in PLAYERS},
    }


def rules_data(game: BoardGame) -> dict[str, Any]:
    return {
        "names": game.names,
        "start": game.spell_marks(game.start_marks),
        "free": cells_of(game.changing),
        "turns": "".join(game.mover_at(ply) for ply in range(len(game.names) + 1)),
        "lines": game.lines,
        "letters": [game.letters(ply) for ply in range(len(game.names) + 1)],
        "makers": ["".join(letter for letter in owners if game.deciding_lines(letter)) for owners in game.owners],
        "ownMarks": game.marks == "own",
        "scored": game.goal.scored,
        "lineWinner": {player: game.goal.line_outcome(player) for player in PLAYERS},
        "fullBoard": game.goal.full_board,
        "firstPly": game.first_ply,
        "stacks": game.stacks,
        "banned": cells_of(game.banned),
        "depth": game.depth,
        "movement": _movement(game),
    }


def _seam_paths(sketch: Sketch) -> list[Points]:
    paths = []
    for seam in sketch.seams:
        tail, tip = np.array(seam.tail), np.array(seam.tip)
        ahead = (tip - tail) / np.hypot(*(tip - tail)) * 0.16 * sketch.radii.max()
        across = ahead[::-1] * (1, -1)
        head = (tail + tip) / 2 + np.array([across - ahead, 0.6 * ahead, -across - ahead])
        paths += [np.array([tail, tip]), *(head + 1.6 * i * ahead for i in range(seam.heads))]
    return paths


def _tags(sketch: Sketch) -> list[tuple[int, Points]]:
    """In the Poincaré disk, each cell that is too small for its name on a phone, with a place outside the rim."""
    small = np.flatnonzero(sketch.radii < _SMALL_CELL)
    if not 0 < len(small) <= _MOST_TAGS:
        return []
    wanted = np.angle(sketch.centres[small] @ (1, 1j)) / (2 * np.pi) % 1
    angles = 2 * np.pi * round_a_ring(wanted, 1 / _MOST_TAGS)
    return list(zip(small.tolist(), _TAG_RING * np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))


def _drawing(sketch: Sketch, label: str, tags: Sequence[tuple[int, Points]] = ()) -> dict[str, Any]:
    ring = (_TAG_RING + _TAG_RADIUS) * np.array([[-1, -1], [1, 1]])
    corner, far = bounds = ring if tags else sketch.bounds(backdrop=True)
    scale = _SIZE / float((far - corner).max())

    def placed(points: Points) -> Any:
        return np.rint((points - corner) * scale).astype(int)

    def path(shapes: Iterable[Points], end: str = "") -> str:
        """In SVG's notation."""
        steps = (np.diff(placed(shape), axis=0, prepend=[[0, 0]]).tolist() for shape in shapes)
        return "".join(f"M{x} {y}" + "".join(f"l{a} {b}" for a, b in rest) + end for (x, y), *rest in steps)

    return {
        "label": label,
        "size": placed(bounds)[1].tolist(),
        "iconBounds": placed(sketch.bounds()).ravel().tolist(),
        "cells": [path([cell], "z") for cell in sketch.cells],
        "bars": [path([bar]) for bar in sketch.bars],
        "points": [[name, *placed(point).tolist()] for name, point in sketch.points.items()],
        "sides": [path(edge for owner, edge in sketch.sides if owner == player) for player in PLAYERS],
        "centres": placed(sketch.centres).tolist(),
        "radii": np.round(sketch.radii * scale, 1).tolist(),
        "strokes": [path(sketch.to_marks(stroke)) for stroke in sketch.strokes],
        "kinds": [stroke.kind for stroke in sketch.strokes],
        "rim": path(sketch.backdrop[:1]),
        "backdrop": path(sketch.backdrop[1:]),
        "seams": path(_seam_paths(sketch)),
        "paths": path(sketch.paths),
        "tags": [[cell, *placed(place).tolist(), round(_TAG_RADIUS * scale)] for cell, place in tags],
    }


def board_data(game: BoardGame) -> dict[str, Any]:
    """The first drawing shows every cell. A sphere also has its two globes."""
    sketch = sketch_of(game)
    if game.movement and game.movement.way in ("sides", "touching"):  # the cells themselves show those paths
        sketch = replace(sketch, paths=[])
    drawings = [
        _drawing(sketch, "", _tags(sketch) if isinstance(game.board, Tiling) and game.board.curvature < 0 else ())
    ]
    if isinstance(game.board, Tiling) and game.board.curvature > 0:
        drawings += map(_drawing, surface.globes(game, game.board), ("front", "back"))
    return {"drawings": drawings, "remark": sketch.remark, "threaded": sketch.threaded}
