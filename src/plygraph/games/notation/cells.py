"""The words for moves on a board: X5 O1, bare cells, columns and squares. This finds what they mean, legal or not."""

import re
import string
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from plygraph.games import limits
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Grid
from plygraph.games.notation.moves import Word, is_move_number, number_apart
from plygraph.games.position import find_cell, point_name
from plygraph.support.errors import VariantError, quote

_WIDE = 10  # from this many columns, a cell's number no longer shows where it is


def _sides(game: BoardGame) -> tuple[int, ...]:
    """Returns the rows and columns of a 2-D grid, and (0, 0) for any other board."""
    return game.board.sides if isinstance(game.board, Grid) and len(game.board.sides) == 2 else (0, 0)


def find_square(game: BoardGame, text: str) -> int | None:
    """Returns the cell on a square such as h8, or None if the text is no square of this board."""
    match = re.fullmatch(r"([A-Za-z])([1-9][0-9]{0,2})", text)
    if not match:
        return None
    rows, columns = _sides(game)
    column, row = string.ascii_lowercase.index(match[1].lower()), int(match[2])
    return (rows - row) * columns + column if row <= rows and column < columns else None


def square_of(game: BoardGame, cell: int) -> str | None:
    """Returns a cell's square, or None if the board is no 2-D grid or the cell's column is beyond z."""
    rows, columns = _sides(game)
    if not columns or cell % columns >= len(string.ascii_lowercase):
        return None
    return f"{string.ascii_lowercase[cell % columns]}{rows - cell // columns}"


def why_no_square(game: BoardGame, text: str) -> str | None:
    """Says why a text such as A0 or z9 is no square of a 2-D grid. It returns None for any other text."""
    match = re.fullmatch(r"[A-Za-z]([0-9]+)", text)
    rows, columns = _sides(game)
    if not match or not columns or find_square(game, text) is not None:
        return None
    if not match[1].strip("0"):
        return "rows count from 1, and a1 is the bottom left"
    return f"the squares run from a1, at the bottom left, to {string.ascii_lowercase[:columns][-1]}{rows}"


def shown_square(game: BoardGame, cell: int) -> str | None:
    """Returns a cell's square if readers need it, which is on a wide grid of more than one row."""
    rows, columns = _sides(game)
    return square_of(game, cell) if rows > 1 and columns >= _WIDE else None


def with_square(game: BoardGame, move_name: str) -> str:
    """Returns a text such as "113 (h8)" on a wide grid, and otherwise the move's name alone."""
    if move_name not in game.move_names:  # it is a slide
        return move_name
    square = shown_square(game, game.cell_of(game.move_names.index(move_name)))
    return f"{move_name} ({square})" if square else move_name


_NUMBER = r" ?([-−]?[0-9]+(?:\.[0-9]+)?) ?"
_MOST_SPLITS = 256  # the ways that are tried of cutting a run of digits into columns
_COLUMN_DIGITS = len(str(limits.CELLS))  # the most that a column's number can have


class Token(NamedTuple):
    """One move as it was typed. What was left out is empty."""

    player: str
    cell: int | None = None
    column: int | None = None  # in place of a cell, with gravity; from 0
    letter: str = ""


# A spelling reads a word in one way, and returns None if the word is not written in that way.
Spelling = Callable[[BoardGame, str], Token | None]


def _without_decimals(word: str) -> str:
    """Returns 5 for 5.0, which is how a list of floats has it."""
    return re.sub(r"^([0-9]+)\.0+$", r"\1", word)


def _cell(game: BoardGame, word: str) -> Token | None:
    """Reads a cell's name, such as 5."""
    name = word if word in game.names else _without_decimals(word)
    return Token("", game.names.index(name)) if name in game.names else None


def _after_player(game: BoardGame, word: str, spelling: Spelling) -> Token | None:
    """Reads a player's letter, and then the rest of the word in this spelling."""
    if word.startswith(tuple("XOxo")) and (token := spelling(game, word[1:])):
        return token._replace(player=word[0].upper())
    return None


def _player_and_cell(game: BoardGame, word: str) -> Token | None:
    """Reads a move such as X5."""
    return _after_player(game, word, _cell)


def _column(game: BoardGame, word: str) -> Token | None:
    """Reads a column's number, in a game with gravity."""
    if not (game.gravity and isinstance(game.board, Grid)):
        return None
    number = re.fullmatch("[1-9][0-9]{0,2}", _without_decimals(word))
    if number and int(number[0]) <= game.board.sides[1]:
        return Token("", column=int(number[0]) - 1)
    return None


def _bare_square(game: BoardGame, word: str) -> Token | None:
    cell = find_square(game, word)
    return None if cell is None else Token("", cell)


def _square(game: BoardGame, word: str) -> Token | None:
    """Reads a square such as b2 or Xb2."""
    return _bare_square(game, word) or _after_player(game, word, _bare_square)


_SPELLINGS: tuple[Spelling, ...] = (_player_and_cell, _column, _cell, _square)


def _token(game: BoardGame, word: str, spelling: Spelling) -> Token | None:
    """Reads a word in one spelling, with any choice of mark that follows it, as in 5=O."""
    if marked := re.fullmatch(r"(.+)=([XOxo])", word):
        token = spelling(game, marked[1])
        if token and (game.moves_per_cell > 1 or not spelling(game, word)):  # or else "=O" is a part of a name
            return token._replace(letter=marked[2].upper())
    return spelling(game, word)


def meanings(game: BoardGame, word: str) -> list[Token]:
    """Returns what the word means in each spelling that it fits."""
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
        found: list[str] = []
        for piece in re.split("[，、;；]", word):
            found += [piece] if meanings(game, piece) else number_apart(piece)
        return found

    # A pair of coordinates holds a comma, so it is replaced by its cell's name before the text is cut.
    text = re.sub(rf"\({_NUMBER},{_NUMBER}\)", named, " ".join(text.split()))
    return [part for word in re.findall("[^ ,]+", text) for part in parts(word) if part]


def squares_in(game: BoardGame, word: str) -> list[str]:
    """Returns the moves of a word such as h8i9, h8_i9 or X5O1, and any other word alone."""
    if not meanings(game, word) and re.fullmatch(r"([A-Za-z]{1,2}[0-9]+[-_]?){2,}", word):
        return re.findall("[A-Za-z]+[0-9]+", word)
    return [word]


def refuse_numbers_among_squares(game: BoardGame, words: Sequence[str]) -> None:
    """Raises VariantError for "1 b2 a1 2 c1", whose numbers could be cells, or could number the moves."""
    number = next((word for word in words if re.fullmatch("[0-9]+", _without_decimals(word))), None)
    parts = (part for word in words for end in word.split("-") for part in squares_in(game, end))
    if number and any(_token(game, part, _square) for part in parts):
        raise VariantError(
            f"{quote(number)} is a bare number among squares, so it could be a move or a move's number. "
            "Write every move with squares, and put a full stop after a move's number, as in '1. b2 a1'."
        )


def _splits(game: BoardGame, digits: str) -> list[list[str]]:
    """Returns the ways to cut some digits into columns."""
    ways: list[list[list[str]]] = [[[]]]  # ways[n] has the ways to cut the first n digits
    for end in range(1, len(digits) + 1):
        longer = []
        for start in reversed(range(max(0, end - _COLUMN_DIGITS), end)):
            if _column(game, digits[start:end]):
                longer += [[*way, digits[start:end]] for way in ways[start]]
        ways.append(longer[:_MOST_SPLITS])
    return ways[-1]


def _attempts(game: BoardGame, words: list[str]) -> Iterator[tuple[list[str], Spelling]]:
    """Yields each spelling to try, with the words as they are cut for it."""
    # What plygraph itself writes is moves, even where the board is so wide that X1 is a square.
    moves = [word for word in words if not is_number(game, word)]
    starts_with_x = bool(moves) and moves[0].startswith("X")
    is_own_form = starts_with_x and all(word[0] in "XO" and _token(game, word, _player_and_cell) for word in moves)
    for spelling in _SPELLINGS:
        if not (is_own_form and spelling is _square):
            yield words, spelling

    # Cells or columns may also run together, as in 519.
    characters = []
    for word in words:
        characters += [word] if is_number(game, word) else list(word)
    if all(len(name) == 1 for name in game.names):
        yield characters, _cell
    columns_have_one_digit = not _column(game, "10")
    if columns_have_one_digit:
        yield characters, _column
    elif len(words) == 1 and len(words[0]) <= _COLUMN_DIGITS * len(game.names):
        for columns in _splits(game, words[0]):
            yield columns, _column


def _move_words(game: BoardGame, text: str) -> list[str]:
    return [part for word in words_of(game, text) for part in squares_in(game, word)]


def readings(game: BoardGame, text: str) -> list[list[Word[Token]]]:
    """Returns a reading for each spelling that fits the whole text or, only if none does, one that mixes them."""

    def fits(reading: list[Word[Token]]) -> bool:
        return all(word.meanings or is_number(game, word.text) for word in reading)

    def spelled(word: str, spelling: Spelling) -> Word[Token]:
        token = _token(game, word, spelling)
        return Word(word, [token] if token else [])

    words = _move_words(game, text)
    attempts = ([spelled(word, spelling) for word in parts] for parts, spelling in _attempts(game, words))
    if found := list(filter(fits, attempts)):
        return found
    refuse_numbers_among_squares(game, words)
    mixed = [Word(word, meanings(game, word)) for word in words]
    return [mixed] if fits(mixed) else []


def first_unknown_word(game: BoardGame, text: str) -> str:
    """Returns the first word that is neither a move nor a move's number, or else the whole text."""
    unknown = (word for word in _move_words(game, text) if not meanings(game, word) and not is_number(game, word))
    return next(unknown, text)


def why_no_cell(game: BoardGame, word: str) -> str:
    """Says why a word names no cell, as the end of a sentence: a colon and the reason, or only a full stop."""
    cell = word[1:] if word[0] in "XOxo" and word[1:] else word  # without its player
    has_a_zero = re.fullmatch(r"[XOxo]?0|[0-9]*0[0-9]*", word)
    cells_have_one_digit = len(game.names) < 10
    if has_a_zero and (cells_have_one_digit or cell == "0"):
        return f": {'columns' if game.gravity else 'cells'} count from 1."
    if game.gravity and word.isdigit() and isinstance(game.board, Grid):
        return f": the columns are 1 to {game.board.sides[1]}."
    if reason := why_no_square(game, cell):
        return f": {reason}."
    if word.isdigit() or cell != word:
        try:
            find_cell(game.names, cell)
        except VariantError as error:
            return f": {error}"
    return "."
