"""Explains the value of a position in any game, by whichever search suits the game."""

import math
from typing import Any

from plygraph.analysis.case_analysis import analyse
from plygraph.game.rules import with_placing
from plygraph.game.typed_positions import read_typed
from plygraph.proof.argument.cases import Argument
from plygraph.proof.result import Proved
from plygraph.tables.source import Source


def explain(
    source: Source, after: Any = None, seconds: float = math.inf, stored: Proved | None = None, **resources: Any
) -> Argument:
    """Returns the argument for the value of a typed position.

    Where every move adds a mark, the proof search finds it within `seconds` and the `resources`, and the graph is not
    built. A `stored` proof then saves the first search, and speaks of its own position unless another is typed. In any
    other game, the argument is read from the solved graph.
    """
    if not source.game.only_places:
        return analyse(source, after)
    from plygraph.proof.argument.arguing import argue, search_and_argue  # which loads the compiled search

    game = with_placing(source.game)
    root, played = read_typed(game, after)
    if stored and (not after or root == stored.certificate.root):
        return argue(game, stored.certificate.root, stored.summary, lambda: stored, played if after else None, seconds)
    return search_and_argue(game, root, seconds, played, **resources)
