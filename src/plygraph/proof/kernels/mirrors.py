"""The mirror lemma: the *holder* answers each move with its image under a symmetry that undoes itself.

It is tried where `work.mirror_count` is not 0. `docs/lemmas.md` has the conditions for each goal.
"""

from plygraph.proof.kernels.cellsets import Cells, empty_set, first, get, has_several, singleton, size, without_first
from plygraph.proof.kernels.nodes import Node, Span, play, span_of
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.support.compiler import inner_kernel, wide


@inner_kernel
def _image(work: Workspace, mirror: int, moves: Cells, twin: int) -> Cells:
    """Returns the moves' image under a mirror. If `twin` is 1, the image has the other mark on each cell."""
    image = empty_set(moves)
    while moves:
        image |= singleton(moves, work.mirrors[mirror, first(moves)] ^ twin)
        moves = without_first(moves)
    return image


@inner_kernel
def _empty(work: Workspace, node: Node) -> Cells:
    """Returns the empty cells."""
    return get(work.playable, 0) & ~(node.attacker | node.defender)


@inner_kernel
def _unmatched(work: Workspace, mirror: int, empty: Cells, most: int) -> Cells:
    """Returns the empty cells whose images are not other empty cells. It stops once it has more than `most`."""
    found, left = empty & get(work.unmoved, mirror), empty
    while left and size(found) <= most:
        if not empty & singleton(empty, work.mirrors[mirror, first(left)]):
            found |= singleton(empty, first(left))
        left = without_first(left)
    return found


@inner_kernel
def _is_barred(work: Workspace, mirror: int, need: Cells) -> bool:
    """Returns whether the mirror keeps this line from ever being completed. With shared marks it keeps none."""
    is_shared = work.maker[DEFENDER] == ATTACKER and not work.chooses_mark
    return not is_shared and bool(need & _image(work, mirror, need, wide(work.chooses_mark)))


@inner_kernel
def _count_equal(work: Workspace, span: Span, cells: Cells) -> int:
    """Returns how many of the needs are exactly these cells."""
    count = 0
    for i in range(span.start, span.stop):
        count += get(work.needs, i) == cells
    return count


@inner_kernel
def _count_within(work: Workspace, span: Span, cells: Cells) -> int:
    """Returns how many of the needs lie within these cells."""
    count = 0
    for i in range(span.start, span.stop):
        count += not get(work.needs, i) & ~cells
    return count


@inner_kernel
def _is_safe(work: Workspace, node: Node, mirror: int) -> bool:
    """Returns whether no line would win for the mover, if the other player, the holder, mirrored from here."""
    mover = work.side_to_move[node.ply]
    own, theirs = span_of(node, work.maker[1 - mover]), span_of(node, work.maker[mover])
    marks_are_common, holder_wins = work.maker[DEFENDER] == ATTACKER, work.line_wins[1 - mover] != 0
    if work.line_wins[mover]:  # the holder must match each line of the mover's, or complete one first
        for i in range(theirs.start, theirs.stop):
            need = get(work.needs, i)
            if _is_barred(work, mirror, need):
                continue
            image = _image(work, mirror, need, wide(0))
            matches = _count_equal(work, own, image)
            if work.scored:
                if matches < _count_equal(work, theirs, need):
                    return False
            else:
                can_get_there_first = has_several(need) and (image == need or not image & need)
                if not (marks_are_common and holder_wins and matches and can_get_there_first):
                    return False
    if not holder_wins:  # before the holder completes a line, the mover must have completed one within its image
        for i in range(own.start, own.stop):
            need = get(work.needs, i)
            if _is_barred(work, mirror, need):
                continue
            image = _image(work, mirror, need, wide(0))
            if image & need or not _count_within(work, theirs, image):
                return False
    return True


@inner_kernel
def _ends_in_a_win(work: Workspace, node: Node) -> bool:
    """Returns whether a safe mirror wins for the attacker, and does not merely avoid a loss."""
    if work.last_ply < node.ply + size(_empty(work, node)) or work.chooses_mark:
        return False
    if work.scored:
        none = empty_set(node.ready)
        made = _count_equal(work, span_of(node, ATTACKER), none)
        return made > _count_equal(work, span_of(node, DEFENDER), none)
    return work.maker[DEFENDER] == ATTACKER and node.start < node.middle


@inner_kernel
def _has_odd_cells(work: Workspace, empty: Cells) -> bool:
    """Returns whether these moves lie on an odd number of cells. Where the mover chooses the mark, a cell has two."""
    cells = size(empty) // 2 if work.chooses_mark else size(empty)
    return cells % 2 == 1


@inner_kernel
def by_mirror(work: Workspace, node: Node) -> bool:
    """Returns whether the player who is not to move succeeds by a mirror, which is left in `work.mirror`."""
    empty = _empty(work, node)
    if _has_odd_cells(work, empty):
        return False
    if work.side_to_move[node.ply] == DEFENDER and not _ends_in_a_win(work, node):
        return False
    for mirror in range(work.mirror_count):
        if not _unmatched(work, mirror, empty, wide(0)) and _is_safe(work, node, mirror):
            work.mirror = mirror
            return True
    return False


@inner_kernel
def mirroring_moves(work: Workspace, node: Node, moves: Cells) -> Cells:
    """Returns the moves after which the mover has a safe mirror. They can't lose, so they are tried first."""
    empty, found = _empty(work, node), empty_set(moves)
    if not _has_odd_cells(work, empty):
        return found
    per_cell = 2 if work.chooses_mark else 1
    for mirror in range(work.mirror_count):
        odd = _unmatched(work, mirror, empty, per_cell)
        if size(odd) != per_cell:  # a move can restore the mirror only by taking the one cell that has no partner
            continue
        odd &= moves
        while odd:
            if _is_safe(work, play(work, node, first(odd)), mirror):
                found |= singleton(moves, first(odd))
            odd = without_first(odd)
    return found
