"""The real workflow, on small variants."""

import json
import re
import shutil
import subprocess
import sys
import textwrap

import pandas as pd
import pytest
from snakemake.profiles import ProfileConfigFileParser

import plygraph
from plygraph.workflow import inventory
from tests.helpers.expected import EXPECTED, assert_matches
from tests.helpers.running import ROOT, command, snakemake

HEAPS = """import plygraph

class Heaps(plygraph.Rules):
    impartial, sweep = True, {"n": range(5)}

    def __init__(self, n):
        self.start = n

    def moves(self, position, player):
        return {str(taken): position - taken for taken in (1, 2) if taken <= position}
"""
SETTINGS = "variants: [holed]\nkinds: [board, flow, strategy]\ndpi: 40\npapers: false\n"


def project(folder, settings=SETTINGS, **variants):
    command("init", folder)
    (folder / "config/config.yaml").write_text(settings)
    for name, text in variants.items():
        (folder / f"data/variants/{name}.yaml").write_text(text)
    return folder


def due(folder, **options):
    """The (rule, variant) of each job that a run would do."""
    jobs = re.split(r"^(?:local)?(?:rule|checkpoint) ", snakemake(folder, "--dry-run", **options).stdout, flags=re.M)[
        1:
    ]
    return {(job.split(":")[0], (re.findall(r"wildcards: name=([^,\n]*)", job) or [None])[0]) for job in jobs}


@pytest.mark.slow
def test_figures_then_only_what_an_edit_outdates(tmp_path, monkeypatch):
    # A copy of the package, so that its code can be edited.
    shutil.copytree(ROOT / "src", tmp_path / "code/src", copy_function=shutil.copy2)
    shutil.copytree(ROOT / "workflow", tmp_path / "code/workflow")
    shutil.copy(ROOT / "Snakefile", tmp_path / "code")
    folder = project(
        tmp_path / "mes jeux été",
        huge="grid: 9x9\nk: 3",
        family="grid: 2x3\nsweep: {k: [2, 3, 4]}",
        **{"l'été $x": "title: =1+1\nbase: ../../base.yaml\ndepth: 2"},
    )
    (folder / "base.yaml").write_text("grid: 3x3")
    (folder / "data/variants/heaps.py").write_text(HEAPS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "code/src"))
    output = snakemake(folder).stdout

    assert "skipping 'flow'" in output and "huge: skipping its tables" in output
    made = {str(path.relative_to(folder / "figures")) for path in (folder / "figures").rglob("*.p[nd][gf]")}
    stems = [
        "holed/board",
        "holed/flow",
        "huge/board",
        "l'été $x/board",
        "family/family",
        "heaps/family",
        "compare/ties",
        "huge/strategy",
    ]
    assert made >= {f"{stem}.{suffix}" for stem in stems for suffix in ("png", "pdf")}
    assert_matches(plygraph.load(folder / "data/graphs/holed").summary, EXPECTED["holed"]["summary"])
    stats = pd.read_parquet(folder / "data/stats.parquet").set_index("name")
    assert_matches(stats.loc["holed"], EXPECTED["holed"]["structure"] | {"board": "grid 3x3", "games_x": 8256.0})
    assert stats.grundy[[f"heaps__n={n}" for n in range(5)]].tolist() == [0, 1, 2, 0, 1]
    assert 'id="argument"' in (folder / "figures/holed/explorer.html").read_text()
    assert stats.index[stats.error.notna()].tolist() == ["family__k=4"]
    assert (stats.value["huge"], stats.method["huge"]) == ("X", "proof") and pd.isna(stats.states["huge"])
    plygraph.load_proof(folder / "data/proofs/huge").check()
    pages = {name: (folder / f"figures/{name}/explorer.html").read_text() for name in ("holed", "huge")}
    assert all('href="../index.html"' in page for page in pages.values()) and 'value="proof"' in pages["huge"]
    assert "O does not lose." in (folder / "figures/index.html").read_text()
    assert pd.read_csv(folder / "data/stats.csv").title[1] == "'=1+1"
    plies = pd.read_parquet(folder / "data/plies.parquet").groupby("name").states.apply(list)
    assert plies.to_dict() == {"holed": EXPECTED["holed"]["summary"]["states_per_ply"], "l'été $x": [1, 3, 12]}
    snakemake(folder, "--report", "report.zip")
    assert (folder / "report.zip").stat().st_size

    assert len(output) < 5000 and "open figures/index.html" in output[-400:]
    assert not due(folder)
    edges = folder / "data/graphs/holed/edges.parquet"
    edges.rename(tmp_path / "edges")
    assert ("build_graph", "holed") in due(folder)
    (tmp_path / "edges").rename(edges)
    (folder / "base.yaml").write_text("grid: 3x4")
    jobs = due(folder)
    assert {name for _, name in jobs} == {None, "l'été $x"}
    assert {rule for rule, _ in jobs} >= {"count_states", "tabulate_statistics", "render_comparisons"}
    (folder / "base.yaml").write_text("grid: 3x3")

    # Installing the same code again renews every date.
    for path in (tmp_path / "code").rglob("*"):
        path.touch()
    for file in ("support/machine.py", "solvers/engine/driver.py", "figures/canvas/page.py"):
        with (tmp_path / "code/src/plygraph" / file).open("a") as code:
            code.write("# A comment.\n")
    assert not due(folder)

    for file, rerun, kept in (
        ("workflow/scripts/write_explorer.py", "write_explorer", "build_graph"),
        ("src/plygraph/figures/flow/drawing.py", "render_usual_figures", "measure_structure"),
        ("src/plygraph/workflow/statistics.py", "measure_structure", "build_graph"),
        ("src/plygraph/solvers/engine/driver.py", "build_graph", None),
    ):
        assert (rerun, "holed") not in jobs
        with (tmp_path / "code" / file).open("a") as code:
            code.write("EDITED = True\n")
        jobs = due(folder)
        assert (rerun, "holed") in jobs and (kept, "holed") not in jobs


@pytest.mark.slow
def test_damaged_results_are_made_again_once_and_orphans_are_named(tmp_path):
    folder = project(tmp_path)
    plygraph.solve("flat").save(folder / "data/graphs/gone")
    assert "safe to delete: data/graphs/gone" in snakemake(folder, "data/measures/holed.json").stdout
    shutil.copy(folder / "data/graphs/gone/states.parquet", folder / "data/graphs/holed")
    assert "holed: making it again" in snakemake(folder, "data/measures/holed.json").stdout
    assert len(plygraph.load(folder / "data/graphs/holed").states) == EXPECTED["holed"]["summary"]["states"]
    assert "Nothing to be done" in snakemake(folder, "data/measures/holed.json").stdout


@pytest.mark.parametrize(
    ("arguments", "limited"),
    [
        ("", True),
        ("--profile profiles/default", True),
        ("--profile quiet", True),
        ("--profile one-core", False),
        ("-j 1", False),
        ("-kj1", False),
        ("--executor cluster-generic", False),
    ],
)
def test_every_core_is_taken_only_if_nothing_says_otherwise(arguments, limited, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "profiles", tmp_path / "profiles")
    for name, setting in (("quiet", "keep-going: true"), ("one-core", "cores: 1")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "config.yaml").write_text(setting)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["snakemake", "stats", *arguments.split()])
    with (ROOT / "profiles/default/config.yaml").open() as profile:
        assert ("cores" in ProfileConfigFileParser().parse(profile)) == limited


@pytest.mark.slow
def test_a_game_with_cycles_has_its_row_and_figures(tmp_path):
    settings = "variants: [pong-hau-ki]\npapers: false\ndpi: 30\nformats: [png]\nkinds: [flow, countdown, strategy]\n"
    folder = project(tmp_path / "project", settings)
    assert "skipping 'flow'" in snakemake(folder, "figures").stdout
    (row,) = pd.read_parquet(folder / "data/stats.parquet").itertuples()
    assert (row.value, row.positions, row.cyclic) == ("draw", 56, True) and pd.isna(row.games_x)
    assert "pong-hau-ki/countdown.png" in (folder / "figures/index.html").read_text()


@pytest.mark.slow
def test_a_variant_may_grow_large_and_shrink_again(tmp_path):
    folder = project(tmp_path, "variants: []\nlarge_states: 3000", mine="base: ../../base.yaml")
    for grid, name in (("3x3", "flat"), ("3x4", "3x4"), ("3x3", "flat")):
        (folder / "base.yaml").write_text(f"grid: {grid}")
        snakemake(folder, "data/graphs/mine/summary.json")
        (folder / "data/graphs/mine/notes.txt").touch()
        assert (folder / "data/graphs/mine/edges.parquet").is_dir() == (grid == "3x4")
        assert_matches(plygraph.load(folder / "data/graphs/mine").summary, EXPECTED[name]["summary"])


@pytest.mark.slow
def test_the_cases_of_a_proof_are_jobs_and_an_unsettled_game_says_so(tmp_path):
    settings = "variants: []\npapers: false\nshards: 2\nproof_seconds: 4\nkinds: [board]\ndpi: 40\n"
    folder = project(tmp_path, settings, long="grid: 4x8\nk: 4", open="grid: 8x8\nk: 5")
    assert {("prove_cases", "long"), ("prove_variant", "long"), ("measure_structure", "open")} <= due(folder)
    assert snakemake(folder).stdout.count(" prove_cases ") == 2 * (1 + 2), "each lists its cases, and has two shards"
    stats = pd.read_parquet(folder / "data/stats.parquet").set_index("name")
    assert stats.value["long"] == "draw" and "is open" in stats.error["open"]
    assert [command("check", folder / "data/proofs" / name).exit_code for name in ("long", "open")] == [0, 2]
    assert not due(folder)


def test_a_clusters_job_goes_by_the_decision_already_made(tmp_path, monkeypatch):
    monkeypatch.chdir(project(tmp_path, mine="grid: 3x4"))
    monkeypatch.setattr("plygraph.solvers.engine.estimate.available_memory", lambda: 1000)
    config = {"variants": [], "threads": 1, "large_states": 0, "shards": 1, "kinds": []}

    def refused(remote):
        return inventory.gather(config, tmp_path / "data/variants", remote).variants["mine"].method == "proof"

    assert (refused(remote=False), refused(remote=True)) == (True, False)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("papers", "grid: 3x3", "is taken"),
        ("Flat", "grid: 3x3", "is taken"),
        ("a{b}", "grid: 3x3", "braces"),
        ("mine", "grid: 3x3\nhols: 1", "mine.yaml, line 2"),
    ],
)
def test_a_bad_file_is_refused(name, text, words, tmp_path):
    (tmp_path / f"{name}.yaml").write_text(text)
    with pytest.raises(plygraph.VariantError, match=words):
        inventory.gather({"variants": [], "threads": 1, "kinds": []}, tmp_path)


@pytest.mark.parametrize(("settings", "words"), [("dpi: many", "many"), (SETTINGS, "mine.yaml, line 1")])
def test_a_mistake_stops_the_run_before_any_job(settings, words, tmp_path):
    result = snakemake(project(tmp_path, settings, mine="gird: 3x3"), check=False)
    assert result.returncode and words in result.stdout and "Traceback" not in result.stdout
    assert not (tmp_path / "logs").exists()


@pytest.mark.slow
def test_a_killed_shard_is_retried_and_gives_the_same_rows(tmp_path):
    """Through the cluster-generic executor, with a stand-in scheduler that kills the second shard of ply 10."""
    keys = "grid: 4x5\nk: 4\nsymmetry: none\nstart: X1 O7 X3 O13 X18"
    settings = "variants: []\npapers: false\nshards: 2\nlarge_states: 1000\nthreads: 1\n"
    folder = project(tmp_path / "project", settings, big=keys)
    (tmp_path / "submit.py").write_text(
        textwrap.dedent("""\
            import os, pathlib, signal, subprocess, sys, time
            script = pathlib.Path(sys.argv[1])
            job = subprocess.Popen(["bash", script], start_new_session=True, stdout=sys.stderr)
            if "ply-10-shard-1" in script.read_text().split('"output"')[1][:60] and not os.path.exists("killed"):
                while job.poll() is None and not list(pathlib.Path("data/work/big/pieces/scores-10").glob("[1-9]*")):
                    time.sleep(0.002)
                os.killpg(job.pid, signal.SIGKILL)
                pathlib.Path("killed").touch()
            print(job.wait())
        """)
    )
    (tmp_path / "status.py").write_text("import sys\nprint('success' if sys.argv[1] == '0' else 'failed')")
    cluster = [
        *("--executor", "cluster-generic", "--jobs", 2, "--retries", 1, "--seconds-between-status-checks", 1),
        *("--cluster-generic-submit-cmd", f"{sys.executable} {tmp_path / 'submit.py'}"),
        *("--cluster-generic-status-cmd", f"{sys.executable} {tmp_path / 'status.py'}"),
    ]

    def shards_of(ply):
        return [f"data/work/big/ply-{ply}-shard-{shard}" for shard in (0, 1)]

    # A cluster's job starts Snakemake again, so the later plies are built here, and one job does all the earlier ones.
    snakemake(folder, *shards_of(11))
    output = snakemake(folder, *shards_of(10), *cluster).stdout
    log = max((folder / ".snakemake/log").iterdir()).read_text()
    snakemake(folder, "data/graphs/big/summary.json", *cluster, "--config", "shards=1")
    asked = [int(mb) for mb in re.findall(r"ply=10, shard=1\n.*?mem_mb=(\d+)", log, re.S)]
    assert asked[-1] == 2 * asked[0]
    assert (folder / "killed").exists() and "Trying to restart job" in output
    sharded, local = plygraph.load(folder / "data/graphs/big"), plygraph.solve(folder / "data/variants/big.yaml")
    assert sharded.summary == local.summary
    pd.testing.assert_frame_equal(sharded.states, local.states, check_exact=True)
    pd.testing.assert_frame_equal(sharded.edges, local.edges, check_exact=True)
    assert json.loads((folder / "data/graphs/big/manifest.json").read_text())["parts"]["edges"][1:]


def test_the_rules_are_six_stages_and_lint_asks_only_for_environments(tmp_path):
    stages = re.findall(r"rules/(\w+).smk", (ROOT / "Snakefile").read_text())
    assert stages == ["common", "enumerate", "prove", "statistics", "figures", "papers", "site"]
    linted = snakemake(tmp_path, "--snakefile", ROOT / "Snakefile", "--lint", check=False).stdout
    assert set(re.findall(r"^ +\* (.*):$", linted, re.M)) == {"Specify a conda environment or container for each rule."}
    picture = (ROOT / "docs/pictures/stages.svg").read_text()
    assert {*re.findall(r"Lints for rule (\w+)", linted), *stages[1:]} == set(re.findall(r">(\w+)</text>", picture))


def test_a_hash_is_the_same_from_what_was_remembered_and_follows_an_edit(tmp_path):
    script, kept = tmp_path / "script.py", tmp_path / "parsed.json"
    program = textwrap.dedent("""\
        import pathlib, sys
        from plygraph.support import fingerprint
        script, kept = map(pathlib.Path, sys.argv[1:])
        fingerprint.recall(kept)
        print(fingerprint.fingerprint(script=script))
        fingerprint.remember(kept)
    """)

    def hash_of(text):
        script.write_text(text)
        return subprocess.check_output([sys.executable, "-c", program, script, kept])

    first = hash_of("import plygraph.games.position")
    assert hash_of("import plygraph.games.position") == first != hash_of("import plygraph.games.outcomes")
    kept.write_text(kept.read_text()[:100])
    assert hash_of("import plygraph.games.position") == first


@pytest.mark.slow
def test_a_graph_that_is_built_again_with_the_same_summary_is_drawn_again(tmp_path):
    folder = project(tmp_path, "variants: []\npapers: false\nkinds: [opening]\nformats: [png]\ndpi: 40\n")
    (folder / "data/variants/heap.py").write_text(
        textwrap.dedent("""\
            import pathlib, plygraph
            class Heap(plygraph.Rules):
                start = 2
                def moves(self, position, player):
                    return {"take": position - 1} if position else {}
                def show(self, position):
                    return pathlib.Path(__file__).with_name("stone.dat").read_text() * (position + 1)
        """)
    )
    drawn = []
    for stone in "oW":
        (folder / "data/variants/stone.dat").write_text(stone)
        snakemake(folder)
        drawn.append([(folder / "figures/heap" / file).read_bytes() for file in ("opening.png", "explorer.html")])
    assert all(before != after for before, after in zip(*drawn, strict=True))


def test_a_sharded_build_numbers_its_states_and_then_has_jobs_for_every_ply(tmp_path):
    folder = project(tmp_path, "variants: [flat]\nshards: 2\nlarge_states: 0\n")
    plan = snakemake(folder, "data/graphs/flat/summary.json", "--dry-run").stdout
    steps = re.findall(r"wildcards: name=flat, ply=(\w+), shard=(\d)", plan)
    assert [ply for ply, _ in steps] == ["all", *(str(ply) for ply in range(9, -1, -1) for _ in range(2))]
    assert len(set(steps)) == len(steps) and plan.rindex("rule build_parts:") > plan.rindex("rule build_shard:")


@pytest.mark.slow
def test_a_mesh_is_an_input_of_its_variant_and_a_curved_board_gets_a_net(tmp_path):
    settings = "variants: [holed]\npapers: false\nkinds: [net]\nformats: [png]\ndpi: 30\n"
    folder = project(tmp_path, settings, mine="tiles: mine.obj\nk: 2")
    mesh = folder / "data/variants/mine.obj"
    mesh.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\n")
    snakemake(folder)
    assert [path.parent.name for path in folder.glob("figures/*/net.png")] == ["mine"]
    mesh.write_text(mesh.read_text() + "f 2 3 4\n")
    jobs = due(folder)
    assert {("build_graph", "mine"), ("render_board", "mine")} <= jobs and "holed" not in dict(map(reversed, jobs))
