"""The symmetries by which a player might copy the opponent's moves."""

from dataclasses import replace

import numpy as np

from plygraph.game import symmetry
from plygraph.game.permutations import Permutations
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.proof.kernels.workspace import MIRRORS, SYMMETRIES
from plygraph.proof.question import Question, lemmas_for

_BUDGET = 20_000_000  # for the symmetries of a board with no geometry


def mirrors_for(game: PlacingRules) -> Permutations:
    """Returns the empty board's symmetries that are their own inverses, as they act on moves.

    Those that move most cells come first. Where the mover chooses the mark, each comes twice: copying the mark, and
    changing it.
    """
    if not lemmas_for(game, Question("X", 0)).mirror:
        return np.zeros((0, len(game.move_names)), int)
    empty = replace(game, start_marks=Position(), banned=0)
    elements = symmetry.geometric(empty)
    if elements is None:
        elements, _ = symmetry.full(empty, budget=_BUDGET, most=SYMMETRIES)
    cells = np.arange(len(game.names))
    moved = (elements != cells).sum(axis=1)
    squares = np.take_along_axis(elements, elements, 1)
    involutions = np.flatnonzero((squares == cells).all(axis=1) & (moved > 0))
    chosen = involutions[np.argsort(-moved[involutions], kind="stable")][: MIRRORS // game.moves_per_cell]
    on_moves = symmetry.on_moves(game, elements[chosen])
    return np.vstack([on_moves ^ twin for twin in range(game.moves_per_cell)])
