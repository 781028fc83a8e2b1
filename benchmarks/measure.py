"""Times whole processes, and prints what was measured as a table."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

PLYGRAPH = [sys.executable, "-m", "plygraph"]
BASELINES = Path(__file__).parent / "baseline"


class Measured(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def process(*command: object, repeats: int = 1, **options: object) -> Measured:
    """Returns the wall time and peak resident memory. Of several runs, it takes the one with the median time."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            began = time.perf_counter()
            child = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors, **options)
            _, status, usage = os.wait4(child.pid, 0)
            seconds, child.returncode = time.perf_counter() - began, status
            output.seek(0)
            runs.append(Measured(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output.read()))
            if status:
                errors.seek(0)
                raise SystemExit(f"{shlex.join(map(str, command))} failed:\n{runs[-1].output}{errors.read()}")
    return sorted(runs)[len(runs) // 2]


def plygraph(*arguments: object, repeats: int = 1, **options: object) -> Measured:
    return process(*PLYGRAPH, *arguments, repeats=repeats, **options)


def board(**keys: object) -> list[str]:
    """A variant, as arguments of the command."""
    return ["flat", *(word for key, value in keys.items() for word in ("--set", f"{key}={value}"))]


@cache
def baseline_seconds(command: str, grid: str) -> float:
    """The baseline is run as `COMMAND 4x4 4`, and prints JSON with the `seconds` that it took to solve."""
    runs = [process(*shlex.split(command), grid, 4) for _ in range(5 if grid == "4x4" else 1)]
    seconds = sorted(json.loads(run.output)["seconds"] for run in runs)[len(runs) // 2]
    report(f"the baseline on {grid}", seconds)
    return seconds


def report(label: str, seconds: float, peak_bytes: int | None = None, against: float | None = None) -> None:
    memory = f"{peak_bytes / 1e6:,.0f} MB" if peak_bytes else ""
    ratio = f"{seconds / against:.3g}" if against else ""
    print(f"| {label} | {seconds:.3g} | {ratio} | {memory} |", flush=True)
