"""A game on a board of cells and lines, as a variant file describes it.

Cells are numbered from 0 in the order of `BoardGame.names`, holes included. A set of cells is a bit mask.
A *move* is the number of its cell. Only where the mover chooses the mark has a cell two: 2c for X, and 2c + 1 for O.
"""

import hashlib
import json
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any

from plygraph.games.boards import Board, Grid
from plygraph.games.game import Game
from plygraph.games.outcomes import MARKS, PLAYERS, Goal
from plygraph.games.pieces.movement import Movement, Path
from plygraph.games.position import Position, cells_of, find_cell, mask_of
from plygraph.support.errors import NotApplicableError


@dataclass(frozen=True, eq=False, kw_only=True)
class BoardGame(Game):
    """What all games on a board have. The rules of play are in its subclasses, `PlacingRules` and `PieceRules`."""

    name: str
    title: str
    description: str
    keys: Mapping[str, Any]  # the variant's keys with `base` resolved, as JSON values
    board: Board
    lines: tuple[tuple[int, ...], ...]  # after additions, removals and holes; cells in drawing order
    owners: tuple[str, ...]  # for each line, the marks that it counts for: XO, X or O
    holes: int  # the cells that are not in play
    turns: str  # alternate, thue-morse, or a pattern such as XOOX or X(OOXX), in which only the bracket repeats
    goal: Goal
    marks: str  # own, shared or either
    gravity: bool
    banned: int  # the cells that the first move may not take
    start_marks: Position
    depth: int | None
    symmetry: str  # geometric, full or none

    @property
    def movement(self) -> Movement | None:
        """Returns how its pieces move, if they do."""
        return None

    @property
    def paths(self) -> tuple[Path, ...]:
        """Returns the pairs of cells that are joined on the board, for pieces to move between."""
        return ()

    @property
    @abstractmethod
    def placing(self) -> "PlacingRules":
        """Returns the game of only placing marks on this board, which may be this very game."""

    @property
    @abstractmethod
    def changing(self) -> int:
        """Returns the cells whose contents can change in play."""

    @abstractmethod
    def marks_in(self, position: Any) -> Position:
        """Returns the cells that hold each mark, without whatever else the position says."""

    def symmetry_constraints(self) -> list[list[int]]:
        """Returns the families of sets, besides the lines, that a symmetry must map onto themselves."""
        lower_parts: list[int] = []
        if self.gravity:  # to keep the order within each column is to keep the columns' lower parts
            lower_parts = [mask_of(stack[: top + 1]) for stack in self.stacks for top in range(len(stack))]
        return [[self.holes], [self.banned], [self.start_marks.x], [self.start_marks.o], lower_parts]

    # In words: what each class of game adds to its rulebook

    @abstractmethod
    def start_in_words(self) -> str:
        """Returns the marks that are on the board at the start."""

    @abstractmethod
    def move_clauses(self) -> list[str]:
        """Returns a short clause for each way in which its moves differ from tic-tac-toe's."""

    @abstractmethod
    def move_sentences(self) -> list[str]:
        """Returns the sentences that say what a move does."""

    @abstractmethod
    def goal_sentences(self) -> list[str]:
        """Returns the sentences that say how the game ends, and who wins."""

    # The board and its moves

    def stored_keys(self) -> dict[str, Any]:
        """Returns the game's keys with its description. From these, `from_stored` makes the same game."""
        keys = keys_of(self)
        if self.description:
            keys["description"] = self.description
        return keys

    @property
    def digest(self) -> str:
        rules = [self.holes, self.turns, astuple(self.goal), self.stacks, self.banned, self.start_marks, self.depth]
        content = [self.keys, self.names, sorted(self.line_masks), self.symmetry, *rules]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()

    @property
    def first_ply(self) -> int:
        return self.start_marks.ply

    @property
    def introduction(self) -> str:
        return f"{self.board.label}: {self.rules}"

    def as_typed(self, position: Any, move: str) -> str:
        return self.mover(position) + move

    @property
    def names(self) -> tuple[str, ...]:
        return self.board.names

    @cached_property
    def playable(self) -> int:
        """Returns the cells that are not holes."""
        every_cell = (1 << len(self.names)) - 1
        return every_cell & ~self.holes

    @cached_property
    def line_masks(self) -> tuple[int, ...]:
        return tuple(mask_of(line) for line in self.lines)

    @property
    def dead_cells(self) -> int:
        """Returns the playable cells that lie on no line."""
        return self.playable & ~reduce(or_, self.line_masks, 0)

    @cached_property
    def stacks(self) -> tuple[tuple[int, ...], ...]:
        """Returns runs of cells that must be taken in order: each column from the bottom, or each cell alone."""
        cells = cells_of(self.playable)
        if not (self.gravity and isinstance(self.board, Grid)):
            return tuple((cell,) for cell in cells)
        width = self.board.sides[1]
        columns = (tuple(c for c in reversed(cells) if c % width == column) for column in range(width))
        return tuple(column for column in columns if column)

    @cached_property
    def _turn_pattern(self) -> tuple[str, str]:
        """Returns the movers who come once, and then those who repeat."""
        pattern = "XO" if self.turns == "alternate" else self.turns
        once, _, repeated = pattern.removesuffix(")").rpartition("(")
        return once, repeated

    def mover_at(self, ply: int) -> str:
        """Returns who moves after this many plies."""
        if self.turns == "thue-morse":
            return "XO"[ply.bit_count() % 2]
        once, repeated = self._turn_pattern
        if ply < len(once):
            return once[ply]
        return repeated[(ply - len(once)) % len(repeated)]

    @cached_property
    def alternates(self) -> bool:
        return all(self.mover_at(ply) != self.mover_at(ply + 1) for ply in range(self.playable.bit_count() - 1))

    def letters(self, ply: int) -> str:
        """Returns the marks that the mover may place."""
        return MARKS[self.marks][PLAYERS.index(self.mover_at(ply))]

    @cached_property
    def moves_per_cell(self) -> int:
        """Returns 2 if the mover chooses the mark, and otherwise 1."""
        return len(MARKS[self.marks][0])

    @cached_property
    def move_names(self) -> tuple[str, ...]:
        if self.moves_per_cell == 1:
            return self.names
        return tuple(f"{name}={letter}" for name in self.names for letter in "XO")

    def moves_on(self, cell: int) -> range:
        return range(cell * self.moves_per_cell, (cell + 1) * self.moves_per_cell)

    def cell_of(self, move: int) -> int:
        return move // self.moves_per_cell

    def letter_of(self, move: int, ply: int) -> str:
        """Returns the mark that this move places, if it is made at this ply."""
        return self.letters(ply)[move % self.moves_per_cell]

    def as_moves(self, cells: int, letters: str = "XO") -> int:
        """Returns the moves that put these marks on these cells, as a mask."""
        if self.moves_per_cell == 1:
            return cells
        return mask_of(self.moves_on(cell)["XO".index(letter)] for cell in cells_of(cells) for letter in letters)

    @cached_property
    def move_stacks(self) -> tuple[tuple[int, ...], ...]:
        """Returns `stacks` with moves in place of cells, and so each once for each mark."""
        choices = range(self.moves_per_cell)
        return tuple(tuple(self.moves_on(cell)[i] for cell in stack) for stack in self.stacks for i in choices)

    @cached_property
    def _lines_by_letter(self) -> dict[str, tuple[int, ...]]:
        owned = list(zip(self.line_masks, self.owners, strict=True))
        return {letter: tuple(line for line, owners in owned if letter in owners) for letter in "XO"}

    def lines_of(self, letter: str) -> tuple[int, ...]:
        """Returns the masks of the lines that this mark can make, whatever the goal."""
        return self._lines_by_letter[letter]

    def ending_lines(self, letter: str) -> tuple[int, ...]:
        """Returns the masks of the lines that end the game when this mark makes them."""
        placed = any(letter in letters for letters in MARKS[self.marks])
        return self.lines_of(letter) if placed and self.goal.line_outcome(letter) else ()

    def deciding_lines(self, letter: str) -> tuple[int, ...]:
        """Returns the masks of this mark's lines that bear on the outcome, by ending the game or by scoring."""
        return self.lines_of(letter) if self.goal.scored else self.ending_lines(letter)

    @cached_property
    def _deciding_by_letter(self) -> dict[str, tuple[int, ...]]:
        return {letter: self.deciding_lines(letter) for letter in "XO"}

    def _completed(self, letter: str, marks: int) -> list[int]:
        return [line for line in self._deciding_by_letter[letter] if marks & line == line]

    def completed_lines(self, position: Position) -> list[int]:
        """Returns the masks of the lines in this position that bear on the outcome."""
        return self._completed("X", position.x) + self._completed("O", position.o)

    def allowed(self, ply: int) -> int:
        """Returns the cells that are not banned at this ply."""
        return self.playable if ply else self.playable & ~self.banned

    def cell(self, name: str) -> int:
        """Returns the number of the cell with this name."""
        return find_cell(self.names, name)

    def spell(self, position: Any) -> str:
        return self.spell_marks(self.marks_in(position))

    def spell_marks(self, position: Position) -> str:
        """Returns X, O, . or # for each cell."""
        board = ["."] * len(self.names)
        every_cell = (1 << len(board)) - 1
        for cells, mark in ((self.holes, "#"), (position.o, "O"), (position.x, "X")):
            for cell in cells_of(cells & every_cell):
                board[cell] = mark
        return "".join(board)


class PlacingRules(BoardGame):
    """The rules of a game in which every move adds a mark, on numbered moves. Proofs and heuristics work on these."""

    @property
    def only_places(self) -> bool:
        return True

    @property
    def placing(self) -> "PlacingRules":
        return self

    @property
    def changing(self) -> int:
        return self.playable & ~self.start.taken

    @property
    def cut_short(self) -> bool:
        """Returns whether `depth` stops before the board is full. Every game may still have ended by then."""
        return self.depth is not None and self.start.ply + self.depth < self.playable.bit_count()

    @property
    def start(self) -> Position:
        return self.start_marks

    def marks_in(self, position: Position) -> Position:
        return position

    def mover(self, position: Position) -> str:
        return self.mover_at(position.ply)

    def moves(self, position: Position) -> dict[str, Position]:
        return {self.move_names[move]: self.after(position, move) for move in self.legal(position)}

    def outcome(self, position: Position) -> str | None:
        x_lines, o_lines = len(self._completed("X", position.x)), len(self._completed("O", position.o))
        leader = "X" if x_lines > o_lines else "O"
        if x_lines != o_lines and not self.goal.scored:
            line_maker = leader if self.marks == "own" else self.mover_at(position.ply - 1)
            return self.goal.line_outcome(line_maker)
        if position.taken != self.playable:
            return None
        return self.goal.full_board if x_lines == o_lines else leader

    def legal(self, position: Position) -> list[int]:
        """Returns the moves that may come next, in order."""
        if self.outcome(position):
            return []
        taken, allowed = position.taken, self.allowed(position.ply)
        moves: list[int] = []
        for stack in self.stacks:
            for cell in stack:
                if not taken >> cell & 1:  # the lowest empty cell
                    if allowed >> cell & 1:
                        moves += self.moves_on(cell)
                    break
        return sorted(moves)

    def after(self, position: Position, move: int) -> Position:
        """Returns the position that a move makes, without asking whether it is legal."""
        return position.marked(self.letter_of(move, position.ply), self.cell_of(move))

    def why_illegal(self, position: Position, player: str, move: int) -> str | None:
        """Says why this player can't make this move, or returns None if they can."""
        cell, mover = self.cell_of(move), self.mover_at(position.ply)
        name = self.names[cell]
        if player == mover and move in self.legal(position):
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

    def after_all(self, position: Position, moves: Iterable[int]) -> Position:
        return reduce(self.after, moves, position)

    def written(self, moves: Iterable[int], ply: int) -> str:
        """Returns the moves as a text such as "X1 O13". The first is made at this ply."""
        return " ".join(self.mover_at(ply + i) + self.move_names[move] for i, move in enumerate(moves))


def with_cells(game: Game) -> BoardGame:
    """Returns the game, for what needs cells and lines, or else refuses it."""
    if not isinstance(game, BoardGame):
        raise NotApplicableError(
            f"this needs a board of cells and lines, and {game.name} has none.",
            "'plygraph solve' gives its value, and 'plygraph explain' says why.",
        )
    return game


def with_placing(game: Game, what: str = "this") -> PlacingRules:
    """Returns the game, for what needs every move to add a mark, or else refuses it."""
    if not isinstance(game := with_cells(game), PlacingRules):
        raise NotApplicableError(
            f"{what} needs a game in which every move adds a mark, and in {game.name} the pieces move.",
            "'plygraph solve' finds who wins, and 'plygraph explain' says why.",
        )
    return game


def keys_of(game: BoardGame) -> dict[str, Any]:
    """Returns the JSON values from which `from_keys` makes the same game."""
    keys = {"name": game.name}
    if game.title != game.name:
        keys["title"] = game.title
    return {**keys, **game.keys}


def same_play(one: BoardGame, other: BoardGame) -> bool:
    """Returns whether the two have the same cells, moves and outcomes, however they were written and reduced."""

    def play(game: BoardGame) -> list[Any]:
        lines = [sorted(game.lines_of(letter)) for letter in "XO"]
        movers = [game.mover_at(ply) for ply in range(len(game.names))]
        rules = [game.goal, game.marks, game.stacks, game.banned, game.start_marks, game.depth, game.movement]
        return [game.names, lines, movers, *rules]

    return play(one) == play(other)
