"""The graph's edges and its three layouts, as whole numbers for a page."""

from typing import Any

import numpy as np

from plygraph.explorer.packing import Column
from plygraph.figures.balloon import layout as balloon
from plygraph.figures.layered.layout import places_of
from plygraph.graphs.view import View
from plygraph.support.arrays import Array

_GRAIN = 16  # steps in the radius of a balloon's leaf
_SPAN_PLACES = 128  # in a graph that isn't drawn whole, the places that a state can have along its bar
_SAMPLED_EDGES = 9_000  # and the edges kept between two rows

Data = tuple[dict[str, Any], dict[str, Column]]


def edge_columns(view: View, whole: bool) -> dict[str, Column]:
    """Returns the edges in order of source: all of them, or an even sample of each ply's."""
    sources, targets = [], []
    for source, target, _ in map(view.edges, view.layers):
        if not whole and len(source) > _SAMPLED_EDGES:
            kept = np.linspace(0, len(source) - 1, _SAMPLED_EDGES).astype(int)
            source, target = source[kept], target[kept]
        order = np.lexsort((target, source))
        sources.append(source[order])
        targets.append(target[order])
    return {"source": Column(np.concatenate(sources), True), "target": Column(np.concatenate(targets), True)}


def layered_data(view: View, whole: bool) -> Data:
    """Returns the spans of each row, and each state's rank among the even places into which its span is cut."""
    rows, ranks = [], []
    for _, places, spans in places_of(view):
        sizes = np.array([span.states for span in spans])
        kept = sizes if whole else np.minimum(sizes, _SPAN_PLACES)
        rank = np.empty(len(places), int)
        rank[np.argsort(places, kind="stable")] = np.concatenate(
            [np.arange(size) * count // size for size, count in zip(sizes, kept, strict=True)]
        )
        ranks.append(rank)
        rows.append(
            [
                {**span._asdict(), "value": span.value % 4, "places": int(count)}
                for span, count in zip(spans, kept, strict=True)
            ]
        )
    return {"spans": rows}, {"rank": Column(np.concatenate(ranks))}


def _grains(lengths: Array) -> Array:
    return np.asarray(np.rint(lengths.astype(float) * _GRAIN).astype(np.int64))


def balloon_data(view: View) -> Data:
    """Returns both balloons. A point is stored as the step from its parent's, which is nearly always short."""
    tree = balloon.spanning_tree(view)
    flat, hanging = balloon.balloon(view, tree), balloon.balloon(view, tree, hanging=True)
    columns = {"parent": Column(tree.parent, True)}
    for name, layout in (("flat", flat), ("hanging", hanging)):
        points = _grains(layout.points)
        points[1:] -= points[tree.parent[1:]]
        columns |= {name + axis: Column(steps) for axis, steps in zip("XYZ", points.T, strict=False)}
    radii, shaded = flat.disc_radii, tree.shaded
    offsets = _grains(flat.disc_centres - flat.points)[shaded]
    columns |= {
        "discState": Column(shaded, True),
        "discX": Column(offsets[:, 0]),
        "discY": Column(offsets[:, 1]),
        "discRadius": Column(_grains(radii[shaded])),
        "boardRoom": Column(_grains(flat.board_room)),
    }
    return {"grain": _GRAIN}, columns
