"""Louvain communities that do not depend on how a graph's nodes are numbered.

Louvain's result follows the order of the nodes. So they are first put in an order that follows from the graph's shape:
each is coloured by its neighbours' colours, again and again, until the colours tell them apart.
"""

import numpy as np

from plygraph.support.arrays import Array

_MOST_CHOICES = 400  # ties that are broken one by one; any that are left go by the nodes' numbers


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
    words = np.random.default_rng(0).integers(1 << 63, size=nodes, dtype=np.uint64)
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


def communities(edges: Array) -> tuple[int, float]:
    """Returns how many the undirected, unweighted graph has, and their modularity. Node 0 is the start."""
    import networkx as nx

    places = _in_order_of_shape(edges, int(edges.max()) + 1)
    graph: nx.Graph[int] = nx.empty_graph(len(places))
    graph.add_edges_from(np.unique(np.sort(places[edges], axis=1), axis=0).tolist())
    found = nx.community.louvain_communities(graph, seed=0)
    return len(found), float(nx.community.modularity(graph, found))
