"""A game's graph in memory, and what is worked out on the whole of it: values, chances and counts of games.

A *player* is a weight on each edge, and takes an edge in proportion to its weight. The random player's weights are the
multiplicities. `push_chances` follows players forwards from the start, and `fold_chances` works back from the endings.
Each sweeps a graph that has no cycle, and has `markov.py` solve one that has.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plygraph.games.outcomes import OUTCOMES, SIGNS, SIGNS_IN_ORDER, UNFINISHED
from plygraph.solvers.digraph import Digraph, Rows, fold, offsets, push, runs
from plygraph.support.arrays import Array

CHANCE_STATES = 1_000_000  # with cycles and more states than this, chances are left out
MOST_GAMES = 10**300  # more are not counted: a float could not hold the number


@dataclass(frozen=True, eq=False)
class GameGraph(Digraph):
    """A mover, an outcome or a value is its sign. An outcome is UNFINISHED where play goes on."""

    movers: Array
    outcomes: Array
    solution: tuple[Array, Array] | None = None  # `values` and `plies_to_end`, if a solver has already found them
    scores: Array | None = None  # under perfect play, if the game has them and they have been read with the graph

    @cached_property
    def _solution(self) -> tuple[Array, Array]:
        if self.solution is not None:
            return self.solution
        return _retrograde_analysis(self) if self.has_cycle else _backward_induction(self)

    @property
    def values(self) -> Array:
        return self._solution[0]

    @property
    def plies_to_end(self) -> Array:
        """The moves that are left in perfect play. A draw has its longest play or, if there is a cycle, -1."""
        return self._solution[1]

    @cached_property
    def random_chances(self) -> Array | None:
        """The chances in random play, as [state, (X wins, O wins, neither)], if they can be found exactly."""
        value = self.values[0]
        if (self.values == value).all() and np.isin(self.outcomes, (value, UNFINISHED)).all():
            # Play can always reach an ending of this kind, and can reach no other. Or it can reach no win at all.
            return np.broadcast_to(value == np.array(SIGNS_IN_ORDER), (self.states, len(OUTCOMES)))
        return fold_chances(self, self.multiplicity)

    @cached_property
    def random_reach(self) -> Array | None:
        """The chance that random play passes through each state, if there is no cycle."""
        return None if self.has_cycle else push_chances(self, self.multiplicity)

    @cached_property
    def sequences(self) -> Array | None:
        """The sequences of moves from the start to each state, unless there is a cycle or there are over MOST_GAMES."""
        return _count_paths(self, self.multiplicity if self.shares_edges else None)

    @cached_property
    def paths(self) -> Array | None:
        """The same, counting the moves that share an edge as one."""
        if self.sequences is None or not self.shares_edges:
            return self.sequences
        return _count_paths(self, None)

    @cached_property
    def shares_edges(self) -> bool:
        """Whether any edge stands for several moves."""
        return bool((self.multiplicity > 1).any())


def push_chances(graph: Digraph, weights: Array) -> Array | None:
    """Returns how often, on average, play is in each state. Without cycles, that is the chance of reaching it.

    With cycles, it returns None if play may never end, or if there is no exact answer.
    """
    if not graph.has_cycle:
        reach = np.zeros(graph.states)
        reach[0] = 1
        return push(graph, reach, lambda rows, chances: rows.share_out(chances, weights[rows.edges]))
    from plygraph.solvers import markov

    return markov.visits(graph.matrix(weights)) if graph.states <= CHANCE_STATES else None


def fold_chances(graph: GameGraph, weights: Array) -> Array | None:
    """Returns the chances [state, (X wins, O wins, neither)]. With cycles, there may be no exact answer: None."""

    def mean(rows: Rows, of_children: Array) -> Array:
        sums = rows.reduce(np.add, of_children * weights[rows.edges, None])
        return np.asarray(sums / np.add.reduce(sums, axis=1, keepdims=True))  # so that what is certain is exactly 1

    if not graph.has_cycle:
        return fold(graph, (graph.outcomes[:, None] == SIGNS_IN_ORDER).astype(float), mean)
    if graph.states > CHANCE_STATES:
        return None
    from plygraph.solvers import markov

    return markov.chances(graph.matrix(weights), graph.outcomes)


def outcome_chances(graph: GameGraph, weights: Array) -> dict[str, float] | None:
    """Returns the chance of each outcome from the start, or None as `fold_chances` does. Endless play is a draw."""
    if graph.has_cycle:
        chances = fold_chances(graph, weights)
        return None if chances is None else dict(zip(OUTCOMES, chances[0].tolist(), strict=True))
    reach = push_chances(graph, weights)  # which needs a third of the memory
    assert reach is not None
    ends = {outcome: float(reach[graph.outcomes == sign].sum()) for outcome, sign in SIGNS.items()}
    return {outcome: chance / sum(ends.values()) for outcome, chance in ends.items()}


def nim_values(graph: GameGraph) -> Array | None:
    """Returns each state's nim-value: the least whole number that none of its children has (Sprague and Grundy).

    That needs play to end, turns to alternate, and the player to move to have lost at every ending. Else it is None.
    """

    def least_missing(rows: Rows, values: Array) -> Array:
        # Each state has a flag for each number up to its count of edges, so at least one is left unset.
        starts = rows.starts + np.arange(len(rows.states))
        is_missing = np.ones(len(values) + len(rows.states), bool)
        is_missing[(rows.spread(starts) + values)[values <= rows.spread(rows.degrees)]] = False
        missing = np.flatnonzero(is_missing)
        return np.asarray(missing[np.searchsorted(missing, starts)] - starts)

    is_normal_play = ((graph.outcomes == UNFINISHED) | (graph.outcomes == -graph.movers)).all()
    if graph.has_cycle or not is_normal_play or (graph.movers[graph.source] == graph.movers[graph.target]).any():
        return None
    return fold(graph, np.zeros(graph.states, np.int64), least_missing)


def best_scores(graph: GameGraph, final_scores: Array) -> Array | None:
    """Returns each state's score when X plays for the most and O for the least, or None if there is a cycle."""

    def minimax(rows: Rows, scores: Array) -> Array:
        x_moves = graph.movers[rows.states] == SIGNS["X"]
        return np.where(x_moves, rows.reduce(np.maximum, scores), rows.reduce(np.minimum, scores))

    return None if graph.has_cycle else fold(graph, final_scores, minimax)


def _count_paths(graph: Digraph, multiplicity: Array | None) -> Array | None:
    """Returns the paths to each state as Python's integers, with each edge counted once unless it is given a number."""

    def carry(rows: Rows, counts: Array) -> Array:
        along = rows.spread(np.minimum(counts, too_many))
        return along if multiplicity is None else along * multiplicity[rows.edges]

    if graph.has_cycle:
        return None
    counts, too_many = np.zeros(graph.states, object), np.array(MOST_GAMES + 1, object)
    counts[0] = 1
    push(graph, counts, carry)
    return counts if counts.max() <= MOST_GAMES else None


def _backward_induction(graph: GameGraph) -> tuple[Array, Array]:
    """Returns each state's value and the plies that are left, where there is no cycle.

    The two are folded as one score for the player to move: `win - plies` for a win, `plies` for a draw, and
    `plies - win` for a loss. So the highest is the quickest win, or else the longest draw, or else the slowest loss.
    """
    win = 2 * graph.states  # over twice the length of any play
    movers = np.where(graph.outcomes == UNFINISHED, graph.movers, SIGNS["X"])
    changes_sides = movers[graph.source] != movers[graph.target]
    signs = np.where(changes_sides, -1, 1).astype(np.int8)

    def best(rows: Rows, scores: Array) -> Array:
        own = np.where((scores >= 0) & (scores < graph.states), scores, scores * signs[rows.edges])
        highest = rows.reduce(np.maximum, own)
        return np.where(highest >= graph.states, highest - 1, highest + 1)

    scores = fold(graph, np.where(graph.outcomes == UNFINISHED, 0, graph.outcomes).astype(np.int64) * win, best)
    results = np.select([scores < 0, scores >= graph.states], [-1, 1], 0)
    return (results * movers).astype(np.int8), np.abs(scores - results * win).astype(np.int32)


def _retrograde_analysis(graph: GameGraph) -> tuple[Array, Array]:
    """Returns each state's value and, if it is won, the plies that are left. Otherwise those are -1.

    Won states are met in order of the plies left. So the first child that a winner hears of is the quickest win, and
    the last that a loser hears of is the slowest loss.
    """
    movers = graph.movers
    values, lengths = np.zeros(graph.states, np.int8), np.full(graph.states, -1, np.int32)
    parents = graph.source[np.argsort(graph.target)]
    first_parents = offsets(np.bincount(graph.target, minlength=graph.states))
    unrefuted = np.diff(graph.first)
    for winner in (SIGNS["X"], SIGNS["O"]):
        won, length = np.flatnonzero(graph.outcomes == winner), 0
        while len(won):
            values[won], lengths[won] = winner, length
            hearing, times = np.unique(parents[runs(first_parents, won)], return_counts=True)
            is_winner = movers[hearing] == winner
            unrefuted[hearing] -= np.where(is_winner, 0, times)
            won = hearing[(values[hearing] == 0) & (is_winner | (unrefuted[hearing] == 0))]
            length += 1
    return values, lengths
