"""The loops of `play_measures.py`. The edges out of state s are from first[s] up to first[s + 1].

A state's number and a count of edges fit in 32 bits, as a graph here has at most `whole_graph.WHOLE_EDGES` edges.
"""

import numpy as np

from plygraph.game.outcomes import UNFINISHED
from plygraph.runtime.arrays import Array
from plygraph.runtime.compiler import kernel


@kernel
def reach(order: Array, first: Array, target: Array, weights: Array) -> Array:
    """The chance of passing through each state, when edges are picked in proportion to their weights."""
    chances = np.zeros(len(order))
    chances[0] = 1
    for state in order:
        total = 0
        for edge in range(first[state], first[state + 1]):
            total += weights[edge]
        for edge in range(first[state], first[state + 1]):
            chances[target[edge]] += chances[state] * weights[edge] / total
    return chances


@kernel
def _mixed(word: np.uint64) -> np.uint64:
    """Every bit of the result depends on every bit of the word."""
    for _ in range(3):
        word = (word ^ (word >> np.uint64(31))) * np.uint64(0xD6E8FEB86659FD93)
    return word ^ (word >> np.uint64(32))


@kernel
def tree_hashes(
    order: Array, first: Array, target: Array, multiplicity: Array, movers: Array, outcomes: Array
) -> Array:
    """[state, two words]. The sum of the children's hashes is a hash of their multiset."""
    hashes = np.zeros((len(order), 2), np.uint64)
    for state in order[::-1]:
        kind = np.uint64(movers[state] + 10 if outcomes[state] == UNFINISHED else outcomes[state] + 20)
        one, other = _mixed(kind), _mixed(kind << np.uint64(8))
        for edge in range(first[state], first[state + 1]):
            one += np.uint64(multiplicity[edge]) * hashes[target[edge], 0]
            other += np.uint64(multiplicity[edge]) * hashes[target[edge], 1]
        hashes[state, 0] = _mixed(one ^ _mixed(other))
        hashes[state, 1] = _mixed(other + hashes[state, 0])
    return hashes


@kernel
def is_safe(first: Array, target: Array, movers: Array, values: Array, left: Array, player: int, ahead: int) -> bool:
    """Whether a player who looks so many moves ahead always gets the start's value. A win must also end."""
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
