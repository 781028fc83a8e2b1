"""A graph as a file for Gephi, Cytoscape or Graphviz, written a row at a time.

GEXF and GraphML carry the balloon's places and its colours.

networkx has writers for both, but they hold the whole graph and its XML in memory. For the 166,000 edges of
`hyperbolic`, those of networkx 3.6 (without lxml) take 19 s and 760 to 930 MiB more memory. These take 2 to 5 s and
under 20 MiB, and a graph may have six times as many edges.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pyarrow as pa

from plygraph.figures.balloon import layout as balloon
from plygraph.figures.canvas.theme import LIGHT, painted
from plygraph.graphs.export import Record, check_size, edge_records, state_records
from plygraph.graphs.schema import ID_COLUMNS
from plygraph.graphs.view import View
from plygraph.support.errors import VariantError
from plygraph.support.files import replacing

_LEAF = 10.0  # the radius of a leaf's disc, at which Gephi shows it well
_SIZE = 0.8 * _LEAF  # of a node, which leaves a gap between neighbouring leaves
_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_GEXF = "http://www.gexf.net/1.2draft"
_DOT_LABEL = str.maketrans({"&": "&amp;", "\\": "\\\\", '"': '\\"', "\n": "\\n"})  # Graphviz reads escapes in a label
_LOOKS = {"x": "double", "y": "double", "r": "long", "g": "long", "b": "long", "size": "double"}


def _types(view: View, *tables: str) -> dict[str, str]:
    """Returns the columns of these tables, with the names that both XML formats have for their types."""
    fields = (field for table in tables if table != "values" or view.solved for field in view.source.schema(table))
    names = {pa.int64(): "long", pa.float64(): "double"}
    return {field.name: names.get(field.type, "string") for field in fields if field.name not in ID_COLUMNS}


def _nodes(view: View) -> Iterator[tuple[int, Record, Record]]:
    """Yields each state's id, its columns, and its looks: a place, with y upwards, a colour and a size."""
    tree = balloon.spanning_tree(view)
    places = np.round(balloon.balloon(view, tree).points.astype(float) * (_LEAF, -_LEAF), 3)
    colours = np.rint(255 * painted(tree.values, LIGHT.fills)[:, :3]).astype(int)
    for row, place, colour in zip(state_records(view, view.layers), places, colours, strict=True):
        yield row.pop("id"), row, dict(zip(_LOOKS, (*place.tolist(), *colour.tolist(), _SIZE), strict=True))


def _edges(view: View) -> Iterator[tuple[int, int, Record]]:
    return ((row.pop("source"), row.pop("target"), row) for row in edge_records(view, view.layers))


def _graphml(view: View) -> Iterator[str]:
    def data(row: Record) -> str:
        return "".join(f'<data key="{key}">{escape(str(value))}</data>' for key, value in row.items())

    keys = {
        "graph": {"name": "string", "symmetry": "string"},
        "node": _types(view, "states", "values") | {"label": "string"} | _LOOKS,
        "edge": _types(view, "edges") | {"weight": "double"},
    }
    yield f'{_XML}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, types in keys.items():
        for key, kind in types.items():
            yield f'  <key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n'
    # The graph's own data comes first, as Cytoscape gives late data to the last edge.
    yield '  <graph edgedefault="directed">\n'
    yield f"    {data({'name': view.source.name, 'symmetry': view.source.summary['symmetry']})}\n"
    for state, row, looks in _nodes(view):
        yield f'    <node id="{state}">{data(row | {"label": row["board"]} | looks)}</node>\n'
    for source, target, row in _edges(view):
        weighted = row | {"weight": float(row["multiplicity"])}
        yield f'    <edge source="{source}" target="{target}">{data(weighted)}</edge>\n'
    yield "  </graph>\n</graphml>\n"


def _gexf(view: View) -> Iterator[str]:
    def values(row: Record) -> str:
        each = (f'<attvalue for="{key}" value={quoteattr(str(value))}/>' for key, value in row.items())
        return f"<attvalues>{''.join(each)}</attvalues>"

    looks_as_viz = '<viz:color r="{r}" g="{g}" b="{b}" a="1.0"/><viz:position x="{x}" y="{y}" z="0.0"/>'
    looks_as_viz += '<viz:size value="{size}"/>'
    description = escape(f"{view.source.name}; symmetry: {view.source.summary['symmetry']}")
    yield f'{_XML}<gexf xmlns="{_GEXF}" xmlns:viz="{_GEXF}/viz" version="1.2">\n'
    yield f"  <meta><creator>plygraph</creator><description>{description}</description></meta>\n"
    yield '  <graph defaultedgetype="directed" mode="static">\n'
    for owner, types in (("node", _types(view, "states", "values")), ("edge", _types(view, "edges"))):
        declared = "".join(f'<attribute id="{key}" title="{key}" type="{kind}"/>' for key, kind in types.items())
        yield f'    <attributes class="{owner}" mode="static">{declared}</attributes>\n'
    yield "    <nodes>\n"
    for state, row, looks in _nodes(view):
        yield f'      <node id="{state}" label={quoteattr(row["board"])}>{values(row)}'
        yield f"{looks_as_viz.format(**looks)}</node>\n"
    yield "    </nodes>\n    <edges>\n"
    for number, (source, target, row) in enumerate(_edges(view)):
        yield f'      <edge id="{number}" source="{source}" target="{target}" weight="{float(row["multiplicity"])}">'
        yield f"{values(row)}</edge>\n"
    yield "    </edges>\n  </graph>\n</gexf>\n"


def _dot(view: View) -> Iterator[str]:
    def quoted(value: object) -> str:
        # DOT has no way to write a backslash before a quote, so only those are doubled.
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", str(value)).replace('"', '\\"') + '"'

    def attributes(row: Record) -> str:
        return ", ".join(f"{key}={quoted(value)}" for key, value in row.items())

    yield f"digraph {quoted(view.source.name)} {{\n  graph [symmetry={quoted(view.source.summary['symmetry'])}];\n"
    for row in state_records(view, view.layers):
        state = row.pop("id")
        yield f'  {state} [label="{row["board"].translate(_DOT_LABEL)}", {attributes(row)}];\n'
    for source, target, row in _edges(view):
        yield f"  {source} -> {target} [{attributes(row)}];\n"
    yield "}\n"


_FORMATS: dict[str, Callable[[View], Iterator[str]]] = {".graphml": _graphml, ".gexf": _gexf, ".dot": _dot}


def check_format(path: Path, others: Sequence[str] = ()) -> None:
    """Raises VariantError unless a graph can be written so. The message also offers the `others`."""
    if path.suffix.lower() not in _FORMATS:
        raise VariantError(f"{path}: can't tell the format. End the name with {', '.join([*_FORMATS, *others])}.")


def write_graph(view: View, path: Path) -> None:
    check_size(view, view.layers)
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8") as file:
        file.writelines(_FORMATS[path.suffix.lower()](view))
