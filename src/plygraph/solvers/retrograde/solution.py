"""Runs the kernels over a whole game, and then answers questions about its states."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from plygraph.games.pieces.movement import MovingPosition
from plygraph.games.pieces.rules import PieceRules
from plygraph.games.symmetry import group_of
from plygraph.solvers.digraph import offsets
from plygraph.solvers.retrograde import kernels
from plygraph.solvers.retrograde.costs import Cost, last_phase
from plygraph.solvers.retrograde.hands import Hands, slots_of
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError
from plygraph.support.progress import announce
from plygraph.support.workers import Workers

T = TypeVar("T")

TASK_SLOTS = 1 << 20  # few enough that Ctrl-C is soon noticed
_LONG_SECONDS = 20
_LONGEST = np.iinfo(np.int16).max - 1


class Solution:
    """A state's *level* is its distance from the start. Ids go by level, and then by slot."""

    def __init__(self, game: PieceRules, cost: Cost, threads: int | None) -> None:
        self.game = game
        if cost.seconds > _LONG_SECONDS:
            announce(f"{game.name}: {cost}.")
        with Workers(threads, game.name) as self._workers:
            self.hands = Hands(game, game.movement)
            self.slots, self.starts = slots_of(self.hands, group_of(self.game).elements)
            self.plies, self.scores, self.degrees = np.zeros((3, self.starts[last_phase(self.game) + 1]), np.int16)
            self.tallies = self._forwards(cost)  # [level, what `kernels` counts]
            last = self.tallies[-1]
            endings = last[kernels.ENDINGS : kernels.ENDINGS + 2].sum()
            self.complete = bool(last[kernels.EDGES] or last[kernels.STATES] == endings)
            self.decided = self._backwards() if self.complete else np.zeros((0, 2), int)  # [moves left, winner]

    def phase_at(self, level: int) -> int:
        ply, placed = self.game.first_ply + level, 2 * self.game.movement.pieces
        return min(ply, placed + ply % 2)

    def _over(self, phase: int, task: Callable[[int, int, int], T]) -> list[T]:
        """Runs a task on each few rows of a phase."""
        (first, stop), step = self.slots.rows[phase].tolist(), max(1, TASK_SLOTS // int(self.slots.width[phase]))
        return list(self._workers.map(lambda row: task(phase, row, min(row + step, stop)), range(first, stop, step)))

    def _check_length(self, level: int) -> None:
        if level >= _LONGEST:
            raise TooLargeError(f"{self.game.name} has play of over {_LONGEST:,} moves without repeating, the limit.")

    def _forwards(self, cost: Cost) -> Array:
        def expand(level: int, *rows: int) -> Array:
            scratch, tally = np.full((4, kernels.SCRATCH), -1), np.zeros(kernels.TALLIES, np.int64)
            phase, first, stop = rows
            is_last = self.phase_at(level + 1) > last_phase(self.game)
            arrays = self.plies, self.scores, self.degrees
            kernels.expand(self.slots, phase, first, stop, level + 1, is_last, *arrays, scratch, tally)
            progress.advance(int(tally[kernels.STATES]), f"listing ply {self.game.first_ply + level}")
            return tally

        tallies, progress = list[Array](), self._workers.progress
        progress.expect(int(cost.states))
        self.plies[self.slot_of(self.game.start)] = 1
        while not tallies or tallies[-1][kernels.EDGES]:
            self._check_length(level := len(tallies))
            tallies.append(np.sum(self._over(self.phase_at(level), partial(expand, level)), axis=0))
            if level == self.game.depth and (beyond := self.plies > level + 1).any():  # its moves are then left out
                self.plies[beyond] = self.degrees[self.plies == level + 1] = tallies[-1][kernels.EDGES] = 0
        return np.array([tally for tally in tallies if tally[kernels.STATES]])

    def _backwards(self) -> Array:
        def spread(left: int, *rows: int) -> Array:
            (phase, first, stop), by_result = rows, np.zeros(2, np.int64)
            kernels.spread(self.slots, phase, first, stop, left + 1, self.plies, self.scores, doubtful, by_result)
            progress.advance(int(by_result.sum()), f"solving, {left} from the end")
            return by_result[::-1] if phase % 2 else by_result

        def confirm(left: int, *rows: int) -> None:
            phase, first, stop = rows
            kernels.confirm(self.slots, phase, first, stop, left + 1, self.plies, self.scores, doubtful)

        doubtful = np.zeros(len(self.scores), bool)
        decided, progress = list[Array](), self._workers.progress
        phases = sorted(set(map(self.phase_at, range(len(self.tallies)))))
        progress.restart()
        while not decided or decided[-1].any():
            self._check_length(left := len(decided))
            decided.append(np.sum([n for phase in phases for n in self._over(phase, partial(spread, left))], axis=0))
            for phase in phases if decided[-1].any() else ():
                self._over(phase, partial(confirm, left))
        return np.array(decided[:-1], int).reshape(-1, 2)

    def slot_of(self, position: MovingPosition) -> int:
        phase = position.marks.ply + (position.marks.ply % 2 == 0 and position.mover == "O")
        return kernels.slot_of(self.slots, phase, self.hands.number(position.x), self.hands.number(position.o))

    def reaches(self, slot: int) -> bool:
        return slot < len(self.plies) and bool(self.plies[slot])

    def values(self, slots: Array) -> tuple[Array, Array]:
        """Returns the sign of each slot's value, and the moves left, which are -1 in a draw."""
        scores, ply = self.scores[slots], self.game.first_ply + self.plies[slots] - 1
        return np.sign(scores) * (1 - 2 * (ply % 2)), np.abs(scores) - 1

    @cached_property
    def by_id(self) -> Array:
        """The slot of each state."""
        found, first = np.empty(self.tallies[:, kernels.STATES].sum(), np.int64), 0
        for level, count in enumerate(self.tallies[:, kernels.STATES]):
            start, stop = self.starts[self.phase_at(level) :][:2]
            found[first : first + count] = start + np.flatnonzero(self.plies[start:stop] == level + 1)
            first += count
        return found

    @cached_property
    def ids(self) -> Array:
        """The state in each slot."""
        kind = np.int32 if len(self.by_id) < 2**31 else np.int64
        ids = np.zeros(len(self.plies), kind)
        ids[self.by_id] = np.arange(len(self.by_id), dtype=kind)
        return ids

    @cached_property
    def first_edges(self) -> Array:
        """The row of each state's first edge, and then the number of edges."""
        return offsets(self.degrees[self.by_id])

    def describe(self, slots: Array) -> Array:
        """Returns the array [(X's hand, O's hand, positions), slot]."""
        out = np.empty((3, len(slots)), np.int64)
        kernels.describe(self.slots, self.starts, slots, out)
        return out

    def edges(self, states: Array) -> tuple[Array, Array, Array]:
        """Returns the edges out of some states: the target, the move's place in `forwards`, and the multiplicity."""
        slots = self.by_id[states]
        degrees = self.degrees[slots]
        out = np.empty((3, degrees.sum(dtype=np.int64) + kernels.SCRATCH), np.int64)
        kernels.list_edges(self.slots, self.starts, slots[degrees > 0], np.full(kernels.SCRATCH, -1), out)
        target, step, multiplicity = out[:, : -kernels.SCRATCH]
        return self.ids[target], step, multiplicity
