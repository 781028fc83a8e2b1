"""Two other ways to arrange a view: with each position of an impartial game once, and with every edge going down."""

import itertools
from dataclasses import fields
from typing import Any

import numpy as np

from plygraph.graphs.view import HeldView, Links, View, joined
from plygraph.solvers.digraph import Digraph, offsets
from plygraph.support.arrays import Array


def _in_layers(view: View, layers: Array, edges: Links, **changes: Any) -> View:
    """Returns a view in which each of this one's states is in the given layer, or is left out where that is negative.

    The states, and the ends of `edges`, are numbered through all the layers of this view.
    """
    ids, kept = view.all_ids(), np.flatnonzero(layers >= 0)
    order = kept[np.lexsort((ids[kept], layers[kept]))]
    numbers = np.full(len(ids), -1)
    numbers[order] = np.arange(len(order))
    starts = offsets(np.bincount(layers[kept]))
    renumbered = Links(numbers[edges.source], numbers[edges.target], edges.multiplicity)
    renumbered = renumbered.where(np.argsort(renumbered.source, kind="stable"))
    bounds = np.searchsorted(renumbered.source, starts)
    out = tuple(Links(*(column[start:stop] for column in renumbered)) for start, stop in itertools.pairwise(bounds))
    own: dict[str, Any] = {field.name: getattr(view, field.name) for field in fields(View)} | {"chosen": None} | changes
    return HeldView(**own, members=tuple(np.split(ids[order], starts[1:-1])), out=out)


def has_twins(view: View) -> bool:
    """Tells whether the game is impartial, and such that a position is as good for one mover as for the other."""
    return view.game.board is None and view.solved and "twin" in view.source.schema("states").names


def twins_of(view: View) -> Array:
    """Returns, for each of the view's states, the id of the other state of its position, or else its own."""
    twins = np.concatenate([view.column(layer, "twin") for layer in view.layers])
    return np.where(np.isnan(twins), view.all_ids(), twins).astype(np.int64)


def each_position_once(view: View) -> View:
    """Returns the view without the later state of each position. Edges to it go to the earlier one instead."""
    ids, twins = view.all_ids(), twins_of(view)
    numbers = np.full(view.source.summary["states"], len(ids))  # which is later than any that the view has
    numbers[ids] = np.arange(len(ids))
    earlier = np.minimum(numbers[ids], numbers[twins])
    is_shown = earlier == np.arange(len(ids))
    stand_ins = np.arange(len(numbers))
    stand_ins[ids] = stand_ins[twins] = ids[earlier]
    edges = joined(map(view.edges, view.layers))
    edges = edges.where(is_shown[edges.source])
    layers = np.where(is_shown, np.repeat(view.layers, view.sizes), -1)
    return _in_layers(view, layers, edges._replace(target=earlier[edges.target]), stand_ins=stand_ins)


def going_down(view: View) -> View:
    """Returns the view with each state in the layer of the longest path to it, unless there is a cycle."""
    if not view.back_edge_count or (view.source.summary["cyclic"] and not isinstance(view, HeldView)):
        return view
    edges = joined(map(view.edges, view.layers))
    edges = edges.where(np.argsort(edges.source, kind="stable"))
    graph = Digraph(offsets(np.bincount(edges.source, minlength=sum(view.sizes))), edges.target, edges.multiplicity)
    if graph.has_cycle:
        return view
    longest = np.zeros(graph.states, np.int64)
    for rows in graph.levels():
        np.maximum.at(longest, rows.target, rows.spread(longest[rows.states]) + 1)
    return _in_layers(view, longest, edges, goes_down=True)
