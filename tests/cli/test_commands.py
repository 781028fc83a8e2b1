"""The command line."""

import json

import networkx as nx
import pygraphviz
import pytest

from plygraph.cli.commands import main
from plygraph.games.variants.layers import catalog
from tests.helpers.expected import EXPECTED, assert_matches
from tests.helpers.running import command


def as_json(*arguments):
    result = command(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_solve_reads_as_sentences():
    text = " ".join(command("solve", "flat").stdout.split())
    for words in ("a draw, after 9 moves", "X wins 58.5%", "765 states", "geometric symmetry of order 8"):
        assert words in text
    for counted, share in (("(final states) 91 44 3", "2.2%"), ("games 131,184 77,904 46,080", "18.1%")):
        assert f"{counted} {share}" in text
    # In misère play only the centre avoids a loss.
    assert "X keeps the draw at 5, and at no other cell" in command("solve", "misere").stdout
    assert "no values" in command("solve", "qubic-opening").stdout
    assert "turns go XOOXOXXO…\n" in command("solve", "thue-morse").stdout


def test_set_overrides_and_shows_in_the_name():
    summary = as_json("solve", "flat", "--set", "Goal=misère")
    assert summary["name"] == "flat__goal=misere"
    assert_matches(summary, EXPECTED["misere"]["summary"])
    assert (
        "Tic-tac-toe (lines of 2, holes at 1 2)"
        in command("solve", "flat", "--set", "k=2", "--set", "holes=[1, 2]").stdout
    )
    assert_matches(as_json("solve", "hyperbolic", "--set", "banned_openings=null"), EXPECTED["tiling-4-5"]["summary"])


def test_moves_give_the_papers_theorem():
    """Chen and Suri, Theorem 3(a)."""
    values = {row["cell"]: row["value"] for row in as_json("moves", "hyperbolic", "x1,o13")}
    assert values == {str(k): "O" if k in (2, 3, 7, 8, 9) else "draw" for k in range(2, 13)}


def test_moves_show_the_board_as_typed():
    lines = [line.split() for line in command("moves", "holed", "X9 O2").stdout.splitlines()]
    assert lines[2:5] == [["1", "[O]", "3"], ["4", "#", "6"], ["7", "8", "[X]"]]
    assert as_json("moves", "flat", "X1 O4 X2 O5 X3") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["moves", "hyperbolic", "X13"], "banned opening"),
        (["moves", "flat", "O1"], "X's turn"),
        (["moves", "flat", "X1 O1"], "move 2, O1, is not legal: cell 1 is taken"),
        (["moves", "flat", "X1 O4 X2 O5 X3 O6"], "already over"),
        (["moves", "connect-four-4x4", "X1"], "gravity"),
        (["moves", "flat", "five"], "not a move"),
        (["moves", "qubic-opening"], "needs values"),
        (["solve", "missing.yaml"], "no file"),
        (["solve", "flat", "--set", "k"], "KEY=VALUE"),
        (["solve", "flat", "--max-memory", "lots"], "not a size"),
        (["solve", "4x4", "--max-memory", "1MB"], "larger --max-memory"),
        (["solve", "flat", "--set", "grid=6x6", "--set", "k=4"], "'depth: "),
        (["solve", "connect-four-4x4", "--set", "grid=6x7", "--set", "k=4"], "a 'start' with more marks"),
        (["draw", "flat", "--kind", "baloon", "--out", "a.png"], "Did you mean 'balloon'"),
        (["draw", "flat", "--kind", "board", "--out", "a.bmp"], ".png, .pdf, .svg"),
        (["draw", "flat", "--kind", "board", "--out", "a.png", "--width", "wide"], "3.2in"),
        (["draw", "flat", "--kind", "board", "--out", "/proc/none/a.png"], "/proc/none/a.png"),
        (["draw", "qubic-opening", "--kind", "flow", "--out", "a.png"], "needs values"),
        (["draw", "flat", "--kind", "opening", "--depth", "7", "--out", "a.png"], "smaller --depth"),
        (["export", "4x4", "--out", "a.dot"], "--after and --depth"),
        (["export", "flat", "--out", "a.txt"], ".graphml"),
    ],
)
def test_refusals_exit_with_two_and_leave_nothing(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = command(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_catalog_name_wins_over_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("build", "holed", "--out", "flat")
    assert [as_json("solve", name)["name"] for name in ("flat", "./flat")] == ["flat", "holed"]
    assert as_json("moves", "./flat", "X9") == as_json("moves", "holed", "X9")


def test_compare_warns_when_symmetries_differ():
    result = command("compare", "flat", "fano", "--json")
    assert [row["states"] for row in json.loads(result.stdout)] == [765, 14]
    assert "mixes kinds of symmetry" in result.stderr
    assert not command("compare", "flat", "holed").stderr


def test_list_and_help():
    assert {row["name"] for row in as_json("list")} == set(catalog())
    for name in main.commands:
        assert f"  plygraph {name}" in command(name, "--help").stdout


@pytest.mark.parametrize("suffix", ["graphml", "gexf", "dot"])
def test_exports_read_back_with_names_as_text(suffix, tmp_path):
    names = ['a"b', "<c>&", "d\\n", "é;]"]
    variant, out = tmp_path / 'x".json', tmp_path / f"graph.{suffix}"
    variant.write_text(json.dumps({"lines": [names[:2], names[1:]], "symmetry": "none"}))
    assert command("export", variant, "--out", out).exit_code == 0
    read = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}.get(suffix)
    graph = read(out) if read else nx.nx_agraph.from_agraph(pygraphviz.AGraph(str(out)))
    summary = as_json("solve", variant)
    assert (len(graph), graph.number_of_edges()) == (summary["states"], summary["edges"])
    start = graph.nodes["0"]
    assert (start["board"], int(start["ply"]), start["value"]) == ("....", 0, summary["value"])
    assert {edge["cell"] for *_, edge in graph.edges(data=True)} == set(names)
    assert {int(edge["multiplicity"]) for *_, edge in graph.edges(data=True)} == {1}


def test_init_never_overwrites(tmp_path):
    (tmp_path / "Snakefile").write_text("mine")
    assert "kept" in command("init", tmp_path).stdout
    assert (tmp_path / "Snakefile").read_text() == "mine"
    assert (tmp_path / "data/variants").is_dir()
