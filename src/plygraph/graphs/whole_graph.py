"""Reads all of a source's graph into memory, for what can't be worked out a ply at a time."""

import numpy as np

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
    return GameGraph(
        edges.first,
        edges.target,
        edges.multiplicity,
        movers=column("states", "to_move", np.int8),
        outcomes=column("states", "outcome", np.int8),
        solution=(column("values", "value", np.int8), column("values", "plies_to_end", np.int32)),
    )
