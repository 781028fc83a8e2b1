"""A game as the checker sees it: what each live line still needs, and how play changes that.

A set of cells is an integer with a bit for each cell. Where the mover chooses the mark, read "move" for "cell": each
cell is two, and taking one of them removes the other.
"""

import math
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from plygraph.game.limits import CELLS
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.outcomes import PLAYERS, opponent
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.proof.certificate import Claim

_SINGLE_CELLS = frozenset(1 << move for move in range(2 * CELLS))
# A proof names the same few sets again and again.
_mask, cached_cells = lru_cache(1 << 16)(mask_of), lru_cache(1 << 16)(cells_of)


class FlawError(Exception):
    """The certificate does not show what it claims."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise FlawError(fault)


class State(NamedTuple):
    """A position, as the holder of a claim sees it. A live line's *need* is its empty cells."""

    claim: Claim
    ply: int
    empty: int
    mine: list[int]  # the needs of the holder's lines; or of every line, where marks are nobody's own
    theirs: list[int]
    winner: str | None = None  # once a line has ended the game

    @property
    def moves_left(self) -> float:
        return math.inf if self.claim.last_ply is None else self.claim.last_ply - self.ply

    @property
    def over(self) -> bool:
        last_ply = self.claim.last_ply
        return self.winner is not None or not self.empty or (last_ply is not None and self.ply >= last_ply)


def last_cells(needs: Iterable[int]) -> frozenset[int]:
    """The needs of one cell."""
    return _SINGLE_CELLS.intersection(needs)


def weights(needs: list[int]) -> tuple[dict[int, int], int, int]:
    """A need of n cells weighs 2^-n. Gives the weight through each cell and in all, and the unit that stands for 1."""
    one = 1 << max(map(int.bit_count, needs), default=0)
    through: dict[int, int] = {}
    total = 0
    for need in needs:
        weight = one >> need.bit_count()
        total += weight
        for cell in cached_cells(need):
            through[cell] = through.get(cell, 0) + weight
    return through, total, one


def companions(state: State, cell: int) -> int:
    """The empty cells that lie on every live line through this one."""
    common = state.empty
    for need in state.mine + state.theirs:
        if need >> cell & 1:
            common &= need
    return common


class Rules:
    """Play, and the conditions under which the lemmas hold."""

    def __init__(self, game: PlacingRules) -> None:
        self.game, cells = game, game.playable.bit_count()
        self.gravity = len(game.stacks) < cells
        self.common, self.scored, self.alternating = game.marks != "own", game.goal.scored, game.alternates
        own_lines_win = all(game.goal.line_outcome(player) in (player, None) for player in PLAYERS)
        self.lines_win = own_lines_win and not self.common and not self.scored
        self.twins = game.moves_per_cell > 1  # whether the mover chooses the mark
        self.winners = {player: game.goal.line_outcome(player) for player in PLAYERS}  # of each player's line
        self.lines = {letter: game.deciding_lines(letter) for letter in PLAYERS}
        self.openings = game.as_moves(game.allowed(0))
        # An imagined game may outlast the real one.
        pattern = game.mover_at(0) + opponent(game.mover_at(0))
        self.movers = [pattern[ply % 2] if self.alternating else game.mover_at(ply) for ply in range(2 * cells + 2)]
        self.racing = self.lines_win and not self.gravity  # then an extra mark never hurts
        self.lines_through = lru_cache(1 << 16)(self._lines_through)

    def _lines_through(self, cells: int) -> list[int]:
        """Live or not. In a race, each need that holds these cells is the empty part of one of them."""
        return [line for line in self.game.line_masks if line & cells == cells]

    def state(self, claim: Claim, position: Position, ply: int, one_sided: bool = False) -> State:
        game = self.game

        def needs(letter: str) -> list[int]:
            own, other = position.marks(letter), position.marks(opponent(letter))
            cells = [line & ~own for line in self.lines[letter] if not line & other]
            return [game.as_moves(need, letter) for need in cells] if self.twins else cells

        mine = [] if one_sided and claim.aim == "block" else needs(claim.holder)
        theirs = [] if one_sided and claim.aim == "make" else needs(opponent(claim.holder))
        if self.common:
            mine, theirs = mine + theirs, []
        require(self.scored or all(mine + theirs), "the game is already over")
        return self.in_time(State(claim, ply, game.as_moves(game.playable & ~position.taken), mine, theirs))

    def in_time(self, state: State) -> State:
        """Without the lines that their player has too few moves left to complete."""
        if state.claim.last_ply is None:
            return state
        movers = self.movers[state.ply : state.claim.last_ply]
        own = len(movers) if self.common else movers.count(state.claim.holder)
        return state._replace(
            mine=[need for need in state.mine if need.bit_count() <= own],
            theirs=[need for need in state.theirs if need.bit_count() <= len(movers) - own],
        )

    def holder_moves(self, state: State) -> bool:
        return self.movers[state.ply] == state.claim.holder

    def legal(self, state: State) -> int:
        moves = state.empty if state.ply else state.empty & self.openings
        if self.gravity:
            lowest = 0
            for stack in self.game.move_stacks:
                for move in stack:
                    if state.empty >> move & 1:
                        lowest |= 1 << move
                        break
            moves &= lowest
        return moves

    def taken_by(self, move: int) -> int:
        """The move itself and, where the mover chooses the mark, the other move on its cell."""
        return 1 << move | 1 << (move ^ 1) if self.twins else 1 << move

    def play(self, state: State, move: int) -> State:
        claim, ply, empty, mine, theirs, _ = state
        mark, mover, taken = 1 << move, self.movers[ply], self.taken_by(move)
        if state.over or not self.legal(state) & mark:
            raise FlawError("a move is not legal")
        keep = empty & ~taken
        if self.common:
            made, mine = mark in mine, [need & keep for need in mine if not need & (taken ^ mark)]
        elif mover == claim.holder:
            made, mine, theirs = mark in mine, [need & keep for need in mine], [n for n in theirs if not n & mark]
        else:
            made, theirs, mine = mark in theirs, [need & keep for need in theirs], [n for n in mine if not n & mark]
        winner = self.winners[mover] if made else None
        if self.scored and not keep and len(mine) != len(theirs):
            winner = claim.holder if len(mine) > len(theirs) else opponent(claim.holder)
        return self.in_time(State(claim, ply + 1, keep, mine, theirs, winner))

    def set_aside(self, state: State, pairs: Iterable[tuple[int, ...]]) -> State:
        """What is left of the game if the holder answers within these pairs. The opponent may get any paired cell."""
        masks, empty = list(map(_mask, pairs)), state.empty
        paired = reduce(or_, masks, 0)
        require(set(map(int.bit_count, masks)) <= {2} and not paired & ~empty, "a pair is not two empty cells")
        require(paired.bit_count() == 2 * len(masks), "two pairs overlap")
        stopped = {line & empty for pair in masks for line in self.lines_through(pair)}
        theirs = [need & ~paired for need in state.theirs if need not in stopped]
        require(all(theirs), "a line has only paired cells, and no pair")
        mine = [need for need in state.mine if not need & paired]
        return State(state.claim, state.ply, empty, mine, theirs, state.winner)

    def is_harmless(self, state: State) -> bool:
        """Whether no line can win for the holder's opponent. A line that has been made needs no cells."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        if self.scored:
            return len(state.theirs) <= state.mine.count(0) or state.moves_left < state.empty.bit_count()
        within_reach = {holder: state.mine, other: state.mine if self.common else state.theirs}
        return not any(needs and self.winners[maker] == other for maker, needs in within_reach.items())

    def is_ahead(self, state: State) -> bool:
        return self.scored and state.mine.count(0) > len(state.theirs) and state.moves_left >= state.empty.bit_count()

    def has_choice(self, state: State) -> bool:
        """Whether the holder can't win with this move, and has several that lose neither now nor to the next."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        moves, ending = self.legal(state), 0 if self.scored else sum(last_cells(state.mine))
        if moves & ending and self.winners[holder] == holder:
            return False
        moves &= ~ending
        if self.movers[state.ply + 1] != other or self.winners[other] != other or state.moves_left < 2:
            return moves.bit_count() > 1
        threats = sum(last_cells(state.mine if self.common else state.theirs))
        if not threats:
            return moves.bit_count() > 1
        if not self.gravity and not self.twins:  # only a move on a threat's cell stops it
            return False
        left = (state.empty & ~self.taken_by(move) for move in cells_of(moves))
        return sum(not threats & self.legal(state._replace(ply=1, empty=empty)) for empty in left) > 1

    def followers(self, state: State) -> int:
        """The cells that follow-up gets: every second one from the top of a column, but not its lowest empty one."""
        return mask_of(cell for stack in self.game.stacks for cell in stack[::-2]) & state.empty & ~self.legal(state)
