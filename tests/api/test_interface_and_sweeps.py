"""The Python interface, and sweeps."""

import itertools
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import plygraph
from plygraph.api import comparing
from plygraph.games import limits
from plygraph.graphs.stored import StoredGraph
from plygraph.papers.surveys import SURVEYS, Board, table_row
from plygraph.support import fingerprint
from tests.helpers.browsers import of_the_test_group
from tests.helpers.expected import EXPECTED, assert_matches
from tests.helpers.running import ROOT, command


def test_the_public_surface():
    assert plygraph.__all__ == [
        "Graph",
        "Picture",
        "Proof",
        "Rules",
        "Variant",
        "VariantError",
        "compare",
        "draw",
        "load",
        "load_proof",
        "prove",
        "solve",
    ]
    assert (ROOT / "src/plygraph/py.typed").exists()


def test_frames_have_tidy_types():
    graph = plygraph.solve("flat")
    compared = plygraph.compare(["flat", plygraph.Variant(grid="3x3", sweep={"k": [3, 9], "depth": [2]})])
    for frame in (graph.states, graph.edges, graph.moves("X1"), graph.moves("X1 O4 X2 O5 X3"), compared):
        assert not (frame.dtypes == "object").any()
    assert graph.states.value.cat.categories.tolist() == ["X", "O", "draw"]
    assert set(graph.edges.dtypes.astype(str)) == {"int64", "category"}
    assert compared.index.name == "name"


def test_state_takes_moves_or_any_board_of_the_class():
    graph = plygraph.solve("flat")
    assert graph.state() == 0
    assert graph.state("X1 O2") == graph.state(".....O..X") != graph.state("X1 O3")
    for board, words in (("XXXOOO...", "does not reach"), ("XX.......", "does not reach"), ("X.", "not a board")):
        for ask in (graph.state, graph.moves):
            with pytest.raises(plygraph.VariantError, match=words):
                ask(board)


def test_notebooks_show_a_board_and_a_summary():
    variant = plygraph.Variant(grid="3x3", title="<b>Bold</b>")
    assert variant._repr_png_().startswith(b"\x89PNG")
    shown = plygraph.solve(variant)._repr_html_()
    assert "&lt;b&gt;Bold" in shown and "765 states" in shown
    assert plygraph.solve(eval(repr(variant), vars(plygraph))).summary["states"] == 765


def test_a_part_keeps_the_whole_graphs_ids():
    graph = plygraph.solve("flat")
    whole, root = graph.to_networkx(), graph.state("X9 O6")
    assert (len(whole), whole.number_of_edges()) == (765, 2096)
    assert nx.utils.graphs_equal(graph.to_networkx(after="X9 O6", depth=3), nx.ego_graph(whole, root, 3))


def test_tables_are_read_only_when_touched_and_in_part(tmp_path, monkeypatch):
    graph = plygraph.solve("flat")
    graph.save(tmp_path)
    reads, read = [], StoredGraph.read
    monkeypatch.setattr(StoredGraph, "read", lambda self, *asked: reads.append(asked) or read(self, *asked))
    part = plygraph.load(tmp_path, plies=[2, 3], columns=["ply", "multiplicity"])
    assert part.summary == graph.summary and not reads
    expected = graph.states.query("ply in (2, 3)")
    pd.testing.assert_frame_equal(part.states, expected[["id", "ply"]], check_index_type=False)
    assert {table for table, *_ in reads} == {"states"}
    assert part.edges.columns.tolist() == ["source", "target", "multiplicity"]
    assert len(part.edges) == graph.edges.source.isin(expected.id).sum()
    with pytest.raises(plygraph.VariantError, match="Did you mean 'value'"):
        plygraph.load(tmp_path, columns="valeu")


@pytest.mark.parametrize("parts", [False, True])
def test_pandas_duckdb_and_polars_agree(parts, tmp_path, request):
    duckdb, polars = of_the_test_group("duckdb"), of_the_test_group("polars")
    if parts:
        request.getfixturevalue("small_pieces")
    plygraph.solve("pentagonal").save(tmp_path)
    expected = EXPECTED["tiling-5-4"]["summary"]
    states, edges, values = (tmp_path / f"{table}.parquet" for table in ("states", "edges", "values"))
    assert states.is_dir() == parts

    def in_duckdb(path):
        return duckdb.read_parquet(str(path / "*.parquet" if parts else path)).df()

    for read in (pd.read_parquet, in_duckdb, polars.read_parquet):
        assert read(states)["id"].to_list() == read(values)["id"].to_list() == list(range(expected["states"]))
        assert read(states)["positions"].sum() == expected["positions"]
        assert (read(states)["outcome"] == "O").sum() == expected["endings_o"]
        assert (read(values)["value"] == "X").sum() == expected["states_x"]
        assert len(read(edges)) == expected["edges"]


def test_a_sweep_gives_a_row_for_each_member(tmp_path):
    file = tmp_path / "cut.yaml"
    file.write_text("base: flat\nsweep:\n  holes: {subsets: [5, 1, 10], size: [0, 1, 2]}\n  k: [3]\n")
    table = plygraph.compare(file)
    labels = ["none", "5", "1", "10", "5+1", "5+10", "1+10"]
    assert table.index.tolist() == [f"cut__holes={label}__k=3" for label in labels]
    assert table.sweep_holes.tolist() == labels and table.sweep_k.dtype == "int64"
    assert table.error.notna().tolist() == ["10" in label for label in labels]
    assert "no cell '10'" in table.error.iloc[3]
    assert table.states.iloc[:2].tolist() == [765, 286]
    rebuilt = plygraph.solve(plygraph.Variant(**json.loads(table.variant.iloc[1])))
    assert_matches(rebuilt.summary, {"name": table.index[1], **EXPECTED["holed"]["summary"]})


def test_a_member_that_is_too_large_stops_no_other():
    table = plygraph.compare(plygraph.Variant(sweep={"grid": ["7x7", "3x4"]}))
    assert (table.value.iloc[0], table.method.iloc[0]) == ("draw", "proof")  # seven in a row has a pairing
    assert table.states.iloc[1] == EXPECTED["3x4"]["summary"]["states"]


def test_a_huge_sweep_is_refused_before_it_is_expanded():
    with pytest.raises(plygraph.VariantError, match="100,000, the limit"):
        plygraph.Variant(grid="8x8", sweep={"holes": {"subsets": list(range(1, 65))}})


def test_a_large_graphs_opening_is_made_without_the_rest(monkeypatch):
    expected = plygraph.solve("hyperbolic").to_networkx(after="X2", depth=2)
    monkeypatch.setattr("plygraph.graphs.placement.SMALL_STATES", 2000)
    graph = plygraph.solve("hyperbolic")
    assert nx.utils.graphs_equal(graph.to_networkx(after="X2", depth=2), expected)
    assert len(graph.source.table("values", 1)) < 1000
    assert len(graph.states) == len(graph.states.value.dropna()) == EXPECTED["hyperbolic"]["summary"]["states"]


def test_a_sweep_has_no_repeats_and_yields_to_set(tmp_path):
    assert len(plygraph.compare(plygraph.Variant(grid="3x3", sweep={"holes": [5, [5], "5"]}))) == 1
    with pytest.raises(plygraph.VariantError, match="brackets"):
        plygraph.Variant(grid="3x3", sweep={"turns": "XO, OX"})
    (tmp_path / "u.yaml").write_text("grid: 3x3\nsweep: {goal: [normal, misere], k: [3]}")
    (row,) = json.loads(command("compare", tmp_path / "u.yaml", "--set", "goal=misere", "--json").stdout)
    assert_matches(row, {"name": "u__goal=misere__k=3", **EXPECTED["misere"]["summary"]})


@pytest.mark.parametrize(
    "call",
    [
        lambda graph: graph.moves(5.5),
        lambda graph: graph.state(0),
        lambda graph: graph.to_networkx(depth="2"),
        lambda _: plygraph.solve("flat", threads=1.5),
        lambda _: plygraph.solve(5),
        lambda _: plygraph.load(None),
    ],
)
def test_bad_arguments_are_variant_errors(call):
    with pytest.raises(plygraph.VariantError):
        call(plygraph.solve("spherical"))


@pytest.mark.parametrize("name", ["flat", "wild", "pong-hau-ki", "hexapawn"])
def test_players_and_outcomes_can_be_compared(name, tmp_path):
    graph = plygraph.solve(name)
    graph.save(tmp_path / "g")
    states, values, edges = (
        pd.read_parquet(tmp_path / f"g/{table}.parquet") for table in ("states", "values", "edges")
    )
    for rows in (graph.states, plygraph.load(tmp_path / "g").states, states.merge(values)):
        for one, other in itertools.combinations(["value", "to_move", "outcome"], 2):
            expected = [isinstance(a, str) and a == b for a, b in zip(rows[one], rows[other], strict=True)]
            assert (rows[one] == rows[other]).tolist() == expected
    others = [graph.moves().value, plygraph.compare([name]).value]
    if name == "wild":
        others += [graph.edges.mark, edges.mark, graph.moves().mark]
    if name == "flat":
        others += [graph.puzzles(2).to_move]
    assert all(column.dtype == graph.states.to_move.dtype for column in others)


@pytest.mark.parametrize(
    "weights",
    [
        lambda board: np.full(9, 1 / 9),
        lambda board: np.ones(9),
        lambda board: np.array(list(board)) == ".",
        lambda board: [int(mark == ".") for mark in board],
        lambda board: np.ones((3, 3)),
        lambda board: pd.Series(np.full(9, 0.5)),
    ],
)
def test_an_array_of_weights_is_named(weights):
    with pytest.raises(plygraph.VariantError, match=r"array of weights.*Return a dict"):
        plygraph.solve("flat").match(x=weights)


def test_a_player_may_give_cells_as_floats():
    def empty_cells(board):
        return np.flatnonzero(np.array(list(board)) == ".") + 1.0

    assert plygraph.solve("flat").match(x=empty_cells)["p_x"] == pytest.approx(737 / 1260)


@pytest.mark.parametrize("job", ["solving", "comparing", "proving"])
def test_a_job_that_draws_nothing_depends_on_no_drawing_code(job):
    used = fingerprint.modules_used([f"plygraph.api.{job}"])
    assert not used & {"plygraph.api.drawing", "plygraph.figures.drawing", "plygraph.figures.canvas.page"}


def test_a_family_is_not_told_from_its_members_titles(tmp_path):
    """A member's title is cut short, here before its values."""
    title = "t" * limits.TITLE_LENGTH
    (tmp_path / "f__k=3.yaml").write_text(f"title: {title[:-3]}\ngrid: 2x2\nsweep: {{k: [2], goal: [normal, misere]}}")
    rows = json.loads(command("compare", tmp_path / "f__k=3.yaml", "--json", "--out", tmp_path / "f.md").stdout)
    assert (tmp_path / "f.md").read_text().count(f"| {title[:-3]} | 2 |") == 2
    assert not any("family" in row for row in rows)


def test_a_survey_is_a_comparison_by_proof():
    """Three in a row is a draw on 3x3, and X wins it on 4x4 in three moves."""
    survey = SURVEYS["animals"]
    boards = [Board({"side": side}, {"grid": [side, side], "k": 3}) for side in (2, 3, 4)]
    compared = comparing.rows_of([board.source() for board in boards], survey.options(30))
    rows = [(row["status"], row["value"], row["plies_to_end"]) for row in map(table_row, boards, compared)]
    assert rows == [("no lines", None, None), ("proved", "draw", 9), ("proved", "X", 5)]
