"""Louvain communities (Blondel, Guillaume, Lambiotte and Lefebvre, 2008) that depend only on a graph's shape.

Louvain's result follows the order of the nodes. So they are first put in an order that follows from the graph's shape:
each is coloured by its neighbours' colours, again and again, until the colours tell them apart.

A library's Louvain also follows its own version, so this one is written out. It uses whole numbers and no chance.
"""

from collections import Counter

import numpy as np

from plygraph.support.arrays import Array

_MOST_CHOICES = 400  # ties that are broken one by one; any that are left go by the nodes' numbers

# For each node, the weight of its edges to each other node. Its weight to itself counts each inner edge twice.
Weights = list[dict[int, int]]


def _ranked(*keys: Array) -> Array:
    """Returns ranks from 0, in order of the last key and then of those before it."""
    order = np.lexsort(keys)
    ranks = np.empty(len(order), int)
    ranks[order] = np.cumsum(np.any([np.diff(key[order], prepend=key[order[0]]) != 0 for key in keys], axis=0))
    return ranks


def _around(edges: Array, words: Array) -> tuple[Array, Array]:
    """Returns, for each node, the sum of its children's words and that of its parents'."""
    sums = np.zeros((2, len(words)), np.uint64)
    np.add.at(sums[0], edges[:, 0], words[edges[:, 1]])
    np.add.at(sums[1], edges[:, 1], words[edges[:, 0]])
    return sums[0], sums[1]


def _in_order_of_shape(edges: Array, nodes: int) -> Array:
    """Returns a place for each node. Where colours leave a tie, one of the tied nodes is given a colour of its own."""
    words = np.random.PCG64(0).random_raw(nodes)  # numpy keeps this stream the same in every version
    twins = _ranked(*_around(edges, words))  # nodes with the same neighbours may come in any order
    colours = (np.arange(nodes) > 0).astype(int)
    for _ in range(_MOST_CHOICES):
        while (finer := _ranked(*_around(edges, words[colours]), colours)).max() > colours.max():
            colours = finer
        kinds = np.bincount(np.unique(colours * nodes + twins) // nodes)
        if kinds.max() == 1:
            break
        colours = _ranked(twins != twins[np.argmax(colours == np.argmax(kinds > 1))], colours)
    return np.argsort(np.argsort(colours, kind="stable"))


def _moved(weights: Weights) -> list[int]:
    """Returns each node's community, once no node gains by moving to a neighbour's. They are numbered from 0."""
    degrees = [sum(own.values()) for own in weights]
    total, community, degree_of = sum(degrees), list(range(len(weights))), list(degrees)
    is_settled = False
    while not is_settled:
        is_settled = True
        for node, degree in enumerate(degrees):
            best = home = community[node]
            degree_of[home] -= degree
            links = {home: 0}
            for other, weight in weights[node].items():
                if other != node:
                    links[community[other]] = links.get(community[other], 0) + weight
            most = total * links[home] - degree * degree_of[home]
            for candidate, weight in links.items():
                gain = total * weight - degree * degree_of[candidate]  # in modularity, times half of total squared
                if gain > most:
                    best, most, is_settled = candidate, gain, False
            community[node] = best
            degree_of[best] += degree
    numbers = {label: number for number, label in enumerate(dict.fromkeys(community))}
    return [numbers[label] for label in community]


def _merged(weights: Weights, community: list[int]) -> Weights:
    """Returns the graph that has a node for each community."""
    merged = [Counter[int]() for _ in range(max(community) + 1)]
    for node, own in enumerate(weights):
        for other, weight in own.items():
            merged[community[node]][community[other]] += weight
    return [dict(own) for own in merged]


def louvain(edges: Array) -> Array:
    """Returns each node's community in the undirected, unweighted graph. Node 0 is the start."""
    places = _in_order_of_shape(edges, int(edges.max()) + 1)
    weights: Weights = [{} for _ in places]
    for one, other in _undirected(places[edges]).tolist():
        weights[one][other] = weights[other][one] = 2 if one == other else 1
    labels = places
    while max(community := _moved(weights)) + 1 < len(weights):
        labels, weights = np.array(community)[labels], _merged(weights, community)
    return labels


def _undirected(edges: Array) -> Array:
    """Returns each pair of nodes that an edge joins, once and in order."""
    nodes, (low, high) = int(edges.max()) + 1, np.sort(edges, axis=1).T
    return np.column_stack(np.divmod(np.unique(low * nodes + high), nodes))


def communities(edges: Array) -> tuple[int, float]:
    """Returns how many Louvain communities the graph has, and their modularity."""
    ends = louvain(edges)[_undirected(edges)]
    degrees, inside = np.bincount(ends.ravel()), int((ends[:, 0] == ends[:, 1]).sum())
    return len(degrees), (4 * len(ends) * inside - int(degrees @ degrees)) / (2 * len(ends)) ** 2
