"""How the three-dimensional balloon is seen: from far away, so that sizes can be compared."""

from typing import Any, NamedTuple

import numpy as np

from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError, quote


class Camera(NamedTuple):
    azimuth: float = 0  # degrees
    elevation: float = 24
    turning: bool = False  # whether to leave room for every azimuth

    def see(self, points: Array) -> tuple[Array, Array]:
        """Returns points (x, y, depth) as places across and down, and how near to the eye each is."""
        x, y, depth = np.moveaxis(points, -1, 0)
        turn, tilt = np.radians([self.azimuth, self.elevation])
        across, ahead = x * np.cos(turn) - y * np.sin(turn), x * np.sin(turn) + y * np.cos(turn)
        down = ahead * np.sin(tilt) + depth * np.cos(tilt)
        return np.stack([across, down], axis=-1), ahead * np.cos(tilt) - depth * np.sin(tilt)


def read_camera(typed: Any) -> Camera:
    if typed is None:
        return Camera()
    try:
        azimuth, elevation = map(float, typed.replace(",", " ").split() if isinstance(typed, str) else typed)
    except (TypeError, ValueError):
        azimuth = elevation = np.nan
    if not (np.isfinite(azimuth) and -90 <= elevation <= 90):
        raise VariantError(
            f"view: {quote(typed)} is not an azimuth and an elevation, in degrees. Write 30,20; "
            "the elevation is from -90 to 90."
        )
    return Camera(azimuth, elevation)
