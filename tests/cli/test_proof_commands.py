"""Proofs as users meet them: the commands, the folder, limits on time and memory, and comparisons."""

import contextlib
import dataclasses
import json
import random
import shlex
import signal
import subprocess
import time

import pandas as pd
import pytest

import plygraph
from plygraph.analysis import evaluators
from plygraph.figures.subject import Subject
from plygraph.games.notation.placements import read_position
from plygraph.graphs.placement import PlacementGraph
from plygraph.graphs.view import view_of
from plygraph.proof import loading
from plygraph.proof.search import Search
from plygraph.support.errors import OutOfTimeError, TooLargeError
from tests.helpers.parameters import slow_but
from tests.helpers.random_variants import larger_variant
from tests.helpers.running import PLYGRAPH, command

HARD = ["flat", "--set", "grid=8x8", "--set", "k=5"]
KEYS = ["name", "board", "x_wins", "o_wins", "value", "move", "plies_to_end", "checked", "choices", "nodes", "seconds"]


def test_a_stored_proof_opens_in_python_and_in_pandas(tmp_path):
    printed = json.loads(command("prove", "hyperbolic", "X1 O13", "--out", tmp_path / "p", "--json").stdout)
    proof = plygraph.load_proof(tmp_path / "p")
    assert list(printed) == KEYS and printed | {"checked": False} == proof.summary
    assert printed["value"] == "draw" and printed["choices"] > 0
    assert proof.move("X1 O13") in ("4", "5", "6", "10", "11", "12")  # Chen and Suri, Theorem 3(a)
    proof.check()
    assert printed == proof.summary
    proof.save(tmp_path / "copy")
    for table in ("cases", "steps", "symmetries"):
        pd.testing.assert_frame_equal(
            *(pd.read_parquet(tmp_path / f"{name}/{table}.parquet") for name in ("p", "copy"))
        )
    assert json.loads(command("prove", "flat", "--json").stdout)["choices"] is None
    assert json.loads(command("solve", tmp_path / "p", "--json").stdout)["name"] == "hyperbolic"


def test_an_early_end_of_file_is_not_taken_for_an_abort(monkeypatch):
    def cut_short(*_):
        raise EOFError("Ran out of input")

    monkeypatch.setattr("plygraph.api.references.open_reference", cut_short)
    with pytest.raises(RuntimeError, match="ended too soon: Ran out of input"):
        command("prove", "flat")


def test_graphs_and_proofs_keep_out_of_each_others_folders(tmp_path):
    command("prove", "flat", "--out", tmp_path / "proof")
    command("build", "flat", "--out", tmp_path / "graph")
    for arguments, words in (
        (["prove", "holed", "--out", tmp_path / "graph"], "won't be replaced"),
        (["build", "holed", "--out", tmp_path / "proof"], "won't be replaced"),
        (["check", tmp_path / "graph"], "holds no proof"),
    ):
        result = command(*arguments)
        assert result.exit_code == 2 and words in result.stderr
    with pytest.raises(plygraph.VariantError, match="load_proof"):
        plygraph.load(tmp_path / "proof")
    assert command("prove", "holed", "--out", tmp_path / "proof").exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["graph", "proof"]


def test_when_the_time_runs_out_what_is_known_is_said_and_the_old_proof_stays(tmp_path):
    command("prove", "flat", "--out", tmp_path / "p")
    result = command("prove", *HARD, "--time-limit", "0.1s", "--out", tmp_path / "p", "--json")
    assert result.exit_code == 3 and "time ran out" in result.stderr
    assert [json.loads(result.stdout)[key] for key in ("x_wins", "value", "move", "choices")] == [None] * 4
    assert plygraph.load_proof(tmp_path / "p").summary["name"] == "flat"

    proof = plygraph.prove(plygraph.Variant(grid="8x8", k=5), time_limit=0)
    assert proof.summary["value"] is None
    for call in (proof.check, proof.move, lambda: proof.save(tmp_path / "q")):
        with pytest.raises(plygraph.VariantError, match="time ran out"):
            call()


def test_the_same_command_goes_on_until_the_proof_is_stored(tmp_path, monkeypatch):
    """The clock is replaced by a count of visits, so that each run gets a like share of the work."""

    def check_deadline(search):
        if search.nodes > 30_000:
            raise OutOfTimeError("the time ran out")

    arguments = ["prove", "flat", "--set", "grid=4x7", "--set", "k=4", "--threads", "1", "--json"]
    assert json.loads(command(*arguments).stdout)["nodes"] > 60_000
    monkeypatch.setattr(Search, "check_deadline", check_deadline)
    monkeypatch.setattr("plygraph.proof.search.TICK_SECONDS", 0.002)
    statuses = []
    while 0 not in statuses and len(statuses) < 40:
        assert not (tmp_path / "p").exists()
        statuses.append(command(*arguments, "--out", tmp_path / "p").exit_code)
    assert statuses[0] == 3 and statuses[-1] == 0
    assert command("check", tmp_path / "p").exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["p"]


def test_an_interruption_says_what_is_known_and_keeps_the_work(tmp_path):
    process = subprocess.Popen([*PLYGRAPH, "prove", *HARD, "--out", tmp_path / "p"], stdout=subprocess.PIPE, text=True)
    while process.poll() is None and not (tmp_path / ".p.partial/lock").exists():
        time.sleep(0.05)
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    assert "is open" in process.communicate(timeout=60)[0] and process.returncode == 130
    assert list(tmp_path.glob(".p.partial/search/*.npz")) and not (tmp_path / "p").exists()


def test_solve_shows_a_command_that_proves_the_game():
    refusal = command("solve", "flat", "--set", "grid=8 x 8", "--set", "k=3")
    assert refusal.exit_code == 2
    assert "X wins" in command(*shlex.split(refusal.stderr.splitlines()[-1])[1:]).stdout


def test_one_large_game_costs_a_comparison_nothing():
    family = plygraph.Variant(k=5, sweep={"grid": ["6x6", "8x8"]})
    table = plygraph.compare(["flat", "hyperbolic-two-rings", family], proof_seconds=0.5)
    assert table.method.tolist() == ["enumeration", "proof", "proof", "proof"]
    assert table.value.tolist()[:3] == ["draw", "X", "draw"] and table.states.isna().tolist() == [
        False,
        True,
        True,
        True,
    ]
    assert table.error.notna().tolist() == [False, False, False, True] and "is open" in table.error.iloc[-1]
    assert "X wins *" in command("compare", "flat", "hyperbolic-two-rings").stdout


@pytest.mark.parametrize("seed", slow_but(range(100, 106), range(100, 116)))
@pytest.mark.parametrize("enumerable", [True, False])
def test_moves_by_search_are_the_enumerators(seed, enumerable, monkeypatch):
    def estimate(*_):
        if not enumerable:
            raise TooLargeError("too large")
        return 1e6

    keys, played = larger_variant(seed)
    game = plygraph.Variant(**keys).definition.game
    expected = PlacementGraph(game, 1).evaluate_moves(read_position(game, played))
    monkeypatch.setattr(PlacementGraph, "seconds_to_evaluate", estimate)
    monkeypatch.setattr(PlacementGraph, "evaluate_moves", None)
    monkeypatch.setattr(evaluators, "LENGTH_SECONDS", 60)
    assert evaluators.quickest(PlacementGraph(game, 1)).evaluate_moves(read_position(game, played)) == expected


def test_moves_on_a_board_that_is_too_large_to_enumerate():
    rows = json.loads(command("moves", "flat", "--set", "grid=9x9", "--set", "k=3", "X1 O81 X2 O80", "--json").stdout)
    assert {row["cell"]: row["value"] for row in rows if row["value"] == "X" and row["best"]} == {"3": "X"}
    assert {row["plies_to_end"] for row in rows if row["value"] == "O" and row["cell"] != "79"} == {1}
    assert command("moves", *HARD, "--time-limit", "0.1").exit_code == 3


def test_no_flipped_bit_in_a_stored_proof_goes_unnoticed(tmp_path):
    plygraph.prove("flat").save(tmp_path / "p")
    whole, chooser = plygraph.load_proof(tmp_path / "p").proved, random.Random(0)
    for path in [*(tmp_path / "p").iterdir()] * 30:
        data = bytearray(kept := path.read_bytes())
        data[chooser.randrange(len(data))] ^= 1 << chooser.randrange(8)
        path.write_bytes(data)
        with contextlib.suppress(plygraph.VariantError):  # a flip in JSON's spacing may change nothing
            assert plygraph.load_proof(tmp_path / "p").summary == whole.summary and path.suffix == ".json"
        path.write_bytes(kept)


THREE = ["flat", "--set", "grid=9x9", "--set", "k=3"]  # X wins in five moves, as on every board from 3x4 up


def test_a_value_is_checked_and_says_so(tmp_path):
    assert json.loads(command("prove", *THREE, "--json").stdout)["checked"] is True
    assert "Checked        yes" in command("prove", *THREE).stdout
    assert "which has been checked" in command("compare", *THREE).stdout
    table = plygraph.compare(["flat", plygraph.Variant(grid="9x9", sweep={"k": [3]})])
    assert table.checked.isna().tolist() == [True, False] and table.checked.iloc[1]
    assert plygraph.prove("flat", "X5").summary.items() >= {"checked": True, "board": "....X...."}.items()


def test_a_proof_that_takes_too_long_to_check_is_reported_as_such(monkeypatch, tmp_path):
    def out_of_time(*_):
        raise OutOfTimeError("the time ran out")

    monkeypatch.setattr("plygraph.proof.prover.check_strategies", out_of_time)
    assert "Checked        no: the proof is too large" in command("prove", *THREE).stdout
    assert "X wins †" in command("compare", *THREE, "--out", tmp_path / "a.md").stdout
    assert "not checked" in (tmp_path / "a.md").read_text()
    assert "too large to check" in command("moves", *THREE, "X1 O81 X2 O80").stderr
    proof = plygraph.prove("flat")
    assert proof.summary["checked"] is False and "not checked" in repr(proof)
    proof.check()
    assert proof.summary["checked"] is True


def test_a_wrong_search_gives_an_error_and_never_a_value(monkeypatch, tmp_path):
    """The search is given no lines, so it finds a draw."""
    load = loading.load_question

    def without_lines(work, game, question):
        load(work, dataclasses.replace(game, lines=(), owners=()), question)

    for module in ("search", "assembly"):
        monkeypatch.setattr(f"plygraph.proof.{module}.load_question", without_lines)
    for arguments in (
        *(["prove", *THREE], ["prove", *THREE, "--out", tmp_path / "p"], ["compare", *THREE], ["moves", *THREE]),
        *(["explain", *THREE, "--time-limit", 0.2], ["explore", *THREE, "--out", tmp_path / "a.html"]),
        ["draw", *THREE, "--kind", "opening", "--depth", 1, "--out", tmp_path / "a.png"],
    ):
        result = command(*arguments)
        assert (result.exit_code, result.stdout) == (1, ""), arguments
    assert not list(tmp_path.glob("[!.]*"))
    with pytest.raises(plygraph.VariantError, match="fails"):
        plygraph.prove(plygraph.Variant(grid="9x9", k=3))
    row = plygraph.compare(plygraph.Variant(grid="9x9", sweep={"k": [3]})).iloc[0]
    assert pd.isna(row.value) and "fails" in row.error


def test_a_proof_leaves_an_interrupted_build_alone(tmp_path):
    (tmp_path / ".b.partial/work/census").mkdir(parents=True)
    (tmp_path / ".b.partial/work/build").write_text("stamp")
    assert command("prove", "flat", "--out", tmp_path / "b").exit_code == 0
    assert (tmp_path / ".b.partial/work/build").read_text() == "stamp"


@pytest.mark.parametrize("seed", slow_but(range(200, 203), range(200, 208)))
@pytest.mark.quick_cases(1)
def test_an_opening_by_search_is_the_enumerators(seed, monkeypatch):
    keys, played = larger_variant(seed)
    game = plygraph.Variant(**keys).definition.game
    expected = view_of(PlacementGraph(game, 1), played, 2)
    monkeypatch.setattr(PlacementGraph, "seconds_to_count", lambda _: 1e6)
    source = PlacementGraph(game, 1)
    found = Subject(source, 400, played, 2).view
    assert (found.sizes, found.link_counts) == (expected.sizes, expected.link_counts)
    for layer in found.layers:
        for column in ("board", "value", "outcome"):
            assert found.column(layer, column).tolist() == expected.column(layer, column).tolist()
        assert sorted(zip(*found.all_links(layer), strict=True)) == sorted(zip(*expected.all_links(layer), strict=True))
    monkeypatch.undo()
    assert source.seconds_to_count() > 0  # it is 0 once the graph has been counted


def test_a_long_job_names_the_quick_ways(replan):
    replan(seconds=600)
    assert "'plygraph prove' says who wins" in command("solve", "flat").stderr
