"""A graph's summary, added up from each ply's census."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from plygraph.engine.problem import Problem
from plygraph.engine.scores import unpack
from plygraph.game.outcomes import SIDES
from plygraph.game.rules import Game
from plygraph.game.symmetry import group_of

FORMAT = 1  # of the summary and the tables


def summarise(game: Game, problem: Problem, plies: Sequence[Mapping[str, Any]], score: int | None) -> dict[str, Any]:
    """The summary, from each ply's census and the start's score, which is None if play was cut off."""
    plies = [ply for ply in plies if ply.get("states")]

    def total(key: str) -> Any:
        return sum(ply.get(key, 0) for ply in plies)

    def chance(side: str) -> float:
        if problem.gravity:
            return float(total(f"reach_{side}"))
        return float(sum(Fraction(p.get(f"games_{side}", 0), problem.sequences(i)) for i, p in enumerate(plies)))

    value, plies_to_end = unpack(score or 0, 0, problem.cells)
    solved: dict[str, Any] = {"value": value, "plies_to_end": plies_to_end}
    solved |= {f"states_{side}": total(f"states_{side}") for side in SIDES}
    for counted, unit in (("endings", "endings"), ("final_positions", "positions"), ("games", "games")):
        counts = {f"{counted}_{side}": total(f"{counted}_{side}") for side in SIDES}
        solved |= {**counts, f"tie_fraction_{unit}": counts[f"{counted}_draw"] / max(sum(counts.values()), 1)}
    solved |= {f"p_{side}": chance(side) for side in SIDES} | {"tie_fraction_random": chance("draw")}
    group = group_of(game)
    return {
        "format": FORMAT,
        "name": game.name,
        "cell_names": list(game.names),
        "cell_count": game.playable.bit_count(),
        "line_count": len(game.lines),
        "symmetry": group.kind,
        "symmetry_order": group.order,
        "states": total("states"),
        "edges": total("edges"),
        "positions": total("positions"),
        "states_per_ply": [ply["states"] for ply in plies],
        "complete": score is not None,
        **(dict.fromkeys(solved) if score is None else solved),
    }


def edges_by_ply(plies: Sequence[Mapping[str, Any]]) -> list[int]:
    return [ply["edges"] for ply in plies if ply["states"]]
