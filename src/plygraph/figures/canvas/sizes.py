"""The width of a figure, which both layouts and drawing depend on."""

import math
import re

from plygraph.support.errors import VariantError, quote

WIDTH_INCHES = 7.0
_WIDEST = 60
_PER_INCH = {"in": 1, '"': 1, "cm": 2.54, "mm": 25.4, "pt": 72}


def inches(width: float | str | None) -> float:
    if width is None:
        return WIDTH_INCHES
    match = re.fullmatch(r'(\d+\.?\d*|\.\d+)\s*(in|"|cm|mm|pt)?', str(width).strip().lower())
    if not match or not 1.5 <= float(match[1]) / _PER_INCH[match[2] or "in"] <= _WIDEST:
        raise VariantError(f"width: {quote(width)} is not a width from 1.5 to 60 inches. Write it as 3.2in or 85mm.")
    return float(match[1]) / _PER_INCH[match[2] or "in"]


def inner_width(width: float) -> float:
    """Returns the points left between the margins of a figure this many points wide."""
    return 0.96 * width - 4


def width_for(inner: float) -> float:
    """Returns the inches, to the next tenth, of a figure that has so many points between its margins."""
    wanted = math.ceil(10 * (inner + 4) / 0.96 / 72) / 10
    if wanted > _WIDEST:
        raise VariantError(f"these boards would need a page {wanted:.0f} inches wide, and the limit is {_WIDEST}.")
    return wanted
