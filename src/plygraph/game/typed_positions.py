"""The one reader of positions as people type them. `docs/usage.md` lists the spellings.

Every reading of a text is tried. If two are legal and give different positions, the text is refused.
"""

import contextlib
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from plygraph.game.board import Grid
from plygraph.game.notation import find_cell, read_board
from plygraph.game.position import Position
from plygraph.game.reachability import reachable, reached_from_start
from plygraph.game.rules import Game
from plygraph.game.squares import find_square, square_of, with_square
from plygraph.game.typed_boards import looks_like_a_board, read_typed_board, uses_usual_signs
from plygraph.game.typed_moves import Reading, Token, meanings, readings, resolved, words_of
from plygraph.text.errors import VariantError, quote

_MOST_READINGS = 64  # that are followed at once, where spellings are mixed


class Typed(NamedTuple):
    position: Position
    moves: list[int] | None  # from the start; None for a board, which gives no order


def as_text(typed: Any) -> str:
    """A list is its items in a row, and a list of lists is the rows of a board."""
    if typed is None or isinstance(typed, str):
        return unicodedata.normalize("NFC", typed or "")
    if not isinstance(typed, Iterable):
        raise VariantError(f"{quote(typed)} is not a position. Write it as text, such as 'X5 O1' or '5 1'.")
    items = list(typed)
    parts = [
        "|".join(str(cell or " ") if cell != 0 else "0" for cell in item)
        if isinstance(item, Iterable) and not isinstance(item, str)
        else str("." if item in (None, "") and len(items) > 1 else item)
        for item in items
    ]
    return unicodedata.normalize("NFC", ("\n" if any("|" in part for part in parts) else " ").join(parts))


def _unreadable(game: Game, text: str) -> VariantError:
    position, moves = game.start, list[int]()
    while len(moves) < 2 and (legal := game.legal(position)):
        moves.append(legal[len(legal) // 2])
        position = game.after(position, moves[-1])
    forms = f"Write moves, such as '{game.written(moves, game.start.ply) or 'X' + game.names[0]}'"
    forms += f", or a board, such as '{game.spell(position)}'." if len(game.names) <= 64 else "."
    numbers = re.split(r"[][(){}|/\s,;]+", text.replace("−", "-").strip("[](){} \n"))
    if len(numbers) == len(game.names) > 3 and set(numbers) <= {"-1", "0", "1", "+1", "2"}:
        return VariantError(f"a matrix of numbers doesn't say which is X, which is O and which is empty. {forms}")
    word = next((word for word in words_of(game, text) if not meanings(game, word)), text)
    if re.fullmatch(r"[XOxo]?0|[0-9]*0[0-9]*", word) and (len(game.names) < 10 or word.lstrip("XOxo") == "0"):
        return VariantError(
            f"{quote(word)} is not a move: {'columns' if game.gravity else 'cells'} count from 1. {forms}"
        )
    if game.gravity and word.isdigit() and isinstance(game.board, Grid):
        return VariantError(f"{quote(word)} is not a move: the columns are 1 to {game.board.sides[1]}. {forms}")
    if word.isdigit() or (word[0] in "XOxo" and word[1:]):
        try:
            find_cell(game.names, word if word.isdigit() else word[1:])
        except VariantError as error:
            return VariantError(f"{error} {forms}")
    return VariantError(f"{quote(word)} is not a move. {forms}")


_Move = Callable[[Game, Position, Token], tuple[int, Position]]  # gives the move, and the position after it


def _played(game: Game, position: Position, token: Token) -> tuple[int, Position]:
    player, move = resolved(game, position, token)
    if reason := game.why_illegal(position, player, move):
        number, name = position.ply - game.start.ply + 1, with_square(game, game.move_names[move])
        raise VariantError(f"move {number}, {player}{name}, is not legal: {reason}.")
    return move, game.after(position, move)


def _placed(game: Game, position: Position, token: Token) -> tuple[int, Position]:
    player, move = resolved(game, position, token)
    cell = game.cell_of(move)
    if game.holes >> cell & 1:
        raise VariantError(f"the cell {game.names[cell]} is a hole; choose another.")
    if position.taken >> cell & 1:
        raise VariantError(f"the cell {game.names[cell]} is marked twice; keep one.")
    return move, position.marked(player if game.marks == "own" else game.letter_of(move, 0), cell)


def _follow(game: Game, reading: Reading, origin: Position, step: _Move) -> list[Typed]:
    """Where the reading can lead. Raises VariantError if it leads nowhere."""
    reached: dict[Position, list[int]] = {origin: []}
    for tokens in reading:
        onward: dict[Position, list[int]] = {}
        faults = []
        for position, token in itertools.product(list(reached)[:_MOST_READINGS], tokens):
            try:
                move, after = step(game, position, token)
                onward.setdefault(after, [*reached[position], move])
            except VariantError as fault:
                faults.append(fault)
        if not onward:
            raise faults[0]
        reached = onward
    return [Typed(*each) for each in reached.items()]


def _candidates(game: Game, text: str, origin: Position, step: _Move) -> list[Typed]:
    """All that the text could mean. Raises VariantError if that is nothing."""
    found, faults, as_moves = [], [], readings(game, text)
    for reading in as_moves:
        try:
            found += _follow(game, reading, origin, step)
        except VariantError as fault:
            faults.append(fault)
    if looks_like_a_board(text) and (uses_usual_signs(text) or not as_moves):
        try:
            found += [Typed(position, None) for position in read_typed_board(game, text)]
        except VariantError as fault:
            faults += [fault] if uses_usual_signs(text) or len(text) >= len(game.names) else []
    if not found:
        raise faults[0] if faults else _unreadable(game, text)
    return found


def _unmistakable(game: Game, typed: Typed, origin: Position, step: _Move) -> str:
    """A way to write it that has no other reading."""
    moves = typed.moves or []
    written = game.written(moves, origin.ply)
    squares = (f"{game.mover(origin.ply + i)}{square_of(game, game.cell_of(move))}" for i, move in enumerate(moves))
    for text in (written, " ".join(game.move_names[move] for move in moves), " ".join(squares)):
        with contextlib.suppress(VariantError):
            if {each.position for each in _candidates(game, text, origin, step)} == {typed.position}:
                return text
    return game.spell(typed.position)


def _read(game: Game, typed: Any, origin: Position, step: _Move, is_legal: Callable[[Typed], bool]) -> Typed:
    """The legal reading or, if there is none, the only one."""
    text = as_text(typed)
    found = _candidates(game, text, origin, step)
    legal = [each for each in found if is_legal(each)] if len(found) > 1 else found
    first, *others = legal or found
    if other := next((each for each in others if each.position != first.position), None):
        if not legal and step is _played:
            return first  # whose fault the caller names
        one, two = (_unmistakable(game, each, origin, step) for each in (first, other))
        raise VariantError(f"{quote(text)} is ambiguous: it could be '{one}' or '{two}'. Write the one that you mean.")
    return first


def why_unreachable(game: Game, position: Position) -> str | None:
    """From the empty board."""
    x, o = (marks.bit_count() for marks in position)
    x_due = sum(game.mover(ply) == "X" for ply in range(x + o))
    if game.marks == "shared" and o:
        return "both players place X marks, so the board can hold no O"
    if game.marks == "own" and x != x_due:
        return f"{x} X and {o} O don't fit the turn order, which gives {x_due} X and {x + o - x_due} O by then"
    if reachable(game, position):
        return None
    faults = [
        ("plays on after a line has ended the game", game.completed_lines(position) and not game.goal.scored),
        ("opens on a banned cell", game.banned),
        ("defies gravity", game.gravity),
    ]
    return "every order of its marks " + " or ".join(fault for fault, possible in faults if possible)


def read_typed(game: Game, typed: Any) -> Typed:
    """Moves that continue from the start, or a board that play reaches from there."""
    game.require_placement("a proof")

    def is_legal(read: Typed) -> bool:
        return read.moves is not None or reached_from_start(game, read.position)

    read, start = _read(game, typed, game.start, _played, is_legal), game.start
    if not is_legal(read):
        lacking = start.x & ~read.position.x or start.o & ~read.position.o
        reason = f"it starts from {game.spell(start)}" if lacking else why_unreachable(game, read.position)
        reason = reason or f"no order of the other marks is legal after {game.spell(start)}"
        raise VariantError(f"play in {game.name} does not reach {game.spell(read.position)}: {reason}.")
    return read


def read_position(game: Game, typed: Any) -> Position:
    return read_typed(game, typed).position


def read_arrangement(game: Game, typed: Any, under: Position) -> Typed:
    """Any board, or any marks in any order added to those of `under`. Play need not reach it."""
    return _read(game, typed, under, _placed, lambda read: reachable(game, read.position))


def read_marks(game: Game, typed: Any) -> Position:
    return read_arrangement(game, typed, Position()).position


def read_stored_marks(game: Game, text: str) -> Position:
    """A `start` that plygraph wrote down: marks such as X5 O1 or, where they are nobody's own, a board."""
    if game.marks != "own":
        return read_board(text)
    marks = [[Token(word[0], game.cell(word[1:]))] for word in text.split()]
    return _follow(game, marks, Position(), _placed)[0].position


def read_cell(game: Game, name: Any) -> int:
    """By its name, or by its square on a grid."""
    text = as_text(str(name))
    square = None if text in game.names else find_square(game, text)
    return game.cell(text) if square is None else square
