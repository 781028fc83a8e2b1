"""The moves of a solved graph, a ply at a time, and what a player may ask about each.

An edge may stand for several moves, and the tables name only one. They all make the same state, but they need not be
symmetric on the board before them, so a step may score them differently. Here each move has a link of its own.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plygraph.analysis.heuristics.scores import Boards
from plygraph.analysis.heuristics.steps import Score, Step
from plygraph.game.outcomes import OUTCOMES, SIGNS, UNFINISHED
from plygraph.game.rules import with_placing
from plygraph.game.symmetry import group_of
from plygraph.runtime.arrays import Array
from plygraph.tables.needs import Need, require
from plygraph.tables.source import Source
from plygraph.tables.view import Links, View, view_of

_IMAGES = 1 << 22  # of positions under symmetries, held at once


def _masks(view: View, layer: int) -> tuple[Array, Array]:
    """Each state's X marks and its O marks."""
    width = len(with_placing(view.source.game).names)
    boards = view.column(layer, "board").astype(f"S{width}").view(np.uint8).reshape(-1, width)
    x, o = ((boards == ord(player)) @ (np.uint64(1) << np.arange(width, dtype=np.uint64)) for player in "XO")
    return x, o


@dataclass(frozen=True, eq=False)
class PlyMoves:
    """One ply of a whole, solved graph: its states, and the edges out of them."""

    view: View
    layer: int

    @property
    def mover(self) -> str:
        return with_placing(self.view.source.game).mover_at(self.view.ply(self.layer))

    @cached_property
    def boards(self) -> Boards:
        return Boards(with_placing(self.view.source.game), self.mover, *_masks(self.view, self.layer))

    @property
    def links(self) -> Links:
        """Only where the mover chooses the mark may one stand for several moves."""
        return self._edges if with_placing(self.view.source.game).marks == "either" else self._moves[0]

    @property
    def cells(self) -> Array:
        return self._moves[1]

    @cached_property
    def _edges(self) -> Links:
        return self.view.all_links(self.layer)

    @cached_property
    def _moves(self) -> tuple[Links, Array]:
        source, edges = self.view.source, self._edges
        chunks = source.read("edges", source.rows("edges", self.view.ply(self.layer)), ["cell"])[0].chunks
        named = (
            np.array([*map(with_placing(source.game).cell, c.dictionary.to_pylist())])[c.indices.to_numpy()]
            for c in chunks
            if len(c)
        )
        cells, shared = np.repeat(np.concatenate([*named]), edges.multiplicity), edges.multiplicity > 1
        if shared.any():
            cells[np.repeat(shared, edges.multiplicity)] = self._cells_of(edges.where(shared))
        ends = (np.repeat(column, edges.multiplicity) for column in (edges.source, edges.target))
        return Links(next(ends), next(ends), np.ones(len(cells), np.int8)), cells

    def _cells_of(self, edges: Links) -> Array:
        """Those of every move of each edge in turn: where a symmetric image of its target differs from its source."""
        game, boards, (x, o) = with_placing(self.view.source.game), self.boards, _masks(self.view, self.layer + 1)
        images = np.uint64(1) << group_of(game).elements.astype(np.uint64)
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
        return np.asarray(before[self.links.source] == after[self.links.target])

    @cached_property
    def results(self) -> Array:
        """For each edge: 1 if it wins at once for the mover, -1 if it loses at once, else 0."""
        outcomes = self.view.column(self.layer + 1, "outcome")[self.links.target]
        return np.where(outcomes == UNFINISHED, 0, outcomes * SIGNS[self.mover])

    @cached_property
    def _firsts(self) -> Array:
        return np.flatnonzero(np.diff(self.links.source, prepend=-1))

    @property
    def unfinished(self) -> Array:
        """The states that have moves."""
        return self.links.source[self._firsts]

    def over_moves(self, combine: np.ufunc, of_edges: Array) -> Array:
        """One result for each unfinished state, from its edges."""
        return combine.reduceat(of_edges, self._firsts)

    def for_edges(self, of_unfinished: Array) -> Array:
        return np.repeat(of_unfinished, np.diff(self._firsts, append=len(self.links.source)))

    def highest(self, scores: Array) -> Array:
        """For each edge, whether no other out of its state has a higher score."""
        return np.asarray(scores == self.for_edges(self.over_moves(np.maximum, scores)))

    def scores(self, step: Step) -> Array:
        return np.asarray(step.of(self.boards)[self.links.source, self.cells])

    def ranks(self, score: Score) -> Array:
        """Small whole numbers, which within each state are in the order of the scores."""
        scores = score(self.boards)
        if scores.dtype.kind == "f":
            by_cell = scores.T
            scores = sum((by_cell > cell for cell in by_cell), np.zeros(by_cell.shape, np.int8)).T
        return np.asarray(scores[self.links.source, self.cells])

    def narrowed(self, kept: Array, step: Step) -> Array:
        """Those of the kept moves that do best by a step."""
        return np.asarray(kept & self.highest(np.where(kept, self.scores(step), -np.inf)))

    def picks(self, steps: Sequence[Step]) -> Array:
        """For each move, whether it is left after these steps."""
        kept = np.ones(len(self.links.source), bool)
        for step in steps:
            kept = self.narrowed(kept, step)
        return kept

    def soundness(self, top: Array) -> Array:
        """For each unfinished state: 2 if all its top-scoring moves keep the value, 1 if some do, else 0."""
        some = self.over_moves(np.logical_or, top & self.keeps_value)
        not_all = self.over_moves(np.logical_or, top & ~self.keeps_value)
        return np.select([~some, not_all], [0, 1], 2)


def moves_by_ply(source: Source, what: str = "a scoring rule") -> list[PlyMoves]:
    require(source, what, Need.PLACEMENT, Need.VALUES)
    view = view_of(source)
    return [PlyMoves(view, layer) for layer in view.layers[:-1]]


def chances(view: View, plies: Iterable[PlyMoves], chosen: Callable[[PlyMoves], Array]) -> dict[str, float]:
    """Of each outcome, when every move is picked evenly among those of the edges that `chosen` flags."""
    totals = dict.fromkeys(OUTCOMES, 0.0)
    reach: Array = np.ones(1)

    def add_endings(layer: int) -> None:
        outcomes = view.column(layer, "outcome")
        for outcome in totals:
            totals[outcome] += float(reach[outcomes == SIGNS[outcome]].sum())

    add_endings(0)
    for ply_moves in plies:
        source, target, multiplicity = ply_moves.links
        weights = multiplicity * chosen(ply_moves)
        shares = weights / ply_moves.for_edges(ply_moves.over_moves(np.add, weights))
        reach = np.bincount(target, reach[source] * shares, view.sizes[ply_moves.layer + 1])
        add_endings(ply_moves.layer + 1)
    return totals


def every_move(ply_moves: PlyMoves) -> Array:
    return np.ones(len(ply_moves.links.source), bool)
