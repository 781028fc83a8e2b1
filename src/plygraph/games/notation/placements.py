"""Reads positions as people type them, where every move adds a mark. `docs/usage.md` lists the spellings.

Every reading of a text is tried. If two are legal and give different positions, the text is refused.
"""

import contextlib
import itertools
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from plygraph.games.board_game import BoardGame, PlacingRules
from plygraph.games.boards import Grid
from plygraph.games.notation.boards import (
    looks_like_a_board,
    read_typed_board,
    refuse_a_board_of_numbers,
    uses_usual_signs,
)
from plygraph.games.notation.cells import (
    Token,
    find_square,
    first_unknown_word,
    readings,
    square_of,
    why_no_cell,
    with_square,
)
from plygraph.games.notation.moves import Notation, Word, ambiguous, follow, read_moves
from plygraph.games.outcomes import PLAYERS
from plygraph.games.position import Position, cells_of, read_board
from plygraph.games.reachability import reachable, reached_from_start
from plygraph.support.errors import VariantError, quote

_LONGEST_EXAMPLE = 64  # a board of more cells than this is too long to show in a message


class TypedPlacement(NamedTuple):
    """A position that was typed, with the moves that made it."""

    position: Position
    moves: list[int] | None  # from the start; None for a board, which gives no order


def as_text(typed: Any) -> str:
    """Returns a typed position as text. A list becomes its items in a row, and a list of lists the rows of a board."""
    if typed is None or isinstance(typed, str):
        return unicodedata.normalize("NFC", typed or "")
    if not isinstance(typed, Iterable):
        raise VariantError(f"{quote(typed)} is not a position. Write it as text, such as 'X5 O1' or '5 1'.")
    items = list(typed)
    parts = []
    for item in items:
        if isinstance(item, Iterable) and not isinstance(item, str):
            parts.append("|".join(map(_cell_as_text, item)))
        elif item in (None, "") and len(items) > 1:
            parts.append(".")
        else:
            parts.append(str(item))
    are_rows = any("|" in part for part in parts)
    return unicodedata.normalize("NFC", "\n".join(parts) if are_rows else " ".join(parts))


def _cell_as_text(cell: Any) -> str:
    """Returns a space for None or an empty text. A zero is kept, as it may stand for O."""
    return "0" if cell == 0 else str(cell or " ")


class _PlayerMove(NamedTuple):
    """A move, with the player who makes it."""

    player: str
    move: int


class _PlayNotation(Notation[Position, _PlayerMove, Token]):
    """The notation of legal play from a position."""

    def __init__(self, game: PlacingRules, start: Position) -> None:
        self.game, self.start = game, start

    def readings(self, text: str) -> list[list[Word[Token]]]:
        return readings(self.game, text)

    def moves(self, position: Position) -> dict[_PlayerMove, Position]:
        game, mover = self.game, self.game.mover_at(position.ply)
        return {_PlayerMove(mover, move): game.after(position, move) for move in game.legal(position)}

    def name(self, position: Position, move: _PlayerMove) -> str:
        return move.player + self.game.move_names[move.move]

    def spellings(self, position: Position, move: _PlayerMove) -> list[Token]:
        game, cell = self.game, self.game.cell_of(move.move)
        # The player may be left out if it is their turn, and the mark if it is the player's own letter.
        players = [move.player, ""] if move.player == game.mover_at(position.ply) else [move.player]
        letters = [""]
        if game.moves_per_cell > 1:
            letter = game.letter_of(move.move, position.ply)
            letters = [letter, ""] if letter == move.player else [letter]
        tokens = [Token(player, cell, letter=letter) for player in players for letter in letters]
        if game.gravity:
            column = cell % self._width
            if self._landing(position, column) == cell:
                tokens += [token._replace(cell=None, column=column) for token in tokens]
        return tokens

    @property
    def _width(self) -> int:
        assert isinstance(self.game.board, Grid)
        return self.game.board.sides[1]

    def _landing(self, position: Position, column: int) -> int | None:
        """Returns the lowest empty cell of a column."""
        empty = self.game.playable & ~position.taken
        top_down = range(column, len(self.game.names), self._width)
        return max((cell for cell in top_down if empty >> cell & 1), default=None)

    def refusal(self, position: Position, word: Word[Token], number: int) -> VariantError:
        game, token = self.game, word.meanings[0]
        player, cell = token.player or game.mover_at(position.ply), token.cell
        if cell is None:
            assert token.column is not None
            if (cell := self._landing(position, token.column)) is None:
                return VariantError(f"move {number} is not legal: column {token.column + 1} is full.")
        if token.letter and game.moves_per_cell == 1:
            return VariantError(f"'={token.letter}' chooses a mark, which only 'marks: either' allows. Leave it out.")
        choice = PLAYERS.index(token.letter or player) if game.moves_per_cell > 1 else 0
        move = game.moves_on(cell)[choice]
        return VariantError(self._why_illegal(position, _PlayerMove(player, move), number))

    def _why_illegal(self, position: Position, mark: _PlayerMove, number: int) -> str:
        game = self.game
        player, move = mark
        name = with_square(game, game.move_names[move])
        reason = game.why_illegal(position, player, move)
        sentence = f"move {number}, {player}{name}, is not legal: {reason}."
        if not position.ply and player != game.mover_at(0):
            sentence += f" To let {player} move first, set the key 'turns', as in 'turns: {player}{game.mover_at(0)}'."
        return sentence


class _ArrangementNotation(_PlayNotation):
    """The notation of marks that are put on any empty cells, in any order."""

    def moves(self, position: Position) -> dict[_PlayerMove, Position]:
        game, made = self.game, {}
        for cell, player in itertools.product(cells_of(game.playable & ~position.taken), PLAYERS):
            for move in game.moves_on(cell):
                letter = player if game.marks == "own" else game.letter_of(move, 0)
                made[_PlayerMove(player, move)] = position.marked(letter, cell)
        return made

    def _why_illegal(self, position: Position, mark: _PlayerMove, number: int) -> str:
        cell = self.game.cell_of(mark.move)
        fault = "is a hole; choose another" if self.game.holes >> cell & 1 else "is marked twice; keep one"
        return f"the cell {self.game.names[cell]} {fault}."


def _examples(game: PlacingRules) -> str:
    """Returns a sentence that shows how to write a position of this game."""
    position, moves = game.start, list[int]()
    while len(moves) < 2 and (legal := game.legal(position)):
        moves.append(legal[len(legal) // 2])
        position = game.after(position, moves[-1])
    written = game.written(moves, game.start.ply) or f"X{game.names[0]}"
    if len(game.names) > _LONGEST_EXAMPLE:
        return f"Write moves, such as '{written}'."
    return f"Write moves, such as '{written}', or a board, such as '{game.spell(position)}'."


def _candidates(notation: _PlayNotation, text: str) -> list[TypedPlacement]:
    """Returns all that the text could mean. Raises VariantError if that is nothing."""
    game = notation.game
    records, faults = read_moves(notation, text)
    found = [TypedPlacement(record.position, [step.move.move for step in record.steps]) for record in records]
    # With an unusual sign for a blank, it is tried as a board only if it is nothing like moves.
    looks_like_moves = bool(records or faults)
    if looks_like_a_board(text) and (uses_usual_signs(text) or not looks_like_moves):
        try:
            found += [TypedPlacement(position, None) for position in read_typed_board(game, text)]
        except VariantError as fault:
            if uses_usual_signs(text) or len(text) >= len(game.names):
                faults.append(fault)
    if found:
        return found
    refuse_a_board_of_numbers(game, text, _examples(game))
    if faults:
        raise faults[0]
    word = first_unknown_word(game, text)
    raise VariantError(f"{quote(word)} is not a move{why_no_cell(game, word)} {_examples(game)}")


def _unmistakable(notation: _PlayNotation, typed: TypedPlacement) -> str:
    """Returns a way to write the position that has no other reading."""
    game, ply, moves = notation.game, notation.start.ply, typed.moves or []
    bare_cells = [game.move_names[move] for move in moves]
    squares = [f"{game.mover_at(ply + i)}{square_of(game, game.cell_of(move))}" for i, move in enumerate(moves)]
    for text in (game.written(moves, ply), " ".join(bare_cells), " ".join(squares)):
        with contextlib.suppress(VariantError):
            if {each.position for each in _candidates(notation, text)} == {typed.position}:
                return text
    return game.spell(typed.position)


def _read(notation: _PlayNotation, typed: Any, is_legal: Callable[[TypedPlacement], bool]) -> TypedPlacement:
    """Returns the legal reading or, if there is none, the only one."""
    text = as_text(typed)
    found = _candidates(notation, text)
    legal = [each for each in found if is_legal(each)] if len(found) > 1 else found
    first, *others = legal or found
    if other := next((each for each in others if each.position != first.position), None):
        if not legal and not isinstance(notation, _ArrangementNotation):
            return first  # whose fault the caller names
        raise ambiguous(text, _unmistakable(notation, first), _unmistakable(notation, other))
    return first


def why_unreachable(game: PlacingRules, position: Position) -> str | None:
    """Says why play from the empty board can't reach a position, or returns None if it can."""
    x, o = (marks.bit_count() for marks in position)
    x_due = sum(game.mover_at(ply) == "X" for ply in range(x + o))
    if game.marks == "shared" and o:
        return "both players place X marks, so the board can hold no O"
    if game.marks == "own" and x != x_due:
        return f"{x} X and {o} O don't fit the turn order, which gives {x_due} X and {x + o - x_due} O by then"
    if reachable(game, position):
        return None
    faults = []
    if game.completed_lines(position) and not game.goal.scored:
        faults.append("plays on after a line has ended the game")
    if game.banned:
        faults.append("opens on a banned cell")
    if game.gravity:
        faults.append("defies gravity")
    return "every order of its marks " + " or ".join(faults)


def read_typed(game: PlacingRules, typed: Any) -> TypedPlacement:
    """Reads moves that continue from the start, or a board that play reaches from there."""

    def is_legal(read: TypedPlacement) -> bool:
        return read.moves is not None or reached_from_start(game, read.position)

    start = game.start
    read = _read(_PlayNotation(game, start), typed, is_legal)
    if is_legal(read):
        return read
    lacks_a_starting_mark = start.x & ~read.position.x or start.o & ~read.position.o
    if lacks_a_starting_mark:
        reason = f"it starts from {game.spell(start)}"
    else:
        no_order = f"no order of the other marks is legal after {game.spell(start)}"
        reason = why_unreachable(game, read.position) or no_order
    raise VariantError(f"play in {game.name} does not reach {game.spell(read.position)}: {reason}.")


def read_position(game: PlacingRules, typed: Any) -> Position:
    return read_typed(game, typed).position


def read_arrangement(game: PlacingRules, typed: Any, under: Position) -> TypedPlacement:
    """Reads any board, or any marks in any order that are added to those of `under`. Play need not reach it."""
    return _read(_ArrangementNotation(game, under), typed, lambda read: reachable(game, read.position))


def read_marks(game: PlacingRules, typed: Any) -> Position:
    """Reads any board, or any marks in any order on the empty board."""
    return read_arrangement(game, typed, Position()).position


def read_stored_marks(game: PlacingRules, text: str) -> Position:
    """Reads a `start` that plygraph wrote down: marks such as X5 O1 or, where they are nobody's own, a board."""
    if game.marks != "own":
        return read_board(text)
    marks = [Word(word, [Token(word[0], game.cell(word[1:]))]) for word in text.split()]
    return follow(_ArrangementNotation(game, Position()), marks)[0].position


def read_cell(game: BoardGame, name: Any) -> int:
    """Returns the cell with this name or, on a grid, on this square."""
    text = as_text(str(name))
    square = None if text in game.names else find_square(game, text)
    return game.cell(text) if square is None else square
