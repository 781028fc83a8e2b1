"""A game: a board with its rules, and what they say about one position.

Cells are numbered from 0 in the order of `Game.names`, holes included. A set of cells is a bit mask.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from plygraph.game.board import Board, Grid
from plygraph.game.goals import Goal
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.notation import find_cell, split_moves
from plygraph.game.outcomes import PLAYERS
from plygraph.game.position import Position
from plygraph.text.errors import VariantError


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    keys: Mapping[str, Any]  # the variant's keys with `base` resolved, as JSON values
    board: Board
    lines: tuple[tuple[int, ...], ...]  # after additions, removals and holes; cells in drawing order
    holes: int
    turns: str
    goal: Goal
    gravity: bool
    banned: int
    start: Position
    depth: int | None
    symmetry: str

    @property
    def names(self) -> tuple[str, ...]:
        return self.board.names

    @cached_property
    def playable(self) -> int:
        return (1 << len(self.names)) - 1 & ~self.holes

    @property
    def cut_short(self) -> bool:
        """Whether `depth` stops before the board is full. Every game may still have ended by then."""
        return self.depth is not None and self.start.ply + self.depth < self.playable.bit_count()

    @cached_property
    def line_masks(self) -> tuple[int, ...]:
        return tuple(mask_of(line) for line in self.lines)

    @cached_property
    def stacks(self) -> tuple[tuple[int, ...], ...]:
        """Runs of cells that must be taken in order: each column from the bottom, or each cell alone."""
        cells = cells_of(self.playable)
        if not (self.gravity and isinstance(self.board, Grid)):
            return tuple((cell,) for cell in cells)
        width = self.board.sides[1]
        columns = (tuple(c for c in reversed(cells) if c % width == column) for column in range(width))
        return tuple(column for column in columns if column)

    def mover(self, ply: int) -> str:
        if self.turns == "thue-morse":
            return "XO"[ply.bit_count() % 2]
        pattern = "XO" if self.turns == "alternate" else self.turns
        return pattern[ply % len(pattern)]

    def ending_lines(self, player: str) -> tuple[int, ...]:
        """The masks of the lines that end the game when this player completes one."""
        return self.line_masks if self.goal.line_outcome(player) else ()

    def completed_lines(self, position: Position) -> list[int]:
        """The masks of the lines that end the game in this position."""
        return [line for player in PLAYERS for line in self._completed_by(player, position)]

    def _completed_by(self, player: str, position: Position) -> list[int]:
        marks = position.marks(player)
        return [line for line in self.ending_lines(player) if marks & line == line]

    def outcome(self, position: Position) -> str | None:
        for player in PLAYERS:
            if self._completed_by(player, position):
                return self.goal.line_outcome(player)
        return self.goal.full_board if position.taken == self.playable else None

    def legal(self, position: Position) -> list[int]:
        """The cells that the next move may take, in order."""
        if self.outcome(position):
            return []
        tops = (next((cell for cell in stack if not position.taken >> cell & 1), None) for stack in self.stacks)
        allowed = self.allowed(position.ply)
        return sorted(cell for cell in tops if cell is not None and allowed >> cell & 1)

    def allowed(self, ply: int) -> int:
        """The cells that are not banned at this ply."""
        return self.playable if ply else self.playable & ~self.banned

    def after(self, position: Position, cell: int) -> Position:
        return position.marked(self.mover(position.ply), cell)

    def cell(self, name: str) -> int:
        return find_cell(self.names, name)

    def why_illegal(self, position: Position, player: str, cell: int) -> str | None:
        """`legal` decides; this only finds the words."""
        name, mover = self.names[cell], self.mover(position.ply)
        if player == mover and cell in self.legal(position):
            return None
        if outcome := self.outcome(position):
            return "the game is already over: " + ("a draw" if outcome == "draw" else f"{outcome} has won")
        if player != mover:
            return f"it is {mover}'s turn"
        if self.holes >> cell & 1:
            return f"cell {name} is a hole"
        if position.taken >> cell & 1:
            return f"cell {name} is taken"
        if not self.allowed(position.ply) >> cell & 1:
            return f"cell {name} is a banned opening"
        return f"with gravity, the cells below {name} must be taken first"

    def after_all(self, position: Position, cells: Iterable[int]) -> Position:
        return reduce(self.after, cells, position)

    def read_play(self, moves: str | Iterable[str] | None) -> list[int]:
        """The cells of these moves, typed as "X1 O13", which continue from the start."""
        position, cells = self.start, []
        for number, (player, name) in enumerate(split_moves("" if moves is None else moves), 1):
            cells.append(self.cell(name))
            if reason := self.why_illegal(position, player, cells[-1]):
                raise VariantError(f"move {number}, {player}{name}, is not legal: {reason}.")
            position = position.marked(player, cells[-1])
        return cells

    def play(self, moves: str | Iterable[str] | None) -> Position:
        return self.after_all(self.start, self.read_play(moves))

    def spell(self, position: Position) -> str:
        """The position as the tables write it: X, O, . or # for each cell."""
        marks = ((position.x, "X"), (position.o, "O"), (self.holes, "#"))
        return "".join(
            next((mark for cells, mark in marks if cells >> cell & 1), ".") for cell in range(len(self.names))
        )
