"""Writes a graph, or the values of its moves, in the formats of other programs."""

from pathlib import Path

from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.report import graph_files
from plygraph.support.errors import VariantError
from plygraph.support.progress import busy

_POLICY_SUFFIX = ".parquet"


def export(source: Source, out: Path, after: str | None = None, depth: int | None = None) -> None:
    """Writes the graph, or the part of it within `depth` moves of a position, as the file's suffix says.

    A Parquet file gets the value of every move in every position.
    """
    if out.suffix.lower() == _POLICY_SUFFIX:
        from plygraph.analysis.policy import write_policy

        if after is not None or depth is not None:
            raise VariantError(
                f"{out}: the table of moves is of the whole game, and takes no --after or --depth.",
                'To begin later, give a board game its start: --set start="X1 O5".',
            )
        write_policy(source, out)
        return
    graph_files.check_format(out, [_POLICY_SUFFIX])
    with busy(f"writing {out.name}"):
        graph_files.write_graph(view_of(source, after, depth), out)
