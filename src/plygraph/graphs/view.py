"""A graph, or a part of one, as numpy arrays, read one ply at a time so that its size doesn't matter.

A view is a list of *layers*: the states at each distance from its root. Within a layer, states are numbered from 0 in
order of id. Its edges are of two kinds:

    links        lead to the next layer, and join those numbers
    back edges   lead to the same layer or an earlier one. Their ends are numbered through all the layers

`rearranged.py` makes two other kinds of view, in one of which the edges that are not links skip some layers instead.

A value or outcome is 1 for X, -1 for O and 0 for a draw.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from plygraph.games.game import Game
from plygraph.games.outcomes import UNFINISHED
from plygraph.graphs.arrays import to_numpy
from plygraph.graphs.source import BATCH, Source
from plygraph.solvers.digraph import rows_of
from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError, check_count
from plygraph.support.progress import counted

T = TypeVar("T")


class Links(NamedTuple):
    """A batch of edges, as the columns of their table."""

    source: Array
    target: Array
    multiplicity: Array

    def where(self, kept: Array) -> "Links":
        return Links(*(column[kept] for column in self))


def joined(batches: Iterable[Links]) -> Links:
    none = np.empty(0, np.int64)
    return Links(*map(np.concatenate, zip(Links(none, none, none), *batches, strict=True)))


@dataclass(frozen=True, eq=False)
class View:
    """A part of a graph. Its layers are plies of the graph, whole or in part."""

    source: Source
    root: Any  # the position as it was typed, so not always the one that the tables hold
    top: int  # the ply of the first layer
    chosen: tuple[Array, ...] | None = None  # for each layer, a flag for each state of its ply; None is all
    after: str = ""
    depth: int | None = None
    goes_down: bool = False  # whether its layers are such that the edges which are not links lead to later ones
    stand_ins: Array | None = None  # by id, the state that is shown for it, if each position is shown only once

    @property
    def game(self) -> Game:
        return self.source.game

    @property
    def solved(self) -> bool:
        return bool(self.source.summary["complete"])

    @property
    def noun(self) -> str:
        """What it has a place for."""
        return self.source.noun if self.stand_ins is None else "position"

    def shown_for(self, ids: Array) -> Array:
        """Returns the state that it shows in place of each of these."""
        return ids if self.stand_ins is None else self.stand_ins[ids]

    def is_blunder(self, before: Array, after: Array) -> Array:
        """Flags the edges that change the value, given the `values` at their two ends."""
        return np.asarray(before != (after if self.stand_ins is None else -after))

    @cached_property
    def sizes(self) -> list[int]:
        """The number of states in each layer."""
        if self.chosen is None:
            return list(self.source.summary["states_per_ply"])
        return [int(flags.sum()) for flags in self.chosen]

    @cached_property
    def starts(self) -> Array:
        """Where each layer begins when the states are numbered through them all, and then the end."""
        return np.cumsum([0, *self.sizes])

    @property
    def layers(self) -> range:
        return range(len(self.sizes))

    @cached_property
    def link_counts(self) -> list[int]:
        """The number of links out of each layer."""
        if self.chosen is None and self.source.layered:
            return self.source.edges_per_ply()
        return [sum(len(links.source) for links in self.links(layer)) for layer in self.layers]

    @cached_property
    def back_edge_count(self) -> int:
        return sum(self.source.edges_per_ply()) - sum(self.link_counts) if self.chosen is None else 0

    @property
    def edge_count(self) -> int:
        return sum(self.link_counts) + self.back_edge_count

    def with_progress(self, label: str, steps: Iterable[T]) -> Iterator[T]:
        """Yields the steps, one for each layer, and shows their progress on a terminal if they are slow."""
        return counted(steps, f"{self.source.name}: {label}", "states", self.sizes)

    def ply(self, layer: int) -> int:
        return self.top + layer

    def ids(self, layer: int) -> Array:
        rows = self.source.rows("states", self.ply(layer))
        ids = np.arange(rows.start, rows.stop)
        return ids if self.chosen is None else ids[self.chosen[layer]]

    def all_ids(self) -> Array:
        return np.concatenate([self.ids(layer) for layer in self.layers])

    def column(self, layer: int, name: str) -> Array:
        """Returns a column of `states` or `values`. `outcome` is UNFINISHED where play goes on."""
        rows, parts = self.source.rows("states", self.ply(layer)), []
        for start in range(0, len(rows), BATCH):
            flags = slice(None) if self.chosen is None else self.chosen[layer][start : start + BATCH]
            if isinstance(flags, slice) or flags.any():
                parts.append(to_numpy(self.source.read(_table_of(name), rows[start : start + BATCH], [name])[0])[flags])
        return np.concatenate(parts)

    def values(self, layer: int) -> Array:
        """Returns each state's value. In a graph without values, an ending has its outcome and the rest UNFINISHED.

        Where each position is shown once, it is 1 if the player to move wins and -1 if they lose.
        """
        values = self.column(layer, "value" if self.solved else "outcome")
        if self.stand_ins is None:
            return values
        return np.where((self.column(layer, "ply") - self.source.plies.start) % 2, -values, values)

    def all_values(self) -> Array:
        return np.concatenate([self.values(layer) for layer in self.layers])

    def endings(self, layer: int) -> NDArray[np.bool_]:
        return np.asarray(self.column(layer, "outcome") != UNFINISHED)

    def positions(self, layer: int) -> list[Any]:
        """Returns the position that stands for each state."""
        rows = self.source.take("states", self.ids(layer), self.game.columns).to_pylist()
        return list(map(self.game.position_in, rows))

    def links(self, layer: int) -> Iterator[Links]:
        """Yields a layer's links in order of source, in batches that never split a source."""
        if layer + 1 == len(self.sizes):
            return
        batches = _out_of(self.source, self.ply(layer))
        if self.chosen is None:
            yield from batches if self.source.layered else (links.where(links.target >= 0) for links in batches)
            return
        above, below = self.chosen[layer : layer + 2]
        places = [np.cumsum(flags, dtype=np.int32) - 1 for flags in (above, below)]
        for source, target, multiplicity in batches:
            kept = above[source] & below[target]
            if kept.any():
                yield Links(places[0][source[kept]], places[1][target[kept]], multiplicity[kept])

    def all_links(self, layer: int) -> Links:
        return joined(self.links(layer))

    def back_edges(self, layer: int) -> Iterator[Links]:
        if self.source.layered:
            return
        for links in _out_of(self.source, self.ply(layer)):
            source, target, multiplicity = links.where(links.target < 0)
            yield Links(source + self.starts[layer], target + self.starts[layer + 1], multiplicity)

    def some_back_edges(self, most: int | None = None, kept: Array | None = None) -> Array:
        """Returns the back edges between kept states as pairs, thinned evenly if there could be over `most`."""
        step = math.ceil(self.back_edge_count / most) if most and self.back_edge_count else 1
        parts, skipped = [np.empty((0, 2), np.int64)], 0
        for source, target, _ in (links for layer in self.layers for links in self.back_edges(layer)):
            edges = np.column_stack([source, target])
            edges = edges if kept is None else edges[kept[edges].all(axis=1)]
            parts.append(edges[-skipped % step :: step].copy())
            skipped += len(edges)
        return np.concatenate(parts)

    def edges(self, layer: int) -> Links:
        """Returns the links and the back edges out of a layer, numbered through all the layers, in order of source."""
        source, target, multiplicity = self.all_links(layer)
        edges = joined(
            [Links(source + self.starts[layer], target + self.starts[layer + 1], multiplicity), *self.back_edges(layer)]
        )
        return edges if self.source.layered else edges.where(np.argsort(edges.source, kind="stable"))

    def random_moves(self, layer: int, reach: Array) -> Iterator[tuple[Links, Array]]:
        """Yields each batch of links with the chance that random play takes each, given its chance of each state."""
        for links in self.links(layer):
            rows = rows_of(links.source, links.target)
            yield links, rows.share_out(reach[rows.states], links.multiplicity)

    def first(self, layers: int) -> "View":
        """Returns a view of the first few layers."""
        if layers >= len(self.sizes):
            return self
        if not self.source.layered:
            return replace(_reached(self, layers - 1), depth=layers - 1)
        chosen = self.chosen or tuple(np.ones(size, bool) for size in self.sizes[:layers])
        return replace(self, chosen=chosen[:layers], depth=layers - 1)

    def only(self, ids: Array, pairs: Array | None = None) -> "View":
        """Returns a view of the states with these ids, which ascend, and the edges between them. Some layers may go.

        Given `pairs` of a source and a target, only those edges are kept.
        """
        layers = (own[np.isin(own, ids)] for own in map(self.ids, self.layers))
        members = tuple(own for own in layers if len(own))
        if not members:
            raise VariantError("states: that keeps none of the states that this figure has.")
        kept, out = np.concatenate(members), []
        numbers, states = np.argsort(kept), self.source.summary["states"]
        for own in members:
            edges = Links(*map(to_numpy, self.source.edges_from(own, Links._fields).columns))
            if pairs is not None:
                edges = edges.where(np.isin(edges.source * states + edges.target, pairs @ (states, 1)))
            source, target, multiplicity = edges.where(np.isin(edges.target, kept))
            source, target = (numbers[np.searchsorted(kept, ends, sorter=numbers)] for ends in (source, target))
            out.append(Links(source, target, multiplicity))
        return HeldView(self.source, self.root, self.top, None, self.after, self.depth, members=members, out=tuple(out))

    def without_blunders(self) -> "View":
        """Returns what play reaches from the root when every move keeps the value."""
        return _reached(self, self.depth, self.values(0)[0])


@dataclass(frozen=True, eq=False, kw_only=True)
class HeldView(View):
    """A part of a graph that has back edges, or one that is rearranged.

    A layer may hold states of several plies, so it is all kept in memory.
    """

    members: tuple[Array, ...]  # each layer's ids
    out: tuple[Links, ...]  # of each layer, numbered through them all

    @cached_property
    def sizes(self) -> list[int]:
        return list(map(len, self.members))

    @cached_property
    def link_counts(self) -> list[int]:
        return [len(self.all_links(layer).source) for layer in self.layers]

    @cached_property
    def back_edge_count(self) -> int:
        return sum(len(links.source) for links in self.out) - sum(self.link_counts)

    def ids(self, layer: int) -> Array:
        return self.members[layer]

    def column(self, layer: int, name: str) -> Array:
        return to_numpy(self.source.take(_table_of(name), self.members[layer], [name])[0])

    def links(self, layer: int) -> Iterator[Links]:
        source, target, multiplicity = self.out[layer].where(self._are_links(layer))
        yield Links(source - self.starts[layer], target - self.starts[layer + 1], multiplicity)

    def back_edges(self, layer: int) -> Iterator[Links]:
        yield self.out[layer].where(~self._are_links(layer))

    def _are_links(self, layer: int) -> Array:
        return np.asarray(np.searchsorted(self.starts, self.out[layer].target, "right") == layer + 2)

    def first(self, layers: int) -> View:
        if layers >= len(self.sizes):
            return self
        out = (*self.out[: layers - 1], joined([]))
        return replace(self, members=self.members[:layers], out=out, depth=layers - 1)


def view_of(source: Source, after: Any = None, depth: int | None = None) -> View:
    """Returns the whole graph, or what lies within `depth` moves of the position that the moves `after` make."""
    check_count("depth", depth, 0)
    played, whole = source.game.read(after), View(source, source.game.start, source.plies.start)
    longest = len(source.plies) - 1 if source.layered else len(source.plies)  # the last ply may have back edges
    if played.position == whole.root and (depth is None or depth >= longest):
        return whole
    top = source.ply_of(source.find(played.position))
    part = _reached(View(source, played.position, top, after=played.text), depth)
    return replace(part, depth=depth if len(part.sizes) - 1 == depth else None)


def _reached(view: View, depth: int | None, value: int | None = None) -> View:
    """Returns what play reaches from the root within so many moves, through states of one value if that is given."""
    source, state = view.source, view.source.find(view.root)
    moves = source.summary["states"] if depth is None else depth
    if source.layered:
        return replace(view, chosen=_descendants(source, state, moves, value))
    members, out = _breadth_first(source, state, moves, value)
    return HeldView(source, view.root, view.top, None, view.after, view.depth, members=members, out=out)


def _descendants(source: Source, state: int, depth: int, value: int | None) -> tuple[Array, ...]:
    top, whole = source.ply_of(state), view_of(source)
    ids = source.rows("states", top)
    chosen = [np.arange(ids.start, ids.stop) == state]
    for ply in range(top, min(top + depth, source.plies.stop - 1)):
        flags = np.zeros(len(source.rows("states", ply + 1)), bool)
        for links in _out_of(source, ply):
            flags[links.target[chosen[-1][links.source]]] = True
        if value is not None:
            flags &= whole.values(ply + 1 - whole.top) == value
        if not flags.any():
            break
        chosen.append(flags)
    return tuple(chosen)


def _breadth_first(
    source: Source, state: int, depth: int, value: int | None
) -> tuple[tuple[Array, ...], tuple[Links, ...]]:
    members, out, count = [np.array([state])], list[Links](), 1
    numbers = np.full(source.summary["states"], -1, np.int32)
    numbers[state] = 0
    while len(out) < min(len(members), depth):
        edges = Links(*map(to_numpy, source.edges_from(members[-1], Links._fields).columns))
        new = np.unique(edges.target[numbers[edges.target] < 0])
        if value is not None and len(new):
            new = new[to_numpy(source.take("values", new, ["value"])[0]) == value]
        numbers[new], count = np.arange(count, count + len(new)), count + len(new)
        out.append(
            Links(numbers[edges.source], numbers[edges.target], edges.multiplicity).where(numbers[edges.target] >= 0)
        )
        if len(new):
            members.append(new)
    return tuple(members), (*out, joined([]))[: len(members)]


def _out_of(source: Source, ply: int) -> Iterator[Links]:
    """Yields a ply's edges. A target is counted from the start of the next ply, so that a back edge's is negative."""
    rows, ids = source.rows("edges", ply), source.rows("states", ply)
    while rows:
        table = source.read("edges", rows[:BATCH], Links._fields)
        sources, targets, multiplicity = map(to_numpy, table.columns)
        count = len(rows) if len(rows) <= BATCH else int(np.searchsorted(sources, sources[-1]))
        yield Links(sources[:count] - ids.start, targets[:count] - ids.stop, multiplicity[:count])
        rows = rows[count:]


def _table_of(column: str) -> str:
    return (
        "states" if column in ("id", "ply", "board", "to_move", "outcome", "positions", "order", "twin") else "values"
    )
