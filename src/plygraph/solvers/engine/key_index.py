"""The key index: each ply is the sorted list of the states that play reaches. See `key_kernels`.

It suits gravity, and shallow searches of large boards, where few of the arrangements are reached. It also
serves the rules that the block index has no closed form for. It holds the whole graph in memory.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plygraph.games.outcomes import UNFINISHED
from plygraph.games.position import mask_of
from plygraph.solvers.engine import key_kernels as kernels
from plygraph.solvers.engine.costs import KEY_EDGE_BYTES, KEY_NARROW_CELLS
from plygraph.solvers.engine.index import Edges, Fetch, Ints, Piece, States
from plygraph.solvers.engine.problem import Problem
from plygraph.solvers.engine.scores import HORIZON
from plygraph.solvers.engine.storage import Storage
from plygraph.support.amounts import size_text
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError
from plygraph.support.workers import Workers

_TASK_WORK = 1 << 20  # states times symmetries in one task
_MOST_EDGES = 2**31  # out of one ply, as an edge's target is a signed 32-bit word
_STATE_WORK = 8  # what a state costs under a small group, in symmetries


class _Ply(NamedTuple):
    """One ply's states, with an entry for each in every array."""

    x: Array
    o: Array
    positions: Array
    outcome: Array
    paths: Array  # [state, digit]
    reach: Array


class _Links(NamedTuple):
    """The edges out of one ply, as compressed rows: `first` says where each state's edges begin."""

    first: Array
    target: Array
    move: Array
    multiplicity: Array


class KeyIndex:
    """An `Index` that lists each ply's states from the ply before. Every state is a row of one slot."""

    row_overhead = 0

    def __init__(self, problem: Problem, workers: Workers, storage: Storage, memory: int) -> None:
        self.problem = problem
        self._workers, self._memory = workers, memory
        self._bits = np.ascontiguousarray(np.uint64(1) << problem.group.T)
        empty = np.zeros(1, np.uint64)
        positions, outcome = self._describe(0, empty, empty)
        self._plies = [_Ply(empty, empty, positions, outcome, paths=np.ones((1, 1), np.uint32), reach=np.ones(1))]
        self._links: list[_Links] = []
        last = problem.origin.ply + problem.depth
        for ply in range(problem.depth):
            workers.progress.advance(stage=f"listing ply {problem.origin.ply + ply + 1} of {last}")
            arrays = storage.keep(f"ply-{ply + 1}", self._advance, ply)
            self._links.append(_Links._make(arrays[: len(_Links._fields)]))
            self._plies.append(_Ply._make(arrays[len(_Links._fields) :]))
        first = np.zeros(len(self._plies[-1].x) + 1, np.int64)  # no edge leaves the last ply
        self._links.append(_Links(first, np.empty(0, np.int32), *np.empty((2, 0), np.int8)))

    def _tasks(self, states: int) -> list[slice]:
        """Returns the ranges into which so many states are split for the threads. There is at least one."""
        step = max(1, _TASK_WORK // max(len(self.problem.group), _STATE_WORK))
        return [slice(start, start + step) for start in range(0, max(states, 1), step)]

    def _describe(self, ply: int, x: Array, o: Array) -> tuple[Array, Array]:
        """Returns the number of positions and the outcome of each of a ply's states."""
        problem = self.problem
        x_lines, o_lines = (np.array(problem.lines(letter, ply), np.uint64) for letter in "XO")
        endings = problem.endings(ply)
        positions, outcome = np.empty(len(x), np.uint16), np.empty(len(x), np.int8)

        def describe(part: slice) -> None:
            kernels.describe(x[part], o[part], self._bits, x_lines, o_lines, endings, positions[part], outcome[part])

        list(self._workers.map(describe, self._tasks(len(x))))
        return positions, outcome

    def _advance(self, ply: int) -> tuple[Array, ...]:
        """Returns the arrays of the `_Links` out of a ply, and then those of the next `_Ply`."""
        problem, here = self.problem, self._plies[ply]
        most_moves = min(len(problem.stacks), problem.cells - ply) * problem.moves_per_cell
        self._check_room(ply, int((here.outcome == UNFINISHED).sum()) * most_moves)
        stacks = np.array([mask_of(stack) for stack in problem.stacks], np.uint64)
        places_x = np.array([letter == "X" for letter in problem.letters(ply)])
        rules = (self._bits, stacks, np.uint64(problem.allowed(ply)), places_x)

        def expand(part: slice) -> tuple[Array, ...]:
            degree = np.empty(len(here.x[part]), np.uint8)
            room = len(degree) * most_moves + 1
            x, o = np.empty((2, room), np.uint64)
            move, multiplicity = np.empty((2, room), np.int8)
            out = kernels.Children(degree, x, o, move, multiplicity)
            count = kernels.expand(here.x[part], here.o[part], here.outcome[part], *rules, out)
            self._workers.progress.advance(len(degree))
            return degree, x[:count], o[:count], move[:count], multiplicity[:count]

        parts = zip(*self._workers.map(expand, self._tasks(len(here.x))), strict=True)
        degree, x, o, move, multiplicity = map(np.concatenate, parts)
        del parts  # to free their memory before the sort
        first = np.concatenate(([0], np.cumsum(degree, dtype=np.int64)))
        target, x, o = self._workers.aside(partial(self._merge, x, o))
        paths, reach = np.zeros((len(x), here.paths.shape[1]), np.int64), np.zeros(len(x))
        self._workers.aside(partial(kernels.push, first, target, multiplicity, here.paths, here.reach, paths, reach))
        return first, target, move, multiplicity, x, o, *self._describe(ply + 1, x, o), _carried(paths), reach

    def _merge(self, x: Array, o: Array) -> tuple[Array, Array, Array]:
        """Returns the state that each edge leads to, and the two masks of the distinct states, in order."""
        if self.problem.cells <= KEY_NARROW_CELLS:
            order = np.argsort((x << np.uint64(KEY_NARROW_CELLS)) | o)
        else:
            order = np.lexsort((o, x))
        target = np.empty(len(x), np.int32)
        new_x, new_o = np.empty((2, len(x)), np.uint64)
        count = kernels.merge(x, o, order, target, new_x, new_o)
        return target, new_x[:count].copy(), new_o[:count].copy()

    def _check_room(self, ply: int, edges: int) -> None:
        """Raises TooLargeError unless so many more edges fit. The estimate was only a sample, and may have been low."""
        held = sum(array.nbytes for arrays in (*self._plies, *self._links) for array in arrays)
        needed = held + edges * KEY_EDGE_BYTES // 2  # `edges` is a bound, so only a clear excess is refused
        if needed > self._memory or edges >= _MOST_EDGES:
            raise TooLargeError(
                f"too large: by ply {self.problem.origin.ply + ply + 1} this game needs over {size_text(needed)} "
                f"of memory, and {size_text(self._memory)} is left for it. 'depth: {ply}' fits."
            )

    def shape(self, ply: int) -> tuple[int, int]:
        return len(self._plies[ply].x), 1

    def states(self, piece: Piece, boards: bool) -> States:
        here = _Ply._make(array[piece.start : piece.stop] for array in self._plies[piece.ply])
        digits = [(digit.astype(np.int64), 1 << (kernels.DIGIT_BITS * i)) for i, digit in enumerate(here.paths.T)]
        reach = here.reach if self.problem.gravity else None  # without gravity, all paths are equally likely
        positions = here.positions.astype(np.int64)
        return States(np.arange(len(here.x)), here.x, here.o, positions, here.outcome, digits, reach)

    def row_sizes(self, piece: Piece) -> Ints:
        return np.ones(piece.stop - piece.start, np.int64)

    def _links_of(self, piece: Piece) -> _Links:
        """Returns the edges out of a piece, numbered from 0."""
        links = self._links[piece.ply]
        first = links.first[piece.start : piece.stop + 1]
        return _Links(first - first[0], *(array[first[0] : first[-1]] for array in links[1:]))

    def edge_count(self, piece: Piece) -> int:
        first = self._links[piece.ply].first
        return int(first[piece.stop] - first[piece.start])

    def edges(self, piece: Piece, first_ids: Ints, next_first_ids: Ints) -> Edges:
        first, target, move, multiplicity = self._links_of(piece)
        source = np.repeat(first_ids[piece.start : piece.stop], np.diff(first))
        return Edges(source, next_first_ids[target], move, multiplicity)

    def scores(self, piece: Piece, fetch: Fetch) -> NDArray[np.int8]:
        links, outcome = self._links_of(piece), self._plies[piece.ply].outcome[piece.start : piece.stop]
        out = np.empty((len(outcome), 1), np.int8)
        x_moves = self.problem.turns[piece.ply :].startswith("X")
        kernels.pull_scores(links.first, outcome, HORIZON - piece.ply, x_moves, *fetch(links.target), out)
        return out

    def chances(self, piece: Piece, fetch: Fetch) -> NDArray[np.float64]:
        links, outcome = self._links_of(piece), self._plies[piece.ply].outcome[piece.start : piece.stop]
        out = np.empty((len(outcome), 1, 3))
        kernels.pull_chances(links.first, outcome, links.multiplicity, *fetch(links.target), out)
        return out


def _carried(sums: Array) -> Array:
    """Returns sums of digits, carried so that each digit fits its bits again."""
    digits = []
    carry = np.zeros(len(sums), np.int64)
    for column in sums.T:
        carry += column
        digits.append(carry.astype(np.uint32))
        carry >>= kernels.DIGIT_BITS
    if carry.any():
        digits.append(carry.astype(np.uint32))
    return np.column_stack(digits)
