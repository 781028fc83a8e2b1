"""Cells, moves and boards as text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from plygraph.game.position import Position
from plygraph.text.errors import VariantError, quote


def read_board(board: str) -> Position:
    """The inverse of `Game.spell`."""
    return Position(*(int(board[::-1].translate(_ones(player)) or "0", 2) for player in "XO"))


@cache
def _ones(player: str) -> dict[int, int]:
    return {ord(mark): ord("1" if mark == player else "0") for mark in "XO.#"}


def find_cell(names: Sequence[str], name: str) -> int:
    if name in names:
        return names.index(name)
    numbered = list(names) == [str(cell + 1) for cell in range(len(names))]
    known = f"1 to {len(names)}" if numbered else ", ".join(names)
    raise VariantError(f"there is no cell {quote(name)}. The cells are {known}.")


def split_moves(moves: str | Iterable[str]) -> list[tuple[str, str]]:
    """Each move's player and cell name, from "X1 O13", "x1,o13" or a list of such texts."""
    text = moves if isinstance(moves, str) else " ".join(map(str, moves)) if isinstance(moves, Iterable) else str(moves)
    text = unicodedata.normalize("NFC", text)
    words = [word for word in re.split(r"[\s,]+", text) if word]
    for word in words:
        if len(word) < 2 or word[0] not in "XOxo":
            raise VariantError(f"{quote(word)} is not a move. Write the player, then the cell: X1 O13.")
    return [(word[0].upper(), word[1:]) for word in words]
