"""A game's rules and the drawings of its board, as a page takes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from plygraph.figures.boards.sketch import Points, Sketch
from plygraph.figures.boards.sketching import sketch_of, views_of
from plygraph.figures.graphs.icons import round_a_ring
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Surface
from plygraph.games.joins import has_only_chains
from plygraph.games.outcomes import PLAYERS
from plygraph.games.position import cells_of

_SIZE = 10_000  # a drawing's longer side; points are whole numbers
# A *tag* names a cell of the Poincaré disk from outside its rim. These lengths take the disk's radius as 1.
_SMALL_CELL, _TAG_RADIUS, _TAG_RING = 0.06, 0.066, 1.08
_MOST_TAGS = 48  # which fill the ring
# The arrowheads on a seam. The first is a share of a cell's radius, and the others are multiples of the first.
_HEAD_SIZE, _HEAD_POINT, _HEAD_SPACING = 0.16, 0.6, 1.6


def _movement(game: BoardGame) -> dict[str, Any] | None:
    """Returns how the game's pieces move, or None if marks are only placed."""
    if not (movement := game.movement):
        return None
    return {
        "pieces": movement.pieces,
        "ordered": movement.ordered,
        "paths": movement.paths if movement.follows_paths else None,
        "start": {player: game.start.hand(player).listed for player in PLAYERS},
    }


def rules_data(game: BoardGame) -> dict[str, Any]:
    """Returns all that the page's own copy of the rules needs to know of a game."""
    return {
        "names": game.names,
        "start": game.spell_marks(game.start_marks),
        "free": cells_of(game.changing),
        "turns": "".join(game.mover_at(ply) for ply in range(len(game.names) + 1)),
        "lines": game.lines,
        "letters": [game.letters(ply) for ply in range(len(game.names) + 1)],
        "makers": ["".join(letter for letter in owners if game.deciding_lines(letter)) for owners in game.owners],
        "areChains": has_only_chains(game),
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
    """Returns the arrows that show which sides of a wrapped board are joined."""
    paths = []
    for seam in sketch.seams:
        tail, tip = np.array(seam.tail), np.array(seam.tip)
        ahead = (tip - tail) / np.hypot(*(tip - tail)) * _HEAD_SIZE * sketch.radii.max()
        across = ahead[::-1] * (1, -1)  # a quarter turn
        head = (tail + tip) / 2 + np.array([across - ahead, _HEAD_POINT * ahead, -across - ahead])
        paths.append(np.array([tail, tip]))
        paths += [head + _HEAD_SPACING * i * ahead for i in range(seam.heads)]
    return paths


def _tags(sketch: Sketch) -> list[tuple[int, Points]]:
    """Returns each cell of a Poincaré disk that is too small for its name on a phone, with a place outside the rim."""
    small = np.flatnonzero(sketch.radii < _SMALL_CELL)
    if not 0 < len(small) <= _MOST_TAGS:
        return []
    directions = np.angle(sketch.centres[small] @ (1, 1j))
    wanted = directions / (2 * np.pi) % 1  # as shares of a full turn
    angles = 2 * np.pi * round_a_ring(wanted, 1 / _MOST_TAGS)
    return list(zip(small.tolist(), _TAG_RING * np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))


def _drawing(sketch: Sketch, label: str, tags: Sequence[tuple[int, Points]] = ()) -> dict[str, Any]:
    """Returns a sketch as SVG paths and points, scaled to whole numbers."""
    ring = (_TAG_RING + _TAG_RADIUS) * np.array([[-1, -1], [1, 1]])
    bounds = ring if tags else sketch.bounds(backdrop=True)
    corner, far = bounds
    scale = _SIZE / float((far - corner).max())

    def placed(points: Points) -> Any:
        return np.rint((points - corner) * scale).astype(int)

    def path(shapes: Iterable[Points], end: str = "") -> str:
        """Returns shapes as one SVG path: a move to each one's first point, relative lines, and then `end`."""
        parts = []
        for shape in shapes:
            points = placed(shape)
            parts.append(f"M{points[0, 0]} {points[0, 1]}")
            parts += [f"l{dx} {dy}" for dx, dy in np.diff(points, axis=0).tolist()]
            parts.append(end)
        return "".join(parts)

    return {
        "label": label,
        "size": placed(bounds)[1].tolist(),
        "iconBounds": placed(sketch.bounds()).ravel().tolist(),
        "cells": [path([cell], "z") for cell in sketch.cells],
        "order": sketch.back_to_front,
        "bars": [path([bar]) for bar in sketch.bars],
        "points": [[name, *placed(point).tolist()] for name, point in sketch.points.items()],
        "sides": [path(edge for owner, edge in sketch.sides if owner == player) for player in (*PLAYERS, "XO")],
        "joints": [[letter, *placed(place).tolist()] for letter, place in sketch.joints],
        "isGlobe": bool(label and sketch.backdrop),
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
    """Returns the drawings of a game's board. The first shows every cell, and a sphere or a solid has two more."""
    sketch = sketch_of(game)
    if game.movement and game.movement.way in ("sides", "touching"):  # the cells themselves show those paths
        sketch = replace(sketch, paths=[])
    is_disk = isinstance(game.board, Surface) and game.board.geometry == "hyperbolic"
    drawings = [_drawing(sketch, "", _tags(sketch) if is_disk else ())]
    drawings += [_drawing(view, label) for label, view in views_of(game).items()]
    return {"drawings": drawings, "remark": sketch.remark, "threaded": sketch.threaded}
