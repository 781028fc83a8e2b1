"""Runs plygraph and Snakemake as a user does."""

import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from plygraph.cli.commands import main

ROOT = Path(__file__).parents[2]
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
