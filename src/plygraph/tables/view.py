"""A graph, or a part of one, as numpy arrays, read one ply at a time so that its size doesn't matter.

A view is a list of *layers*, one a ply. Within a layer, states are numbered from 0 in order of id, and
its edges join those numbers to the next layer's. A value or outcome is 1 for X, -1 for O and 0 for a draw.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from plygraph.game.outcomes import SIGNS, UNFINISHED
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.typed_positions import read_typed
from plygraph.runtime.arrays import Array
from plygraph.runtime.progress import counted
from plygraph.tables.source import Source
from plygraph.text.errors import check_count

T = TypeVar("T")
_BATCH = 1 << 21


class Links(NamedTuple):
    source: Array
    target: Array
    multiplicity: Array


@dataclass(frozen=True, eq=False)
class View:
    source: Source
    root: Position  # as it was typed, so not always the position that the tables hold
    chosen: tuple[Array, ...] | None = None  # for each layer, a flag for each state of its ply; None is all
    after: str = ""
    depth: int | None = None

    @property
    def game(self) -> Game:
        return self.source.game

    @property
    def solved(self) -> bool:
        return bool(self.source.summary["complete"])

    @property
    def noun(self) -> str:
        return self.source.noun

    @cached_property
    def sizes(self) -> list[int]:
        """The states in each layer."""
        if self.chosen is None:
            return list(self.source.summary["states_per_ply"])
        return [int(flags.sum()) for flags in self.chosen]

    @property
    def layers(self) -> range:
        return range(len(self.sizes))

    @cached_property
    def edge_counts(self) -> list[int]:
        """The edges out of each layer."""
        if self.chosen is None:
            return self.source.edges_per_ply()
        return [sum(len(links.source) for links in self.links(layer)) for layer in self.layers]

    def with_progress(self, label: str, steps: Iterable[T]) -> Iterator[T]:
        """A step for each layer, shown on a terminal if they are slow."""
        return counted(steps, f"{self.game.name}: {label}", "states", self.sizes)

    def ply(self, layer: int) -> int:
        return self.root.ply + layer

    def ids(self, layer: int) -> Array:
        rows = self.source.rows("states", self.ply(layer))
        ids = np.arange(rows.start, rows.stop)
        return ids if self.chosen is None else ids[self.chosen[layer]]

    def column(self, layer: int, name: str) -> Array:
        """A column of `states` or `values`. `outcome` is UNFINISHED where play goes on."""
        table = "states" if name in ("id", "ply", "board", "outcome", "positions") else "values"
        rows = self.source.rows(table, self.ply(layer))
        parts = []
        for start in range(0, len(rows), _BATCH):
            flags = slice(None) if self.chosen is None else self.chosen[layer][start : start + _BATCH]
            if isinstance(flags, slice) or flags.any():
                column = self.source.read(table, rows[start : start + _BATCH], [name])[0]
                parts.append(np.concatenate([_to_numpy(chunk) for chunk in column.chunks])[flags])
        return np.concatenate(parts)

    def values(self, layer: int) -> Array:
        """Each state's value. In a graph without values, an ending has its outcome and the rest UNFINISHED."""
        return self.column(layer, "value" if self.solved else "outcome")

    def endings(self, layer: int) -> NDArray[np.bool_]:
        return np.asarray(self.column(layer, "outcome") != UNFINISHED)

    def links(self, layer: int) -> Iterator[Links]:
        """The edges out of a layer, in order of source, in batches that never split a source."""
        if layer + 1 == len(self.sizes):
            return
        if self.chosen is None:
            yield from _all_links(self.source, self.ply(layer))
            return
        above, below = self.chosen[layer : layer + 2]
        places = [np.cumsum(flags, dtype=np.int32) - 1 for flags in (above, below)]
        for source, target, multiplicity in _all_links(self.source, self.ply(layer)):
            kept = above[source] & below[target]
            if kept.any():
                yield Links(places[0][source[kept]], places[1][target[kept]], multiplicity[kept])

    def all_links(self, layer: int) -> Links:
        none = np.empty(0, np.int64)
        return Links(*map(np.concatenate, zip(Links(none, none, none), *self.links(layer), strict=True)))

    def random_moves(self, layer: int, reach: Array) -> Iterator[tuple[Links, Array]]:
        """Each batch of edges with the chance that random play takes each, given that of the layer's states."""
        for links in self.links(layer):
            local = links.source - links.source[0]
            yield (links, reach[links.source] * links.multiplicity / np.bincount(local, links.multiplicity)[local])

    def first(self, layers: int) -> "View":
        """Only the first few layers."""
        if layers >= len(self.sizes):
            return self
        chosen = self.chosen or tuple(np.ones(size, bool) for size in self.sizes[:layers])
        return replace(self, chosen=chosen[:layers], depth=layers - 1)

    def without_blunders(self) -> "View":
        """What play reaches from the root when every move keeps the value."""
        value = self.values(0)[0]
        return replace(self, chosen=_descendants(self.source, self.root, len(self.sizes) - 1, value))


def view_of(source: Source, after: str | None = None, depth: int | None = None) -> View:
    """The whole graph, or what lies within `depth` moves of the position that the moves `after` make."""
    check_count("depth", depth, 0)
    game = source.game
    root, moves = read_typed(game, after)
    if root == source.game.start and (depth is None or depth + 1 >= len(source.plies)):
        return View(source, root)
    typed = game.spell(root) if moves is None else game.written(moves, game.start.ply)
    chosen = _descendants(source, root, len(source.plies) if depth is None else depth)
    return View(source, root, chosen, typed, depth if len(chosen) - 1 == depth else None)


def _descendants(source: Source, root: Position, depth: int, value: int | None = None) -> tuple[Array, ...]:
    state, ids = source.find(root), source.rows("states", root.ply)
    chosen = [np.arange(ids.start, ids.stop) == state]
    whole = View(source, source.game.start)
    for ply in range(root.ply, min(root.ply + depth, source.plies.stop - 1)):
        flags = np.zeros(len(source.rows("states", ply + 1)), bool)
        for links in _all_links(source, ply):
            flags[links.target[chosen[-1][links.source]]] = True
        if value is not None:
            flags &= whole.values(ply + 1 - source.plies.start) == value
        if not flags.any():
            break
        chosen.append(flags)
    return tuple(chosen)


def _all_links(source: Source, ply: int) -> Iterator[Links]:
    rows, ids = source.rows("edges", ply), source.rows("states", ply)
    while rows:
        table = source.read("edges", rows[:_BATCH], Links._fields)
        sources, targets, multiplicity = (column.to_numpy() for column in table.columns)
        count = len(rows) if len(rows) <= _BATCH else int(np.searchsorted(sources, sources[-1]))
        yield Links(sources[:count] - ids.start, targets[:count] - ids.stop, multiplicity[:count])
        rows = rows[count:]


def _to_numpy(chunk: Any) -> Array:
    if not hasattr(chunk, "dictionary"):
        return np.asarray(chunk.to_numpy(zero_copy_only=False))
    signs = np.array([*(SIGNS[word] for word in chunk.dictionary.to_pylist()), UNFINISHED], np.int8)
    return np.asarray(signs[chunk.indices.fill_null(len(signs) - 1).to_numpy()])
