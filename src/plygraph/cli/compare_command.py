"""The command that compares."""

from pathlib import Path
from typing import Any

import click

from plygraph.analysis.compare import PROOF_SECONDS, Options, Row, public, read_measures, read_orders
from plygraph.api import references
from plygraph.cli.options import (
    combined,
    examples,
    json_option,
    print_json,
    resource_options,
    seconds_option,
    sweep_option,
    variants_argument,
)
from plygraph.figures.canvas.style import DPI
from plygraph.proof.proving import Budget


@click.command(
    epilog=examples(
        "compare flat holed hyperbolic",
        "compare kayles --sweep n=1..25 --out kayles.pdf",
        "compare my-sweep.yaml --out table.tex",
        "compare my-sweep.yaml --measure blunder_rate --sort value,-blunder_rate",
    )
)
@combined(variants_argument, sweep_option, json_option, resource_options)
@seconds_option("proof-seconds", PROOF_SECONDS, "The search for each game that is too large to enumerate")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a .csv, .parquet, .md or .tex file too, or draw a sweep as a .pdf, .png or .svg.",
)
@click.option("--measures", is_flag=True, help="Also measure each graph's structure, and what it is like to play.")
@click.option("--measure", multiple=True, metavar="COLUMN", help="Add just this, such as blunder_rate. Repeatable.")
@click.option("--sort", metavar="COLUMNS", help="Order the rows by columns, such as value,imbalance; -COLUMN reverses.")
def compare(
    variants: tuple[str, ...],
    sets: tuple[str, ...],
    sweep: dict[str, Any],
    as_json: bool,
    proof_seconds: float,
    out: Path | None,
    measures: bool,
    measure: tuple[str, ...],
    sort: str | None,
    **resources: Any,
) -> None:
    """Give a row for each variant, and for each member of a sweep."""
    from plygraph.api import comparing, drawing, families
    from plygraph.report import comparison

    given = [references.open_reference(variant, sets, sweep) for variant in variants]
    named, orders = read_measures(measure), read_orders(sort)
    options = Options(Budget(proof_seconds, **resources), (*read_measures(measures), *named))
    title = families.family_title(given) if out and out.suffix.lower() in families.FIGURE_SUFFIXES else None
    if out and title is None:
        comparison.check_format(out, families.FIGURE_SUFFIXES)

    def show(rows: list[Row]) -> None:
        if as_json:
            print_json([public(row) for row in rows])
        else:
            click.echo(comparison.comparison_text(rows, named, [order.column for order in orders]))

    def show_some(rows: list[Row], total: int) -> None:
        show(rows)
        unwritten = f" {out} was not written." if out else ""
        click.echo(f"\nInterrupted: these are only {len(rows):,} of {total:,} rows.{unwritten}", err=as_json)

    rows = comparing.compare(given, options, orders, on_interrupt=show_some)
    show(rows)
    if out and title is not None:
        drawing.save(out, lambda: families.family_figure(title, rows), DPI)
    elif out:
        comparison.write_comparison(rows, out)
