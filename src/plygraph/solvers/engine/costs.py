"""What each way of enumerating would cost, in memory, disk and time.

Sizes follow from the arrays that the indexes hold. Times, and the sizes of libraries, were fitted to real runs:
`benchmarks/run.py estimates` sets them against the truth.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from plygraph.solvers.engine.problem import Problem
from plygraph.support.amounts import count_text, size_text, time_text

# values: scores alone. summary: and the counts. opening: and the first plies' rows, in memory.
# tables: and every row, in memory. build: and every row, on disk.
Job = Literal["values", "summary", "opening", "tables", "build"]

PIECE_SLOTS = 1 << 19  # a piece then takes a fraction of a second, so threads stay even and Ctrl-C is prompt
BLOCK_CELLS = 30  # the block index holds masks in signed 32-bit words


class JobCosts(NamedTuple):
    """What a kind of job costs, whichever index it uses."""

    process: float  # bytes for Python and the libraries that the job loads
    slot: int  # bytes kept for each slot of a live ply: its score, and perhaps three 8-byte chances
    working: int  # bytes for each slot of a piece in hand
    edge: float  # seconds for each edge, beyond finding the values


JOBS = {
    "values": JobCosts(process=185e6, slot=1, working=4, edge=0),
    "summary": JobCosts(process=185e6, slot=1, working=40, edge=2e-9),
    "opening": JobCosts(process=600e6, slot=25, working=40, edge=10e-9),
    "tables": JobCosts(process=260e6, slot=25, working=500, edge=60e-9),
    "build": JobCosts(process=260e6, slot=25, working=500, edge=170e-9),
}

# The tables, in bytes for each row.
_PARQUET_STATE, _PARQUET_EDGE = 6, 2.0  # compressed
_ARROW_STATE, _ARROW_EDGE = 130, 30

_SYMMETRY_SECONDS = 1.5e-9  # to take one image of one position

# The key index.
KEY_EDGE_BYTES = 64  # for each edge out of the ply being listed: its two masks, their copies, and their order
KEY_NARROW_CELLS = 32  # up to this, a state's two masks fit one word
_KEY_KEPT_EDGE_BYTES = 4 + 1 + 1  # target, cell, multiplicity
_KEY_STATE_BYTES = 16 + 8 + 8 + 4 + 2 + 1  # masks, first edge, reach, a digit of paths, positions, outcome
_KEY_DIGIT_BYTES, _KEY_ONE_DIGIT_PLIES = 4, 16  # in a longer game, counts of paths need a second digit
_KEY_EDGE_SECONDS = 200e-9  # mostly sorting
_KEY_WIDE_SLOWDOWN = 3  # past KEY_NARROW_CELLS the two masks no longer fit one word, and are sorted one after the other
_KEY_HANDICAP_SECONDS = 2  # it must be clearly quicker to be chosen, which spares small games a second compilation

# The block index.
_ROW_BYTES = 30  # its X set, lines, orders, stabiliser and generators
_ROW_MOVE_BYTES = 4 + 2  # for each X move: the child, and the symmetry that leads there
_LOOKUP_BYTES = 8  # for each move while children are matched to rows, or edges to states
_STEP_ENTRY_BYTES = 20  # a move's source and target columns, in the two steps that are cached, and a copy
_MOVE_SECONDS = 2e-9
_ROW_CELL_SECONDS = 400e-9  # to set up one move of one row
_STEP_ENTRY_SECONDS = 40e-9
_SPILL_SLOWDOWN = 1.2  # when the live plies are on disk


@dataclass(frozen=True)
class Approach:
    """One way to do a job, with its estimated size and cost. Memory and disk are in bytes."""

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


class Counts(NamedTuple):
    """A game's estimated sizes, up to symmetry. They may run deeper than the problem that they are used for."""

    states: list[float]  # at each ply
    edges: list[float]
    rows: list[float]  # of the block index, for each number of X marks


def suits_blocks(problem: Problem) -> bool:
    """Returns whether the block index can serve a problem.

    Its closed forms need each player to place their own marks anywhere, until the first line.
    """
    return problem.placing == "own" and not problem.goal.scored and not problem.gravity and problem.cells <= BLOCK_CELLS


def options(problem: Problem, counts: Counts, job: Job, threads: int) -> list[Approach]:
    """Returns the ways to do a job, best first."""
    output = _output(problem, counts, job, threads)
    plans = [_by_key_index(problem, counts, job, output)]
    if suits_blocks(problem):
        plans += _by_block_index(problem, counts, job, output)
    return sorted(plans, key=lambda plan: plan.seconds + (_KEY_HANDICAP_SECONDS if plan.index == "key" else 0))


def _output(problem: Problem, counts: Counts, job: Job, threads: int) -> Approach:
    """Returns what the job costs whichever index is used."""
    states, edges = sum(counts.states[: problem.depth + 1]), sum(counts.edges[: problem.depth])
    memory, disk = JOBS[job].process, 0.0
    if job == "tables":
        memory += states * _ARROW_STATE + edges * _ARROW_EDGE
    if job == "build":
        disk = states * _PARQUET_STATE + edges * _PARQUET_EDGE
    seconds = edges * JOBS[job].edge / threads
    return Approach(index="", spills=False, threads=threads, states=states, memory=memory, disk=disk, seconds=seconds)


def _by_key_index(problem: Problem, counts: Counts, job: Job, output: Approach) -> Approach:
    """Returns the job's cost with the key index, which keeps every ply and peaks while it lists one's edges."""
    edges = counts.edges[: problem.depth] or [0]
    state_bytes = _KEY_STATE_BYTES + (_KEY_DIGIT_BYTES if problem.depth > _KEY_ONE_DIGIT_PLIES else 0)
    held = peak = 0.0
    for states, edges_out in zip(counts.states, [*edges, 0], strict=False):
        peak = max(peak, held + states * state_bytes + edges_out * KEY_EDGE_BYTES)
        held += states * state_bytes + edges_out * _KEY_KEPT_EDGE_BYTES
    peak = max(peak, held + min(output.states, PIECE_SLOTS) * JOBS[job].working * output.threads)
    sorting = _KEY_EDGE_SECONDS * (_KEY_WIDE_SLOWDOWN if problem.cells > KEY_NARROW_CELLS else 1)
    listing = sum(edges) * (sorting + _SYMMETRY_SECONDS * len(problem.group) / output.threads)
    disk = output.disk + held if job == "build" else output.disk
    return replace(output, index="key", memory=output.memory + peak, disk=disk, seconds=listing + output.seconds)


def _by_block_index(problem: Problem, counts: Counts, job: Job, output: Approach) -> list[Approach]:
    """Returns the job's costs with the block index, with the two live plies on disk and with them in memory.

    A build has only the first, because it resumes from what is on disk.
    """
    costs, cells, threads = JOBS[job], problem.cells, output.threads
    marks = [problem.marks(ply) for ply in range(problem.depth + 1)]
    rows = counts.rows[: marks[-1][0] + 1]
    widths = [math.comb(cells - x, o) for x, o in marks]
    slots = [rows[x] * width for (x, _), width in zip(marks, widths, strict=True)]
    steps = [width * (cells - ply) for ply, width in enumerate(widths)]  # the entries in each ply's table of moves
    live = max(sum(slots[ply : ply + 2]) for ply in range(len(slots))) * costs.slot  # bytes, for two plies' results
    piece = min(max(slots), max(PIECE_SLOTS, *widths))  # the slots in the largest piece

    row_bytes = sum(count * (_ROW_BYTES + _ROW_MOVE_BYTES * (cells - x)) for x, count in enumerate(rows))
    table_bytes = max(rows) * cells * _LOOKUP_BYTES + max(steps) * _STEP_ENTRY_BYTES
    memory = output.memory + row_bytes
    memory += table_bytes + threads * piece * costs.working
    if job != "values":
        memory += threads * max(widths) * cells * _LOOKUP_BYTES

    seconds = sum(count * (cells - ply) for ply, count in enumerate(slots)) * _MOVE_SECONDS
    seconds += sum(rows) * cells * (_ROW_CELL_SECONDS + len(problem.group) * _SYMMETRY_SECONDS)
    seconds = seconds / threads + sum(steps) * _STEP_ENTRY_SECONDS + output.seconds

    in_memory = replace(output, index="block", memory=memory + live, seconds=seconds)
    fetched = min(threads * piece * costs.slot * cells, live)
    spilled = replace(
        in_memory, spills=True, memory=memory + fetched, disk=output.disk + live, seconds=_SPILL_SLOWDOWN * seconds
    )
    return [spilled] if job == "build" else [spilled, in_memory]
