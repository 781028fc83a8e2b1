"""Damage is noticed, and awkward input gets a message."""

import json
import os
import pickle
import random
import shutil
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest

import plygraph
from plygraph.graphs import schema
from plygraph.solvers.engine import driver
from plygraph.support.machine import available_cores
from tests.helpers.running import PLYGRAPH, command


@pytest.fixture
def built(tmp_path):
    plygraph.solve("flat").save(tmp_path / "flat")
    return tmp_path / "flat"


def contents(folder):
    graph = plygraph.load(folder)
    return graph.summary, graph.states.to_csv(), graph.edges.to_csv()


def test_no_flipped_bit_changes_what_is_read(built):
    whole, chooser, refused = contents(built), random.Random(0), 0
    for path in chooser.choices(sorted(built.iterdir()), k=300):
        data = path.read_bytes()
        flipped = bytearray(data)
        flipped[chooser.randrange(len(data))] ^= 1 << chooser.randrange(8)
        path.write_bytes(flipped)
        try:
            assert contents(built) == whole
        except plygraph.VariantError as error:
            assert path.name in str(error) or "newer" in str(error)
            refused += 1
        path.write_bytes(data)
    assert refused > 280


def test_a_look_up_verifies_only_what_it_reads(tmp_path, monkeypatch):
    monkeypatch.setitem(schema.GROUP_ROWS, "values", 100)
    plygraph.solve("flat").save(tmp_path / "flat")
    (part,) = json.loads((tmp_path / "flat/manifest.json").read_text())["parts"]["values"]
    data = bytearray((tmp_path / "flat/values.parquet").read_bytes())
    data[part["crc32"][-2][0] - 20] ^= 1
    (tmp_path / "flat/values.parquet").write_bytes(data)
    assert set(plygraph.load(tmp_path / "flat").moves().value) == {"draw"}
    with pytest.raises(plygraph.VariantError, match=r"values\.parquet is damaged"):
        contents(tmp_path / "flat")


@pytest.mark.parametrize("with_checksums", [True, False])
def test_another_builds_summary_is_refused(built, tmp_path, with_checksums):
    plygraph.solve(plygraph.Variant(name="flat", grid="3x3", goal="misere")).save(tmp_path / "misere")
    if not with_checksums:
        manifest = json.loads((built / "manifest.json").read_text())
        (built / "manifest.json").write_text(json.dumps({k: v for k, v in manifest.items() if "checksum" not in k}))
        assert plygraph.load(built).summary["value"] == "draw"
    shutil.copy(tmp_path / "misere/summary.json", built)
    with pytest.raises(plygraph.VariantError, match=r"summary\.json.*another build"):
        plygraph.load(built)


def test_a_damaged_manifest_can_be_built_over(built):
    (built / "manifest.json").write_text("{")
    assert "Build the graph again" in command("solve", built).stderr
    assert command("build", "flat", "--out", built).exit_code == 0
    assert plygraph.load(built).summary["states"] == 765


def test_graphs_and_proofs_can_be_pickled(built):
    for graph in (plygraph.load(built), plygraph.solve("flat")):
        assert len(pickle.loads(pickle.dumps(graph)).edges) == 2096
    assert pickle.loads(pickle.dumps(plygraph.prove("3x4"))).move() in "1 2 3 4 6 7 9 10 11 12".split()  # noqa: SIM905


@pytest.mark.parametrize("method", ["draw", "save"])
def test_none_is_refused(method):
    for thing in (plygraph.solve("flat"), plygraph.prove("flat")):
        with pytest.raises(plygraph.VariantError, match="None"):
            getattr(thing, method)(None)


def test_a_file_name_that_is_not_utf8(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9\x01.yaml")
    path.write_text("grid: 2x2")
    assert command("export", path, "--out", tmp_path / "a.graphml").exit_code == 0
    assert "caf\ufffd\ufffd" in ElementTree.tostring(ElementTree.parse(tmp_path / "a.graphml").getroot(), "unicode")
    for verb, out in (("build", "graph"), ("prove", "proof"), ("explore", "a.html"), ("explain", "a.md")):
        assert command(verb, path, "--out", tmp_path / out).exit_code == 0
    assert "UTF-8" in command("build", "flat", "--out", path.with_suffix("")).stderr


@pytest.mark.parametrize(
    "arguments", ["solve {}", "build flat --out {}", "export flat --out {}", "prove flat --out {}/a"]
)
def test_a_link_that_loops(arguments, tmp_path):
    (tmp_path / "loop.dot").symlink_to("loop.dot")
    result = command(*arguments.format(tmp_path / "loop.dot").split())
    assert result.exit_code == 2 and "loop.dot" in result.stderr


def test_replacing_keeps_permissions(built, tmp_path):
    (tmp_path / "a.dot").touch()
    modes = {tmp_path / "a.dot": 0o600, built: 0o750, built / "edges.parquet": 0o640}
    for path, mode in modes.items():
        path.chmod(mode)
    command("export", "holed", "--out", tmp_path / "a.dot")
    command("build", "holed", "--out", built)
    assert {path: path.stat().st_mode & 0o777 for path in modes} == modes
    assert plygraph.load(built).summary["name"] == "holed"


def test_ctrl_c_while_libraries_load(tmp_path):
    (tmp_path / "click.py").write_text(
        "import time\ntry:\n    print(flush=True); time.sleep(30)\nexcept KeyboardInterrupt:\n    raise ImportError"
    )
    options = {"env": os.environ | {"PYTHONPATH": f"{tmp_path}:{os.environ.get('PYTHONPATH', '')}"}, "text": True}
    options |= {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    process = subprocess.Popen([*PLYGRAPH, "list"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
    process.stdout.readline()
    time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1].strip(), process.returncode) == ("plygraph: interrupted.", 130)


@pytest.mark.parametrize(
    "files",
    [
        {"jobs/cpu.max": "50000 100000", "jobs/mine/cpu.max": "max 100000"},
        {"cpu/jobs/cpu.cfs_quota_us": "100000", "cpu/jobs/cpu.cfs_period_us": "100000"},
    ],
)
def test_a_quota_of_a_parent_group_holds(files, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    for name, text in {**files, "own": "0::/jobs/mine"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert (available_cores(tmp_path, tmp_path / "own"), available_cores(tmp_path / "none", tmp_path / "own")) == (1, 8)


def test_a_long_job_says_so_when_piped(monkeypatch):
    assert not command("solve", "flat").stderr
    monkeypatch.setattr(driver, "LONG_SECONDS", 0)
    assert command("solve", "flat").stderr.startswith("flat: about ")


def test_a_board_without_lines_can_be_drawn(tmp_path):
    arguments = "flat", "--set", "tiling=[5, 3]"
    assert "--kind board" in command("solve", *arguments).stderr
    assert command("draw", *arguments, "--kind", "board", "--out", tmp_path / "a.png", "--dpi", 30).exit_code == 0
