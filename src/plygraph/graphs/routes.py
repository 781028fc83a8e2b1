"""Finds moves that reach a position, from the graph's edges."""

import itertools
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from plygraph.games.board_game import with_placing
from plygraph.games.game import Game
from plygraph.games.reachability import moves_to
from plygraph.graphs.source import BATCH, Source
from plygraph.graphs.view import view_of
from plygraph.graphs.whole_graph import read_edges
from plygraph.support.arrays import Array

_WEIGHED_EDGES = 20_000_000  # all are held in memory, to find the fewest blunders
_CLEANEST = WeakKeyDictionary[Source, Array]()


def _parent(source: Source, state: int) -> int:
    """Returns a state in the ply before that leads to this one."""
    rows = source.rows("edges", source.ply_of(state) - 1)
    for start in range(0, len(rows), BATCH):
        edges = source.read("edges", rows[start : start + BATCH], ["source", "target"])
        if len(found := np.flatnonzero(edges["target"].to_numpy() == state)):
            return int(edges["source"][found[0]].as_py())
    raise AssertionError(f"state {state} has no parent")


def _cleanest_parents(source: Source) -> Array:
    """Returns, for each state, the one before it on a way that has the fewest blunders, and then the fewest moves."""
    from scipy.sparse import csgraph

    if source not in _CLEANEST:
        graph, values = read_edges(source), view_of(source).all_values()
        is_blunder = values[graph.source] != values[graph.target]
        costs = graph.matrix(np.where(is_blunder, graph.states + 1, 1))  # one blunder outweighs any number of moves
        costs.sort_indices()  # which settles ties
        _CLEANEST[source] = csgraph.dijkstra(costs, indices=0, return_predecessors=True)[1]
    return _CLEANEST[source]


def _real_moves(game: Game, steps: list[Any], position: Any) -> list[str]:
    """Returns moves through the states of `steps`. On a board they make the very position, and not a symmetric one."""

    def may_lead_there(after: Any) -> bool:
        return not game.only_places or not (after.x & ~position.x or after.o & ~position.o)

    plays: dict[Any, list[str]] = {game.start: []}
    for least in steps:
        onward: dict[Any, list[str]] = {}
        for before, play in itertools.islice(plays.items(), None if game.board else 1):
            for move, after in game.moves(before).items():
                if after not in onward and may_lead_there(after) and game.canonical(after) == least:
                    onward[after] = [*play, game.as_typed(before, move)]
        plays = onward
    return plays[position] if position in plays else next(iter(plays.values()))


def play_to(source: Source, position: Any, cleanly: bool = False) -> list[str]:
    """Returns the fewest moves that reach a position. `cleanly` puts the fewest blunders first, in a small graph."""
    game = source.game
    cleanly = cleanly and source.summary["complete"] and source.summary["edges"] <= _WEIGHED_EDGES
    if game.only_places and not cleanly:
        placing = with_placing(game)
        return placing.written(moves_to(placing, position), placing.first_ply).split()
    states = [source.find(position)]
    while states[-1]:
        states.append(int(_cleanest_parents(source)[states[-1]]) if cleanly else _parent(source, states[-1]))
    return _real_moves(game, [*map(source.position_of, states[-2::-1])], position)
