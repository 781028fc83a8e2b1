"""The notation of a game without cells, whose moves are typed by the names that its rules give them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from plygraph.games.game import Game, TypedPosition
from plygraph.games.notation.moves import Notation, Word, as_played, number_apart, read_moves
from plygraph.support.errors import VariantError, quote

_OFFERED_MOVES = 30  # the most legal moves that a message lists
_INNER_DASH = re.compile(r"(?<=\w)-(?=\w)")  # and not the sign of -1
_IN_PLACE_OF_A_DASH = ("", "x", "×", "–", "->", "→")


def _words(texts: Iterable[str]) -> list[Word[str]]:
    return [Word(text, [text]) for text in texts]


class _NameNotation(Notation[Any, str, str]):
    def __init__(self, game: Game) -> None:
        self.game, self.start = game, game.start

    def readings(self, text: str) -> list[list[Word[str]]]:
        return [_words(text.split())]

    def moves(self, position: Any) -> Mapping[str, Any]:
        return self.game.moves(position)

    def name(self, position: Any, move: str) -> str:
        return move

    def spellings(self, position: Any, move: str) -> list[str]:
        return [move]

    def loose_spellings(self, position: Any, move: str) -> list[str]:
        return [_INNER_DASH.sub(joint, move) for joint in _IN_PLACE_OF_A_DASH]

    def parted(self, word: Word[str]) -> list[Word[str]]:
        parts = number_apart(word.text)
        return _words(parts) if len(parts) > 1 else []

    def refusal(self, position: Any, word: Word[str], number: int) -> VariantError:
        game = self.game
        if names := list(game.moves(position)):
            if len(names) > _OFFERED_MOVES:
                names = [*names[:_OFFERED_MOVES], "…"]
            reason = f"the moves there are {' '.join(names)}. {game.remark}".strip()
        elif game.outcome(position):
            reason = "the game is over."
        else:
            reason = f"the graph stops at 'depth: {game.depth}'."
        return VariantError(f"move {number}, {quote(word.text)}, is not legal: {reason}")


def read_names(game: Game, typed: Any) -> TypedPosition:
    """Reads the names of moves, from a text or a list."""
    if not isinstance(typed, Iterable | None):
        raise VariantError(f"{quote(typed)} is not a position. Give the names of moves, with spaces between them.")
    notation = _NameNotation(game)
    if typed is None:
        typed = ""
    text = typed if isinstance(typed, str) else " ".join(map(str, typed))
    records, faults = read_moves(notation, text)
    if not records:
        raise faults[0]
    return as_played(notation, records[0])
