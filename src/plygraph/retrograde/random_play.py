"""Random play on any graph, with cycles or without. A graph is a sparse matrix: the moves from each state to each."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from plygraph.game.outcomes import SIGNS
from plygraph.runtime.arrays import Array

_ERROR = 1e-10  # the most by which a chance may be out
_ROUNDS, _ITERATIONS, _GAIN = 5, 1500, 1e-7
_FACTORED_STATES = 20_000


def matrix(first_edges: Array, targets: Array, multiplicity: Array) -> Any:
    return sparse.csr_array((multiplicity.astype(float), targets, first_edges), (len(first_edges) - 1,) * 2)


def has_cycle(moves: Any) -> bool:
    return bool(moves.diagonal().any() or csgraph.connected_components(moves, connection="strong")[0] < moves.shape[0])


def _reaching(moves: Any, goals: Array) -> Array:
    """A flag for each state from which play can reach one of the goals."""
    if not goals.any():
        return goals
    return np.asarray(
        np.isfinite(csgraph.dijkstra(moves.T, indices=np.flatnonzero(goals), unweighted=True, min_only=True))
    )


def _solved(system: Any, wanted: Array, residue: float) -> Array | None:
    """An x for which `system @ x` is within `residue` of `wanted` everywhere.

    Where play is very long, that is finer than a double can hold. So x is a long double, and is corrected in rounds.
    """
    rough, found, before = system.astype(float), np.zeros(len(wanted), np.longdouble), np.inf
    for _ in range(_ROUNDS + 1):
        left = wanted - system @ found
        if (largest := np.abs(left).max()) <= residue:
            return found
        scaled, is_stalled, before = (left / largest).astype(float), largest > before / 100, largest
        if is_stalled and len(wanted) <= _FACTORED_STATES:
            step = linalg.spsolve(rough.tocsc(), scaled)
        else:
            with np.errstate(all="ignore"):
                step = linalg.bicgstab(rough, scaled, rtol=0, atol=max(residue / largest, _GAIN), maxiter=_ITERATIONS)[
                    0
                ]
        found += largest * np.nan_to_num(step)
    return None


def chances(moves: Any, outcomes: Array) -> Array | None:
    """[state, (X wins, O wins, neither)], when each move is picked in proportion to its entry.

    Each is right to within _ERROR, or else there is no answer. A solution is out by at most its residue times the
    expected length of play. That length is at most twice any t for which `system @ t` is 1/2 or more.
    """
    may_win = [_reaching(moves, outcomes == SIGNS[player]) for player in "XO"]
    may_draw = _reaching(moves, ~(may_win[0] | may_win[1]))
    possible = np.column_stack([*may_win, may_draw])
    going = np.flatnonzero(possible.sum(axis=1) > 1)  # elsewhere the one outcome that is possible is certain
    found = possible.astype(float)
    found[going] = 0
    if len(going):
        step = sparse.diags_array(1 / moves.sum(axis=1)[going].astype(np.longdouble)) @ moves[going]
        system = (sparse.eye_array(len(going)) - step[:, going]).tocsr()
        if (lengths := _solved(system, np.ones(len(going)), 0.5)) is None:
            return None
        for side in range(2):
            if (solved := _solved(system, step @ found[:, side], _ERROR / (4 * lengths.max()))) is None:
                return None
            found[going, side] = solved.clip(0, 1) * may_win[side][going]
        found[going, 2] = (1 - found[going].sum(axis=1)).clip(0, 1) * may_draw[going]
    return np.asarray((found / found.sum(axis=1, keepdims=True)).round(12))  # so that what is certain is exactly 1


def expected_sums(moves: Any, amounts: Array) -> Array | None:
    """Of each column of [state, amount], over the states in which a game from state 0 makes a move.

    None if play may never end. Each is right to about ten digits of the expected length, or else there is no answer.
    """
    is_over = np.asarray(moves.sum(axis=1) == 0)
    if not _reaching(moves, is_over).all():
        return None
    going = np.flatnonzero(~is_over)
    step = sparse.diags_array(1 / moves.sum(axis=1)[going].astype(np.longdouble)) @ moves[going]
    system = (sparse.eye_array(len(going)) - step[:, going]).tocsr()
    sums = [_solved(system, column, _ERROR) for column in amounts[going].T]
    return None if any(each is None for each in sums) else np.array(sums)[:, 0].astype(float)
