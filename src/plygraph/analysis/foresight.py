"""How far ahead a player must look in order to get the start's value, whatever the opponent does."""

import bisect

import numpy as np

from plygraph.solvers.game_graph import GameGraph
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
