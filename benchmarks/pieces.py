"""The benchmarks of games in which pieces move. Teeko's counts are checked against the baseline's."""

import json
import sys
from pathlib import Path

from measure import BASELINES, plygraph, process, report


def pieces(_: str, scratch: Path) -> None:
    plygraph("build", "achi", "--out", scratch / "achi")  # compile before anything is timed
    theirs = process(sys.executable, BASELINES / "slide.py", "5x5", 4)
    expected = json.loads(theirs.output)
    unit = expected["seconds"]
    report("the baseline on Teeko", unit, theirs.peak_bytes)
    for grid in ("4x4", "5x5", "5x6"):
        solved = plygraph("solve", "teeko", "--set", f"grid={grid}", "--json")
        summary = json.loads(solved.output)
        report(f"`solve` Teeko's rules on {grid}, with {summary['states']:,} states", *solved[:2], unit)
        assert grid != "5x5" or all(summary[key] == expected[key] for key in ("value", "positions", "longest_win"))
    report("`moves teeko`", *plygraph("moves", "teeko", "X13 O7")[:2], unit)
    report("`build teeko`", *plygraph("build", "teeko", "--out", scratch / "teeko")[:2], unit)
    drawn = plygraph("draw", "teeko", "--kind", "countdown", "--out", scratch / "teeko.png")
    report("`draw teeko --kind countdown`", *drawn[:2], unit)
