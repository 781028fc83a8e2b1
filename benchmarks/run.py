"""Runs the benchmarks. docs/performance.md gives the method and the current figures."""

import argparse
import compileall
import importlib.util
import json
import multiprocessing
import os
import shlex
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from estimates import estimates
from measure import BASELINES, baseline_seconds, board, plygraph, report
from pieces import pieces
from proofs import long_proofs, proofs
from python_games import python_games

import plygraph as library

BOARD_4X5 = board(grid="4x5", k=4)


def in_process(call: Callable[[], object], repeats: int = 7) -> float:
    """The median, after one call to warm up."""
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return sorted(times[1:])[repeats // 2]


def small(baseline: str, scratch: Path) -> None:
    unit = baseline_seconds(baseline, "4x4")
    report("4x4, the summary, in a running process", in_process(lambda: library.solve("4x4")), against=unit)
    report("`build 4x4`", *plygraph("build", "4x4", "--out", scratch / "4x4", repeats=3)[:2], unit)
    report("`solve flat`", *plygraph("solve", "flat", repeats=5)[:2], unit)
    cold = plygraph("solve", "flat", env={**os.environ, "NUMBA_CACHE_DIR": str(scratch / "cache")})
    report("`solve flat`, the first run, which compiles", *cold[:2])


def groups(_: str, __: Path) -> None:
    for label, keys in (("4x4 torus", {"grid": "4x4", "wrap": "torus"}), ("affine-4", {"base": "affine-4"})):
        plain = in_process(lambda keys=keys: library.solve(library.Variant(**keys, symmetry="none")))
        reduced = in_process(lambda keys=keys: library.solve(library.Variant(**keys)))
        report(f"{label} with its group, in a running process; the ratio is to `symmetry: none`", reduced, None, plain)


def sweep(_: str, scratch: Path) -> None:
    orders = [f"{number:09b}".translate({48: "X", 49: "O"}) for number in range(100)]
    family = {"grid": "3x3", "sweep": {"turns": orders, "holes": {"subsets": list(range(1, 10)), "size": [0, 1]}}}
    (scratch / "family.json").write_text(json.dumps(family))
    report("`compare` of 1,000 boards of 3x3", *plygraph("compare", scratch / "family.json", "--json")[:2])


def openspiel(_: str, __: Path) -> None:
    if importlib.util.find_spec("pyspiel") is None:
        print("OpenSpiel is not installed; add --extra benchmarks to `uv run`.", file=sys.stderr)
        return
    import pyspiel
    from open_spiel.python.algorithms.get_all_states import get_all_states

    for rows, columns in ((3, 3), (3, 4)):
        variant = library.Variant(grid=[rows, columns], k=3)
        game, began = pyspiel.load_game("mnk", {"m": rows, "n": columns, "k": 3}), time.perf_counter()
        positions = len(get_all_states(game, to_string=str))
        theirs = time.perf_counter() - began
        assert positions == library.solve(variant).summary["positions"]
        report(f"OpenSpiel lists the {positions:,} positions of {rows}x{columns}, three in a row", theirs)
        ours = in_process(lambda variant=variant: library.solve(variant))
        report(f"{rows}x{columns}, the summary, in a running process; the ratio is to OpenSpiel", ours, None, theirs)


def threads(_: str, __: Path) -> None:
    """The three take turns, so that a machine's slow spells fall on all of them."""

    def solve(count: int) -> float:
        return plygraph("solve", *BOARD_4X5, "--threads", count).seconds

    with ThreadPoolExecutor(2) as pool:
        rounds = [(solve(1), solve(2), max(pool.map(solve, (1, 1))) / 2) for _ in range(9)]
    one, two, apart = map(statistics.median, zip(*rounds, strict=True))
    report("`solve` 4x5, one thread; the ratio is to two threads", one, None, two)
    report("the same; the ratio is to half the time of two such processes at once", one, None, apart)


def large(baseline: str, scratch: Path) -> None:
    unit = baseline_seconds(baseline, "4x5")
    report("`solve` 4x5", *plygraph("solve", *BOARD_4X5, repeats=3)[:2], unit)
    report("`solve` 4x5 in 600 MB", *plygraph("solve", *BOARD_4X5, "--max-memory", "600MB")[:2], unit)
    connect = plygraph("solve", *board(grid="5x5", k=4, gravity=True), "--json")
    assert json.loads(connect.output)["positions"] == 69_763_700  # Tromp's count
    report("`solve` Connect Four on 5x5", *connect[:2], unit)
    report("`build` 4x5", *plygraph("build", *BOARD_4X5, "--out", scratch / "4x5")[:2], unit)
    report("`moves` on that folder", *plygraph("moves", scratch / "4x5", "X1 O7 X13 O20 X4 O9 X11 O16", repeats=3)[:2])
    for kind in ("layered", "flow"):
        drawn = plygraph("draw", scratch / "4x5", "--kind", kind, "--out", scratch / f"{kind}.png")
        report(f"`draw --kind {kind}` from that folder", *drawn[:2], unit)


def spill(_baseline: str, _: Path) -> None:
    """4x5 fits in 600 MB as it is, so spilling is measured on the next board up."""
    free, limited = (plygraph("solve", *board(grid="2x11", k=4), *limit) for limit in ([], ["--max-memory", "600MB"]))
    assert free.output == limited.output
    report("`solve` 2x11, four in a row", *free[:2])
    report("the same in 600 MB, spilling; the ratio is to no limit", *limited[:2], free.seconds)


ENUMERATION = small, groups, sweep, openspiel, threads, large, spill, estimates
SUITES = {suite.__name__: suite for suite in (*ENUMERATION, pieces, python_games, proofs, long_proofs)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"from {', '.join(SUITES)}; by default, all")
    own = shlex.join([sys.executable, str(BASELINES / "solve.py")])
    parser.add_argument("--baseline", metavar="COMMAND", default=own, help="another solver to time against")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"unknown suite: {', '.join(unknown)}")
    compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=1)  # as installing a package does
    with tempfile.TemporaryDirectory() as folder:
        for name in ("flat", "connect-four-4x4"):  # compile both indexes before anything is timed
            plygraph("build", name, "--out", Path(folder, name))
        print("| benchmark | seconds | ratio | peak memory |\n| --- | ---: | ---: | ---: |")
        sys.stdout.flush()
        for name in options.suites or SUITES:
            # A child's peak memory is never less than its parent's, so what one suite holds must not reach the next.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as own_process:
                own_process.submit(SUITES[name], options.baseline, Path(folder)).result()
