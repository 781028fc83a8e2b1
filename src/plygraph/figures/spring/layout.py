"""The spring layout of a graph: states that few moves join are near each other."""

import math
from dataclasses import dataclass

import numpy as np

from plygraph.figures.graphs.geometry import Coordinates, by_id
from plygraph.games.game import Icon
from plygraph.graphs.view import View, joined
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError

SPRING_STATES, _SPRING_EDGES = 500_000, 3_000_000
_NUDGES = 160
READABLE = 0.85  # of the size at which a board is read with ease
_LEAST_ROOM = 0.4  # of an edge. Boards that are asked for are so large, even if an edge then passes behind one
_LEAST_ACROSS = 6  # the states in a row of a folded path, where they have room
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
    is_folded: bool = False  # whether it is one path, which is laid out in rows
    must_fit: bool = False  # whether its states are boards, however small

    @property
    def points(self) -> Array:
        return self.coordinates.points

    @property
    def bounds(self) -> Array:
        margin = 0.5 + 0.02 * np.ptp(self.points, axis=0).max()
        return np.array([self.points.min(axis=0) - margin, self.points.max(axis=0) + margin])

    def board_room(self, sides: Array) -> float:
        """Returns the size of boards that cover neither each other nor an edge. `sides` are those of one of size 1."""
        apart = (np.abs(self.points[:, None] - self.points) / sides).max(axis=2)
        np.fill_diagonal(apart, np.inf)
        beside = (np.abs(gaps_to_edges(self.points, self.edges)) / sides).max(axis=2).min(initial=np.inf)
        clear = max(1.9 * beside, _LEAST_ROOM) if self.must_fit else 1.9 * beside
        return float(min(0.8 * apart.min(), clear, 0.62 / sides.min() ** 0.5))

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
    points = points + np.random.default_rng(0).normal(0, 1e-3, points.shape)  # two states may be in the very same place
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


def _folded(states: int, across: int) -> Array:
    """Returns places for a path's states, in rows that run to the right and to the left by turns."""
    rows, columns = np.divmod(np.arange(states), across)
    return np.column_stack([np.where(rows % 2, across - 1 - columns, columns), rows]).astype(float)


def spring(view: View, has_start: bool = True, with_icons: bool | None = None, most_across: int = 0) -> Spring:
    """`with_icons` is None to have them only if they might have room. A path is folded if it is over `most_across`."""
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
    might_have_room = states <= _ICONS and len(edges) <= 2 * states
    shown = view.layers if with_icons or (with_icons is None and might_have_room) else range(0)
    is_path = len(edges) == states - 1 and len(view.sizes) == states and bool((np.diff(edges) == 1).all())
    is_folded = is_path and bool(shown) and 0 < most_across < states
    if is_folded:
        points = _folded(states, min(most_across, max(math.ceil(1.3 * math.sqrt(states)), _LEAST_ACROSS)))
    else:
        points = stress_layout(states, edges)
        points = _cleared(points, edges) if shown else points
    return Spring(
        by_id(view, points),
        edges,
        is_one_way[kept],
        view.all_values(),
        np.concatenate([view.endings(layer) for layer in view.layers]),
        has_start,
        [view.game.icon(position) for layer in shown for position in view.positions(layer)],
        is_folded,
        bool(with_icons),
    )
