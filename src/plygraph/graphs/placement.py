"""A graph that the engine computes in memory, a table at a time."""

import bisect
import itertools
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from plygraph.games.board_game import PlacingRules
from plygraph.games.game import Evaluation
from plygraph.games.outcomes import SIDES
from plygraph.games.position import Position
from plygraph.games.symmetry import group_of
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import SMALL_STATES, Source
from plygraph.graphs.summary import PLACEMENT_FORMAT, Results, board_facts, summary_of
from plygraph.solvers.engine import estimate
from plygraph.solvers.engine.costs import Job
from plygraph.solvers.engine.problem import CELLS, Problem, problem_of
from plygraph.solvers.engine.sample import sample
from plygraph.solvers.engine.scores import unpack

if TYPE_CHECKING:
    import pyarrow as pa

    from plygraph.solvers.engine.driver import GraphCounts, Run


def _results(game: PlacingRules, problem: Problem, counted: "GraphCounts", score: int) -> Results:
    def totals(things: str) -> list[Any]:
        return [sum(ply.get(f"{things}_{side}", 0) for ply in plies) for side in SIDES]

    def chance(side: str) -> float:
        """Returns the exact chance, from counts of games. Without gravity, games of one length are equally likely."""
        shares = (Fraction(ply.get(f"games_{side}", 0), problem.sequences(i)) for i, ply in enumerate(plies))
        return float(sum(shares))

    plies = [ply for ply in counted.plies if ply.get("states")]
    start = Evaluation(*unpack(score, 0, problem.cells))
    good = {game.canonical(child) for child, after in counted.openings.items() if after.value == start.value}
    return Results(
        start=start,
        good_openings=[move for move, child in game.moves(game.start).items() if game.canonical(child) in good],
        states=totals("states"),
        endings=totals("endings"),
        final_positions=totals("final_positions"),
        games=totals("games"),
        games_up_to_symmetry=counted.paths,
        chances=list(map(float, totals("reach"))) if problem.gravity else list(map(chance, SIDES)),
    )


def summarise(game: PlacingRules, problem: Problem, counted: "GraphCounts") -> dict[str, Any]:
    """Returns the summary, added up from the engine's census of each ply."""
    plies = [ply for ply in counted.plies if ply.get("states")]
    return summary_of(
        board_facts(game, PLACEMENT_FORMAT),
        [ply["states"] for ply in plies],
        edges=sum(ply.get("edges", 0) for ply in plies),
        positions=sum(ply.get("positions", 0) for ply in plies),
        results=None if counted.score is None else _results(game, problem, counted, counted.score),
        cyclic=False,
    )


def edges_by_ply(plies: Sequence[Mapping[str, Any]]) -> list[int]:
    return [ply["edges"] for ply in plies if ply["states"]]


class PlacementGraph(Source):
    """Runs the engine for each thing as it is first asked for."""

    game: PlacingRules

    def __init__(self, game: PlacingRules, threads: int | None = None, max_memory: str | int | None = None) -> None:
        self.game, self.threads, self.max_memory = game, threads, max_memory
        self._tables: dict[str, pa.Table] = {}
        self._counted: GraphCounts | None = None
        self._summary: dict[str, Any] = {}

    def _running(self, job: Job, position: Position | None = None) -> "AbstractContextManager[Run]":
        planned = estimate.plan(self.game, job, position=position, threads=self.threads, max_memory=self.max_memory)
        from plygraph.solvers.engine.driver import running

        return running(*planned, self.game.name)

    def _count(self) -> "GraphCounts":
        if self._counted is None:
            with self._running("summary") as run:
                counted = run.count()
            self._summary = summarise(self.game, run.problem, counted)
            self._counted = counted
        return self._counted

    @property
    def summary(self) -> dict[str, Any]:
        self._count()
        return self._summary

    @property
    def has_values(self) -> bool:
        """Whether states have values. One random game that outlasts the depth says no; else the engine must count."""
        if self.game.cut_short and not self._counted and len(self.game.names) <= CELLS:
            return not sample(problem_of(self.game)).unfinished and super().has_values
        return super().has_values

    def seconds_to_count(self) -> float:
        if self._counted:
            return 0
        return estimate.plan(self.game, "summary", threads=self.threads, max_memory=self.max_memory)[1].seconds

    def edges_per_ply(self) -> list[int]:
        return edges_by_ply(self._count().plies)

    def table(self, name: str, rows: int | None = None) -> "pa.Table":
        """Returns a table, or at least its first `rows`: a large graph's opening is made without the rest."""
        counts = self.edges_per_ply() if name == "edges" else self.summary["states_per_ply"]
        rows = sum(counts) if rows is None else rows
        if name not in self._tables or len(self._tables[name]) < rows:
            early = bisect.bisect(list(itertools.accumulate(self.summary["states_per_ply"])), SMALL_STATES // 2)
            whole = self.summary["states"] <= SMALL_STATES or rows > sum(counts[:early])
            with self._running("tables" if whole else "opening") as run:
                self._tables[name] = self._make(name, run, len(counts) if whole else early)
        return self._tables[name]

    def _make(self, name: str, run: "Run", plies: int) -> "pa.Table":
        import pyarrow as pa

        from plygraph.graphs import engine_rows

        run.first_ids  # noqa: B018  settled before the threads ask
        pieces = [piece for piece in run.all_pieces if piece.ply < plies]
        if name == "values":
            require(self, "the table of values", Need.VALUES)
            solved = dict(
                run.backward(lambda s: engine_rows.value_rows(run, s) if s.piece.ply < plies else None, chances=True)
            )
            return pa.concat_tables(solved[piece] for piece in pieces)
        make = engine_rows.state_rows if name == "states" else engine_rows.edge_rows
        run.workers.progress.expect(run.slots(pieces))
        return pa.concat_tables(run.each(f"listing {name},", lambda piece: make(self.game, run, piece), pieces))

    def read(self, table: str, rows: range, columns: Sequence[str]) -> "pa.Table":
        return self.table(table, rows.stop).select(list(columns)).slice(rows.start, len(rows))

    def _has_at_hand(self, position: Position) -> bool:
        if self._counted is None:
            return False
        return position == self.game.start or self.summary["states"] <= max(
            SMALL_STATES, len(self._tables.get("values", ()))
        )

    def seconds_to_evaluate(self, position: Position) -> float:
        if self._has_at_hand(position):
            return 0
        limits: dict[str, Any] = {"threads": self.threads, "max_memory": self.max_memory}
        return estimate.plan(self.game, "values", position=position, **limits)[1].seconds

    def evaluate_moves(self, position: Position) -> dict[str, Evaluation]:
        """Returns each move's evaluation. Without tables at hand, it solves on from the position, for values alone."""
        game, group, counted = self.game, group_of(self.game), self._counted
        require(self, "judging moves", Need.VALUES)
        if counted and position == game.start:
            found = counted.openings
        elif self._has_at_hand(position):
            return super().evaluate_moves(position)
        else:
            with self._running("values", position) as run:
                found = run.evaluations_after_one_move()
        by_class = {group.canonical(child): evaluation for child, evaluation in found.items()}
        return {move: by_class[group.canonical(child)] for move, child in self.game.moves(position).items()}
