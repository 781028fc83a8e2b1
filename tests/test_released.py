"""The two promises: programs written for a release keep working, and what it stored still opens whole.

Each release is installed from this repository's history, and its own answers are the expected ones.
"""

import json
import os
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import plygraph
from tests.helpers.expected import EXPECTED, assert_matches
from tests.helpers.running import ROOT, environment, snakemake

# The first with format 1 of graphs, with format 1 of proofs, and with format 2 of both.
RELEASES = ["adc995e", "69b2f7d", "a9c6546"]
CHANGES = r' \([^()"]*\)'  # in a title. CHANGELOG.md says that they are now in words

pytestmark = pytest.mark.slow


def python(*arguments, release=None, cwd=None):
    """Run this Python with today's plygraph, or with an installed release in its place."""
    variables = environment() | ({"PYTHONPATH": str(release)} if release else {})
    done = subprocess.run([sys.executable, *map(str, arguments)], env=variables, cwd=cwd, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def install(commit, folder):
    known = shutil.which("git") and subprocess.run(["git", "cat-file", "-e", commit], cwd=ROOT, capture_output=True)
    if not known or known.returncode:
        pytest.skip(f"this copy has no git history with commit {commit}, so the promises to it are not tested")
    subprocess.run(["git", "archive", "--output", folder / "source.zip", commit], cwd=ROOT, check=True)
    shutil.unpack_archive(folder / "source.zip", folder / "source")
    uv = os.environ.get("UV") or shutil.which("uv")
    pip = [uv, "pip", "install", "--python", sys.executable] if uv else [sys.executable, "-m", "pip", "install"]
    subprocess.run([*pip, "--quiet", "--no-deps", "--target", folder / "site", folder / "source"], check=True)
    return folder / "site"


def broken(old, new, path=""):
    """Where the new answers differ from the old. They may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [fault for key in old for fault in broken(old[key], new.get(key, "missing"), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [fault for i in range(len(old)) for fault in broken(old[i], new[i], f"{path}/{i}")]
    if path.endswith(("/title", "/variant")) and isinstance(old, str) and re.search(r" \(\w+=", old):
        old, new = (re.sub(CHANGES, "", text) for text in (old, new))
    return [] if type(old) is type(new) and old == new else [f"{path}: {old!r} became {new!r}"]


def test_the_comparison_notices_losses_and_allows_additions():
    old = {"a": [1, {"b": 2}], "c": None}
    assert broken(old, {"a": [1, {"b": 2, "d": 3}], "c": None, "e": 4}) == []
    assert len(broken(old, {"a": [1.0, {"b": 3}]})) == 3


@pytest.mark.parametrize("commit", RELEASES)
def test_a_release(commit, tmp_path):
    """One test, so that the release is installed and compiled once."""
    release = install(commit, tmp_path)
    what_it_stored_and_answered_holds(commit, release, tmp_path / "work")
    a_folder_made_by_its_init_still_runs(commit, release, tmp_path / "project")


def what_it_stored_and_answered_holds(commit, release, work):
    program = ROOT / "tests/helpers/released_answers.py"
    python(program, "build", work, release=release)
    assert (work / "parts/edges.parquet").is_dir() and (work / "one-file/edges.parquet").is_file()
    old, new = (json.loads(python(program, "ask", work, release=code)) for code in (release, None))
    assert bool(old["proofs"]) == (commit != RELEASES[0])
    assert old.pop("code").startswith(str(release)) and new.pop("code") == plygraph.__file__
    if commit not in RELEASES[:2]:
        the_graphs_cover_format_2(old["format 2"])
    assert broken(old, new) == []


def the_graphs_cover_format_2(graphs):
    assert graphs["hexapawn"]["summary"]["symmetry"] == "canonical"
    assert graphs["hanoi"]["summary"]["puzzle"]
    assert "other_moves" in graphs["notakto-two-boards"]["edges"]
    # The release moved pieces only along the lines that were left, so it stored a win, where Tant fant is a draw.
    assert graphs["tant-fant"]["summary"]["value"] == "X"


def a_folder_made_by_its_init_still_runs(commit, release, folder):
    python("-m", "plygraph", "init", folder, release=release)
    (folder / "data/variants/mine.yaml").write_text("base: flat\nholes: [5]\n")
    (folder / "data/variants/wide.yaml").write_text(
        "grid: 8x8\nsweep: {k: [3]}\n" if commit != RELEASES[0] else "grid: 2x2"
    )
    settings = ["--config", "variants=[]", "papers=false", "dpi=30", "formats=[png]"]
    python("-m", "snakemake", "stats", *settings, release=release, cwd=folder)
    before = pd.read_parquet(folder / "data/stats.parquet")

    snakemake(folder, *settings, *([] if commit == RELEASES[-1] else ["kinds=[balloon]"]))
    after = pd.read_parquet(folder / "data/stats.parquet")
    assert after.checked.sum() == (commit != RELEASES[0]), "a row from an unchecked search is made again"
    before = before.drop(columns=["modularity", "communities"], errors="ignore")  # CHANGELOG.md says why they differ
    after = after[before.columns]
    for table in (before, after):
        for column in ("title", "variant"):
            table[column] = table[column].str.replace(CHANGES, "", regex=True)
    kinds = {name: before[name].dtype for name in ("goal", "symmetry")}  # there may be more of each
    assert all(set(kind.categories) <= set(after[name].cat.categories) for name, kind in kinds.items())
    pd.testing.assert_frame_equal(after.astype(kinds), before)
    assert_matches(plygraph.load(folder / "data/graphs/mine").summary, EXPECTED["holed"]["summary"])
    assert all((folder / "figures" / name).stat().st_size for name in ("index.html", "mine/balloon.png"))
