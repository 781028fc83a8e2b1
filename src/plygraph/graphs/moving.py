"""The graph of a game in which pieces move. It is solved once, and its rows are made as they are read."""

import random
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.games.game import Evaluation
from plygraph.games.outcomes import NAMES, SIGNS, UNFINISHED
from plygraph.games.pieces.game import MovingGame
from plygraph.games.pieces.movement import MovingPosition
from plygraph.games.position import Position
from plygraph.graphs.in_memory import LazyRows, Makers, play_columns
from plygraph.graphs.summary import GENERAL_FORMAT, Results, board_facts, summary_of, with_play
from plygraph.solvers.digraph import Digraph
from plygraph.solvers.game_graph import CHANCE_STATES, GameGraph
from plygraph.solvers.retrograde import costs
from plygraph.support.arrays import Array
from plygraph.support.errors import check_count

if TYPE_CHECKING:
    import pyarrow as pa

    from plygraph.solvers.retrograde.solution import Solution

_WALKS, _WALK_MOVES = 200, 300  # in search of a cycle


class MovingGraph(LazyRows):
    game: MovingGame

    def __init__(self, game: MovingGame, threads: int | None = None, max_memory: str | int | None = None) -> None:
        check_count("threads", threads, 1)
        self.game, self.threads, self.max_memory = game, threads, max_memory

    @cached_property
    def solution(self) -> "Solution":
        cost = costs.plan(self.game, self.max_memory)
        from plygraph.solvers.retrograde.solution import Solution

        return Solution(self.game, cost, self.threads)

    @cached_property
    def numbered(self) -> "Solution":
        """The solution, once it is known that there is room to give its states ids."""
        costs.plan(self.game, self.max_memory, tables=True)
        return self.solution

    @property
    def is_complete(self) -> bool:
        return self.solution.complete

    def _slot(self, position: MovingPosition) -> int:
        slot = self.solution.slot_of(position)
        if not self.solution.reaches(slot):
            raise self.not_reached(position)
        return slot

    def find(self, position: MovingPosition) -> int:
        return int(self.numbered.ids[self._slot(position)])

    def evaluate(self, position: MovingPosition) -> Evaluation:
        sign, left = map(int, self.solution.values(np.array(self._slot(position))))
        return Evaluation(NAMES[sign], left if sign else None)

    @cached_property
    def _is_cyclic(self) -> bool:
        """Whether play can repeat. A few random moves nearly always show it, which saves listing the edges."""
        rules, chooser = self.game, random.Random(0)
        for _ in range(_WALKS if self.solution.complete else 0):
            position, passed = rules.start, set[MovingPosition]()
            while len(passed) < _WALK_MOVES and (children := list(rules.moves(position).values())):
                passed.add(position)
                if passed.intersection(children):
                    return True
                position = chooser.choice(children)
        from plygraph.solvers import markov

        edges = self._graph or self._all_edges()
        return markov.has_cycle(edges.matrix(edges.multiplicity))

    def _all_edges(self) -> Digraph:
        targets, _, multiplicity = self.numbered.edges(np.arange(len(self.numbered.by_id)))
        return Digraph(self.first_edges, targets.astype(np.int32), multiplicity.astype(np.int16))

    def _movers_and_outcomes(self, slots: Array) -> tuple[Array, Array]:
        values, left = self.solution.values(slots)
        movers = np.where(self._plies_at(slots) % 2, SIGNS["O"], SIGNS["X"])
        return np.where(left == 0, UNFINISHED, movers), np.where(left == 0, values, UNFINISHED)

    def _plies_at(self, slots: Array) -> Array:
        return np.asarray(self.solution.plies[slots].astype(np.int64) + self.game.first_ply - 1)

    @cached_property
    def _graph(self) -> GameGraph | None:
        """The whole graph, if it is small enough for the chances of random play to be found."""
        from plygraph.solvers.retrograde.kernels import STATES

        if not self.is_complete or self.solution.tallies[:, STATES].sum() > CHANCE_STATES:
            return None
        edges, slots = self._all_edges(), self.numbered.by_id
        movers, outcomes = (signs.astype(np.int8) for signs in self._movers_and_outcomes(slots))
        return GameGraph(edges.first, edges.target, edges.multiplicity, movers, outcomes, self.solution.values(slots))

    def _results(self) -> Results:
        from plygraph.solvers.retrograde.kernels import ENDINGS, FINAL_POSITIONS, STATES

        solution = self.solution
        x_moves = (np.arange(len(solution.tallies)) + self.game.first_ply) % 2 == 0

        def by_outcome(tally: int) -> list[int]:
            """Turns the mover's wins and losses into X's and O's. No ending is a draw, as the board is never full."""
            by_mover = solution.tallies[:, tally : tally + 2]
            return [*np.where(x_moves[:, None], by_mover, by_mover[:, ::-1]).sum(axis=0).tolist(), 0]

        x, o = solution.decided.sum(axis=0).tolist()
        results = Results(
            start=self.evaluate(self.game.start),
            good_openings=self.good_openings(),
            longest_win=len(solution.decided) - 1 if len(solution.decided) else None,
            states=[x, o, int(solution.tallies[:, STATES].sum()) - x - o],
            endings=by_outcome(ENDINGS),
            final_positions=by_outcome(FINAL_POSITIONS),
        )
        return results if self._graph is None else with_play(results, self._graph)

    @cached_property
    def summary(self) -> dict[str, Any]:
        from plygraph.solvers.retrograde.kernels import POSITIONS, STATES

        tallies = self.solution.tallies
        return summary_of(
            board_facts(self.game, GENERAL_FORMAT),
            tallies[:, STATES].tolist(),
            edges=sum(self.edges_per_ply()),
            positions=int(tallies[:, POSITIONS].sum()),
            results=self._results() if self.is_complete else None,
            cyclic=self._is_cyclic,
        )

    def edges_per_ply(self) -> list[int]:
        from plygraph.solvers.retrograde.kernels import EDGES

        return list(self.solution.tallies[:, EDGES].tolist())

    @property
    def first_edges(self) -> Array:
        return self.numbered.first_edges

    def state_columns(self, ids: Array) -> Makers:
        from plygraph.store.columns import boards

        solution, game = self.numbered, self.game
        slots = solution.by_id[ids]
        described = cache(lambda: solution.describe(slots))
        evaluations = cache(lambda: solution.values(slots))
        signs = cache(lambda: self._movers_and_outcomes(slots))

        def board() -> "pa.Array":
            x, o = solution.hands.cells[described()[:2]]
            return boards(game.spell_marks(Position()), range(len(game.names)), x, o)

        def order() -> list[str]:
            written = cache(lambda player, hand: game.hand_text(player, solution.hands.hand(hand)))
            return [f"{written('X', x)} {written('O', o)}".strip() for x, o in described()[:2].T.tolist()]

        return {
            "ply": lambda: self._plies_at(slots),
            "board": board,
            "to_move": lambda: signs()[0],
            "outcome": lambda: signs()[1],
            "positions": lambda: described()[2],
            "order": order,
            "value": lambda: evaluations()[0],
            "plies_to_end": lambda: evaluations()[1],
            **play_columns(self._graph, ids),
        }

    def edge_columns(self, ids: Array) -> Makers:
        targets, steps, multiplicity = self.numbered.edges(ids)
        return {
            "target": lambda: targets,
            "move": lambda: self._move_names(steps),
            "multiplicity": lambda: multiplicity,
        }

    def _move_names(self, steps: Array) -> "pa.Array":
        """Returns the column `move`, from each move's place in the solver's `forwards`."""
        from plygraph.store.columns import words

        game, forwards, cells = self.game, self.solution.slots.forwards, self.solution.hands.cells
        # A move is looked up by the cell that it leaves and the one that it takes. They count from 1, and 0 is none.
        codes = np.zeros((len(game.names) + 1,) * 2, np.int16)
        for code, shift in enumerate(game.every_move.values()):
            if game.movement.ordered:  # the oldest mark goes, wherever it is
                codes[:, shift.cell + 1] = code
            else:
                codes[0 if shift.left is None else shift.left + 1, shift.cell + 1] = code
        before = cells[np.searchsorted(forwards.first, steps, "right") - 1]
        left, taken = before & ~cells[forwards.hand[steps]], forwards.needs[steps]
        return words(codes[_bit_length(left), _bit_length(taken)], game.all_moves, np.int16)


def _bit_length(masks: Array) -> Array:
    return np.asarray(np.frexp(masks.astype(float))[1])
