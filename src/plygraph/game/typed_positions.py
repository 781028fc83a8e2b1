"""The one reader of positions as people type them. `docs/usage.md` lists the spellings.

Each spelling is tried on the whole text, in a fixed order, and the first that gives legal play is taken.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from plygraph.game.board import Grid
from plygraph.game.notation import find_cell, point_name
from plygraph.game.position import Position
from plygraph.game.reachability import reachable
from plygraph.game.rules import Game
from plygraph.game.typed_boards import looks_like_a_board, read_typed_board
from plygraph.text.errors import VariantError, quote

_NUMBER = r"\s*([-−]?[0-9]+(?:\.[0-9]+)?)\s*"


class Token(NamedTuple):
    """One move as it was typed. What was left out is empty."""

    player: str
    cell: int | None = None
    column: int | None = None  # in place of a cell, with gravity; from 0
    letter: str = ""


class Typed(NamedTuple):
    position: Position
    moves: list[int] | None  # from the start; None for a board, which gives no order


def as_text(typed: Any) -> str:
    """A list is its items in a row, and a list of lists is the rows of a board."""
    if typed is None or isinstance(typed, str):
        return unicodedata.normalize("NFC", typed or "")
    if not isinstance(typed, Iterable):
        raise VariantError(f"{quote(typed)} is not a position. Write it as text, such as 'X5 O1' or '5 1'.")
    parts = [
        "|".join(str(cell or " ") if cell != 0 else "0" for cell in item)
        if isinstance(item, Iterable) and not isinstance(item, str)
        else str(item)
        for item in typed
    ]
    return unicodedata.normalize("NFC", ("\n" if any("|" in part for part in parts) else " ").join(parts))


def _named(game: Game, text: str) -> int | None:
    return game.names.index(text) if text in game.names else None


def _square(game: Game, text: str) -> int | None:
    """a1 is the bottom left."""
    match = re.fullmatch(r"([a-z]|[A-NP-WYZ])([1-9][0-9]{0,2})", text)
    if not (match and isinstance(game.board, Grid) and len(game.board.sides) == 2):
        return None
    (rows, columns), column, row = game.board.sides, ord(match[1].lower()) - ord("a"), int(match[2])
    return (rows - row) * columns + column if row <= rows and column < columns else None


def _with_player(game: Game, word: str, find: Callable[[Game, str], int | None]) -> Token | None:
    cell = find(game, word[1:]) if word[0] in "XOxo" else None
    return None if cell is None else Token(word[0].upper(), cell)


def _move(game: Game, word: str) -> Token | None:
    return _with_player(game, word, _named)


def _bare(game: Game, word: str) -> Token | None:
    """With gravity a bare number is a column, and never a cell."""
    if game.gravity and isinstance(game.board, Grid):
        columns = [str(column + 1) for column in range(game.board.sides[1])]
        return Token("", column=columns.index(word)) if word in columns else None
    return Token("", game.names.index(word)) if word in game.names else None


def _on_square(game: Game, word: str) -> Token | None:
    cell = _square(game, word)
    return _with_player(game, word, _square) if cell is None else Token("", cell)


def _any_way(game: Game, word: str) -> Token | None:
    return _move(game, word) or _bare(game, word) or _on_square(game, word)


def _token(game: Game, word: str, spelling: Callable[[Game, str], Token | None]) -> Token | None:
    if marked := re.fullmatch(r"(.+)=([XOxo])", word):
        token = spelling(game, marked[1])
        if token and (game.moves_per_cell > 1 or not spelling(game, word)):
            return token._replace(letter=marked[2].upper())
    return spelling(game, word)


def _words(game: Game, text: str) -> list[str]:
    def named(pair: re.Match[str]) -> str:
        name = point_name(pair[1], pair[2])
        return name if name in game.names else pair[0]

    words = re.split(r"[\s,]+", re.sub(rf"\({_NUMBER},{_NUMBER}\)", named, text))
    parted = ([word] if _any_way(game, word) else re.split("[，、;；]", word) for word in words if word)
    return [part for parts in parted for part in parts if part]


def _readings(game: Game, text: str) -> Iterator[list[Token]]:
    words = _words(game, text)
    run_together = [character for word in words for character in word]
    narrow = isinstance(game.board, Grid) and game.board.sides[-1] < 10
    short = narrow if game.gravity else all(len(name) == 1 for name in game.names)
    if game.gravity and not narrow and len(words) == 1 and len(words[0]) > 1:
        # On a wide board, digits that run together are columns only if they can't be anything else.
        digits = words[0]
        short = all(_bare(game, digit) for digit in digits)
        if short and (wide := [a + b for a, b in itertools.pairwise(digits) if _bare(game, a + b)]):
            raise VariantError(
                f"{quote(text)} is ambiguous: {wide[0]} could be one column or two. "
                f"Write '{' '.join(wide[0])}' for two, and for one give its square or its move, such as a1 or X1."
            )
    attempts = [
        (words, _move),
        (words, _bare),
        *[(run_together, _bare)] * short,
        (words, _on_square),
        (words, _any_way),
    ]
    for parts, spelling in attempts:
        tokens = [token for word in parts if (token := _token(game, word, spelling))]
        if len(tokens) == len(parts):
            yield tokens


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
    word = next((word for word in _words(game, text) if not _token(game, word, _any_way)), text)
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


def _resolved(game: Game, position: Position, token: Token) -> tuple[str, int]:
    """The player and the move."""
    player, cell = token.player or game.mover(position.ply), token.cell
    if cell is None:
        assert isinstance(game.board, Grid) and token.column is not None
        column = range(token.column, len(game.names), game.board.sides[1])
        cell = max((cell for cell in column if (game.playable & ~position.taken) >> cell & 1), default=None)
        if cell is None:
            raise VariantError(
                f"move {position.ply - game.start.ply + 1} is not legal: column {column[0] + 1} is full."
            )
    if token.letter and game.moves_per_cell == 1:
        raise VariantError(f"'={token.letter}' chooses a mark, which only 'marks: either' allows. Leave it out.")
    return player, game.moves_on(cell)["XO".index(token.letter or player) % game.moves_per_cell]


def _played(game: Game, tokens: list[Token]) -> Typed:
    position, moves = game.start, []
    for number, token in enumerate(tokens, 1):
        player, move = _resolved(game, position, token)
        if reason := game.why_illegal(position, player, move):
            raise VariantError(f"move {number}, {player}{game.move_names[move]}, is not legal: {reason}.")
        position = game.after(position, move)
        moves.append(move)
    return Typed(position, moves)


def _placed(game: Game, tokens: list[Token], position: Position) -> Typed:
    moves = []
    for token in tokens:
        player, move = _resolved(game, position, token)
        cell = game.cell_of(move)
        if game.holes >> cell & 1:
            raise VariantError(f"the cell {game.names[cell]} is a hole; choose another.")
        if position.taken >> cell & 1:
            raise VariantError(f"the cell {game.names[cell]} is marked twice; keep one.")
        position = position.marked(player if game.marks == "own" else game.letter_of(move, 0), cell)
        moves.append(move)
    return Typed(position, moves)


def _read(game: Game, typed: Any, follow: Callable[[Game, list[Token]], Typed]) -> Typed:
    text, faults = as_text(typed), []
    for tokens in _readings(game, text):
        try:
            return follow(game, tokens)
        except VariantError as fault:
            faults.append(fault)
    if looks_like_a_board(text):
        try:
            return Typed(read_typed_board(game, text), None)
        except VariantError as fault:
            faults.append(fault)
    raise faults[0] if faults else _unreadable(game, text)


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
    read, start = _read(game, typed, _played), game.start
    if read.moves is None:
        lacking = start.x & ~read.position.x or start.o & ~read.position.o
        reason = f"it starts from {game.spell(start)}" if lacking else why_unreachable(game, read.position)
        if not reason and not reachable(game, read.position, start):
            reason = f"no order of the other marks is legal after {game.spell(start)}"
        if reason:
            raise VariantError(f"play in {game.name} does not reach {game.spell(read.position)}: {reason}.")
    return read


def read_position(game: Game, typed: Any) -> Position:
    return read_typed(game, typed).position


def read_arrangement(game: Game, typed: Any, under: Position) -> Typed:
    """Any board, or any marks in any order added to those of `under`. Play need not reach it."""
    return _read(game, typed, lambda game, tokens: _placed(game, tokens, under))


def read_marks(game: Game, typed: Any) -> Position:
    return read_arrangement(game, typed, Position()).position


def read_cell(game: Game, name: Any) -> int:
    """By its name, or by its square on a grid."""
    text = as_text(str(name))
    square = None if text in game.names else _square(game, text)
    return game.cell(text) if square is None else square
