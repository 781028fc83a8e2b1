"""Depth-first proof-number search.

A position has two numbers, which guess the work left to show that the mover succeeds (`mine`) or that the other
player does (`theirs`). The mover needs one good child and the other player needs them all, so `mine` is the least
of the children's and `theirs` is their sum. The search stays in the most promising child until that looks clearly
worse than the next. A settled position has 0 for the side that succeeds, and NEVER for the other.

In the workspace, a child's two numbers are kept as its parent's mover sees them.
"""

from plygraph.proof.kernels.cellsets import Cells, size
from plygraph.proof.kernels.judge import OPEN, after, by_lemma, glance, unrefuted
from plygraph.proof.kernels.move_ordering import SURE, guess, lead_of, list_children
from plygraph.proof.kernels.nodes import Node, first_node, key_of
from plygraph.proof.kernels.table import Entry, Key, look_up, remember
from plygraph.proof.kernels.workspace import DEFENDER, Workspace
from plygraph.support.arrays import Array
from plygraph.support.compiler import inner_kernel, wide

NEVER = 2.0**100
_MOST = 2.0**90  # for a position that is still open
_WIDE_PLIES = 3  # so near the root, every child is looked at
CHOICE = 128.0  # what a move of the winner's adds to a proof's size


@inner_kernel
def settled(mover: int, winner: int) -> Entry:
    """Returns the entry of a position that was settled without a search."""
    mine, theirs = (0.0, NEVER) if winner == mover else (NEVER, 0.0)
    return Entry(mine, theirs, wide(0), wide(1), 1.0)


@inner_kernel
def unsearched(tried: int) -> Entry:
    """Returns an entry to begin a search with, which has it look at so many children first."""
    return Entry(1.0, 1.0, tried, wide(1), 1.0)


@inner_kernel
def _first_look(work: Workspace, node: Node, moves: Cells) -> Entry:
    """Returns the entry of a new position: settled if a lemma applies, and otherwise with guessed numbers."""
    mover = work.side_to_move[node.ply]
    work.nodes += 1
    winner = by_lemma(work, node, moves)[0]
    if winner == OPEN and work.style.counts_spoilers and mover == DEFENDER:
        moves = unrefuted(work, node, moves)
        winner = OPEN if moves else 1 - mover
    if winner != OPEN:
        return settled(mover, winner)
    mine, theirs = guess(work, node.ply, lead_of(work, node), size(moves))
    return Entry(mine, theirs, wide(0), wide(1), 1.0)


@inner_kernel
def _record_child(work: Workspace, ply: int, i: int, child: Node, entry: Entry) -> None:
    """Records an entry as the i-th child of the position at this ply, as that position's mover sees it."""
    if work.side_to_move[child.ply] == work.side_to_move[ply]:
        work.child_mine[ply, i], work.child_theirs[ply, i] = entry.mine, entry.theirs
    else:
        work.child_mine[ply, i], work.child_theirs[ply, i] = entry.theirs, entry.mine
    if i < work.child_mirroring[ply] and entry.mine and entry.theirs:
        work.child_mine[ply, i] = SURE
    work.child_work[ply, i], work.child_size[ply, i] = entry.work, entry.size


@inner_kernel
def visit(work: Workspace, table: Array, node: Node, i: int) -> tuple[Node, Cells, Key, Entry]:
    """Makes the node's i-th child, and takes its numbers from the table or else from a first look.

    Returns the child, its moves that don't lose at once, its key and its entry.
    """
    ply = node.ply
    child, seen = after(work, node, work.child_move[ply, i])
    key = Key(wide(0), wide(0))
    if seen.winner != OPEN:
        entry = settled(work.side_to_move[child.ply], seen.winner)
    else:
        key = key_of(work, child)
        entry = look_up(table, key, work.worker)
        if not entry.work:
            entry = _first_look(work, child, seen.moves)
            remember(table, key, work.worker, entry)
        work.child_key[ply, i] = key.check
    is_open = entry.mine != 0 and entry.theirs != 0
    if not work.child_work[ply, i] or not is_open:
        _record_child(work, ply, i, child, entry)
        if is_open and ply + 1 < work.symmetric_until:
            for other in range(work.child_count[ply]):
                if other != i and work.child_key[ply, other] == key.check:
                    # A symmetric sibling stands for both, so this child is written off at no cost.
                    work.child_mine[ply, i], work.child_theirs[ply, i], work.child_size[ply, i] = NEVER, 0.0, 0.0
    return child, seen.moves, key, entry


@inner_kernel
def _size_of_all(work: Workspace, ply: int) -> float:
    """Returns the size of a proof that answers every child. Children that are symmetric share one proof."""
    total = 1.0
    for i in range(work.child_count[ply]):
        is_new = True
        if ply + 1 < work.symmetric_until and work.child_size[ply, i] > 1:
            for other in range(i):
                if work.child_key[ply, other] == work.child_key[ply, i] and work.child_size[ply, other] > 1:
                    is_new = False
        total += work.child_size[ply, i] if is_new else 1.0
    return total


@inner_kernel
def search(
    work: Workspace, table: Array, node: Node, moves: Cells, known: Entry, my_limit: float, their_limit: float
) -> Entry:
    """Searches until the position is settled, one of its numbers reaches its limit, or the nodes run out.

    Returns the position's new entry. `known` is its entry so far.
    """
    ply, before, tried = node.ply, work.nodes, known.tried
    count = list_children(work, node, moves)
    work.nodes += 1
    # Near the start, a move that transposes into another's proof saves much, and so every one is looked at.
    is_near_root, first_looks = ply < work.root_ply + _WIDE_PLIES, work.style.first_looks[work.side_to_move[ply]]
    tried = count if is_near_root else max(tried, first_looks)
    for i in range(min(tried, count)):
        visit(work, table, node, i)
        if not work.child_mine[ply, i]:
            break
    while True:
        mine = second = NEVER
        theirs, best = 0.0, wide(0)
        for i in range(count):
            theirs += work.child_theirs[ply, i]
            if work.child_mine[ply, i] < mine:
                best, mine, second = i, work.child_mine[ply, i], mine
            else:
                second = min(second, work.child_mine[ply, i])
        theirs = min(theirs, _MOST) if mine else NEVER
        is_settled = not mine or not theirs
        if is_settled or mine >= my_limit or theirs >= their_limit or work.nodes >= work.node_limit:
            if is_settled:
                work.settled += 1
            if not mine:
                proof_size = CHOICE + work.child_size[ply, best]
            elif not theirs:
                proof_size = _size_of_all(work, ply)
            else:
                proof_size = 1.0
            return Entry(mine, theirs, tried, known.work + work.nodes - before, proof_size)

        fresh = not work.child_work[ply, best]  # its numbers are only a guess from the move's weight
        tried = max(tried, best + 1)
        child, replies, key, entry = visit(work, table, node, best)
        if work.child_mine[ply, best] and work.child_theirs[ply, best]:
            own_limit = min(my_limit, work.style.slack * second + 1)
            other_limit = their_limit - (theirs - work.child_theirs[ply, best])
            if fresh and (work.child_mine[ply, best] >= own_limit or work.child_theirs[ply, best] >= other_limit):
                continue
            if work.side_to_move[child.ply] != work.side_to_move[ply]:
                own_limit, other_limit = other_limit, own_limit
            entry = search(work, table, child, replies, entry, own_limit, other_limit)
            remember(table, key, work.worker, entry)
            _record_child(work, ply, best, child, entry)


@inner_kernel
def run(work: Workspace, table: Array) -> int:
    """Searches from the workspace's position until `work.node_limit`. Returns the side that succeeds, or OPEN."""
    node = first_node(work)
    mover, seen = work.side_to_move[node.ply], glance(work, node)
    work.child_count[node.ply] = work.pair_count = 0
    if seen.winner != OPEN:
        return seen.winner
    winner = by_lemma(work, node, seen.moves)[0]
    if winner != OPEN:
        return winner
    entry = search(work, table, node, seen.moves, unsearched(size(seen.moves)), NEVER, NEVER)
    if entry.mine and entry.theirs:
        return OPEN
    return wide(1 - mover if entry.mine else mover)
