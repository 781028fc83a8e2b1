"""Scores the moves of a placement game by the steps of a heuristic, a ply at a time.

An edge may stand for several moves, and the tables name only one. They all make the same state, but they need not be
symmetric on the board before them, so a step may score them differently. Here each move has an edge of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plygraph.analysis.heuristics.scores import Boards
from plygraph.analysis.heuristics.steps import Score, Step
from plygraph.games.board_game import PlacingRules, with_placing
from plygraph.games.outcomes import PLAYERS
from plygraph.games.symmetry import group_of
from plygraph.graphs.arrays import letters_of
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.graphs.view import Links, View, view_of
from plygraph.solvers.digraph import Rows, offsets, rows_of
from plygraph.support.arrays import Array

_IMAGES = 1 << 22  # of positions under symmetries, held at once


def _masks(view: View, layer: int) -> tuple[Array, Array]:
    """Returns each state's X marks and its O marks."""
    width = len(with_placing(view.source.game).names)
    texts = view.source.read("states", view.source.rows("states", view.ply(layer)), ["board"])[0]
    boards = letters_of(texts, width)
    x, o = ((boards == ord(player)) @ (np.uint64(1) << np.arange(width, dtype=np.uint64)) for player in "XO")
    return x, o


@dataclass(frozen=True, eq=False)
class PlyMoves:
    """One ply of a whole, solved graph. Its states, and those of the next ply, are numbered from 0."""

    view: View
    layer: int

    @property
    def game(self) -> PlacingRules:
        return with_placing(self.view.game)

    @property
    def mover(self) -> str:
        return self.game.mover_at(self.view.ply(self.layer))

    @cached_property
    def boards(self) -> Boards:
        return Boards(self.game, self.mover, *_masks(self.view, self.layer))

    @property
    def rows(self) -> Rows:
        """The unfinished states, with an edge for each move."""
        return self._moves[0]

    @property
    def cells(self) -> Array:
        """The cell that each move takes."""
        return self._moves[1]

    @cached_property
    def source(self) -> Array:
        """The state that each move leaves."""
        return self.rows.spread(self.rows.states)

    @cached_property
    def _moves(self) -> tuple[Rows, Array, Array]:
        """The rows, the cells, and the multiplicity of each edge of the tables."""
        edges, cells = self.view.all_links(self.layer), self._named_cells()
        cells, shared = cells.repeat(edges.multiplicity), edges.multiplicity > 1
        if shared.any():
            cells[shared.repeat(edges.multiplicity)] = self._cells_of(edges.where(shared))
        rows = rows_of(edges.source.repeat(edges.multiplicity), edges.target.repeat(edges.multiplicity))
        return rows, cells, edges.multiplicity.astype(np.uint8)  # a board here has at most 64 cells

    def _named_cells(self) -> Array:
        """Returns the one cell that the tables name for each edge."""
        source, cells = self.view.source, []
        for chunk in source.read("edges", source.rows("edges", self.view.ply(self.layer)), ["cell"])[0].chunks:
            numbers = np.array([self.game.cell(name) for name in chunk.dictionary.to_pylist()], int)
            cells.append(numbers[np.from_dlpack(chunk.indices).astype(int)])
        return np.concatenate(cells)

    def _cells_of(self, edges: Links) -> Array:
        """Returns the cells of each edge's moves in turn: where an image of its target differs from its source."""
        boards, (x, o) = self.boards, _masks(self.view, self.layer + 1)
        images = np.uint64(1) << group_of(self.game).elements.astype(np.uint64)
        batch, found = max(_IMAGES // len(images), 1), []
        for first in range(0, len(edges.source), batch):
            source, target = edges.source[first : first + batch], edges.target[first : first + batch]
            x_after, o_after = (((marks[target, None] & boards.bits) != 0) @ images.T for marks in (x, o))
            x_before, o_before = boards.x[source, None], boards.o[source, None]
            follows = (x_before & ~x_after) | (o_before & ~o_after) == 0
            added = np.bitwise_or.reduce(((x_after ^ x_before) | (o_after ^ o_before)) * follows, axis=1)
            found.append(np.nonzero(added[:, None] & boards.bits)[1])
        return np.concatenate(found)

    @cached_property
    def keeps_value(self) -> Array:
        before, after = self.view.values(self.layer), self.view.values(self.layer + 1)
        return np.asarray(before[self.source] == after[self.rows.target])

    def scores(self, step: Step) -> Array:
        """Returns the score of each move."""
        scores = step.score(self.boards)[self.source, self.cells].astype(float)
        return -scores if step.is_negated else scores

    def ranks(self, score: Score) -> Array:
        """Returns small whole numbers, which within each state are in the order of the scores."""
        scores = score(self.boards)
        if scores.dtype.kind == "f":
            by_cell = scores.T
            scores = sum((by_cell > cell for cell in by_cell), np.zeros(by_cell.shape, np.int8)).T
        return np.asarray(scores[self.source, self.cells])

    def narrowed(self, kept: Array, step: Step) -> Array:
        """Flags those of the kept moves that do best by a step."""
        return np.asarray(kept & self.rows.highest(np.where(kept, self.scores(step), -np.inf)))

    def picks(self, steps: Sequence[Step]) -> Array:
        """Flags the moves that are left after these steps."""
        kept = np.ones(len(self.cells), bool)
        for step in steps:
            kept = self.narrowed(kept, step)
        return kept

    def weights(self, picks: Array) -> Array:
        """Returns how many of the picked moves each edge of the tables stands for."""
        multiplicity = self._moves[2]
        shared = multiplicity > 1  # few edges are, and only theirs need adding up
        in_shared = shared.repeat(multiplicity)
        weights = np.empty(len(multiplicity), np.uint8)
        weights[~shared] = picks[~in_shared]
        weights[shared] = np.add.reduceat(picks[in_shared], offsets(multiplicity[shared])[:-1], dtype=np.uint8)
        return weights

    def soundness(self, picks: Array) -> Array:
        """Returns, for each unfinished state, 2 if all its picks keep the value, 1 if some do, and else 0."""
        some = self.rows.reduce(np.logical_or, picks & self.keeps_value)
        not_all = self.rows.reduce(np.logical_or, picks & ~self.keeps_value)
        return np.select([~some, not_all], [0, 1], 2)


def moves_by_ply(source: Source, what: str = "a scoring rule") -> list[PlyMoves]:
    require(source, what, Need.PLACEMENT, Need.VALUES)
    view = view_of(source)
    return [PlyMoves(view, layer) for layer in view.layers[:-1]]


def weights_of_steps(view: View, lists: Sequence[Sequence[Step]], players: Sequence[str] = PLAYERS) -> Array:
    """Returns the weights [list, edge] of players who follow each list of steps. Only their own edges have any."""
    weights = np.zeros((len(lists), view.edge_count), np.uint8)
    for layer in view.layers[:-1]:
        moves, edges = PlyMoves(view, layer), view.source.rows("edges", view.ply(layer))
        if moves.mover in players:
            for row, steps in zip(weights, lists, strict=True):
                row[edges.start : edges.stop] = moves.weights(moves.picks(steps))
    return weights
