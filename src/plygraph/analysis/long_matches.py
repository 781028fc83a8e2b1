"""Exact chances in a match of a game whose play may never end. Endless play counts as a draw."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from plygraph.analysis.whole_graph import WholeGraph
from plygraph.game.outcomes import SIDES, SIGNS, UNFINISHED
from plygraph.retrograde import random_play
from plygraph.retrograde.costs import CHANCE_STATES
from plygraph.runtime.arrays import Array
from plygraph.tables.source import Source
from plygraph.tables.view import View
from plygraph.text.errors import TooLargeError

Weigher = Callable[[Any], Mapping[str, float]]  # from a position to the weights of the moves that may be picked


def _by_name(view: View, edges: WholeGraph, side: str, name: str) -> Weigher:
    game, flags = view.game, edges.picked(name, side)
    ids = {least: i for i, least in enumerate(each for layer in view.layers for each in view.positions(layer))}
    allowed = set(zip(edges.source[flags].tolist(), edges.target[flags].tolist(), strict=True))
    state = cache(lambda position: ids[game.canonical(position)])
    return lambda position: {
        move: 1
        for move, child in game.moves(position).items()
        if name == "random" or (state(position), state(child)) in allowed
    }


def _on_real_boards(source: Source, weighers: Mapping[str, Weigher]) -> tuple[Any, Array]:
    game = source.game
    positions, numbers = [game.start], {game.start: 0}
    firsts, targets, weights, outcomes = [0], list[int](), list[float](), list[int]()
    for position in positions:
        moves = game.moves(position)
        outcomes.append(UNFINISHED if moves else SIGNS[game.outcome(position) or "draw"])
        for move, weight in weighers[game.mover(position)](position).items() if moves else ():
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
    edges = WholeGraph(view)
    if len(named := {side: name for side, name in players.items() if isinstance(name, str)}) == len(players):
        flags = np.any([edges.picked(name, side) for side, name in named.items()], axis=0)
        firsts = np.searchsorted(edges.source[flags], np.arange(len(edges.values) + 1))
        moves, outcomes = random_play.matrix(firsts, edges.target[flags], edges.multiplicity[flags]), edges.outcomes
    else:
        weighers = {side: _by_name(view, edges, side, p) if isinstance(p, str) else p for side, p in players.items()}
        moves, outcomes = _on_real_boards(view.source, weighers)
    if (chances := random_play.chances(moves, outcomes)) is None:
        raise TooLargeError(f"this match of {view.source.name} lasts so long that its chances can't be found exactly.")
    return {f"p_{side}": float(chance) for side, chance in zip(SIDES, chances[0], strict=True)}
