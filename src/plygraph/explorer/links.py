"""Addresses of positions in a game's explorer, and an argument whose cases link to them."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from plygraph.game.presenter import Presenter
from plygraph.game.rulebook import line_names
from plygraph.report.explanation import Reasoning, explanation_of

_LISTED_LINES = 400


def _between_states(presenter: Presenter, moves: Iterable[str]) -> list[str]:
    """A game in Python is played on the positions that stand for its states, where a move may have another name."""
    position, names = presenter.start, []
    for move in moves:
        offered, position = presenter.moves(presenter.least(position)), presenter.moves(position)[move]
        alike = [name for name, made in offered.items() if presenter.least(made) == presenter.least(position)]
        names.append(move if move in alike else alike[0])
    return names


def hash_after(presenter: Presenter, moves: Iterable[str]) -> str:
    """`moves` are from the start, as they are typed."""
    names = moves if presenter.has_cells else _between_states(presenter, moves)
    return "#" + ",".join(quote(name, safe="") for name in names)


def linked_argument(reasoning: Reasoning) -> dict[str, Any]:
    """As `templates/argument.html` takes it. It must begin at the start."""
    said = explanation_of(reasoning)
    presenter = said.presenter
    sections = [
        [
            {"depth": depth, "label": label, "text": text, "hash": hash_after(presenter, moves)}
            for depth, label, text, moves in section
        ]
        for section in said.sections
    ]
    has_few_lines = presenter.has_cells and len(presenter.game.lines) <= _LISTED_LINES
    return {
        "statement": "" if said.is_restated else said.statement,
        "sections": sections,
        "notes": said.notes,
        "lines": line_names(presenter.game) if has_few_lines else [],
    }
