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
from plygraph.support.errors import TooLargeError

_TALLEST = 1.1  # of the width: the most that the rows' boards may take, without their edges, unless they are asked for


def _as_boards(subject: Subject, view: View) -> icons.IconLayout | None:
    """Returns the view as rows of boards, if they were asked for or might be read at this width."""
    shape, is_asked = icons.shape_of(view.game), subject.wants_boards(view)
    least = shape.legible / subject.width
    has_room = icons.row_icon(view.sizes, least) >= least and len(view.sizes) * least * shape.extent[1] <= _TALLEST
    if is_asked is False or not (is_asked or has_room):
        return None
    graph = icons.board_graph(view)
    if not view.goes_down:
        return icons.in_rows(graph, shape.extent, least)
    return routed.in_rows(graph, shape.extent, least, is_wanted=bool(is_asked))


def rows_scene(
    subject: Subject, view: View, topic: str, remarks: Sequence[Remark], keys: Mapping[int, Array] = {}
) -> Scene:
    """Returns a view with a row for each ply: as boards where they can be read, and otherwise as dots."""
    if view.goes_down:
        remarks = [*remarks, Remark(f"A {view.noun}'s row is the most moves by which the edges shown can reach it.")]
    boards = _as_boards(subject, view)
    if subject.additions.boards and not boards:
        raise TooLargeError("too many edges skip rows for boards to be drawn.", "Take a part with --after and --depth.")
    if boards:
        least_width = icons.shape_of(view.game).legible / boards.icon
        if subject.additions.boards or subject.width >= least_width - 1:
            return replace(subject.graph_scene(boards, view, topic, remarks), as_icons=True, least_width=least_width)
    dots = layered(view, subject.widest, keys)
    return replace(subject.graph_scene(dots, view, topic, remarks), widest=dots.widest)


def whole_graph(subject: Subject) -> Scene:
    if subject.proof:
        return case_graph(subject, "layered")
    view = going_down(subject.view)
    topic = "The game graph, with every move going down." if view.goes_down else "The game graph, a row for each ply."
    return rows_scene(subject, view, topic, subject.describe(view))
