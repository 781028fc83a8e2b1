"""What every layout of a graph gives: a point for each state, by its id in the tables."""

from typing import NamedTuple

from plygraph.runtime.arrays import Array
from plygraph.tables.view import View


class Coordinates(NamedTuple):
    ids: Array  # layer after layer
    points: Array  # [state, (x, y)], with a third column in three dimensions


def by_id(view: View, points: Array) -> Coordinates:
    """For points in the order of a view's states, layer after layer."""
    return Coordinates(view.all_ids(), points)
