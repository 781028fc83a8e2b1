"""The moves of a solved graph, a ply at a time, and what a player may ask about each.

An edge may stand for several moves, and the tables name only one. That is enough for any player who treats
symmetric moves alike: all of an edge's moves are chosen or none is, and a tie is broken evenly among real moves
by weighting edges by multiplicity.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plygraph.game.outcomes import OUTCOMES, SIGNS, UNFINISHED, opponent
from plygraph.game.rules import Game
from plygraph.runtime.arrays import Array
from plygraph.tables.needs import Need, require
from plygraph.tables.source import Source
from plygraph.tables.view import Links, View, view_of

# From the mover's marks and the opponent's, as masks, to scores[position, cell].
Rule = Callable[[Game, Array, Array], Array]


def completing(lines: Iterable[int], marks: Array) -> Array:
    """For each set of marks, the cells that would make it a line, whether or not they are free."""
    cells = np.zeros_like(marks)
    for mask in map(np.uint64, lines):
        missing = mask & ~marks
        cells |= np.where(np.bitwise_count(missing) == 1, missing, np.uint64(0))
    return cells


@dataclass(frozen=True, eq=False)
class PlyMoves:
    """One ply of a whole, solved graph: its states, and the edges out of them."""

    view: View
    layer: int

    @property
    def mover(self) -> str:
        return self.view.source.game.mover(self.view.ply(self.layer))

    @cached_property
    def links(self) -> Links:
        return self.view.all_links(self.layer)

    @cached_property
    def cells(self) -> Array:
        source = self.view.source
        column = source.read("edges", source.rows("edges", self.view.ply(self.layer)), ["cell"])[0]
        return np.concatenate(
            [
                np.array([*map(source.game.cell, chunk.dictionary.to_pylist())])[chunk.indices.to_numpy()]
                for chunk in column.chunks
                if len(chunk)
            ]
        )

    @cached_property
    def marks(self) -> tuple[Array, Array]:
        """The mover's masks and the opponent's."""
        width = len(self.view.source.game.names)
        boards = self.view.column(self.layer, "board").astype(f"S{width}").view(np.uint8).reshape(-1, width)
        bits = np.uint64(1) << np.arange(width, dtype=np.uint64)
        x, o = ((boards == ord(player)) @ bits for player in "XO")
        return (x, o) if self.mover == "X" else (o, x)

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
    def urgency(self) -> Array:
        """For each edge: 3 if it wins at once, 2 if it blocks a win, 0 if it loses at once, else 1."""
        game, other = self.view.source.game, opponent(self.mover)
        blocks = np.zeros(len(self.cells), bool)
        if game.goal.line_outcome(other) == other:
            threats = completing(game.ending_lines(other), self.marks[1])[self.links.source]
            blocks = threats >> self.cells.astype(np.uint64) & np.uint64(1) != 0
        return np.select([self.results > 0, self.results < 0, blocks], [3, 0, 2], 1)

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

    def top(self, rule: Rule, win_or_block: bool) -> Array:
        """For each edge, whether the rule may play it."""
        scores = rule(self.view.source.game, *self.marks)[self.links.source, self.cells].astype(np.int64)
        if win_or_block:
            scores += self.urgency * (scores.max() + 1)
        return self.highest(scores)

    def soundness(self, top: Array) -> Array:
        """For each unfinished state: 2 if all its top-scoring moves keep the value, 1 if some do, else 0."""
        some = self.over_moves(np.logical_or, top & self.keeps_value)
        not_all = self.over_moves(np.logical_or, top & ~self.keeps_value)
        return np.select([~some, not_all], [0, 1], 2)


def moves_by_ply(source: Source) -> list[PlyMoves]:
    require(source, "a scoring rule", Need.PLACEMENT, Need.VALUES)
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
