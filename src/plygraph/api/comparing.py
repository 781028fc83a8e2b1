"""Compares games: variants, the members of a sweep, or the boards of a survey."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from plygraph.analysis.compare import (
    ARGUMENT_CASES,
    SWEPT,
    Options,
    Order,
    Row,
    in_order,
    solved_row,
    warn_of_mixed_symmetry,
)
from plygraph.analysis.evaluators import TIME_LIMIT
from plygraph.analysis.sweeps import Members, solve_members
from plygraph.api.references import GameOrGraph, source_of
from plygraph.games.variants.definition import Definition, Member
from plygraph.games.variants.python_families import PythonFamily, PythonMember
from plygraph.graphs.source import Source
from plygraph.support.errors import VariantError, quote
from plygraph.support.progress import Progress

Compared = GameOrGraph | Members


def family_of(given: Compared) -> Definition | PythonFamily | None:
    """Returns what was given, if it is a whole family."""
    return given if isinstance(given, PythonFamily) or (isinstance(given, Definition) and given.sweep) else None


def members_of(family: Definition | PythonFamily) -> Members:
    every: list[Member | PythonMember] = list(family.members())
    return Members(every, range(len(every)))


def _checked(given: Compared, options: Options) -> Source | Members:
    """Returns a game's graph or a family's members, still unsolved. Raises VariantError for what is neither."""
    if isinstance(given, Members):
        return given
    if family := family_of(given):
        return members_of(family)
    return source_of(given, options.budget.threads, options.budget.max_memory)


def _full_row(source: Source, options: Options) -> Row:
    row = solved_row(source, options)
    if ARGUMENT_CASES in options.measures:
        from plygraph.explain.explanation import count_cases

        row[ARGUMENT_CASES] = count_cases(source, row["value"], TIME_LIMIT) if row["value"] else None
    return row


def _with_distinct_names(rows: Sequence[Row]) -> list[Row]:
    """Numbers the names that would be equal, and their titles. `same_as` follows the member that it names."""
    times, taken = Counter(row["name"] for row in rows), {row["name"] for row in rows}
    numbers, latest, renamed = Counter[str](), dict[str, str](), []
    for row in rows:
        name, changes = row["name"], {}
        if times[name] > 1:
            numbers[name] += 1
            while f"{name}-{numbers[name]}" in taken:
                numbers[name] += 1
            latest[name] = f"{name}-{numbers[name]}"
            changes = {"name": latest[name], "title": f"{row['title']} ({numbers[name]})"}
        if row["same_as"] in latest:
            changes["same_as"] = latest[row["same_as"]]
        renamed.append(row | changes)
    return renamed


def _check_orders(checked: Iterable[Source | Members], orders: Iterable[Order]) -> None:
    swept = {SWEPT + key for each in checked if isinstance(each, Members) for key in each.every[0].values}
    for column, _ in orders:
        if column.startswith(SWEPT) and column not in swept:
            raise VariantError(f"sort: no variant here is swept over {quote(column.removeprefix(SWEPT))}.")


def rows_of(
    variants: Iterable[Compared],
    options: Options,
    orders: Sequence[Order] = (),
    names: Mapping[int, str] = {},
    on_interrupt: Callable[[list[Row], int], None] | None = None,
) -> list[Row]:
    """Returns a row for each game, in order. Every variant is checked before any is solved.

    `names` are those to give to some of the variants, by their places. On Ctrl-C, `on_interrupt` gets the rows that
    are done, and how many there would have been.
    """
    given = list(variants)
    for place, name in names.items():
        if family := family_of(given[place]):
            given[place] = family.renamed(name)
    checked = [_checked(each, options) for each in given]
    _check_orders(checked, orders)
    options = replace(options, measures=(*options.measures, *(order.column for order in orders)))
    total = sum(len(each.wanted) if isinstance(each, Members) else 1 for each in checked)
    done: dict[tuple[int, int], Row] = {}  # by the variant's place, and the member's number

    def collect(place: int, number: int, row: Row) -> None:
        done[place, number] = row
        progress.advance(1)

    def so_far() -> list[Row]:
        return in_order(_with_distinct_names([done[key] for key in sorted(done)]), orders)

    has_a_family = any(isinstance(each, Members) for each in checked)
    try:
        with contextlib.closing(Progress("sweep" if has_a_family else "", "variants", total)) as progress:
            for place, each in enumerate(checked):
                if isinstance(each, Members):
                    solve_members(each, options, _full_row, partial(collect, place))
                else:
                    own_name = dict.fromkeys(("name", "title"), names[place]) if place in names else {}
                    collect(place, 0, _full_row(each, options) | own_name)
    except KeyboardInterrupt:
        if on_interrupt:
            on_interrupt(so_far(), total)
        raise
    return so_far()


def compare(
    variants: Iterable[Compared],
    options: Options,
    orders: Sequence[Order] = (),
    names: Mapping[int, str] = {},
    on_interrupt: Callable[[list[Row], int], None] | None = None,
) -> list[Row]:
    """Returns what `rows_of` does, and warns if the rows' counts of states are not alike."""
    rows = rows_of(variants, options, orders, names, on_interrupt)
    warn_of_mixed_symmetry(rows)
    return rows
