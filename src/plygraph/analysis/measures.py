"""Measures of a graph's structure, whole and by ply. `docs/statistics.md` defines them."""

from collections.abc import Collection
from functools import cache, partial
from typing import Any

import numpy as np

from plygraph.analysis.communities import communities
from plygraph.analysis.play_measures import play_measures
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.graphs.needs import Need, unmet
from plygraph.graphs.source import Source
from plygraph.graphs.view import View, view_of
from plygraph.graphs.whole_graph import WHOLE_EDGES, read_solved
from plygraph.support.arrays import Array
from plygraph.support.compiler import kernel

MODULARITY_EDGES = 50_000  # Louvain takes about half a second at this size
_BY_LOUVAIN = frozenset({"modularity", "communities"})
_BY_PLY = frozenset({"blunders", "critical_states"})  # which are sums over the plies


@kernel
def _join_siblings(parent: Array, source: Array, target: Array) -> int:
    """Joins the states that share a parent, in a union-find forest. Returns how many trees were merged."""
    merged = 0
    for edge in range(1, len(source)):
        if source[edge] == source[edge - 1]:
            one, other = target[edge - 1], target[edge]
            while parent[one] != one:
                parent[one] = parent[parent[one]]
                one = parent[one]
            while parent[other] != other:
                parent[other] = parent[parent[other]]
                other = parent[other]
            parent[max(one, other)] = min(one, other)
            merged += one != other
    return merged


def by_ply(view: View) -> list[dict[str, Any]]:
    """Returns a row for each ply. `blunders` and `critical_states` are there for `measured` to add up."""
    rows, layered = [], not unmet(view.source, Need.LAYERS)
    all_values = np.empty(0) if layered else view.all_values()  # a back edge may lead to any state
    knows_positions = view.source.summary["symmetry"] != "canonical"
    edges_in, components = np.zeros(len(view.sizes) + 1, int), 1
    reach, values = np.ones(1), view.values(0)
    for layer, states in enumerate(view.with_progress("measuring", view.sizes)):
        outcomes = view.column(layer, "outcome")
        next_values = values[:0] if layer + 1 == len(view.sizes) else view.values(layer + 1)
        next_reach, parent = np.zeros(len(next_values)), np.arange(len(next_values))
        critical = np.zeros(states, bool)
        edges = blunders = merged = 0
        batches = view.random_moves(layer, reach) if layered else ((links, np.zeros(1)) for links in view.links(layer))
        for links, chance in batches:
            changes = values[links.source] != next_values[links.target]
            critical[links.source[changes]] = True
            np.add.at(next_reach, links.target, chance)
            edges, blunders = edges + len(changes), blunders + int(changes.sum())
            merged += _join_siblings(parent, links.source.astype(np.int64), links.target.astype(np.int64))
        edges_in[layer + 1] += edges
        for back in view.back_edges(layer):
            changes = all_values[back.source] != all_values[back.target]
            critical[back.source[changes] - view.starts[layer]] = True
            edges, blunders = edges + len(changes), blunders + int(changes.sum())
            edges_in += np.bincount(np.searchsorted(view.starts, back.target, "right") - 1, None, len(edges_in))
        by_value = {f"states_{name.lower()}": int((values == sign).sum()) for name, sign in SIGNS.items()}
        by_value |= {"blunders": blunders, "critical_states": int(critical.sum())}
        rows.append(
            {
                "ply": view.ply(layer),
                "states": states,
                "positions": int(view.column(layer, "positions").sum()) if knows_positions else None,
                "edges": edges,
                **(by_value if view.solved else dict.fromkeys(by_value)),
                **{f"endings_{name.lower()}": int((outcomes == sign).sum()) for name, sign in SIGNS.items()},
                "branching": edges / int((outcomes == UNFINISHED).sum()) if edges else None,
                "critical_share": float(critical.mean()) if view.solved else None,
                "entropy_bits": _entropy(reach / reach.sum()) if layered else None,
                "branchial_components": components if layered else None,
            }
        )
        reach, values, components = next_reach, next_values, len(next_values) - merged
    return [
        row | {"merging": n / row["states"] if n else None} for row, n in zip(rows, edges_in.tolist(), strict=False)
    ]


def _entropy(shares: Array) -> float:
    return abs(float(shares @ np.log2(shares)))


def edge_list(view: View) -> list[tuple[int, int]]:
    """Returns every edge, with the view's states numbered from 0 through all its layers."""
    layers = map(view.edges, view.layers)
    return [edge for source, target, _ in layers for edge in zip(source.tolist(), target.tolist(), strict=True)]


def structure(
    view: View, plies: list[dict[str, Any]] | None = None, wanted: Collection[str] = _BY_PLY | _BY_LOUVAIN
) -> dict[str, Any]:
    """Returns `cycle_rank` and the wanted measures of the graph's structure. `plies` are from `by_ply`, if at hand."""
    found: dict[str, Any] = dict.fromkeys(sorted(_BY_PLY | _BY_LOUVAIN))
    if view.solved and not _BY_PLY.isdisjoint(wanted):
        plies = plies or by_ply(view)
        found |= {key: sum(row[key] for row in plies) for key in _BY_PLY}
    if 0 < view.edge_count <= MODULARITY_EDGES and not _BY_LOUVAIN.isdisjoint(wanted):
        found["communities"], found["modularity"] = communities(np.array(edge_list(view)))
    return found | {"cycle_rank": view.edge_count - sum(view.sizes) + 1}


def measured(source: Source, wanted: Collection[str], plies: list[dict[str, Any]] | None = None) -> dict[str, Any]:
    """Returns these measures, and does only the work that they take. One that can't be given is None.

    A graph that is too large for memory has few, unless its `plies` are given.
    """
    summary = source.summary
    found, fits = {"cycle_rank": summary["edges"] - summary["states"] + 1}, summary["edges"] <= WHOLE_EDGES
    if (fits or plies) and not (_BY_PLY | _BY_LOUVAIN).isdisjoint(wanted):
        found |= structure(view_of(source), plies, wanted)
    if fits and summary["complete"]:
        found |= play_measures(cache(partial(read_solved, source)), wanted)
    return {name: found.get(name) for name in wanted}
