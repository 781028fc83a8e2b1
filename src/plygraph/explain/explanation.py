"""Explains the value of a position in any game, by whichever search suits the game."""

import math
from typing import Any

from plygraph.explain.case_analysis import analyse
from plygraph.explain.cases import Argument
from plygraph.games.board_game import with_placing
from plygraph.games.notation.placements import read_typed
from plygraph.graphs.source import Source
from plygraph.proof.proving import Attempt, Budget


def explain(source: Source, after: Any, budget: Budget, known: Attempt | None = None) -> Argument:
    """Returns the argument for the value after some typed moves.

    Where every move adds a mark, the proof search finds it within the budget, and the graph is not built. A proof that
    is already `known` then saves the first search, and speaks of its own position unless another is typed. In any other
    game, the argument is read from the solved graph.
    """
    if not source.game.only_places:
        return analyse(source, after)
    from plygraph.explain.placement.arguing import argue, search_and_argue  # which loads the compiled search

    game = with_placing(source.game)
    root, played = (known.root, known.played) if known and not after else read_typed(game, after)
    if known and root == known.root:
        seconds = math.inf if budget.seconds is None else budget.seconds
        return argue(game, root, known.summary, known.strategies, played, seconds)
    return search_and_argue(game, root, budget, played)


def count_cases(source: Source, value: str, seconds: float) -> int | None:
    """Returns how many numbered cases `explain` gives for a game of this value, or None if they are no proof."""
    game = source.game
    if not game.moves(game.start):
        return 0
    if game.only_places:
        from plygraph.explain.placement.arguing import whole_argument_for

        argument = whole_argument_for(with_placing(game), value, seconds)
    else:
        argument = analyse(source)
    if argument is None or not argument.is_proof:
        return None
    return sum(len(half.first.everything()) - 1 for half in argument.halves)
