"""A game as the checker sees it: what each live line still needs, and how play changes that.

A set of cells is an integer with a bit for each cell. Where the mover chooses the mark, read "move" for "cell": each
cell is two, and taking one of them removes the other.
"""

import math
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from plygraph.games.board_game import PlacingRules
from plygraph.games.crossing import lines_cross
from plygraph.games.limits import CELLS
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.proof.certificate import Claim

_SINGLE_CELLS = frozenset(1 << move for move in range(2 * CELLS))
_REMEMBERED = 1 << 16  # sets of cells, as a proof names the same few again and again
_mask = lru_cache(_REMEMBERED)(mask_of)
cached_cells = lru_cache(_REMEMBERED)(cells_of)


class FlawError(Exception):
    """The certificate does not show what it claims."""


def require(condition: object, fault: str) -> None:
    """Raises FlawError with this fault unless the condition holds."""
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
        """The plies that remain before the claim's last ply."""
        return math.inf if self.claim.last_ply is None else self.claim.last_ply - self.ply

    @property
    def over(self) -> bool:
        """Whether a line has ended the game, the board is full, or the claim's last ply has come."""
        last_ply = self.claim.last_ply
        return self.winner is not None or not self.empty or (last_ply is not None and self.ply >= last_ply)


def last_cells(needs: Iterable[int]) -> frozenset[int]:
    """Returns the needs that are a single cell."""
    return _SINGLE_CELLS.intersection(needs)


def weights(needs: list[int]) -> tuple[dict[int, int], int, int]:
    """Returns the Erdős–Selfridge weight through each cell, the total, and the integer that stands for 1.

    A need of n cells weighs 2^-n.
    """
    one = 1 << max(map(int.bit_count, needs), default=0)
    through: dict[int, int] = {}
    total = 0
    for need in needs:
        weight = one >> need.bit_count()
        total += weight
        for cell in cached_cells(need):
            through[cell] = through.get(cell, 0) + weight
    return through, total, one


def dominators(state: State, cell: int) -> int:
    """Returns the empty cells that lie on every live line through this one, and so dominate it."""
    common = state.empty
    for need in state.mine + state.theirs:
        if need >> cell & 1:
            common &= need
    return common


class Rules:
    """The checker's own copy of the rules of play, and the conditions under which the lemmas hold."""

    def __init__(self, game: PlacingRules) -> None:
        self.game, cells = game, game.playable.bit_count()
        self.gravity = len(game.stacks) < cells
        self.common = game.marks != "own"  # whether either player can complete any line
        self.scored, self.alternating = game.goal.scored, game.alternates
        own_lines_win = all(game.goal.line_outcome(player) in (player, None) for player in PLAYERS)
        self.lines_win = own_lines_win and not self.common and not self.scored
        self.chooses_mark = game.moves_per_cell > 1  # whether the mover chooses the mark
        self.winners = {player: game.goal.line_outcome(player) for player in PLAYERS}  # of each player's line
        self.lines = {letter: game.deciding_lines(letter) for letter in PLAYERS}
        self.openings = game.as_moves(game.allowed(0))
        # Who moves at each ply. A strategy's imagined game may outlast the real one, so this runs past a full board.
        plies = range(2 * cells + 2)
        if self.alternating:
            pattern = game.mover_at(0) + opponent(game.mover_at(0))
            self.movers = [pattern[ply % 2] for ply in plies]
        else:
            self.movers = [game.mover_at(ply) for ply in plies]
        self.racing = self.lines_win and not self.gravity  # then an extra mark never hurts
        self.crossing = lines_cross(game)
        self.lines_through = lru_cache(_REMEMBERED)(self._lines_through)

    def _lines_through(self, cells: int) -> list[int]:
        """Returns the lines, live or not, that hold these cells.

        In a race, each need that holds the cells is the empty part of one of them.
        """
        return [line for line in self.game.line_masks if line & cells == cells]

    def least(self, needs: list[int]) -> list[int]:
        """Returns the needs that contain no other, where lines cross. Elsewhere few do, and all are returned."""
        if not self.crossing:
            return needs
        pending, kept = sorted(set(needs), key=int.bit_count), []
        while pending:
            kept.append(shortest := pending[0])
            pending = [need for need in pending if need & shortest != shortest]
        return kept

    def state(self, claim: Claim, position: Position, ply: int, one_sided: bool = False) -> State:
        """Returns a position as the claim's holder sees it.

        If it is `one_sided`, only the lines of the player who wants one are kept, and of those only the least.
        """
        game = self.game

        def needs(letter: str) -> list[int]:
            own, other = position.marks(letter), position.marks(opponent(letter))
            cells = [line & ~own for line in self.lines[letter] if not line & other]
            return [game.as_moves(need, letter) for need in cells] if self.chooses_mark else cells

        mine = [] if one_sided and claim.aim == "block" else needs(claim.holder)
        theirs = [] if one_sided and claim.aim == "make" else needs(opponent(claim.holder))
        if self.common:
            mine, theirs = mine + theirs, []
        require(self.scored or all(mine + theirs), "the game is already over")
        state = self.in_time(State(claim, ply, game.as_moves(game.playable & ~position.taken), mine, theirs))
        return state._replace(mine=self.least(state.mine), theirs=self.least(state.theirs)) if one_sided else state

    def in_time(self, state: State) -> State:
        """Returns the state without the lines that their player has too few moves left to complete."""
        if state.claim.last_ply is None:
            return state
        movers = self.movers[state.ply : state.claim.last_ply]
        own = len(movers) if self.common else movers.count(state.claim.holder)
        return state._replace(
            mine=[need for need in state.mine if need.bit_count() <= own],
            theirs=[need for need in state.theirs if need.bit_count() <= len(movers) - own],
        )

    def holder_moves(self, state: State) -> bool:
        """Returns whether the claim's holder is to move."""
        return self.movers[state.ply] == state.claim.holder

    def legal(self, state: State) -> int:
        """Returns the set of legal moves."""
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
        """Returns the move itself and, where the mover chooses the mark, the other move on its cell."""
        if self.chooses_mark:
            return (1 << move) | (1 << (move ^ 1))
        return 1 << move

    def play(self, state: State, move: int) -> State:
        """Returns the state after a move, or raises FlawError if it is not legal."""
        claim, ply, empty, mine, theirs, _ = state
        mark, mover, taken = 1 << move, self.movers[ply], self.taken_by(move)
        if state.over or not self.legal(state) & mark:
            raise FlawError("a move is not legal")
        keep = empty & ~taken
        if self.common:
            made, ruled_out = mark in mine, taken ^ mark
            mine = [need & keep for need in mine if not need & ruled_out]
        elif mover == claim.holder:
            made = mark in mine
            mine = [need & keep for need in mine]
            theirs = [need for need in theirs if not need & mark]
        else:
            made = mark in theirs
            theirs = [need & keep for need in theirs]
            mine = [need for need in mine if not need & mark]
        winner = self.winners[mover] if made else None
        if self.scored and not keep and len(mine) != len(theirs):
            winner = claim.holder if len(mine) > len(theirs) else opponent(claim.holder)
        return self.in_time(State(claim, ply + 1, keep, mine, theirs, winner))

    def set_aside(self, state: State, pairs: Iterable[tuple[int, ...]]) -> State:
        """Returns what is left of the game if the holder answers within these pairs.

        The opponent may get any paired cell.
        """
        masks, empty = list(map(_mask, pairs)), state.empty
        paired = reduce(or_, masks, 0)
        require(set(map(int.bit_count, masks)) <= {2} and not paired & ~empty, "a pair is not two empty cells")
        require(paired.bit_count() == 2 * len(masks), "two pairs overlap")
        if self.crossing:  # then a pair lies on far more lines than are live
            stopped = {need for pair in masks for need in state.theirs if need & pair == pair}
        else:
            stopped = {line & empty for pair in masks for line in self.lines_through(pair)}
        theirs = [need & ~paired for need in state.theirs if need not in stopped]
        require(all(theirs), "a line has only paired cells, and no pair")
        mine = [need for need in state.mine if not need & paired]
        return State(state.claim, state.ply, empty, mine, theirs, state.winner)

    def is_harmless(self, state: State) -> bool:
        """Returns whether no line can win for the holder's opponent. A line that has been made needs no cells."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        if self.scored:
            return len(state.theirs) <= state.mine.count(0) or state.moves_left < state.empty.bit_count()
        within_reach = {holder: state.mine, other: state.mine if self.common else state.theirs}
        return not any(needs and self.winners[maker] == other for maker, needs in within_reach.items())

    def is_ahead(self, state: State) -> bool:
        """Returns whether lines are scored, and the holder has made more than the opponent can by the full board."""
        return self.scored and state.mine.count(0) > len(state.theirs) and state.moves_left >= state.empty.bit_count()

    def has_choice(self, state: State) -> bool:
        """Returns whether the holder can't win at once, and has several moves that lose neither now nor to the next."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        moves = self.legal(state)
        ending = 0 if self.scored else sum(last_cells(state.mine))
        if moves & ending and self.winners[holder] == holder:
            return False
        moves &= ~ending
        if self.movers[state.ply + 1] != other or self.winners[other] != other or state.moves_left < 2:
            return moves.bit_count() > 1
        threats = sum(last_cells(state.mine if self.common else state.theirs))
        if not threats:
            return moves.bit_count() > 1
        if not self.gravity and not self.chooses_mark:  # only a move on a threat's cell stops it
            return False
        safe_moves = 0
        for move in cells_of(moves):
            after = state._replace(ply=1, empty=state.empty & ~self.taken_by(move))  # only ply 0 bans any cell
            if not threats & self.legal(after):
                safe_moves += 1
        return safe_moves > 1

    def followers(self, state: State) -> int:
        """Returns the cells that follow-up gets: every second one from a column's top, but not its lowest empty one."""
        return mask_of(cell for stack in self.game.stacks for cell in stack[::-2]) & state.empty & ~self.legal(state)
