"""Compares games: variants, the members of a sweep, or the boards of a survey."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from plygraph.analysis.compare import (
    MEASURES,
    Options,
    Row,
    in_order,
    member_rows,
    read_order,
    solved_row,
    warn_of_mixed_symmetry,
)
from plygraph.api.references import GameOrGraph, source_of
from plygraph.games.variants.definition import Definition, Member
from plygraph.graphs.source import Source

Compared = GameOrGraph | list[Member]  # the list is some of a family's members


def _checked(variant: Compared, options: Options) -> Source | list[Member]:
    """Returns a game's graph or a family's members, still unsolved. Raises VariantError for what is neither."""
    if isinstance(variant, list):
        return variant
    if isinstance(variant, Definition) and variant.sweep:
        return list(variant.members())
    return source_of(variant, options.budget.threads, options.budget.max_memory)


def each_row(variants: Iterable[Compared], options: Options) -> Iterator[Row]:
    """Returns the rows, each as soon as it is known. Every variant is checked now, before any is solved."""
    checked = [_checked(variant, options) for variant in variants]

    def rows() -> Iterator[Row]:
        for each in checked:
            if isinstance(each, list):
                yield from member_rows(each, options)
            else:
                yield solved_row(each, options)

    return rows()


def for_order(options: Options, sort: str | None) -> Options:
    """Returns the options, with the measures if the rows are to be sorted by one."""
    return replace(options, measures=True) if sort and read_order(sort).column in MEASURES else options


def compare(
    variants: Iterable[Compared],
    options: Options,
    sort: str | None = None,
    on_interrupt: Callable[[list[Row]], None] | None = None,
) -> list[Row]:
    """Returns all the rows, in the order of the column `sort`. On Ctrl-C, `on_interrupt` gets those that are done."""
    coming = each_row(variants, for_order(options, sort))
    rows: list[Row] = []
    try:
        rows += coming
    except KeyboardInterrupt:
        if on_interrupt:
            on_interrupt(in_order(rows, sort))
        raise
    warn_of_mixed_symmetry(rows)
    return in_order(rows, sort)
