"""A graph, or a part of one, for other tools: networkx, GraphML, GEXF and Graphviz."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.runtime.files import replacing
from plygraph.tables.frames import frame
from plygraph.tables.view import View
from plygraph.text.errors import TooLargeError, VariantError

if TYPE_CHECKING:
    import networkx as nx

EDGE_LIMIT = 1_000_000  # networkx holds an edge in about 400 bytes, and its XML writers in ten times that


def to_networkx(
    view: View, plies: Sequence[int] | None = None, columns: Sequence[str] | None = None
) -> "nx.DiGraph[int]":
    """A DiGraph on state ids, with the tables' columns as attributes. A null is left out."""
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
    return graph


def _records(table: Any) -> list[dict[str, Any]]:
    # A null word comes out of pandas as NaN, the one value that differs from itself.
    return [{key: value for key, value in row.items() if value == value} for row in table.to_dict("records")]


def _write_dot(graph: "nx.DiGraph[int]", path: Path) -> None:
    def quoted(value: object) -> str:
        # DOT has no way to write a backslash before a quote, so only those are doubled.
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", str(value)).replace('"', '\\"') + '"'

    def attributes(data: dict[str, Any]) -> str:
        return ", ".join(f"{key}={quoted(value)}" for key, value in data.items())

    with path.open("w", encoding="utf-8") as file:
        file.write(f"digraph {quoted(graph.name)} {{\n  symmetry={quoted(graph.graph['symmetry'])};\n")
        for node, data in graph.nodes(data=True):
            file.write(f"  {node} [{attributes({'label': data['board'], **data})}];\n")
        file.writelines(f"  {one} -> {other} [{attributes(data)}];\n" for one, other, data in graph.edges(data=True))
        file.write("}\n")


def writer_for(path: Path) -> Callable[["nx.DiGraph[int]", Path], None]:
    import networkx as nx

    writers: dict[str, Any] = {".graphml": nx.write_graphml, ".gexf": nx.write_gexf, ".dot": _write_dot}
    if path.suffix.lower() not in writers:
        raise VariantError(f"{path}: can't tell the format. End the name with {', '.join(writers)}.")

    def write(graph: "nx.DiGraph[int]", path: Path) -> None:
        with replacing(path) as temporary:
            writers[path.suffix.lower()](graph, temporary)

    return write
