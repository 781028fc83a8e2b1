"""The figures and pages that a variant gets only if its solved graph turns out to suit them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from plygraph.explorer.capacity import can_play
from plygraph.figures.kinds import KINDS
from plygraph.graphs.needs import unmet
from plygraph.graphs.stored import StoredGraph
from plygraph.support.errors import warn


def late_outputs(folder: Path, undecided: Mapping[str, Sequence[str]]) -> list[str]:
    """Returns the outputs that suit the graph. `undecided` has kinds of figure, and perhaps "explorer", by variant."""
    graph, outputs = StoredGraph(folder), []
    for output in undecided[graph.name]:
        if output != "explorer":
            kind = KINDS[output]
            if not unmet(graph, *kind.needs) and (kind.is_worth_drawing is None or kind.is_worth_drawing(graph)):
                outputs.append(output)
        elif can_play(graph):
            outputs.append(output)
        else:
            warn(f"{graph.name}: skipping its explorer, as its moves are too many for a page.")
    return outputs
