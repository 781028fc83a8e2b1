"""Addresses of positions in a game's explorer, and an argument whose cases link to them."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from plygraph.explain import words
from plygraph.explain.cases import Argument
from plygraph.games.board_game import with_cells
from plygraph.games.joins import joins_of
from plygraph.games.rulebook import line_names

_LISTED_LINES = 400


def hash_after(moves: Iterable[str]) -> str:
    """Returns the end of a position's address. `moves` are from the start, as they are typed."""
    return "#" + ",".join(quote(move, safe="") for move in moves)


def linked_argument(argument: Argument) -> dict[str, Any]:
    """Returns an argument as `templates/argument.html` takes it. It must begin at the start."""
    game = argument.game
    # A page can play by an argument that has a certificate. In a draw, that also tells it which half is meant.
    players = [f"?{half.holder.lower()}=proof" if argument.certificate else "" for half in argument.halves]
    sections = [
        [
            {"depth": depth, "label": label, "text": text, "moves": moves, "link": player + hash_after(moves)}
            for depth, label, text, moves in section
        ]
        for player, section in zip(players, words.paragraphs(argument), strict=True)
    ]
    lines = line_names(with_cells(game)) if game.board and not joins_of(with_cells(game)) else []
    return {
        "statement": "" if words.is_restated(argument) else words.statement(argument),
        "sections": sections,
        "notes": argument.notes,
        "lines": lines if len(lines) <= _LISTED_LINES else [],
    }
