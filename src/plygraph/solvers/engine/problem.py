"""A game as the engine sees it: only the cells still empty at the start, renumbered from 0.

Plies count from the start here. An outcome is 1 for X, -1 for O and 0 for a draw.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import MARKS, PLAYERS, SIGNS, UNFINISHED, Goal, opponent
from plygraph.games.permutations import distinct
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.games.symmetry import group_of
from plygraph.solvers.engine.scores import PlyGoal
from plygraph.support.errors import TooLargeError

CELLS = 64  # holes included: in the engine and its tables, a set of cells is one 64-bit word


@dataclass(frozen=True, eq=False)
class Problem:
    """What is left of a game from one position, its origin. A set of cells is a mask."""

    origin: Position
    free: tuple[int, ...]  # the game's number for each cell here
    turns: str  # who moves at each ply
    x_lines: tuple[int, ...]  # the cells that each live line still needs, by its mark
    o_lines: tuple[int, ...]
    goal: Goal
    placing: str  # whose the marks are: own, shared or either
    openings: int  # the cells that the first move may take
    stacks: tuple[tuple[int, ...], ...]  # runs of cells that must be taken in order
    group: NDArray[np.uint8]
    depth: int  # the last ply

    @property
    def cells(self) -> int:
        """The number of empty cells at the origin."""
        return len(self.free)

    @property
    def everything(self) -> int:
        """The mask of all those cells."""
        return (1 << self.cells) - 1

    @property
    def gravity(self) -> bool:
        """Whether some cells must be taken before others."""
        return len(self.stacks) < self.cells

    def marks(self, ply: int) -> tuple[int, int]:
        """Returns how many moves X and O have made by this ply."""
        x = self.turns[:ply].count("X")
        return x, ply - x

    @property
    def moves_per_cell(self) -> int:
        """The number of moves on a cell: two where the mover chooses the mark, and otherwise one."""
        return len(MARKS[self.placing][0])

    def letters(self, ply: int) -> str:
        """Returns the marks that the mover may place."""
        return MARKS[self.placing][PLAYERS.index(self.turns[ply])]

    def lines(self, letter: str, ply: int) -> tuple[int, ...]:
        """Returns the lines of this mark that could decide the game at this ply."""
        if ply == 0:
            return ()
        # Scored lines count on the full board. Otherwise only the mark just placed can have made a line.
        could_decide = ply == self.cells if self.goal.scored else letter in self.letters(ply - 1)
        if not could_decide:
            return ()
        return self.x_lines if letter == "X" else self.o_lines

    def endings(self, ply: int) -> PlyGoal:
        """Returns the outcome at this ply if X has more lines, if O has, and if neither has."""

        def sign(outcome: str | None) -> int:
            return SIGNS[outcome] if outcome else UNFINISHED

        no_line = self.goal.full_board if ply == self.cells else None
        x_line, o_line = PLAYERS if self.goal.scored else (self.goal.x_line, self.goal.o_line)
        if self.placing != "own" and ply:  # a line of either mark is the last mover's
            x_line = o_line = self.goal.line_outcome(self.turns[ply - 1])
        return PlyGoal(x_line=sign(x_line), o_line=sign(o_line), no_line=sign(no_line))

    def allowed(self, ply: int) -> int:
        """Returns the cells that a move at this ply may take, if they are empty."""
        return self.everything if ply else self.openings

    def sequences(self, ply: int) -> int:
        """Returns the number of equally likely ways to make this many moves, without gravity, if play never stopped."""
        cells = self.openings.bit_count() * math.perm(self.cells - 1, ply - 1) if ply else 1
        return int(cells * self.moves_per_cell**ply)

    def position(self, x: int, o: int) -> Position:
        """Returns the game's position for these masks."""
        x, o = (mask_of(self.free[cell] for cell in cells_of(marks)) for marks in (x, o))
        return Position(self.origin.x | x, self.origin.o | o)


def problem_of(game: PlacingRules, position: Position | None = None) -> Problem:
    """Returns the problem of playing on from a position, by default the start, under the symmetries that fix it."""
    origin = game.start if position is None else position
    if len(game.names) > CELLS:
        raise TooLargeError(f"{game.name} is too large: it has {len(game.names)} cells, and {CELLS} can be enumerated.")
    ended = game.outcome(origin)
    free = () if ended else tuple(cells_of(game.playable & ~origin.taken))
    number = {cell: i for i, cell in enumerate(free)}

    def narrowed(mask: int) -> int:
        """Returns the free cells of a mask, by their numbers here."""
        return mask_of(number[cell] for cell in cells_of(mask) if cell in number)

    def open_lines(letter: str) -> tuple[int, ...]:
        """Returns what each live line of this mark still needs. Equal needs are one, unless lines are scored."""
        blocked = origin.marks(opponent(letter))
        needs = [narrowed(line) for line in game.deciding_lines(letter) if free and not line & blocked]
        return tuple(sorted(needs if game.goal.scored else set(needs)))

    renumber = np.zeros(len(game.names), dtype=np.uint16)
    renumber[list(free)] = range(len(free))
    fixing = group_of(game).fixing(origin)
    stacks = (tuple(number[cell] for cell in stack if cell in number) for stack in game.stacks)
    depth = len(free) if game.depth is None else game.start.ply + game.depth - origin.ply
    return Problem(
        origin=origin,
        free=free,
        turns="".join(game.mover_at(origin.ply + ply) for ply in range(len(free))),
        x_lines=open_lines("X"),
        o_lines=open_lines("O"),
        # A game that is over is a board with no cells left, whose outcome is known.
        goal=replace(game.goal, full_board=ended) if ended else game.goal,
        placing=game.marks,
        openings=narrowed(game.allowed(origin.ply)),
        stacks=tuple(stack for stack in stacks if stack),
        group=distinct(renumber[fixing[:, list(free)]]).astype(np.uint8),
        depth=max(0, min(depth, len(free))),
    )
