"""The commands. Each reads its options, does its work by the same functions as the Python interface, and prints.

Heavy libraries are imported by the commands that use them, so that the others start quickly.
"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from plygraph.api import references, solving
from plygraph.cli import compare_command, draw_command, proof_commands, teaching_commands
from plygraph.cli.options import (
    combined,
    command_line,
    examples,
    json_option,
    moves_argument,
    out_option,
    part_options,
    print_json,
    resource_options,
    time_limit_option,
    variant_argument,
)
from plygraph.cli.refusals import Commands
from plygraph.games.board_game import with_cells
from plygraph.games.game import Game
from plygraph.games.variants.layers import catalog
from plygraph.graphs.source import Source
from plygraph.proof.proving import Budget
from plygraph.report import terminal
from plygraph.support import phrases
from plygraph.support.errors import warn
from plygraph.workflow.scaffold import scaffold


def _source(variant: str, sets: tuple[str, ...], **resources: Any) -> Source:
    return references.source_of(references.open_reference(variant, sets), **resources)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("solve hyperbolic", 'moves flat "X1 O9"', "draw my-game.yaml --kind board --out board.png"),
)
@click.version_option(package_name="plygraph")
def main() -> None:
    """Enumerate, solve, prove and draw tic-tac-toe-like games.

    VARIANT is a catalog name (see 'plygraph list'), a variant file, a game in Python (.py), or the
    folder of a graph or a proof.
    """


@main.command(epilog=examples("solve hyperbolic", "solve flat --set grid=4x5 --set k=4 --json"))
@combined(variant_argument, json_option, resource_options)
def solve(variant: str, sets: tuple[str, ...], as_json: bool, **resources: Any) -> None:
    """Say who wins, how soon, and how fair random play is."""
    prove = command_line("prove", variant, sets)
    how_to_prove = f"\nTo find who wins without listing the states:\n  {prove}"
    source = solving.solve(references.open_reference(variant, sets), **resources, how_to_prove=how_to_prove)
    if as_json:
        print_json(source.summary)
    else:
        click.echo(terminal.summary_text(source))


main.add_command(proof_commands.prove)
main.add_command(proof_commands.check)
main.add_command(proof_commands.explain)


@main.command(epilog=examples("build 4x4 --out graphs/4x4"))
@combined(variant_argument, out_option("A new or empty folder, or a graph built earlier.", "DIR"), resource_options)
def build(variant: str, sets: tuple[str, ...], out: Path, **resources: Any) -> None:
    """Write the graph as Parquet tables. A broken build resumes."""
    source = _source(variant, sets, **resources)
    from plygraph.api import building

    click.echo(f"{out}: {phrases.size(building.build(source, out))}")


main.add_command(draw_command.draw)


@main.command(epilog=examples("moves flat", 'moves hyperbolic "X1 O13" --json'))
@combined(variant_argument, moves_argument, json_option, time_limit_option, resource_options)
def moves(
    variant: str, sets: tuple[str, ...], played: tuple[str, ...], as_json: bool, time_limit: float, **resources: Any
) -> None:
    """Show what each legal move leads to, after MOVES."""
    source = _source(variant, sets, **resources)
    position, judged = solving.judged_moves(source, played, time_limit)
    if as_json:
        print_json([move.row(source.game) for move in judged])
    else:
        click.echo(terminal.moves_text(source.game, position, judged))


main.add_command(compare_command.compare)
main.add_command(teaching_commands.heuristic)
main.add_command(teaching_commands.puzzles)


@main.command(
    epilog=examples(
        "export flat --out flat.graphml", "export 4x4 --depth 3 --out opening.dot", "export flat --out policy.parquet"
    )
)
@combined(variant_argument, out_option("A .graphml, .gexf, .dot or .parquet file."), part_options, resource_options)
def export(
    variant: str, sets: tuple[str, ...], out: Path, after: str | None, depth: int | None, **resources: Any
) -> None:
    """Write the graph for Gephi, Cytoscape, networkx or Graphviz, or every move's value as Parquet."""
    source = _source(variant, sets, **resources)
    from plygraph.api import exporting

    exporting.export(source, out, after, depth)


@main.command(epilog=examples("init my-games"))
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
def init(folder: Path) -> None:
    """Make a folder in which 'snakemake figures' runs. No file is overwritten."""
    made, kept = scaffold(folder)
    for verb, names in (("made", made), ("kept", kept)):
        for name in names:
            click.echo(f"{verb} {folder / name}")
    click.echo("Put your variant files in its data/variants/, and run 'snakemake figures' in it.")


@main.command(
    epilog=examples(
        "explore hyperbolic --out hyperbolic.html",
        "explore qubic --out qubic.html",
        'explore 4x4 --set grid=4x5 --set start="X8 O13 X7 O9 X12 O2" --out late.html',
    )
)
@combined(variant_argument, out_option("An .html file."))
@click.option("--heuristic", is_flag=True, help="Also look for a safe heuristic, and let it play.")
@combined(time_limit_option, resource_options)
def explore(
    variant: str, sets: tuple[str, ...], out: Path, heuristic: bool, time_limit: float, **resources: Any
) -> None:
    """Write a page to play on and see the graph, or the proof of a large game. It works offline."""
    source = _source(variant, sets, **resources)
    from plygraph.api import exploring

    exploring.explore(
        source,
        out,
        Budget(time_limit, **resources),
        stored_proof=partial(references.stored_proof, variant, sets),
        find_heuristic=partial(_safe_heuristic, source, time_limit) if heuristic else None,
    )


def _safe_heuristic(source: Source, seconds: float) -> dict[str, Any]:
    found = solving.find_heuristic(source, seconds)
    if not found["safe"]:
        warn(f"{source.name}: no safe heuristic was found, so the page has none.")
    return found


def _listed(game: Game) -> dict[str, Any]:
    row = {"name": game.name, "title": game.title, "board": "in Python", "cells": None, "lines": None}
    if game.board:
        game = with_cells(game)
        return row | {"board": game.board.label, "cells": game.playable.bit_count(), "lines": len(game.lines)}
    return row


@main.command("list", epilog=examples("list"))
@json_option
def list_catalog(as_json: bool) -> None:
    """List the games in the catalog."""
    rows = [_listed(_source(name, ()).game) for name in sorted(catalog())]
    if as_json:
        print_json(rows)
    else:
        lines = [["-" if cell is None else cell for cell in row.values()] for row in rows]
        click.echo(terminal.table([list(rows[0]), *lines], "<<<>>"))
