"""Plays a list of steps against every reply. States have ids in order of ply, so the first failure is the earliest."""

from typing import NamedTuple

from plygraph.support.arrays import Array
from plygraph.support.compiler import lean_kernel

_BELOW_ANY_RANK = -(1 << 30)  # a rank has 16 bits
_MET_BONUS = 3  # more than any two values differ by


class Trail(NamedTuple):
    """What a trial leaves. A state was reached if its stamp is that trial's.

    `kept` has room for the moves of the widest state. The rest have a row for each state, in 32 bits, which is
    enough for the edges that `search.MOST_EDGES` allows.
    """

    stamp: Array
    queue: Array
    came_by: Array  # the move that first reached each state
    kept: Array  # those of the current state's moves that the steps have not ruled out
    failures: Array  # [failure, (a pick that gives up the value, the move that is played in its place)]


@lean_kernel
def try_steps(
    graph: tuple[Array, Array, Array, Array],
    ranks: Array,
    trail: Trail,
    steps: Array,
    signs: Array,
    player: int,
    is_strict: bool,
    stamp: int,
    most: int,
) -> tuple[int, int]:
    """Returns the number of failures, up to one more than `most`, and the number of states that were visited.

    `graph` is the `first`, `target`, `movers` and `values` of a GameGraph that has an edge for each move. `ranks` is
    [step, move], and only their order among one state's moves matters. `steps` are the list's rows of `ranks`, and
    `signs` has -1 for each step that is negated. `player` is the sign of the player who follows the list.

    Each step keeps the moves that it ranks highest. A *failure* is a state in which a move that is left at the end
    gets less than the player is *due*. That is the value of the start or, if `is_strict`, that of the state itself.

    After a failure, play goes on by one good move, so that the failures are the exceptions that the list needs.
    """
    first, target, mover, value = graph
    due, failures, head, tail = player * value[0], 0, 0, 1
    trail.queue[0], trail.stamp[0] = 0, stamp
    while head < tail:
        state = trail.queue[head]
        head += 1
        count = first[state + 1] - first[state]
        for i in range(count):
            trail.kept[i] = first[state] + i
        if mover[state] == player:
            if is_strict:
                due = player * value[state]
            for s in range(len(steps)):
                if count < 2:
                    break
                best, left = _BELOW_ANY_RANK, 0
                for i in range(count):
                    rank = signs[s] * ranks[steps[s], trail.kept[i]]
                    if rank > best:
                        best, left = rank, 0
                    if rank == best:
                        trail.kept[left] = trail.kept[i]
                        left += 1
                count = left
            wrong = -1
            for i in range(count):
                if wrong < 0 and player * value[target[trail.kept[i]]] < due:
                    wrong = trail.kept[i]
            if wrong >= 0:
                # Best is a move to a state that is met anyway, and next one that does better than is due.
                right, merit = -1, -1
                for move in range(first[state], first[state + 1]):
                    worth = player * value[target[move]] - due
                    own = worth + _MET_BONUS if trail.stamp[target[move]] == stamp else worth
                    if worth >= 0 and own > merit:
                        right, merit = move, own
                trail.failures[failures, 0], trail.failures[failures, 1] = wrong, right
                failures += 1
                if failures > most:
                    break
                trail.kept[0], count = right, 1
        for i in range(count):
            child = target[trail.kept[i]]
            if trail.stamp[child] != stamp:
                trail.stamp[child], trail.came_by[child], trail.queue[tail] = stamp, trail.kept[i], child
                tail += 1
    return failures, head
