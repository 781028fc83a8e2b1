"""What must hold of every game in the catalog, however it is indexed and stored."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import plygraph
from plygraph.analysis import measures
from plygraph.games.position import read_board
from plygraph.games.symmetry import group_of
from plygraph.games.variants.definition import from_reference
from plygraph.graphs.placement import PlacementGraph
from plygraph.graphs.view import view_of
from tests.helpers.expected import assert_matches
from tests.helpers.parameters import VARIANT_FILES, slow_for

FOR_PROOFS = {"5x5", "5x6", "connect-four-6x4", "hyperbolic-two-rings", "qubic"}
FOR_PROOFS |= {"cube-surface", "football", "hex", "hyperbolic-football", "penrose"}
LONG = {"4x4", "4x4-three", "affine-4", "connect-four-4x4", "elly", "hex-4x4", "kagome", "y"}
PLACING = {name for name in VARIANT_FILES if not from_reference(name).game.movement}


@pytest.mark.parametrize("name", slow_for(LONG, sorted(PLACING - FOR_PROOFS)))
@pytest.mark.quick_cases(8)
def test_the_tables_are_consistent(name):
    graph, game = plygraph.solve(name), from_reference(name).game
    summary, states, edges, group = graph.summary, graph.states, graph.edges, group_of(game)
    assert states.positions.sum() == summary["positions"]
    assert states.groupby("ply").size().tolist() == summary["states_per_ply"]
    assert states.ply.is_monotonic_increasing and edges.source.is_monotonic_increasing
    assert len(edges) == summary["edges"]
    assert np.diff(np.sort(edges.source * len(states) + edges.target)).all()

    # Every edge of a small graph, and an even spread of a large one's.
    for source, target, cell, multiplicity, *mark, _ in edges[:: len(edges) // 300 + 1].itertuples(index=False):
        before, after = read_board(states.board[source]), read_board(states.board[target])
        images = set(group.images(after))
        assert states.positions[target] == len(images)
        reaching = [game.move_names[c] for c in game.legal(before) if game.after(before, c) in images]
        assert "=".join([cell, *mark]) in reaching and multiplicity == len(reaching)

    unreduced = plygraph.solve(plygraph.Variant(base=name, symmetry="none")).summary
    same = [
        key
        for key in summary
        if key.startswith(("games_x", "games_o", "games_d", "good", "p_", "final", "value", "plies", "positions"))
    ]
    assert_matches(summary, {key: unreduced[key] for key in same})
    if summary["complete"]:
        endings = states[states.outcome.notna()]
        assert np.allclose(states.p_x + states.p_o + states.p_draw, 1, rtol=0, atol=1e-12)
        assert endings.p_reach.sum() == pytest.approx(1)
        assert endings.p_reach[endings.outcome == "X"].sum() == pytest.approx(summary["p_x"])
        assert states.p_o[0] == pytest.approx(summary["p_o"])
        assert endings.paths.sum() == summary["games_x"] + summary["games_o"] + summary["games_draw"]


@pytest.mark.parametrize("name", ["hyperbolic", "affine-4", "sim"])
def test_the_two_indexes_give_the_same_rows(name, replan):
    tables = []
    for index in ("block", "key"):
        replan(index=index)
        graph = plygraph.solve(name)
        tables.append((graph.states, graph.edges))
    for one, other in zip(*tables, strict=True):
        floats = one.select_dtypes(float).columns  # pandas would compare these one at a time
        assert one.dtypes.equals(other.dtypes) and np.allclose(one[floats], other[floats], rtol=1e-9, atol=0)
        pd.testing.assert_frame_equal(one.drop(columns=floats), other.drop(columns=floats), check_exact=True)


@pytest.mark.parametrize("name", ["pentagonal", "connect-four-4x4"])
@pytest.mark.quick_cases(1)
def test_threads_pieces_and_spilling_change_nothing(name, replan, request, tmp_path, monkeypatch):
    plain = plygraph.solve(name, threads=1)
    expected = plain.states, plain.edges
    request.getfixturevalue("small_pieces")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    replan(spills=True)
    spilled = plygraph.solve(name, threads=3)
    assert_matches(spilled.summary, plain.summary)
    for one, other in zip((spilled.states, spilled.edges), expected, strict=True):
        pd.testing.assert_frame_equal(one, other, check_exact=True)
    assert not list(tmp_path.iterdir())


def test_measures_by_ply_agree_with_networkx():
    graph = plygraph.solve("holed")
    states, network = graph.states, graph.to_networkx()
    view = view_of(PlacementGraph(from_reference("holed").game))
    rows = measures.by_ply(view)
    for row in rows:
        here = states[states.ply == row["ply"]]
        going = here.id[here.outcome.isna()]
        branchial = nx.Graph()
        branchial.add_nodes_from(here.id)
        for parent in states.id[states.ply == row["ply"] - 1]:
            nx.add_path(branchial, network.successors(parent))
        shares = here.p_reach / here.p_reach.sum()
        expected = {
            "branchial_components": nx.number_connected_components(branchial),
            "branching": np.mean([network.out_degree(i) for i in going]) if len(going) else None,
            "merging": np.mean([network.in_degree(i) for i in here.id]) if row["ply"] else None,
            "entropy_bits": -(shares * np.log2(shares)).sum(),
            "critical_share": np.mean([any(states.value[j] != states.value[i] for j in network[i]) for i in here.id]),
        }
        assert_matches(row, expected)
    found = measures.structure(view, rows)
    assert found["cycle_rank"] == len(nx.cycle_basis(network.to_undirected()))
    greedy = nx.community.greedy_modularity_communities(network.to_undirected())
    assert found["modularity"] == pytest.approx(nx.community.modularity(network.to_undirected(), greedy), abs=0.05)
