"""How the lines of a surface, and the chains of any board, are drawn from the legs between their cells."""

import itertools
import math
from collections.abc import Callable, Collection, Sequence
from functools import cache

import numpy as np

from plygraph.figures.boards.sketch import Points, Sketch, Stroke, thread
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Surface
from plygraph.games.joins import chains_of
from plygraph.games.position import mask_of

Leg = Callable[[int, int], list[Points]]  # the paths that lead from one cell to another

_MEETING = 1e-3  # two paths whose ends are so near are one


def _joined(paths: Sequence[Points]) -> list[Points]:
    runs: list[list[Points]] = []
    for path in paths:
        if runs and math.dist(runs[-1][-1][-1], path[0]) < _MEETING:
            runs[-1].append(path[1:])
        else:
            runs.append([path])
    return [np.concatenate(run) for run in runs]


def chain_stroke(chain: Sequence[int], sharing: Collection[tuple[int, int]], leg: Leg) -> Stroke:
    """Returns a link from each cell of a chain to the last one before it with which it shares a side."""
    links = (
        (next(earlier for earlier in reversed(chain[:place]) if (earlier, chain[place]) in sharing), chain[place])
        for place in range(1, len(chain))
    )
    return Stroke(_joined([path for link in links for path in leg(*link)]), "chain", False)


def strokes_on(game: BoardGame, surface: Surface, sketch: Sketch, leg: Leg) -> list[Stroke]:
    """Returns a stroke for each of the game's lines."""
    own, chains = {mask_of(line): line for line in surface.lines}, chains_of(game)
    sharing, leg = set(surface.neighbours(corners=False)), cache(leg)
    can_be_plain = surface.geometry in ("plane", "hyperbolic") and surface.directions != "bent"
    strokes = []
    for line, mask in zip(game.lines, game.line_masks, strict=True):
        cells = own.get(mask, line)
        if mask in chains and len(cells) > 1:
            strokes.append(chain_stroke(cells, sharing, leg))
            continue
        steps = list(itertools.pairwise(cells))
        if mask in own:
            kind = "side" if sharing.issuperset(steps) else "diagonal"
        else:
            kind = "chain" if mask in chains else "added"
        if len(cells) == 1 or (kind == "added" and surface.geometry == "plane"):
            paths = thread(cells, sketch.centres, 0.6 * sketch.radii)
        else:
            paths = [path for step in steps for path in leg(*step)]
        strokes.append(Stroke(_joined(paths), kind, mask in own and can_be_plain))
    return strokes
