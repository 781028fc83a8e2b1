"""Sizes a job before it starts: which index to use, whether to spill, or why it can't be done."""

import math
import shutil
import tempfile
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from plygraph.engine.problem import Problem, problem_of
from plygraph.engine.sample import bound, sample
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.symmetry import group_of
from plygraph.runtime.machine import available_cores, available_memory
from plygraph.text.amounts import count_text, read_size, size_text, time_text
from plygraph.text.errors import TooLargeError, check_count

# values: scores alone. summary: and the counts. opening: and the first plies' rows, in memory.
# tables: and every row, in memory. build: and every row, on disk.
Job = Literal["values", "summary", "opening", "tables", "build"]

PIECE_SLOTS = 1 << 19
BLOCK_CELLS = 30
KEY_EDGE_BYTES = 64  # for each edge out of the ply being listed


class _Costs(NamedTuple):
    process: float  # bytes, before any work
    slot: int  # bytes kept for each slot of a live ply
    working: int  # bytes for each slot of a piece in hand
    edge: float  # seconds for each edge, beyond finding the values


# benchmarks/estimates.py sets these against real runs.
_COSTS = {
    "values": _Costs(185e6, 1, 4, 0),
    "summary": _Costs(185e6, 1, 40, 2e-9),
    "opening": _Costs(600e6, 25, 40, 10e-9),
    "tables": _Costs(260e6, 25, 500, 60e-9),
    "build": _Costs(260e6, 25, 500, 170e-9),
}
_DISK_BYTES = {"state": 6, "edge": 2.0}
_TABLE_BYTES = {"state": 130, "edge": 30}
_BLOCK_SECONDS = {"move": 2e-9, "row and cell": 400e-9, "table entry": 40e-9}
_KEY_SECONDS = 200e-9  # for each edge
_SYMMETRY_SECONDS = 1.5e-9
_FEW_STATES = 1e5
_QUICK_SECONDS, _QUICK_BYTES = 10, 500e6  # a job whose bounds are within these is not worth sampling


@dataclass(frozen=True)
class Plan:
    index: str  # block or key
    spills: bool
    threads: int
    states: float
    memory: float
    disk: float
    seconds: float
    spare_memory: int = 0  # the limit, less the process itself

    def __str__(self) -> str:
        disk = f", {size_text(self.disk)} of disk" if self.disk else ""
        needs = f"{size_text(self.memory)} of memory{disk} and {time_text(self.seconds)}"
        return f"about {count_text(self.states)} states, {needs}"


class _Counts(NamedTuple):
    """With symmetry allowed for."""

    states: list[float]  # at each ply
    edges: list[float]
    rows: list[float]  # of the block index, for each number of X marks


def suits_blocks(problem: Problem) -> bool:
    return not problem.gravity and problem.cells <= BLOCK_CELLS


@lru_cache(maxsize=8)
def _counts(problem: Problem, sampled: bool) -> _Counts:
    """From random games or, more cheaply, from bounds."""
    order, most = len(problem.group), bound(problem)
    rows = [float(math.comb(problem.cells, size)) for size in range(problem.marks(problem.depth)[0] + 1)]
    if sampled and sum(most.positions) / order > _FEW_STATES:
        most = sample(problem)
        if suits_blocks(problem):
            alone = sample(replace(problem, turns="X" * problem.cells, depth=len(rows) - 1))
            rows = [min(count, 1.1 * reached) for count, reached in zip(rows, alone.positions, strict=True)]
    states, edges, rows = ([count / order + 1 for count in counts] for counts in (most.positions, most.moves, rows))
    return _Counts(states, edges, rows)


def _options(problem: Problem, counts: _Counts, job: Job, threads: int) -> list[Plan]:
    """The ways to do a job, best first. The counts may run deeper than the problem."""
    costs, order, cells = _COSTS[job], len(problem.group), problem.cells
    states, by_ply = sum(counts.states[: problem.depth + 1]), counts.edges[: problem.depth] or [0]
    edges = sum(by_ply)
    memory = costs.process + (states * _TABLE_BYTES["state"] + edges * _TABLE_BYTES["edge"]) * (job == "tables")
    disk = (states * _DISK_BYTES["state"] + edges * _DISK_BYTES["edge"]) * (job == "build")
    writing = edges * costs.edge / threads

    # The key index keeps every ply, and needs the most while it lists the edges out of one.
    state_bytes, held, peak = 39 + 4 * (problem.depth > 16), 0.0, 0.0
    for count, out in zip(counts.states, [*by_ply, 0], strict=False):
        peak = max(peak, held + count * state_bytes + out * KEY_EDGE_BYTES)
        held += count * state_bytes + out * 6
    peak = max(peak, held + min(states, PIECE_SLOTS) * costs.working * threads)
    listing = edges * (_KEY_SECONDS * (3 if cells > 32 else 1) + _SYMMETRY_SECONDS * order / threads)
    stored = disk + held * (job == "build")
    plans = [Plan("key", False, threads, states, memory + peak, stored, listing + writing)]
    if not suits_blocks(problem):
        return plans

    marks = [problem.marks(ply) for ply in range(problem.depth + 1)]
    rows, widths = counts.rows[: marks[-1][0] + 1], [math.comb(cells - x, o) for x, o in marks]
    slots = [rows[x] * width for (x, _), width in zip(marks, widths, strict=True)]
    live = max(sum(slots[ply : ply + 2]) for ply in range(len(slots))) * costs.slot
    piece = min(max(slots), max(PIECE_SLOTS, *widths))
    memory += sum(count * (30 + 6 * (cells - x)) for x, count in enumerate(rows)) + max(rows) * 8 * cells
    tables = [width * (cells - ply) for ply, width in enumerate(widths)]
    memory += max(tables) * 20
    memory += threads * (piece * costs.working + (job != "values") * max(widths) * 8 * cells)
    seconds = sum(count * (cells - ply) for ply, count in enumerate(slots)) * _BLOCK_SECONDS["move"]
    seconds += sum(rows) * cells * (_BLOCK_SECONDS["row and cell"] + order * _SYMMETRY_SECONDS)
    seconds = seconds / threads + sum(tables) * _BLOCK_SECONDS["table entry"] + writing
    fetched = min(threads * piece * costs.slot * cells, live)
    plans.append(Plan("block", True, threads, states, memory + fetched, disk + live, 1.2 * seconds))
    if job != "build":  # which always keeps its pieces on disk, to resume from
        plans.append(Plan("block", False, threads, states, memory + live, disk, seconds))
    # The key index must be clearly quicker to be chosen, which spares small games a second compilation.
    return sorted(plans, key=lambda plan: plan.seconds + 2 * (plan.index == "key"))


@lru_cache(maxsize=8)
def _cached_problem(game: Game, position: Position | None) -> Problem:
    return problem_of(game, position)


def estimate(game: Game, job: Job, threads: int = 1, index: str | None = None) -> Plan:
    """The quickest way to do a job, whatever this machine has."""
    problem = _cached_problem(game, None)
    return next(p for p in _options(problem, _counts(problem, True), job, threads) if index in (None, p.index))


def plan(
    game: Game,
    job: Job,
    *,
    position: Position | None = None,
    threads: int | None = None,
    max_memory: str | float | None = None,
    folder: Path | None = None,
    written: int = 0,
    index: str | None = None,
) -> tuple[Problem, Plan]:
    """The quickest way that fits. `folder` is where files will go, and `written` the bytes already there."""
    check_count("threads", threads, 1)
    problem, cores = _cached_problem(game, position), threads or available_cores()
    memory = available_memory() if max_memory is None else read_size(max_memory)
    disk = shutil.disk_usage(folder or tempfile.gettempdir()).free + written

    def fitting(depth: int, counts: _Counts) -> Plan | None:
        # Each thread has its own working memory, so fewer may fit where all don't.
        for count in sorted({cores, (cores + 1) // 2, 1}, reverse=True):
            for option in _options(replace(problem, depth=depth), counts, job, count):
                if option.memory <= memory and option.disk <= disk and index in (None, option.index):
                    return replace(option, spare_memory=int(memory - _COSTS[job].process))
        return None

    chosen = fitting(problem.depth, _counts(problem, False))
    if chosen and chosen.seconds < _QUICK_SECONDS and chosen.memory < _QUICK_BYTES and chosen.threads == cores:
        return problem, chosen
    counts = _counts(problem, True)
    if chosen := fitting(problem.depth, counts):
        return problem, chosen

    least = min(_options(problem, counts, job, cores), key=lambda plan: plan.memory)
    mends = ["'plygraph build', and then the built folder, whose tables are read from disk"] * (job == "tables")
    if least.memory < max(16 * memory, 64e9) and least.disk <= disk:
        mends.append("more memory" if max_memory is None else "a larger --max-memory")
    depth = next((depth for depth in range(problem.depth - 1, 0, -1) if fitting(depth, counts)), None)
    if depth and job != "values":
        mends.append(f"'depth: {depth}' or less (counts, but no values)")
    mends.append("a 'start' with more marks")
    if game.symmetry != "full":
        mends.append(f"'symmetry: full', if the lines have more symmetries than these {group_of(game).order}")
    raise TooLargeError(
        f"{game.name} is too large: it needs {least}, and there is {size_text(memory)} of memory "
        f"and {size_text(disk)} of disk. What would help: {'; '.join(mends)}."
    )
