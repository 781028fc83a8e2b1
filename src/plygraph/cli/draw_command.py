"""The command that draws."""

import re
from pathlib import Path
from typing import Any

import click

from plygraph.api import references
from plygraph.cli.options import (
    combined,
    examples,
    out_option,
    part_options,
    resource_options,
    sweep_option,
    time_limit_option,
    variants_argument,
)
from plygraph.figures.kinds import FAMILY_KIND, KINDS
from plygraph.games.variants.values import choose
from plygraph.proof.proving import Budget
from plygraph.support.errors import VariantError, quote
from plygraph.support.progress import busy

_KINDS = (*KINDS, FAMILY_KIND)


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


@click.command(
    epilog=examples(
        "draw hyperbolic --kind board --out board.pdf --width 3.2in --no-title",
        'draw flat --kind position --after "X5 O1 X9" --numbers --lines 3-6-9 --out position.pdf',
        'draw flat --kind layered --color p_reach --highlight "X5 O1 X9" --theme dark --out slide.png',
        "draw flat holed misere --kind layered --out side-by-side.pdf",
        "draw vanishing --kind spring --states strategy --out strategy.png",
        "draw flat --kind strategy --out proof.pdf",
        "draw chomp --kind family --sweep rows=1..4 --sweep columns=1..8 --out winners.pdf",
        "draw flat --kind balloon3d --out turning.gif",
    )
)
@combined(variants_argument, click.option("--kind", metavar="KIND", help=f"One of: {', '.join(_KINDS)}."))
@combined(out_option("A .png, .pdf or .svg file, or a .gif for an animation."), part_options, sweep_option)
@click.option("--color", metavar="COLUMN", help="Colour a graph by a column of its states, such as p_reach.")
@click.option("--cmap", metavar="NAME", help="A colour map of matplotlib's. [default: viridis]")
@click.option("--highlight", metavar="MOVES", help="Light up a game on a graph, or the proof in a folder.")
@click.option("--states", metavar="IDS", callback=_states, help="Keep only these states, or write 'strategy'.")
@click.option("--boards/--dots", default=None, help="Draw states as boards, on a page that grows to fit, or as dots.")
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
    variants: tuple[str, ...], sets: tuple[str, ...], kind: str | None, out: Path, time_limit: float, **options: Any
) -> None:
    """Draw the board, a position, the graph or a proof. Several graphs are set side by side."""
    from plygraph.api import drawing, families

    sweep = options.pop("sweep")
    given = [references.open_reference(variant, sets, sweep) for variant in variants]
    if not (kind or sweep):
        raise click.MissingParameter(param_hint="'--kind'", param_type="option")
    kind = choose(kind or FAMILY_KIND, _KINDS, "kind of figure")
    budget = Budget(time_limit, options.pop("threads"), options.pop("max_memory"))
    for part in ("title", "legend", "note", "thumbnails"):
        options[part] = not options.pop(f"no_{part}")
    options["lines"] = "\n".join(options["lines"]) or None
    if kind == FAMILY_KIND:
        caption = drawing.save(out, lambda: families.draw_family(given, budget, **options), options["dpi"])
    elif sweep:
        raise VariantError(f"--sweep has no meaning for '{kind}'. It is for '{FAMILY_KIND}'.")
    else:
        needs_lines = KINDS[kind].made_from != "board"
        sources = [references.source_of(each, budget.threads, budget.max_memory, needs_lines) for each in given]
        if options["highlight"] and (highlighted := references.stored_proof(options["highlight"])):
            options["highlight"] = highlighted.proved
        if len(sources) == 1:
            stored = references.stored_proof(variants[0], sets)
            options |= drawing.within_budget(sources[0], budget, stored, options["after"], options["depth"])
        with busy(f"drawing {out.name}"):
            caption = drawing.draw_into(out, sources, kind, **options)
    if caption is not None and not options["note"]:
        click.echo(caption)
