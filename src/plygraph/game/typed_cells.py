"""The words for moves on a board: X5 O1, bare cells, columns and squares. This finds what they mean, legal or not."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from plygraph.game.board import Grid
from plygraph.game.notation import find_cell, point_name
from plygraph.game.rules import BoardGame
from plygraph.game.squares import find_square, why_no_square
from plygraph.game.typed_moves import Word, is_move_number, number_apart
from plygraph.text.errors import VariantError, quote

_NUMBER = r" ?([-−]?[0-9]+(?:\.[0-9]+)?) ?"
_MOST_SPLITS = 256  # of digits that run together, where a column may have two


class Token(NamedTuple):
    """One move as it was typed. What was left out is empty."""

    player: str
    cell: int | None = None
    column: int | None = None  # in place of a cell, with gravity; from 0
    letter: str = ""


Spelling = Callable[[BoardGame, str], Token | None]


def _whole(word: str) -> str:
    """Returns 5 for 5.0, which is how a list of floats has it."""
    return re.sub(r"^([0-9]+)\.0+$", r"\1", word)


def _cell(game: BoardGame, word: str) -> Token | None:
    name = word if word in game.names else _whole(word)
    return Token("", game.names.index(name)) if name in game.names else None


def _by_player(game: BoardGame, word: str, spelling: Spelling) -> Token | None:
    token = spelling(game, word[1:]) if word.startswith(tuple("XOxo")) else None
    return token and token._replace(player=word[0].upper())


def _move(game: BoardGame, word: str) -> Token | None:
    return _by_player(game, word, _cell)


def _column(game: BoardGame, word: str) -> Token | None:
    width = game.board.sides[1] if game.gravity and isinstance(game.board, Grid) else 0
    number = re.fullmatch("[1-9][0-9]{0,2}", _whole(word))
    return Token("", column=int(number[0]) - 1) if number and int(number[0]) <= width else None


def _bare_square(game: BoardGame, word: str) -> Token | None:
    cell = find_square(game, word)
    return None if cell is None else Token("", cell)


def _square(game: BoardGame, word: str) -> Token | None:
    return _bare_square(game, word) or _by_player(game, word, _bare_square)


_SPELLINGS: tuple[Spelling, ...] = (_move, _column, _cell, _square)


def _token(game: BoardGame, word: str, spelling: Spelling) -> Token | None:
    if marked := re.fullmatch(r"(.+)=([XOxo])", word):
        token = spelling(game, marked[1])
        if token and (game.moves_per_cell > 1 or not spelling(game, word)):
            return token._replace(letter=marked[2].upper())
    return spelling(game, word)


def meanings(game: BoardGame, word: str) -> list[Token]:
    return [token for spelling in _SPELLINGS if (token := _token(game, word, spelling))]


def is_number(game: BoardGame, word: str) -> bool:
    """Tells whether the word is a move number, such as "1.", and not a cell of that name."""
    return is_move_number(word) and word not in game.names


def words_of(game: BoardGame, text: str) -> list[str]:
    """Cuts a text at its spaces and commas, and after each move number."""

    def named(pair: re.Match[str]) -> str:
        name = point_name(pair[1], pair[2])
        return name if name in game.names else pair[0]

    def parts(word: str) -> list[str]:
        if meanings(game, word):
            return [word]
        pieces = re.split("[，、;；]", word)
        return [part for piece in pieces for part in ([piece] if meanings(game, piece) else number_apart(piece))]

    text = re.sub(rf"\({_NUMBER},{_NUMBER}\)", named, " ".join(text.split()))
    return [part for word in re.findall("[^ ,]+", text) for part in parts(word) if part]


def squares_in(game: BoardGame, word: str) -> list[str]:
    """Returns the moves of a word such as h8i9, h8_i9 or X5O1, and any other word alone."""
    if not meanings(game, word) and re.fullmatch(r"([A-Za-z]{1,2}[0-9]+[-_]?){2,}", word):
        return re.findall("[A-Za-z]+[0-9]+", word)
    return [word]


def refuse_numbers_among_squares(game: BoardGame, words: Sequence[str]) -> None:
    """Raises VariantError for "1 b2 a1 2 c1", whose numbers could be cells, or could number the moves."""
    number = next((word for word in words if re.fullmatch("[0-9]+", _whole(word))), None)
    parts = (part for word in words for end in word.split("-") for part in squares_in(game, end))
    if number and any(_token(game, part, _square) for part in parts):
        raise VariantError(
            f"{quote(number)} is a bare number among squares, so it could be a move or a move's number. "
            "Write every move with squares, and put a full stop after a move's number, as in '1. b2 a1'."
        )


def _splits(game: BoardGame, digits: str) -> list[list[str]]:
    """Returns the ways to cut some digits into columns."""
    ways: list[list[list[str]]] = [[[]]]  # for each length of a beginning
    for end in range(1, len(digits) + 1):
        starts = (start for start in (end - 1, end - 2, end - 3) if start >= 0 and _column(game, digits[start:end]))
        ways.append([[*way, digits[start:end]] for start in starts for way in ways[start]][:_MOST_SPLITS])
    return ways[-1]


def _attempts(game: BoardGame, words: list[str]) -> Iterator[tuple[list[str], Spelling]]:
    # What plygraph itself writes is moves, even where the board is so wide that X1 is a square.
    moves = [word for word in words if not is_number(game, word)]
    own_form = all(word[0] in "XO" and _token(game, word, _move) for word in moves) and "X" in "".join(moves)[:1]
    yield from ((words, spelling) for spelling in _SPELLINGS if not (own_form and spelling is _square))
    characters = [part for word in words for part in ([word] if is_number(game, word) else word)]
    if all(len(name) == 1 for name in game.names):
        yield characters, _cell
    if not _column(game, "10"):
        yield characters, _column
    elif len(words) == 1 and len(words[0]) <= 3 * len(game.names):
        yield from ((parts, _column) for parts in _splits(game, words[0]))


def _placements(game: BoardGame, text: str) -> list[str]:
    return [part for word in words_of(game, text) for part in squares_in(game, word)]


def readings(game: BoardGame, text: str) -> list[list[Word[Token]]]:
    """Returns one for each spelling that fits the whole text or, only if none does, one that mixes them."""

    def fits(reading: list[Word[Token]]) -> bool:
        return all(word.meanings or is_number(game, word.text) for word in reading)

    def spelled(word: str, spelling: Spelling) -> Word[Token]:
        token = _token(game, word, spelling)
        return Word(word, [token] if token else [])

    words = _placements(game, text)
    attempts = ([spelled(word, spelling) for word in parts] for parts, spelling in _attempts(game, words))
    if found := list(filter(fits, attempts)):
        return found
    refuse_numbers_among_squares(game, words)
    mixed = [Word(word, meanings(game, word)) for word in words]
    return [mixed] if fits(mixed) else []


def first_unknown_word(game: BoardGame, text: str) -> str:
    unknown = (word for word in _placements(game, text) if not meanings(game, word) and not is_number(game, word))
    return next(unknown, text)


def why_no_cell(game: BoardGame, word: str) -> str:
    """Says why a word names no cell, as the end of a sentence: a colon and the reason, or only a full stop."""
    unsigned = word[1:] if word[0] in "XOxo" and word[1:] else word  # without its player
    if re.fullmatch(r"[XOxo]?0|[0-9]*0[0-9]*", word) and (len(game.names) < 10 or unsigned == "0"):
        return f": {'columns' if game.gravity else 'cells'} count from 1."
    if game.gravity and word.isdigit() and isinstance(game.board, Grid):
        return f": the columns are 1 to {game.board.sides[1]}."
    if reason := why_no_square(game, unsigned):
        return f": {reason}."
    if word.isdigit() or unsigned != word:
        try:
            find_cell(game.names, unsigned)
        except VariantError as error:
            return f": {error}"
    return "."
