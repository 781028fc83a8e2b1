"""Sizes a job before it starts: which index to use, whether to spill, or why it can't be done."""

import math
import shutil
import tempfile
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position
from plygraph.games.symmetry import group_of
from plygraph.solvers.engine.costs import JOBS, Approach, Counts, Job, options, suits_blocks
from plygraph.solvers.engine.problem import Problem, problem_of
from plygraph.solvers.engine.sample import bound, sample
from plygraph.support.amounts import read_size, size_text
from plygraph.support.errors import TooLargeError, check_count
from plygraph.support.machine import available_cores, available_memory

_FEW_STATES = 1e5  # up to this, the bounds are near enough
_QUICK_SECONDS, _QUICK_BYTES = 10, 500e6  # a job whose bounds are within these is not worth sampling
_SAMPLE_MARGIN = 1.1  # too few rows would be the worse mistake, as memory grows with them
# More memory is worth suggesting up to this many times what there is, or up to what servers commonly have.
_LARGER_MACHINE, _COMMON_MEMORY = 16, 64e9


@lru_cache(maxsize=8)
def _counts(problem: Problem, sampled: bool) -> Counts:
    """Returns a problem's sizes, estimated from random games if `sampled`, or more cheaply from bounds."""
    order, most = len(problem.group), bound(problem)
    rows = [float(math.comb(problem.cells, size)) for size in range(problem.marks(problem.depth)[0] + 1)]
    if sampled and sum(most.positions) / order > _FEW_STATES:
        most = sample(problem)
        if suits_blocks(problem):
            # A row is an X set that play reaches, so rows are sampled from games in which only X moves.
            alone = sample(replace(problem, turns="X" * problem.cells, depth=len(rows) - 1))
            rows = [min(count, _SAMPLE_MARGIN * reached) for count, reached in zip(rows, alone.positions, strict=True)]

    def classes(counts: list[float]) -> list[float]:
        return [count / order + 1 for count in counts]

    return Counts(states=classes(most.positions), edges=classes(most.moves), rows=classes(rows))


@lru_cache(maxsize=8)
def _cached_problem(game: PlacingRules, position: Position | None) -> Problem:
    """Returns the same object for the same game and position, so that `_counts` can remember it."""
    return problem_of(game, position)


def estimate(game: PlacingRules, job: Job, threads: int = 1, index: str | None = None) -> Approach:
    """Returns the quickest way to do a job, whatever this machine has."""
    problem = _cached_problem(game, None)
    ways = options(problem, _counts(problem, sampled=True), job, threads)
    return next(way for way in ways if index in (None, way.index))


def plan(
    game: PlacingRules,
    job: Job,
    *,
    position: Position | None = None,
    threads: int | None = None,
    max_memory: str | float | None = None,
    folder: Path | None = None,
    written: int = 0,
    index: str | None = None,
) -> tuple[Problem, Approach]:
    """Returns the problem and the quickest way to do the job that fits, or raises TooLargeError.

    `folder` is where files will go, and `written` is the bytes that are already there.
    """
    check_count("threads", threads, 1)
    problem, cores = _cached_problem(game, position), threads or available_cores()
    memory = available_memory() if max_memory is None else read_size(max_memory)
    disk = shutil.disk_usage(folder or tempfile.gettempdir()).free + written

    def fitting(depth: int, counts: Counts) -> Approach | None:
        # Each thread has its own working memory, so fewer may fit where all don't.
        for count in sorted({cores, (cores + 1) // 2, 1}, reverse=True):
            for option in options(replace(problem, depth=depth), counts, job, count):
                if option.memory <= memory and option.disk <= disk and index in (None, option.index):
                    return replace(option, spare_memory=int(memory - JOBS[job].process))
        return None

    chosen = fitting(problem.depth, _counts(problem, sampled=False))
    if chosen and chosen.seconds < _QUICK_SECONDS and chosen.memory < _QUICK_BYTES and chosen.threads == cores:
        return problem, chosen
    counts = _counts(problem, sampled=True)
    if chosen := fitting(problem.depth, counts):
        return problem, chosen

    least = min(options(problem, counts, job, cores), key=lambda plan: plan.memory)
    remedies = []
    if job == "tables":
        remedies.append("'plygraph build', and then the built folder, whose tables are read from disk")
    if least.memory < max(_LARGER_MACHINE * memory, _COMMON_MEMORY) and least.disk <= disk:
        remedies.append("more memory" if max_memory is None else "a larger --max-memory")
    depth = next((depth for depth in range(problem.depth - 1, 0, -1) if fitting(depth, counts)), None)
    if depth and job != "values":
        remedies.append(f"'depth: {depth}' or less (counts, but no values)")
    remedies.append("a 'start' with more marks")
    if game.symmetry != "full":
        remedies.append(f"'symmetry: full', if the lines have more symmetries than these {group_of(game).order}")
    raise TooLargeError(
        f"{game.name} is too large: it needs {least}, and there is {size_text(memory)} of memory "
        f"and {size_text(disk)} of disk. What would help: {'; '.join(remedies)}."
    )
