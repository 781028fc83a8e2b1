"""Chances on a graph with cycles, where they are the solution of linear equations.

A graph is given as `Digraph.matrix` makes it, and each edge is taken in proportion to its entry. This is apart from
`game_graph.py` because scipy is slow to import.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from plygraph.games.outcomes import SIGNS
from plygraph.support.arrays import Array

_ERROR = 1e-10  # the most by which a chance may be out
_ROUNDS, _ITERATIONS = 5, 1500  # of correction, and of the iterative solver in each
_GAIN = 1e-7  # a round stops once it has shrunk the residue by this factor
_LEAST_GAIN = 1e-2  # a round that gains less has stalled
_FACTORED_STATES = 20_000  # up to this size, a system on which iteration stalls is solved directly


def has_cycle(moves: Any) -> bool:
    """Tells what `Digraph.has_cycle` does, without putting the states in order, and so sooner on a vast graph."""
    return bool(moves.diagonal().any() or csgraph.connected_components(moves, connection="strong")[0] < moves.shape[0])


def _reaching(moves: Any, goals: Array) -> Array:
    """Flags each state from which play can reach one of the goals."""
    if not goals.any():
        return goals
    distances = csgraph.dijkstra(moves.T, indices=np.flatnonzero(goals), unweighted=True, min_only=True)
    return np.asarray(np.isfinite(distances))


def _equations(moves: Any, going: Array) -> tuple[Any, Any]:
    """Returns P, the chances of a step from each of these states to any state, and I - P among these states."""
    step = sparse.diags_array(1 / moves.sum(axis=1)[going].astype(np.longdouble)) @ moves[going]
    return step, (sparse.eye_array(len(going)) - step[:, going]).tocsr()


def _solved(system: Any, wanted: Array, residue: float, guess: float = 0) -> Array | None:
    """Returns an x for which `system @ x` is within `residue` of `wanted` everywhere, or None if none is found.

    Where play is very long, that is finer than a double can hold. So x is a long double, and is corrected in rounds.
    """
    rough, found, before = system.astype(float), np.full(len(wanted), guess, np.longdouble), np.inf
    for _ in range(_ROUNDS + 1):
        left = wanted - system @ found
        largest = np.abs(left).max()
        if largest <= residue:
            return found
        scaled = (left / largest).astype(float)
        if largest > before * _LEAST_GAIN and len(wanted) <= _FACTORED_STATES:
            step = linalg.spsolve(rough.tocsc(), scaled)
        else:
            tolerance = max(residue / largest, _GAIN)
            with np.errstate(all="ignore"):
                step, _ = linalg.bicgstab(rough, scaled, rtol=0, atol=tolerance, maxiter=_ITERATIONS)
        found += largest * np.nan_to_num(step)
        before = largest
    return None


def chances(moves: Any, outcomes: Array) -> Array | None:
    """Returns the chances [state, (X wins, O wins, neither)], each right to within _ERROR, or else None.

    A solution is out by at most its residue times the expected length of play. That length is at most twice any t for
    which `system @ t` is 1/2 or more.
    """
    may_win = [_reaching(moves, outcomes == SIGNS[player]) for player in "XO"]
    may_draw = _reaching(moves, ~(may_win[0] | may_win[1]))
    possible = np.column_stack([*may_win, may_draw])
    going = np.flatnonzero(possible.sum(axis=1) > 1)  # elsewhere the one outcome that is possible is certain
    found = possible.astype(float)
    found[going] = 0
    if len(going):
        step, system = _equations(moves, going)
        if (lengths := _solved(system, np.ones(len(going)), 0.5)) is None:
            return None
        for side in range(2):
            if (solved := _solved(system, step @ found[:, side], _ERROR / (4 * lengths.max()))) is None:
                return None
            found[going, side] = solved.clip(0, 1) * may_win[side][going]
        found[going, 2] = (1 - found[going].sum(axis=1)).clip(0, 1) * may_draw[going]
    return np.asarray((found / found.sum(axis=1, keepdims=True)).round(12))  # so that what is certain is exactly 1


def visits(moves: Any) -> Array | None:
    """Returns how often, on average, a game from state 0 is in each state.

    Their errors add up to about _ERROR times the expected length of play. Returns None if that can't be had, or if
    there is a state from which play can't end.
    """
    is_over = np.asarray(moves.sum(axis=1) == 0)
    if not _reaching(moves, is_over).all():
        return None
    going = np.flatnonzero(~is_over)
    step, system = _equations(moves, going)
    # From a guess of 0, the first residue would be at the start alone, on which the iterative solver breaks down.
    found = _solved(system.T.tocsr(), (going == 0).astype(float), _ERROR / len(going), guess=1)
    if found is None:
        return None
    arrivals = found @ step
    arrivals[0] += 1
    return np.asarray(arrivals, float)
