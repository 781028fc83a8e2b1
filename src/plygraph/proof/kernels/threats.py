"""Runs of threats: each move threatens a line and so forces the reply, until one threatens two.

Sound where `work.race_in_turns` is set. A move changes only the lines through its cell, so those are all that is read.
`own` are the marks of the side that makes the run, and `other` the opponent's.
"""

from typing import NamedTuple

from plygraph.proof.kernels.cellsets import (
    Cells,
    empty_set,
    first,
    get,
    has_several,
    put,
    singleton,
    size,
    without_first,
)
from plygraph.proof.kernels.nodes import Node, Span, marks_of, span_of
from plygraph.proof.kernels.workspace import Workspace
from plygraph.support.compiler import inner_kernel, wide

_NO_SIDE = 2  # has no lines through any cell
_NONE = -1


class _Attack(NamedTuple):
    """What stays the same throughout one search for a run."""

    side: int  # that makes the run
    rival: int  # the other side, or _NO_SIDE
    longest: int  # the most moves that the run may have


@inner_kernel
def _threats_through(work: Workspace, side: int, cell: int, own: Cells, other: Cells) -> Cells:
    """Returns the cells that would complete one of the side's lines through this cell."""
    found = empty_set(own)
    for i in range(work.through_start[side, cell], work.through_start[side, cell + 1]):
        need = get(work.lines, work.through[i]) & ~own
        further_cells, blockers = without_first(need), need & other
        if not (further_cells | blockers):  # one test, where `or` would be a branch
            found |= need
    return found


@inner_kernel
def _extend(
    work: Workspace, attack: _Attack, own: Cells, other: Cells, danger: Cells, tried: Cells, pairs: Span, length: int
) -> bool:
    """Returns whether a run that has `length` moves so far can be finished, and if so leaves it in `work.run`.

    `danger` is where the rival would complete a line. Moves in `tried` failed when they were made earlier.
    `pairs` lists the needs of two cells, and some that have been used since; more are added on top.
    """
    side = attack.side
    work.budget -= 1
    if length >= attack.longest or work.budget < 0 or has_several(danger):
        return False
    threats = twice = none = empty_set(own)
    for i in range(pairs.start, pairs.stop):
        need = get(work.needs, i)
        if need & (own | other):  # it has been used since it was listed
            need = none
        twice |= threats & need
        threats |= need
    if danger:
        threats, tried = threats & danger, none

    # A cell on two such needs may make two threats at once, which ends the run.
    moves = threats & twice
    while moves:
        cell = first(moves)
        if has_several(_threats_through(work, side, cell, own | singleton(own, cell), other)):
            work.run[length], work.run_length = cell, length + 1
            return True
        moves = without_first(moves)

    # Otherwise make each single threat in turn, and go on from its forced answer.
    moves = threats & ~tried
    while moves:
        cell, top, answer = first(moves), pairs.stop, none
        made = own | singleton(own, cell)
        for i in range(work.through_start[side, cell], work.through_start[side, cell + 1]):
            need = get(work.lines, work.through[i]) & ~made
            # This loop has no branches, for speed: every need is written, and only those of two cells are kept.
            missing = 0 if need & other else size(need)
            answer |= need if missing == 1 else none
            put(work.needs, top, need)
            top += missing == 2
        answered, more = other | answer, Span(pairs.start, top)
        counter = _threats_through(work, attack.rival, first(answer), answered, made)
        if _extend(work, attack, made, answered, counter, tried, more, length + 1):
            work.run[length] = cell
            return True
        moves, tried = without_first(moves), tried | singleton(own, cell)
    return False


@inner_kernel
def _rival(node: Node, side: int) -> int:
    """Returns the other side, or _NO_SIDE if it has no live lines and so can make no threats."""
    span = span_of(node, 1 - side)
    return 1 - side if span.start < span.stop else _NO_SIDE


@inner_kernel
def find_run(work: Workspace, node: Node, side: int, top: int) -> bool:
    """Returns whether the side wins by a run, if it is their move and nobody has a threat.

    The run is left in `work.run`. The stack of needs must be free from `top`.
    """
    span, none, stop = span_of(node, side), empty_set(node.ready), top
    for i in range(span.start, span.stop):  # keeps the needs of two cells, without a branch
        put(work.needs, stop, get(work.needs, i))
        stop += size(get(work.needs, i)) == 2
    own, other = marks_of(node, side), marks_of(node, 1 - side)
    attack = _Attack(side, _rival(node, side), work.moves_left[node.ply, side] - 1)
    work.budget, work.run_length = work.style.run_budget, 0
    return _extend(work, attack, own, other, none, none, Span(top, stop), wide(0))


@inner_kernel
def _survives(work: Workspace, node: Node, side: int, reply: int, skipped: int) -> int:
    """Replays `work.run` after a reply, or with one move skipped. Either of those may be _NONE.

    Returns how far into the run the win comes, or 0 if it no longer wins.
    """
    own, other, rival = marks_of(node, side), marks_of(node, 1 - side), _rival(node, side)
    for step in range(work.run_length):
        if step == skipped:
            continue
        mark, danger = singleton(own, work.run[step]), empty_set(own)
        if reply != _NONE:
            other |= singleton(own, reply)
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
    """Drops each move that `work.run` can do without. A shorter run has fewer spoilers, and is quicker to check."""
    skipped = work.run_length - 2
    while skipped >= 0:
        used = _survives(work, node, side, wide(_NONE), skipped)
        if used:
            work.run_length = used - 1 if used > skipped else used
            for step in range(skipped, work.run_length):
                work.run[step] = work.run[step + 1]
        skipped = min(skipped, work.run_length - 1) - 1


@inner_kernel
def spoilers(work: Workspace, node: Node, side: int, moves: Cells) -> Cells:
    """Returns those of the opponent's moves after which the side's `work.run` no longer wins."""
    own, other = marks_of(node, side), marks_of(node, 1 - side)
    answers = found = empty_set(moves)
    for step in range(work.run_length):
        own |= singleton(own, work.run[step])
        answers |= _threats_through(work, side, work.run[step], own, other | answers)
    # A spoiler takes a cell of the run, or lies on a line that the forced answers would turn into a threat.
    suspects, span = own | answers, span_of(node, 1 - side)
    for i in range(span.start, span.stop):
        if size(get(work.needs, i) & ~answers) <= 2:
            suspects |= get(work.needs, i)
    suspects &= moves
    while suspects:
        if not _survives(work, node, side, first(suspects), wide(_NONE)):
            found |= singleton(moves, first(suspects))
        suspects = without_first(suspects)
    return found
