"""The Figure that users are given."""

import io
from typing import Any

from matplotlib.figure import Figure

from plygraph.figure.canvas.global_settings import changed


class Picture(Figure):
    """It shows in a notebook even though pyplot doesn't know of it, and saves with fonts that journals accept."""

    def draw(self, renderer: Any) -> None:
        with changed({"text.hinting": "no_hinting"}):  # text is wrapped by its unhinted width
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with changed({"pdf.fonttype": 42, "ps.fonttype": 42}):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        return as_png(self)


def as_png(figure: Figure) -> bytes:
    """For a screen."""
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=130)
    return data.getvalue()
