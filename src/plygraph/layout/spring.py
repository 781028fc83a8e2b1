"""The spring layout of a graph: states that few moves join are near each other."""

from dataclasses import dataclass

import numpy as np

from plygraph.game.presenter import Icon
from plygraph.layout.coordinates import Coordinates, by_id
from plygraph.runtime.arrays import Array
from plygraph.tables.view import View, joined
from plygraph.text.errors import TooLargeError

SPRING_STATES, _SPRING_EDGES = 500_000, 3_000_000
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


def spring(view: View, has_start: bool = True, with_icons: bool = True) -> Spring:
    from plygraph.layout.stress import stress_layout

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
    shown = view.layers if with_icons and states <= _ICONS else ()
    return Spring(
        by_id(view, stress_layout(states, edges)),
        edges,
        is_one_way[kept],
        view.all_values(),
        np.concatenate([view.endings(layer) for layer in view.layers]),
        has_start,
        [view.presenter.icon(position) for layer in shown for position in view.positions(layer)],
    )
