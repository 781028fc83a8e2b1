"""Measures of what a game is like to play. None depends on the symmetry group, or on how the cells are numbered."""

import bisect
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import numpy as np

from plygraph.analysis.named_players import lookahead
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.solvers.digraph import Rows, fold
from plygraph.solvers.game_graph import GameGraph, outcome_chances, push_chances
from plygraph.support.arrays import Array
from plygraph.support.compiler import kernel


def foresight(graph: GameGraph, player: int) -> int:
    """Returns the fewest plies that are enough. Looking further only narrows a player's picks, so more are too."""

    def is_enough(ahead: int) -> bool:
        return is_safe(graph.first, graph.target, graph.movers, graph.values, graph.plies_to_end, player, ahead)

    if graph.values[0] == -player:
        return 0
    return bisect.bisect_left(range(max(graph.plies_to_end.max(), 0) + 1), True, key=is_enough)


@kernel
def is_safe(first: Array, target: Array, movers: Array, values: Array, left: Array, player: int, ahead: int) -> bool:
    """Tells whether a player who looks so many moves ahead always gets the start's value. A win must also end.

    A state's number and a count of edges fit in 32 bits, as a graph here has at most `whole_graph.WHOLE_EDGES` edges.
    """
    states, due = len(values), player * values[0]
    picked, waiting = np.zeros(len(target), np.bool_), np.zeros(states, np.int32)
    queue, tail = np.zeros(states, np.int32), 1
    for head in range(states):
        if head == tail:
            break
        state, quickest = queue[head], ahead
        edges = range(first[state], first[state + 1])
        for edge in edges:
            if values[target[edge]] == player:
                quickest = min(quickest, left[target[edge]])
        for edge in edges:
            child = target[edge]
            if movers[state] == player and quickest < ahead:
                picked[edge] = values[child] == player and left[child] == quickest
            else:  # some move is not seen to lose, or the state would be worse than is due
                picked[edge] = movers[state] != player or values[child] != -player or left[child] >= ahead
            if picked[edge]:
                if player * values[child] < due:
                    return False
                if child and not waiting[child]:
                    queue[tail], tail = child, tail + 1
                waiting[child] += 1
    if due <= 0 or waiting[0]:
        return bool(due <= 0)
    reached, tail = tail, 1
    for head in range(states):  # each state is listed again once all that lead to it have been, so a cycle's never are
        if head == tail:
            break
        for edge in range(first[queue[head]], first[queue[head] + 1]):
            waiting[target[edge]] -= picked[edge]
            if picked[edge] and not waiting[target[edge]]:
                queue[tail], tail = target[edge], tail + 1
    return tail == reached


_DIGITS = 14  # of a chance; the rest is rounding, which does depend on how the states are numbered
# The values of `tree_hash` are stored and compared, so these must not change.
_MOVER_CODE, _OUTCOME_CODE = 10, 20  # are added to a sign, to tell a mover from an outcome
_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)


def _of_random_play(graph: GameGraph) -> dict[str, Any]:
    if (visits := push_chances(graph, graph.multiplicity)) is None:
        return {"mean_length": None}
    choices, blunders = np.zeros((2, graph.states))
    for rows in graph.batches():
        moves = graph.multiplicity[rows.edges].astype(np.int64)
        is_blunder = rows.spread(graph.values[rows.states]) != graph.values[rows.target]
        choices[rows.states] = rows.reduce(np.add, moves)
        blunders[rows.states] = rows.reduce(np.add, moves * is_blunder)
    amounts = np.column_stack([choices > 0, choices, blunders / np.maximum(choices, 1)])
    length, all_choices, all_blunders = (visits @ amounts).tolist()
    if not length:
        return {"mean_length": 0.0}
    return {"mean_length": length, "mean_choices": all_choices / length, "blunder_rate": all_blunders / length}


def _draws_by_lookahead(graph: GameGraph) -> dict[str, Any]:
    chances = outcome_chances(graph, lookahead(graph))
    return {} if chances is None else {"p_draw_lookahead": round(chances["draw"], _DIGITS)}


def _mixed(words: Array) -> Array:
    """Returns words in which every bit depends on every bit of the given one."""
    for _ in range(3):
        words = (words ^ (words >> 31)) * _MULTIPLIER
    return np.asarray(words ^ (words >> 32))


def _tree_hashes(graph: GameGraph) -> Array:
    """Returns [state, two words], a hash of the game tree below each state.

    The sum of the children's hashes is a hash of their multiset.
    """

    def sealed(sums: Array) -> Array:
        one = _mixed(sums[:, 0] ^ _mixed(sums[:, 1]))
        return np.column_stack([one, _mixed(sums[:, 1] + one)])

    def combine(rows: Rows, hashes: Array) -> Array:
        children = rows.reduce(np.add, hashes * graph.multiplicity[rows.edges, None].astype(np.uint64))
        return sealed(seeds[kinds[rows.states]] + children)

    kinds = np.where(graph.outcomes == UNFINISHED, graph.movers + _MOVER_CODE, graph.outcomes + _OUTCOME_CODE)
    every_kind = np.arange(kinds.max() + 1, dtype=np.uint64)
    seeds = np.column_stack([_mixed(every_kind), _mixed(every_kind << 8)])
    return fold(graph, sealed(seeds)[kinds], combine)


def _of_the_tree(graph: GameGraph) -> dict[str, Any]:
    if graph.has_cycle:
        return {}
    hashes = _tree_hashes(graph)
    in_order = hashes[np.lexsort(hashes.T)]
    classes = 1 + int((in_order[1:] != in_order[:-1]).any(axis=1).sum())
    return {"essential_states": classes, "tree_hash": "{:016x}{:016x}".format(*hashes[0].tolist())}


def _foresight_of(player: str, graph: GameGraph) -> dict[str, Any]:
    return {f"foresight_{player.lower()}": foresight(graph, SIGNS[player])}


_WORK: dict[tuple[str, ...], Callable[[GameGraph], dict[str, Any]]] = {  # by the measures that each piece gives
    ("mean_length", "mean_choices", "blunder_rate"): _of_random_play,
    ("foresight_x",): partial(_foresight_of, "X"),
    ("foresight_o",): partial(_foresight_of, "O"),
    ("p_draw_lookahead",): _draws_by_lookahead,
    ("essential_states", "tree_hash"): _of_the_tree,
}


def play_measures(graph: Callable[[], GameGraph], wanted: Collection[str]) -> dict[str, Any]:
    """Returns those of the wanted measures that can be given. The graph is asked for only if one needs it."""
    found: dict[str, Any] = {}
    for names, work in _WORK.items():
        if any(name in wanted for name in names):
            found |= work(graph())
    return found
