"""The type of every figure, and the words of its legend."""

import math
from collections.abc import Mapping

from plygraph.game.outcomes import SIGNS, UNFINISHED
from plygraph.game.presenter import Presenter
from plygraph.text.phrases import result

DPI = 300

VALUE_NAMES = {**{SIGNS[value]: result(value) for value in ("X", "draw", "O")}, UNFINISHED: "play goes on"}
_PUZZLE_WORDS = {result(value): result(value, of_puzzle=True) for value in ("X", "draw", "O")}
_PUZZLE_WORDS |= {"game over": "play ends"}
_PUZZLE_WORDS |= {"X won": "solved", "O won": "lost", "drawn": "stuck", "X has won": "solved", "O has won": "lost"}
LINE_NAMES = {"side": "line across sides", "diagonal": "diagonal line", "added": "added line"}
LINE_NAMES |= {"x-only": "line for X alone", "o-only": "line for O alone"}


def font_size(width: float) -> float:
    """In points, for a figure this many points wide: 7 in a journal's column, 9.5 across a page."""
    return min(max(7 + (width - 230) / 110, 6.5), 9.5) * math.pow(max(1, width / 560), 0.7)


def wording_for(presenter: Presenter, own: Mapping[str, str]) -> dict[str, str]:
    """What a legend says in place of its usual words."""
    return {**(_PUZZLE_WORDS if presenter.is_puzzle else {}), **own}
