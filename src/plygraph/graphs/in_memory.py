"""Sources whose rows are made from arrays, and only when they are read."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.games.game import Evaluation
from plygraph.games.outcomes import NAMES, UNFINISHED
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.graphs.summary import Results, count_signs, plain_facts, summary_of, with_play
from plygraph.solvers.digraph import offsets, runs
from plygraph.solvers.game_graph import GameGraph
from plygraph.support.arrays import Array

if TYPE_CHECKING:
    import pyarrow as pa

Makers = Mapping[str, Callable[[], Any]]  # for each column, a function that gives it as `schema.make_table` takes it


class LazyRows(Source):
    """It makes only the rows and columns that are asked for, so the tables may be larger than memory."""

    @property
    @abstractmethod
    def first_edges(self) -> Array:
        """The row of each state's first edge, and then the number of edges."""

    @abstractmethod
    def state_columns(self, ids: Array) -> Makers:
        """Returns the columns of `states` and `values` for these states, but for `id`."""

    @abstractmethod
    def edge_columns(self, ids: Array) -> Makers:
        """Returns the columns of the edges out of these states, but for `source`."""

    def edges_per_ply(self) -> list[int]:
        return list(np.diff(self.first_edges[self._first_states]).tolist())

    def plies_of(self, ids: Array) -> Array:
        return self.plies.start + np.searchsorted(self._ply_ends, ids, "right")

    @cached_property
    def _ply_ends(self) -> Array:
        return np.array(self._first_states[1:])

    def _table(self, table: str, rows: int, makers: Makers, columns: Sequence[str]) -> "pa.Table":
        from plygraph.graphs.schema import make_table

        return make_table(self.schema(table), rows, {column: makers[column]() for column in columns})

    def take(self, table: str, ids: Array, columns: Sequence[str]) -> "pa.Table":
        if table == "values":
            require(self, "the table of values", Need.VALUES)
        ids = np.asarray(ids, np.int64)
        return self._table(table, len(ids), {"id": lambda: ids, **self.state_columns(ids)}, columns)

    def edges_from(self, ids: Array, columns: Sequence[str]) -> "pa.Table":
        ids = np.asarray(ids, np.int64)
        degrees = self.first_edges[ids + 1] - self.first_edges[ids]
        makers = {"source": lambda: ids.repeat(degrees), **self.edge_columns(ids)}
        return self._table("edges", int(degrees.sum()), makers, columns)

    def read(self, table: str, rows: range, columns: Sequence[str]) -> "pa.Table":
        if table != "edges":
            return self.take(table, np.arange(rows.start, rows.stop), columns)
        if not rows:
            return self.edges_from(np.arange(0), columns)
        first, last = np.searchsorted(self.first_edges, [rows[0], rows[-1]], "right") - 1
        edges = self.edges_from(np.arange(first, last + 1), columns)
        return edges.slice(rows.start - self.first_edges[first], len(rows))


def play_columns(graph: GameGraph | None, ids: Array) -> Makers:
    """Returns the columns of `values` that need the whole graph in memory. Without the graph, they are null."""

    def chance(side: int) -> Array | None:
        return None if graph is None or graph.random_chances is None else graph.random_chances[ids, side]

    return {
        "p_x": lambda: chance(0),
        "p_o": lambda: chance(1),
        "p_draw": lambda: chance(2),
        "p_reach": lambda: None if graph is None or graph.random_reach is None else graph.random_reach[ids],
        "paths": lambda: None if graph is None or graph.sequences is None else graph.sequences[ids],
    }


class InMemoryGraph(LazyRows):
    """A game without cells that is listed as a GameGraph. Its values, its summary and its rows all follow from that."""

    @property
    @abstractmethod
    def graph(self) -> GameGraph: ...

    @property
    @abstractmethod
    def states_per_ply(self) -> list[int]: ...

    @property
    @abstractmethod
    def is_complete(self) -> bool:
        """Whether no unfinished play is cut off by `depth`."""

    @property
    @abstractmethod
    def is_reduced(self) -> bool:
        """Whether a state may stand for several positions."""

    @abstractmethod
    def boards(self, ids: Array) -> list[str]:
        """Returns the column `board` for these states."""

    @abstractmethod
    def move_columns(self, edges: Array) -> Makers:
        """Returns the columns `move` and `other_moves` for these edges."""

    @property
    def first_edges(self) -> Array:
        return self.graph.first

    @property
    def plies(self) -> range:
        return range(self.game.first_ply, self.game.first_ply + len(self.states_per_ply))

    @cached_property
    def _first_states(self) -> list[int]:
        return list(offsets(np.array(self.states_per_ply)).tolist())

    @property
    def layered(self) -> bool:
        return self._is_layered

    @cached_property
    def _is_layered(self) -> bool:
        plies = np.arange(len(self.states_per_ply), dtype=np.int32).repeat(self.states_per_ply)
        return bool((plies[self.graph.target] > plies[self.graph.source]).all())

    def evaluate(self, position: Any) -> Evaluation:
        require(self, "judging a position", Need.VALUES)
        state = self.find(position)
        left = int(self.graph.plies_to_end[state])
        return Evaluation(NAMES[int(self.graph.values[state])], left if left >= 0 else None)

    def _results(self) -> Results:
        graph, endings = self.graph, count_signs(self.graph.outcomes)
        results = Results(
            start=self.evaluate(self.game.start),
            good_openings=self.good_openings(),
            longest_win=int(graph.plies_to_end[graph.values != 0].max()) if graph.values.any() else None,
            states=count_signs(graph.values),
            endings=endings,
            final_positions=None if self.is_reduced else endings,
        )
        return with_play(results, graph)

    @abstractmethod
    def further_keys(self) -> dict[str, Any]:
        """Returns the keys with which the summary ends."""

    @cached_property
    def summary(self) -> dict[str, Any]:
        graph = self.graph
        summary = summary_of(
            plain_facts(self.name, self.is_reduced),
            self.states_per_ply,
            edges=len(graph.target),
            positions=None if self.is_reduced else graph.states,
            results=self._results() if self.is_complete else None,
            cyclic=graph.has_cycle,
        )
        return summary | {"layered": self.layered} | self.further_keys()

    def schema(self, table: str) -> "pa.Schema":
        from plygraph.graphs.schema import schema_without_cells

        return schema_without_cells(table, self.graph.shares_edges)

    def state_columns(self, ids: Array) -> Makers:
        graph = self.graph
        return {
            "ply": lambda: self.plies_of(ids),
            "board": lambda: self.boards(ids),
            "to_move": lambda: np.where(graph.outcomes[ids] == UNFINISHED, graph.movers[ids], UNFINISHED),
            "outcome": lambda: graph.outcomes[ids],
            "positions": lambda: None if self.is_reduced else np.ones(len(ids), np.int64),
            "value": lambda: graph.values[ids],
            "plies_to_end": lambda: graph.plies_to_end[ids],
            **play_columns(graph, ids),
        }

    def edge_columns(self, ids: Array) -> Makers:
        edges = runs(self.graph.first, ids)
        return {
            "target": lambda: self.graph.target[edges],
            "multiplicity": lambda: self.graph.multiplicity[edges],
            **self.move_columns(edges),
        }
