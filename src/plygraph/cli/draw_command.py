"""The command that draws."""

import re
from pathlib import Path
from typing import Any

import click

from plygraph.analysis.solvers import quickest
from plygraph.api import references
from plygraph.cli import proof_commands
from plygraph.cli.options import (
    combined,
    examples,
    out_option,
    part_options,
    resource_options,
    time_limit_option,
    variants_argument,
)
from plygraph.figure.kinds import KINDS
from plygraph.game.rules import with_placing
from plygraph.proof.result import Proved
from plygraph.runtime.progress import busy
from plygraph.tables.source import Source
from plygraph.tables.sources import source_for
from plygraph.text.errors import VariantError, quote
from plygraph.variant.definition import Definition
from plygraph.variant.values import choose


def _labels(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str] | None:
    for pair in pairs:
        if "=" not in pair:
            raise VariantError(f"--label {quote(pair)} needs a cell and its text, such as 3=a.")
    return dict(pair.split("=", 1) for pair in pairs) or None


def _states(_: click.Context, __: click.Parameter, typed: str | None) -> str | list[int] | None:
    if typed is None or typed.strip().lower() == "strategy":
        return typed
    if not re.fullmatch(r"[0-9,\s]+", typed):
        raise VariantError(f"--states {quote(typed)} is neither 'strategy' nor ids, such as '0 1 5'.")
    return sorted(set(map(int, typed.replace(",", " ").split())))


def _of_one_game(source: Source, stored: Proved | None, options: dict[str, Any], seconds: float) -> dict[str, Any]:
    after = options["after"]
    return {
        "solver": quickest(source, seconds),
        "argue": lambda: proof_commands.argument_for(with_placing(source.game), stored, after, seconds),
        "proof": (lambda: stored) if stored and after is None and options["depth"] is None else None,
    }


@click.command(
    epilog=examples(
        "draw hyperbolic --kind board --out board.pdf --width 3.2in --no-title",
        'draw flat --kind position --after "X5 O1 X9" --numbers --lines 3-6-9 --out position.pdf',
        'draw flat --kind layered --color p_reach --highlight "X5 O1 X9" --theme dark --out slide.png',
        "draw flat holed misere --kind layered --out side-by-side.pdf",
        "draw vanishing --kind spring --states strategy --out strategy.png",
        "draw flat --kind strategy --out proof.pdf",
        "draw flat --kind balloon3d --out turning.gif",
    )
)
@combined(variants_argument, click.option("--kind", required=True, metavar="KIND", help=f"One of: {', '.join(KINDS)}."))
@combined(out_option("A .png, .pdf or .svg file, or a .gif for an animation."), part_options)
@click.option("--color", metavar="COLUMN", help="Colour a graph by a column of its states, such as p_reach.")
@click.option("--cmap", metavar="NAME", help="A colour map of matplotlib's. [default: viridis]")
@click.option("--highlight", metavar="MOVES", help="Light up a game on a graph, or the proof in a folder.")
@click.option("--states", metavar="IDS", callback=_states, help="Keep only these states, or write 'strategy'.")
@click.option("--view", metavar="AZIMUTH,ELEVATION", help="In degrees, for balloon3d. [default: 0,24]")
@click.option("--lines", multiple=True, metavar="1-5-9", help="Draw these lines on a position, or 'all'. Repeatable.")
@click.option("--numbers", is_flag=True, default=None, help="Number a position's moves, or else its cells.")
@click.option("--label", "labels", multiple=True, metavar="CELL=TEXT", callback=_labels, help="Repeatable.")
@click.option("--shade", metavar="CELLS", help="Shade these cells of a position.")
@click.option("--theme", default="light", metavar="NAME", help="light or dark. [default: light]")
@click.option("--no-title", is_flag=True, help="Leave off the title, as a journal wants.")
@click.option("--no-legend", is_flag=True, help="Leave off the legend.")
@click.option("--no-note", is_flag=True, help="Leave off the note at the foot, and print its text for a caption.")
@click.option("--no-thumbnails", is_flag=True, help="Leave off the small boards that show a board's lines.")
@click.option("--width", metavar="LENGTH", help="Such as 3.2in, 8cm or 85mm. [default: 7in]")
@click.option("--dpi", type=click.IntRange(20, 2400), default=300, show_default=True, help="Pixels per inch.")
@combined(time_limit_option, resource_options)
def draw(
    variants: tuple[str, ...], sets: tuple[str, ...], kind: str, out: Path, time_limit: float, **options: Any
) -> None:
    """Draw the board, a position, the graph or a proof. Several graphs are set side by side."""
    opened = [references.open_reference(variant, sets) for variant in variants]
    kind, resources = choose(kind, KINDS, "kind of figure"), [options.pop(name) for name in ("threads", "max_memory")]
    sources = [
        source_for(each.assembled(needs_lines=KINDS[kind].made_from != "board"), *resources)
        if isinstance(each, Definition)
        else references.source_of(each, *resources)
        for each in opened
    ]
    for part in ("title", "legend", "note"):
        options[part] = not options.pop(f"no_{part}")
    options |= {
        "lines": "\n".join(options["lines"]) or None,
        "numbers": options["numbers"] or None,
        "thumbnails": False if options.pop("no_thumbnails") else None,
        "highlight": options["highlight"] and (references.stored_proof(options["highlight"]) or options["highlight"]),
    }
    source, is_animated = sources[0], out.suffix.lower() == ".gif"
    if len(sources) == 1:
        options |= _of_one_game(source, references.stored_proof(variants[0], sets), options, time_limit)
    elif is_animated:
        raise VariantError(f"{out}: an animation is of one game, and here there are {len(sources)}.")
    from plygraph.figure import animation, drawing
    from plygraph.figure.canvas.global_settings import plain
    from plygraph.figure.side_by_side import draw_side_by_side

    with busy(f"drawing {out.name}"), plain():
        if is_animated:
            animation.animate(source, kind, out, **options)
            return
        drawing.check_format(out)
        figure = (
            drawing.draw(source, kind, **options) if len(sources) == 1 else draw_side_by_side(sources, kind, **options)
        )
        drawing.save(figure, out, options["dpi"])
    if not options["note"]:
        click.echo(vars(figure)["caption"])
