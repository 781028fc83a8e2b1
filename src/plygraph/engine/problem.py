"""A game as the engine sees it: only the cells still empty at the start, renumbered from 0.

Plies count from the start here. An outcome is 1 for X, -1 for O and 0 for a draw.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from plygraph.game.goals import GOALS
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.outcomes import SIGNS
from plygraph.game.permutations import distinct, keeping
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.symmetry import group_of


@dataclass(frozen=True, eq=False)
class Problem:
    origin: Position
    free: tuple[int, ...]  # the game's number for each cell here
    turns: str  # who moves at each ply
    x_lines: tuple[int, ...]  # what each player still needs to complete a line
    o_lines: tuple[int, ...]
    x_line_outcome: int
    o_line_outcome: int
    full_outcome: int
    openings: int  # the cells that the first move may take
    stacks: tuple[tuple[int, ...], ...]  # runs of cells that must be taken in order
    group: NDArray[np.uint8]
    depth: int  # the last ply

    @property
    def cells(self) -> int:
        return len(self.free)

    @property
    def everything(self) -> int:
        return (1 << self.cells) - 1

    @property
    def gravity(self) -> bool:
        return len(self.stacks) < self.cells

    def marks(self, ply: int) -> tuple[int, int]:
        x = self.turns[:ply].count("X")
        return x, ply - x

    def allowed(self, ply: int) -> int:
        return self.everything if ply else self.openings

    def sequences(self, ply: int) -> int:
        """Without gravity: the equally likely ways to make this many moves, if play never stopped."""
        return self.openings.bit_count() * math.perm(self.cells - 1, ply - 1) if ply else 1

    def position(self, x: int, o: int) -> Position:
        """The game's position for these masks."""
        x, o = (mask_of(self.free[cell] for cell in cells_of(marks)) for marks in (x, o))
        return Position(self.origin.x | x, self.origin.o | o)


def problem_of(game: Game, position: Position | None = None) -> Problem:
    """The problem of playing on from a position, by default the start, under the symmetries that fix it."""
    origin = game.start if position is None else position
    ended = game.outcome(origin)
    free = () if ended else tuple(cells_of(game.playable & ~(origin.x | origin.o)))
    number = {cell: i for i, cell in enumerate(free)}

    def narrowed(mask: int) -> int:
        return mask_of(number[cell] for cell in cells_of(mask) if cell in number)

    def open_lines(blocked: int) -> tuple[int, ...]:
        return tuple(sorted({narrowed(line) for line in game.line_masks if free and not line & blocked}))

    x_line, o_line, full = GOALS[game.goal]
    renumber = np.zeros(len(game.names), dtype=np.uint8)
    renumber[list(free)] = range(len(free))
    fixing = keeping(keeping(group_of(game).elements, [origin.x]), [origin.o])
    stacks = (tuple(number[cell] for cell in stack if cell in number) for stack in game.stacks)
    depth = len(free) if game.depth is None else game.start.ply + game.depth - origin.ply
    return Problem(
        origin=origin,
        free=free,
        turns="".join(game.mover(origin.ply + ply) for ply in range(len(free))),
        x_lines=open_lines(origin.o),
        o_lines=open_lines(origin.x) if o_line else (),
        x_line_outcome=SIGNS[x_line],
        o_line_outcome=SIGNS[o_line or full],
        full_outcome=SIGNS[ended or full],
        openings=narrowed(game.playable if origin.ply else game.playable & ~game.banned),
        stacks=tuple(stack for stack in stacks if stack),
        group=distinct(renumber[fixing[:, list(free)]]),
        depth=max(0, min(depth, len(free))),
    )
