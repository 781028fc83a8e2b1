"""The benchmarks of the proof search. Each also checks a published result."""

import json
import sys
from pathlib import Path

from measure import BASELINES, Measured, board, plygraph, process, report

# Uiterwijk and van den Herik (2000), Hsu and others (2020), and Patashnik (1980).
FIVE = [("4x7", 4, "draw"), ("4x8", 4, "draw"), ("4x9", 4, "X"), ("7x7", 5, "draw"), ("4x4x4", 4, "X")]
# John Tromp's table, by columns and rows.
CONNECT_FOUR = [(6, 4, "O"), (7, 4, "draw"), (8, 4, "O"), (6, 5, "draw"), (5, 6, "draw")]


def _baseline(grid: str, k: int) -> float:
    return json.loads(process(sys.executable, BASELINES / "prove.py", grid, k).output)["seconds"]


def _proved(value: str, *arguments: object, repeats: int = 1) -> Measured:
    measured = plygraph("prove", *arguments, "--json", repeats=repeats)
    assert json.loads(measured.output)["value"] == value, arguments
    return measured


def proofs(_: str, scratch: Path) -> None:
    for name in ("flat", "hyperbolic-two-rings"):  # compile before anything is timed
        plygraph("prove", name, "--out", scratch / f"{name}-proof")
    unit = searched = written = checked = 0.0
    for grid, k, value in FIVE:
        variant, out = board(grid=grid, k=k), scratch / grid
        theirs, ours = _baseline(grid, k), _proved(value, *variant, repeats=3)
        report(f"`prove` {grid}, {k} in a row", *ours[:2], theirs)
        assert json.loads(ours.output)["checked"], grid
        unit, searched = unit + theirs, searched + ours.seconds
        stored = _proved(value, *variant, "--out", out)
        written, checked = written + stored.seconds, checked + plygraph("check", out).seconds
        report(f"the same, stored, with {json.loads(stored.output)['choices']:,} choices", *stored[:2], theirs)
    report("the baseline on those five", unit)
    report("`prove` those five", searched, None, unit)
    report("the same, stored", written, None, unit)
    report("the same, stored and then checked again", written + checked, None, unit)

    flat = plygraph("solve", "flat", repeats=3).seconds
    for k in (3, 4, 5):
        measured = plygraph("prove", "hyperbolic-two-rings", "--set", f"k={k}", repeats=3)
        report(f"`prove` two hyperbolic rings, {k} in a row; the ratio is to `solve flat`", *measured[:2], flat)
    measured = plygraph("moves", "5x5", "--json")
    assert {move["value"] for move in json.loads(measured.output) if move["best"]} == {"draw"}
    report("`moves 5x5`", *measured[:2])


def long_proofs(_: str, scratch: Path) -> None:
    for grid in ("7x8", "8x8"):
        stored = _proved("draw", *board(grid=grid, k=5), "--out", scratch / grid)
        report(f"`prove` {grid}, 5 in a row, stored", *stored[:2])
        report("`check` on that", *plygraph("check", scratch / grid)[:2])
    report("`prove` misère 3x3x3", *_proved("X", *board(grid="3x3x3", goal="misere"))[:2])
    report("`prove` Treblecross on 47 cells", *_proved("X", *board(grid="1x47", k=3, marks="shared"))[:2])
    for columns, rows, value in CONNECT_FOUR:
        measured = _proved(value, *board(grid=f"{rows}x{columns}", k=4, gravity=True))
        report(f"`prove` Connect Four, {columns} columns by {rows} rows", *measured[:2])
