"""The keys that describe the rest of the family: what they say, and how their boards are drawn."""

import json

import numpy as np
import pytest

import plygraph
from plygraph.figures.boards.sketching import sketch_of
from plygraph.games.variants.definition import from_keys, from_reference
from plygraph.support.errors import PlygraphWarning
from tests.helpers.parameters import VARIANT_FILES
from tests.helpers.running import command


def game(**keys):
    return from_keys(keys).game


def test_every_entry_has_a_description_which_is_not_inherited(tmp_path):
    assert [name for name in VARIANT_FILES if len(from_reference(name).game.description) < 30] == []
    assert "whoever completes three" in command("solve", "notakto").stdout
    assert "whoever completes" not in command("solve", "notakto", "--set", "goal=normal").stdout
    assert game(base="notakto").description == ""
    command("build", "notakto", "--out", tmp_path / "graph")
    assert "whoever completes three" in command("solve", tmp_path / "graph").stdout


def test_marks_survive_a_change_of_board_and_shapes_replace_k():
    assert game(base="notakto", graph="K4").marks == "shared"
    assert len(game(base="5x5", shapes="XX/XX").lines) == 16


def test_sim_is_k6_and_still_a_board_of_lines():
    sim, k6 = from_reference("sim").game, game(graph="K6", goal="misere")
    assert (sim.names, set(sim.line_masks)) == (k6.names, set(k6.line_masks))
    assert (list(sketch_of(sim).points), sim.board.label, k6.board.label) == (list("abcdef"), "hypergraph", "graph K6")
    assert game(base="sim", lines=["1-2"]).goal.name == "misere"


def test_one_player_alone_gets_a_hint():
    with pytest.warns(PlygraphWarning, match="never moves.*marks: shared"):
        plygraph.Variant(grid="3x3", turns="X", goal="misere")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["flat"], "it is a draw, after any opening"),
        (["misere"], "it is a draw, after an opening at 5"),
        (["notakto"], "the second player wins"),
        (["wild"], "it is a draw"),
    ],
)
def test_the_swap_rule(arguments, words):
    assert words in " ".join(command("solve", *arguments).stdout.partition("Swap rule")[2].split())


@pytest.mark.parametrize("name", ["thue-morse", "maker-breaker", "order-and-chaos"])
def test_no_swap_rule_where_the_players_differ(name):
    assert "Swap" not in command("solve", name).stdout


def test_the_mark_is_a_column_only_where_it_is_chosen(tmp_path):
    plygraph.solve("wild").save(tmp_path / "wild")
    graph = plygraph.load(tmp_path / "wild")
    assert set(graph.edges.mark) == {"X", "O"} and "mark" not in plygraph.solve("notakto").edges
    wins = graph.moves("X1=O O2=O").query("plies_to_end == 0")
    assert list(zip(wins.cell, wins.mark, strict=True)) == [("3", "O")]
    assert "mark" not in json.loads(command("moves", "flat", "--json").stdout)[0]
    plygraph.prove("wild", "X1=O O2=O").save(tmp_path / "proof")
    assert plygraph.load_proof(tmp_path / "proof").move("X1=O O2=O") == "3=O"


def test_hex_is_drawn_with_its_sides():
    sketch = sketch_of(from_reference("hex-4x4").game)
    assert {len(cell) for cell in sketch.cells} == {7}
    heights = [edge[:, 1].mean() for player, edge in sketch.sides if player == "X"]
    assert len(heights) == 16 and all(y < 0 or y > sketch.centres[:, 1].max() for y in heights)


def test_lines_that_share_a_segment_run_apart():
    one, other = sketch_of(game(lines=["a-b-c", "a-b-d"])).strokes
    assert np.linalg.norm(one.paths[0][12] - other.paths[0][12]) > 0.02


def test_a_long_row_is_wrapped():
    assert sketch_of(game(grid="1x64", k=4)).extent[1] > 0.3


def test_a_sweep_over_two_keys_is_printed_as_a_grid(tmp_path):
    (tmp_path / "two.yaml").write_text(
        "grid: 3x3\nsweep: {goal: [normal, misere, maker-breaker], marks: [own, shared]}"
    )
    rows = [line.split() for line in command("compare", tmp_path / "two.yaml").stdout.splitlines()[-3:]]
    assert rows == [["normal", "draw", "X"], ["misere", "draw", "X"], ["maker-breaker", "X", "error"]]
