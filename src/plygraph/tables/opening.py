"""The first moves of a game as a graph of their own, so that they can be shown without enumerating the rest."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import pyarrow as pa

from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.symmetry import group_of
from plygraph.tables.source import Source


class Opening(Source):
    """States are in the order that the whole graph gives them. `values_of` is asked only for those that are read."""

    def __init__(
        self, game: Game, root: Position, depth: int, most: int, values_of: Callable[[Sequence[Position]], list[str]]
    ) -> None:
        """It goes `depth` moves on from the root, or fewer if one more would bring it over `most` states."""
        self.game, self.root, self._values_of, group = game, root, values_of, group_of(game)
        layer = [group.canonical(root)]
        self._positions, self._sizes, self._edges_per_ply = list(layer), [1], list[int]()
        self._edges: list[dict[str, int]] = []
        self.is_deep_enough = True
        for _ in range(depth):
            children = [Counter(group.canonical(game.after(each, move)) for move in game.legal(each)) for each in layer]
            first, layer = len(self._positions), sorted(set().union(*children))
            self.is_deep_enough = first + len(layer) <= most
            if not layer or not self.is_deep_enough:
                break
            ids = {child: state for state, child in enumerate(layer, first)}
            for source, counted in enumerate(children, first - len(children)):
                self._edges += [{"source": source, "target": ids[c], "multiplicity": n} for c, n in counted.items()]
            self._positions += layer
            self._sizes.append(len(layer))
            self._edges_per_ply.append(sum(map(len, children)))

    @property
    def summary(self) -> dict[str, Any]:
        group = group_of(self.game)
        counts = {"states": len(self._positions), "edges": len(self._edges), "states_per_ply": self._sizes}
        return {"complete": True, "symmetry": group.kind, "symmetry_order": group.order, **counts}

    @property
    def plies(self) -> range:
        return range(self.root.ply, self.root.ply + len(self._sizes))

    def edges_per_ply(self) -> list[int]:
        return [*self._edges_per_ply, 0]

    def _column(self, name: str, rows: range) -> pa.Array:
        positions = self._positions[rows.start : rows.stop]
        if name == "board":
            return pa.array(map(self.game.spell, positions))
        words = self._values_of(positions) if name == "value" else list(map(self.game.outcome, positions))
        return pa.array(words, pa.string()).dictionary_encode()

    def read(self, table: str, rows: range, columns: Sequence[str]) -> pa.Table:
        if table == "edges":
            return pa.Table.from_pylist(self._edges[rows.start : rows.stop]).select(list(columns))
        return pa.table({name: self._column(name, rows) for name in columns})
