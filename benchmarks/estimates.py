"""Sets the size estimates against real runs."""

import json
from pathlib import Path

from measure import board, plygraph

from plygraph.games.variants.definition import from_keys
from plygraph.solvers.engine.estimate import estimate
from plygraph.support.machine import available_cores

CASES = [
    ("summary", {"grid": "4x5", "k": 4}),
    ("summary", {"grid": "4x6", "k": 2}),
    ("summary", {"grid": "3x7", "k": 3}),
    ("summary", {"grid": "2x13", "k": 2}),
    ("summary", {"grid": "5x5", "k": 4, "gravity": True}),
    ("summary", {"grid": "5x6", "k": 3, "gravity": True}),
    ("summary", {"grid": "8x8", "k": 5, "depth": 5}),
    ("build", {"grid": "3x6", "k": 4}),
]


def estimates(_: str, scratch: Path) -> None:
    print("\n| estimate ÷ measured | states | memory | time | disk |\n| --- | ---: | ---: | ---: | ---: |")
    for job, keys in CASES:
        expected = estimate(from_keys(keys).game, job, available_cores())
        out, disk = scratch / "estimated", ""
        if job == "build":
            run = plygraph("build", *board(**keys), "--out", out)
            states = json.loads((out / "summary.json").read_text())["states"]
            disk = f"{expected.disk / sum(path.stat().st_size for path in out.rglob('*')):.2f}"
        else:
            run = plygraph("solve", *board(**keys), "--json")
            states = json.loads(run.output)["states"]
        ratios = (expected.states / states, expected.memory / run.peak_bytes, (expected.seconds + 1) / run.seconds)
        label = f"{job}: " + ", ".join(f"{key} {value}" for key, value in keys.items())
        print(f"| {label} | {' | '.join(f'{ratio:.2f}' for ratio in ratios)} | {disk} |", flush=True)
