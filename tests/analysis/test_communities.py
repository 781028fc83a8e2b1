"""Louvain communities, against graphs whose best partition is known, and against networkx's measure of them."""

import networkx as nx
import numpy as np
import pytest

import plygraph
from plygraph.analysis.communities import communities, louvain


def test_a_ring_of_cliques_falls_into_its_cliques():
    edges = np.array(nx.ring_of_cliques(8, 5).edges)
    assert len(set(zip(louvain(edges), np.arange(40) // 5, strict=True))) == 8
    # Each clique has 10 of the 88 edges inside it, and an eighth of their ends.
    assert communities(edges) == (8, pytest.approx(80 / 88 - 8 / 64))


def test_zacharys_karate_club_comes_near_its_best_partition():
    """Brandes and others (2008) proved that the best modularity is 0.4198, with four communities."""
    found, modularity = communities(np.array(nx.karate_club_graph().edges))
    assert found == 4 and 0.41 < modularity < 0.41985


@pytest.mark.parametrize("name", ["holed", "flat", "pong-hau-ki", "hanoi"])
def test_modularity_is_that_of_the_partition_and_as_good_as_networkx_finds(name):
    edges = plygraph.solve(name).edges[["source", "target"]].to_numpy(int)
    graph, labels = nx.Graph(edges.tolist()), louvain(edges)
    partition = [set(np.flatnonzero(labels == label).tolist()) for label in set(labels)]
    assert communities(edges) == (len(partition), pytest.approx(nx.community.modularity(graph, partition)))
    theirs = nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=0))
    assert communities(edges)[1] > theirs - 0.02


def test_an_edge_from_a_state_to_itself_is_inside_its_community():
    edges = np.array([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3), (5, 5)])
    expected = nx.community.modularity(nx.Graph(edges.tolist()), [{0, 1, 2}, {3, 4, 5}])
    assert communities(edges) == (2, pytest.approx(expected))
