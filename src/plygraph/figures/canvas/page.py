"""A sheet to draw on, in points from its top left, with the title, legend and note that every figure has.

Later marks cover earlier ones. Nothing here touches pyplot.
"""

import itertools
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Affine2D

from plygraph.figures.canvas import fonts, style
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.image import PageImage
from plygraph.figures.canvas.picture import Picture
from plygraph.figures.canvas.sizes import WIDTH_INCHES, inner_width
from plygraph.figures.canvas.theme import LIGHT, Colour, Theme
from plygraph.figures.captions import Remark
from plygraph.support.arrays import Array
from plygraph.support.errors import warn

_ROOMY_HEIGHT = 200  # points
_TALLEST = 1.3  # of the width: rows are squeezed, so that a long game still fits on a page
_BAR_HEIGHT = 2.7  # in type sizes
_MANY_ROWS = 200  # matplotlib takes milliseconds over each collection of shapes, and a row has several
_OPEN_GLYPHS = frozenset(" -")  # a halo leaves a line showing through these, where it could be taken for a dash


class LegendEntry(NamedTuple):
    """An entry of the legend."""

    shape: str  # dot, ring, patch, outlined, frame, line, thin, dotted, dashed, hatched, stop or ramp
    colour: Colour
    label: str


class ColourBar(NamedTuple):
    """A row of the legend, for numbers."""

    label: str
    colours: Array  # RGBA, from the least to the greatest
    ticks: list[tuple[float, str]]  # each at a share of the bar's length


class _Batch(NamedTuple):
    """Shapes that wait to be drawn together, by one of the page's methods."""

    draw: Callable[..., None]
    shapes: list[Any]
    style: tuple[Any, ...]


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
        """Draws on a new figure, `width` inches wide and as tall as its content, or else the area of `ax`."""
        self.title, self.with_legend, self.dpi = title, with_legend, dpi
        self.theme = theme
        self.wording: Mapping[str, str] = {}  # other words for the legend's, where a graph's nodes are not states
        self.with_note = True
        self.labels_plies = True  # of pictures side by side, only the first does
        self.labels = 0.0  # the points of its width that labels take from the picture
        self.bar: ColourBar | None = None
        self.more_legend: list[LegendEntry] = []  # for what will be drawn over the figure
        self.remarks: list[Remark] = []  # which follow the note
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
            self.size = max(self.size * self._height / _ROOMY_HEIGHT, 6)
        self.margin = (self.width - inner_width(self.width)) / 2 if self._height is None else 1.0
        self._order = itertools.count(1)
        self._to_data = Affine2D()
        self._transform = self._to_data + ax.transData
        self._bottom = 0.0
        self._warned = False
        self._batches: dict[bytes, _Batch] | None = None

    @property
    def figure(self) -> Figure:
        figure = self.ax.get_figure(root=True)
        assert figure is not None
        return figure

    @property
    def inner_width(self) -> float:
        return self.width - 2 * self.margin

    def remark(self, text: str, is_particular: bool = False) -> None:
        """Adds a sentence to the note of a page that is not yet open."""
        self.remarks.append(Remark(text, is_particular))

    def open(self, subtitle: str, height: float, legend: Sequence[LegendEntry] = (), note: str = "") -> Box:
        """Sets out the page round a body of this height, or of less in a given `ax`. Returns the body.

        The subtitle goes with the title. The note stays, so it holds whatever the figure can't do without.
        """
        size, left = self.size, self.margin
        top, ground = self.margin, self._layer()
        note = " ".join([note, *(remark.text for remark in self.remarks)])
        caption = " ".join(f"{subtitle} {note}".split())
        vars(self.figure)["caption"], note = caption, note if self.with_note else ""
        if self.title:
            top = self.paragraph(left, top, self.title, self.inner_width, 1.4 * size, self.theme.ink, "bold")
            top = (
                self.paragraph(left, top, "" if self._cramped else subtitle, self.inner_width, size, self.theme.muted)
                + 0.8 * size
            )
        legend = [entry._replace(label=self.wording.get(entry.label, entry.label)) for entry in legend]
        rows = self._legend_rows([*legend, *self.more_legend] if self.with_legend else ())
        bar = self.bar if self.with_legend else None
        notes = self.wrap(note, self.inner_width, 0.92 * size)
        foot = self.margin
        if rows or notes or bar:
            foot += (0.9 + 1.45 * len(rows) + (_BAR_HEIGHT if bar else 0)) * size + 1.15 * size * len(notes)
        if self._height is None:
            self.figure.set_size_inches(self.width / 72, (top + height + foot) / 72)
        else:
            height = max(min(height, self._height - top - foot), 0.3 * self._height)
        y = top + height + 0.9 * size
        if bar:
            self._draw_bar(y, bar)
            y += _BAR_HEIGHT * size
        for row in rows:
            for x, entry in row:
                self._draw_entry(left + x, y + 0.55 * size, entry)
            y += 1.45 * size
        self.paragraph(left, y, note, self.inner_width, 0.92 * size, self.theme.muted)
        self._bottom = self._height or top + height + foot
        if self._height and self.theme != LIGHT:  # in given axes, whose own ground is usually white
            self.polygons([rectangle(0, 0, self.width, self._bottom)], self.theme.paper)
            self.ax.collections[-1].set_zorder(ground)
        self.use_coordinates(1, 0)
        self.ax.set_axis_off()
        return Box(left, top, self.inner_width, height)

    def break_at(self, places: Sequence[float], most: float) -> None:
        """Has a PDF go on to a new page at the last of these heights that keeps each page within `most` points."""
        breaks = [0.0]
        for place, following in itertools.pairwise(places):
            if following - breaks[-1] > most:
                breaks.append(place)
        if self._height is None and isinstance(self.figure, Picture):
            self.figure.page_breaks = tuple(place / 72 for place in breaks[1:])

    def agreed(self, name: str, own: float, choose: Callable[[Iterable[float]], float]) -> float:
        """Returns a setting that pictures side by side must share.

        `choose` picks it from those that each would have.
        """
        return own

    def scale_for(self, width: float, own: float) -> float:
        """Returns the points to a unit of a layout that is this many units wide. Pictures side by side share it."""
        return own

    def row_pitch(self, steps: int, share: float, most: float) -> float:
        """Returns the distance between rows that take about `share` of the width in height.

        It is at most `most` of the width.
        """
        width = self.sheet_width
        least = min(1.5 * self.size, _TALLEST * width / max(steps, 1))
        return float(np.clip(share * width / max(steps, 1), least, max(most * width, least)))

    @property
    def sheet_width(self) -> float:
        """What the heights of rows are set by."""
        return self.inner_width

    def fit(self, body: Box, bounds: Array, most: float = np.inf) -> tuple[float, Array]:
        """Gives the axes a layout's coordinates, centred in the body at a scale of at most `most`."""
        scale, shift = body.fit(bounds)
        scale, shift = min(scale, most), shift + max(scale - most, 0) * bounds.mean(axis=0)
        self.use_coordinates(scale, shift)
        return scale, shift

    def use_coordinates(self, scale: Any, shift: Any) -> None:
        """Gives the axes a layout's coordinates, whose point p is at `shift + scale * p` on the page.

        Users can then draw over the figure. The page's own methods still take points.
        """
        (x_scale, y_scale), (x, y) = np.broadcast_to(scale, 2), np.broadcast_to(shift, 2)
        self._to_data.clear().translate(-x, -y).scale(1 / x_scale, 1 / y_scale)
        (left, top), (right, bottom) = self._to_data.transform([(0, 0), (self.width, self._bottom)])
        self.ax.set(xlim=(left, right), ylim=(bottom, top), aspect=abs(y_scale / x_scale), autoscale_on=False)

    def at(self, points: Array) -> Array:
        """Returns where points in those coordinates are on the page."""
        return np.asarray(self._to_data.inverted().transform(points[:, :2]))

    def _layer(self) -> float:
        """Returns a z-order above the last, and under whatever a user adds, which matplotlib puts at 1 or more."""
        return 1 - 1 / next(self._order)

    def _draw_bar(self, y: float, bar: ColourBar) -> None:
        size = self.size
        label = self.wrap(bar.label, 0.45 * self.inner_width, size)
        self.paragraph(self.margin, y - 0.1 * size, " ".join(label[:2]), 0.45 * self.inner_width, size, self.theme.ink)
        left = self.margin + max((self.measure(line, size) for line in label[:2]), default=0) + 1.6 * size
        width = min(self.width - self.margin - left - 1.6 * size, 24 * size)
        self.image(bar.colours[None], Box(left, y, width, 0.8 * size))
        for share, text in bar.ticks:
            x = left + share * width
            self.lines([np.array([[x, y + 0.8 * size], [x, y + 1.1 * size]])], self.theme.muted, 0.5)
            self.text(x, y + 1.7 * size, text, 0.92 * size)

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
        return self.size * {"dot": 1.1, "line": 2.1, "thin": 2.1, "dotted": 2.1, "dashed": 2.1, "ramp": 3.4}.get(
            entry.shape, 1.4
        )

    def _draw_entry(self, x: float, y: float, entry: LegendEntry) -> None:
        size, room = self.size, self._sample_width(entry) - 0.45 * self.size
        if entry.shape == "dot":
            self.dots(np.array([[x + room / 2, y]]), room / 2, entry.colour)
        elif entry.shape == "ring":
            self.dots(np.array([[x + room / 2, y]]), 0.45 * room, self.theme.paper, entry.colour, 0.18 * size)
        elif entry.shape in ("line", "thin", "dotted", "dashed", "stop"):
            width = size * {"stop": 0.24, "thin": 0.07, "dashed": 0.07}.get(entry.shape, 0.16)
            sample, dashes = np.array([[x, y], [x + room, y]]), "dashed" if entry.shape == "dashed" else "solid"
            self.lines([sample], entry.colour, width, dotted=entry.shape == "dotted", cap="butt", dashes=dashes)
        elif entry.shape == "ramp":
            cells = [rectangle(x + room * i / 5, y - 0.35 * size, room / 5, 0.7 * size) for i in range(5)]
            self.polygons(cells, [self.theme.tint(entry.colour, (i + 1) / 5) for i in range(5)])
        else:
            square = [rectangle(x, y - room / 2, room, room)]
            if entry.shape in ("patch", "outlined"):
                self.polygons(square, entry.colour, self.theme.blunder_edge, 0.4 if entry.shape == "outlined" else 0)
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
        return fonts.width_of(text, size, weight)

    def wrap(self, text: str, width: float, size: float, weight: str = "normal") -> list[str]:
        return fonts.wrapped(text, 0.98 * width, size, weight)  # hinting can make text a little wider than it measures

    def paragraph(
        self, x: float, y: float, text: str, width: float, size: float, colour: Colour, weight: str = "normal"
    ) -> float:
        """Writes wrapped text, and returns the y beneath it."""
        for line in self.wrap(text, width, size, weight):
            self.text(x, y + 0.55 * size, line, size, colour, "left", weight)
            y += 1.25 * size
        return y

    def centred_lines(self, x: float, y: float, lines: Sequence[str], weight: str = "normal") -> None:
        """Writes lines of text downwards from y, such as the heading of a panel."""
        for number, line in enumerate(lines):
            self.text(x, y + (0.55 + 1.25 * number) * self.size, line, weight=weight)

    def label(self, x: float, y: float, text: str, size: float) -> None:
        """Writes text over a line, and hides the line behind it."""
        if not _OPEN_GLYPHS.isdisjoint(text):
            half = self.measure(text, size) / 2
            self.polygons([rectangle(x - half, y - size / 2, 2 * half, size)], self.theme.paper)
        self.text(x, y, text, size, halo=True)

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
        halo: bool = False,
    ) -> None:
        """Writes one line, with the middle of its digits at y. A dollar sign is a dollar sign."""
        size, wanted, text = size or self.size, text, fonts.drawable(text)
        if text != wanted and not self._warned:
            self._warned = True
            warn(f"no installed font has some of the characters, which are drawn as {fonts.MISSING}. Try Noto's fonts.")
        self.ax.text(
            x,
            y + 0.33 * size,
            text,
            fontproperties=fonts.font_for(text, size, weight, italic),
            transform=self._transform,
            color=colour or self.theme.ink,
            ha=align,
            va="baseline",
            parse_math=False,
            usetex=False,
            path_effects=[withStroke(linewidth=0.3 * size, foreground=self.theme.paper)] if halo else [],
            zorder=self._layer(),
        )

    @contextmanager
    def drawing_rows(self, rows: int) -> Iterator[None]:
        """Draws shapes of one style together if the rows are many, in the order in which the styles first came.

        Each call of `lines`, `polygons` or `dots` must give all of its shapes the same colours and widths.
        """
        batches: dict[bytes, _Batch] = {}
        self._batches = batches if rows > _MANY_ROWS else None
        try:
            yield
        finally:
            self._batches = None
        for batch in batches.values():
            batch.draw(np.array(batch.shapes), *batch.style)

    def _joins_a_batch(self, draw: Callable[..., None], shapes: Any, *style: Any) -> bool:
        if self._batches is None or not len(shapes):
            return False
        key = pickle.dumps((draw.__name__, np.shape(shapes)[1:], style))
        self._batches.setdefault(key, _Batch(draw, [], style)).shapes.extend(shapes)
        return True

    def _add(self, collection: Any, count: int) -> None:
        collection.set(zorder=self._layer(), rasterized=count > 4000, snap=False)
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
        if self._joins_a_batch(self.lines, paths, colours, widths, alpha, dotted, cap, dashes):
            return
        pattern: Any = (0, (0.1, 2.3)) if dotted else dashes
        options: dict[str, Any] = {
            "capstyle": "round" if dotted else cap,
            "joinstyle": "round",
            "linestyles": [pattern],
            "transform": self._transform,
        }
        if len(paths):
            self._add(LineCollection(paths, colors=colours, linewidths=widths, alpha=alpha, **options), len(paths))

    def polygons(
        self, shapes: Any, fills: Any, edge: Any = "none", width: Any = 0, alpha: float | None = None, hatch: str = ""
    ) -> None:
        if self._joins_a_batch(self.polygons, shapes, fills, edge, width, alpha, hatch):
            return
        options: dict[str, Any] = {"alpha": alpha, "hatch": hatch or None, "joinstyle": "round"}
        if len(shapes):
            collection = PolyCollection(shapes, facecolors=fills, edgecolors=edge, linewidths=width, **options)
            collection.set_transform(self._transform)
            collection.set_hatch_linewidth(0.4)
            self._add(collection, len(shapes))

    def dots(
        self, centres: Array, radii: Any, fills: Any, edge: Any = "none", width: Any = 0, alpha: float | None = None
    ) -> None:
        if self._joins_a_batch(self.dots, centres, radii, fills, edge, width, alpha):
            return
        sizes = np.broadcast_to(2 * np.asarray(radii) / self.width, len(centres))
        options: dict[str, Any] = {"facecolors": fills, "edgecolors": edge, "linewidths": width, "alpha": alpha}
        if len(centres):
            dots = EllipseCollection(
                sizes, sizes, 0, units="width", offsets=centres, offset_transform=self._transform, **options
            )
            self._add(dots, len(centres))

    def pixels(self, length: float) -> int:
        """Returns how many pixels a raster needs to cover this many points."""
        return max(2, round(length / 72 * min(self.dpi, 450)))

    def image(self, rgba: Array, box: Box, smooth: bool = True) -> None:
        interpolation = "bilinear" if smooth else "nearest"
        image = PageImage(
            self.ax, interpolation=interpolation, resample=True, origin="upper", transform=self._transform
        )
        image.set_data(rgba if rgba.dtype == np.uint8 else rgba.astype(np.float32))
        image.set_extent((box.left, box.right, box.bottom, box.top))
        image.set(zorder=self._layer(), clip_path=self.ax.patch)
        self.ax.add_image(image)
