"""Rectangles on a page, in points from its top left."""

from typing import NamedTuple

import numpy as np

from plygraph.support.arrays import Array


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)

    def fit(self, bounds: Array) -> tuple[float, Array]:
        """Returns the scale and shift that centre [(left, top), (right, bottom)] in this box."""
        size = np.maximum(bounds[1] - bounds[0], 1e-9)
        scale = float(min(self.width / size[0], self.height / size[1]))
        middle = np.array([self.left + self.width / 2, self.top + self.height / 2])
        return scale, middle - scale * bounds.mean(axis=0)


def rectangle(left: float, top: float, width: float, height: float) -> Array:
    return np.array([[left, top], [left + width, top], [left + width, top + height], [left, top + height]])
