"""Reads a strategy out of the search, a few cases at a time. What the table has lost is searched again.

Steps are handed over as numbers in `work.written`, one step after another:

    reply, reason, choices, how many answers, moves of a run and pairs; then those, a pair as one number; and then
    for a mirror    its number
    for a case      the identity of the position after the reply, if there was a choice; then the case's identity,
                    its ply, whether it is one-sided, and the words of the attacker's marks and of the defender's

END_OF_CASE follows a case's last step. An identity is a key's two parts, and the symmetry that it was taken under.
"""

from plygraph.proof.kernels.cellsets import Cells, first, get, nothing, only, put, rest, size, words
from plygraph.proof.kernels.guesses import list_children
from plygraph.proof.kernels.judge import (
    MIRROR,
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
from plygraph.proof.kernels.numbers import CHOICE, NEVER, search, settled, unsearched, visit
from plygraph.proof.kernels.pairings import simplified
from plygraph.proof.kernels.table import Key, remember
from plygraph.proof.kernels.threats import trim
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.runtime.arrays import Array
from plygraph.runtime.compiler import inner_kernel, wide

# The other ways in which a step can end, after the lemmas.
END, HARMLESS, AHEAD, CASE, PAUSED, LOST, DONE = range(MIRROR + 1, MIRROR + 8)
NO_REPLY = -1  # in a claim's first step, and in a case's step for any other reply
END_OF_CASE = -2
PAIR_SHIFT = 16
_THRIFTY_FROM = 4  # plies from the root. Before that, proofs share so much that their sizes as trees mislead
_MOST_THRIFT = 150_000  # nodes, for one answer; the clock is not read meanwhile


@inner_kernel
def _smallest(work: Workspace, ply: int) -> tuple[int, float]:
    """The move that is known to succeed with the smallest proof, and its size; or -1."""
    move, least = wide(-1), NEVER
    for i in range(work.child_count[ply]):
        if not work.child_mine[ply, i] and work.child_size[ply, i] < least:
            move, least = work.child_move[ply, i], work.child_size[ply, i]
    return move, least


@inner_kernel
def _best_answer(work: Workspace, table: Array, node: Node, moves: Cells) -> int:
    """A move that succeeds, with a small proof; or PAUSED or LOST, negated.

    The search stopped at the first that it found. It goes on here among the others, for a time that is in proportion
    to the proof that might be saved.
    """
    ply = node.ply
    for i in range(list_children(work, node, moves)):
        visit(work, table, node, i)
        if not work.child_mine[ply, i] and work.child_size[ply, i] == 1:
            return wide(work.child_move[ply, i])
    if _smallest(work, ply)[0] < 0:
        known = search(work, table, node, moves, unsearched(work.child_count[ply]), NEVER, NEVER)
        if known.mine:
            return -PAUSED if known.theirs else -LOST
    best, least = _smallest(work, ply)
    limit, begun = work.node_limit, work.nodes
    while least >= CHOICE and ply >= work.root_ply + _THRIFTY_FROM:
        for i in range(work.child_count[ply]):
            if not work.child_mine[ply, i]:
                moves &= ~only(moves, work.child_move[ply, i])
        work.node_limit = begun + wide(min(work.style.thrift * least / CHOICE, _MOST_THRIFT))
        if not moves or work.nodes >= work.node_limit:
            break
        if search(work, table, node, moves, unsearched(size(moves)), NEVER, NEVER).mine:
            break
        move, proof = _smallest(work, ply)
        if proof < least:
            best, least = move, proof
    work.node_limit = limit + work.nodes - begun
    return best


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
                trim(work, node, holder)
                return node, lemma, choices
            move, choices = _best_answer(work, table, node, seen.moves), choices + 1
            if move < 0:
                return node, -move, choices
        work.answers[work.answer_count] = move
        work.answer_count += 1
        if seen.winner == holder:
            return node, wide(END), choices
        node = play(work, node, move)


@inner_kernel
def _write(work: Workspace, number: int) -> None:
    work.written[work.written_count] = number
    work.written_count += 1


@inner_kernel
def _write_step(work: Workspace, reply: int, reason: int, choices: int, pairs: int) -> None:
    run = work.run_length if reason == THREATS else 0
    for number in (reply, reason, choices, work.answer_count, run, pairs):
        _write(work, number)
    for i in range(work.answer_count):
        _write(work, work.answers[i])
    for i in range(run):
        _write(work, work.run[i])
    for i in range(pairs):
        _write(work, first(get(work.pairs, i)) << PAIR_SHIFT | first(rest(get(work.pairs, i))))
    if reason == MIRROR:
        _write(work, work.mirror)


@inner_kernel
def _write_identity(work: Workspace, node: Node) -> Key:
    key = key_of(work, node)
    for number in (key.check, key.extra, least_image(work, node) if node.ply < work.symmetric_until else 0):
        _write(work, number)
    return key


@inner_kernel
def _write_case(work: Workspace, table: Array, node: Node, holder: int) -> None:
    key = _write_identity(work, node)
    remember(table, key, work.worker, settled(1 - holder, holder))  # citing it again will cost nothing
    for number in (node.ply, wide(work.racing and node.middle == node.end)):
        _write(work, number)
    for number in words(node.attacker) + words(node.defender):
        _write(work, number)


@inner_kernel
def _take_step(work: Workspace, table: Array, node: Node, holder: int, reply: int) -> int:
    """Returns its reason."""
    reason, choices, zero = wide(CASE), wide(0), wide(0)
    none, work.answer_count = nothing(node.ready), 0
    if reply != NO_REPLY:
        if completing(work, node, 1 - holder) & only(none, reply):
            reason = LOST if work.line_wins[1 - holder] else END
        else:
            node = play(work, node, reply)
    replied = node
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
    if reason not in (PAUSED, LOST):
        # The attacker's pairs only drop lines that were of no use, which needs no mention.
        _write_step(work, reply, reason, choices, work.pair_count if holder == DEFENDER else zero)
    if reason == CASE:
        if choices:
            _write_identity(work, replied)
        _write_case(work, table, node, holder)
    return reason


@inner_kernel
def _list_replies(work: Workspace, node: Node) -> None:
    """Leaves the replies that need steps of their own in `listed`, and writes any step that serves others."""
    replies, urgent = legal(work, node), waiting_wins(work, node) & node.ready
    work.run_length = work.answer_count = 0
    if urgent:
        work.run[0], work.run_length = first(urgent), 1
        replies &= blocking(work, urgent)
    else:
        safe = glance(work, node).moves
        worth_trying = unrefuted(work, node, safe)
        weigh(work, node, worth_trying)
        replies = replies & ~safe | undominated(work, node, worth_trying)
    put(work.listed, 0, replies)
    if work.run_length:
        work.answers[0], work.answer_count = work.run[0], not work.tempo
        _write_step(work, wide(NO_REPLY), wide(THREATS if work.tempo else END), wide(0), wide(0))


@inner_kernel
def take_first_step(work: Workspace, table: Array) -> int:
    """From the workspace's position. Returns DONE, LOST or PAUSED."""
    reason = _take_step(work, table, first_node(work), work.holder, wide(NO_REPLY))
    return reason if reason in (PAUSED, LOST) else wide(DONE)


@inner_kernel
def take_steps(work: Workspace, table: Array) -> int:
    """Of the workspace's cases. Returns DONE, LOST, or PAUSED, after which another call goes on."""
    while True:
        while get(work.listed, 0):
            reason = _take_step(work, table, first_node(work), work.holder, first(get(work.listed, 0)))
            if reason in (PAUSED, LOST):
                return reason
            put(work.listed, 0, rest(get(work.listed, 0)))
        case = work.cases_begun
        if case:
            _write(work, wide(END_OF_CASE))
        if case == work.case_count:
            return wide(DONE)
        for side in range(2):
            put(work.marks, side, get(work.case_marks, 2 * case + side))
        work.ply, work.one_sided, work.cases_begun = work.case_ply[case], work.case_one_sided[case], case + 1
        _list_replies(work, first_node(work))
