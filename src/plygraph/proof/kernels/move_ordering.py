"""First guesses at proof numbers, and the order in which moves are tried. `search_settings.py` has the formula."""

from typing import Any

import numpy as np

from plygraph.proof.kernels.cellsets import Cells, first, get, singleton, size, without_first
from plygraph.proof.kernels.judge import undominated, unrefuted, weigh
from plygraph.proof.kernels.mirrors import mirroring_moves
from plygraph.proof.kernels.nodes import Node
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, Workspace
from plygraph.support.compiler import inner_kernel, wide

_LEAST_LEAD, _MOST_LEAD = -8.0, 12.0  # a lead is clipped to these, so that it can't swamp the rest of a guess
_MOST_EXPONENT = 40.0  # keeps a guess, and a sum of guesses, far below dfpn.NEVER
_FLOAT32_BIAS, _FLOAT32_MANTISSA_BITS = 127, 23
SURE = 0.01  # less than any guess: the number of a mirroring move, until it is settled
# A move's rank is its gain, in steps of 1/_GRAIN, and then its cell, in one 32-bit word. The cell's bits hold
# two moves on each of limits.CELLS cells, and the largest gain is under 2^22.
_GRAIN, _MOST_GAIN, _CELL_BITS = 4096, 1000, 9
_CELL_MASK = (1 << _CELL_BITS) - 1
_MIRRORING_GAIN = _MOST_GAIN * _GRAIN + 1  # outranks every other move


@inner_kernel
def lead_of(work: Workspace, node: Node) -> Any:
    """Returns the weight of the attacker's needs, less a share of the weight of the defender's."""
    attack = defence = np.float32(0)
    for i in range(node.start, node.middle):
        attack += work.need_weights[size(get(work.needs, i))]
    for i in range(node.middle, node.end):
        defence += work.need_weights[size(get(work.needs, i))]
    return attack - work.style.defence * defence


@inner_kernel
def _number(guess: Any, own_move: bool, moves: int, lead: float, depth: int) -> Any:
    """Returns one side's initial proof number, by the formula in `proof/search_settings.py`."""
    width = guess.own_move if own_move else moves * (1 + guess.crowding * moves)
    exponent = max(-_MOST_EXPONENT, min(guess.base + guess.lead * lead + guess.depth * depth, _MOST_EXPONENT))
    # An exponent that is written into the bits of a float32 gives roughly 2 to that power, and needs no call to exp.
    power = np.int32((exponent + _FLOAT32_BIAS) * (1 << _FLOAT32_MANTISSA_BITS)).view(np.float32)
    return 1 + width * power


@inner_kernel
def guess(work: Workspace, ply: int, lead: float, moves: int) -> tuple[float, float]:
    """Returns the initial proof numbers of the mover and of the other player, where there are so many moves."""
    attacks, depth = work.side_to_move[ply] == ATTACKER, ply - work.root_ply
    lead = max(_LEAST_LEAD, min(lead, _MOST_LEAD))
    to_win = _number(work.style.win, attacks, moves, lead, depth)
    to_hold = _number(work.style.hold, not attacks, moves, lead, depth)
    return (to_win, to_hold) if attacks else (to_hold, to_win)


@inner_kernel
def list_children(work: Workspace, node: Node, moves: Cells) -> int:
    """Lists the moves worth trying as the node's children, best first, with guessed numbers. Returns how many."""
    ply, mover, style = node.ply, work.side_to_move[node.ply], work.style
    moves = unrefuted(work, node, moves)
    weigh(work, node, moves)
    moves = undominated(work, node, moves)
    count, ranks = size(moves), work.ranks
    mirroring = mirroring_moves(work, node, moves)
    for i in range(count):
        move = first(moves)
        weight = work.weight[ATTACKER, move] + style.defence * work.weight[DEFENDER, move]
        gain = wide(min(weight, _MOST_GAIN) * _GRAIN)
        if mirroring & singleton(moves, move):
            gain = _MIRRORING_GAIN
        elif not work.line_wins[mover]:
            gain = -gain
        ranks[i] = gain << _CELL_BITS | move
        moves = without_first(moves)
    lead, sign = lead_of(work, node), 1.0 if mover == ATTACKER else -1.0
    for i in range(count):
        place = np.int32(0)  # counting the better ones has no branch, which makes it quicker than sorting
        for other in range(count):
            place += np.int32(ranks[other] > ranks[i])
        child_lead = lead + sign * (ranks[i] >> _CELL_BITS) / _GRAIN
        mine, theirs = guess(work, ply + 1, child_lead, size(node.ready))
        if work.side_to_move[ply + 1] != mover:
            mine, theirs = theirs, mine
        work.child_move[ply, place] = ranks[i] & _CELL_MASK
        work.child_mine[ply, place] = SURE if place < size(mirroring) else mine * style.unseen_mine[mover]
        work.child_theirs[ply, place] = theirs * style.unseen_theirs[mover]
        work.child_work[ply, place] = work.child_key[ply, place] = 0
    work.child_count[ply], work.child_mirroring[ply] = count, size(mirroring)
    return count
