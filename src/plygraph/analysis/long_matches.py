"""Exact chances in a match of a game whose play may never end. Endless play counts as a draw."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from plygraph.game.outcomes import SIDES, SIGNS, UNFINISHED
from plygraph.retrograde import random_play
from plygraph.retrograde.costs import CHANCE_STATES
from plygraph.runtime.arrays import Array
from plygraph.tables.source import Source
from plygraph.tables.view import View, joined
from plygraph.text.errors import TooLargeError

Weigher = Callable[[Any], Mapping[str, float]]  # from a position to the weights of the moves that may be picked


class _Edges:
    def __init__(self, view: View) -> None:
        self.source, self.target, self.multiplicity = joined(map(view.edges, view.layers))
        self.values, self.outcomes, self.movers, left = (
            np.concatenate([view.column(layer, name) for layer in view.layers])
            for name in ("value", "outcome", "to_move", "plies_to_end")
        )
        self.left = np.nan_to_num(left)

    def _merits(self, name: str) -> Array:
        mover = self.movers[self.source].astype(int)
        if name == "perfect":
            return np.asarray(mover * self.values[self.target] * (self.left.max() + 1 - self.left[self.target]))
        if name == "random":
            return np.zeros(len(mover))
        results = np.where(self.outcomes == UNFINISHED, 0, self.outcomes)[self.target] * mover
        exposed = np.isin(self.target, self.source[results > 0]) & (self.movers[self.target] != mover)
        return np.asarray(np.where(results == 0, -1 * exposed, results))

    def picked(self, side: str, name: str) -> Array:
        """A flag for each edge that this player may take."""
        merits, best = self._merits(name), np.full(len(self.values), -np.inf)
        np.maximum.at(best, self.source, merits)
        return np.asarray((self.movers[self.source] == SIGNS[side]) & (merits == best[self.source]))


def _by_name(view: View, edges: _Edges, side: str, name: str) -> Weigher:
    presenter, flags = view.presenter, edges.picked(side, name)
    ids = {least: i for i, least in enumerate(each for layer in view.layers for each in view.positions(layer))}
    allowed = set(zip(edges.source[flags].tolist(), edges.target[flags].tolist(), strict=True))
    state = cache(lambda position: ids[presenter.least(position)])
    return lambda position: {
        move: 1
        for move, child in presenter.moves(position).items()
        if name == "random" or (state(position), state(child)) in allowed
    }


def _on_real_boards(source: Source, weighers: Mapping[str, Weigher]) -> tuple[Any, Array]:
    presenter = source.presenter
    positions, numbers = [presenter.start], {presenter.start: 0}
    firsts, targets, weights, outcomes = [0], list[int](), list[float](), list[int]()
    for position in positions:
        moves = presenter.moves(position)
        outcomes.append(UNFINISHED if moves else SIGNS[presenter.outcome(position) or "draw"])
        for move, weight in weighers[presenter.mover(position)](position).items() if moves else ():
            if moves[move] not in numbers:
                numbers[moves[move]] = len(positions)
                positions.append(moves[move])
            targets.append(numbers[moves[move]])
            weights.append(weight)
        firsts.append(len(targets))
        _check_size(source, len(positions), "positions")
    return random_play.matrix(np.array(firsts), np.array(targets, int), np.array(weights)), np.array(outcomes)


def _check_size(source: Source, count: int, what: str) -> None:
    if count > CHANCE_STATES:
        raise TooLargeError(
            f"{source.name} is too large for a match: with cycles, the limit is {CHANCE_STATES:,} {what}."
        )


def long_match(view: View, players: Mapping[str, str | Weigher]) -> dict[str, float]:
    _check_size(view.source, sum(view.sizes), "states")
    edges = _Edges(view)
    if len(named := {side: name for side, name in players.items() if isinstance(name, str)}) == len(players):
        flags = np.any([edges.picked(side, name) for side, name in named.items()], axis=0)
        firsts = np.searchsorted(edges.source[flags], np.arange(len(edges.values) + 1))
        moves, outcomes = random_play.matrix(firsts, edges.target[flags], edges.multiplicity[flags]), edges.outcomes
    else:
        weighers = {side: _by_name(view, edges, side, p) if isinstance(p, str) else p for side, p in players.items()}
        moves, outcomes = _on_real_boards(view.source, weighers)
    if (chances := random_play.chances(moves, outcomes)) is None:
        raise TooLargeError(f"this match of {view.source.name} lasts so long that its chances can't be found exactly.")
    return {f"p_{side}": float(chance) for side, chance in zip(SIDES, chances[0], strict=True)}
