"""The coordinates of any graph figure's states, which are also those of its axes. y grows downwards."""

import numpy as np

from plygraph.layout import layered
from plygraph.layout.balloon import Balloon
from plygraph.layout.coordinates import Coordinates
from plygraph.layout.overlay import OVERLAID_STATES
from plygraph.layout.subject import LaidOut
from plygraph.text.errors import TooLargeError


def places_in(laid_out: LaidOut) -> Coordinates:
    layout = laid_out.layout
    if isinstance(layout, layered.Layered):
        assert laid_out.view is not None
        if sum(laid_out.view.sizes) > OVERLAID_STATES:
            raise TooLargeError(
                f"that needs a place for each state, of which this has {sum(laid_out.view.sizes):,}, and the limit is "
                f"{OVERLAID_STATES:,}. Take a part with --after and --depth."
            )
        return layered.coordinates(laid_out.view)
    coordinates: Coordinates = layout.coordinates
    if isinstance(layout, Balloon) and layout.camera:
        return coordinates._replace(points=np.column_stack([layout.camera.see(layout.points)[0], layout.points[:, 2]]))
    return coordinates
