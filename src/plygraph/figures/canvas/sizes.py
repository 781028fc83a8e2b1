"""The width of a figure, which both layouts and drawing depend on."""

import re

from plygraph.support.errors import VariantError, quote

WIDTH_INCHES = 7.0
_PER_INCH = {"in": 1, '"': 1, "cm": 2.54, "mm": 25.4, "pt": 72}


def inches(width: float | str | None) -> float:
    if width is None:
        return WIDTH_INCHES
    match = re.fullmatch(r'(\d+\.?\d*|\.\d+)\s*(in|"|cm|mm|pt)?', str(width).strip().lower())
    if not match or not 1.5 <= float(match[1]) / _PER_INCH[match[2] or "in"] <= 60:
        raise VariantError(f"width: {quote(width)} is not a width from 1.5 to 60 inches. Write it as 3.2in or 85mm.")
    return float(match[1]) / _PER_INCH[match[2] or "in"]


def inner_width(width: float) -> float:
    """Returns the points left between the margins of a figure this many points wide."""
    return 0.96 * width - 4
