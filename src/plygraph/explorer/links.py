"""Addresses of positions in a game's explorer, and an argument whose cases link to them."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from plygraph.game.rulebook import line_names
from plygraph.game.rules import with_cells
from plygraph.report.explanation import Reasoning, explanation_of

_LISTED_LINES = 400


def hash_after(moves: Iterable[str]) -> str:
    """Returns the end of a position's address. `moves` are from the start, as they are typed."""
    return "#" + ",".join(quote(move, safe="") for move in moves)


def linked_argument(reasoning: Reasoning) -> dict[str, Any]:
    """As `templates/argument.html` takes it. It must begin at the start."""
    said = explanation_of(reasoning)
    game = said.game
    sections = [
        [
            {"depth": depth, "label": label, "text": text, "hash": hash_after(moves)}
            for depth, label, text, moves in section
        ]
        for section in said.sections
    ]
    lines = line_names(with_cells(game)) if game.board else []
    return {
        "statement": "" if said.is_restated else said.statement,
        "sections": sections,
        "notes": said.notes,
        "lines": lines if len(lines) <= _LISTED_LINES else [],
    }
