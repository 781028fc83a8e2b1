"""The options that several commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from plygraph.text.amounts import read_size

Command = Callable[..., None]


def combined(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  plygraph {line}" for line in lines)


def out_option(meaning: str, metavar: str = "FILE") -> Callable[[Command], Command]:
    return click.option("--out", required=True, type=click.Path(path_type=Path), metavar=metavar, help=meaning)


set_option = click.option(
    "--set", "sets", multiple=True, metavar="KEY=VALUE", help="Override a key (a YAML value). Repeatable."
)
variant_argument = combined(click.argument("variant"), set_option)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
resource_options = combined(
    click.option("--threads", type=click.IntRange(min=1), metavar="N", help="Threads to use. [default: every core]"),
    click.option(
        "--max-memory",
        metavar="SIZE",
        callback=lambda _, __, size: size if size is None else read_size(size),
        help="A limit such as 2GB, past which work spills to disk. [default: what is available]",
    ),
)
part_options = combined(
    click.option("--after", metavar='"X1 O13"', help="Take only what follows these moves."),
    click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Take only this many moves."),
)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=1))
