"""Settles a position at a glance, or lists the moves that are worth trying, the most promising first."""

from typing import NamedTuple

from plygraph.proof.kernels.cellsets import Cells, first, get, nothing, only, put, rest, size
from plygraph.proof.kernels.mirrors import by_mirror
from plygraph.proof.kernels.nodes import Node, Span, blocking, completing, play, span_of
from plygraph.proof.kernels.pairings import ONE, PAIRED_POTENTIAL, find_pairing, heaviest, peel, potential, simplified
from plygraph.proof.kernels.threats import find_run, spoilers, trim
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.runtime.compiler import inner_kernel, wide

OPEN = -1  # in place of the side that succeeds
NO_LEMMA, THREATS, PAIRING, POTENTIAL, FOLLOW_UP, MIRROR = range(6)


class Glance(NamedTuple):
    winner: int  # the side that succeeds, or OPEN
    moves: Cells  # those that don't lose at once; or, if the mover has won, those that win


@inner_kernel
def _made(work: Workspace, span: Span) -> int:
    count = 0
    for i in range(span.start, span.stop):
        count += not get(work.needs, i)
    return count


@inner_kernel
def is_harmless(work: Workspace, node: Node) -> bool:
    """Whether no line is left that could win for the attacker."""
    if work.scored:
        return node.middle - node.start <= _made(work, span_of(node, DEFENDER))
    theirs = span_of(node, work.maker[DEFENDER])
    by_own_line = node.start < node.middle and work.line_wins[ATTACKER]
    by_their_line = theirs.start < theirs.stop and not work.line_wins[DEFENDER]
    return not (by_own_line or by_their_line)


@inner_kernel
def is_ahead(work: Workspace, node: Node) -> bool:
    """Where more lines win: whether the attacker has made more than the defender can."""
    return bool(work.scored and _made(work, span_of(node, ATTACKER)) > node.end - node.middle)


@inner_kernel
def legal(work: Workspace, node: Node) -> Cells:
    return node.ready if node.ply else node.ready & get(work.openings, 0)


@inner_kernel
def waiting_wins(work: Workspace, node: Node) -> Cells:
    """The cells with which the player who is not to move would win on the next move, once they are ready."""
    none, other = nothing(node.ready), 1 - work.side_to_move[node.ply]
    if work.side_to_move[node.ply + 1] == other and work.line_wins[other] and node.ply + 1 < work.last_ply:
        return completing(work, node, other)
    return none


@inner_kernel
def glance(work: Workspace, node: Node) -> Glance:
    """What this move and the next decide. It needs no lemma, so it is sound in every game."""
    none, mover = nothing(node.ready), work.side_to_move[node.ply]
    other = 1 - mover
    if is_ahead(work, node):
        return Glance(wide(ATTACKER), none)
    if node.ply >= work.last_ply or is_harmless(work, node):
        return Glance(wide(DEFENDER), none)
    moves = legal(work, node)
    ending = completing(work, node, mover) & moves
    if ending and work.line_wins[mover]:
        return Glance(mover, ending)
    moves &= ~ending
    threats = waiting_wins(work, node)
    urgent = threats & node.ready
    if urgent:
        moves &= none if rest(urgent) else blocking(work, urgent)
    left = moves if threats & ~node.ready else none
    while left:  # a move may make the cell above it ready
        above = work.above[first(left)]
        if above >= 0 and threats & only(left, above):
            moves &= ~only(left, first(left))
        left = rest(left)
    return Glance(OPEN if moves else other, moves)


@inner_kernel
def may_simplify(work: Workspace, node: Node) -> bool:
    return bool(work.tempo and node.middle == node.end and node.ply >= work.lemmas_from)


@inner_kernel
def after(work: Workspace, node: Node, move: int) -> tuple[Node, Glance]:
    """The position after a move, and after all the forced moves that follow it."""
    while True:
        node = play(work, node, move)
        work.pair_count = 0
        if may_simplify(work, node):
            node = simplified(work, node)
        seen = glance(work, node)
        if seen.winner != OPEN or rest(seen.moves):
            return node, seen
        move = first(seen.moves)


@inner_kernel
def _by_follow_up(work: Workspace, node: Node) -> int:
    """With gravity and an even number of empty cells, the player who is not to move can have every second cell."""
    empty, mover = get(work.playable, 0) & ~(node.attacker | node.defender), work.side_to_move[node.ply]
    if size(empty) % 2:
        return OPEN
    theirs = get(work.followers, 0) & empty & ~node.ready
    own, other = span_of(node, mover), span_of(node, 1 - mover)
    for i in range(own.start, own.stop):
        if not get(work.needs, i) & theirs:
            return OPEN
    if mover == ATTACKER:
        return DEFENDER
    if work.last_ply >= node.ply + size(empty):
        for i in range(other.start, other.stop):
            if not get(work.needs, i) & ~theirs:
                return ATTACKER
    return OPEN


@inner_kernel
def by_lemma(work: Workspace, node: Node, moves: Cells) -> tuple[int, int]:
    """The side that succeeds and the lemma that shows it, or OPEN. `moves` are from an open glance."""
    mover = work.side_to_move[node.ply]
    if work.mirror_count and by_mirror(work, node):
        return 1 - mover, wide(MIRROR)
    if work.follow_up and node.ply >= work.lemmas_from:
        return _by_follow_up(work, node), wide(FOLLOW_UP)
    if not (work.tempo and node.ply >= work.lemmas_from):
        return wide(OPEN), wide(NO_LEMMA)
    lines, total = Span(node.start, node.middle), ONE
    if mover == ATTACKER:
        lines = peel(work, lines, node.end, node.ready)[0]
        total = potential(work, lines)
        if total < ONE and total + heaviest(work, lines, node.ready) < ONE:
            return wide(DEFENDER), wide(POTENTIAL if lines.start < lines.stop else PAIRING)
    if rest(moves) and find_run(work, node, mover, max(node.end, lines.stop)):
        return mover, wide(THREATS)
    if mover == ATTACKER and total < PAIRED_POTENTIAL and find_pairing(work, lines, node.ready):
        return wide(DEFENDER), wide(PAIRING)
    return wide(OPEN), wide(NO_LEMMA)


@inner_kernel
def unrefuted(work: Workspace, node: Node, moves: Cells) -> Cells:
    """If the other player has a run of threats waiting, only the moves that spoil it. `run_length` says if so."""
    mover = work.side_to_move[node.ply]
    work.run_length = 0
    if work.tempo and node.ply >= work.lemmas_from and rest(moves) and find_run(work, node, 1 - mover, node.end):
        trim(work, node, 1 - mover)
        return spoilers(work, node, 1 - mover, moves)
    return moves


@inner_kernel
def weigh(work: Workspace, node: Node, moves: Cells) -> None:
    """For each move: its share of each side's potential, and the cells that lie on all of its lines."""
    left = moves
    while left:
        work.weight[ATTACKER, first(left)] = work.weight[DEFENDER, first(left)] = 0
        put(work.companions, first(left), node.ready)
        left = rest(left)
    for side in range(2):
        span, weight = span_of(node, side), work.weight[side]
        for i in range(span.start, span.stop):
            need = get(work.needs, i)
            left, share = need & moves, work.shares[size(need)]
            while left:
                weight[first(left)] += share
                put(work.companions, first(left), get(work.companions, first(left)) & need)
                left = rest(left)


@inner_kernel
def undominated(work: Workspace, node: Node, moves: Cells) -> Cells:
    """Without each move that another betters, by lying on all of its lines. They must have been weighed."""
    if not (work.racing and node.ply >= work.lemmas_from):
        return moves
    refuted, left = node.ready & ~moves, moves
    while left:
        mark = only(moves, first(left))
        if get(work.companions, first(left)) & (moves | refuted) & ~mark:
            moves &= ~mark
        left = rest(left)
    return moves
