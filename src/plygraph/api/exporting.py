"""Writes a graph in the formats of other programs."""

from pathlib import Path

from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.report import graph_files
from plygraph.support.progress import busy


def export(source: Source, out: Path, after: str | None = None, depth: int | None = None) -> None:
    """Writes the graph, or the part of it within `depth` moves of a position, as the file's suffix says."""
    graph_files.check_format(out)
    with busy(f"writing {out.name}"):
        graph_files.write_graph(view_of(source, after, depth), out)
