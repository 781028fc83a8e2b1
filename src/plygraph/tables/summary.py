"""A graph's summary, added up from each ply's census."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from plygraph.engine.problem import Problem
from plygraph.engine.scores import unpack
from plygraph.game.outcomes import SIDES, SIGNS, UNFINISHED
from plygraph.game.rules import BoardGame, PlacingRules
from plygraph.game.symmetry import group_of
from plygraph.retrograde.edge_lists import Routes
from plygraph.runtime.arrays import Array

if TYPE_CHECKING:
    from plygraph.engine.driver import Counted

PLACEMENT_FORMAT, GENERAL_FORMAT = 1, 2  # of the summary and the tables
ADDED_KEYS = ("games_up_to_symmetry", "good_openings", "cyclic", "longest_win")  # a graph stored earlier lacks them
SOLVED_KEYS = (  # null where `depth` cuts off unfinished play
    *("value", "plies_to_end"),
    *(f"{things}_{side}" for things in ("states", "endings", "final_positions", "games", "p") for side in SIDES),
    *(f"tie_fraction_{unit}" for unit in ("endings", "positions", "games", "random")),
    *("games_up_to_symmetry", "good_openings", "longest_win"),
)


def facts_of(game: BoardGame, table_format: int) -> dict[str, Any]:
    """The keys that take no solving."""
    return {
        "format": table_format,
        "name": game.name,
        "cell_names": list(game.names),
        "cell_count": game.playable.bit_count(),
        "line_count": len(game.lines),
        "symmetry": group_of(game).kind,
        "symmetry_order": group_of(game).order,
    }


def counts_by_outcome(things: str, unit: str, counts: Mapping[str, int]) -> dict[str, Any]:
    total = sum(counts.values())
    by_side = {f"{things}_{outcome.lower()}": number for outcome, number in counts.items()}
    return by_side | {f"tie_fraction_{unit}": counts["draw"] / total if total else None}


def counts_of_games(routes: Routes | None, outcomes: Array) -> dict[str, Any]:
    """From each state's routes and outcome. Nothing, if they were not counted."""
    if routes is None or routes.sequences is None or routes.paths is None:
        return {}
    games = {outcome: sum(routes.sequences[outcomes == sign]) for outcome, sign in SIGNS.items()}
    paths = sum(routes.paths[outcomes != UNFINISHED])
    return counts_by_outcome("games", "games", games) | {"games_up_to_symmetry": paths}


def summarise(game: PlacingRules, problem: Problem, counted: "Counted") -> dict[str, Any]:
    plies, score = [ply for ply in counted.plies if ply.get("states")], counted.score

    def total(key: str) -> Any:
        return sum(ply.get(key, 0) for ply in plies)

    def chance(side: str) -> float:
        if problem.gravity:
            return float(total(f"reach_{side}"))
        return float(sum(Fraction(p.get(f"games_{side}", 0), problem.sequences(i)) for i, p in enumerate(plies)))

    value, plies_to_end = unpack(score or 0, 0, problem.cells)
    solved: dict[str, Any] = {"value": value, "plies_to_end": plies_to_end}
    solved |= {f"states_{side}": total(f"states_{side}") for side in SIDES}
    for things, unit in (("endings", "endings"), ("final_positions", "positions"), ("games", "games")):
        counts = {f"{things}_{side}": total(f"{things}_{side}") for side in SIDES}
        solved |= {**counts, f"tie_fraction_{unit}": counts[f"{things}_draw"] / max(sum(counts.values()), 1)}
    solved |= {f"p_{side}": chance(side) for side in SIDES} | {"tie_fraction_random": chance("draw")}
    group = group_of(game)
    good = {group.canonical(child) for child, evaluation in counted.openings.items() if evaluation.value == value}
    solved["games_up_to_symmetry"] = counted.paths
    solved["good_openings"] = [
        game.move_names[move]
        for move in game.legal(game.start)
        if group.canonical(game.after(game.start, move)) in good
    ]
    return {
        **facts_of(game, PLACEMENT_FORMAT),
        "states": total("states"),
        "edges": total("edges"),
        "positions": total("positions"),
        "states_per_ply": [ply["states"] for ply in plies],
        "complete": score is not None,
        **(dict.fromkeys(solved) if score is None else solved),
        "longest_win": None,
        "cyclic": False,
    }


def edges_by_ply(plies: Sequence[Mapping[str, Any]]) -> list[int]:
    return [ply["edges"] for ply in plies if ply["states"]]
