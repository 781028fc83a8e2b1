"""Figures: each kind drawn from its layout, and saved the same way on every run."""

import os
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from plygraph.figure import style
from plygraph.figure.kinds import KINDS
from plygraph.figure.page import Page
from plygraph.figure.theme import LIGHT, Theme
from plygraph.game.rules import Game
from plygraph.layout.sizes import inches
from plygraph.layout.subject import LaidOut, Subject
from plygraph.runtime.files import replacing
from plygraph.tables.source import Source
from plygraph.text.errors import NotApplicableError, VariantError, quote
from plygraph.variant.values import choose

# No dates or versions, so that a figure's bytes depend on its content alone.
_METADATA: dict[str, dict[str, Any]] = {
    ".png": {"Software": None},
    ".pdf": {"CreationDate": None, "Creator": "plygraph", "Producer": None},
    ".svg": {"Date": None, "Creator": "plygraph"},
}
_PIXELS = 200_000_000


def lay_out(kind: str, subject: Subject) -> LaidOut:
    if KINDS[kind].needs_values and not subject.has_values:
        raise NotApplicableError(
            f"'{kind}' shows values, and {subject.game.name} has none: 'depth' cuts off unfinished play."
        )
    laid_out: LaidOut = resolve_name(KINDS[kind].lay_out)(subject)
    return laid_out


def render(kind: str, page: Page, game: Game, laid_out: LaidOut) -> Figure:
    page.wording = laid_out.wording
    resolve_name(KINDS[kind].draw)(page, game, laid_out.layout, laid_out.subtitle, laid_out.note)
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
    theme: Theme = LIGHT,
    **sources: Any,
) -> Figure:
    """`sources` are the `solver`, `proof` and `argue` of a Subject."""
    if not isinstance(kind, str):
        raise VariantError(f"{quote(kind)} is not a kind of figure. Choose from: {', '.join(KINDS)}.")
    kind = choose(kind, KINDS, "kind of figure")
    heading = title if isinstance(title, str) else source.game.title if title else None
    page = Page(heading, inches(width), ax, legend, dpi, theme)
    return render(kind, page, source.game, lay_out(kind, Subject(source, page.inner_width, after, depth, **sources)))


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
        figure.savefig(temporary, format=suffix[1:], dpi=dpi, facecolor="auto", metadata=_METADATA[suffix])
