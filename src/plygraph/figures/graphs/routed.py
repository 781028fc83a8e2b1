"""Lays out rows of boards whose edges may skip rows. Graphviz's dot leads each edge between the boards in its way."""

from dataclasses import replace

import numpy as np

from plygraph.figures.graphs.icons import BoardGraph, IconLayout, row_icon
from plygraph.support.arrays import Array

_MOST_CROSSINGS = 700  # of rows by edges. With more, dot takes seconds, and the boards are lost among the edges
_IF_WANTED = 8  # times as many
_NAMED_EDGES = 80  # among more, the eye can't follow an edge from its name
_FEW_EDGES = 30  # more than this are drawn thinner
_POINTS_TO_AN_ICON = 72  # dot's sizes are in inches, and its places in points
_FRAME = 1.12  # in icons, with the frame and the bar that marks an ending
_LEFT, _ROOM = 0.08, 0.92  # shares of the width: for the labels of the rows, and for the graph
_TALLEST = 1.25  # of the width, unless the boards would then be too small
_SAMPLES = 8  # on each piece of a spline


def _points(text: str) -> Array:
    points = np.array([point.split(",") for point in text.split()], float)
    return np.asarray(points * (1, -1) / _POINTS_TO_AN_ICON)


def _along(spline: Array) -> Array:
    """Returns points on a chain of cubic Bézier curves, from their control points."""
    t = np.linspace(0, 1, _SAMPLES, endpoint=False)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.vstack([*(weights @ spline[start : start + 4] for start in range(0, len(spline) - 1, 3)), spline[-1:]])


def in_rows(graph: BoardGraph, extent: tuple[float, float], least: float, is_wanted: bool) -> IconLayout | None:
    """Returns the layout, or None if the edges are too many to follow, unless it `is_wanted` all the same."""
    from pygraphviz import AGraph

    spans = np.diff(graph.layer[graph.edges]).ravel()
    if spans.sum() > _MOST_CROSSINGS * (_IF_WANTED if is_wanted else 1):
        return None
    width, height = (_FRAME * side for side in extent)
    dot = AGraph(directed=True, nodesep=0.08, ranksep=0.55)
    dot.add_nodes_from(range(len(graph.icons)), label="", shape="box", fixedsize=True, width=width, height=height)
    for (source, target), span in zip(graph.edges.tolist(), spans.tolist(), strict=True):
        dot.add_edge(source, target, minlen=span, dir="none")
    dot.layout("dot")
    centres = np.vstack([_points(dot.get_node(state).attr["pos"]) for state in range(len(graph.icons))])
    paths = [_along(_points(dot.get_edge(*ends).attr["pos"])) for ends in graph.edges.tolist()]
    everything = np.vstack([centres - (width / 2, height / 2), centres + (width / 2, height / 2), *paths])
    corner, (across, down) = everything.min(axis=0), np.ptp(everything, axis=0)
    icon = min(row_icon(graph.sizes, least), _ROOM / across, max(_TALLEST / down, least))
    shift = np.array([_LEFT + (_ROOM - icon * across) / 2, 0]) - icon * corner
    weight = min((_FEW_EDGES / len(graph.edges)) ** 0.35, 1)
    placed = [shift + icon * path for path in paths]
    named = graph if len(graph.edges) <= _NAMED_EDGES else replace(graph, moves=())
    return IconLayout(named, shift + icon * centres, placed, icon, icon * (down + 0.1), [], weight)
