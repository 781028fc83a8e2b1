"""Times what a user waits for in a fresh clone, against another commit. docs/performance.md has the current figures."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from measure import process

CHECKOUT = Path(__file__).parent.parent
CORES = 2
# The packages are installed beforehand, and no code comes from this process's environment.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "NUMBA", "VIRTUAL_ENV"))
}

Waits = Iterator[tuple[str, float]]


def short_hash(commit: str) -> str:
    return subprocess.check_output(["git", "rev-parse", "--short", commit], cwd=CHECKOUT, text=True).strip()


def fresh_clone(commit: str, folder: Path) -> None:
    """Clones a commit and installs all its packages. No kernel is compiled."""
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", CHECKOUT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run(["uv", "sync", "--quiet", "--all-groups"], cwd=folder, env=ENVIRONMENT, check=True)


def seconds_of(clone: Path, *command: str, repeats: int = 1) -> float:
    return process(*command, repeats=repeats, cwd=clone, env=ENVIRONMENT).seconds


def figures(clone: Path) -> Waits:
    command, began = ("uv", "run", "snakemake", "figures"), time.time()
    yield "`snakemake figures`", seconds_of(clone, *command)
    of_variants = [path for graph in clone.glob("data/graphs/*") for path in clone.glob(f"figures/{graph.name}/*.png")]
    yield "the first figure of a variant", min(path.stat().st_mtime for path in of_variants) - began
    yield "a run with nothing to do", seconds_of(clone, *command, repeats=3)
    (clone / "data/variants/mine.yaml").write_text("grid: 3x4\nholes: [6]\n")
    yield "a run after a new small variant", seconds_of(clone, *command)
    (clone / "data/variants/mine.yaml").unlink()


def tests(clone: Path) -> Waits:
    yield from figures(clone)
    yield "the quick tests, after the workflow", seconds_of(clone, "uv", "run", "pytest")


def checks(clone: Path) -> Waits:
    yield "`.ci/run`", seconds_of(clone, "bash", ".ci/run")


SUITES = {suite.__name__: suite for suite in (figures, tests, checks)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the commit to compare HEAD with")
    parser.add_argument("suite", choices=SUITES, nargs="+", help="`tests` includes `figures`; a suite may be repeated")
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    commits = [short_hash(options.commit), short_hash("HEAD")]

    measured = defaultdict(lambda: ([], []))
    for suite in options.suite:
        for side, commit in enumerate(commits):  # the two take turns, so that a machine's slow spells fall on both
            with tempfile.TemporaryDirectory() as folder:
                fresh_clone(commit, Path(folder))
                for wait, seconds in SUITES[suite](Path(folder)):
                    print(f"{commit}: {wait}: {seconds:.1f} s", flush=True)
                    measured[wait][side].append(seconds)

    print(f"\n| wait | {commits[0]} | {commits[1]} | ratio |\n| --- | ---: | ---: | ---: |")
    for wait, sides in measured.items():
        before, after = map(statistics.median, sides)
        print(f"| {wait} | {before:.1f} s | {after:.1f} s | {after / before:.2f} |")
