"""Graphs that are listed by a plain search: any game at all, an opening, a proof's cases, or one made by hand."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

import numpy as np
import pyarrow as pa

from plygraph.games.game import Game
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.graphs.in_memory import InMemoryGraph, LazyRows, Makers
from plygraph.graphs.named_games import StoredGame
from plygraph.graphs.schema import SCHEMAS, SIGN_COLUMNS, schema_without_cells
from plygraph.graphs.summary import plain_facts, summary_of
from plygraph.solvers.digraph import Digraph, offsets, runs
from plygraph.solvers.game_graph import GameGraph
from plygraph.support.arrays import Array

Node = TypeVar("Node", bound=Hashable)
Columns = Mapping[str, Callable[[Sequence[Node]], Sequence[Any]]]


class _Search(Generic[Node]):
    """Numbers the nodes that `moves` reaches from `start`, breadth first. `arrange` puts each ply in order.

    It stops after `depth` moves, or before the ply that would bring it over `most` nodes.
    """

    def __init__(
        self,
        start: Node,
        moves: Callable[[Node], Mapping[str, Node]],
        arrange: Callable[[Iterable[Any]], list[Any]],
        depth: float,
        most: float = math.inf,
    ) -> None:
        self.nodes, self.ids, self.states_per_ply = [start], {start: 0}, [1]
        self.names: list[list[str]] = []  # of each edge's moves
        self.is_cut_by_size, self.is_layered = False, True
        degrees, targets, frontier = list[int](), list[int](), [start]
        while frontier and len(self.states_per_ply) <= depth:
            edges = [_names_by_child(moves(node)) for node in frontier]
            frontier = arrange(dict.fromkeys(child for own in edges for child in own if child not in self.ids))
            first = len(self.nodes)
            if first + len(frontier) > most:
                self.is_cut_by_size = True
                break
            self.nodes += frontier
            self.ids.update((node, state) for state, node in enumerate(frontier, first))
            if frontier:
                self.states_per_ply.append(len(frontier))
            for own in edges:
                degrees.append(len(own))
                targets += [self.ids[child] for child in own]
                self.names += own.values()
                self.is_layered &= all(self.ids[child] >= first for child in own)
        degrees += [0] * (len(self.nodes) - len(degrees))
        multiplicity = np.array([len(names) for names in self.names], np.int32)
        self.graph = Digraph(offsets(np.array(degrees)), np.array(targets, np.int32), multiplicity)

    def move_columns(self, edges: Array) -> Makers:
        return {
            "move": lambda: [self.names[edge][0] for edge in edges.tolist()],
            "other_moves": lambda: [" ".join(self.names[edge][1:]) for edge in edges.tolist()],
        }


def _names_by_child(moves: Mapping[str, Node]) -> dict[Node, list[str]]:
    names: dict[Node, list[str]] = {}
    for name, child in moves.items():
        names.setdefault(child, []).append(name)
    return names


def _signs(words: Iterable[str | None]) -> Array:
    return np.array([UNFINISHED if word is None else SIGNS[word] for word in words], np.int8)


def with_movers_and_outcomes(edges: Digraph, game: Game, positions: Sequence[Any]) -> GameGraph:
    """Returns the graph of a game, given its edges and the position of each state."""
    outcomes = [game.outcome(position) for position in positions]
    movers = [None if over else game.mover(position) for position, over in zip(positions, outcomes, strict=True)]
    return GameGraph(edges.first, edges.target, edges.multiplicity, _signs(movers), _signs(outcomes))


class EnumeratedGraph(InMemoryGraph):
    """Lists and solves any game through the interface of `Game` alone. Its states are in order of discovery."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def _search(self) -> _Search[Any]:
        game = self.game

        def moves(position: Any) -> dict[str, Any]:
            return {name: game.canonical(child) for name, child in game.moves(position).items()}

        return _Search(game.canonical(game.start), moves, list, math.inf if game.depth is None else game.depth)

    @cached_property
    def graph(self) -> GameGraph:
        return with_movers_and_outcomes(self._search.graph, self.game, self._search.nodes)

    @property
    def states_per_ply(self) -> list[int]:
        return self._search.states_per_ply

    @cached_property
    def is_complete(self) -> bool:
        has_moves = np.diff(self.graph.first) > 0
        return bool((has_moves | (self.graph.outcomes != UNFINISHED)).all())

    @property
    def is_reduced(self) -> bool:
        return type(self.game).canonical is not Game.canonical

    def further_keys(self) -> dict[str, Any]:
        return {"puzzle": self.game.is_puzzle}

    def find(self, position: Any) -> int:
        if (state := self._search.ids.get(self.game.canonical(position))) is None:
            raise self.not_reached(position)
        return state

    def boards(self, ids: Array) -> list[str]:
        return [self.game.spell(self._search.nodes[state]) for state in ids.tolist()]

    def move_columns(self, edges: Array) -> Makers:
        return self._search.move_columns(edges)


class ListedGraph(LazyRows, Generic[Node]):
    """A graph that is not solved here, but is given its columns. Its nodes are in order of distance, and then sorted.

    `columns` gives each column of `states` and `values` as a function of some nodes, which is asked only of those that
    are read. The listing stops after `depth` moves, or before the ply that would bring it over `most` nodes.
    """

    def __init__(
        self,
        game: Game | str,
        start: Node,
        moves: Callable[[Node], Mapping[str, Node]],
        columns: Columns[Node],
        depth: float = math.inf,
        most: float = math.inf,
        **facts: Any,
    ) -> None:
        """Lists the graph. If `game` is only a name, a position is an id. `facts` are further keys of the summary."""
        self.game = StoredGame(self, {"name": game}) if isinstance(game, str) else game
        self._columns, self._facts = columns, facts
        self._search = search = _Search(start, moves, sorted, depth, most)
        self.graph, self.nodes, self.is_cut_by_size = search.graph, search.nodes, search.is_cut_by_size

    def further_keys(self) -> dict[str, Any]:
        """Returns the keys with which the summary ends."""
        return self._facts

    @cached_property
    def summary(self) -> dict[str, Any]:
        facts, sizes = plain_facts(self.name, is_reduced=False), self._search.states_per_ply
        summary = summary_of(facts, sizes, len(self.graph.target), positions=None, results=None, cyclic=None)
        return summary | {"complete": "value" in self._columns} | self.further_keys()

    @property
    def layered(self) -> bool:
        return self._search.is_layered

    @property
    def plies(self) -> range:
        first = self.game.ply_of(self.nodes[0]) or 0
        return range(first, first + len(self._search.states_per_ply))

    @property
    def first_edges(self) -> Array:
        return self.graph.first

    def schema(self, table: str) -> pa.Schema:
        if table == "edges":
            return schema_without_cells(table, shares_edges=False)
        return pa.schema(field for field in SCHEMAS[table] if field.name in ("id", "ply", *self._columns))

    def state_columns(self, ids: Array) -> Makers:
        def given(name: str) -> Any:
            column = self._columns[name]([self.nodes[state] for state in ids.tolist()])
            return _signs(column) if name in SIGN_COLUMNS else column

        return {"ply": lambda: self.plies_of(ids), **{name: partial(given, name) for name in self._columns}}

    def edge_columns(self, ids: Array) -> Makers:
        edges = runs(self.graph.first, ids)
        return {
            "target": lambda: self.graph.target[edges],
            "multiplicity": lambda: self.graph.multiplicity[edges],
            **self._search.move_columns(edges),
        }


def each(function: Callable[[Node], Any]) -> Callable[[Sequence[Node]], list[Any]]:
    """Makes a column from a function of one node."""
    return lambda nodes: list(map(function, nodes))
