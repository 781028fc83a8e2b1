"""Figures: each kind drawn from its layout, and saved the same way on every run."""

import os
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from plygraph.figure import style
from plygraph.figure.balloon import draw_balloon, draw_balloon3d
from plygraph.figure.board import draw_board, draw_moves
from plygraph.figure.flow import draw_flow
from plygraph.figure.icon_graph import draw_icon_graph
from plygraph.figure.kinds import KINDS
from plygraph.figure.layered import draw_layered
from plygraph.figure.page import Page
from plygraph.game.rules import Game
from plygraph.layout.icons import IconLayout
from plygraph.layout.sizes import inches
from plygraph.layout.subject import LaidOut, Subject
from plygraph.runtime.files import replacing
from plygraph.tables.source import Source
from plygraph.text.errors import VariantError
from plygraph.variant.keys import choose

# No dates or versions, so that a figure's bytes depend on its content alone.
_METADATA: dict[str, dict[str, Any]] = {
    ".png": {"Software": None},
    ".pdf": {"CreationDate": None, "Creator": "plygraph", "Producer": None},
    ".svg": {"Date": None, "Creator": "plygraph"},
}
_PIXELS = 200_000_000


def render(page: Page, game: Game, laid_out: LaidOut) -> Figure:
    layout, words = laid_out.layout, (laid_out.subtitle, laid_out.note)
    if laid_out.kind == "board":
        draw_board(page, game, layout)
    elif laid_out.kind == "moves":
        draw_moves(page, game, *layout)
    elif laid_out.kind == "flow":
        draw_flow(page, layout, *words)
    elif laid_out.kind.startswith("balloon"):
        (draw_balloon if laid_out.kind == "balloon" else draw_balloon3d)(page, game, layout, *words)
    elif isinstance(layout, IconLayout):
        draw_icon_graph(page, game, layout, *words)
    else:
        draw_layered(page, layout, *words)
    return page.figure


def draw(
    source: Source,
    kind: str,
    *,
    ax: Axes | None = None,
    after: str | None = None,
    depth: int | None = None,
    title: bool | str = True,
    width: float | str | None = None,
    legend: bool = True,
    dpi: int = style.DPI,
) -> Figure:
    kind = choose(kind, KINDS, "kind of figure")
    heading = title if isinstance(title, str) else source.game.title if title else None
    page = Page(heading, inches(width), ax, legend, dpi)
    return render(page, source.game, Subject(source, page.inner_width, after, depth).lay_out(kind))


def check_format(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in _METADATA:
        raise VariantError(f"{path}: can't tell the format. End the name with {', '.join(_METADATA)}.")
    return suffix


def save(figure: Figure, path: str | os.PathLike[str], dpi: int = style.DPI) -> None:
    suffix = check_format(path)
    if figure.get_figwidth() * figure.get_figheight() * dpi**2 > _PIXELS:
        raise VariantError(f"{path}: over {_PIXELS:,} pixels, the limit. Use a lower --dpi or --width.")
    settings: Any = {
        "pdf.fonttype": 42,
        "svg.hashsalt": "plygraph",
        "savefig.bbox": "standard",
        "svg.fonttype": "path",
    }
    with matplotlib.rc_context(settings), replacing(path) as temporary:
        figure.savefig(temporary, format=suffix[1:], dpi=dpi, facecolor=style.PAPER, metadata=_METADATA[suffix])
