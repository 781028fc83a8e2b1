"""Places the nodes of a graph so that their distances on the page match their distances along its edges.

This is stress, lessened by stochastic gradient descent (Zheng, Pawar and Goodman, 2018). In a large graph, only the
distances to some *pivots* count, each pivot standing for the nodes that are nearest to it (Ortmann, Klimenta and
Brandes, 2016). A point is a complex number, and an edge has length 1.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from plygraph.support.arrays import Array

_MOST_PIVOTS, _FEWEST_PIVOTS, _TERMS = 300, 40, 2_000_000
_ROUNDS, _LOCAL_STEPS = 24, 8
_GAP = 1.5  # between parts that no edge joins


def _pivots(graph: Any) -> tuple[Array, Array]:
    """Returns pivots, each the node furthest from those before it, and their distances as [pivot, node]."""
    nodes = graph.shape[0]
    count = min(nodes, int(np.clip(_TERMS // nodes, _FEWEST_PIVOTS, _MOST_PIVOTS)))
    pivots, distances, nearest = np.zeros(count, int), np.empty((count, nodes), np.float32), np.full(nodes, np.inf)
    for number in range(count):
        pivots[number] = nearest.argmax()
        distances[number] = csgraph.dijkstra(graph, indices=pivots[number], unweighted=True)
        nearest = np.minimum(nearest, distances[number])
    return pivots, distances


def _weights(distances: Array) -> Array:
    """Returns the pivots' weights.

    For each node, a pivot stands for those of its own that are within half the way to it.
    """
    owner, weights = distances.argmin(axis=0), np.empty_like(distances)
    for number, row in enumerate(distances):
        within = np.bincount(row[owner == number].astype(int)).cumsum()
        weights[number] = within[np.minimum(row // 2, len(within) - 1).astype(int)] / np.maximum(row, 1) ** 2
    return weights


def _first_guess(pivots: Array, distances: Array) -> Array:
    """Returns places by classical scaling, from the pivots alone."""
    squares = distances.astype(float) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    strengths, axes = np.linalg.eigh(squares @ squares.T)
    x, y = axes[:, :-3:-1].T @ squares / np.maximum(strengths[:-3:-1, None], 1e-6) ** 0.25
    points = x * np.sign(x[0] or 1) + 1j * y * np.sign(y[0] or 1)
    return np.asarray(points * distances[0].sum() / np.abs(points - points[pivots[0]]).sum())


def _near_pairs(graph: Any, chance: np.random.Generator) -> tuple[Array, Array, Array]:
    """Returns each edge both ways, and for each a pair that shares a neighbour, with how far apart they should be."""
    degrees = np.diff(graph.indptr)
    middle = np.repeat(np.arange(len(degrees)), degrees)
    others = graph.indices[graph.indptr[middle] + chance.integers(degrees[middle])]
    apart = (others != graph.indices) & (graph[graph.indices, others] == 0)
    moved, fixed = np.concatenate([graph.indices, graph.indices[apart]]), np.concatenate([middle, others[apart]])
    return moved, fixed, np.where(np.arange(len(moved)) < len(middle), 1, 2).astype(np.float32)


def _relaxed(graph: Any) -> Array:
    """Returns places of low stress for a connected graph."""
    nodes, chance = graph.shape[0], np.random.default_rng(0)
    if nodes <= 2:
        return np.arange(nodes, dtype=complex)
    pivots, distances = _pivots(graph)
    weights = _weights(distances)
    points = (_first_guess(pivots, distances) + chance.normal(0, 0.3, (nodes, 2)) @ (1, 1j)).astype(np.complex64)
    for rate in np.geomspace(max(0.5 / weights.min(), 1), 0.02, _ROUNDS).astype(np.float32):
        moved, fixed, wanted = _near_pairs(graph, chance)
        pull = np.minimum(rate / wanted**2, 1) / 2 if nodes > len(pivots) else np.zeros_like(wanted)
        pull /= np.maximum(np.bincount(moved, pull, nodes), 1)[moved].astype(np.float32)
        for some in np.array_split(chance.permutation(len(pivots)), _LOCAL_STEPS):
            for pivot in some:
                away = points - points[pivots[pivot]]
                points += away * (
                    np.minimum(rate * weights[pivot], 0.5) * (distances[pivot] / (np.abs(away) + 1e-6) - 1)
                )
            away = points[moved] - points[fixed]
            np.add.at(points, moved, away * (pull * (wanted / (np.abs(away) + 1e-6) - 1)))
    return np.asarray(points, complex)


def _lying_flat(points: Array) -> Array:
    """Returns the layout, turned so that it is least tall, with its first node on the left, and its top left corner at
    0.
    """
    turns = np.exp(1j * np.pi * np.arange(180) / 180)
    some = points[:: len(points) // 5000 + 1]
    points = points * turns[np.ptp((some[:, None] * turns).imag, axis=0).round(6).argmin()]
    points = points if points[0].real <= points.real.mean() else -points
    return np.asarray(points - points.real.min() - 1j * points.imag.min())


def _shelved(parts: list[Array]) -> list[Array]:
    """Packs the parts in rows, the tallest first."""
    sizes = np.array([(part.real.max(), part.imag.max()) for part in parts]) + _GAP
    width = max(sizes[:, 0].max(), 1.3 * np.sqrt(sizes.prod(axis=1).sum()))
    placed, x, y, below = list(parts), 0.0, 0.0, 0.0
    for number in np.argsort(-sizes[:, 1], kind="stable"):
        if x + sizes[number, 0] > width:
            x, y = 0, below
        placed[number] = parts[number] + complex(x, y)
        x, below = x + sizes[number, 0], max(below, y + sizes[number, 1])
    return placed


def stress_layout(nodes: int, edges: Array) -> Array:
    """Returns [node, (x, y)], from [edge, (one end, the other)]. It is the same on every run."""
    one, other = edges[edges[:, 0] != edges[:, 1]].T
    graph = sparse.coo_array((np.ones(2 * len(one)), (np.r_[one, other], np.r_[other, one])), (nodes, nodes)).tocsr()
    labels = csgraph.connected_components(graph)[1]
    order = np.argsort(labels, kind="stable")
    graph, firsts = graph[order][:, order], np.cumsum([0, *np.bincount(labels)])
    parts = [_lying_flat(_relaxed(graph[a:b, a:b])) if b > a + 1 else np.zeros(1, complex) for a, b in pairwise(firsts)]
    points = np.empty(nodes, complex)
    points[order] = np.concatenate(_shelved(parts))
    return np.column_stack([points.real, points.imag])
