"""The layered layout: a row for each ply, grouped by value, each state near the mean of its neighbours.

A large graph is read once, a ply at a time, and only its density is kept.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plygraph.figures.graphs.geometry import BLUNDER, MOST_BACK_EDGES, MOST_PLACES, Coordinates, by_id
from plygraph.games.outcomes import UNFINISHED
from plygraph.graphs.view import Links, View
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError

BINS = 900
DOTS = 260  # a row of more states than this is drawn as bars
CURVES = 1500  # more edges than this between two rows are drawn by their density
_SWEPT_EDGES, _SWEEPS = 300_000, 8
_MIXED_ROW = 60  # states
_GAP = 0.014

# From left to right: (value, ending). Wins that are over lie outermost, where no edge has to pass them.
GROUPS = ((1, True), (1, False), (UNFINISHED, False), (0, False), (0, True), (-1, False), (-1, True))


class Stretch(NamedTuple):
    left: float
    right: float
    value: int
    ending: bool
    states: int


class Strands(NamedTuple):
    """The edges between two rows. Where they are dense, each strand stands for `weight` edges."""

    top: Array
    bottom: Array
    kind: Array
    weight: Array


@dataclass(frozen=True)
class Layered:
    """A layout with a row for each layer. Places across a row run from 0 to 1."""

    plies: list[int]
    sizes: list[int]
    spans: list[list[Stretch]]
    strands: list[Strands]
    edges: list[int]
    noun: str  # what `sizes` counts
    back_edges: Array  # [edge, end, (across, ply)]: all of them, or an even sample
    back_edge_count: int
    long_kinds: Array | None  # if those edges skip rows in place of going back, the class of each
    has_x_on_the_left: bool  # whether each row has X's wins on its left, and O's on its right
    widest: int  # the states in a row that would fill the width
    keys: Mapping[int, Array]  # what some rows are in order of

    def places(self, view: View | None) -> Coordinates:
        """Returns each state's place, which is worked out again, as this layout keeps only their density."""
        assert view is not None
        if sum(view.sizes) > MOST_PLACES:
            raise TooLargeError(
                f"that needs a place for each state, of which this has {sum(view.sizes):,}, and the limit is "
                f"{MOST_PLACES:,}. Take a part with --after and --depth."
            )
        return coordinates(view, self.widest, self.keys)


def _groups(view: View, layer: int) -> tuple[Array, Array]:
    values, endings = view.values(layer), view.endings(layer)
    groups = np.zeros(len(values), np.int8)
    for group, (value, ending) in enumerate(GROUPS):
        groups[(values == value) & (endings == ending)] = group
    return values, groups


def _place(
    groups: Array, ranks: Array, widest: int, key: Array | None = None, by_group: bool = True
) -> tuple[Array, list[Stretch]]:
    """Returns the places across a row, in order of group unless told otherwise, then of key, and then of rank."""
    order = np.lexsort([ranks, *([] if key is None else [key]), *([groups] if by_group else [])])
    runs = np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
    kinds = [GROUPS[groups[run[0]]] for run in runs]
    gaps = [_GAP if by_group and one[0] != other[0] else 0 for one, other in itertools.pairwise(kinds)]
    # Mostly the square root of the count; the logarithm keeps the first plies wide enough to read.
    share = 0.72 * (len(groups) / widest) ** 0.5 + 0.28 * np.log1p(len(groups)) / np.log1p(widest)
    width = (1 - 2 * _GAP) * float(share)
    left, pitch = 0.5 - (width + sum(gaps)) / 2, width / len(groups)
    places, spans = np.empty(len(groups), np.float32), []
    for states, kind, gap in zip(runs, kinds, [*gaps, 0], strict=True):
        places[states] = left + pitch * (np.arange(len(states)) + 0.5)
        spans.append(Stretch(left, left + pitch * len(states), *kind, len(states)))
        left += pitch * len(states) + gap
    return places, spans


def _is_grouped(view: View) -> bool:
    """Tells whether rows are grouped by value. Short rows that are not plies are not, as that hides their pattern."""
    return not view.goes_down or max(view.sizes) > _MIXED_ROW


def _means(batches: Iterable[Links], places: Array, count: int, downwards: bool, fallback: Array | None) -> Array:
    sums, degrees = np.zeros(count, np.float32), np.zeros(count, np.float32)
    for source, target, _ in batches:
        own, other = (target, source) if downwards else (source, target)
        np.add.at(sums, own, places[other])
        np.add.at(degrees, own, np.float32(1))
    means = sums / np.maximum(degrees, 1)
    return means if fallback is None else np.where(degrees > 0, means, fallback)


def places_of(
    view: View, widest: int = 0, keys: Mapping[int, Array] = {}
) -> Iterator[tuple[Array, Array, list[Stretch]]]:
    """Yields for each layer its states' values, their places across the row, and the groups' spans.

    For some layers, `keys` has a number for each state. It orders a group, and neighbours then only break its ties.
    """
    widest = max(widest, *view.sizes)
    if sum(view.link_counts) > _SWEPT_EDGES:
        places = np.empty(0, np.float32)
        for layer, size in enumerate(view.sizes):
            values, groups = _groups(view, layer)
            ranks = _means(view.links(layer - 1) if layer else [], places, size, True, None)
            places, spans = _place(groups, ranks, widest, keys.get(layer))
            yield values, places, spans
        return
    layers = [_groups(view, layer) for layer in view.layers]
    links = [[view.all_links(layer)] for layer in view.layers]
    by_group = _is_grouped(view)
    rows = [_place(groups, groups * by_group, widest, None, by_group) for _, groups in layers]
    down, up = (
        [(layer, layer - 1) for layer in view.layers[1:]],
        [(layer, layer + 1) for layer in view.layers[-2::-1]],
    )
    for sweep in [down + up] * _SWEEPS + [down]:
        has_moved = False
        for layer, other in sweep:
            before = rows[layer][0]
            ranks = _means(links[min(layer, other)], rows[other][0], view.sizes[layer], other < layer, before)
            rows[layer] = _place(layers[layer][1], ranks, widest, keys.get(layer), by_group)
            has_moved = has_moved or not np.array_equal(rows[layer][0], before)
        if not has_moved:
            break
    for (values, _), row in zip(layers, rows, strict=True):
        yield values, *row


def coordinates(view: View, widest: int = 0, keys: Mapping[int, Array] = {}) -> Coordinates:
    """Returns each state's place: across from 0 to 1, and down by ply."""
    across = np.concatenate([places for _, places, _ in places_of(view, widest, keys)])
    return by_id(view, np.column_stack([across, np.repeat([view.ply(layer) for layer in view.layers], view.sizes)]))


def _kinds(view: View, before: Array, after: Array) -> Array:
    """Returns the class of each edge, from the values at its ends."""
    return np.where((view.solved and view.source.has_blunders) & view.is_blunder(before, after), BLUNDER, after)


def _strands(view: View, layer: int, above: tuple[Array, Array], below: tuple[Array, Array]) -> Strands:
    def classed(links: Links) -> tuple[Array, Array, Array]:
        before, after = above[0][links.source], below[0][links.target]
        return (
            above[1][links.source],
            below[1][links.target],
            _kinds(view, before, after),
        )

    if view.link_counts[layer] <= CURVES:
        top, bottom, kind = classed(view.all_links(layer))
        return Strands(top, bottom, kind, np.ones(len(top), np.float32))
    counts = np.zeros(5 * BINS * BINS, np.int64)
    for top, bottom, kind in map(classed, view.links(layer)):
        bins = ((kind.astype(np.int32) + 1) * BINS + (top * BINS).astype(np.int32)) * BINS + (bottom * BINS).astype(
            np.int32
        )
        counts += np.bincount(bins, minlength=len(counts))
    kind, top, bottom = np.unravel_index(filled := np.flatnonzero(counts), (5, BINS, BINS))
    top, bottom = (((end + 0.5) / BINS).astype(np.float32) for end in (top, bottom))
    return Strands(top, bottom, (kind - 1).astype(np.int8), counts[filled].astype(np.float32))


def layered(view: View, widest: int = 0, keys: Mapping[int, Array] = {}) -> Layered:
    spans, strands, back_edges = [], [], view.some_back_edges(MOST_BACK_EDGES)
    ends = np.zeros((*back_edges.shape, 2))
    above = None
    for layer, (values, places, row) in enumerate(view.with_progress("laying out", places_of(view, widest, keys))):
        if above is not None:
            strands.append(_strands(view, layer - 1, above, (values, places)))
        above = values, places
        spans.append(row)
        here = (view.starts[layer] <= back_edges) & (back_edges < view.starts[layer + 1])
        ends[here, 0], ends[here, 1] = places[back_edges[here] - view.starts[layer]], view.ply(layer)
    plies = [view.ply(layer) for layer in view.layers]
    return Layered(
        plies,
        view.sizes,
        spans,
        strands,
        view.link_counts,
        view.noun,
        ends,
        view.back_edge_count,
        _kinds(view, *view.all_values()[back_edges.T]) if view.goes_down else None,
        _is_grouped(view) and view.stand_ins is None,
        max(widest, *view.sizes),
        keys,
    )
