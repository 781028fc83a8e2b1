"""A figure within a figure. It writes no words: the sheet that it is on has the title, the legend and the note.

Panels that must share a scale are drawn more than once. Each time, they request the settings that they would choose
alone, and use those that were chosen from the requests of the time before.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from matplotlib.axes import Axes

from plygraph.figures.canvas import style
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page

_ROW_HEIGHTS = 0.75  # graphs side by side have the heights of one graph that takes this share of the sheet's width


@dataclass
class Request:
    """What one panel asked for."""

    settings: dict[str, float] = field(default_factory=dict)
    units: float = 0  # across its layout, if that has a scale
    scale: float = float("inf")  # the largest that suits it
    labels: float = 0
    height: float = 0
    legend: list[LegendEntry] = field(default_factory=list)


class Shared(NamedTuple):
    """What panels on one scale have in common."""

    requests: Sequence[Request] = ()  # of every panel, from the time before
    scale: float | None = None


def axes_in(sheet: Page, box: Box) -> Axes:
    """Adds axes that cover a box of an open page, and returns them."""
    height = 72 * sheet.figure.get_figheight()
    return sheet.figure.add_axes(
        (box.left / sheet.width, 1 - box.bottom / height, box.width / sheet.width, box.height / height)
    )


class Panel(Page):
    def __init__(self, sheet: Page, ax: Axes, shared: Shared | None = None) -> None:
        """With nothing `shared`, the panel has its own scale, and type of a size that suits its width."""
        super().__init__(None, ax=ax, dpi=sheet.dpi, theme=sheet.theme)
        self.request, self._shared = Request(), shared or Shared()
        if shared is None:
            self.size = min(style.font_size(self.width), sheet.size)
            self._sheet_width = self.inner_width
        else:
            self.size, self.margin = sheet.size, 0
            self._sheet_width = _ROW_HEIGHTS * sheet.inner_width

    @property
    def sheet_width(self) -> float:
        return self._sheet_width

    def agreed(self, name: str, own: float, choose: Callable[[Iterable[float]], float]) -> float:
        self.request.settings[name] = own
        return choose([other.settings[name] for other in self._shared.requests if name in other.settings] or [own])

    def scale_for(self, width: float, own: float) -> float:
        self.request.units, self.request.scale = width, own
        return self._shared.scale or own

    def open(self, subtitle: str, height: float, legend: Sequence[LegendEntry] = (), note: str = "") -> Box:
        assert self._height is not None
        self.request.height, self.request.labels = height, self.labels
        self.request.legend = [entry._replace(label=self.wording.get(entry.label, entry.label)) for entry in legend]
        self._bottom = self._height
        self.use_coordinates(1, 0)
        self.ax.set_axis_off()
        return Box(self.margin, self.margin, self.inner_width, min(height, self._height - 2 * self.margin))
