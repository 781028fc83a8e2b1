"""Runs an index over a game's plies, last to first, with two plies live at a time."""

import contextlib
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from plygraph.games.game import Evaluation
from plygraph.games.outcomes import UNFINISHED
from plygraph.games.position import Position
from plygraph.solvers.engine.census import Census, take_census
from plygraph.solvers.engine.costs import PIECE_SLOTS, Approach
from plygraph.solvers.engine.index import Index, Ints, Piece
from plygraph.solvers.engine.problem import Problem
from plygraph.solvers.engine.scores import unpack
from plygraph.solvers.engine.storage import PlyArray, Storage
from plygraph.support.amounts import time_text
from plygraph.support.arrays import Array
from plygraph.support.progress import announce
from plygraph.support.workers import Workers

R = TypeVar("R")
LONG_SECONDS = 10  # a job that will take longer is announced
_ADVICE_SECONDS = 60  # and after this, quicker ways are suggested
_QUICK_WAYS = (
    "For the value alone, a search is often far quicker: 'plygraph prove' says who wins, "
    "and 'plygraph moves' what each move leads to."
)
_PATH_STATES = 1_000_000  # a larger graph's paths are not counted
_EXACT_SUMS = 1 << 55  # up to 128 numbers below this add up within a word


class SolvedPiece(NamedTuple):
    """One piece's results. A part is None if it was not asked for, or if play was cut off."""

    piece: Piece
    scores: Array | None = None
    chances: Array | None = None


class PlyResults(NamedTuple):
    """Where one ply's results are kept."""

    scores: PlyArray
    chances: PlyArray | None

    def discard(self) -> None:
        """Frees the memory or the files that hold them."""
        self.scores.discard()
        if self.chances:
            self.chances.discard()


class GraphCounts(NamedTuple):
    """The results of counting a whole graph."""

    plies: list[Census]
    score: int | None  # of the start; None if play was cut off
    openings: dict[Position, Evaluation]  # the evaluations on the states after one move
    paths: int | None  # from the start to an ending, in the graph of states


class Run:
    """A problem, its index, and the threads and storage to work with."""

    def __init__(self, problem: Problem, plan: Approach, workers: Workers, storage: Storage) -> None:
        self.problem, self.workers, self.storage = problem, workers, storage
        self.plies = range(problem.depth + 1)
        self.index: Index
        if plan.index == "block":
            from plygraph.solvers.engine.block_index import BlockIndex

            self.index = BlockIndex(problem, workers, storage)
        else:
            from plygraph.solvers.engine.key_index import KeyIndex

            workers.progress.expect(int(plan.states))
            self.index = KeyIndex(problem, workers, storage, plan.spare_memory)
            workers.progress.restart()

    def pieces(self, ply: int) -> list[Piece]:
        """Returns a ply's pieces, which depend on the game alone."""
        if ply not in self.plies:
            return []
        rows, width = self.index.shape(ply)
        work = rows * (width + self.index.row_overhead)
        count = min(rows, (work + PIECE_SLOTS - 1) // PIECE_SLOTS)
        return [Piece(ply, rows * i // count, rows * (i + 1) // count) for i in range(count)]

    def slots(self, pieces: Sequence[Piece]) -> int:
        """Returns how many slots these pieces have."""
        return sum((piece.stop - piece.start) * self.index.shape(piece.ply)[1] for piece in pieces)

    def each(self, stage: str, task: Callable[[Piece], R], pieces: Sequence[Piece]) -> Iterator[R]:
        """Does the task for each piece on the threads, showing progress, and yields the results in order."""
        for piece, result in zip(pieces, self.workers.map(task, pieces), strict=True):
            self.workers.progress.advance(self.slots([piece]), f"{stage} ply {self.problem.origin.ply + piece.ply}")
            yield result

    @cached_property
    def all_pieces(self) -> list[Piece]:
        """The pieces of every ply."""
        return [piece for ply in self.plies for piece in self.pieces(ply)]

    @cached_property
    def complete(self) -> bool:
        """Whether every game ends within the depth."""
        if self.problem.depth >= self.problem.cells:
            return True
        outcomes = (self.index.states(piece, boards=False).outcome for piece in self.pieces(self.problem.depth))
        return not any((outcome == UNFINISHED).any() for outcome in outcomes)

    @cached_property
    def first_ids(self) -> Sequence[Ints]:
        """For each ply, the id of each row's first state, and then the next id. One empty ply follows."""

        def count() -> list[Ints]:
            ids, total = [], 0
            for ply in range(self.problem.depth + 2):
                sizes = self.workers.map(self.index.row_sizes, self.pieces(ply))
                ids.append(np.cumsum(np.concatenate([[total], *sizes])))
                total = ids[-1][-1]
                self.workers.progress.advance(stage=f"numbering ply {self.problem.origin.ply + ply}")
            return ids

        return self.storage.keep("ids", count)

    def results(self, ply: int, chances: bool) -> PlyResults:
        """Returns the arrays that hold a ply's scores and, if they are wanted, its chances."""
        pieces, width = self.pieces(ply), self.index.shape(min(ply, self.problem.depth))[1]
        scores = self.storage.ply_array(f"scores-{ply}", pieces, (width,), np.int8)
        if not chances:
            return PlyResults(scores, None)
        return PlyResults(scores, self.storage.ply_array(f"chances-{ply}", pieces, (width, 3), np.float64))

    def solve(self, piece: Piece, here: PlyResults, below: PlyResults) -> SolvedPiece:
        """Returns a piece's results, which it pulls from the next ply's arrays and also puts in its own."""
        if not self.complete:
            return SolvedPiece(piece)
        scores, chances = self.index.scores(piece, below.scores.fetch), None
        here.scores.put(piece, scores)
        if here.chances and below.chances:
            chances = self.index.chances(piece, below.chances.fetch)
            here.chances.put(piece, chances)
        return SolvedPiece(piece, scores, chances)

    def backward(self, visit: Callable[[SolvedPiece], R], chances: bool = False) -> Iterator[tuple[Piece, R]]:
        """Solves every piece, from the last ply to the first, and yields it with what `visit` returns for it.

        `visit` runs on the thread that solved the piece.
        """
        self.workers.progress.expect(self.slots(self.all_pieces))
        self.complete  # noqa: B018  settled before the threads ask
        below = self.results(self.problem.depth + 1, chances)
        for ply in reversed(self.plies):
            here, pieces = self.results(ply, chances), self.pieces(ply)

            def task(piece: Piece, here: PlyResults = here, below: PlyResults = below) -> R:
                return visit(self.solve(piece, here, below))

            yield from zip(pieces, self.each("solving", task, pieces), strict=True)
            below.discard()
            below = here

    def census(self, solved: SolvedPiece) -> Census:
        """Returns the counts of a solved piece."""
        states = self.index.states(solved.piece, boards=False)
        return take_census(states, self.index.edge_count(solved.piece), solved.scores)

    def evaluations(self, solved: SolvedPiece) -> dict[Position, Evaluation]:
        """Returns the value and plies to the end of each state in a piece, by its least position."""
        if solved.scores is None:
            return {}
        states = self.index.states(solved.piece, boards=True)
        rows = zip(states.x.tolist(), states.o.tolist(), solved.scores.ravel()[states.slot].tolist(), strict=True)
        problem, ply = self.problem, solved.piece.ply
        return {problem.position(x, o): unpack(score, ply, problem.cells) for x, o, score in rows}

    def count(self) -> GraphCounts:
        """Solves and counts the whole graph."""
        plies: list[Census] = [Counter() for _ in self.plies]
        openings: dict[Position, Evaluation] = {}
        score = None

        def visit(solved: SolvedPiece) -> tuple[Census, SolvedPiece | None]:
            """Returns a piece's counts. Only the first two plies' results are kept, as the others' are large."""
            return self.census(solved), solved if solved.piece.ply < 2 else None

        for piece, (census, solved) in self.backward(visit):
            plies[piece.ply].update(census)
            if solved is None or solved.scores is None:
                continue
            if piece.ply == 0:
                score = int(solved.scores[0, 0])
            else:
                openings |= self.evaluations(solved)
        return GraphCounts(plies, score, openings, self.paths(plies))

    def paths(self, plies: Sequence[Census]) -> int | None:
        """Returns the number of paths from the start to an ending, or None if play was cut off or the graph is large.

        Counting them takes every edge.
        """
        if not self.complete or sum(ply["states"] for ply in plies) > _PATH_STATES:
            return None
        below: Array = np.ones(0, np.int64)
        for ply in reversed(self.plies):
            # A state is numbered by its row's first slot and its place in the row, which needs no pass of its own.
            shapes = [self.index.shape(min(each, self.problem.depth)) for each in (ply, ply + 1)]
            ids, next_ids = (np.arange(rows + 1) * width for rows, width in shapes)
            if below.max(initial=0) >= _EXACT_SUMS:
                below = below.astype(object)
            here = np.ones(ids[-1], below.dtype)
            for piece in self.pieces(ply):
                edges = self.index.edges(piece, ids, next_ids)
                firsts = np.flatnonzero(np.diff(edges.source, prepend=-1))  # where each state's edges begin
                here[edges.source[firsts]] = np.add.reduceat(below[edges.target], firsts)
            below = here
        return int(below[0])

    def evaluations_after_one_move(self) -> dict[Position, Evaluation]:
        """Returns the evaluation of each state at ply 1. It counts no states, edges or games."""
        found = self.backward(lambda solved: self.evaluations(solved) if solved.piece.ply == 1 else {})
        return {position: evaluation for _, evaluations in found for position, evaluation in evaluations.items()}


@contextlib.contextmanager
def running(problem: Problem, plan: Approach, label: str = "", folder: Path | None = None) -> Iterator[Run]:
    """Yields a run that keeps its work in `folder`, or in a temporary folder if the plan spills, or in memory."""
    if label and plan.seconds > LONG_SECONDS:
        announce(f"{label}: {plan}.")
    if label and plan.seconds > _ADVICE_SECONDS:
        print(f"{label} will take about {time_text(plan.seconds)}. {_QUICK_WAYS}", file=sys.stderr, flush=True)
    with contextlib.ExitStack() as stack:
        if folder is None and plan.spills:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="plygraph-")))
        yield Run(problem, plan, stack.enter_context(Workers(plan.threads, label)), Storage(folder))
