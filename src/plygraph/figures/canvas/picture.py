"""The Figure that users are given."""

import io
import itertools
from typing import Any

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from plygraph.figures.canvas.global_settings import changed


class Picture(Figure):
    """It shows in a notebook even though pyplot doesn't know of it, and saves with fonts that journals accept."""

    page_breaks: tuple[float, ...] = ()  # where a PDF of it goes on to a new page, in inches from the top

    def pages(self) -> list[Bbox]:
        width, height = self.get_size_inches()
        edges = [height - below for below in (0, *self.page_breaks, height)]
        return [Bbox([[0, bottom], [width, top]]) for top, bottom in itertools.pairwise(edges)]

    def draw(self, renderer: Any) -> None:
        with changed({"text.hinting": "no_hinting"}):  # text is wrapped by its unhinted width
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with changed({"pdf.fonttype": 42, "ps.fonttype": 42}):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        return as_png(self)


def as_png(figure: Figure) -> bytes:
    """Returns a figure as a PNG for a screen."""
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=130)
    return data.getvalue()
