"""The type of every figure, and the words of its legend."""

import math
from collections.abc import Mapping

from plygraph.games.game import Game
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.support.phrases import result

DPI = 300

VALUE_NAMES = {**{SIGNS[value]: result(value) for value in ("X", "draw", "O")}, UNFINISHED: "play goes on"}
LINE_NAMES = {"side": "line across sides", "diagonal": "diagonal line", "added": "added line"}
LINE_NAMES |= {"x-only": "line for X alone", "o-only": "line for O alone"}


def font_size(width: float) -> float:
    """Returns the size of type in points, for a figure this many points wide: 7 in a journal's column, 9.5 across a
    page.
    """
    return min(max(7 + (width - 230) / 110, 6.5), 9.5) * math.pow(max(1, width / 560), 0.7)


def wording_for(game: Game, own: Mapping[str, str]) -> dict[str, str]:
    """Returns what a legend says in place of its usual words."""
    return {**game.words.legend, **own}
