"""Tries lists of steps on a solved graph, and says where one fails.

A list is safe for a player exactly if, in every state that it can reach, each of its picks keeps at least the start's
value: the opponent could hold the player to anything less. It is perfect if each keeps the value of its own state.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from plygraph.analysis.heuristics.kernels import Trail, try_steps
from plygraph.analysis.heuristics.steps import Step
from plygraph.analysis.ply_moves import PlyMoves
from plygraph.games.board_game import with_placing
from plygraph.games.outcomes import SIGNS, opponent
from plygraph.games.symmetry import group_of
from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.graphs.whole_graph import read_solved
from plygraph.solvers.digraph import offsets
from plygraph.solvers.game_graph import GameGraph

ALL = 1 << 40  # as a limit on failures, it is none


class Failure(NamedTuple):
    play: list[int]  # cells, from the start
    pick: int  # one that gives up the value
    mend: int


def _with_an_edge_for_each_move(graph: GameGraph) -> GameGraph:
    target = graph.target.repeat(graph.multiplicity)
    ones = np.broadcast_to(np.uint8(1), len(target))
    return replace(graph, first=offsets(graph.multiplicity)[graph.first], target=target, multiplicity=ones)


class Trial:
    """It can try any list of the steps that it was made with, and of their negatives."""

    def __init__(self, source: Source, steps: Sequence[Step], players: Sequence[str]) -> None:
        self.source, self.visits, self._stamp = source, 0, 0
        self._rows = {step.score: row for row, step in enumerate(steps)}
        self.players = players
        self.graph = graph = _with_an_edge_for_each_move(read_solved(source))
        self.ranks = np.zeros((len(steps), len(graph.target)), np.int16)  # [step, move]
        self._cells = np.zeros(len(graph.target), np.int8)
        view = view_of(source)
        for layer in view.with_progress("scoring the moves", view.layers):
            if layer == view.layers[-1]:
                break
            moves, span = PlyMoves(view, layer), slice(*graph.first[view.starts[layer : layer + 2]])
            self._cells[span] = moves.cells
            if moves.mover in self.players:
                for row, step in enumerate(steps):
                    self.ranks[row, span] = moves.ranks(step.score)
        stamp, queue, came_by = (np.zeros(graph.states, np.int32) for _ in range(3))
        kept, failures = np.zeros(np.diff(graph.first).max(), np.int64), np.zeros((graph.states, 2), np.int32)
        self._trail = Trail(stamp, queue, came_by, kept, failures)
        self._arrays = graph.first, graph.target, graph.movers, graph.values

    def _try(self, steps: Sequence[Step], player: str, perfect: bool, most: int) -> int:
        if not perfect and self.source.summary["value"] == opponent(player):  # then nothing is due
            return 0
        rows = np.array([self._rows[step.score] for step in steps], np.int64)
        signs = np.array([-1 if step.is_negated else 1 for step in steps], np.int64)
        self._stamp += 1
        failures, visits = try_steps(
            self._arrays, self.ranks, self._trail, rows, signs, SIGNS[player], perfect, self._stamp, most
        )
        self.visits += visits
        return failures

    def count(self, steps: Sequence[Step], perfect: bool, most: int = ALL) -> int:
        """Returns the number of exceptions that the list needs to be safe or `perfect`, or one more than `most`."""
        found = 0
        for player in self.players:
            if found <= most:
                found += self._try(steps, player, perfect, most - found)
        return found

    def failures(self, steps: Sequence[Step], perfect: bool) -> list[Failure]:
        """Returns the places where the list fails, those with the shortest play first."""
        found = []
        for player in self.players:
            count = self._try(steps, player, perfect, ALL)
            found += [self._on_the_board(pick, mend) for pick, mend in self._trail.failures[:count].tolist()]
        return sorted(found, key=lambda failure: len(failure.play))

    def _source_of(self, move: int) -> int:
        return int(np.searchsorted(self.graph.first, move, "right")) - 1

    def _on_the_board(self, pick: int, mend: int) -> Failure:
        """Returns a failure as real moves. A symmetry carries each from the board that stands for its state."""
        game = with_placing(self.source.game)
        elements, chain = group_of(game).elements, [pick]
        while state := self._source_of(chain[-1]):
            chain.append(int(self._trail.came_by[state]))
        position, play, carry = game.start, list[int](), elements[0]
        for move in reversed(chain):
            carry = elements[group_of(game).canonicalising_element(position)].argsort()
            play.append(int(carry[self._cells[move]]))
            position = game.after(position, play[-1])
        return Failure(play[:-1], play[-1], int(carry[self._cells[mend]]))
