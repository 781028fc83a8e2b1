"""The `layered` figure: the whole graph, with a row for each ply."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from plygraph.figures.captions import Remark
from plygraph.figures.graphs import icons
from plygraph.figures.layered.layout import layered
from plygraph.figures.strategy.proof_scenes import case_graph
from plygraph.figures.subject import Scene, Subject
from plygraph.graphs.view import View
from plygraph.support.arrays import Array


def rows_scene(
    subject: Subject, view: View, topic: str, remarks: Sequence[Remark], keys: Mapping[int, Array] = {}
) -> Scene:
    """Returns a view with a row for each ply: as boards where they can be read, and otherwise as dots."""
    shape = icons.shape_of(view.game)
    if subject.width * icons.row_icon(view.sizes) >= shape.legible and not subject.has_neighbours:
        boards = icons.in_rows(icons.board_graph(view), shape.extent)
        return replace(subject.graph_scene(boards, view, topic, remarks), as_icons=True)
    dots = layered(view, subject.widest, keys)
    return replace(subject.graph_scene(dots, view, topic, remarks), widest=dots.widest)


def whole_graph(subject: Subject) -> Scene:
    if subject.proof:
        return case_graph(subject, "layered")
    return rows_scene(subject, subject.view, "The game graph, a row for each ply.", subject.describe(subject.view))
