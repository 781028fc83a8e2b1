"""Saves the papers' figures."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from plygraph.figures import drawing
from plygraph.figures.canvas import gif
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.canvas.sizes import WIDTH_INCHES
from plygraph.figures.settings import FigureSettings
from plygraph.papers import figures_boards, figures_chen_suri, figures_graphs, figures_proofs
from plygraph.papers.contents import PaperFigure
from plygraph.papers.graphs import Graphs

_DRAWINGS = {
    "gustafson": figures_boards.DRAWINGS | figures_graphs.DRAWINGS,
    "chen-suri": figures_chen_suri.DRAWINGS | figures_proofs.DRAWINGS,
}


def page_wide(settings: FigureSettings) -> FigureSettings:
    """Returns settings that are at least a page wide, as a journal's column has no room for several panels."""
    return replace(settings, width=max(settings.width, WIDTH_INCHES))


@plain()
def draw(
    entries: Iterable[PaperFigure], graphs: Graphs, folder: Path, formats: Sequence[str], settings: FigureSettings
) -> None:
    settings = page_wide(settings)
    for entry in entries:
        paths = [folder / file for file in entry.files(formats)]
        if entry.animated:
            pages = figures_graphs.frames(entry.stem, settings.page, graphs)
            gif.save_gif((gif.frame_of(page, settings.dpi) for page in pages), paths[0])
            continue
        title, draw_figure = _DRAWINGS[entry.paper][entry.stem]
        page = settings.page(title)
        draw_figure(page, graphs)
        for path in paths:
            drawing.save(page.figure, path, settings.dpi)
