"""The `opening` figure: the first moves as boards or, if they are too many, as the rows of dots of `layered`."""

from dataclasses import replace

from plygraph.figures.captions import Remark
from plygraph.figures.graphs import icons
from plygraph.figures.layered.layout import layered
from plygraph.figures.layered.scene import rows_scene
from plygraph.figures.subject import Scene, Subject
from plygraph.graphs.rearranged import going_down
from plygraph.graphs.view import View
from plygraph.support.errors import TooLargeError, warn
from plygraph.support.phrases import count

_ICON_STATES = 600  # more boards than this are drawn only where they can be read
_READABLE, _UNREADABLE = 0.8, 0.3  # of the size at which marks are read with ease
_ROUTED_EDGES = 80  # more are a tangle when they skip rows
_OPENING_MOVES = 4  # the most that are shown unless a depth is given


def _legibility(subject: Subject, view: View) -> float:
    """Returns the size of the view's icons, as a share of the size at which they are read with ease."""
    largest = max(icons.row_icon(view.sizes), icons.ring_icon(view.sizes))
    return subject.width * largest / icons.shape_of(subject.game).legible


def _as_boards(subject: Subject, view: View) -> icons.IconLayout | None:
    """Returns the view laid out as boards, or None if they are too many and too small."""
    if sum(view.sizes) > _ICON_STATES and _legibility(subject, view) < _READABLE:
        return None
    shape = icons.shape_of(subject.game)
    return icons.arrange(icons.board_graph(view), shape.extent, shape.roomy / subject.width)


def _deepest_legible(subject: Subject) -> tuple[View, icons.IconLayout | None]:
    """Returns as many moves as can be read and followed, and at least one, with their layout as boards."""
    whole = subject.within(_OPENING_MOVES, or_fewer=True)
    for moves in range(_OPENING_MOVES, 1, -1):
        view = whole.first(moves + 1)
        if _legibility(subject, view) >= _READABLE and (boards := _as_boards(subject, view)) and not boards.tangled:
            return view, boards
    view = whole.first(2)
    return view, _as_boards(subject, view)


def _to_given_depth(subject: Subject) -> tuple[View, icons.IconLayout | None]:
    """Returns the moves that were asked for, with their layout as boards. It warns or refuses if they are too small."""
    view = subject.view
    states, legibility = sum(view.sizes), _legibility(subject, view)
    if len(view.sizes) > 2 and (legibility < _UNREADABLE or states > _ICON_STATES):
        raise TooLargeError(
            f"{count(states, 'board')} can't be read at this width. "
            "Use a smaller --depth, a larger --width, or the kind 'layered'."
        )
    if legibility < _READABLE and states <= _ICON_STATES:
        warn(
            f"these {count(states, 'board')} are too small to read at this width. "
            "Use a smaller depth or a larger width."
        )
    return view, _as_boards(subject, view)


def opening(subject: Subject) -> Scene:
    view, boards = _deepest_legible(subject) if subject.depth is None else _to_given_depth(subject)
    shown = "move" if len(view.sizes) == 2 else count(len(view.sizes) - 1, "move")
    topic = f"The {'next' if view.top else 'first'} {shown}." if len(view.sizes) > 1 else "One position."
    # Rows by ply would have edges within them, if the view can be made to go down.
    if view.edge_count <= _ROUTED_EDGES and (downwards := going_down(view)).goes_down:
        scene = rows_scene(subject, downwards, topic, subject.describe(downwards))
        if scene.as_icons:
            return scene
    remarks = subject.describe(view)
    if boards:
        return replace(subject.graph_scene(boards, view, topic, remarks), as_icons=True)
    remarks.append(Remark("They are too many to show as boards at this width."))
    return subject.graph_scene(layered(view), view, topic, remarks)
