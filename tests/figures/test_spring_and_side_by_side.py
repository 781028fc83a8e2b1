"""The spring layout keeps a graph's distances, and graphs side by side share a scale."""

import networkx as nx
import numpy as np
import pytest

import plygraph
from plygraph.catalog.hanoi import Hanoi
from plygraph.figures.kinds import KINDS
from plygraph.figures.spring.stress import stress_layout
from tests.helpers.running import command


@pytest.mark.parametrize("side", [6, 30])  # every node is a pivot, and only some are
def test_a_grid_comes_out_flat(side):
    grid = nx.grid_2d_graph(side, side)
    true, edges = np.array(grid), np.array(nx.convert_node_labels_to_integers(grid).edges)
    points = stress_layout(len(true), edges)
    assert np.array_equal(points, stress_layout(len(true), edges))
    found, wanted = (np.linalg.norm(each[:, None] - each, axis=2).ravel() for each in (points, true))
    assert np.corrcoef(found, wanted)[0, 1] > 0.99


def test_parts_that_no_edge_joins_are_kept_apart():
    points = stress_layout(8, np.array([(0, 1), (1, 2), (2, 0), (3, 4), (5, 5)]))
    assert np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1].min() > 0.8


def test_hanoi_is_a_triangle_with_the_towers_at_its_corners():
    graph = plygraph.solve(Hanoi(6))
    points = graph.layout("spring").set_index(graph.positions) @ (1, 1j)
    corners = points[[peg * 6 for peg in "ABC"]].to_numpy()
    sides = np.abs(corners - np.roll(corners, 1))
    assert sides.min() > 0.93 * sides.max() and np.abs(points - corners.mean()).max() < 0.62 * sides.max()


def test_only_the_states_given_are_laid_out():
    graph = plygraph.solve("three-mens-morris")
    ids = graph.strategy()
    points = graph.layout("spring", states=ids) @ (1, 1j)
    edges = graph.edges[graph.edges.source.isin(ids) & graph.edges.target.isin(ids)]
    assert sorted(points.index) == ids
    assert np.median(np.abs(points[edges.source].to_numpy() - points[edges.target].to_numpy())) == pytest.approx(1, 0.3)
    assert f"{len(ids)} states and {len(edges)} edges" in graph.draw("spring", states=ids, highlight="X5").caption


def test_a_proof_has_a_spring_figure(tmp_path):
    command("prove", "3x4", "--out", tmp_path / "proof")
    drawn = command("draw", tmp_path / "proof", "--kind", "spring", "--no-note", "--out", tmp_path / "proof.png")
    assert "A proof, as a graph" in drawn.stdout


@pytest.mark.parametrize("kind", ["layered", "perfect-play", "balloon", "spring"])
@pytest.mark.quick_cases(2)
def test_a_unit_is_as_long_in_each_graph(kind):
    figure = plygraph.draw(["holed", "hexapawn", plygraph.Variant(grid="2x3", k=3, start="X1")], kind)
    figure.draw_without_rendering()
    corners = np.array([ax.transData.transform([(0, 2), (1, 3)]) for ax in figure.axes[1:]])
    assert np.diff(corners, axis=1) == pytest.approx(np.tile(np.diff(corners[0], axis=0), (3, 1, 1)), rel=1e-3)
    if kind in ("layered", "perfect-play"):
        assert corners[:, 0, 1] == pytest.approx(corners[0, 0, 1], abs=0.01)


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.shares_a_scale])
@pytest.mark.quick_cases(3)
def test_the_legend_and_the_note_come_once(kind):
    figure = plygraph.draw(["notakto", "hexapawn"], kind)
    texts = [text.get_text() for ax in figure.axes for text in ax.texts]
    sentences = figure.caption.split(". ")
    assert texts.count("O wins") == 1 and len(set(sentences)) == len(sentences)


def test_a_smaller_graph_is_narrower():
    widths = [ax.bbox.width for ax in plygraph.draw(["holed", "thue-morse"]).axes[1:]]
    assert widths[0] < 0.8 * widths[1]


def test_what_has_no_common_scale_is_refused(tmp_path):
    assert "side by side" in command("draw", "flat", "holed", "--kind", "board", "--out", tmp_path / "a.png").stderr


def test_a_strategy_is_drawn_with_one_move_at_each_of_its_own_turns():
    graph = plygraph.solve("nim")
    states = graph.states.loc[graph.strategy()]
    replies = graph.edges.source.isin(states.id[states.to_move == "X"]).sum()
    caption = graph.draw("spring", states="strategy").caption
    assert "A strategy for O" in caption and f"and {replies + (states.to_move == 'O').sum()} edges" in caption


@pytest.mark.slow
def test_eight_games_fit():
    assert len(plygraph.draw(["notakto", "hexapawn", "holed", "flat"] * 2).axes) == 9
