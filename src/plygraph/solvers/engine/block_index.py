"""The block index: a row for each class of X sets, and a column for each O set. See `block_kernels`."""

import math
import threading
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from plygraph.solvers.engine import block_kernels as kernels
from plygraph.solvers.engine.block_kernels import Columns, ListedStates, Ply, Rows, Transition
from plygraph.solvers.engine.index import Edges, Fetch, Ints, Piece, States
from plygraph.solvers.engine.problem import Problem
from plygraph.solvers.engine.storage import Storage
from plygraph.support.arrays import Array
from plygraph.support.workers import Workers

_SURVEY_WORK = 1 << 19  # rows times symmetries in one task
_ROW_WORK = 128  # what a row costs under a small group, in symmetries
_KEPT_WIDTH = 16  # tables for up to this many cells are small enough to keep


def _subsets(width: int, size: int) -> Columns:
    """Returns the masks of `width` bits that have `size` ones, in numeric order, and the tables that rank them."""
    return (_kept_subsets if width <= _KEPT_WIDTH else _make_subsets)(width, size)


def _make_subsets(width: int, size: int) -> Columns:
    """Makes what `_subsets` returns, by joining each high half to the low halves that have the ones that it lacks."""
    half = width // 2
    lows = np.arange(1 << half, dtype=np.uint32)
    highs = np.arange(1 << (width - half), dtype=np.uint32)

    # Group the low halves by their number of ones. A low half's rank is its place in its group.
    ones = np.bitwise_count(lows).astype(np.int64)
    by_ones = np.argsort(ones, kind="stable")
    starts = np.searchsorted(ones[by_ones], np.arange(width + 2))
    low_rank = np.argsort(by_ones) - starts[ones]

    # A high half takes one whole group. Its rank is the number of masks that have a smaller high half.
    wanted = size - np.bitwise_count(highs).astype(np.int64)
    counts = np.where(wanted >= 0, np.diff(starts)[np.clip(wanted, 0, width)], 0)
    high_rank = np.cumsum(counts) - counts

    offsets = np.repeat(starts[np.maximum(wanted, 0)] - high_rank, counts)  # from a mask's place to its low half's
    masks = np.repeat(highs << half, counts) | by_ones[np.arange(counts.sum()) + offsets]
    return Columns(masks.astype(np.uint32), half, low_rank.astype(np.uint32), high_rank.astype(np.uint32))


def _moves(width: int, size: int) -> tuple[Array, Array, Array]:
    """Returns the `source`, `target` (for O moves) and `others` of a `Transition` from O sets of this size."""
    return (_kept_moves if width <= _KEPT_WIDTH else _make_moves)(width, size)


def _make_moves(width: int, size: int) -> tuple[Array, Array, Array]:
    """Makes what `_moves` returns."""
    before, after = _subsets(width, size).masks, _subsets(width, size + 1).masks
    others = _subsets(width - 1, size).masks
    source, target = np.empty((width, len(others)), np.uint32), np.empty((width, len(others)), np.int32)
    for j in range(width):
        source[j] = np.flatnonzero(before & (1 << j) == 0)
        target[j] = np.flatnonzero(after & (1 << j))
    return source, target, others


# A sweep solves thousands of small boards, which all share these tables.
_kept_subsets = lru_cache(maxsize=None)(_make_subsets)
_kept_moves = lru_cache(maxsize=None)(_make_moves)


class BlockIndex:
    """An `Index` that has a slot for every arrangement of the marks, and so stores no states or edges."""

    row_overhead = 250  # see Index

    def __init__(self, problem: Problem, workers: Workers, storage: Storage) -> None:
        self.problem = problem
        self._bits = np.ascontiguousarray(np.int32(1) << problem.group.T.astype(np.int32))
        self._rows: list[Rows] = []
        x = np.zeros(1, np.int32)
        for size in range(problem.marks(problem.depth)[0] + 1):
            *rows, x = storage.keep(f"rows-{size}", self._survey, x, size, workers)
            self._rows.append(Rows(*rows))
        self._lock = threading.RLock()
        # The threads work on one ply at a time, which takes two plies' tables and the transition between them.
        self._ply = lru_cache(maxsize=4)(self._make_ply)
        self._step = lru_cache(maxsize=2)(self._make_step)

    def _allowed(self, player: str) -> int:
        """Returns the cells that a player's first mark may take."""
        return self.problem.allowed(0 if self.problem.turns.startswith(player) else 1)

    def _survey(self, x: Array, size: int, workers: Workers) -> tuple[Array, ...]:
        """Returns the arrays of the `Rows` for these X sets, and then the X sets of the next size."""
        problem, count = self.problem, len(x)
        rows = Rows(
            x=x,
            common=np.empty(count, np.int32),
            orders=np.empty(count, np.int32),
            stabiliser=np.empty(count, np.int32),
            generators=np.zeros((count, min(kernels.GENERATORS, len(problem.group).bit_length())), np.uint16),
            child=np.full((count, problem.cells - size), -1, np.int32),
            symmetry=np.zeros((count, problem.cells - size), np.uint16),
        )
        if size == problem.marks(problem.depth)[0]:  # X has made its last move
            moves = 0
        elif size == 0:
            moves = self._allowed("X")
        else:
            moves = problem.everything
        lines = np.array(problem.x_lines, np.int32)

        def survey(part: slice) -> Array:
            """Fills in some rows, and returns the X sets that their moves lead to."""
            some = Rows._make(array[part] for array in rows)
            kernels.survey_rows(some, problem.group, self._bits, lines, self._allowed("X"), moves)
            return _distinct(some.child)

        def link(part: slice) -> None:
            """Replaces each child's X set by its row."""
            rows.child[part] = np.where(rows.child[part] < 0, -1, np.searchsorted(following, rows.child[part]))

        step = max(1, _SURVEY_WORK // max(len(problem.group), _ROW_WORK))
        parts = [slice(start, start + step) for start in range(0, count, step)]
        following = _distinct(np.concatenate([x[:0], *workers.map(survey, parts)]))
        list(workers.map(link, parts))
        return *rows, following

    def _make_ply(self, ply: int) -> Ply:
        """Returns what the kernels need to know of a ply."""
        problem = self.problem
        x_marks, o_marks = problem.marks(ply)
        rows, columns = self._rows[x_marks], _subsets(problem.cells - x_marks, o_marks)
        return Ply(
            cells=problem.cells,
            number=ply,
            group=problem.group,
            x=rows.x,
            x_common=rows.common,
            x_orders=rows.orders,
            stabiliser=rows.stabiliser,
            generators=rows.generators,
            columns=columns.masks,
            half=columns.half,
            low_rank=columns.low_rank,
            high_rank=columns.high_rank,
            o_lines=np.array(problem.o_lines, np.int32),
            o_marks=o_marks,
            o_allowed=self._allowed("O"),
            x_moved=problem.turns[:ply].endswith("X"),
            endings=problem.endings(ply),
        )

    def _make_step(self, ply: int) -> tuple[Ply, Transition, Ply]:
        """Returns a ply, the moves out of it, and the next ply. The last ply has no moves, and is its own next."""
        problem = self.problem
        x_marks, o_marks = problem.marks(ply)
        rows, width = self._rows[x_marks], problem.cells - x_marks
        if ply == problem.depth:
            none = np.empty((0, 0), np.int32)
            step = Transition(
                x_moves=False,
                legal=0,
                child=none,
                symmetry=rows.symmetry,
                source=none.view(np.uint32),
                target=none,
                others=np.empty(0, np.uint32),
            )
            return self._ply(ply), step, self._ply(ply)
        source, target, others = _moves(width, o_marks)
        x_moves = problem.turns[ply] == "X"
        if x_moves:
            target = np.tile(np.arange(len(others), dtype=np.int32), (width, 1))
            child = rows.child
        else:  # an O move stays in its row
            child = np.arange(len(rows.x), dtype=np.int32)[:, None].repeat(width, axis=1)
        legal = problem.allowed(ply) & ((1 << width) - 1)
        step = Transition(x_moves, legal, child, rows.symmetry, source, target, others)
        return self._ply(ply), step, self._ply(ply + 1)

    def _tables(self, ply: int) -> tuple[Ply, Transition, Ply]:
        """Returns what `_make_step` does, made once for all the threads."""
        with self._lock:
            return self._step(ply)

    def shape(self, ply: int) -> tuple[int, int]:
        x_marks, o_marks = self.problem.marks(ply)
        return len(self._rows[x_marks].x), math.comb(self.problem.cells - x_marks, o_marks)

    def states(self, piece: Piece, boards: bool) -> States:
        with self._lock:
            ply = self._ply(piece.ply)
        slots = (piece.stop - piece.start) * len(ply.columns)
        slot, positions, paths = np.empty((3, slots), np.int64)
        out = ListedStates(slot, positions, paths, outcome=np.empty(slots, np.int8))
        count = kernels.list_states(ply, piece.start, piece.stop, out)
        slot, positions, paths, outcome = (array[:count] for array in out)
        x = o = np.empty(0, np.uint64)
        if boards:
            row, column = np.divmod(slot, len(ply.columns))
            x = ply.x[piece.start + row].astype(np.uint64)
            o = kernels.widen(x, ply.columns[column])
        # The kernel counts each player's choices of first and last mark. The marks between come in any order.
        between = math.prod(math.factorial(max(marks - 2, 0)) for marks in self.problem.marks(piece.ply))
        return States(slot, x, o, positions, outcome, [(paths, between)], None)

    def row_sizes(self, piece: Piece) -> Ints:
        width = self.shape(piece.ply)[1]
        ends = np.arange(piece.stop - piece.start + 1) * width
        return np.diff(np.searchsorted(self.states(piece, boards=False).slot, ends))

    def _list_edges(self, piece: Piece, ids: tuple[Ints, Ints], room: int) -> tuple[int, Edges]:
        """Returns how many edges leave a piece, and arrays of length `room` that list them unless that is 0."""
        out = Edges(*np.empty((2, room), np.int64), *np.empty((2, room), np.int8))
        if piece.ply == self.problem.depth:
            return 0, out
        return kernels.list_edges(*self._tables(piece.ply), piece.start, piece.stop, *ids, out), out

    def edge_count(self, piece: Piece) -> int:
        # Any ids will do for counting, if no two rows' overlap.
        rows, width = self.shape(min(piece.ply + 1, self.problem.depth))
        ids = np.arange(0, rows * width, width)
        return self._list_edges(piece, (ids, ids), 0)[0]

    def edges(self, piece: Piece, first_ids: Ints, next_first_ids: Ints) -> Edges:
        states = int(first_ids[piece.stop] - first_ids[piece.start])
        room = states * (self.problem.cells - piece.ply)
        count, out = self._list_edges(piece, (first_ids, next_first_ids), room)
        return Edges._make(array[:count] for array in out)

    def scores(self, piece: Piece, fetch: Fetch) -> NDArray[np.int8]:
        ply, step, after = self._tables(piece.ply)
        out = np.empty((piece.stop - piece.start, len(ply.columns)), np.int8)
        kernels.pull_scores(ply, step, after, piece.start, *fetch(step.child[piece.start : piece.stop]), out)
        return out

    def chances(self, piece: Piece, fetch: Fetch) -> NDArray[np.float64]:
        ply, step, after = self._tables(piece.ply)
        out = np.zeros((piece.stop - piece.start, len(ply.columns), 3))
        kernels.pull_chances(ply, step, after, piece.start, *fetch(step.child[piece.start : piece.stop]), out)
        return out


def _distinct(masks: Array) -> Array:
    """Returns the distinct masks in order, without the -1 that stands for none."""
    ordered = np.sort(masks, axis=None)
    if not len(ordered):
        return ordered
    previous = np.concatenate(([-1], ordered[:-1]))
    return ordered[ordered > previous]
