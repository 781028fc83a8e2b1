"""The spring layout of a graph: states that few moves join are near each other."""

from dataclasses import dataclass

import numpy as np

from plygraph.figures.graphs.geometry import Coordinates, by_id
from plygraph.games.game import Icon
from plygraph.graphs.view import View, joined
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError

SPRING_STATES, _SPRING_EDGES = 500_000, 3_000_000
_NUDGES = 80
_ICONS = 130  # more states than this never have room to be boards


@dataclass(frozen=True)
class Spring:
    """An edge is about 1 long."""

    coordinates: Coordinates
    edges: Array  # [edge, (source, target)]. Of two opposite edges, only one is here
    is_one_way: Array  # for each of them
    values: Array
    endings: Array
    has_start: bool  # whether the first state is where play begins
    icons: list[Icon]  # of all the states, or none

    @property
    def points(self) -> Array:
        return self.coordinates.points

    def places(self, view: View | None) -> Coordinates:
        return self.coordinates


def gaps_to_edges(points: Array, edges: Array) -> Array:
    """Returns [state, edge, (x, y)]: the step from the edge's nearest point. It is infinite for the edge's own ends."""
    start, along = points[edges[:, 0]], points[edges[:, 1]] - points[edges[:, 0]]
    shares = ((points[:, None] - start) * along).sum(axis=2) / np.maximum((along**2).sum(axis=1), 1e-9)
    gaps = points[:, None] - start - shares.clip(0, 1)[..., None] * along
    gaps[edges.T, np.arange(len(edges))] = np.inf
    return np.asarray(gaps)


def _cleared(points: Array, edges: Array) -> Array:
    """Returns the points, nudged away from each other and from edges that pass close by, so that boards have room."""
    for _ in range(_NUDGES):
        others = points[:, None] - points
        others[np.diag_indices(len(points))] = np.inf
        pushes = []
        for gaps, wanted in ((others, 0.9), (gaps_to_edges(points, edges), 0.5)):
            lengths = np.linalg.norm(gaps, axis=2, keepdims=True)
            pushes.append(np.nan_to_num(gaps, posinf=0) * np.maximum(wanted / (lengths + 1e-9) - 1, 0))
        shift = pushes[0].sum(axis=1) + pushes[1].sum(axis=1)
        np.add.at(shift, edges, -pushes[1].sum(axis=0)[:, None] / 2)
        points = points + 0.15 * shift.clip(-1, 1)
    return points


def spring(view: View, has_start: bool = True, with_icons: bool = True) -> Spring:
    from plygraph.figures.spring.stress import stress_layout

    states = sum(view.sizes)
    if states > SPRING_STATES or view.edge_count > _SPRING_EDGES:
        raise TooLargeError(
            f"'spring' holds at most {SPRING_STATES:,} states and {_SPRING_EDGES:,} edges, and this has {states:,} "
            f"and {view.edge_count:,}. Take a part with --states, or with --after and --depth."
        )
    source, target, _ = (ends.astype(np.int64) for ends in joined(map(view.edges, view.layers)))
    is_one_way = ~np.isin(target * states + source, source * states + target)
    kept = is_one_way | (source <= target)
    edges = np.column_stack([source, target])[kept]
    points, shown = stress_layout(states, edges), range(0)
    if with_icons and states <= _ICONS and len(edges) <= 2 * states:
        points, shown = _cleared(points, edges), view.layers
    return Spring(
        by_id(view, points),
        edges,
        is_one_way[kept],
        view.all_values(),
        np.concatenate([view.endings(layer) for layer in view.layers]),
        has_start,
        [view.game.icon(position) for layer in shown for position in view.positions(layer)],
    )
