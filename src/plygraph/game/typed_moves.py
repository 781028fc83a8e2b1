"""The spellings of moves: X5 O1, bare cells, columns and squares. This finds what a text could mean, legal or not."""

import itertools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from plygraph.game.board import Grid
from plygraph.game.notation import point_name
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.squares import find_square
from plygraph.text.errors import VariantError

_NUMBER = r" ?([-−]?[0-9]+(?:\.[0-9]+)?) ?"
_MOST_SPLITS = 256  # of digits that run together, where a column may have two


class Token(NamedTuple):
    """One move as it was typed. What was left out is empty."""

    player: str
    cell: int | None = None
    column: int | None = None  # in place of a cell, with gravity; from 0
    letter: str = ""


Spelling = Callable[[Game, str], Token | None]
Reading = list[list[Token]]  # for each word, what it could mean


def _cell(game: Game, word: str) -> Token | None:
    return Token("", game.names.index(word)) if word in game.names else None


def _by_player(game: Game, word: str, spelling: Spelling) -> Token | None:
    token = spelling(game, word[1:]) if word[0] in "XOxo" else None
    return token and token._replace(player=word[0].upper())


def _move(game: Game, word: str) -> Token | None:
    return _by_player(game, word, _cell)


def _column(game: Game, word: str) -> Token | None:
    width = game.board.sides[1] if game.gravity and isinstance(game.board, Grid) else 0
    return Token("", column=int(word) - 1) if re.fullmatch("[1-9][0-9]{0,2}", word) and int(word) <= width else None


def _bare_square(game: Game, word: str) -> Token | None:
    cell = find_square(game, word)
    return None if cell is None else Token("", cell)


def _square(game: Game, word: str) -> Token | None:
    return _bare_square(game, word) or _by_player(game, word, _bare_square)


_SPELLINGS: tuple[Spelling, ...] = (_move, _column, _cell, _square)


def _token(game: Game, word: str, spelling: Spelling) -> Token | None:
    if marked := re.fullmatch(r"(.+)=([XOxo])", word):
        token = spelling(game, marked[1])
        if token and (game.moves_per_cell > 1 or not spelling(game, word)):
            return token._replace(letter=marked[2].upper())
    return spelling(game, word)


def meanings(game: Game, word: str) -> list[Token]:
    return [token for spelling in _SPELLINGS if (token := _token(game, word, spelling))]


def words_of(game: Game, text: str) -> list[str]:
    def named(pair: re.Match[str]) -> str:
        name = point_name(pair[1], pair[2])
        return name if name in game.names else pair[0]

    def parts(word: str) -> list[str]:
        if meanings(game, word):
            return [word]
        if re.fullmatch(r"([A-Za-z]{1,2}[0-9]+[-_]?){2,}", word):  # h8i9 or h8_i9
            return re.findall("[A-Za-z]+[0-9]+", word)
        return re.split("[，、;；]", word)

    text = re.sub(rf"\({_NUMBER},{_NUMBER}\)", named, " ".join(text.split()))
    return [part for word in re.findall("[^ ,]+", text) for part in parts(word) if part]


def _splits(game: Game, digits: str) -> list[list[str]]:
    """The ways to cut some digits into columns."""
    ways: list[list[list[str]]] = [[[]]]  # for each length of a beginning
    for end in range(1, len(digits) + 1):
        starts = (start for start in (end - 1, end - 2, end - 3) if start >= 0 and _column(game, digits[start:end]))
        ways.append([[*way, digits[start:end]] for start in starts for way in ways[start]][:_MOST_SPLITS])
    return ways[-1]


def _attempts(game: Game, words: list[str]) -> Iterator[tuple[list[str], Spelling]]:
    # What plygraph itself writes is moves, even where the board is so wide that X1 is a square.
    own_form = all(word[0] in "XO" and _token(game, word, _move) for word in words) and "X" in "".join(words)[:1]
    yield from ((words, spelling) for spelling in _SPELLINGS if not (own_form and spelling is _square))
    characters = list(itertools.chain(*words))
    if all(len(name) == 1 for name in game.names):
        yield characters, _cell
    if not _column(game, "10"):
        yield characters, _column
    elif len(words) == 1 and len(words[0]) <= 3 * len(game.names):
        yield from ((parts, _column) for parts in _splits(game, words[0]))


def readings(game: Game, text: str) -> list[Reading]:
    """One for each spelling that fits the whole text or, only if none does, one that mixes them."""
    words, found = words_of(game, text), []
    for parts, spelling in _attempts(game, words):
        tokens = [[token] for word in parts if (token := _token(game, word, spelling))]
        if len(tokens) == len(parts):
            found.append(tokens)
    mixed = [] if found else [meanings(game, word) for word in words]
    return found or ([mixed] if all(mixed) else [])


def resolved(game: Game, position: Position, token: Token) -> tuple[str, int]:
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
