"""Positions as the search holds them: for each side, the cells that each of its live lines still needs.

    work.needs    | the start's | a child's: attacker's, defender's | a grandchild's | ...
                                ^ start                ^ middle     ^ end

A child's needs are written just above its parent's, so taking a move back costs nothing.
"""

from typing import NamedTuple

from plygraph.proof.kernels.cellsets import Cells, first, get, nothing, only, put, rest, size, words
from plygraph.proof.kernels.table import Key
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.runtime.compiler import inner_kernel, wide

# Odd numbers with well-mixed bits, as signed words.
_MIX, _REMIX, _THIRD = -0x61C8864680B583EB, -0x2E4AB5CD2E6D12FD, 0x2545F4914F6CDD1D


class Node(NamedTuple):
    attacker: Cells  # marks
    defender: Cells
    ready: Cells  # the empty cells that rest on a mark, or on nothing
    ply: int
    start: int
    middle: int
    end: int


class Span(NamedTuple):
    """One side's needs."""

    start: int
    stop: int


@inner_kernel
def span_of(node: Node, side: int) -> Span:
    return Span(node.start, node.middle) if side == ATTACKER else Span(node.middle, node.end)


@inner_kernel
def marks_of(node: Node, side: int) -> Cells:
    return node.attacker if side == ATTACKER else node.defender


@inner_kernel
def _copy_live(work: Workspace, span: Span, own: Cells, other: Cells, most: int, top: int) -> int:
    """Copy to `top` what these lines need after more marks, if they can still be completed in `most` moves."""
    for i in range(span.start, span.stop):
        need = get(work.needs, i) & ~own
        put(work.needs, top, need)
        top += (not need & other) & (size(need) <= most)
    return top


@inner_kernel
def first_node(work: Workspace) -> Node:
    """The position that the workspace was given."""
    attacker, defender, ply = get(work.marks, ATTACKER), get(work.marks, DEFENDER), work.ply
    split = work.line_counts[ATTACKER]
    count = split if work.one_sided else split + work.line_counts[DEFENDER]
    for i in range(count):
        put(work.needs, i, get(work.lines, i))
    middle = _copy_live(work, Span(wide(0), split), attacker, defender, work.moves_left[ply, ATTACKER], wide(0))
    end = _copy_live(work, Span(split, count), defender, attacker, work.moves_left[ply, DEFENDER], middle)
    ready, marks = get(work.floor, 0), attacker | defender
    while marks:
        if work.above[first(marks)] >= 0:
            ready |= only(ready, work.above[first(marks)])
        marks = rest(marks)
    return Node(attacker, defender, ready & ~(attacker | defender), ply, wide(0), middle, end)


@inner_kernel
def marked(work: Workspace, node: Node, attacker: Cells, defender: Cells, ready: Cells, ply: int) -> Node:
    """The node with these further marks."""
    own, other = Span(node.start, node.middle), Span(node.middle, node.end)
    middle = _copy_live(work, own, attacker, defender, work.moves_left[ply, ATTACKER], node.end)
    end = _copy_live(work, other, defender, attacker, work.moves_left[ply, DEFENDER], middle)
    return Node(node.attacker | attacker, node.defender | defender, ready, ply, node.end, middle, end)


@inner_kernel
def _without(work: Workspace, ready: Cells, move: int) -> Cells:
    ready &= ~only(ready, move)
    return ready | only(ready, work.above[move]) if work.above[move] >= 0 else ready


@inner_kernel
def play(work: Workspace, node: Node, move: int) -> Node:
    """The move must not complete a line."""
    mark, none = only(node.ready, move), nothing(node.ready)
    attacker, defender = (mark, none) if work.maker[work.side_to_move[node.ply]] == ATTACKER else (none, mark)
    ready = _without(work, node.ready, move)
    if work.twins:
        defender, ready = only(mark, move ^ 1), _without(work, ready, move ^ 1)
    return marked(work, node, attacker, defender, ready, node.ply + 1)


@inner_kernel
def last_cells(work: Workspace, span: Span, own: Cells, other: Cells) -> Cells:
    """The cells that would complete one of these lines, after more marks."""
    found = none = nothing(own)
    for i in range(span.start, span.stop):
        need = get(work.needs, i) & ~own
        found |= none if rest(need) | need & other else need
    return found


@inner_kernel
def completing(work: Workspace, node: Node, side: int) -> Cells:
    """The cells with which this side would end the game by a line, once they are ready."""
    none = nothing(node.ready)
    return none if work.scored else last_cells(work, span_of(node, work.maker[side]), none, none)


@inner_kernel
def blocking(work: Workspace, threats: Cells) -> Cells:
    """The move that stops the first of these."""
    return only(threats, first(threats) ^ 1 if work.twins else first(threats))


@inner_kernel
def _mixed(word: int) -> int:
    word = (word ^ word >> 32 & 0xFFFFFFFF) * _MIX
    word = (word ^ word >> 29 & 0x7FFFFFFFF) * _REMIX
    return word ^ word >> 32 & 0xFFFFFFFF


@inner_kernel
def _hashed(cells: Cells, seed: int) -> int:
    for word in words(cells):
        seed = _mixed(seed + word)
    return seed


@inner_kernel
def least_image(work: Workspace, node: Node) -> int:
    """The symmetry under which the marks hash lowest. That hash is left in `image_keys`."""
    images, order = work.image_keys, work.order
    for g in range(order):
        images[g] = 0
    for side in range(2):
        marks = marks_of(node, side)
        while marks:
            keys = work.mark_keys[side, first(marks)]
            for g in range(order):
                images[g] ^= keys[g]
            marks = rest(marks)
    least = 0
    for g in range(order):
        if images[g] < images[least]:
            least = g
    return least


@inner_kernel
def key_of(work: Workspace, node: Node) -> Key:
    """Near the start, a hash of the marks up to symmetry. Later, of the needs, so that spent marks don't matter."""
    check = extra = work.clock[node.ply]
    if node.ply < work.symmetric_until:
        check += work.image_keys[least_image(work, node)] + (node.middle == node.end)
        return Key(_mixed(check), check >> 40)
    for i in range(node.start, node.end):
        hashed = _hashed(get(work.needs, i), _MIX if i < node.middle else _REMIX)
        check, extra = check + hashed, extra + (hashed ^ hashed >> 23)
    if not work.racing:  # an empty cell is then a move to make, even if it is on no line
        check += _hashed(node.ready, wide(_THIRD))
    return Key(_mixed(check), extra >> 20)
