"""The commands that make something for a person to play by or to solve.

Each imports its heavy modules only when it runs, so that the other commands start quickly.
"""

from pathlib import Path
from typing import Any

import click

from plygraph.analysis.evaluators import TIME_LIMIT
from plygraph.api import references
from plygraph.cli.options import (
    combined,
    command_line,
    examples,
    json_option,
    print_json,
    resource_options,
    seconds_option,
    variant_argument,
)
from plygraph.support.progress import busy


@click.command(
    epilog=examples(
        "heuristic flat", "heuristic flat --perfect", "heuristic hyperbolic win block cell-count --player X"
    )
)
@combined(variant_argument, click.argument("steps", nargs=-1, metavar="[STEP]..."))
@click.option("--player", metavar="X|O", help="The one player who follows the list. [default: both]")
@click.option(
    "--perfect", is_flag=True, help="Ask that the list never lets a win go, besides keeping the start's value."
)
@combined(seconds_option("time-limit", TIME_LIMIT, "How long to look for a list"), json_option, resource_options)
def heuristic(
    variant: str,
    sets: tuple[str, ...],
    steps: tuple[str, ...],
    player: str | None,
    perfect: bool,
    time_limit: float,
    as_json: bool,
    **resources: Any,
) -> None:
    """Judge a list of steps to play by, or find a shortest one that is safe, or perfect.

    The steps are win, block, survive, threat, fork, block-fork, safe-threat, own-lines, their-lines, open-lines,
    potential, line-count, erdos-selfridge, cell-count, like-CELL, and not- before any of those.
    """
    source = references.source_of(references.open_reference(variant, sets), **resources)
    from plygraph.api.graph import Graph
    from plygraph.report.heuristic_words import heuristic_text

    with busy(f"{source.name}: trying lists of steps"):
        found = Graph(source).heuristic(steps or None, player, perfect=perfect, time_limit=time_limit)
    if as_json:
        print_json(found)
        return
    click.echo(heuristic_text(source.game.title, found))
    if found["counterexample"]:
        drawing = ["--kind", "position", "--after", found["counterexample"], "--numbers", "--out", "failure.png"]
        click.echo(f"\nTo draw where it fails:\n  {command_line('draw', variant, sets, *drawing)}")


@click.command(
    epilog=examples("puzzles hyperbolic --count 12 --out sheet.pdf", "puzzles flat --seed 2 --out sheet.html")
)
@variant_argument
@click.option("--count", type=click.IntRange(min=1), default=12, show_default=True, help="How many puzzles.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Another gives other puzzles.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="A .pdf to print, or an .html page.")
@combined(json_option, resource_options)
def puzzles(
    variant: str, sets: tuple[str, ...], count: int, seed: int, out: Path | None, as_json: bool, **resources: Any
) -> None:
    """Make a sheet of positions in which only one move will do, with the answers."""
    source = references.source_of(references.open_reference(variant, sets), **resources)
    from plygraph.analysis import puzzles as finding
    from plygraph.api import sheets

    if out:
        sheets.check_format(out)
    found = finding.puzzles(source, count, seed)
    if out:
        with busy(f"writing {out.name}"):
            sheets.write_sheet(source, found, out)
    if as_json:
        print_json([{key: getattr(puzzle, key) for key in finding.COLUMNS} for puzzle in found])
    elif not out:
        click.echo(sheets.as_text(source, found))
