"""A small strategy, read off a solved graph."""

from typing import Any, NamedTuple

import numpy as np

from plygraph.games.outcomes import PLAYERS, SIGNS
from plygraph.games.variants.values import choose
from plygraph.graphs.arrays import to_numpy
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.support.arrays import Array

_STATES_AT_ONCE = 100_000


def _evaluations(source: Source, ids: Array) -> tuple[Array, Array]:
    """Returns each state's value and the plies that are left, for ids in any order."""
    distinct, places = np.unique(ids, return_inverse=True)
    table = source.take("values", distinct, ["value", "plies_to_end"])
    return to_numpy(table["value"])[places], np.nan_to_num(to_numpy(table["plies_to_end"]))[places]


def _chosen(source: Source, player: str, origins: Array, targets: Array, included: Array) -> Array:
    """Returns one good edge out of each origin, as pairs. A win must come nearer, so that play always ends."""
    (value, left), (value_after, left_after) = _evaluations(source, origins), _evaluations(source, targets)
    is_won = value == SIGNS[player]
    good = (value_after == value) & (~is_won | (left_after < left) | source.layered)
    origins, targets, haste = origins[good], targets[good], np.where(is_won, left_after, -left_after)[good]
    _, places, sharers = np.unique(targets, return_inverse=True, return_counts=True)
    # Best is a state that is in the strategy already, and next one that many others can use too.
    order = np.lexsort((targets, -sharers[places], haste, ~included[targets], origins))
    return np.asarray(np.column_stack([origins, targets])[order][np.unique(origins[order], return_index=True)[1]])


class Strategy(NamedTuple):
    player: str
    ids: Array  # ascending
    edges: Array  # [edge, (source, target)]: the player's one move in each state, and every reply


def strategy(source: Source, player: str | None = None, root: Any = None) -> Strategy:
    """Returns a player's strategy from `root`, which is a position, and by default the start."""
    require(source, "a strategy", Need.VALUES)
    root = source.game.start if root is None else root
    if player is None:
        player = "O" if source.evaluate(root).value == "O" else "X"
    player = choose(str(player), PLAYERS, "player")
    included, reached = np.zeros(source.summary["states"], bool), np.array([source.find(root)])
    included[reached], edges = True, []
    while len(reached):
        found = []
        for states in np.split(reached, range(_STATES_AT_ONCE, len(reached), _STATES_AT_ONCE)):
            origins, targets = (column.to_numpy() for column in source.edges_from(states, ["source", "target"]).columns)
            movers = to_numpy(source.take("states", states, ["to_move"])[0])
            own = movers[np.searchsorted(states, origins)] == SIGNS[player]
            picked = [_chosen(source, player, origins[own], targets[own], included)] if own.any() else []
            edges.append(np.concatenate([np.column_stack([origins, targets])[~own], *picked]))
            new = edges[-1][:, 1]
            found.append(np.unique(new[~included[new]]))
            included[found[-1]] = True
        reached = np.sort(np.concatenate(found))
    return Strategy(player, np.flatnonzero(included), np.concatenate(edges))
