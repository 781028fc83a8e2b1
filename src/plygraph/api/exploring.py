"""Writes a game's explorer. The page holds the solved graph if there is room, or else a proof, or else the board."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from plygraph.explain.case_analysis import analyse
from plygraph.explorer import capacity, writing
from plygraph.explorer.argument_data import argument_data
from plygraph.games.board_game import BoardGame, with_cells, with_placing
from plygraph.graphs.source import Source
from plygraph.proof.proving import Attempt, Budget, prove
from plygraph.proof.result import verify
from plygraph.support.errors import TooLargeError
from plygraph.support.progress import busy

_NO_SEARCH = "No search can prove a game in which pieces move, but 'plygraph solve' may give its value."


def explore(
    source: Source,
    out: Path,
    budget: Budget,
    stored_proof: Callable[[], Attempt | None],
    find_heuristic: Callable[[], Mapping[str, Any]] | None = None,
) -> None:
    """Writes whichever page the game has room for. The two functions are called only if that page needs them."""
    writing.check_format(out)
    if source.game.board is None or capacity.has_room(with_cells(source.game)):
        heuristic = find_heuristic() if find_heuristic else None
        with busy("looking for a short argument"):
            argument = _argument_of(source, budget)
        explore_graph(source, out, None, heuristic, argument)
    elif find_heuristic:
        raise TooLargeError(f"{source.name} has too many states for a page to hold a heuristic's moves.")
    else:
        explore_without_graph(with_cells(source.game), out, None, budget, stored_proof())


def _argument_of(source: Source, budget: Budget) -> dict[str, Any] | None:
    """Returns the game's whole argument, as a page takes it, if it has one that is found within the budget."""
    if not source.has_values:
        return None
    value = source.summary["value"]
    if not source.game.only_places:
        return None if value == "draw" else argument_data(analyse(source), source)
    from plygraph.explain.placement.arguing import whole_argument_for

    argument = whole_argument_for(with_placing(source.game), value, budget.seconds or math.inf)
    return argument_data(argument) if argument else None


def explore_graph(
    source: Source,
    out: Path,
    index: str | None,
    heuristic: Mapping[str, Any] | None,
    argument: Mapping[str, Any] | None,
) -> None:
    """Writes the page of a game whose states have room. `index` is the address of a page to link back to.

    `argument` is a whole one, as `argument_data` gives it.
    """
    # The page may have room for only some real positions, and each case's must be among them.
    games = [case["moves"] for section in argument["text"]["sections"] for case in section] if argument else []
    with busy(f"writing {out.name}"):
        writing.write_explorer(source, out, index, heuristic, games, argument)


def explore_without_graph(game: BoardGame, out: Path, index: str | None, budget: Budget, known: Attempt | None) -> None:
    """Writes a page with the board and, if one can be had, a proof. One that is `known` saves a search."""
    if not game.only_places:
        writing.write_board_explorer(game, _NO_SEARCH, out, index)
        return
    from plygraph.explain.placement.arguing import whole_argument

    game = with_placing(game)
    if known is None or known.root != game.start:
        known = prove(game, game.start, budget, check="whole")
    elif known.proved and not known.summary["checked"]:
        verify(known.proved, processes=budget.threads)
    # With no limit on time, only the author's own limit on effort applies, so the argument is the same as the index's.
    seconds = math.inf if index or budget.seconds is None else budget.seconds
    with busy(f"writing {out.name}"):
        argument = whole_argument(game, known.summary, seconds)
        writing.write_proof_explorer(
            game, known.proved, known.summary, out, index, argument_data(argument) if argument else None
        )
