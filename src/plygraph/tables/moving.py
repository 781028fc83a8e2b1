"""The graph of a game in which pieces move. It is solved once, and its rows are made as they are read."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.game.outcomes import NAMES, SIDES, UNFINISHED
from plygraph.game.pieces.movement import MovingPosition
from plygraph.game.pieces.play import MovingGame
from plygraph.game.solver import Evaluation
from plygraph.retrograde import costs, edge_lists
from plygraph.runtime.arrays import Array
from plygraph.tables.source import Source
from plygraph.tables.summary import GENERAL_FORMAT, SOLVED_KEYS, counts_by_outcome, counts_of_games, facts_of
from plygraph.text.errors import VariantError, check_count

if TYPE_CHECKING:
    import pyarrow as pa

    from plygraph.retrograde.solution import Solution

_WALKS, _WALK_MOVES = 200, 300  # in search of a cycle


class Moving(Source):
    game: MovingGame

    def __init__(self, game: MovingGame, threads: int | None = None, max_memory: str | int | None = None) -> None:
        check_count("threads", threads, 1)
        self.game, self.threads, self.max_memory = game, threads, max_memory

    @cached_property
    def solution(self) -> "Solution":
        cost = costs.plan(self.game, self.max_memory)
        from plygraph.retrograde.solution import Solution

        return Solution(self.game, cost, self.threads)

    @cached_property
    def numbered(self) -> "Solution":
        """The same, once it is known that there is room to give its states ids."""
        costs.plan(self.game, self.max_memory, tables=True)
        return self.solution

    @property
    def has_values(self) -> bool:
        return self.game.depth is None or self.solution.complete

    def _slot(self, position: MovingPosition) -> int:
        slot = self.solution.slot_of(position)
        if not self.solution.reaches(slot):
            cut = "" if self.solution.complete else f" within 'depth: {self.game.depth}'"
            raise VariantError(f"play in {self.name} does not reach {self.game.in_words(position)}{cut}.")
        return slot

    def find(self, position: MovingPosition) -> int:
        return int(self.numbered.ids[self._slot(position)])

    def evaluate(self, position: MovingPosition) -> Evaluation:
        sign, left = map(int, self.solution.values(np.array(self._slot(position))))
        return Evaluation(NAMES[sign], left if sign else None)

    @cached_property
    def _is_cyclic(self) -> bool:
        """Nearly always, a few random moves come back to where they were, and that saves listing the edges."""
        rules, chooser = self.game, random.Random(0)
        for _ in range(_WALKS if self.solution.complete else 0):
            position, passed = rules.start, set[MovingPosition]()
            while len(passed) < _WALK_MOVES and (children := list(rules.moves(position).values())):
                passed.add(position)
                if passed.intersection(children):
                    return True
                position = chooser.choice(children)
        from plygraph.retrograde import random_play

        return random_play.has_cycle(random_play.matrix(*self._edges()))

    def _edges(self) -> edge_lists.Edges:
        _, targets, _, multiplicity = self.numbered.edges(np.arange(len(self.numbered.by_id)))
        return edge_lists.Edges(self.numbered.first_edges, targets, multiplicity)

    @cached_property
    def _routes(self) -> edge_lists.Routes | None:
        if self._is_cyclic or self.solution.tallies[:, 0].sum() > costs.CHANCE_STATES:
            return None
        edges = self._edges()
        return edge_lists.routes(edges, edge_lists.forward_order(edges) or [])

    def outcomes(self, slots: Array) -> Array:
        signs, left = self.solution.values(slots)
        return np.where(left == 0, signs, UNFINISHED)

    @cached_property
    def in_random_play(self) -> dict[str, Array]:
        """The columns of `values` that can be given."""
        if self.solution.tallies[:, 0].sum() > costs.CHANCE_STATES:
            return {}
        from plygraph.retrograde import random_play

        moves, columns = random_play.matrix(*self._edges()), dict[str, Array]()
        if (chances := random_play.chances(moves, self.outcomes(self.numbered.by_id))) is not None:
            columns |= {f"p_{side}": column for side, column in zip(SIDES, chances.T, strict=True)}
        if routes := self._routes:
            columns |= {"p_reach": routes.reach} | ({} if routes.sequences is None else {"paths": routes.sequences})
        return columns

    def _solved(self) -> dict[str, Any]:
        from plygraph.retrograde.kernels import ENDINGS, FINAL_POSITIONS, STATES

        solution, start, columns = self.solution, self.game.start, self.in_random_play
        x_moves = (np.arange(len(solution.tallies)) + self.game.first_ply) % 2 == 0
        value, plies_to_end = self.evaluate(start)
        x, o = solution.decided.sum(axis=0).tolist()
        solved: dict[str, Any] = {"value": value, "plies_to_end": plies_to_end}
        solved |= {"states_x": x, "states_o": o, "states_draw": int(solution.tallies[:, STATES].sum()) - x - o}
        # No ending is a draw, since the board is never full.
        for things, unit, tally in (("endings", "endings", ENDINGS), ("final_positions", "positions", FINAL_POSITIONS)):
            by_mover = solution.tallies[:, tally : tally + 2]
            x, o = np.where(x_moves[:, None], by_mover, by_mover[:, ::-1]).sum(axis=0).tolist()
            solved |= counts_by_outcome(things, unit, {"X": x, "O": o, "draw": 0})
        if self._routes:
            solved |= counts_of_games(self._routes, self.outcomes(solution.by_id))
        solved |= {f"p_{side}": float(columns[f"p_{side}"][0]) if "p_x" in columns else None for side in SIDES}
        solved["tie_fraction_random"] = solved["p_draw"]
        solved["good_openings"] = [move for move, each in self.evaluate_moves(start).items() if each.value == value]
        return solved | {"longest_win": len(solution.decided) - 1 if len(solution.decided) else None}

    @cached_property
    def summary(self) -> dict[str, Any]:
        from plygraph.retrograde.kernels import EDGES, POSITIONS, STATES

        solution = self.solution
        totals = solution.tallies.sum(axis=0).tolist()
        return {
            **facts_of(self.game, GENERAL_FORMAT),
            **{"states": totals[STATES], "edges": totals[EDGES], "positions": totals[POSITIONS]},
            "states_per_ply": solution.tallies[:, STATES].tolist(),
            "complete": solution.complete,
            **dict.fromkeys(SOLVED_KEYS),
            **(self._solved() if solution.complete else {}),
            "cyclic": self._is_cyclic,
        }

    def edges_per_ply(self) -> list[int]:
        from plygraph.retrograde.kernels import EDGES

        return list(self.solution.tallies[:, EDGES].tolist())

    def read(self, table: str, rows: range, columns: Sequence[str]) -> "pa.Table":
        from plygraph.tables import moving_rows

        if table == "edges":
            first, last = np.searchsorted(
                self.numbered.first_edges, [rows.start, max(rows.start, rows.stop - 1)], "right"
            )
            edges = self.edges_from(np.arange(first - 1, last if rows else 0), columns)
            return edges.slice(rows.start - self.numbered.first_edges[first - 1], len(rows))
        return moving_rows.states(self, table, np.arange(rows.start, rows.stop), columns)

    def take(self, table: str, ids: Array, columns: Sequence[str]) -> "pa.Table":
        from plygraph.tables import moving_rows

        return moving_rows.states(self, table, np.asarray(ids, np.int64), columns)

    def edges_from(self, ids: Array, columns: Sequence[str]) -> "pa.Table":
        from plygraph.tables import moving_rows

        return moving_rows.edges(self, np.asarray(ids, np.int64), columns)
