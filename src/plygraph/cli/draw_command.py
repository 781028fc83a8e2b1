"""The command that draws."""

from pathlib import Path
from typing import Any

import click

from plygraph.analysis.solvers import quickest
from plygraph.api import references
from plygraph.cli import proof_commands
from plygraph.cli.options import combined, examples, out_option, part_options, time_limit_option, variant_argument
from plygraph.figure.kinds import KINDS
from plygraph.runtime.progress import busy
from plygraph.tables.sources import source_for
from plygraph.text.errors import VariantError, quote
from plygraph.variant.definition import Definition
from plygraph.variant.values import choose


def _labels(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str] | None:
    for pair in pairs:
        if "=" not in pair:
            raise VariantError(f"--label {quote(pair)} needs a cell and its text, such as 3=a.")
    return dict(pair.split("=", 1) for pair in pairs) or None


@click.command(
    epilog=examples(
        "draw hyperbolic --kind board --out board.pdf --width 3.2in --no-title",
        'draw flat --kind position --after "X5 O1 X9" --numbers --lines 3-6-9 --out position.pdf',
        'draw flat --kind layered --color p_reach --highlight "X5 O1 X9" --theme dark --out slide.png',
        "draw flat --kind strategy --out proof.pdf",
        "draw flat --kind balloon3d --out turning.gif",
    )
)
@combined(variant_argument, click.option("--kind", required=True, metavar="KIND", help=f"One of: {', '.join(KINDS)}."))
@combined(out_option("A .png, .pdf or .svg file, or a .gif for an animation."), part_options)
@click.option("--color", metavar="COLUMN", help="Colour a graph by a column of its states, such as p_reach.")
@click.option("--cmap", metavar="NAME", help="A colour map of matplotlib's. [default: viridis]")
@click.option("--highlight", metavar="MOVES", help="Light up a game on a graph, or the proof in a folder.")
@click.option("--view", metavar="AZIMUTH,ELEVATION", help="In degrees, for balloon3d. [default: 0,24]")
@click.option("--lines", multiple=True, metavar="1-5-9", help="Draw these lines on a position. Repeatable.")
@click.option("--numbers", is_flag=True, default=None, help="Number the moves of a position.")
@click.option("--label", "labels", multiple=True, metavar="CELL=TEXT", callback=_labels, help="Repeatable.")
@click.option("--shade", metavar="CELLS", help="Shade these cells of a position.")
@click.option("--theme", default="light", metavar="NAME", help="light or dark. [default: light]")
@click.option("--no-title", is_flag=True, help="Leave off the title, as a journal wants.")
@click.option("--no-legend", is_flag=True, help="Leave off the legend.")
@click.option("--no-note", is_flag=True, help="Leave off the note at the foot, and print its text for a caption.")
@click.option("--width", metavar="LENGTH", help="Such as 3.2in, 8cm or 85mm. [default: 7in]")
@click.option("--dpi", type=click.IntRange(20, 2400), default=300, show_default=True, help="Pixels per inch.")
@time_limit_option
def draw(variant: str, sets: tuple[str, ...], kind: str, out: Path, time_limit: float, **options: Any) -> None:
    """Draw the board, a position, the graph or a proof."""
    opened, kind = references.open_reference(variant, sets), choose(kind, KINDS, "kind of figure")
    needs_lines = KINDS[kind].made_from != "board"
    source = source_for(opened.assembled(needs_lines=needs_lines)) if isinstance(opened, Definition) else opened
    stored = references.stored_proof(variant, sets)
    for part in ("title", "legend", "note"):
        options[part] = not options.pop(f"no_{part}")
    options |= {
        "lines": "\n".join(options["lines"]) or None,
        "numbers": options["numbers"] or None,
        "highlight": options["highlight"] and (references.stored_proof(options["highlight"]) or options["highlight"]),
        "solver": quickest(source, time_limit),
        "argue": lambda: proof_commands.argument_for(source.game, stored, options["after"], time_limit),
        "proof": (lambda: stored) if stored and options["after"] is None and options["depth"] is None else None,
    }
    from plygraph.figure import animation, drawing
    from plygraph.figure.canvas.global_settings import plain

    with busy(f"drawing {out.name}"), plain():
        if out.suffix.lower() == ".gif":
            animation.animate(source, kind, out, **options)
            return
        drawing.check_format(out)
        figure = drawing.draw(source, kind, **options)
        drawing.save(figure, out, options["dpi"])
    if not options["note"]:
        click.echo(vars(figure)["caption"])
