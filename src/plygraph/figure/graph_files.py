"""A graph as a file for Gephi, Cytoscape or Graphviz. GEXF and GraphML carry the balloon's places and its colours."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from networkx.readwrite.gexf import GEXFWriter

from plygraph.figure.theme import LIGHT, painted
from plygraph.layout import balloon
from plygraph.runtime.files import replacing
from plygraph.tables.export import to_networkx
from plygraph.tables.view import View
from plygraph.text.errors import VariantError

_LEAF = 10.0  # the radius of a leaf's disc, at which Gephi shows it well
_SIZE = 0.8 * _LEAF


def _dressed(graph: "nx.DiGraph[int]", view: View) -> Iterator[tuple[dict[str, Any], dict[str, float], dict[str, int]]]:
    """Gives edges weights and nodes labels. Yields each node's attributes, its place with y upwards, and its colour."""
    for *_, edge in graph.edges(data=True):
        edge["weight"] = float(edge["multiplicity"])
    tree = balloon.spanning_tree(view)
    ids, points = balloon.balloon(view, tree).coordinates
    places = np.round(points.astype(float) * (_LEAF, -_LEAF), 3).tolist()
    colours = np.rint(255 * painted(tree.values, LIGHT.fills)).astype(int).tolist()
    for state, place, colour in zip(ids.tolist(), places, colours, strict=True):
        node = graph.nodes[state]
        node["label"] = node["board"]
        yield node, dict(zip("xy", place, strict=True)), dict(zip("rgb", colour, strict=False))


def _write_graphml(graph: "nx.DiGraph[int]", view: View, path: Path) -> None:
    for node, place, colour in _dressed(graph, view):
        node.update(place | colour | {"size": _SIZE})
    writer: Any = nx.GraphMLWriter()
    writer.add_graph_element(graph)
    body = writer.xml.find("graph")
    body[:] = sorted(body, key=lambda part: part.tag != "data")  # Cytoscape gives late data to the last edge
    with path.open("wb") as file:
        writer.dump(file)


def _write_gexf(graph: "nx.DiGraph[int]", view: View, path: Path) -> None:
    for node, place, colour in _dressed(graph, view):
        node["viz"] = {"position": place | {"z": 0.0}, "color": colour | {"a": 1.0}, "size": _SIZE}
    writer: Any = GEXFWriter()
    writer.add_graph(graph)
    writer.graph_element.attrib.pop("name", None)  # the schema has no place for it but the description
    meta = writer.xml.find("meta")
    meta.append(meta.makeelement("description", {}))
    meta[-1].text = f"{graph.name}; symmetry: {graph.graph['symmetry']}"
    with path.open("wb") as file:
        writer.write(file)


def _write_dot(graph: "nx.DiGraph[int]", _: View, path: Path) -> None:
    def quoted(value: object) -> str:
        # DOT has no way to write a backslash before a quote, so only those are doubled.
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", str(value)).replace('"', '\\"') + '"'

    def attributes(data: dict[str, Any]) -> str:
        return ", ".join(f"{key}={quoted(value)}" for key, value in data.items())

    with path.open("w", encoding="utf-8") as file:
        file.write(f"digraph {quoted(graph.name)} {{\n  graph [symmetry={quoted(graph.graph['symmetry'])}];\n")
        for node, data in graph.nodes(data=True):
            file.write(f"  {node} [{attributes({'label': data['board'], **data})}];\n")
        file.writelines(f"  {one} -> {other} [{attributes(data)}];\n" for one, other, data in graph.edges(data=True))
        file.write("}\n")


_WRITERS: dict[str, Callable[["nx.DiGraph[int]", View, Path], None]] = {
    ".graphml": _write_graphml,
    ".gexf": _write_gexf,
    ".dot": _write_dot,
}


def check_format(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise VariantError(f"{path}: can't tell the format. End the name with {', '.join(_WRITERS)}.")


def write_graph(view: View, path: Path) -> None:
    graph = to_networkx(view)
    with replacing(path) as temporary:
        _WRITERS[path.suffix.lower()](graph, view, temporary)
