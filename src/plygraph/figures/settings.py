"""The settings that a batch of figures shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from plygraph.figures import drawing
from plygraph.figures.canvas.page import Page
from plygraph.figures.canvas.theme import LIGHT, Theme


@dataclass(frozen=True)
class FigureSettings:
    """The workflow's settings for figures."""

    width: float
    dpi: int
    titles: bool
    theme: Theme = LIGHT

    def page(self, title: str) -> Page:
        return Page(title if self.titles else None, self.width, dpi=self.dpi, theme=self.theme)

    def save(self, drawn: Figure, stem: str, files: Sequence[str]) -> None:
        """Saves a figure as each of the files that has this stem."""
        for file in files:
            if Path(file).stem == stem:
                drawing.save(drawn, file, self.dpi)
