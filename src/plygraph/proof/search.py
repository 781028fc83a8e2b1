"""Runs the compiled search: several questions and styles in turn, on threads, against the clock."""

import math
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

import numpy as np

from plygraph.games import symmetry
from plygraph.games.board_game import PlacingRules
from plygraph.games.permutations import Permutations, identity
from plygraph.games.position import Position
from plygraph.proof.kernels.entry import SEARCH, run_job
from plygraph.proof.kernels.judge import OPEN
from plygraph.proof.kernels.table import WORKERS
from plygraph.proof.kernels.workspace import ATTACKER, MIRRORS, SYMMETRIES, Workspace
from plygraph.proof.loading import load_position, load_question, load_style, new_workspace, words_for
from plygraph.proof.question import Question, lemmas_for
from plygraph.proof.search_settings import style_for, styles
from plygraph.proof.transposition_table import Table
from plygraph.support.amounts import read_size, size_text
from plygraph.support.errors import OutOfTimeError, TooLargeError, check_count
from plygraph.support.machine import available_cores, available_memory, clock, used_memory

_BUDGET = 20_000_000  # for the symmetries of a board with no geometry


def mirrors_for(game: PlacingRules) -> Permutations:
    """Returns the empty board's symmetries that are their own inverses, as they act on moves.

    Those that move most cells come first. Where the mover chooses the mark, each comes twice: copying the mark, and
    changing it.
    """
    if not lemmas_for(game, Question("X", 0)).mirror:
        return np.zeros((0, len(game.move_names)), int)
    empty = replace(game, start_marks=Position(), banned=0)
    elements = symmetry.geometric(empty)
    if elements is None:
        elements, _ = symmetry.full(empty, budget=_BUDGET, most=SYMMETRIES)
    cells = np.arange(len(game.names))
    moved = (elements != cells).sum(axis=1)
    squares = np.take_along_axis(elements, elements, 1)
    involutions = np.flatnonzero((squares == cells).all(axis=1) & (moved > 0))
    chosen = involutions[np.argsort(-moved[involutions], kind="stable")][: MIRRORS // game.moves_per_cell]
    on_moves = symmetry.on_moves(game, elements[chosen])
    return np.vstack([on_moves ^ twin for twin in range(game.moves_per_cell)])


_PROCESS_BYTES = 200e6  # Python, numba and the compiled search
_LEAST_TABLE_BYTES = 1e6
_TABLE_SHARE = 0.6  # the rest is for saving the table, and for a certificate
_WRITING_BYTES = 60e6  # to write a certificate as Parquet
_DEFAULT_TABLE_BYTES = 3e9  # a larger table takes too long to grow or to save when a search must stop
_SYMMETRY_BUDGET = 100_000_000  # about a quarter of a second
# A turn on a thread is a twentieth of the nodes so far, as each one begins again from the start.
_FIRST_NODES, _SHARE = 15_000, 20
TICK_SECONDS = 0.2  # between calls to `watch`
_PAUSE_SECONDS = 0.002  # between attempts to stop the threads, each of which may have just begun a turn
# A workspace's memory: what any search touches, and the six 8-byte fields of each child at each ply.
_WORKSPACE_BYTES, _CHILD_BYTES = 6e6, 6 * 8


def symmetries_for(game: PlacingRules, root: Position) -> Permutations:
    """Returns the largest group of the root's symmetries that is quick to find and to use.

    A proof may use any, as its checker verifies each use.
    """
    game = replace(game, start_marks=root)
    if game.symmetry == "none":
        return identity(len(game.names))
    elements, whole = symmetry.full(game, budget=_SYMMETRY_BUDGET, most=SYMMETRIES)
    if not whole:
        # Part of a huge group mostly swaps cells that play alike, which domination already sees to.
        motions = symmetry.geometric(game)
        if motions is not None and len(motions) <= SYMMETRIES:
            return motions
    return elements


@dataclass
class Task:
    """One question, searched in one style."""

    question: Question
    work: Workspace
    nodes_before: int


class Search:
    """The table and the workspaces for one game. `watch` is called several times a second, with the open tasks."""

    def __init__(self, game: PlacingRules, root: Position, threads: int | None, max_memory: str | int | None) -> None:
        check_count("threads", threads, 1)
        self.game, self.root = game, root
        # Each of two open questions has a workspace for every thread, and at least two.
        self.threads = min(threads or available_cores(), WORKERS // 2)
        self.group = symmetries_for(game, root)
        self.move_group, self.mirrors = symmetry.on_moves(game, self.group), mirrors_for(game)
        self.deadline = math.inf
        self._memory_before = max(used_memory() - _PROCESS_BYTES, 0)  # what a Python caller holds is not counted
        self.watch: Callable[[Sequence[Task]], None] = lambda tasks: None
        self.limit = available_memory() if max_memory is None else read_size(max_memory)
        spare = self.limit - _PROCESS_BYTES - 2 * max(self.threads, 2) * self._workspace_bytes()
        if spare < _LEAST_TABLE_BYTES:
            raise TooLargeError(
                f"a search of {game.name} needs about {size_text(self.limit - spare + _LEAST_TABLE_BYTES)} of memory, "
                f"and there is {size_text(self.limit)}.",
                "Give a larger --max-memory, or fewer --threads.",
            )
        table_bytes = _TABLE_SHARE * spare
        if max_memory is None:
            table_bytes = min(table_bytes, _DEFAULT_TABLE_BYTES)
        self.table = Table(int(table_bytes))
        self._workspaces: list[Workspace] = []
        self._growing = threading.Lock()
        # Loading what was compiled comes before any clock is started.
        run_job(SEARCH, self.workspace(0), self.table.array)

    def _workspace_bytes(self) -> float:
        """Returns the memory that one workspace touches, in pages of up to 2 MB."""
        cells, set_bytes = len(self.game.move_names), 8 * words_for(self.game)
        line_bytes = (4 + set_bytes) * cells  # its 4-byte number in each cell's list, and its need at each ply
        return _WORKSPACE_BYTES + _CHILD_BYTES * cells * cells + len(self.game.lines) * line_bytes

    def workspace(self, worker: int) -> Workspace:
        """Returns a worker's workspace, which is made when it is first asked for."""
        while len(self._workspaces) <= worker:
            self._workspaces.append(new_workspace(self.game, self.move_group, self.mirrors, self.root.ply))
        return self._workspaces[worker]

    @property
    def nodes(self) -> int:
        """The number of positions that have been visited."""
        return sum(int(work["nodes"]) for work in self._workspaces)

    @property
    def settled(self) -> int:
        """The number of positions that took a search to settle."""
        return sum(int(work["settled"]) for work in self._workspaces)

    def check_deadline(self) -> None:
        """Raises OutOfTimeError once the deadline has passed."""
        if clock.now() >= self.deadline:
            raise OutOfTimeError("the time ran out")

    def check_memory(self) -> None:
        """Raises TooLargeError if memory is running out.

        The table keeps to its share, but a certificate has no bound.
        """
        if used_memory() - self._memory_before + _WRITING_BYTES > self.limit:
            raise TooLargeError(
                f"the proof of {self.game.name} is too large to write down in {size_text(self.limit)} of memory.",
                "Give a larger --max-memory.",
            )

    def _tasks(self, position: Position, questions: Sequence[Question]) -> list[Task]:
        """Returns a task for each question in each style, loaded into workspaces of their own."""
        tasks: list[Task] = []
        for question in questions:
            for style in styles(lemmas_for(self.game, question), self.threads):
                work = self.workspace(len(tasks))
                load_question(work, self.game, question)
                load_position(work, self.game, question, position)
                load_style(work, style, len(tasks))
                tasks.append(Task(question, work, int(work["nodes"])))
        return tasks

    def _turn(self, task: Task, nodes: int) -> bool | None:
        """Searches a task for so many more nodes. Returns its answer, or None if it is still open."""
        task.work["node_limit"] = task.work["nodes"] + nodes
        winner = run_job(SEARCH, task.work, self.table.array)
        return None if winner == OPEN else bool(winner == ATTACKER)

    def grow(self) -> None:
        """Enlarges the table if the search has outgrown it."""
        if self.table.needs_room(self.nodes):
            with self._growing:
                self._pause()  # what the others would write to the old table is lost
                self.table.make_room(self.nodes)

    def _pause(self) -> None:
        """Makes every thread end its turn."""
        for work in self._workspaces:
            work["node_limit"] = 0

    def first_answer(self, position: Position, questions: Sequence[Question]) -> tuple[Question, bool]:
        """Searches until one of the questions is answered, and returns that question with its answer.

        With one thread, every run takes the same path.
        """
        self.check_deadline()
        tasks = self._tasks(position, questions)
        for task in tasks:
            if (answer := self._turn(task, 0)) is not None:
                return task.question, answer
        waiting: queue.SimpleQueue[Task] = queue.SimpleQueue()
        for task in tasks:
            waiting.put(task)
        answers: list[tuple[Question, bool]] = []
        stop = threading.Event()

        def take_turns() -> None:
            while not stop.is_set():
                task = waiting.get()
                self.grow()
                spent = int(task.work["nodes"]) - task.nodes_before
                if (answer := self._turn(task, max(_FIRST_NODES, spent // _SHARE))) is not None:
                    answers.append((task.question, answer))
                    stop.set()
                    self._pause()
                waiting.put(task)

        with ThreadPoolExecutor(self.threads) as pool:
            running = [pool.submit(take_turns) for _ in range(self.threads)]
            try:
                while not stop.wait(max(0, min(TICK_SECONDS, self.deadline - clock.now()))):
                    for future in wait(running, 0, FIRST_EXCEPTION).done:
                        future.result()
                    self.watch(tasks)
                    self.check_deadline()
            finally:
                stop.set()
                while wait(running, _PAUSE_SECONDS).not_done:
                    self._pause()
        return answers[0]

    def oracle(self, question: Question, expected: bool) -> Callable[[Position, int], bool | None]:
        """Returns a function that asks one question of a position, within so many nodes.

        `expected` is the likelier answer, which chooses the style. No other search may run meanwhile.
        """
        work = self.workspace(0)
        load_question(work, self.game, question)
        load_style(work, style_for(lemmas_for(self.game, question), attacker_succeeds=expected), 0)

        def ask(position: Position, nodes: int) -> bool | None:
            self.grow()
            load_position(work, self.game, question, position)
            return self._turn(Task(question, work, 0), nodes)

        return ask

    def answer_without_search(self, position: Position, question: Question) -> bool | None:
        """Returns the answer that the lemmas and the table give without a search, or None."""
        return self._turn(self._tasks(position, [question])[0], 0)

    def open_moves(self, position: Position, question: Question) -> list[int]:
        """Returns the moves that still need a search, one of each symmetric kind, the most promising first."""
        task = self._tasks(position, [question])[0]
        if self._turn(task, 0) is not None:
            return []
        work, ply = task.work, position.ply
        children = range(work["child_count"][ply])
        return [
            int(work["child_move"][ply, i])
            for i in children
            if work["child_mine"][ply, i] and work["child_theirs"][ply, i]
        ]
