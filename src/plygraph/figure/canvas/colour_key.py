"""Turns a user's numbers or categories into colours, and into the key that explains them."""

from collections.abc import Mapping
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import Colormap, LogNorm, Normalize, is_color_like, to_rgba, to_rgba_array
from matplotlib.ticker import MaxNLocator

from plygraph.figure.canvas import style
from plygraph.figure.canvas.page import ColourBar, LegendEntry
from plygraph.figure.canvas.theme import Theme
from plygraph.game.outcomes import SIGNS, UNFINISHED
from plygraph.runtime.arrays import Array
from plygraph.scene.overlay import Colouring
from plygraph.text.errors import VariantError, quote, suggest

_LOG_RATIO = 1000  # positive numbers that range more widely than this get a log scale
_SIGNS = {**SIGNS, "play goes on": UNFINISHED}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _colormap(cmap: Any) -> Colormap:
    if isinstance(cmap, Colormap):
        return cmap
    if not isinstance(cmap, str) or cmap not in matplotlib.colormaps:
        offer = suggest(str(cmap), ["viridis", "magma", "plasma", "inferno", "cividis", "coolwarm", "tab10"])
        raise VariantError(f"cmap: {quote(cmap)} is not one of matplotlib's colour maps. {offer}")
    return matplotlib.colormaps[cmap]


def _category_colours(theme: Theme, categories: list[Any], cmap: Any) -> Array:
    if isinstance(cmap, Mapping):
        for category in categories:
            if not is_color_like(cmap.get(category)):
                raise VariantError(f"cmap: it gives no colour for {quote(category)}.")
        return to_rgba_array([cmap[category] for category in categories])
    if cmap is not None or len(categories) > len(theme.series):
        colormap = _colormap(cmap or "tab20")
        listed = len(categories) <= colormap.N <= 20
        return np.asarray(colormap(np.arange(len(categories)) if listed else np.linspace(0, 1, len(categories))))
    if all(category in _SIGNS for category in categories):
        return to_rgba_array([theme.fills[_SIGNS[category]] for category in categories])
    if all(isinstance(category, bool) for category in categories):
        return to_rgba_array([theme.series[2] if category else theme.draw for category in categories])
    return to_rgba_array(theme.series[: len(categories)])


class ColourKey:
    def __init__(self, theme: Theme, colouring: Colouring, kept: Array) -> None:
        self.theme, self.colouring, self.categories = theme, colouring, colouring.categories
        self.has_gaps = bool(np.isnan(colouring.values[kept]).any())
        if self.categories is not None:
            self.colours = _category_colours(theme, self.categories, colouring.cmap)
            return
        self.low, self.high = map(float, colouring.limits or (np.nanmin(colouring.values), np.nanmax(colouring.values)))
        self.log = self.low > 0 and self.high / self.low > _LOG_RATIO
        margin = 0.5 * (self.low == self.high)
        self.norm = (LogNorm if self.log else Normalize)(self.low - margin, self.high + margin)
        self.colormap = _colormap("viridis" if colouring.cmap is None else colouring.cmap)

    def paint(self, values: Array) -> Array:
        known = ~np.isnan(values)
        paints = np.tile(to_rgba(self.theme.faint), (len(values), 1))
        if known.any():
            values = values[known]
            paints[known] = self.colours[values.astype(int)] if self.categories else self.colormap(self.norm(values))
        return paints

    def pooled(self, bins: Array, values: Array) -> tuple[Array, Array]:
        """The bins that hold a state, and the colour of each."""
        filled, place = np.unique(bins, return_inverse=True)
        known = ~np.isnan(values)
        place, values = place[known], values[known]
        counts = np.bincount(place, minlength=len(filled))
        if self.categories:
            width = len(self.categories)
            tally = np.bincount(place * width + values.astype(int), minlength=len(filled) * width)
            pooled = tally.reshape(-1, width).argmax(axis=1).astype(float)
        else:
            pooled = np.bincount(place, values, len(filled)) / np.maximum(counts, 1)
        return filled, self.paint(np.where(counts > 0, pooled, np.nan))

    @property
    def pooling(self) -> str:
        how = "the commonest category among them" if self.categories else "their mean"
        return f"Where states are too close to tell apart, the colour is that of {how}."

    def legend(self, shape: str) -> list[LegendEntry]:
        entries, label = [], self.colouring.label
        for place, category in enumerate(self.categories or ()):
            if label == "value" and category in _SIGNS:
                text = style.VALUE_NAMES[_SIGNS[category]]
            else:
                text = f"{label}: {category}" if label and (not place or isinstance(category, bool)) else str(category)
            entries.append(LegendEntry(shape, to_rgba(self.colours[place]), text))
        return entries + [LegendEntry(shape, self.theme.faint, self.colouring.missing)] * self.has_gaps

    @property
    def bar(self) -> ColourBar | None:
        if self.categories:
            return None
        if self.log:
            powers = MaxNLocator(6, integer=True).tick_values(np.log10(self.low), np.log10(self.high))
            ticks = {10.0**power: "10" + str(int(power)).translate(_RAISED) if power else "1" for power in powers}
        else:
            whole = bool(np.nanmax(self.colouring.values % 1) == 0)
            locator = MaxNLocator(6, steps=[1, 2, 5, 10], integer=whole)
            marks = locator.tick_values(self.low, self.high) if self.low < self.high else [self.low]
            ticks = {mark: f"{mark + 0:,.7g}".replace("-", "−") for mark in np.round(marks, 14).tolist()}
        shares = [(float(self.norm(mark)), text) for mark, text in ticks.items()]
        label = self.colouring.label + (" (log scale)" if self.log else "")
        inside = [(share, text) for share, text in shares if -1e-9 <= share <= 1 + 1e-9]
        return ColourBar(label, self.colormap(np.linspace(0, 1, 256)), inside)
