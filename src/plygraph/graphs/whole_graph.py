"""Reads all of a source's graph into memory, for what can't be worked out a ply at a time."""

import numpy as np

from plygraph.games.board_game import with_placing
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.graphs.arrays import to_numpy
from plygraph.graphs.source import BATCH, Source
from plygraph.solvers.digraph import Digraph, offsets
from plygraph.solvers.game_graph import GameGraph
from plygraph.support.arrays import Array

WHOLE_EDGES = 30_000_000  # the most for measures and puzzles, which take up to 60 bytes for each


def _batches(rows: int) -> list[range]:
    return [range(start, min(start + BATCH, rows)) for start in range(0, rows, BATCH)]


def _narrowed(counts: Array) -> Array:
    """Returns the counts in the smallest type that holds them."""
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))


def read_edges(source: Source) -> Digraph:
    states, edges = source.summary["states"], source.summary["edges"]
    degrees, target = np.zeros(states, np.int32), np.empty(edges, np.int32 if states < 2**31 else np.int64)
    multiplicity = [np.empty(0, np.uint8)]
    for rows in _batches(edges):
        for chunk in source.read("edges", rows, ["source", "target", "multiplicity"]).to_batches():
            if len(chunk):
                sources, targets, moves = map(np.from_dlpack, chunk.columns)
                degrees[sources[0] : sources[-1] + 1] += np.bincount(sources - sources[0])
                target[rows.start : rows.start + len(chunk)] = targets
                multiplicity.append(_narrowed(moves))
                rows = rows[len(chunk) :]
    return Digraph(offsets(degrees), target, np.concatenate(multiplicity))


def read_solved(source: Source) -> GameGraph:
    """Returns the graph of a source that has values."""

    def column(table: str, name: str, kind: type) -> Array:
        parts = (to_numpy(source.read(table, rows, [name])[0]) for rows in _batches(edges.states))
        return np.concatenate([np.nan_to_num(part, nan=-1).astype(kind) for part in parts])

    edges = read_edges(source)
    values, goes_on = column("values", "value", np.int8), np.diff(edges.first) > 0
    if source.game.only_places:  # then the ply tells the mover, which saves making a board for each state
        by_ply = [SIGNS[with_placing(source.game).mover_at(ply)] for ply in source.plies]
        movers = np.where(goes_on, np.array(by_ply, np.int8).repeat(source.summary["states_per_ply"]), UNFINISHED)
    else:
        movers = column("states", "to_move", np.int8)
    return GameGraph(
        edges.first,
        edges.target,
        edges.multiplicity,
        movers=movers,
        outcomes=np.where(goes_on, UNFINISHED, values),
        solution=(values, column("values", "plies_to_end", np.int32)),
        scores=None if source.summary.get("score") is None else column("values", "score", np.float64),
    )
