"""A graph in memory, as compressed rows, and the two sweeps over one that has no cycle.

A sweep takes a *level* at a time: some states of which none leads to another. `push` carries amounts forwards along the
edges, and `fold` works each state's result out from its children's. All of it is numpy, so nothing is compiled.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from plygraph.support.arrays import Array

BATCH_EDGES = 1 << 17  # are worked on at once, so that temporary arrays stay small whatever the graph's size


class Rows(NamedTuple):
    """A slice of a graph: some states that have moves, and the edges out of them, state by state."""

    states: Array
    starts: Array  # where each state's edges begin in the slice
    degrees: Array
    edges: slice | Array  # picks the slice's edges out of an array that has an entry for each of the graph's
    target: Array

    def reduce(self, combine: np.ufunc, of_edges: Array) -> Array:
        """Returns a result for each state, by combining those of its edges."""
        return combine.reduceat(of_edges, self.starts)

    def spread(self, of_states: Array) -> Array:
        """Returns, for each edge, the entry of the state that it leaves."""
        return of_states.repeat(self.degrees)

    def highest(self, scores: Array) -> Array:
        """Flags each edge whose score no other edge out of its state exceeds."""
        return np.asarray(scores == self.spread(self.reduce(np.maximum, scores)))

    def share_out(self, of_states: Array, weights: Array) -> Array:
        """Returns each edge's part of its state's amount, in proportion to its weight."""
        totals = np.add.reduceat(weights, self.starts, dtype=float)
        return np.asarray(self.spread(of_states) * weights / self.spread(totals))


def rows_of(source: Array, target: Array) -> Rows:
    """Returns some edges, which are in order of source, as compressed rows."""
    is_first = np.ones(len(source), bool)
    is_first[1:] = source[1:] != source[:-1]
    starts = np.flatnonzero(is_first)
    return Rows(source[starts], starts, np.diff(starts, append=len(source)), slice(None), target)


def runs(first: Array, chosen: Array) -> Array:
    """Returns the numbers from first[i] up to first[i + 1], for each chosen i in turn."""
    starts = first[chosen]
    counts = first[chosen + 1] - starts
    shifts = (starts + counts - counts.cumsum()).repeat(counts)
    return np.asarray(shifts + np.arange(len(shifts)))


def offsets(counts: Array) -> Array:
    """Returns where each run begins when runs of these lengths are laid end to end, and then where the last ends."""
    found = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=found[1:])
    return found


class _Schedule(NamedTuple):
    """The states that have moves, in the order in which they are taken, and cut into batches."""

    states: Array
    first: Array  # where each one's edges begin in that order, and then where they end
    degrees: Array
    edges: Array | None  # the graph's number for each edge in that order, if it differs
    bounds: list[int]  # of the batches, as places in `states`


@dataclass(frozen=True, eq=False)
class Digraph:
    """The edges out of state s are those from first[s] up to first[s + 1]. Every state is reached from state 0."""

    first: Array
    target: Array
    multiplicity: Array  # the moves that each edge stands for

    @property
    def states(self) -> int:
        return len(self.first) - 1

    @property
    def source(self) -> Array:
        """The state that each edge leaves."""
        return np.arange(self.states, dtype=self.target.dtype).repeat(np.diff(self.first))

    def matrix(self, weights: Array) -> Any:
        """Returns the graph as scipy's routines take it. An edge of no weight is left out."""
        from scipy import sparse

        index = np.int32 if len(self.target) <= np.iinfo(np.int32).max else np.int64  # scipy wants one type for both
        rows = weights.astype(float), self.target.astype(index), self.first.astype(index)
        matrix = sparse.csr_array(rows, (self.states,) * 2)
        matrix.eliminate_zeros()
        return matrix

    @property
    def has_cycle(self) -> bool:
        return self._levels is None

    def batches(self) -> Iterator[Rows]:
        """Yields all the edges in order, a few at a time. It is for work in which no state waits for another."""
        schedule = self._in_order_of_id()
        return self._slices(schedule, itertools.pairwise(schedule.bounds))

    def levels(self, backwards: bool = False) -> Iterator[Rows]:
        """Yields all the edges, with each state before those that it leads to or, if `backwards`, after them."""
        if (schedule := self._levels) is None:
            raise ValueError("a graph with a cycle can't be swept")
        spans = list(itertools.pairwise(schedule.bounds))
        return self._slices(schedule, reversed(spans) if backwards else spans)

    def _slices(self, schedule: _Schedule, spans: Iterable[tuple[int, int]]) -> Iterator[Rows]:
        states, first, degrees, numbers, _ = schedule
        for start, stop in spans:
            low, high = first[start], first[stop]
            edges = slice(low, high) if numbers is None else numbers[low:high]
            yield Rows(states[start:stop], first[start:stop] - low, degrees[start:stop], edges, self.target[edges])

    def _in_order_of_id(self) -> _Schedule:
        states = np.flatnonzero(self.first[1:] > self.first[:-1]).astype(self.target.dtype)
        first = np.append(self.first[states], len(self.target))
        return _Schedule(states, first, np.diff(first).astype(np.int32), None, _cut_by_size(first))

    @cached_property
    def _levels(self) -> _Schedule | None:
        schedule = self._in_order_of_id()
        nearest = np.minimum.reduceat(self.target, schedule.first[:-1])  # each state's earliest child
        if (nearest > schedule.states).all():
            return _cut_into_levels(schedule, schedule.states, nearest)
        if (order := self._topological_order()) is None:
            return None
        places = np.argsort(order).astype(self.target.dtype)
        states = order[self.first[order + 1] > self.first[order]]
        degrees, edges = np.diff(self.first)[states], runs(self.first, states)
        first = offsets(degrees)
        nearest = np.minimum.reduceat(places[self.target[edges]], first[:-1])
        return _cut_into_levels(_Schedule(states, first, degrees, edges, _cut_by_size(first)), places[states], nearest)

    def _topological_order(self) -> Array | None:
        """Returns the states, each before all that it leads to, by Kahn's method. Returns None if there is a cycle."""
        first, target = self.first.data, self.target.data  # a memoryview is indexed several times as fast as an array
        waiting = np.bincount(self.target, minlength=self.states).tolist()
        order = [] if waiting[0] else [0]
        for state in order:
            for child in target[first[state] : first[state + 1]]:
                waiting[child] -= 1
                if not waiting[child]:
                    order.append(child)
        return np.array(order) if len(order) == self.states else None


def _cut_by_size(first: Array) -> list[int]:
    """Returns the bounds of batches of about BATCH_EDGES edges."""
    starts = np.searchsorted(first, np.arange(0, first[-1], BATCH_EDGES))
    return sorted({*starts.tolist(), len(first) - 1})


def _cut_into_levels(schedule: _Schedule, places: Array, nearest: Array) -> _Schedule:
    """Cuts the batches further, so that none holds a child of one of its own states.

    `places` gives each state's place in a topological order, and `nearest` the place of its earliest child.
    """
    limits = np.minimum.accumulate(nearest[::-1])[::-1]  # the earliest child of this state or of any later one
    ends = np.searchsorted(places, limits).data
    bounds = [0]
    while bounds[-1] < len(places):
        bounds.append(ends[bounds[-1]])
    return schedule._replace(bounds=sorted({*bounds, *schedule.bounds}))


def push(graph: Digraph, amounts: Array, carry: Callable[[Rows, Array], Array]) -> Array:
    """Adds to each state's amount all that its edges bring it, from the start onwards, and returns `amounts`.

    `carry` is given some rows and their states' amounts, and returns what each of their edges carries.
    """
    for rows in graph.levels():
        np.add.at(amounts, rows.target, carry(rows, amounts[rows.states]))
    return amounts


def fold(graph: Digraph, results: Array, combine: Callable[[Rows, Array], Array]) -> Array:
    """Fills in the result of each state that has moves, from the endings backwards, and returns `results`.

    `combine` is given some rows and the result at the end of each of their edges, and returns their states' results.
    """
    for rows in graph.levels(backwards=True):
        results[rows.states] = combine(rows, results.take(rows.target, axis=0))
    return results
