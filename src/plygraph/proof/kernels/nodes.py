"""Positions as the search holds them: for each side, the cells that each of its live lines still needs.

    work.needs    | the start's | a child's: attacker's, defender's | a grandchild's | ...
                                ^ start                ^ middle     ^ end

A child's needs are written just above its parent's, so taking a move back costs nothing.

Where the players' lines cross, a child keeps only the attacker's *least* needs, which are those that contain no other.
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
    words,
)
from plygraph.proof.kernels.table import Key
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.support.compiler import inner_kernel, wide

# Odd numbers with well-mixed bits, as signed words.
_MIX, _REMIX, _THIRD = -0x61C8864680B583EB, -0x2E4AB5CD2E6D12FD, 0x2545F4914F6CDD1D
# These shifts bring a hash's high bits down, so that a key's `extra` does not repeat the bits that choose its bucket.
_MARKS_SHIFT, _NEED_SHIFT, _SUM_SHIFT = 40, 23, 20


class Node(NamedTuple):
    """A position in the search. `start`, `middle` and `end` bound its needs, as the picture above shows."""

    attacker: Cells  # marks
    defender: Cells
    ready: Cells  # the empty cells that rest on a mark, or on nothing
    ply: int
    start: int
    middle: int
    end: int


class Span(NamedTuple):
    """A range of `work.needs`, which holds one side's needs."""

    start: int
    stop: int


@inner_kernel
def span_of(node: Node, side: int) -> Span:
    """Returns where a side's needs lie."""
    return Span(node.start, node.middle) if side == ATTACKER else Span(node.middle, node.end)


@inner_kernel
def marks_of(node: Node, side: int) -> Cells:
    """Returns a side's marks."""
    return node.attacker if side == ATTACKER else node.defender


@inner_kernel
def _copy_live(work: Workspace, span: Span, own: Cells, other: Cells, most: int, top: int) -> int:
    """Copies these lines' needs to `top`, as they are after the marks `own` and `other`. Returns the new top.

    It drops each line that is blocked, or that needs more than `most` cells.
    """
    for i in range(span.start, span.stop):
        need = get(work.needs, i) & ~own
        is_unblocked, is_in_time = not need & other, size(need) <= most
        # This is the hottest loop, and a branch here would be mispredicted. So a dead need is written, and overwritten.
        put(work.needs, top, need)
        top += is_unblocked & is_in_time
    return top


@inner_kernel
def _contains_one(work: Workspace, need: Cells, span: Span) -> bool:
    """Returns whether a need contains one of these."""
    found = 0
    for i in range(span.start, span.stop):  # with no way out, the loop is vectorised
        found += not get(work.needs, i) & ~need
    return found > 0


@inner_kernel
def _copy_least(work: Workspace, span: Span, top: int) -> int:
    """Copies the least of these needs to `top`, the shortest first. Returns the new top."""
    start, longest = top, 0
    for i in range(span.start, span.stop):
        longest = max(longest, size(get(work.needs, i)))
    for cells in range(longest + 1):
        for i in range(span.start, span.stop):
            need = get(work.needs, i)
            if size(need) == cells and not _contains_one(work, need, Span(start, top)):
                put(work.needs, top, need)
                top += 1
    return top


@inner_kernel
def _copy_least_after(work: Workspace, span: Span, mark: Cells, other: Cells, most: int, top: int) -> int:
    """Does as `_copy_live` does, for needs that are all least and one mark of their own, and keeps only the least.

    A need that lacks the mark may now contain one that had it. No other can have come to contain another.
    """
    start = top
    for i in range(span.start, span.stop):
        need = get(work.needs, i)
        put(work.needs, top, need & ~mark)
        top += bool(need & mark) & (not need & other) & (size(need) <= most + 1)
    shortened = Span(start, top)
    for i in range(span.start, span.stop):
        need = get(work.needs, i)
        if not need & (mark | other) and size(need) <= most and not _contains_one(work, need, shortened):
            put(work.needs, top, need)
            top += 1
    return top


@inner_kernel
def first_node(work: Workspace) -> Node:
    """Returns the position that was loaded into the workspace, and puts its needs at the bottom of the stack."""
    attacker, defender, ply = get(work.marks, ATTACKER), get(work.marks, DEFENDER), work.ply
    split = work.line_counts[ATTACKER]
    count = split if work.one_sided else split + work.line_counts[DEFENDER]
    for i in range(count):
        put(work.needs, i, get(work.lines, i))
    middle = _copy_live(work, Span(wide(0), split), attacker, defender, work.moves_left[ply, ATTACKER], wide(0))
    if work.crossing:
        middle = _copy_least(work, Span(wide(0), middle), count) - count
        for i in range(middle):
            put(work.needs, i, get(work.needs, count + i))
    end = _copy_live(work, Span(split, count), defender, attacker, work.moves_left[ply, DEFENDER], middle)
    ready, marks = get(work.floor, 0), attacker | defender
    while marks:
        if work.above[first(marks)] >= 0:
            ready |= singleton(ready, work.above[first(marks)])
        marks = without_first(marks)
    return Node(attacker, defender, ready & ~(attacker | defender), ply, wide(0), middle, end)


@inner_kernel
def marked(work: Workspace, node: Node, attacker: Cells, defender: Cells, ready: Cells, ply: int) -> Node:
    """Returns the node with these further marks, and writes its needs above the node's own."""
    own, other = Span(node.start, node.middle), Span(node.middle, node.end)
    most = work.moves_left[ply, ATTACKER]
    if work.crossing and attacker:
        middle = _copy_least_after(work, own, attacker, defender, most, node.end)
    else:
        middle = _copy_live(work, own, attacker, defender, most, node.end)
    end = middle
    if not work.crossing or node.ply < work.lemmas_from:
        end = _copy_live(work, other, defender, attacker, work.moves_left[ply, DEFENDER], middle)
    return Node(node.attacker | attacker, node.defender | defender, ready, ply, node.end, middle, end)


@inner_kernel
def _ready_after(work: Workspace, ready: Cells, move: int) -> Cells:
    """Returns the cells that are ready once a move is made: it goes, and any cell that rests on it comes."""
    ready &= ~singleton(ready, move)
    if work.above[move] >= 0:
        ready |= singleton(ready, work.above[move])
    return ready


@inner_kernel
def play(work: Workspace, node: Node, move: int) -> Node:
    """Returns the position after a move, which must not complete a line."""
    mark, none = singleton(node.ready, move), empty_set(node.ready)
    if work.maker[work.side_to_move[node.ply]] == ATTACKER:
        attacker, defender = mark, none
    else:
        attacker, defender = none, mark
    ready = _ready_after(work, node.ready, move)
    if work.chooses_mark:  # the cell's other move, `move ^ 1`, is ruled out
        defender, ready = singleton(mark, move ^ 1), _ready_after(work, ready, move ^ 1)
    return marked(work, node, attacker, defender, ready, node.ply + 1)


@inner_kernel
def last_cells(work: Workspace, span: Span) -> Cells:
    """Returns the cells that would each complete one of these lines."""
    found = empty_set(get(work.playable, 0))
    for i in range(span.start, span.stop):
        need = get(work.needs, i)
        if not has_several(need):
            found |= need
    return found


@inner_kernel
def completing(work: Workspace, node: Node, side: int) -> Cells:
    """Returns the cells with which this side would end the game by a line, once they are ready."""
    if work.scored:
        return empty_set(node.ready)
    return last_cells(work, span_of(node, work.maker[side]))


@inner_kernel
def blocking(work: Workspace, threats: Cells) -> Cells:
    """Returns the move that stops the first of these threats, as a set."""
    move = first(threats)
    if work.chooses_mark:  # the other mark on the same cell
        move ^= 1
    return singleton(threats, move)


@inner_kernel
def _mixed(word: int) -> int:
    """Returns a word with its bits scrambled, by shifts and multiplications in the manner of SplitMix64."""
    # Words are signed, so each mask clears the copies of the sign that its shift brings in.
    word = (word ^ ((word >> 32) & 0xFFFFFFFF)) * _MIX
    word = (word ^ ((word >> 29) & 0x7FFFFFFFF)) * _REMIX
    return word ^ ((word >> 32) & 0xFFFFFFFF)


@inner_kernel
def _hashed(cells: Cells, seed: int) -> int:
    """Returns a hash of a set of cells."""
    for word in words(cells):
        seed = _mixed(seed + word)
    return seed


@inner_kernel
def least_image(work: Workspace, node: Node) -> int:
    """Returns the symmetry under which the marks have the least Zobrist hash. The hashes are left in `image_keys`."""
    images, order = work.image_keys, work.order
    for g in range(order):
        images[g] = 0
    for side in range(2):
        marks = marks_of(node, side)
        while marks:
            keys = work.mark_keys[side, first(marks)]
            for g in range(order):
                images[g] ^= keys[g]
            marks = without_first(marks)
    least = 0
    for g in range(order):
        if images[g] < images[least]:
            least = g
    return least


@inner_kernel
def key_of(work: Workspace, node: Node) -> Key:
    """Returns the node's key in the transposition table.

    Near the start it is a hash of the marks, up to symmetry. Later it is a hash of the needs, so that positions which
    differ only in marks that no longer matter share an entry.
    """
    check = extra = work.ply_keys[node.ply]
    if node.ply < work.symmetric_until:
        check += work.image_keys[least_image(work, node)]
        if node.middle == node.end:  # the same marks without the defender's lines are another game
            check += 1
        return Key(_mixed(check), check >> _MARKS_SHIFT)
    for i in range(node.start, node.end):
        hashed = _hashed(get(work.needs, i), _MIX if i < node.middle else _REMIX)
        check += hashed
        extra += hashed ^ (hashed >> _NEED_SHIFT)
    if not work.racing:  # an empty cell is then a move to make, even if it is on no line
        check += _hashed(node.ready, wide(_THIRD))
    return Key(_mixed(check), extra >> _SUM_SHIFT)
