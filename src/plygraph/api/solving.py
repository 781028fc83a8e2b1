"""Solves a game by listing its states, judges the moves in a position, and finds a rule to play by."""

from typing import Any

from plygraph.analysis.evaluators import TIME_LIMIT, quickest
from plygraph.analysis.moves import JudgedMove, judge
from plygraph.api.references import GameOrGraph, source_of
from plygraph.graphs.source import Source
from plygraph.support.errors import TooLargeError

_PERFECT_SHARE = 0.1  # of the visits. Many games have no perfect list, and then its search takes all that it is given


def solve(given: GameOrGraph, threads: int | None, max_memory: str | int | None, how_to_prove: str) -> Source:
    """Returns the solved graph. If a game is too large but could be proved, its refusal ends with `how_to_prove`."""
    source = source_of(given, threads, max_memory)
    try:
        source.summary  # noqa: B018  it is solved now, so that a refusal comes from here
    except TooLargeError as refusal:
        if not source.game.only_places:
            raise
        raise TooLargeError(f"{refusal}{how_to_prove}") from None
    return source


def judged_moves(source: Source, typed: Any, seconds: float = TIME_LIMIT) -> tuple[Any, list[JudgedMove]]:
    """Returns the position that was typed, and what each legal move leads to. `seconds` limits any search."""
    position = source.game.read(typed).position
    return position, judge(quickest(source, seconds), position)


def find_heuristic(source: Source, seconds: float) -> dict[str, Any]:
    """Looks for a short list of steps that is safe for both players."""
    from plygraph.analysis.heuristics.search import heuristic

    return heuristic(source, seconds=seconds)


def find_safe_and_perfect(source: Source, visits: float) -> dict[str, Any]:
    """Looks for a safe list, and then for a perfect one, under the key `perfect_list`, with fewer visits."""
    from plygraph.analysis.heuristics.search import Finder

    finder = Finder(source)
    safe = finder.find(perfect=False, visits=visits)
    return safe | {"perfect_list": finder.find(perfect=True, visits=_PERFECT_SHARE * visits)}
