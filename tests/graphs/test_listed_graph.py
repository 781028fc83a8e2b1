"""Views, figures and measures on a small graph that is made by hand. It has no cells, and edges of every kind."""

import json
import shutil
import subprocess

import networkx as nx
import numpy as np
import pytest
from matplotlib.collections import LineCollection

from plygraph import VariantError
from plygraph.analysis import measures
from plygraph.analysis.players import match
from plygraph.explorer import graph_data
from plygraph.figures import drawing
from plygraph.figures.graphs import icons
from plygraph.figures.kinds import GRAPHS, KINDS
from plygraph.games.variants.definition import from_reference
from plygraph.graphs.export import to_networkx
from plygraph.graphs.listed import EnumeratedGraph, ListedGraph, each
from plygraph.graphs.view import view_of
from plygraph.report.graph_files import write_graph
from plygraph.solvers import digraph
from plygraph.solvers.game_graph import push_chances
from tests.helpers.running import ROOT

# The plies are a; b c; d e; f. So b-c is within a ply, e-a and f-b go back, and d-d is a loop.
EDGES = ["ab", "ac", "bc", "bd", "ce", "dd", "df", "ea", "fb"]
BACK_EDGES = ["bc", "dd", "ea", "fb"]
NAMES = "abcdef"


def by_hand(edges=EDGES, values=None):
    columns = {
        "board": list,
        "to_move": each(lambda _: "X"),
        "outcome": each(lambda _: None),
        "plies_to_end": each(lambda _: 0),
        "positions": each(lambda _: 1),
        "value": each(lambda node: (values or {}).get(node, "draw")),
    }
    return ListedGraph("by hand", "a", lambda node: {edge: edge[1] for edge in edges if edge[0] == node}, columns)


def named(pairs):
    return sorted(NAMES[source] + NAMES[target] for source, target in pairs)


def drawn_edges(figure, places, reach):
    """The states nearest to the two ends of each line that runs from one state to another."""
    ax, found = figure.axes[0], set()
    points = ax.transData.transform(places.points[:, :2]) * 72 / figure.dpi
    for lines in (drawn for drawn in ax.collections if isinstance(drawn, LineCollection)):
        for path in lines.get_segments():
            ends = lines.get_transform().transform(path[[0, -1]]) * 72 / figure.dpi
            gaps = np.abs(ends[:, None] - points).max(axis=2)
            if gaps.min(axis=1).max() < reach:
                found.add(tuple(places.ids[gaps.argmin(axis=1)]))
    return found


@pytest.mark.parametrize("options", [{}, {"color": "ply"}, {"after": "ac"}], ids=str)
@pytest.mark.parametrize(
    ("kind", "as_dots"), [*((kind, False) for kind in GRAPHS if kind != "spring"), ("layered", True)]
)
def test_every_edge_is_drawn_at_its_true_ends(kind, as_dots, options, monkeypatch):
    if as_dots:
        monkeypatch.setattr(icons, "LEGIBLE_TEXT", 1e9)
    options = options | ({"depth": 9} if kind == "opening" else {})
    figure, places = drawing.draw(by_hand(), kind, **options), drawing.coordinates(by_hand(), kind, **options)
    icon_reach = 0.01 if as_dots or "balloon" in kind else 60
    assert named(drawn_edges(figure, places, icon_reach)) == EDGES
    assert "6 states and 9 edges" in figure.caption and "4 go back or sideways" in figure.caption


def test_a_part_is_layered_from_its_own_root():
    part = view_of(by_hand(), "ac", 3)
    assert [NAMES[state] for state in part.all_ids()] == list("ceab")
    assert named(to_networkx(part).edges) == ["ab", "ac", "ce", "ea"]


def test_only_what_keeps_the_value_is_perfect_play():
    kept = view_of(by_hand(values={"c": "O", "e": "O"})).without_blunders()
    assert named(to_networkx(kept).edges) == ["ab", "bd", "dd", "df", "fb"]


def test_a_game_that_goes_round_is_lit_along_its_own_edges():
    subject = drawing.Subject(by_hand(), 480, additions=drawing.Additions(highlight="ab bd dd df fb bc"))
    assert named(drawing.lay_out("layered", subject).highlight.edges) == ["ab", "bc", "bd", "dd", "df", "fb"]


def test_measures_count_every_edge_and_leave_out_what_has_no_meaning():
    view = view_of(by_hand(values={"a": "X"}))
    plies = measures.by_ply(view)
    assert [(row["edges"], row["merging"], row["blunders"]) for row in plies] == [
        (2, 1, 2),
        (3, 2, 0),
        (3, 1.5, 1),
        (1, 1, 0),
    ]
    assert {row[key] for row in plies for key in ("entropy_bits", "branchial_components")} == {None}
    assert measures.structure(view, plies)["cycle_rank"] == 4 and named(measures.edge_list(view)) == EDGES


def test_exports_and_the_explorer_have_the_true_ends(tmp_path):
    view = view_of(by_hand())
    write_graph(view, tmp_path / "a.graphml")
    assert named(nx.read_graphml(tmp_path / "a.graphml", int).edges) == EDGES
    assert named(view.some_back_edges()) == BACK_EDGES
    columns = graph_data.edge_columns(view, whole=True)
    assert named(zip(columns["source"].numbers, columns["target"].numbers, strict=True)) == EDGES


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_page_follows_edges_that_lead_back(tmp_path):
    shutil.copytree(ROOT / "src/plygraph/explorer/web", tmp_path, dirs_exist_ok=True)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    columns = {
        name: column.numbers.tolist() for name, column in graph_data.edge_columns(view_of(by_hand()), True).items()
    }
    program = f"""
        import {{ Edges }} from "./edges.js";
        const edges = new Edges({{ count: 6, value: () => 0, data: {{ columns: {json.dumps(columns)} }} }});
        console.log(JSON.stringify([[...edges.reachedFrom(5)], [...edges.waysTo(0)]]));
    """
    reached, ways = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", program], cwd=tmp_path))
    assert reached == [1] * 6 and [NAMES[state] for state in ways] == list("acefab")


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in (*GRAPHS, "countdown", "strategy")])
def test_what_does_not_apply_is_refused_by_name(kind):
    with pytest.raises(VariantError, match=f"'{kind}' needs .* by hand"):
        drawing.draw(by_hand(), kind)


def test_a_countdown_of_nothing_but_draws():
    assert "6 drawn states" in [text.get_text() for text in drawing.draw(by_hand(), "countdown").axes[0].texts]


@pytest.mark.parametrize("batch", [3, digraph.BATCH_EDGES])
def test_a_game_is_solved_through_its_interface_alone(batch, monkeypatch):
    """These are the well-known counts of tic-tac-toe."""
    monkeypatch.setattr(digraph, "BATCH_EDGES", batch)
    source = EnumeratedGraph(from_reference("flat").game)
    expected = {"states": 765, "value": "draw", "plies_to_end": 9, "games_up_to_symmetry": 26_830, "cyclic": False}
    expected |= {"games_x": 131_184, "games_o": 77_904, "games_draw": 46_080, "endings_x": 91, "endings_o": 44}
    assert {key: source.summary[key] for key in expected} == expected
    assert source.summary["p_x"] == pytest.approx(737 / 1260)
    assert match(source, "random", "random")["p_x"] == pytest.approx(737 / 1260)
    assert match(source, "perfect", "perfect") == {"p_x": 0, "p_o": 0, "p_draw": 1}


@pytest.mark.parametrize(
    ("edges", "visits"),
    [
        (["ab", "ac", "cb", "bd"], [1, 1, 1 / 2, 1]),  # c comes before b, which has the lower id
        (["ab", "ba", "bc"], [2, 2, 1]),  # play leaves b for the ending at every second try
        (["ab", "ac", "bb"], None),  # play may stay at b for ever
    ],
)
def test_chances_are_pushed_in_any_order_and_round_cycles(edges, visits):
    graph = by_hand(edges).graph
    assert push_chances(graph, graph.multiplicity) == (None if visits is None else pytest.approx(visits))
