"""A graph, or a part of one, as networkx holds it."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.tables.frames import frame
from plygraph.tables.schema import SCHEMAS, schema_of
from plygraph.tables.view import View
from plygraph.text.errors import TooLargeError

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

EDGE_LIMIT = 1_000_000  # networkx holds an edge in about 400 bytes, and its XML writers in ten times that


def to_networkx(
    view: View,
    plies: Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    own: "Mapping[str, pd.DataFrame] | None" = None,
) -> "nx.DiGraph[int]":
    """A DiGraph on state ids, with the tables' columns as attributes. A null is left out.

    `own` has the user's copies of `states` and `edges`, whose further columns are attributes too.
    """
    import networkx as nx

    source = view.source
    layers = [layer for layer in view.layers if plies is None or view.ply(layer) in plies]
    if view.chosen is None and plies is None:
        count = source.summary["edges"]
    else:
        count = sum(view.edge_counts[layer] for layer in layers if layer + 1 in layers)
    if count > EDGE_LIMIT:
        raise TooLargeError(
            f"{view.game.name} is too large to export: {count:,} edges, and the limit is {EDGE_LIMIT:,}. "
            "Take a part with --after and --depth (after= and depth= in Python)."
        )
    graph: nx.DiGraph[int] = nx.DiGraph(name=view.game.name, symmetry=source.summary["symmetry"])
    ids = {layer: view.ids(layer) for layer in layers}
    for layer in layers:
        states = frame(source, "states", [view.ply(layer)], columns).loc[ids[layer]]
        graph.add_nodes_from((row.pop("id"), row) for row in _records(states))
    for layer in (layer for layer in layers if layer + 1 in layers):
        edges = frame(source, "edges", [view.ply(layer)], columns)
        edges = edges[np.isin(edges["source"], ids[layer])]
        graph.add_edges_from((row.pop("source"), row.pop("target"), row) for row in _records(edges))
    for table, rows in (own or {}).items():
        keys = ["id"] if table == "states" else ["source", "target"]
        stored = {
            name
            for each in SCHEMAS
            for name in schema_of(source.game, each).names
            if (each == "edges") == (table == "edges")
        }
        added = [column for column in rows.columns if column not in stored]
        if added:
            rows = rows.assign(id=rows.index) if table == "states" else rows
            items: Any = graph.nodes if table == "states" else graph.edges
            for row in _records(rows[[*keys, *added]]):
                item = row.pop("id") if table == "states" else (row.pop("source"), row.pop("target"))
                if item in items:
                    items[item].update(row)
    return graph


def _records(table: Any) -> list[dict[str, Any]]:
    def is_null(value: Any) -> bool:
        return value is None or (isinstance(value, float) and math.isnan(value))

    return [{key: value for key, value in row.items() if not is_null(value)} for row in table.to_dict("records")]
