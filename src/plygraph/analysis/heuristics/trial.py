"""Tries lists of steps on a solved graph, and says where one fails.

A list is safe for a player exactly if, in every state that it can reach, each of its picks keeps at least the start's
value: the opponent could hold the player to anything less.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plygraph.analysis.heuristics.kernels import Arena, Trail, try_steps
from plygraph.analysis.heuristics.steps import Step
from plygraph.analysis.ply_moves import PlyMoves
from plygraph.game.outcomes import SIGNS
from plygraph.game.rules import with_placing
from plygraph.game.symmetry import group_of
from plygraph.tables.source import Source
from plygraph.tables.view import view_of

ALL = 1 << 40


class Failure(NamedTuple):
    play: list[int]  # cells, from the start
    pick: int  # one that gives up the value
    mend: int


class Trial:
    """It can try any list of the steps that it was made with, and of their negatives."""

    def __init__(self, source: Source, steps: Sequence[Step], players: Sequence[str]) -> None:
        self.source, self.view, self.visits, self._stamp = source, view_of(source), 0, 0
        view, states = self.view, source.summary["states"]
        self._rows = {step.score: row for row, step in enumerate(steps)}
        self.players = [player for player in players if SIGNS[player] * SIGNS[source.summary["value"]] >= 0]
        counts, movers = np.zeros(states, int), np.zeros(states, np.int8)
        targets, cells, ranks = [np.empty(0, np.int32)], [np.empty(0, np.int8)], [np.empty((len(steps), 0), np.int16)]
        for layer in view.with_progress("scoring the moves", view.layers):
            if layer == view.layers[-1]:
                break
            moves, rows = PlyMoves(view, layer), slice(*view.starts[layer : layer + 2])
            counts[rows], movers[rows] = np.bincount(moves.links.source, None, view.sizes[layer]), SIGNS[moves.mover]
            targets.append((moves.links.target + rows.stop).astype(np.int32))
            cells.append(moves.cells.astype(np.int8))
            ranks.append(np.zeros((len(steps), len(moves.cells)), np.int16))
            for row, step in enumerate(steps if moves.mover in self.players else ()):
                ranks[-1][row] = moves.ranks(step.score)
        self._cells, first = np.concatenate(cells), np.concatenate([[0], np.cumsum(counts)])
        self.arena = Arena(first, np.concatenate(targets), movers, view.all_values(), np.concatenate(ranks, axis=1))
        stamp, queue, came_by = (np.zeros(states, np.int32) for _ in range(3))
        self._trail = Trail(stamp, queue, came_by, np.zeros(counts.max(), np.int64), np.zeros((states, 2), np.int32))

    def _try(self, steps: Sequence[Step], player: str, most: int) -> int:
        rows = np.array([self._rows[step.score] for step in steps], np.int64)
        signs = np.array([-1 if step.is_negated else 1 for step in steps], np.int64)
        self._stamp += 1
        failures, visits = try_steps(self.arena, self._trail, rows, signs, SIGNS[player], self._stamp, most)
        self.visits += visits
        return failures

    def count(self, steps: Sequence[Step], most: int = ALL) -> int:
        """The exceptions that the list needs, or one more than `most`."""
        found = 0
        for player in self.players:
            found += self._try(steps, player, most - found) if found <= most else 0
        return found

    def failures(self, steps: Sequence[Step]) -> list[Failure]:
        """The shortest first."""
        found = []
        for player in self.players:
            found += [
                self._on_the_board(*moves) for moves in self._trail.failures[: self._try(steps, player, ALL)].tolist()
            ]
        return sorted(found, key=lambda failure: len(failure.play))

    def _source_of(self, move: int) -> int:
        return int(np.searchsorted(self.arena.first, move, "right")) - 1

    def _on_the_board(self, pick: int, mend: int) -> Failure:
        """Each move is known on the board that stands for its state, so a symmetry carries it to the real one."""
        game, elements, chain = (
            with_placing(self.source.game),
            group_of(with_placing(self.source.game)).elements,
            [pick],
        )
        while state := self._source_of(chain[-1]):
            chain.append(int(self._trail.came_by[state]))
        position, play, carry = game.start, list[int](), elements[0]
        for move in reversed(chain):
            carry = elements[group_of(game).least_by(position)].argsort()
            play.append(int(carry[self._cells[move]]))
            position = game.after(position, play[-1])
        return Failure(play[:-1], play[-1], int(carry[self._cells[mend]]))
