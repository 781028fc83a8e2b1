"""What several test files share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from plygraph.cli.commands import main
from plygraph.games.variants.layers import catalog

ROOT = Path(__file__).parent.parent
EXPECTED = yaml.safe_load((ROOT / "tests" / "expected.yaml").read_text())
PLYGRAPH = [sys.executable, "-m", "plygraph"]


def command(*arguments):
    """Run plygraph in this process."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def environment():
    """For a process that must find this Python's commands."""
    return {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def snakemake(folder, *arguments, check=True):
    result = subprocess.run(
        [sys.executable, "-m", "snakemake", *map(str, arguments)],
        cwd=folder,
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert not (check and result.returncode), result.stdout
    return result


def assert_matches(found, expected):
    """Floats to 1e-9, and everything else exactly."""
    near = {key: pytest.approx(v, abs=1e-9) if isinstance(v, float) else v for key, v in expected.items()}
    assert {key: found[key] for key in expected} == near


def indexes(keys):
    """Those that can serve a variant."""
    plain = keys.get("marks", "own") == "own" and keys.get("goal") != "most-lines" and not keys.get("gravity")
    return ["key", "block"] if plain else ["key"]


def slow_but(quick, cases):
    """The cases as parameters, of which only some are in every run."""
    return [pytest.param(case, marks=() if case in quick else pytest.mark.slow) for case in cases]


VARIANT_FILES = {name: path for name, path in catalog().items() if path.suffix == ".yaml"}  # the rest are in Python
