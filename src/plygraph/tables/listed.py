"""A small graph that is listed in Python: an opening, a proof's cases, or one that is made by hand."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import pyarrow as pa

from plygraph.game.presenter import Game
from plygraph.tables.by_id import ById
from plygraph.tables.schema import SCHEMAS
from plygraph.tables.source import Source

Node = TypeVar("Node", bound=Hashable)
Columns = Mapping[str, Callable[[Sequence[Node]], Sequence[Any]]]

_EDGES = pa.schema({"source": pa.int64(), "target": pa.int64(), "move": pa.string(), "multiplicity": pa.int64()})
_WORDS = ("to_move", "outcome", "value")


class Listed(Source, Generic[Node]):
    """The nodes that `moves` reaches from `start`, in order of distance and then of themselves.

    `columns` gives each column of `states` and `values` as a function of some nodes, which is asked only of those that
    are read. The listing stops after `depth` moves, or before the ply that would bring it over `most` nodes.
    """

    def __init__(
        self,
        game: Game | str,
        start: Node,
        moves: Callable[[Node], Mapping[str, Node]],
        columns: Columns[Node],
        depth: float = float("inf"),
        most: float = float("inf"),
        **summary: Any,
    ) -> None:
        """Given only a name for a game, it is presented by id."""
        self.game = ById(self, {"name": game}) if isinstance(game, str) else game
        self.nodes, self.is_cut_by_size = [start], False
        self._columns, self._facts = columns, {"symmetry": "none", "symmetry_order": 1, **summary}
        self._sizes, self._edges_per_ply, self._layered = [1], list[int](), True
        self._edges: list[dict[str, Any]] = []
        ids = {start: 0}
        while len(self._edges_per_ply) < min(len(self._sizes), depth):
            made = {ids[node]: moves(node) for node in self.nodes[-self._sizes[-1] :]}
            new: list[Any] = sorted({node for children in made.values() for node in children.values()} - ids.keys())
            if len(ids) + len(new) > most:
                self.is_cut_by_size = True
                break
            first = len(ids)
            ids.update((node, state) for state, node in enumerate(new, first))
            edges = [edge for source, children in made.items() for edge in _edges(source, children, ids)]
            self._layered &= all(edge["target"] >= first for edge in edges)
            self._edges += edges
            self._edges_per_ply.append(len(edges))
            self.nodes += new
            self._sizes += [len(new)] if new else []

    @property
    def summary(self) -> dict[str, Any]:
        counts = {"states": len(self.nodes), "edges": len(self._edges), "states_per_ply": self._sizes}
        return {"complete": "value" in self._columns, **counts, **self._facts}

    @property
    def layered(self) -> bool:
        return self._layered

    @property
    def plies(self) -> range:
        first = self.game.ply_of(self.nodes[0]) or 0
        return range(first, first + len(self._sizes))

    def edges_per_ply(self) -> list[int]:
        return [*self._edges_per_ply, 0][: len(self._sizes)]

    def schema(self, table: str) -> pa.Schema:
        if table == "edges":
            return _EDGES
        return pa.schema(field for field in SCHEMAS[table] if field.name in ("id", "ply", *self._columns))

    def _column(self, name: str, rows: range) -> pa.Array:
        if name in ("id", "ply"):
            return pa.array(rows if name == "id" else map(self.ply_of, rows), pa.int64())
        values = self._columns[name](self.nodes[rows.start : rows.stop])
        return pa.array(values, pa.string()).dictionary_encode() if name in _WORDS else pa.array(values)

    def read(self, table: str, rows: range, columns: Sequence[str]) -> pa.Table:
        if table == "edges":
            return pa.Table.from_pylist(self._edges[rows.start : rows.stop], _EDGES).select(list(columns))
        return pa.table({name: self._column(name, rows) for name in columns})


def _edges(source: int, children: Mapping[str, Node], ids: Mapping[Node, int]) -> list[dict[str, Any]]:
    """One for each node that the moves reach, named by the first move that does."""
    names = {node: move for move, node in reversed(list(children.items()))}
    counted = Counter(children.values()).items()
    return [{"source": source, "target": ids[node], "move": names[node], "multiplicity": n} for node, n in counted]


def each(function: Callable[[Node], Any]) -> Callable[[Sequence[Node]], list[Any]]:
    """A column, from a function of one node."""
    return lambda nodes: list(map(function, nodes))
