"""The coordinates of any graph figure's states, which are also those of its axes. y grows downwards."""

import numpy as np

from plygraph.layout import layered
from plygraph.layout.balloon import Balloon
from plygraph.layout.coordinates import Coordinates
from plygraph.scene.overlay import OVERLAID_STATES
from plygraph.scene.subject import Scene
from plygraph.text.errors import TooLargeError


def places_in(scene: Scene) -> Coordinates:
    layout = scene.layout
    if isinstance(layout, layered.Layered):
        assert scene.view is not None
        if sum(scene.view.sizes) > OVERLAID_STATES:
            raise TooLargeError(
                f"that needs a place for each state, of which this has {sum(scene.view.sizes):,}, and the limit is "
                f"{OVERLAID_STATES:,}. Take a part with --after and --depth."
            )
        return layered.coordinates(scene.view, layout.widest, layout.keys)
    coordinates: Coordinates = layout.coordinates
    if isinstance(layout, Balloon) and layout.camera:
        return coordinates._replace(points=np.column_stack([layout.camera.see(layout.points)[0], layout.points[:, 2]]))
    return coordinates
