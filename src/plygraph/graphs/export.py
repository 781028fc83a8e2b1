"""A graph, or a part of one, as networkx holds it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.graphs.frames import frame_by_id
from plygraph.graphs.schema import SCHEMAS
from plygraph.graphs.view import View
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

EDGE_LIMIT = 1_000_000  # networkx holds an edge in about 400 bytes, and a file in about 200
_ROWS_AT_ONCE = 20_000

Record = dict[str, Any]


def check_size(view: View, layers: Sequence[int]) -> None:
    kept = set(layers)
    count = view.back_edge_count + sum(view.link_counts[layer] for layer in layers if layer + 1 in kept)
    if count > EDGE_LIMIT:
        raise TooLargeError(
            f"{view.source.name} is too large to export: {count:,} edges, and the limit is {EDGE_LIMIT:,}. "
            "Take a part with --after and --depth (after= and depth= in Python)."
        )


def _ids_in(view: View, layers: Sequence[int]) -> Array:
    return np.concatenate([np.empty(0, int), *map(view.ids, layers)])


def _in_batches(ids: Array) -> Iterator[Array]:
    """Yields the ids in their order, in batches within which they ascend, as a source needs."""
    for run in np.split(ids, np.flatnonzero(np.diff(ids) < 0) + 1):
        for start in range(0, len(run), _ROWS_AT_ONCE):
            yield run[start : start + _ROWS_AT_ONCE]


def state_records(view: View, layers: Sequence[int], columns: Sequence[str] | None = None) -> Iterator[Record]:
    for ids in _in_batches(_ids_in(view, layers)):
        states = frame_by_id(view.source, "states", ids, columns)
        yield from _records(states.astype(dict.fromkeys({"plies_to_end", "positions"} & set(states), "Int64")))


def edge_records(view: View, layers: Sequence[int], columns: Sequence[str] | None = None) -> Iterator[Record]:
    included = _ids_in(view, layers)
    sources = included if view.depth is None else _ids_in(view, [layer for layer in layers if layer < view.depth])
    for ids in _in_batches(sources):
        edges = frame_by_id(view.source, "edges", ids, columns)
        yield from _records(edges[np.isin(edges["target"], included)])


def to_networkx(
    view: View,
    plies: Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    own: "Mapping[str, pd.DataFrame] | None" = None,
) -> "nx.DiGraph[int]":
    """Returns a DiGraph on state ids, with the tables' columns as attributes.

    `own` has the user's copies of `states` and `edges`, whose further columns are attributes too.
    """
    import networkx as nx

    source = view.source
    layers = [layer for layer in view.layers if plies is None or view.ply(layer) in plies]
    check_size(view, layers)
    graph: nx.DiGraph[int] = nx.DiGraph(name=view.source.name, symmetry=source.summary["symmetry"])
    graph.add_nodes_from((row.pop("id"), row) for row in state_records(view, layers, columns))
    graph.add_edges_from((row.pop("source"), row.pop("target"), row) for row in edge_records(view, layers, columns))
    for table, rows in (own or {}).items():
        keys = ["id"] if table == "states" else ["source", "target"]
        stored = {
            name for each in SCHEMAS for name in source.schema(each).names if (each == "edges") == (table == "edges")
        }
        added = [column for column in rows.columns if column not in stored and (table, column) != ("edges", "move")]
        if added:
            rows = rows.assign(id=rows.index) if table == "states" else rows
            items: Any = graph.nodes if table == "states" else graph.edges
            for row in _records(rows[[*keys, *added]]):
                item = row.pop("id") if table == "states" else (row.pop("source"), row.pop("target"))
                if item in items:
                    items[item].update(row)
    return graph


def _records(table: Any) -> Iterator[Record]:
    """Yields each row as a dict, without its nulls."""

    def is_null(value: Any) -> bool:
        return value is None or (isinstance(value, float) and math.isnan(value))

    for start in range(0, len(table), _ROWS_AT_ONCE):
        for row in table.iloc[start : start + _ROWS_AT_ONCE].to_dict("records"):
            yield {key: value for key, value in row.items() if not is_null(value)}
