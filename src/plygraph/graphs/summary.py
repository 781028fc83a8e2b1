"""A graph's summary. Each solver counts in its own way, and `summary_of` gives the counts their keys."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from plygraph.games.board_game import BoardGame
from plygraph.games.game import Evaluation
from plygraph.games.outcomes import OUTCOMES, SIDES, SIGNS, UNFINISHED
from plygraph.games.symmetry import group_of
from plygraph.solvers.game_graph import GameGraph
from plygraph.support.arrays import Array

PLACEMENT_FORMAT, GENERAL_FORMAT = 1, 2  # of the summary and the tables
ADDED_KEYS = ("games_up_to_symmetry", "good_openings", "cyclic", "longest_win")  # a graph stored earlier lacks them
SOLVED_KEYS = (  # null where `depth` cuts off unfinished play, and in this order in the general format
    *("value", "plies_to_end"),
    *(f"{things}_{side}" for things in ("states", "endings", "final_positions", "games", "p") for side in SIDES),
    *(f"tie_fraction_{unit}" for unit in ("endings", "positions", "games", "random")),
    *("games_up_to_symmetry", "good_openings", "longest_win"),
)

ByOutcome = Sequence[Any]  # a number for X, one for O and one for a draw


class Results(NamedTuple):
    """What solving a graph finds. Whatever is None is not known."""

    start: Evaluation | None = None
    good_openings: list[str] | None = None
    longest_win: int | None = None
    states: ByOutcome | None = None  # by value
    endings: ByOutcome | None = None
    final_positions: ByOutcome | None = None
    games: ByOutcome | None = None
    games_up_to_symmetry: int | None = None
    chances: ByOutcome | None = None  # in random play


def board_facts(game: BoardGame, table_format: int) -> dict[str, Any]:
    """Returns the keys that take no solving, for a game on a board."""
    return {
        "format": table_format,
        "name": game.name,
        "cell_names": list(game.names),
        "cell_count": game.playable.bit_count(),
        "line_count": len(game.lines),
        "symmetry": group_of(game).kind,
        "symmetry_order": group_of(game).order,
    }


def plain_facts(name: str, is_reduced: bool) -> dict[str, Any]:
    """Returns the same keys for a game without one. It is reduced if a state may stand for several positions."""
    return {
        "format": GENERAL_FORMAT,
        "name": name,
        "cell_names": None,
        "cell_count": None,
        "line_count": None,
        "symmetry": "canonical" if is_reduced else "none",
        "symmetry_order": None if is_reduced else 1,
    }


def count_signs(signs: Array) -> list[int]:
    """Returns how many of these values or outcomes are X's, O's and draws."""
    return [int((signs == SIGNS[outcome]).sum()) for outcome in OUTCOMES]


def with_play(results: Results, graph: GameGraph) -> Results:
    """Adds what needs the whole graph in memory: the chances in random play, and the counts of games."""
    if graph.random_chances is not None:
        results = results._replace(chances=graph.random_chances[0].astype(float).tolist())
    if graph.sequences is None or graph.paths is None:
        return results
    games = [sum(graph.sequences[graph.outcomes == SIGNS[outcome]]) for outcome in OUTCOMES]
    return results._replace(games=games, games_up_to_symmetry=sum(graph.paths[graph.outcomes != UNFINISHED]))


def _by_side(things: str, numbers: ByOutcome | None) -> dict[str, Any]:
    return {f"{things}_{side}": None if numbers is None else numbers[i] for i, side in enumerate(SIDES)}


def _share_drawn(counts: ByOutcome | None) -> float | None:
    return counts[-1] / sum(counts) if counts and sum(counts) else None


def summary_of(
    facts: Mapping[str, Any],
    states_per_ply: list[int],
    edges: int,
    positions: int | None,
    results: Results | None,
    cyclic: bool | None,
) -> dict[str, Any]:
    """Returns the summary. None is what is not known, as the results aren't where `depth` cuts off unfinished play."""
    found = Results() if results is None else results
    value, plies_to_end = found.start or (None, None)
    solved = {
        "value": value,
        "plies_to_end": plies_to_end,
        **_by_side("states", found.states),
        **_by_side("endings", found.endings),
        "tie_fraction_endings": _share_drawn(found.endings),
        **_by_side("final_positions", found.final_positions),
        "tie_fraction_positions": _share_drawn(found.final_positions),
        **_by_side("games", found.games),
        "tie_fraction_games": _share_drawn(found.games),
        **_by_side("p", found.chances),
        "tie_fraction_random": found.chances[-1] if found.chances else None,
        "games_up_to_symmetry": found.games_up_to_symmetry,
        "good_openings": found.good_openings,
        "longest_win": found.longest_win,
    }
    if facts["format"] == GENERAL_FORMAT:
        solved = {key: solved[key] for key in SOLVED_KEYS}
    return {
        **facts,
        "states": sum(states_per_ply),
        "edges": edges,
        "positions": positions,
        "states_per_ply": states_per_ply,
        "complete": results is not None,
        **solved,
        "cyclic": cyclic,
    }
