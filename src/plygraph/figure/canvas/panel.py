"""One of several pictures on a page. It hands its legend and its words to the page, which sets them once for all.

The pictures are drawn more than once. Each time, they note the settings that they would choose alone, and use those
that were chosen from the notes of the time before.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from matplotlib.axes import Axes

from plygraph.figure.canvas.box import Box
from plygraph.figure.canvas.page import LegendEntry, Page


@dataclass
class Request:
    """What one picture asked for."""

    settings: dict[str, float] = field(default_factory=dict)
    units: float = 0  # across its layout, if that has a scale
    scale: float = float("inf")  # the largest that suits it
    labels: float = 0
    height: float = 0
    legend: list[LegendEntry] = field(default_factory=list)
    subtitle: str = ""
    note: str = ""


class Panel(Page):
    def __init__(self, sheet: Page, ax: Axes, others: Sequence[Request], scale: float | None) -> None:
        """`others` are those of every picture, from the time before."""
        super().__init__(None, ax=ax, dpi=sheet.dpi, theme=sheet.theme)
        self.size, self.margin, self.labels_plies, self.wishes = sheet.size, 0, False, Request()
        self._sheet, self._others, self._scale = sheet, others, scale

    @property
    def sheet_width(self) -> float:
        return 0.75 * self._sheet.inner_width

    def agreed(self, name: str, own: float, choose: Callable[[Iterable[float]], float]) -> float:
        self.wishes.settings[name] = own
        return choose([other.settings[name] for other in self._others if name in other.settings] or [own])

    def scale_for(self, width: float, own: float) -> float:
        self.wishes.units, self.wishes.scale = width, own
        return self._scale or own

    def open(self, subtitle: str, height: float, legend: Sequence[LegendEntry] = (), note: str = "") -> Box:
        wishes = self.wishes
        wishes.subtitle, wishes.height, wishes.note, wishes.labels = subtitle, height, note, self.labels
        wishes.legend = [entry._replace(label=self.wording.get(entry.label, entry.label)) for entry in legend]
        self._bottom = self._height or height
        self.use_coordinates(1, 0)
        self.ax.set_axis_off()
        return Box(0, 0, self.width, height)
