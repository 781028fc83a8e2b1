"""Reads a strategy out of the search, a step at a time. What the table has lost is searched again."""

from typing import NamedTuple

from plygraph.proof.kernels.cellsets import Cells, first, nothing, only, put, rest
from plygraph.proof.kernels.guesses import list_children
from plygraph.proof.kernels.judge import (
    FOLLOW_UP,
    OPEN,
    PAIRING,
    THREATS,
    by_lemma,
    glance,
    is_ahead,
    is_harmless,
    legal,
    may_simplify,
    undominated,
    unrefuted,
    waiting_wins,
    weigh,
)
from plygraph.proof.kernels.nodes import Node, blocking, completing, first_node, key_of, least_image, play
from plygraph.proof.kernels.numbers import NEVER, search, settled, visit
from plygraph.proof.kernels.pairings import simplified
from plygraph.proof.kernels.table import Entry, remember
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.runtime.arrays import Array
from plygraph.runtime.compiler import inner_kernel, lean_kernel, wide

# The other ways in which a step can end, after the lemmas.
END, HARMLESS, AHEAD, CASE, PAUSED, LOST = range(FOLLOW_UP + 1, FOLLOW_UP + 7)
NO_REPLY = -1


class Found(NamedTuple):
    """The answers, a run's moves, the pairs, and a case's marks are left in the workspace."""

    reason: int
    answers: int  # how many
    choices: int  # of those, the ones that were not forced
    pairs: int
    # Of a case.
    check: int
    extra: int
    symmetry: int  # the one that the key was taken under, or 0
    ply: int
    one_sided: int


@inner_kernel
def _best_answer(work: Workspace, table: Array, node: Node, moves: Cells) -> int:
    """The child that succeeds with least work, and so with the smallest proof; or PAUSED or LOST, negated."""
    ply = node.ply
    for i in range(list_children(work, node, moves)):
        visit(work, table, node, i)
        if not work.child_mine[ply, i] and work.child_work[ply, i] == 1:
            return wide(work.child_move[ply, i])
    known = Entry(1.0, 1.0, work.child_count[ply], wide(1))
    for searched in range(2):
        best = -1
        for i in range(work.child_count[ply]):
            if not work.child_mine[ply, i] and (best < 0 or work.child_work[ply, i] < work.child_work[ply, best]):
                best = i
        if best >= 0:
            return wide(work.child_move[ply, best])
        if not searched:
            known = search(work, table, node, moves, known, NEVER, NEVER)
    return -PAUSED if known.theirs else -LOST


@inner_kernel
def _answer(work: Workspace, table: Array, node: Node, holder: int) -> tuple[Node, int, int]:
    """Make the holder's moves. Returns where they lead, the reason or CASE, and how many were choices."""
    choices = 0
    while True:
        if node.ply >= work.last_ply:
            return node, wide(END), choices
        if is_harmless(work, node):
            return node, wide(HARMLESS if holder == DEFENDER else LOST), choices
        if is_ahead(work, node):
            return node, wide(AHEAD if holder == ATTACKER else LOST), choices
        if work.side_to_move[node.ply] != holder:
            return node, wide(CASE), choices
        seen = glance(work, node)
        if seen.winner == 1 - holder:
            return node, wide(LOST), choices
        move = first(seen.moves)
        if seen.winner == OPEN and rest(seen.moves):
            work.pair_count = 0
            winner, lemma = by_lemma(work, node, seen.moves)
            if winner == holder and lemma == THREATS:
                return node, lemma, choices
            move, choices = _best_answer(work, table, node, seen.moves), choices + 1
            if move < 0:
                return node, -move, choices
        work.answers[work.answer_count] = move
        work.answer_count += 1
        if seen.winner == holder:
            return node, wide(END), choices
        node = play(work, node, move)


@lean_kernel
def take_step(work: Workspace, table: Array, holder: int, reply: int) -> Found:
    """From the workspace's position, after the opponent's reply."""
    node, reason, choices, zero = first_node(work), wide(CASE), wide(0), wide(0)
    none, work.answer_count = nothing(node.ready), 0
    if reply != NO_REPLY:
        if completing(work, node, 1 - holder) & only(none, reply):
            reason = LOST if work.line_wins[1 - holder] else END
        else:
            node = play(work, node, reply)
    if reason == CASE:
        node, reason, choices = _answer(work, table, node, holder)
    work.pair_count = 0
    if reason == CASE and may_simplify(work, node):
        node = simplified(work, node)
        if is_harmless(work, node):
            reason = PAIRING if holder == DEFENDER else LOST
    if reason == CASE:
        pairs, seen = work.pair_count, glance(work, node)
        winner, lemma = by_lemma(work, node, seen.moves) if seen.winner == OPEN else (wide(OPEN), zero)
        if winner == holder:
            reason = lemma
        else:
            work.pair_count = pairs
    # The attacker's pairs only drop lines that were of no use, which needs no mention.
    pairs = work.pair_count if holder == DEFENDER else zero
    if reason != CASE:
        return Found(reason, work.answer_count, choices, pairs, zero, zero, zero, zero, zero)

    key = key_of(work, node)
    remember(table, key, work.worker, settled(1 - holder, holder, wide(1)))  # citing it again will cost nothing
    put(work.reached, ATTACKER, node.attacker)
    put(work.reached, DEFENDER, node.defender)
    symmetry = least_image(work, node) if node.ply < work.symmetric_until else zero
    one_sided = wide(work.racing and node.middle == node.end)
    return Found(reason, work.answer_count, choices, pairs, key.check, key.extra, symmetry, node.ply, one_sided)


@lean_kernel
def list_replies(work: Workspace) -> int:
    """For the case in the workspace: leaves the replies that need steps of their own in `listed`.

    After any other, the holder wins by `work.run`, or the reply is dominated. Returns that run's length.
    """
    node = first_node(work)
    replies, urgent = legal(work, node), waiting_wins(work, node) & node.ready
    work.run_length = 0
    if urgent:
        work.run[0], work.run_length = first(urgent), 1
        replies &= blocking(work, urgent)
    else:
        safe = glance(work, node).moves
        worth_trying = unrefuted(work, node, safe)
        weigh(work, node, worth_trying)
        replies = replies & ~safe | undominated(work, node, worth_trying)
    put(work.listed, 0, replies)
    return wide(work.run_length)
