"""A solved graph with all its edges in memory at once, for what can't be worked out a ply at a time."""

from functools import cached_property

import numpy as np

from plygraph.game.outcomes import SIGNS, UNFINISHED
from plygraph.retrograde import edge_lists
from plygraph.runtime.arrays import Array
from plygraph.tables.view import View, joined

WHOLE_EDGES = 30_000_000  # at about 60 bytes each


class WholeGraph:
    def __init__(self, view: View) -> None:
        self.view = view
        self.source, self.target, self.multiplicity = (
            each.astype(np.int32) for each in joined(map(view.edges, view.layers))
        )
        self.values, self.outcomes, self.movers, left = (
            np.concatenate([view.column(layer, name) for layer in view.layers])
            for name in ("value", "outcome", "to_move", "plies_to_end")
        )
        self.left = np.nan_to_num(left).astype(np.int32)

    @cached_property
    def first(self) -> Array:
        """The edges out of state s are from first[s] up to first[s + 1]."""
        return np.concatenate([[0], np.cumsum(np.bincount(self.source, minlength=len(self.values)))])

    @cached_property
    def order(self) -> Array | None:
        """The states, each before all that it leads to. None if there is a cycle."""
        if self.view.source.layered:
            return np.arange(len(self.values))
        order = edge_lists.forward_order(edge_lists.Edges(self.first, self.target, self.multiplicity))
        return None if order is None else np.array(order)

    @cached_property
    def is_blunder(self) -> Array:
        return np.asarray(self.values[self.source] != self.values[self.target])

    def _merits(self, name: str) -> Array:
        mover = self.movers[self.source]
        if name == "perfect":
            return np.asarray(mover * self.values[self.target] * (self.left.max() + 1 - self.left[self.target]))
        if name == "random":
            return np.zeros(len(mover), np.int8)
        results = np.where(self.outcomes == UNFINISHED, 0, self.outcomes)[self.target] * mover
        wins_at_once = np.zeros(len(self.values), bool)
        wins_at_once[self.source[results > 0]] = True
        exposed = wins_at_once[self.target] & (self.movers[self.target] != mover)
        return np.asarray(np.where(results == 0, -exposed.astype(np.int8), results))

    def picked(self, name: str, side: str | None = None) -> Array:
        """A flag for each edge that this player may take, as one side or as both."""
        merits = self._merits(name)
        best = np.full(len(self.values), merits.min(initial=0))
        np.maximum.at(best, self.source, merits)
        is_best = np.asarray(merits == best[self.source])
        return is_best if side is None else is_best & (self.movers[self.source] == SIGNS[side])
