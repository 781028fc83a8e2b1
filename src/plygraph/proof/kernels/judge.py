"""Settles a position by a shallow look or by a lemma, and prunes the moves that are not worth trying."""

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
from plygraph.proof.kernels.mirrors import by_mirror
from plygraph.proof.kernels.nodes import Node, Span, blocking, completing, play, span_of
from plygraph.proof.kernels.pairings import (
    ONE,
    PAIRED_POTENTIAL,
    find_pairing,
    heaviest,
    pair_private_cells,
    potential,
    simplified,
)
from plygraph.proof.kernels.threats import find_run, spoilers, trim
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.support.compiler import inner_kernel, wide

OPEN = -1  # in place of the side that succeeds
NO_LEMMA, THREATS, PAIRING, POTENTIAL, FOLLOW_UP, MIRROR = range(6)


class Glance(NamedTuple):
    """What a look at this move and the next has shown."""

    winner: int  # the side that succeeds, or OPEN
    moves: Cells  # those that don't lose at once; or, if the mover has won, those that win


@inner_kernel
def _count_complete(work: Workspace, span: Span) -> int:
    """Returns how many of these lines are complete, and so need no cells."""
    count = 0
    for i in range(span.start, span.stop):
        count += not get(work.needs, i)
    return count


@inner_kernel
def is_harmless(work: Workspace, node: Node) -> bool:
    """Returns whether no line is left that could win for the attacker."""
    if work.scored:
        return node.middle - node.start <= _count_complete(work, span_of(node, DEFENDER))
    theirs = span_of(node, work.maker[DEFENDER])
    by_own_line = node.start < node.middle and work.line_wins[ATTACKER]
    by_their_line = theirs.start < theirs.stop and not work.line_wins[DEFENDER]
    return not (by_own_line or by_their_line)


@inner_kernel
def is_ahead(work: Workspace, node: Node) -> bool:
    """Returns whether lines are scored, and the attacker has made more than the defender can."""
    return bool(work.scored and _count_complete(work, span_of(node, ATTACKER)) > node.end - node.middle)


@inner_kernel
def legal(work: Workspace, node: Node) -> Cells:
    """Returns the legal moves."""
    return node.ready if node.ply else node.ready & get(work.openings, 0)


@inner_kernel
def waiting_wins(work: Workspace, node: Node) -> Cells:
    """Returns the cells with which the player who is not to move would win next, once they are ready."""
    none, other = empty_set(node.ready), 1 - work.side_to_move[node.ply]
    if work.side_to_move[node.ply + 1] == other and work.line_wins[other] and node.ply + 1 < work.last_ply:
        return completing(work, node, other)
    return none


@inner_kernel
def glance(work: Workspace, node: Node) -> Glance:
    """Returns what this move and the next decide. It needs no lemma, so it is sound in every game."""
    none, mover = empty_set(node.ready), work.side_to_move[node.ply]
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
    if has_several(urgent):
        moves = none
    elif urgent:
        moves &= blocking(work, urgent)
    # With gravity, a move also loses if it makes a threat on the cell above it ready.
    left = moves if threats & ~node.ready else none
    while left:
        above = work.above[first(left)]
        if above >= 0 and threats & singleton(left, above):
            moves &= ~singleton(left, first(left))
        left = without_first(left)
    return Glance(OPEN if moves else other, moves)


@inner_kernel
def may_simplify(work: Workspace, node: Node) -> bool:
    """Returns whether `simplified` applies: the game is a race in turns, and the defender has no lines."""
    return bool(work.race_in_turns and node.middle == node.end and node.ply >= work.lemmas_from)


@inner_kernel
def after(work: Workspace, node: Node, move: int) -> tuple[Node, Glance]:
    """Returns the position after a move and all the forced moves that follow it, with a glance at that position."""
    while True:
        node = play(work, node, move)
        work.pair_count = 0
        if may_simplify(work, node):
            node = simplified(work, node)
        seen = glance(work, node)
        if seen.winner != OPEN or has_several(seen.moves):
            return node, seen
        move = first(seen.moves)


@inner_kernel
def _by_follow_up(work: Workspace, node: Node) -> int:
    """Returns the side that succeeds by follow-up, or OPEN.

    With gravity and an even number of empty cells, the player who is not to move can have every second cell.
    """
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
    """Returns the side that succeeds and the lemma that shows it, or OPEN. `moves` are from an open glance."""
    mover = work.side_to_move[node.ply]
    if work.mirror_count and by_mirror(work, node):
        return 1 - mover, wide(MIRROR)
    if work.follow_up and node.ply >= work.lemmas_from:
        return _by_follow_up(work, node), wide(FOLLOW_UP)
    if not (work.race_in_turns and node.ply >= work.lemmas_from):
        return wide(OPEN), wide(NO_LEMMA)
    lines, total = Span(node.start, node.middle), ONE
    if mover == ATTACKER:
        lines = pair_private_cells(work, lines, node.end, node.ready)[0]
        total = potential(work, lines)
        if total < ONE and total + heaviest(work, lines, node.ready) < ONE:
            return wide(DEFENDER), wide(POTENTIAL if lines.start < lines.stop else PAIRING)
    if has_several(moves) and find_run(work, node, mover, max(node.end, lines.stop)):
        return mover, wide(THREATS)
    if mover == ATTACKER and total < PAIRED_POTENTIAL and find_pairing(work, lines, node.ready):
        return wide(DEFENDER), wide(PAIRING)
    return wide(OPEN), wide(NO_LEMMA)


@inner_kernel
def unrefuted(work: Workspace, node: Node, moves: Cells) -> Cells:
    """Returns the moves that spoil the other player's waiting run of threats, or all if there is no such run.

    `work.run_length` is left at 0 if there is none.
    """
    mover = work.side_to_move[node.ply]
    work.run_length = 0
    runs_are_sound = work.race_in_turns and node.ply >= work.lemmas_from
    if runs_are_sound and has_several(moves) and find_run(work, node, 1 - mover, node.end):
        trim(work, node, 1 - mover)
        return spoilers(work, node, 1 - mover, moves)
    return moves


@inner_kernel
def weigh(work: Workspace, node: Node, moves: Cells) -> None:
    """Fills in each move's `weight` for each side, and its `dominators`: the cells that lie on all of its lines."""
    left = moves
    while left:
        work.weight[ATTACKER, first(left)] = work.weight[DEFENDER, first(left)] = 0
        put(work.dominators, first(left), node.ready)
        left = without_first(left)
    for side in range(2):
        span, weight = span_of(node, side), work.weight[side]
        for i in range(span.start, span.stop):
            need = get(work.needs, i)
            left, share = need & moves, work.need_weights[size(need)]
            while left:
                move = first(left)
                weight[move] += share
                put(work.dominators, move, get(work.dominators, move) & need)
                left = without_first(left)


@inner_kernel
def undominated(work: Workspace, node: Node, moves: Cells) -> Cells:
    """Returns the moves without each that another dominates, by lying on all of its lines. Call `weigh` first."""
    if not (work.racing and node.ply >= work.lemmas_from):
        return moves
    refuted, left = node.ready & ~moves, moves
    while left:
        mark = singleton(moves, first(left))
        if get(work.dominators, first(left)) & (moves | refuted) & ~mark:
            moves &= ~mark
        left = without_first(left)
    return moves
