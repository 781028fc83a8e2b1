"""The options that several commands share."""

import contextlib
import json
import shlex
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from plygraph.analysis.evaluators import TIME_LIMIT
from plygraph.games.variants.sweep import read_options
from plygraph.support.amounts import read_seconds, read_size

Command = Callable[..., None]


def combined(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  plygraph {line}" for line in lines)


def command_line(command: str, variant: str, sets: Iterable[str], *more: str) -> str:
    """Returns another command about the same game, to paste into a shell."""
    assignments = [word for assignment in sets for word in ("--set", assignment)]
    return shlex.join(["plygraph", command, variant, *assignments, *more])


def out_option(meaning: str, metavar: str = "FILE") -> Callable[[Command], Command]:
    return click.option("--out", required=True, type=click.Path(path_type=Path), metavar=metavar, help=meaning)


def seconds_option(name: str, default: float | None, meaning: str) -> Callable[[Command], Command]:
    shown = "none" if default is None else f"{default:g}s"
    return click.option(
        f"--{name}",
        metavar="TIME",
        callback=lambda _, __, time: default if time is None else read_seconds(time, name),
        help=f"{meaning}, such as 90s or 10min. [default: {shown}]",
    )


time_limit_option = seconds_option("time-limit", TIME_LIMIT, "A limit on any search for a proof")
set_option = click.option(
    "--set",
    "sets",
    multiple=True,
    metavar="KEY=VALUE",
    help="Override a key (a YAML value), or give a Python game an argument. Repeatable.",
)
sweep_option = click.option(
    "--sweep",
    multiple=True,
    metavar="KEY=VALUES",
    callback=lambda _, __, options: read_options(options),
    help="Vary a key or an argument over a list or a range, such as k=3,4 or n=1..25. Repeatable.",
)
variant_argument = combined(click.argument("variant"), set_option)
variants_argument = combined(click.argument("variants", nargs=-1, required=True, metavar="VARIANT..."), set_option)


def _keep_stdout(context: click.Context, _: click.Parameter, as_json: bool) -> bool:
    """Keeps standard output for the JSON alone, whatever a game in Python prints."""
    if as_json:
        context.meta["stdout"] = sys.stdout
        context.with_resource(contextlib.redirect_stdout(sys.stderr))
    return as_json


json_option = click.option("--json", "as_json", is_flag=True, callback=_keep_stdout, help="Print JSON alone.")
resource_options = combined(
    click.option("--threads", type=click.IntRange(min=1), metavar="N", help="Threads to use. [default: every core]"),
    click.option(
        "--max-memory",
        metavar="SIZE",
        callback=lambda _, __, size: size if size is None else read_size(size),
        help="A limit such as 2GB, past which work spills to disk, or a search slows. [default: what is available]",
    ),
)
moves_argument = click.argument("played", nargs=-1, metavar="[MOVES]")
part_options = combined(
    click.option("--after", metavar='"X1 O13"', help="Take only what follows these moves."),
    click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Take only this many moves."),
)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=1), click.get_current_context().meta["stdout"])
