"""Finds an argument for a position's value, which people can read."""

import math
from typing import Any

from plygraph.analysis.case_analysis import analyse
from plygraph.game.rules import with_placing
from plygraph.game.typed_positions import read_typed
from plygraph.proof.proving import Attempt, Budget
from plygraph.report.explanation import Reasoning
from plygraph.tables.source import Source


def explain(source: Source, after: Any, budget: Budget, known: Attempt | None = None) -> Reasoning:
    """Returns the argument for the value after some typed moves: by proof if it can be, and else from the graph.

    A proof that is already `known` saves a search. With no moves, the argument is of that proof's own position.
    """
    if not source.game.only_places:
        return analyse(source, after)
    from plygraph.proof.argument.arguing import argue, search_and_argue

    game = with_placing(source.game)
    seconds = math.inf if budget.seconds is None else budget.seconds
    root, played = (known.root, known.played) if known and not after else read_typed(game, after)
    if known and root == known.root:
        return argue(game, root, known.summary, known.strategies, played, seconds)
    return search_and_argue(game, root, seconds, played, threads=budget.threads, max_memory=budget.max_memory)
