"""The colours in which a graph is painted: those of the states' values, or a user's numbers or categories."""

from collections.abc import Mapping
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import (
    Colormap,
    LinearSegmentedColormap,
    LogNorm,
    Normalize,
    is_color_like,
    to_rgba,
    to_rgba_array,
)
from matplotlib.ticker import MaxNLocator

from plygraph.figures.boards.marks import value_legend
from plygraph.figures.canvas import raster, style
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import ColourBar, LegendEntry, Page
from plygraph.figures.canvas.theme import Theme, painted
from plygraph.figures.graphs.overlay import Colouring, Overlay
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError, quote, suggest

POOL = 0.75  # points: the width within which crowded states share one of an overlay's colours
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
        margin = 0.5 if self.low == self.high else 0
        self.norm = (LogNorm if self.log else Normalize)(self.low - margin, self.high + margin)
        self.colormap = _colormap("viridis" if colouring.cmap is None else colouring.cmap)
        if colouring.label == "nim-value" and colouring.cmap is None and self.high < len(theme.series):
            self.categories = list(range(int(self.high) + 1))  # nim-values have no order that matters
            self.colours = to_rgba_array([theme.ink, *theme.series])
        if colouring.label == "score" and colouring.cmap is None:  # it has the players' colours, with a tie in grey
            reach = max(abs(self.low), abs(self.high)) or 1
            self.low, self.high, self.log, self.norm = -reach, reach, False, Normalize(-reach, reach)
            self.colormap = LinearSegmentedColormap.from_list("score", [theme.o, theme.draw, theme.x])

    def paint(self, values: Array) -> Array:
        known = ~np.isnan(values)
        paints = np.tile(to_rgba(self.theme.faint), (len(values), 1))
        if known.any():
            values = values[known]
            paints[known] = self.colours[values.astype(int)] if self.categories else self.colormap(self.norm(values))
        return paints

    def pooled(self, bins: Array, values: Array) -> tuple[Array, Array]:
        """Returns the bins that hold a state, and the colour of each."""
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
        if self.has_gaps:
            entries.append(LegendEntry(shape, self.theme.faint, self.colouring.missing))
        return entries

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


class ValueColours:
    """Every state is drawn, and it and the edge that leads to it have the colour of its value."""

    are_values = True
    crowding = "States are drawn by their density."

    def __init__(self, theme: Theme, values: Array) -> None:
        self._theme, self._values = theme, values
        self.kept = self.shown = np.ones(len(values), bool)

    def fills(self, states: Array | slice) -> Array:
        return painted(self._values[states], self._theme.fills)

    def strokes(self, states: Array | slice) -> Array:
        return painted(self._values[states], self._theme.edges)

    def legend(self, shape: str) -> list[LegendEntry]:
        return value_legend(self._theme, shape, np.unique(self._values).tolist())

    def draw_crowd(self, page: Page, box: Box, states: Array, points: Array) -> None:
        """Draws states that are too crowded for dots, as `crowding` tells the reader."""
        raster.speckle(page, box, points, self.strokes(states))


class OverlayColours:
    """The kept states have an overlay's colours, and edges are grey so that those stand out.

    While a graph grows in an animation, only some of the kept states are shown yet.
    """

    are_values = False

    def __init__(self, page: Page, overlay: Overlay) -> None:
        """Gives the page its colour bar, if the colours are of numbers."""
        self._theme, self._values = page.theme, overlay.colouring.values
        self._key = ColourKey(page.theme, overlay.colouring, overlay.kept)
        self.kept, self.shown = overlay.kept, overlay.kept & (overlay.layer < overlay.shown_layers)
        self.crowding, page.bar = self._key.pooling, self._key.bar

    def fills(self, states: Array | slice) -> Array:
        return self._key.paint(self._values[states])

    def strokes(self, states: Array | slice) -> Array:
        return np.tile(to_rgba(self._theme.outline), (len(self._values[states]), 1))

    def legend(self, shape: str) -> list[LegendEntry]:
        return self._key.legend(shape)

    def pooled(self, states: Array, bins: Array) -> tuple[Array, Array]:
        """Returns the bins that hold any of these states, and one colour for each."""
        return self._key.pooled(bins, self._values[states])

    def draw_crowd(self, page: Page, box: Box, states: Array, points: Array) -> None:
        raster.mosaic(page, box, points, POOL, lambda tiles: self.pooled(states, tiles))


Colours = ValueColours | OverlayColours


def colours_of(page: Page, values: Array, overlay: Overlay | None) -> Colours:
    return OverlayColours(page, overlay) if overlay else ValueColours(page.theme, values)
