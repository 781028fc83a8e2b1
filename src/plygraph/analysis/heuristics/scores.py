"""What a step may count for each cell, on many boards at once. Every score is an array [board, cell].

A line is *live* for a player if it counts for them, and the other has no mark on it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import opponent
from plygraph.games.position import cells_of
from plygraph.support.arrays import Array

_NONE = np.uint64(0)


@dataclass(frozen=True, eq=False)
class Boards:
    """Positions with one player to move, as masks."""

    game: PlacingRules
    mover: str
    x: Array
    o: Array

    @property
    def other(self) -> str:
        return opponent(self.mover)

    @property
    def marks(self) -> tuple[Array, Array]:
        """The mover's marks and the opponent's."""
        return (self.x, self.o) if self.mover == "X" or self.game.marks == "shared" else (self.o, self.x)

    @cached_property
    def bits(self) -> Array:
        return np.uint64(1) << np.arange(len(self.game.names), dtype=np.uint64)

    def _gaps(self, player: str) -> list[tuple[int, Array, Array]]:
        """Returns each of a player's lines, its empty cells on each board, and their number or, if it is dead, 0."""
        own, other = self.marks if player == self.mover else self.marks[::-1]
        gaps = []
        for line in self.game.deciding_lines(player if self.game.marks == "own" else "X"):
            empty = np.uint64(line) & ~own
            gaps.append((line, empty, np.bitwise_count(empty) * (empty & other == 0)))
        return gaps

    @cached_property
    def gaps(self) -> dict[str, list[tuple[int, Array, Array]]]:
        return {player: self._gaps(player) for player in (self.mover, self.other)}

    def _summed(self, by_line: Iterable[tuple[int, Array]], kind: type) -> Array:
        scores: Array = np.zeros((len(self.bits), len(self.x)), kind)
        for line, amounts in by_line:
            scores[cells_of(line)] += amounts
        return scores.T

    def live_lines(self, player: str) -> Array:
        return self._summed(((line, count > 0) for line, _, count in self.gaps[player]), np.int16)

    def completes(self, player: str) -> Array:
        return self._summed(((line, count == 1) for line, _, count in self.gaps[player]), np.int16) > 0

    def gains(self, player: str) -> Array:
        """Flags the cells where the player would complete a line that does not lose."""
        return self.completes(player) & (self.game.goal.line_outcome(player) in (player, None))

    def potential(self) -> Array:
        halves = np.append(0, 0.5 ** np.arange(1, len(self.bits) + 1))  # by a line's empty cells, or 0 if it is dead
        return self._summed(((line, halves[count]) for line, _, count in self.gaps[self.other]), np.float64)

    def open_lines(self) -> Array:
        lines = self.game.line_masks
        return self._summed(((n, (self.x & np.uint64(n) == 0) | (self.o & np.uint64(n) == 0)) for n in lines), np.int16)

    def _threatened(self, player: str) -> Array:
        cells = np.zeros((len(self.bits), len(self.x)), np.uint64)
        for line, empty, count in self.gaps[player]:
            cells[cells_of(line)] |= np.where(count == 2, empty, _NONE)
        return np.asarray(cells.T & ~self.bits)

    @cached_property
    def threatened(self) -> dict[str, Array]:
        """The cells that a mark on each empty cell would leave as the last of a live line through it, by player."""
        return {player: self._threatened(player) for player in (self.mover, self.other)}

    def forks(self, player: str) -> Array:
        return np.asarray(np.bitwise_count(self.threatened[player]) > 1)

    def safe_threats(self) -> Array:
        """Flags the threats whose answer is no fork. The threatening mark takes its own cell out of any such fork."""
        own, theirs = self.threatened[self.mover], self.threatened[self.other]
        (boards, cells), safe = np.nonzero(own), np.zeros(own.shape, bool)
        answers = own[boards, cells]
        while len(answers):
            lowest = answers & (~answers + np.uint64(1))
            made = theirs[boards, np.bitwise_count(lowest - np.uint64(1))] & ~self.bits[cells]
            safe[boards, cells] |= np.bitwise_count(made) < 2
            more = answers != lowest
            boards, cells, answers = boards[more], cells[more], (answers ^ lowest)[more]
        return safe

    def survives(self) -> Array:
        """Flags the moves that make no losing line. Filling the board may lose too, but then there is no choice."""
        loses = self.game.goal.line_outcome(self.mover) == self.other
        return ~self.completes(self.mover) if loses else np.ones((len(self.x), len(self.bits)), bool)


def line_count(game: PlacingRules, own: Array, other: Array) -> Array:
    """Counts the lines through the cell, whatever is on them."""
    counts = [sum(cell in line for line in game.lines) for cell in range(len(game.names))]
    return np.broadcast_to(np.array(counts), (len(own), len(counts)))


def erdos_selfridge(game: PlacingRules, own: Array, other: Array) -> Array:
    """Adds up, over the lines through the cell, 0 if the mover is on it, else 2 if the opponent is, else 1."""
    scores = np.zeros((len(game.names), len(own)), np.int16)
    for line, mask in zip(game.lines, map(np.uint64, game.line_masks), strict=True):
        scores[list(line)] += np.where(own & mask, 0, np.where(other & mask, 2, 1)).astype(np.int16)
    return scores.T


def cell_count(game: PlacingRules, own: Array, other: Array) -> Array:
    """Returns V(k): the cells left empty, once k is taken, on the lines through k or through a mark of the mover."""
    reached, through = np.zeros_like(own), np.zeros(len(game.names), np.uint64)
    for line, mask in zip(game.lines, map(np.uint64, game.line_masks), strict=True):
        reached[own & mask != 0] |= mask
        through[list(line)] |= mask
    empty = ~(own | other)
    return np.column_stack(
        [np.bitwise_count((reached | near) & empty & ~np.uint64(1 << k)) for k, near in enumerate(through)]
    )
