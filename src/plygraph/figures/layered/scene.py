"""The `layered` figure: the whole graph, with a row for each ply."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from plygraph.figures.captions import Remark
from plygraph.figures.graphs import icons, routed
from plygraph.figures.layered.layout import layered
from plygraph.figures.strategy.proof_scenes import case_graph
from plygraph.figures.subject import Scene, Subject
from plygraph.graphs.rearranged import going_down
from plygraph.graphs.view import View
from plygraph.support.arrays import Array


def rows_scene(
    subject: Subject, view: View, topic: str, remarks: Sequence[Remark], keys: Mapping[int, Array] = {}
) -> Scene:
    """Returns a view with a row for each ply: as boards where they can be read, and otherwise as dots."""
    shape = icons.shape_of(view.game)
    if view.goes_down:
        remarks = [*remarks, Remark(f"A {view.noun}'s row is the most moves in which play can reach it.")]
    if subject.width * icons.row_icon(view.sizes) >= shape.legible and not subject.has_neighbours:
        graph = icons.board_graph(view)
        boards = routed.in_rows(graph, shape.extent) if view.goes_down else icons.in_rows(graph, shape.extent)
        if boards and subject.width * boards.icon >= shape.legible:
            return replace(subject.graph_scene(boards, view, topic, remarks), as_icons=True)
    dots = layered(view, subject.widest, keys)
    return replace(subject.graph_scene(dots, view, topic, remarks), widest=dots.widest)


def whole_graph(subject: Subject) -> Scene:
    if subject.proof:
        return case_graph(subject, "layered")
    view = going_down(subject.view)
    topic = "The game graph, with every move going down." if view.goes_down else "The game graph, a row for each ply."
    return rows_scene(subject, view, topic, subject.describe(view))
