"""Figures draw for every kind of board, say what they must, and their layouts keep their promises."""

import itertools

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import plygraph
from plygraph.figures import drawing
from plygraph.figures.balloon import layout as balloon
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.theme import LIGHT
from plygraph.figures.flow import scene as flow
from plygraph.figures.graphs import icons
from plygraph.figures.kinds import KINDS
from plygraph.figures.layered import layout as layered
from plygraph.games.symmetry import group_of
from plygraph.games.variants.definition import from_keys, from_reference
from plygraph.graphs.needs import Need
from plygraph.graphs.placement import PlacementGraph
from plygraph.graphs.view import view_of
from plygraph.report.characters import text_places
from tests.helpers.expected import EXPECTED
from tests.helpers.parameters import slow_but
from tests.helpers.running import command

BOARDS = {
    "sphere": {"base": "spherical", "banned_openings": [1]},
    "tetrahedron": {"tiling": [3, 3], "k": 2},
    "mixed": {"tiling": "3.6.6"},
    "y": {"base": "y", "hexagons": "triangle 3"},
    "joined": {"tiling": [4, 5], "holes": [1, 7], "x_joins": ["2-3", "8-9"], "o_joins": [5, 11]},
    "solid": {"tiles": [[[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[0, 0, 0], [1, 0, 0], [0, 0, 1]]], "k": 2},
    "klein": {"grid": "3x3", "wrap": "klein", "holes": [5], "turns": "OX"},
    "cube": {"grid": "2x2x2", "goal": "misere"},
    "gravity": {"grid": "2x3", "gravity": True, "goal": "maker-breaker", "start": "X4"},
    "names": {"lines": [["$a$", "b_", "<c>"], ["b_"]], "cells": ["$a$", "b_", "<c>", "idle"], "title": "$x^{ & $"},
    "one cell": {"grid": "1x1"},
    "over": {"base": "flat", "start": "X1 X2 X3 O4 O5"},
    "cut off": {"tiling": [4, 5], "rings": 2, "depth": 2},
}


def view(name):
    return view_of(PlacementGraph(from_reference(name).game))


def texts(drawn):
    return " ".join(text.get_text() for text in drawn.axes[0].texts)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("board", slow_but(["sphere", "gravity", "names", "over"], BOARDS))
@pytest.mark.quick_cases(1)
def test_every_kind_draws_within_a_column(board):
    graph = plygraph.solve(plygraph.Variant(**{"title": board, **BOARDS[board]}))
    for kind in KINDS:
        if Need.VALUES in KINDS[kind].needs and not graph.summary["complete"]:
            continue
        if kind == "net" and {"tiling", "hexagons", "tiles"}.isdisjoint(graph.source.game.keys):
            continue
        drawn = graph.draw(kind, width="3.2in")
        drawn.draw_without_rendering()
        assert drawn.get_figwidth() == pytest.approx(3.2)
        assert BOARDS[board].get("title", board) in texts(drawn)
        for text in drawn.axes[0].texts:
            assert all(drawn.bbox.padded(1).contains(*corner) for corner in text.get_window_extent().corners()), text


@pytest.mark.parametrize("suffix", ["png", "pdf", "svg"])
@pytest.mark.quick_cases(1)
def test_files_are_the_same_on_every_run(suffix, tmp_path):
    for name in "ab":
        command("draw", "holed", "--kind", "opening", "--dpi", 60, "--out", tmp_path / f"{name}.{suffix}")
    data = (tmp_path / f"a.{suffix}").read_bytes()
    assert data == (tmp_path / f"b.{suffix}").read_bytes()
    if suffix == "pdf":
        assert b"/FontFile2" in data and b"/CreationDate" not in data
    if suffix == "png":
        assert Image.open(tmp_path / "a.png").width == 7 * 60


def test_dense_layers_are_rasterised_inside_a_pdf(tmp_path):
    drawing.save(plygraph.solve("hyperbolic").draw("layered"), tmp_path / "a.pdf", dpi=100)
    assert b"/Subtype /Image" in (tmp_path / "a.pdf").read_bytes()
    assert (tmp_path / "a.pdf").stat().st_size < 1_000_000


def test_what_is_left_out_is_said_even_without_a_title():
    graph = plygraph.solve("flat")
    said = texts(graph.draw("layered", after="X1", depth=2, title=False))
    assert "Tic-tac-toe" not in said
    for words in ("follows X1", "after ply 3 is left out", "geometric symmetry of order 8"):
        assert words in said
    assert "only blunders reach" in texts(graph.draw("perfect-play", title=False))
    assert "X wins" not in texts(graph.draw("layered", legend=False))


def test_the_board_is_drawn_without_solving(tmp_path):
    result = command("draw", "flat", "--set", "grid=8x8", "--kind", "board", "--dpi", 40, "--out", tmp_path / "a.png")
    assert result.exit_code == 0 and (tmp_path / "a.png").exists()


def test_drawing_in_given_axes_changes_nothing_else():
    before, sheet = dict(matplotlib.rcParams), Figure(figsize=(8, 4))
    left, right = sheet.subplots(1, 2)
    assert plygraph.solve("holed").draw("balloon", ax=right) is sheet
    assert right.collections and not left.collections and tuple(sheet.get_size_inches()) == (8, 4)
    assert dict(matplotlib.rcParams) == before


def test_the_values_differ_in_greyscale():
    greys = sorted(Image.new("RGB", (1, 1), c).convert("L").getpixel((0, 0)) for c in (LIGHT.x, LIGHT.o, LIGHT.draw))
    assert np.diff(greys).min() > 45


def test_the_hyperbolic_cells_lie_where_the_paper_has_them():
    centres = sketch_of(from_reference("hyperbolic").game).centres
    assert centres[[12, 1, 4]] == pytest.approx(np.array([[0, 0], [0, -0.4859], [0.4859, 0]]), abs=1e-4)
    assert np.hypot(*centres[0]) == pytest.approx(0.6687, abs=1e-4)
    assert np.degrees(np.arctan2(centres[0, 0], -centres[0, 1])) == pytest.approx(-31.72, abs=0.01)


@pytest.mark.parametrize("board", BOARDS)
def test_labels_in_the_terminal_do_not_collide(board):
    places = text_places(from_keys(BOARDS[board]).game, 5)
    assert all(a[0] != b[0] or abs(a[1] - b[1]) >= 5 for a, b in itertools.combinations(places, 2))


@pytest.mark.parametrize("hanging", [False, True])
def test_each_subtree_keeps_to_its_own_disc(hanging):
    whole = view("flat")
    tree = balloon.spanning_tree(whole)
    layout, edges = balloon.balloon(whole, tree, hanging), plygraph.solve("flat").edges
    in_tree = set(zip(tree.parent[1:].tolist(), range(1, 765), strict=True))
    assert sorted([*in_tree, *map(tuple, tree.others.tolist())]) == sorted(zip(edges.source, edges.target, strict=True))
    assert tree.size[1:4].max() < 0.5 * 765
    states = ancestors = np.arange(765)
    while len(states):
        reach = np.linalg.norm(layout.points[states, :2] - layout.disc_centres[ancestors], axis=1)
        assert (reach <= layout.disc_radii[ancestors]).all()
        states, ancestors = states[ancestors > 0], tree.parent[ancestors[ancestors > 0]]
    apart = np.linalg.norm(layout.disc_centres[:, None] - layout.disc_centres, axis=2)
    siblings = (tree.parent[:, None] == tree.parent) & ~np.eye(765, dtype=bool)
    assert (apart >= 0.999 * (layout.disc_radii[:, None] + layout.disc_radii))[siblings].all()


@pytest.mark.parametrize("name", ["flat", "hyperbolic"])
def test_each_icon_adds_one_mark_to_a_parent_and_overlaps_no_other(name):
    part = view(name).first(4 if name == "flat" else 3)
    graph, group = icons.board_graph(part), group_of(part.source.game)
    assert set(graph.edges[~graph.turned, 1]) == set(range(1, len(graph.icons)))
    assert len({group.canonical(icon.marks) for icon in graph.icons}) == sum(
        EXPECTED[name]["summary"]["states_per_ply"][: len(part.sizes)]
    )
    for layout in (icons.in_rings(graph), icons.in_rows(graph, (1, 1))):
        apart = np.abs(layout.centres[:, None] - layout.centres).max(axis=2) + np.eye(len(layout.centres))
        assert apart.min() > layout.icon


@pytest.mark.parametrize("name", ["holed", "hyperbolic"])
def test_layered_and_flow_lose_nothing(name, monkeypatch):
    monkeypatch.setattr("plygraph.graphs.view.BATCH", 5000)
    expected, whole = EXPECTED[name], view(name)
    strands = layered.layered(whole).strands
    assert sum(s.weight.sum() for s in strands) == expected["summary"]["edges"]
    assert sum(s.weight[s.kind == layered.BLUNDER].sum() for s in strands) == expected["structure"]["blunders"]
    ends = [expected["summary"][key] for key in ("p_x", "p_draw", "p_o")]
    assert flow.flow(whole).shares[-1][[0, 3, 5]] == pytest.approx(ends)
