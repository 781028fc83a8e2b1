"""What every layout of a graph gives: a point for each state, by its id in the tables."""

from typing import NamedTuple

import numpy as np

from plygraph.runtime.arrays import Array
from plygraph.tables.view import View


class Coordinates(NamedTuple):
    ids: Array  # ascending
    points: Array  # [state, (x, y)], with a third column in three dimensions


def by_id(view: View, points: Array) -> Coordinates:
    """For points in the order of a view's states, layer after layer."""
    return Coordinates(np.concatenate([view.ids(layer) for layer in view.layers]), points)
