"""An image on a page."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.image import AxesImage

from plygraph.support.arrays import Array

_DECIMALS = 6  # of a pixel: places that agree this far differ only by rounding


class _Resampled(NamedTuple):
    source: Any
    settings: tuple[Any, ...]
    pixels: Array
    left: float  # in pixels
    bottom: float


class PageImage(AxesImage):
    """It keeps its last resampling, as a figure's PNG and its PDF have the same pixels to fill."""

    _last: _Resampled | None = None

    def make_image(self, renderer: Any, magnification: float = 1.0, unsampled: bool = False) -> Any:
        clip = self.get_clip_box()
        if unsampled or clip is None or self.get_alpha() is not None:
            return super().make_image(renderer, magnification, unsampled)
        corners = self.get_transform().transform(np.reshape(self.get_extent(), (2, 2)).T)
        places = (magnification * np.vstack([corners, clip.get_points()])).round(_DECIMALS)
        source, last = self.get_array(), self._last
        settings = places.tolist(), self.get_clip_on(), self.get_interpolation(), self.get_resample()
        if last is None or last.source is not source or last.settings != settings:
            pixels, left, bottom, _ = super().make_image(renderer, magnification)
            left, bottom = (round(magnification * place, _DECIMALS) for place in (left, bottom))
            last = self._last = _Resampled(source, settings, pixels, left, bottom)
        return last.pixels, last.left / magnification, last.bottom / magnification, None
