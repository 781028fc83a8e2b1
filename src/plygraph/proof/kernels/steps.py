"""Reads a strategy out of the search, a few cases at a time. What the table has lost is searched again.

Steps are handed over as numbers in `work.written`, one step after another:

    reply, reason, choices, how many answers, moves of a run and pairs; then those, a pair as one number; and then
    for a mirror    its number
    for a case      the identity of the position after the reply, if there was a choice; then the case's identity,
                    its ply, whether it is one-sided, and the words of the attacker's marks and of the defender's

END_OF_CASE follows a case's last step. An identity is a key's two parts, and the symmetry that it was taken under.
"""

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
from plygraph.proof.kernels.dfpn import CHOICE, NEVER, search, settled, unsearched, visit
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
from plygraph.proof.kernels.move_ordering import list_children
from plygraph.proof.kernels.nodes import Node, blocking, completing, first_node, key_of, least_image, play
from plygraph.proof.kernels.pairings import simplified
from plygraph.proof.kernels.table import Key, remember
from plygraph.proof.kernels.threats import trim
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.support.arrays import Array
from plygraph.support.compiler import inner_kernel, wide

# The other ways in which a step can end, after the lemmas.
END, HARMLESS, AHEAD, CASE, PAUSED, LOST, DONE = range(MIRROR + 1, MIRROR + 8)
NO_REPLY = -1  # in a claim's first step, and in a case's step for any other reply
END_OF_CASE = -2
PAIR_SHIFT = 16  # a pair is written as its first cell, shifted by this, and its second
_SHRINK_FROM = 4  # plies from the root. Before that, proofs share so much that their sizes as trees mislead
_MOST_SHRINK_NODES = 150_000  # nodes, for one answer; the clock is not read meanwhile


@inner_kernel
def _smallest(work: Workspace, ply: int) -> tuple[int, float]:
    """Returns the move that is known to succeed with the smallest proof, and that size. The move is -1 if none is."""
    move, least = wide(-1), NEVER
    for i in range(work.child_count[ply]):
        if not work.child_mine[ply, i] and work.child_size[ply, i] < least:
            move, least = work.child_move[ply, i], work.child_size[ply, i]
    return move, least


@inner_kernel
def _best_answer(work: Workspace, table: Array, node: Node, moves: Cells) -> int:
    """Returns a move that succeeds with a small proof, or else -PAUSED or -LOST.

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
    while least >= CHOICE and ply >= work.root_ply + _SHRINK_FROM:
        for i in range(work.child_count[ply]):
            if not work.child_mine[ply, i]:
                moves &= ~singleton(moves, work.child_move[ply, i])
        work.node_limit = begun + wide(min(work.style.shrink_nodes * least / CHOICE, _MOST_SHRINK_NODES))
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
    """Makes the holder's moves. Returns where they lead, the reason or CASE, and how many were choices."""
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
        if seen.winner == OPEN and has_several(seen.moves):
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
    """Appends a number to `work.written`."""
    work.written[work.written_count] = number
    work.written_count += 1


@inner_kernel
def _write_step(work: Workspace, reply: int, reason: int, choices: int, pairs: int) -> None:
    """Writes a step's header, answers, run, pairs and mirror, in the form that is given above."""
    run = work.run_length if reason == THREATS else 0
    for number in (reply, reason, choices, work.answer_count, run, pairs):
        _write(work, number)
    for i in range(work.answer_count):
        _write(work, work.answers[i])
    for i in range(run):
        _write(work, work.run[i])
    for i in range(pairs):
        pair = get(work.pairs, i)
        _write(work, first(pair) << PAIR_SHIFT | first(without_first(pair)))
    if reason == MIRROR:
        _write(work, work.mirror)


@inner_kernel
def _write_identity(work: Workspace, node: Node) -> Key:
    """Writes the node's key and the symmetry that it was taken under. Returns the key."""
    key = key_of(work, node)
    symmetry = least_image(work, node) if node.ply < work.symmetric_until else 0
    for number in (key.check, key.extra, symmetry):
        _write(work, number)
    return key


@inner_kernel
def _write_case(work: Workspace, table: Array, node: Node, holder: int) -> None:
    """Writes the case that a step leads to, and records in the table that the holder succeeds there."""
    key = _write_identity(work, node)
    remember(table, key, work.worker, settled(1 - holder, holder))  # citing it again will cost nothing
    is_one_sided = work.racing and node.middle == node.end
    for number in (node.ply, wide(is_one_sided)):
        _write(work, number)
    for number in words(node.attacker) + words(node.defender):
        _write(work, number)


@inner_kernel
def _take_step(work: Workspace, table: Array, node: Node, holder: int, reply: int) -> int:
    """Finds and writes the holder's step after a reply. Returns its reason, or PAUSED or LOST."""
    reason, choices, zero = wide(CASE), wide(0), wide(0)
    none, work.answer_count = empty_set(node.ready), 0
    if reply != NO_REPLY:
        if completing(work, node, 1 - holder) & singleton(none, reply):
            reason = LOST if work.line_wins[1 - holder] else END
        else:
            node = play(work, node, reply)
    replied = node
    if reason == CASE:
        node, reason, choices = _answer(work, table, node, holder)
    work.pair_count = 0
    # The root itself has both sides' needs, as the checker counts its choices by those.
    if work.crossing and node.ply >= work.lemmas_from:
        node = Node(node.attacker, node.defender, node.ready, node.ply, node.start, node.middle, node.middle)
    if reason == CASE and may_simplify(work, node):
        node = simplified(work, node)
        if is_harmless(work, node):
            reason = PAIRING if holder == DEFENDER else LOST
    if reason == CASE:
        pairs, seen = work.pair_count, glance(work, node)
        winner, lemma = wide(OPEN), zero
        if seen.winner == OPEN:
            winner, lemma = by_lemma(work, node, seen.moves)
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
    """Leaves the replies that need steps of their own in `open_replies`, and writes any step that serves others."""
    replies, urgent = legal(work, node), waiting_wins(work, node) & node.ready
    work.run_length = work.answer_count = 0
    if urgent:
        work.run[0], work.run_length = first(urgent), 1
        replies &= blocking(work, urgent)
    else:
        safe = glance(work, node).moves
        worth_trying = unrefuted(work, node, safe)
        weigh(work, node, worth_trying)
        losing_at_once = replies & ~safe
        replies = losing_at_once | undominated(work, node, worth_trying)
    put(work.open_replies, 0, replies)
    if work.run_length:
        reason = wide(THREATS)
        if (
            not work.race_in_turns
        ):  # runs are not sound, but this one is a single winning move, which serves as an answer
            work.answers[0], work.answer_count = work.run[0], 1
            reason = wide(END)
        _write_step(work, wide(NO_REPLY), reason, wide(0), wide(0))


@inner_kernel
def take_first_step(work: Workspace, table: Array) -> int:
    """Writes a claim's first step, from the workspace's position. Returns DONE, LOST or PAUSED."""
    reason = _take_step(work, table, first_node(work), work.holder, wide(NO_REPLY))
    return reason if reason in (PAUSED, LOST) else wide(DONE)


@inner_kernel
def take_steps(work: Workspace, table: Array) -> int:
    """Writes the steps of the workspace's cases. Returns DONE, LOST, or PAUSED, after which another call goes on."""
    node = first_node(work)
    while True:
        while get(work.open_replies, 0):
            reason = _take_step(work, table, node, work.holder, first(get(work.open_replies, 0)))
            if reason in (PAUSED, LOST):
                return reason
            put(work.open_replies, 0, without_first(get(work.open_replies, 0)))
        case = work.cases_begun
        if case:
            _write(work, wide(END_OF_CASE))
        if case == work.case_count:
            return wide(DONE)
        for side in range(2):
            put(work.marks, side, get(work.case_marks, 2 * case + side))
        work.ply, work.one_sided, work.cases_begun = work.case_ply[case], work.case_one_sided[case], case + 1
        node = first_node(work)
        _list_replies(work, node)
