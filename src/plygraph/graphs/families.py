"""Each family of games has one solver, and this is the one place where it is chosen.

To add a family, write its `Game` and its `Solver`, and give them a line of `SOLVERS`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from plygraph.games.pieces.game import MovingGame
from plygraph.games.placement import PlacementGame
from plygraph.games.python.checked_rules import Program
from plygraph.graphs.moving import MovingGraph
from plygraph.graphs.placement import PlacementGraph
from plygraph.graphs.python import PythonGraph
from plygraph.graphs.source import Source
from plygraph.solvers.engine import estimate
from plygraph.solvers.engine.costs import Job, suits_blocks
from plygraph.solvers.engine.problem import problem_of
from plygraph.solvers.retrograde import costs

R = TypeVar("R")  # the rules of a family's games

ANY_MEMORY = 1 << 50  # as a limit, it is more than any machine has
_TABLES_TAKE_LONGER = 10  # than solving alone, where pieces move


class Estimate(NamedTuple):
    states: float
    memory: float  # bytes
    seconds: float
    threads: int = 1


@dataclass(frozen=True)
class Solver(ABC, Generic[R]):
    """Solves one game, within some threads and memory."""

    rules: R
    threads: int | None = None
    max_memory: str | int | None = None

    resumes: ClassVar[bool] = False  # whether it can write a large graph as parts, and go on after an interruption

    @abstractmethod
    def solve(self) -> Source:
        """Returns the graph, which does its work when it is first asked for something."""

    def estimate(self, job: Job, sharded: bool = False) -> Estimate | None:
        """Returns what a job would take on any machine, or None if only doing it can tell.

        Raises TooLargeError for a game that no machine could do it for.
        """
        return None

    def fitted(self, job: Job, folder: Path | None = None, written: int = 0) -> Estimate | None:
        """Returns what a job would take here. Raises TooLargeError if it would not fit.

        `folder` is where its files would go, and `written` the bytes that are there already.
        """
        return None

    def plies_to_shard(self) -> range:
        """Returns the plies, counted from the start, whose building separate jobs can share. It is all or none."""
        return range(0)


class PlacementSolver(Solver[PlacementGame]):
    """The engine. A game that is too large for it may still be proved."""

    resumes = True

    def solve(self) -> Source:
        return PlacementGraph(self.rules, self.threads, self.max_memory)

    def estimate(self, job: Job, sharded: bool = False) -> Estimate:
        way = estimate.estimate(self.rules, job, self.threads or 1, "block" if sharded else None)
        return Estimate(way.states, way.memory, way.seconds, way.threads)

    def fitted(self, job: Job, folder: Path | None = None, written: int = 0) -> Estimate:
        limits: dict[str, Any] = {"threads": self.threads, "max_memory": self.max_memory}
        _, way = estimate.plan(self.rules, job, folder=folder, written=written, **limits)
        return Estimate(way.states, way.memory, way.seconds, way.threads)

    def plies_to_shard(self) -> range:
        problem = problem_of(self.rules)
        return range(problem.depth + 1 if suits_blocks(problem) else 0)


class MovingSolver(Solver[MovingGame]):
    """Retrograde analysis."""

    def solve(self) -> Source:
        return MovingGraph(self.rules, self.threads, self.max_memory)

    def _within(self, job: Job, memory: str | int | None) -> Estimate:
        has_tables = job in ("tables", "build")
        cost = costs.plan(self.rules, memory, has_tables)
        seconds = _TABLES_TAKE_LONGER * cost.seconds if has_tables else cost.seconds
        return Estimate(cost.states, cost.memory, seconds, self.threads or 1)

    def estimate(self, job: Job, sharded: bool = False) -> Estimate:
        return self._within(job, ANY_MEMORY)

    def fitted(self, job: Job, folder: Path | None = None, written: int = 0) -> Estimate:
        return self._within(job, self.max_memory)


class PythonSolver(Solver[Program]):
    """Lists the states by calling the user's rules."""

    def solve(self) -> Source:
        return PythonGraph(self.rules, self.max_memory)


SOLVERS: dict[type, type[Solver[Any]]] = {
    PlacementGame: PlacementSolver,
    MovingGame: MovingSolver,
    Program: PythonSolver,
}


def solver_for(rules: R, threads: int | None = None, max_memory: str | int | None = None) -> Solver[R]:
    return SOLVERS[type(rules)](rules, threads, max_memory)


def source_for(rules: object, threads: int | None = None, max_memory: str | int | None = None) -> Source:
    """Returns the graph of a game of any family."""
    return solver_for(rules, threads, max_memory).solve()
