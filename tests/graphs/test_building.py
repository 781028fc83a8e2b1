"""Building loses nothing, whatever stops it, and loading notices damage."""

import json
import resource
import shutil
import signal
import subprocess
import time
import types

import pandas as pd
import psutil
import pyarrow.parquet as pq
import pytest

import plygraph
from plygraph.games.variants.definition import from_keys
from plygraph.graphs import engine_rows, parts
from plygraph.solvers.engine.estimate import estimate
from plygraph.store import destination
from plygraph.support.machine import available_memory
from tests.helpers.expected import EXPECTED, assert_matches
from tests.helpers.parameters import slow_for
from tests.helpers.running import PLYGRAPH, command

# The smallest board of this kind that is built as parts.
LARGE = ["4x4", "--set", "banned_openings=[1, 16]", "--threads", "1"]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def finished_pieces(out):
    return {path: path.stat().st_mtime_ns for path in destination.beside(out).work.glob("census/part-*")}


def build_until(out, pieces):
    """Start a real build, and return its process once it has finished this many pieces."""
    process = subprocess.Popen([*PLYGRAPH, "build", *LARGE, "--out", out], stderr=subprocess.PIPE, text=True)
    while len(finished_pieces(out)) < pieces:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    return process


@pytest.mark.slow
def test_a_build_survives_kill_interrupt_and_a_full_disk(tmp_path):
    out = tmp_path / "graph"
    command("build", "flat", "--out", out)
    old = contents(out)

    process = build_until(out, 2)
    process.send_signal(signal.SIGSTOP)
    second = command("build", "holed", "--out", out)
    assert second.exit_code == 2 and "another run" in second.stderr
    process.kill()
    process.communicate()
    done = finished_pieces(out)

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))

    full = subprocess.run([*PLYGRAPH, "build", *LARGE, "--out", out], preexec_fn=limit_files, capture_output=True)
    assert full.returncode == 2 and b"File too large" in full.stderr and b"Traceback" not in full.stderr

    process = build_until(out, len(finished_pieces(out)) + 1)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate()[1] and process.returncode == 130

    assert contents(out) == old
    assert done.items() <= finished_pieces(out).items(), "finished pieces were redone"
    assert command("build", *LARGE, "--out", out).exit_code == 0
    assert command("build", *LARGE[:-2], "--out", tmp_path / "unbroken").exit_code == 0
    assert (out / "edges.parquet").is_dir()
    assert contents(out) == contents(tmp_path / "unbroken")
    assert {path.name for path in tmp_path.iterdir()} == {"graph", "unbroken"}


@pytest.mark.parametrize("name", slow_for(["connect-four-4x4"], ["pentagonal", "connect-four-4x4", "qubic-opening"]))
def test_parts_hold_the_same_rows_as_files(name, tmp_path, request):
    plygraph.solve(name).save(tmp_path / "files")
    request.getfixturevalue("small_pieces")
    plygraph.solve(name).save(tmp_path / "parts")
    files, pieces = plygraph.load(tmp_path / "files"), plygraph.load(tmp_path / "parts")
    assert_matches(pieces.summary, files.summary)
    assert (tmp_path / "parts/values.parquet").exists() == files.summary["complete"]
    for table in ("states", "edges"):
        pd.testing.assert_frame_equal(getattr(pieces, table), getattr(files, table), check_exact=True)
        assert pq.read_table(tmp_path / f"parts/{table}.parquet").equals(
            pq.read_table(tmp_path / f"files/{table}.parquet")
        )
    for folder in ("files", "parts"):
        states = pd.read_parquet(tmp_path / folder / "states.parquet")
        assert not (states.to_move == states.outcome).any()  # an ending has no mover


@pytest.mark.parametrize("changed", ["variant", "engine", "nothing"])
def test_only_the_same_build_is_resumed(changed, tmp_path, small_pieces, monkeypatch):
    written, state_rows = [], engine_rows.state_rows

    def failing(game, run, piece):
        written.append(piece.ply)
        if piece.ply == 7 and written.count(7) == 1:
            raise KeyboardInterrupt
        return state_rows(game, run, piece)

    monkeypatch.setattr(engine_rows, "state_rows", failing)
    assert command("build", "flat", "--threads", 1, "--out", tmp_path / "g").exit_code == 130
    assert not (tmp_path / "g").exists()
    if changed == "engine":
        monkeypatch.setattr("plygraph.graphs.manifest.build_code", lambda *_: "other code")
    name = "misere" if changed == "variant" else "flat"
    assert command("build", name, "--threads", 1, "--out", tmp_path / "g").exit_code == 0
    assert written[written.index(7) + 1] == (7 if changed == "nothing" else 9)
    assert_matches(plygraph.load(tmp_path / "g").summary, EXPECTED[name]["summary"])


def interrupted(out, monkeypatch):
    """Leave every piece of flat finished, but not the graph."""
    with monkeypatch.context() as patch:
        patch.setattr(parts.Parts, "stage", lambda *_: signal.raise_signal(signal.SIGINT))
        assert command("build", "flat", "--out", out).exit_code == 130


def test_lost_work_never_replaces_a_good_graph(tmp_path, small_pieces, monkeypatch):
    out = tmp_path / "g"
    command("build", "holed", "--out", out)
    interrupted(out, monkeypatch)
    next(destination.beside(out).work.glob("edges.parquet/part-03*")).unlink()
    assert "some edges were lost" in command("build", "flat", "--out", out).stderr
    assert plygraph.load(out).summary["name"] == "holed"
    assert command("build", "flat", "--out", out).exit_code == 0
    assert len(plygraph.load(out).edges) == 2096


def test_a_refused_build_leaves_resumable_work(tmp_path, small_pieces, monkeypatch):
    interrupted(tmp_path / "g", monkeypatch)
    done = finished_pieces(tmp_path / "g")
    assert command("build", "flat", "--set", "grid=7x7", "--out", tmp_path / "g").exit_code == 2
    assert done and finished_pieces(tmp_path / "g") == done


def test_building_into_the_working_directory_keeps_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("holed", "flat"):
        assert command("build", name, "--out", ".").exit_code == 0
        assert plygraph.load(".").summary["name"] == name


@pytest.mark.parametrize("stranger", ["notes.txt", "summary.json", "sub/notes.txt", "graph and notes"])
def test_other_peoples_files_are_never_replaced(stranger, tmp_path):
    if stranger == "graph and notes":
        command("build", "holed", "--out", tmp_path)
    (tmp_path / stranger).parent.mkdir(exist_ok=True)
    (tmp_path / stranger).write_text("{}")
    before = contents(tmp_path)
    result = command("build", "flat", "--out", tmp_path)
    assert result.exit_code == 2 and "other files" in result.stderr
    assert contents(tmp_path) == before


def test_a_kill_while_a_graph_is_replaced_loses_nothing(tmp_path):
    out = tmp_path / "g"
    for name in ("flat", "qubic-opening"):
        command("build", name, "--out", out)
    assert not (out / "values.parquet").exists()
    destination.beside(out).partial.mkdir()
    out.rename(destination.beside(out).partial / "old")  # as a kill between the two renames leaves it
    assert command("build", "flat", "--set", "grid=7x7", "--out", out).exit_code == 2
    assert plygraph.load(out).summary["name"] == "qubic-opening"


def test_a_loaded_graph_saves_over_itself_and_elsewhere(tmp_path):
    plygraph.solve("holed").save(tmp_path / "a")
    before, graph = contents(tmp_path / "a"), plygraph.load(tmp_path / "a")
    for name in "ab":
        graph.save(tmp_path / name)
        assert contents(tmp_path / name) == before


def newer(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 3}))


@pytest.mark.parametrize(
    ("name", "damage", "words"),
    [
        ("edges.parquet", lambda path, _: path.unlink(), "edges.parquet is missing"),
        ("values.parquet", lambda path, _: path.write_bytes(path.read_bytes()[:-9]), "values.parquet is truncated"),
        ("values.parquet", lambda path, other: shutil.copy(other, path), "values.parquet is from another build"),
        ("summary.json", lambda path, other: shutil.copy(other, path), "summary.json .* another build"),
        ("summary.json", lambda path, _: path.unlink(), "unfinished"),
        ("manifest.json", lambda path, _: path.write_text("{"), "manifest.json is truncated"),
        ("manifest.json", lambda path, _: newer(path), "format 3, which is newer"),
        ("summary.json", lambda path, _: newer(path), "format 3, which is newer"),
    ],
)
def test_load_names_the_damage(name, damage, words, tmp_path):
    for variant in ("flat", "misere"):
        plygraph.solve(variant).save(tmp_path / variant)
    damage(tmp_path / "flat" / name, tmp_path / "misere" / name)
    with pytest.raises(plygraph.VariantError, match=words):
        plygraph.load(tmp_path / "flat")


@pytest.mark.parametrize("version", [1, 2])
def test_a_containers_limit_counts(version, tmp_path, monkeypatch):
    """The tightest of the enclosing groups' limits, less what is in use there, plus what this process holds."""
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: types.SimpleNamespace(rss=70))
    top, limit_file, used = {
        1: (tmp_path / "memory", "memory.limit_in_bytes", "total_rss"),
        2: (tmp_path, "memory.max", "anon"),
    }[version]
    (top / "job/step/task").mkdir(parents=True)
    (tmp_path / "own").write_text("0::/job/step/task\n")
    for group, limit in (("job", "3000"), ("job/step", "9000"), ("job/step/task", "max")):
        (top / group / limit_file).write_text(limit)
        (top / group / "memory.stat").write_text(f"{used} 1000\nfile 500\n")
    assert available_memory(tmp_path, tmp_path / "own") == 3000 - 1000 + 70


@pytest.mark.parametrize(
    ("keys", "states"),
    [
        ({"grid": "4x5", "k": 4}, EXPECTED["4x5"]["summary"]["states"]),
        # Tromp's counts of Connect Four positions. The mirror all but halves them.
        ({"grid": "4x5", "k": 4, "gravity": True}, 3_945_711 / 2),
        ({"grid": "5x5", "k": 4, "gravity": True}, 69_763_700 / 2),
        ({"grid": "6x4", "k": 4, "gravity": True}, 15_835_683 / 2),
        ({"grid": "6x7", "k": 4, "gravity": True}, 4_531_985_219_092 / 2),
    ],
)
@pytest.mark.quick_cases(2)
def test_estimates_are_near_known_counts(keys, states):
    assert estimate(from_keys(keys).game, "summary").states == pytest.approx(states, rel=0.35)


def test_short_lines_make_a_large_board_small():
    keys = {"grid": "4x9", "k": 2, "add_lines": [[a, a + 2] for a in range(1, 35)], "wrap": "torus", "turns": "X"}
    states = plygraph.solve(plygraph.Variant(**keys, symmetry="none")).summary["states"]
    assert estimate(from_keys(keys | {"symmetry": "none"}).game, "summary").states == pytest.approx(states, rel=0.35)
