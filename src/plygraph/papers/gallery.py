"""Saves the papers' figures."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from plygraph.figure import drawing
from plygraph.figure.page import Page
from plygraph.figure.settings import FigureSettings
from plygraph.layout.sizes import WIDTH_INCHES
from plygraph.papers import figures_boards, figures_chen_suri, figures_graphs, figures_proofs
from plygraph.papers.contents import PaperFigure
from plygraph.papers.graphs import Graphs
from plygraph.runtime.files import replacing

_DRAWINGS = {
    "gustafson": figures_boards.DRAWINGS | figures_graphs.DRAWINGS,
    "chen-suri": figures_chen_suri.DRAWINGS | figures_proofs.DRAWINGS,
}
_ANIMATION_DPI = 150  # a GIF is for a screen
_FRAME_MS, _LAST_FRAME_MS = 1300, 3000


def page_wide(settings: FigureSettings) -> FigureSettings:
    """These figures have several panels, which a journal's column has no room for."""
    return replace(settings, width=max(settings.width, WIDTH_INCHES))


def _save_animation(pages: Iterable[Page], path: Path, dpi: int) -> None:
    drawn = []
    for page in pages:
        data = io.BytesIO()
        page.figure.savefig(data, format="png", dpi=dpi, facecolor=page.theme.paper)
        drawn.append(Image.open(data).convert("RGB"))
    # A longer legend makes a taller frame. All take the last one's colours too, so that nothing flickers.
    size = drawn[0].width, max(frame.height for frame in drawn)
    frames = [Image.new("RGB", size, picture.getpixel((0, 0))) for picture in drawn]
    for frame, picture in zip(frames, drawn, strict=True):
        frame.paste(picture)
    palette = frames[-1].quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    with replacing(path) as temporary:
        first.save(temporary, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def draw(entries: Iterable[PaperFigure], folder: Path, formats: Sequence[str], settings: FigureSettings) -> None:
    graphs, settings = Graphs(), page_wide(settings)
    for entry in entries:
        paths = [folder / file for file in entry.files(formats)]
        if entry.animated:
            pages = figures_graphs.frames(entry.stem, settings.page, graphs)
            _save_animation(pages, paths[0], min(settings.dpi, _ANIMATION_DPI))
            continue
        title, draw_figure = _DRAWINGS[entry.paper][entry.stem]
        page = settings.page(title)
        draw_figure(page, graphs)
        for path in paths:
            drawing.save(page.figure, path, settings.dpi)
