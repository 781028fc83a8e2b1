"""A sheet to draw on, in points from its top left, with the title, legend and note that every figure has.

Later marks cover earlier ones. Nothing here touches pyplot or matplotlib's global settings.
"""

import io
import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from plygraph.figure import style
from plygraph.figure.box import Box, rectangle
from plygraph.figure.theme import LIGHT, Colour, Theme
from plygraph.layout.sizes import WIDTH_INCHES, inner_width
from plygraph.runtime.arrays import Array

_ROOMY_HEIGHT = 200  # points


class LegendEntry(NamedTuple):
    """An entry of the legend."""

    shape: str  # dot, ring, patch, stippled, frame, line, thin, dotted, hatched, stop or ramp
    colour: Colour
    label: str


class Picture(Figure):
    """A Figure that shows in a notebook even though pyplot doesn't know of it."""

    def draw(self, renderer: Any) -> None:
        # Text is wrapped by its unhinted width.
        with matplotlib.rc_context({"text.hinting": "no_hinting"}):
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return as_png(self)


def as_png(figure: Figure) -> bytes:
    """For a screen."""
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=130)
    return data.getvalue()


class Page:
    def __init__(
        self,
        title: str | None,
        width: float = WIDTH_INCHES,
        ax: Axes | None = None,
        with_legend: bool = True,
        dpi: int = style.DPI,
        theme: Theme = LIGHT,
    ) -> None:
        """A new figure, `width` inches wide and as tall as its content, or else the area of `ax`."""
        self.title, self.with_legend, self.dpi = title, with_legend, dpi
        self.theme = theme
        self.wording: Mapping[str, str] = {}  # other words for the legend's, where a graph's nodes are not states
        self.width, self._height = 72 * width, None
        if ax is None:
            figure = Picture(figsize=(width, width), facecolor=self.theme.paper)
            figure.set_layout_engine("none")
            ax = figure.add_axes((0, 0, 1, 1))
        else:
            self.width, self._height = (72 * side / ax.figure.dpi for side in ax.bbox.size)
        self.ax = ax
        self._cramped = self._height is not None and self._height < _ROOMY_HEIGHT
        self.size = style.font_size(self.width)
        if self._height and self._cramped:  # a small panel: its words must leave room for the picture
            self.size = max(self.size * self._height / _ROOMY_HEIGHT, 5)
        self.margin = (self.width - inner_width(self.width)) / 2 if self._height is None else 1.0
        self._order = itertools.count(1)

    @property
    def figure(self) -> Figure:
        figure = self.ax.get_figure(root=True)
        assert figure is not None
        return figure

    @property
    def inner_width(self) -> float:
        return self.width - 2 * self.margin

    def open(self, subtitle: str, height: float, legend: Sequence[LegendEntry] = (), note: str = "") -> Box:
        """Set out the page round a body of this height, or of less in a given `ax`. Returns the body.

        The subtitle goes with the title. The note stays, so it holds whatever the figure can't do without.
        """
        size, left = self.size, self.margin
        top = self.margin
        if self.title:
            top = self.paragraph(left, top, self.title, self.inner_width, 1.4 * size, self.theme.ink, "bold")
            top = (
                self.paragraph(left, top, "" if self._cramped else subtitle, self.inner_width, size, self.theme.muted)
                + 0.8 * size
            )
        legend = [entry._replace(label=self.wording.get(entry.label, entry.label)) for entry in legend]
        rows = self._legend_rows(legend if self.with_legend else ())
        notes = self.wrap(note, self.inner_width, 0.92 * size)
        foot = self.margin
        if rows or notes:
            foot += (0.9 + 1.45 * len(rows)) * size + 1.15 * size * len(notes)
        if self._height is None:
            self.figure.set_size_inches(self.width / 72, (top + height + foot) / 72)
        else:
            height = max(min(height, self._height - top - foot), 0.3 * self._height)
        y = top + height + 0.9 * size
        for row in rows:
            for x, entry in row:
                self._draw_entry(left + x, y + 0.55 * size, entry)
            y += 1.45 * size
        self.paragraph(left, y, note, self.inner_width, 0.92 * size, self.theme.muted)
        self.ax.set(
            xlim=(0, self.width), ylim=(self._height or top + height + foot, 0), aspect="equal", autoscale_on=False
        )
        self.ax.set_axis_off()
        return Box(left, top, self.inner_width, height)

    def _legend_rows(self, legend: Sequence[LegendEntry]) -> list[list[tuple[float, LegendEntry]]]:
        rows: list[list[tuple[float, LegendEntry]]] = []
        x = np.inf
        for entry in legend:
            needed = self._sample_width(entry) + self.measure(entry.label, self.size)
            if x + needed > self.inner_width:
                rows.append([])
                x = 0.0
            rows[-1].append((x, entry))
            x += needed + 1.4 * self.size
        return rows

    def _sample_width(self, entry: LegendEntry) -> float:
        return self.size * {"dot": 1.1, "line": 2.1, "thin": 2.1, "dotted": 2.1, "ramp": 3.4}.get(entry.shape, 1.4)

    def _draw_entry(self, x: float, y: float, entry: LegendEntry) -> None:
        size, room = self.size, self._sample_width(entry) - 0.45 * self.size
        if entry.shape == "dot":
            self.dots(np.array([[x + room / 2, y]]), room / 2, entry.colour)
        elif entry.shape == "ring":
            self.dots(np.array([[x + room / 2, y]]), 0.45 * room, self.theme.paper, entry.colour, 0.18 * size)
        elif entry.shape in ("line", "thin", "dotted", "stop"):
            width = size * {"stop": 0.24, "thin": 0.07}.get(entry.shape, 0.16)
            self.lines(
                [np.array([[x, y], [x + room, y]])], entry.colour, width, dotted=entry.shape == "dotted", cap="butt"
            )
        elif entry.shape == "ramp":
            cells = [rectangle(x + room * i / 5, y - 0.35 * size, room / 5, 0.7 * size) for i in range(5)]
            self.polygons(cells, [self.theme.tint(entry.colour, (i + 1) / 5) for i in range(5)])
        else:
            square = [rectangle(x, y - room / 2, room, room)]
            if entry.shape in ("patch", "stippled"):
                self.polygons(
                    square, entry.colour, self.theme.stipple, 0, hatch="..." if entry.shape == "stippled" else ""
                )
            else:
                hatched = entry.shape == "hatched"
                self.polygons(
                    square,
                    self.theme.paper,
                    entry.colour,
                    0.4 if hatched else 0.17 * size,
                    hatch="/////" if hatched else "",
                )
        self.text(x + self._sample_width(entry), y, entry.label, align="left")

    def measure(self, text: str, size: float, weight: str = "normal") -> float:
        return float(text_to_path.get_text_width_height_descent(text, _font(size, weight), ismath=False)[0])

    def wrap(self, text: str, width: float, size: float, weight: str = "normal") -> list[str]:
        lines: list[str] = []
        width *= 0.98  # hinting can make text a little wider than it measures
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}", size, weight) <= width:
                lines[-1] += f" {word}"
                continue
            while self.measure(word, size, weight) > width and len(word) > 1:
                cut = max(1, int(0.9 * len(word) * width / self.measure(word, size, weight)))
                lines.append(word[:cut])
                word = word[cut:]
            lines.append(word)
        return lines

    def paragraph(
        self, x: float, y: float, text: str, width: float, size: float, colour: Colour, weight: str = "normal"
    ) -> float:
        """Wrapped text. Returns the y beneath it."""
        for line in self.wrap(text, width, size, weight):
            self.text(x, y + 0.55 * size, line, size, colour, "left", weight)
            y += 1.25 * size
        return y

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float | None = None,
        colour: Colour | None = None,
        align: str = "center",
        weight: str = "normal",
        italic: bool = False,
    ) -> None:
        """One line, with the middle of its digits at y. A dollar sign is a dollar sign."""
        size = size or self.size
        self.ax.text(
            x,
            y + 0.33 * size,
            text,
            fontproperties=_font(size, weight, italic),
            color=colour or self.theme.ink,
            ha=align,
            va="baseline",
            parse_math=False,
            usetex=False,
            zorder=next(self._order),
        )

    def _add(self, collection: Any, count: int) -> None:
        collection.set(zorder=next(self._order), rasterized=count > 4000, snap=False)
        self.ax.add_collection(collection, autolim=False)

    def lines(
        self,
        paths: Any,
        colours: Any,
        widths: Any,
        alpha: float | None = None,
        dotted: bool = False,
        cap: str = "round",
        dashes: Any = "solid",
    ) -> None:
        pattern: Any = (0, (0.1, 2.3)) if dotted else dashes
        options: dict[str, Any] = {
            "capstyle": "round" if dotted else cap,
            "joinstyle": "round",
            "linestyles": [pattern],
        }
        if len(paths):
            self._add(LineCollection(paths, colors=colours, linewidths=widths, alpha=alpha, **options), len(paths))

    def polygons(
        self, shapes: Any, fills: Any, edge: Any = "none", width: Any = 0, alpha: float | None = None, hatch: str = ""
    ) -> None:
        options: dict[str, Any] = {"alpha": alpha, "hatch": hatch or None, "joinstyle": "round"}
        if len(shapes):
            collection = PolyCollection(shapes, facecolors=fills, edgecolors=edge, linewidths=width, **options)
            collection.set_hatch_linewidth(0.4)
            self._add(collection, len(shapes))

    def dots(
        self, centres: Array, radii: Any, fills: Any, edge: Any = "none", width: Any = 0, alpha: float | None = None
    ) -> None:
        sizes = np.broadcast_to(2 * np.asarray(radii), len(centres))
        options: dict[str, Any] = {"facecolors": fills, "edgecolors": edge, "linewidths": width, "alpha": alpha}
        if len(centres):
            dots = EllipseCollection(
                sizes, sizes, 0, units="xy", offsets=centres, offset_transform=self.ax.transData, **options
            )
            self._add(dots, len(centres))

    def pixels(self, length: float) -> int:
        """How many pixels a raster needs to cover this many points."""
        return max(2, round(length / 72 * min(self.dpi, 450)))

    def image(self, rgba: Array, box: Box) -> None:
        extent = (box.left, box.right, box.bottom, box.top)
        self.ax.imshow(rgba, extent=extent, origin="upper", interpolation="bilinear", zorder=next(self._order))


def _font(size: float, weight: str = "normal", italic: bool = False) -> FontProperties:
    return FontProperties(family=style.FONTS, size=size, weight=weight, style="italic" if italic else "normal")
