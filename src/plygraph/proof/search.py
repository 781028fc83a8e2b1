"""Runs the compiled search: several questions and styles in turn, on threads, against the clock."""

import math
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

from plygraph.game import symmetry
from plygraph.game.permutations import Permutations, identity
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.proof.kernels.entry import SEARCH, carry_out
from plygraph.proof.kernels.judge import OPEN
from plygraph.proof.kernels.table import WORKERS
from plygraph.proof.kernels.workspace import ATTACKER, SYMMETRIES, Workspace
from plygraph.proof.loading import load_position, load_question, load_style, new_workspace, words_for
from plygraph.proof.memory import Table
from plygraph.proof.mirrors import mirrors_for
from plygraph.proof.question import Question, lemmas_for
from plygraph.proof.styles import fitted_styles, styles
from plygraph.runtime.clock import clock
from plygraph.runtime.machine import available_cores, available_memory, used_memory
from plygraph.text.amounts import read_size, size_text
from plygraph.text.errors import OutOfTimeError, TooLargeError, check_count

_PROCESS_BYTES = 200e6  # Python, numba and the compiled search
_LEAST_TABLE_BYTES = 1e6
_TABLE_SHARE = 0.6  # the rest is for saving the table, and for a certificate
_WRITING_BYTES = 60e6  # to write a certificate as Parquet
_DEFAULT_TABLE_BYTES = 3e9  # a larger table takes too long to grow or to save when a search must stop
_SYMMETRY_BUDGET = 100_000_000  # about a quarter of a second
# A turn on a thread is a twentieth of the nodes so far, as each one begins again from the start.
_FIRST_NODES, _SHARE = 15_000, 20
_TICK_SECONDS = 0.2


def symmetries_for(game: PlacingRules, root: Position) -> Permutations:
    """The largest group that is quick to find and to use. A proof may use any, as its checker verifies each use."""
    game = replace(game, start_marks=root)
    if game.symmetry == "none":
        return identity(len(game.names))
    elements, whole = symmetry.full(game, budget=_SYMMETRY_BUDGET, most=SYMMETRIES)
    # Part of a huge group mostly swaps cells that play alike, which domination already sees to.
    motions = None if whole else symmetry.geometric(game)
    return motions if motions is not None and len(motions) <= SYMMETRIES else elements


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
        self.game, self.root, self.threads = game, root, min(threads or available_cores(), WORKERS // 2)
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
        self.table = Table(int(min(_TABLE_SHARE * spare, _DEFAULT_TABLE_BYTES if max_memory is None else math.inf)))
        self._workspaces: list[Workspace] = []
        self._growing = threading.Lock()
        # Loading what was compiled comes before any clock is started.
        carry_out(SEARCH, self.workspace(0), self.table.array)

    def _workspace_bytes(self) -> float:
        """What one touches: its arrays of children and its stack of needs, in pages of up to 2 MB."""
        cells, set_bytes = len(self.game.move_names), 8 * words_for(self.game)
        return 6e6 + 48 * cells * cells + len(self.game.lines) * (4 * cells + set_bytes * cells)

    def workspace(self, worker: int) -> Workspace:
        while len(self._workspaces) <= worker:
            self._workspaces.append(new_workspace(self.game, self.move_group, self.mirrors, self.root.ply))
        return self._workspaces[worker]

    @property
    def nodes(self) -> int:
        return sum(int(work["nodes"]) for work in self._workspaces)

    @property
    def settled(self) -> int:
        """The positions that took a search to settle."""
        return sum(int(work["settled"]) for work in self._workspaces)

    def mind_the_time(self) -> None:
        if clock.now() >= self.deadline:
            raise OutOfTimeError("the time ran out")

    def mind_the_memory(self) -> None:
        """The table keeps to its share, but a certificate grows without bound."""
        if used_memory() - self._memory_before + _WRITING_BYTES > self.limit:
            raise TooLargeError(
                f"the proof of {self.game.name} is too large to write down in {size_text(self.limit)} of memory.",
                "Give a larger --max-memory.",
            )

    def _tasks(self, position: Position, questions: Sequence[Question]) -> list[Task]:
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
        task.work["node_limit"] = task.work["nodes"] + nodes
        winner = carry_out(SEARCH, task.work, self.table.array)
        return None if winner == OPEN else bool(winner == ATTACKER)

    def grow(self) -> None:
        if self.table.needs_room(self.nodes):
            with self._growing:
                self._pause()  # what the others would write to the old table is lost
                self.table.make_room(self.nodes)

    def _pause(self) -> None:
        for work in self._workspaces:
            work["node_limit"] = 0

    def first_answer(self, position: Position, questions: Sequence[Question]) -> tuple[Question, bool]:
        """Search until one of the questions is answered. With one thread, every run takes the same path."""
        self.mind_the_time()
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
                while not stop.wait(max(0, min(_TICK_SECONDS, self.deadline - clock.now()))):
                    for future in wait(running, 0, FIRST_EXCEPTION).done:
                        future.result()
                    self.watch(tasks)
                    self.mind_the_time()
            finally:
                stop.set()
                while wait(running, 0.002).not_done:
                    self._pause()
        return answers[0]

    def oracle(self, question: Question, expected: bool) -> Callable[[Position, int], bool | None]:
        """Answers one question of many positions, each within so many nodes. No other search may run meanwhile."""
        work = self.workspace(0)
        load_question(work, self.game, question)
        load_style(work, fitted_styles(lemmas_for(self.game, question))[0 if expected else -1], 0)

        def ask(position: Position, nodes: int) -> bool | None:
            self.grow()
            load_position(work, self.game, question, position)
            return self._turn(Task(question, work, 0), nodes)

        return ask

    def at_a_glance(self, position: Position, question: Question) -> bool | None:
        return self._turn(self._tasks(position, [question])[0], 0)

    def open_moves(self, position: Position, question: Question) -> list[int]:
        """The moves that still need a search, one of each symmetric kind, the most promising first."""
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
