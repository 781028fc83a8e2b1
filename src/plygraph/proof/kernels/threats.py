"""Runs of threats: each move threatens a line and so forces the reply, until one threatens two.

Sound where `work.tempo` is set. A move changes only the lines through its cell, so those are all that is read.
`own` are the marks of the side that makes the run, and `other` the opponent's.
"""

from plygraph.proof.kernels.cellsets import Cells, first, get, nothing, only, put, rest, size
from plygraph.proof.kernels.nodes import Node, Span, marks_of, span_of
from plygraph.proof.kernels.workspace import Workspace
from plygraph.runtime.compiler import inner_kernel, wide

_NO_SIDE = 2  # has no lines through any cell
_NONE = -1


@inner_kernel
def _threats_through(work: Workspace, side: int, cell: int, own: Cells, other: Cells) -> Cells:
    """The cells that would complete one of the side's lines through this cell."""
    found = none = nothing(own)
    for i in range(work.through_start[side, cell], work.through_start[side, cell + 1]):
        need = get(work.lines, work.through[i]) & ~own
        found |= none if rest(need) | need & other else need
    return found


@inner_kernel
def _extend(
    work: Workspace,
    side: int,
    rival: int,
    own: Cells,
    other: Cells,
    danger: Cells,
    tried: Cells,
    pairs: Span,
    length: int,
    longest: int,
) -> bool:
    """Whether a run of `length` moves can be finished.

    `danger` is where the rival would complete a line. Moves in `tried` failed when they were made earlier.
    `pairs` lists the needs of two cells, and some that have been used since; more are added on top.
    """
    work.budget -= 1
    if length >= longest or work.budget < 0 or rest(danger):
        return False
    threats = twice = none = nothing(own)
    for i in range(pairs.start, pairs.stop):
        need = none if get(work.needs, i) & (own | other) else get(work.needs, i)
        twice |= threats & need
        threats |= need
    if danger:
        threats, tried = threats & danger, none

    moves = threats & twice
    while moves:
        if rest(_threats_through(work, side, first(moves), own | only(own, first(moves)), other)):
            work.run[length], work.run_length = first(moves), length + 1
            return True
        moves = rest(moves)

    moves = threats & ~tried
    while moves:
        cell, top, answer = first(moves), pairs.stop, none
        made = own | only(own, cell)
        for i in range(work.through_start[side, cell], work.through_start[side, cell + 1]):
            need = get(work.lines, work.through[i]) & ~made
            missing = 0 if need & other else size(need)
            answer |= need if missing == 1 else none
            put(work.needs, top, need)
            top += missing == 2
        answered, more = other | answer, Span(pairs.start, top)
        counter = _threats_through(work, rival, first(answer), answered, made)
        if _extend(work, side, rival, made, answered, counter, tried, more, length + 1, longest):
            work.run[length] = cell
            return True
        moves, tried = rest(moves), tried | only(own, cell)
    return False


@inner_kernel
def _rival(node: Node, side: int) -> int:
    span = span_of(node, 1 - side)
    return 1 - side if span.start < span.stop else _NO_SIDE


@inner_kernel
def find_run(work: Workspace, node: Node, side: int, top: int) -> bool:
    """Whether the side wins by a run, if it is their move and nobody has a threat. It is left in `work.run`.

    The stack is free from `top`.
    """
    span, none, stop = span_of(node, side), nothing(node.ready), top
    for i in range(span.start, span.stop):
        put(work.needs, stop, get(work.needs, i))
        stop += size(get(work.needs, i)) == 2
    own, other, longest = marks_of(node, side), marks_of(node, 1 - side), work.moves_left[node.ply, side] - 1
    work.budget, work.run_length = work.style.run_budget, 0
    return _extend(work, side, _rival(node, side), own, other, none, none, Span(top, stop), wide(0), longest)


@inner_kernel
def _survives(work: Workspace, node: Node, side: int, reply: int, skipped: int) -> int:
    """How many moves of `work.run` win after a reply, or with one of them skipped; or 0. Either may be _NONE."""
    own, other, rival = marks_of(node, side), marks_of(node, 1 - side), _rival(node, side)
    for step in range(work.run_length):
        if step == skipped:
            continue
        mark, danger = only(own, work.run[step]), nothing(own)
        if reply != _NONE:
            other |= only(own, reply)
            danger = _threats_through(work, rival, reply, other, own)
        if mark & other or danger & ~mark:
            break
        own |= mark
        answer = _threats_through(work, side, work.run[step], own, other)
        if size(answer) != 1:
            return step + 1 if answer else 0
        reply = first(answer)
    return 0


@inner_kernel
def trim(work: Workspace, node: Node, side: int) -> None:
    """Drop each move that `work.run` can do without. A shorter run has fewer spoilers, and is quicker to check."""
    skipped = work.run_length - 2
    while skipped >= 0:
        used = _survives(work, node, side, wide(_NONE), skipped)
        if used:
            work.run_length = used - (used > skipped)
            for step in range(skipped, work.run_length):
                work.run[step] = work.run[step + 1]
        skipped = min(skipped, work.run_length - 1) - 1


@inner_kernel
def spoilers(work: Workspace, node: Node, side: int, moves: Cells) -> Cells:
    """Those of the opponent's moves after which the side's `work.run` no longer wins."""
    own, other = marks_of(node, side), marks_of(node, 1 - side)
    answers = found = nothing(moves)
    for step in range(work.run_length):
        own |= only(own, work.run[step])
        answers |= _threats_through(work, side, work.run[step], own, other | answers)
    suspects, span = own | answers, span_of(node, 1 - side)
    for i in range(span.start, span.stop):
        if size(get(work.needs, i) & ~answers) <= 2:
            suspects |= get(work.needs, i)
    suspects &= moves
    while suspects:
        if not _survives(work, node, side, first(suspects), wide(_NONE)):
            found |= only(moves, first(suspects))
        suspects = rest(suspects)
    return found
