"""Solves the members of a family side by side, and gives each its row."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from plygraph.analysis.compare import MEASURES, NO_LINES, SWEPT, Family, Options, Row
from plygraph.games.board_game import BoardGame
from plygraph.games.likeness import likeness
from plygraph.games.variants.definition import Member
from plygraph.games.variants.python_families import PythonMember
from plygraph.graphs.families import solver_for, source_for
from plygraph.graphs.source import Source
from plygraph.support.errors import NoLinesError, TooLargeError, VariantError
from plygraph.support.machine import available_cores
from plygraph.support.processes import share
from plygraph.support.workers import Workers

_QUICK_SECONDS = 0.5  # a member that takes longer is given every thread, and the memory, to itself

RowOf = Callable[[Source, Options], Row]
Collect = Callable[[int, Row], None]  # takes a member's number in its family, and its row


class Members(NamedTuple):
    """A family's members, and the numbers of those whose rows are wanted."""

    every: Sequence[Member | PythonMember]
    wanted: range


def _error_row(member: Member | PythonMember, error: VariantError) -> Row:
    return {
        "name": member.name,
        "title": member.title,
        "variant": member.as_json(),
        "method": None,
        "checked": None,
        "same_as": None,
        "error": NO_LINES if isinstance(error, NoLinesError) else str(error),
    }


def _as_member(member: Member | PythonMember, row: Row) -> Row:
    swept = {SWEPT + key: value for key, value in member.cells.items()}
    return row | swept | {"family": Family(member.family.name, member.family.title, tuple(member.values))}


def _python_row(row_of: RowOf, options: Options, numbered: tuple[int, PythonMember]) -> Row:
    _, member = numbered
    try:
        return _as_member(member, row_of(source_for(member.game(), 1, options.budget.max_memory), options))
    except VariantError as error:
        return _as_member(member, _error_row(member, error))


def _solve_in_python(members: dict[int, PythonMember], options: Options, row_of: RowOf, collect: Collect) -> None:
    """Shares a file's games among processes. A class in memory may depend on anything in this one, and so stays."""
    has_a_file = all(member.family.games.file for member in members.values())
    processes = (options.budget.threads or available_cores()) if has_a_file else 1
    solve = partial(_python_row, row_of, options)
    share(solve, list(members.items()), lambda numbered, row: collect(numbered[0], row), processes)


def _is_quick(game: BoardGame) -> bool:
    try:
        expected = solver_for(game).estimate("summary")
    except TooLargeError:
        return False
    return expected is not None and expected.seconds <= _QUICK_SECONDS


class _Job(NamedTuple):
    number: int
    game: BoardGame | VariantError
    same_as: int | None  # the number of the first member to which a symmetry carries it
    options: Options


def _jobs(members: Sequence[Member], wanted: range, options: Options) -> Iterator[_Job]:
    """Yields what is to be done for each wanted member. It is spared the measures that it can copy from its like."""
    own_measures = tuple(name for name in options.measures if not _is_copied(name))
    firsts: dict[Hashable, int] = {}
    for number, member in enumerate(members[: wanted.stop]):
        try:
            game = member.game()
        except VariantError as error:
            job = _Job(number, error, None, options)
        else:
            first = firsts.setdefault(likeness(game), number)
            can_copy = wanted.start <= first < number
            spared = replace(options, measures=own_measures) if can_copy else options
            job = _Job(number, game, first if first < number else None, spared)
        if number in wanted:
            yield job


def _is_copied(measure: str) -> bool:
    """Tells whether a measure is the same for games that are alike. Communities depend on the order of the states."""
    return measure in MEASURES and measure not in ("modularity", "communities")


def _solve_variants(
    members: Sequence[Member], wanted: range, options: Options, row_of: RowOf, collect: Collect
) -> None:
    """Solves quick members side by side, on a thread each, and the others one at a time."""
    budget = options.budget

    def solve(job: _Job, alone: bool = False) -> tuple[_Job, Row | None]:
        if isinstance(job.game, VariantError):
            return job, _error_row(members[job.number], job.game)
        try:
            if not alone and not _is_quick(job.game):
                return job, None
            return job, row_of(source_for(job.game, budget.threads if alone else 1, budget.max_memory), job.options)
        except VariantError as error:
            return job, _error_row(members[job.number], error)

    measures: dict[int, Row] = {}  # those that are copied, by the member's number
    with Workers(budget.threads) as workers:
        for job, quick_row in workers.map(solve, _jobs(members, wanted, options)):
            row = quick_row or solve(job, alone=True)[1]
            assert row is not None
            if job.same_as is not None:
                row |= {**measures.get(job.same_as, {}), "same_as": members[job.same_as].name}
            measures[job.number] = {name: row[name] for name in row if _is_copied(name)}
            collect(job.number, _as_member(members[job.number], row))


def solve_members(members: Members, options: Options, row_of: RowOf, collect: Collect) -> None:
    """Gives `collect` each wanted member's row. One that fails has its `error`, and the rest go on."""
    variants = [member for member in members.every if isinstance(member, Member)]
    if variants:
        _solve_variants(variants, members.wanted, options, row_of, collect)
        return
    numbered = ((number, members.every[number]) for number in members.wanted)
    in_python = {number: member for number, member in numbered if isinstance(member, PythonMember)}
    _solve_in_python(in_python, options, row_of, collect)
