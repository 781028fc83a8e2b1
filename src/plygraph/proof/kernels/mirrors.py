"""The mirror lemma: the *holder* answers each move with its image under a symmetry that undoes itself.

It is tried where `work.mirror_count` is not 0. `docs/lemmas.md` has the conditions for each goal.
"""

from plygraph.proof.kernels.cellsets import Cells, first, get, nothing, only, rest, size
from plygraph.proof.kernels.nodes import Node, Span, play, span_of
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.runtime.compiler import inner_kernel, wide

_WITHIN, _EQUAL = 0, 1


@inner_kernel
def _image(work: Workspace, mirror: int, moves: Cells, twin: int) -> Cells:
    """With `twin` as 1, it has the other mark on each cell."""
    image = nothing(moves)
    while moves:
        image |= only(moves, work.mirrors[mirror, first(moves)] ^ twin)
        moves = rest(moves)
    return image


@inner_kernel
def _empty(work: Workspace, node: Node) -> Cells:
    return get(work.playable, 0) & ~(node.attacker | node.defender)


@inner_kernel
def _unmatched(work: Workspace, mirror: int, empty: Cells, most: int) -> Cells:
    """The empty cells whose images are not other empty cells. It stops once there are more than `most`."""
    found, left = empty & get(work.unmoved, mirror), empty
    while left and size(found) <= most:
        if not empty & only(empty, work.mirrors[mirror, first(left)]):
            found |= only(empty, first(left))
        left = rest(left)
    return found


@inner_kernel
def _is_barred(work: Workspace, mirror: int, need: Cells) -> bool:
    """Whether the mirror keeps this line from ever being completed. With shared marks it keeps none."""
    is_shared = work.maker[DEFENDER] == ATTACKER and not work.twins
    return not is_shared and bool(need & _image(work, mirror, need, wide(work.twins)))


@inner_kernel
def _count(work: Workspace, span: Span, cells: Cells, exactly: int) -> int:
    """The needs that are these cells, or that lie within them."""
    count = 0
    for i in range(span.start, span.stop):
        count += get(work.needs, i) == cells if exactly else not get(work.needs, i) & ~cells
    return count


@inner_kernel
def _is_safe(work: Workspace, node: Node, mirror: int) -> bool:
    """Whether no line would win for the mover, if the other player mirrored from here."""
    mover = work.side_to_move[node.ply]
    own, theirs = span_of(node, work.maker[1 - mover]), span_of(node, work.maker[mover])
    common, holder_wins = work.maker[DEFENDER] == ATTACKER, work.line_wins[1 - mover] != 0
    for i in range(theirs.start, theirs.stop if work.line_wins[mover] else theirs.start):
        need = get(work.needs, i)
        if not _is_barred(work, mirror, need):
            image = _image(work, mirror, need, wide(0))
            matches = _count(work, own, image, wide(_EQUAL))
            if work.scored:
                if matches < _count(work, theirs, need, wide(_EQUAL)):
                    return False
            elif not (common and holder_wins and matches and rest(need) and (image == need or not image & need)):
                return False
    for i in range(own.start, own.start if holder_wins else own.stop):
        need = get(work.needs, i)
        image = _image(work, mirror, need, wide(0))
        if not _is_barred(work, mirror, need) and (image & need or not _count(work, theirs, image, wide(_WITHIN))):
            return False
    return True


@inner_kernel
def _ends_in_a_win(work: Workspace, node: Node) -> bool:
    """Whether a safe mirror does more for the attacker than not lose."""
    if work.last_ply < node.ply + size(_empty(work, node)) or work.twins:
        return False
    if work.scored:
        none = nothing(node.ready)
        made = _count(work, span_of(node, ATTACKER), none, wide(_EQUAL))
        return made > _count(work, span_of(node, DEFENDER), none, wide(_EQUAL))
    return work.maker[DEFENDER] == ATTACKER and node.start < node.middle


@inner_kernel
def by_mirror(work: Workspace, node: Node) -> bool:
    """Whether the player who is not to move succeeds by a mirror, which is left in `work.mirror`."""
    empty = _empty(work, node)
    if size(empty) >> work.twins & 1 or (work.side_to_move[node.ply] == DEFENDER and not _ends_in_a_win(work, node)):
        return False
    for mirror in range(work.mirror_count):
        if not _unmatched(work, mirror, empty, wide(0)) and _is_safe(work, node, mirror):
            work.mirror = mirror
            return True
    return False


@inner_kernel
def mirroring_moves(work: Workspace, node: Node, moves: Cells) -> Cells:
    """Those after which the mover has a safe mirror. They can't lose, and so are the first to try for a win."""
    empty, found, per_cell = _empty(work, node), nothing(moves), 1 + wide(work.twins)
    for mirror in range(work.mirror_count if size(empty) >> work.twins & 1 else 0):
        odd = _unmatched(work, mirror, empty, per_cell)
        odd = odd & moves if size(odd) == per_cell else nothing(moves)
        while odd:
            if _is_safe(work, play(work, node, first(odd)), mirror):
                found |= only(moves, first(odd))
            odd = rest(odd)
    return found
