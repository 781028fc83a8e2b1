"""Figures: each kind drawn from its layout, and saved the same way on every run."""

import inspect
import os
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from plygraph.figures.canvas import png, style
from plygraph.figures.canvas.global_settings import changed
from plygraph.figures.canvas.page import Page
from plygraph.figures.canvas.picture import Picture
from plygraph.figures.canvas.sizes import inches, width_for
from plygraph.figures.canvas.theme import LIGHT, THEMES, Theme
from plygraph.figures.captions import Remark
from plygraph.figures.graphs.geometry import Coordinates
from plygraph.figures.kinds import GRAPHS, KINDS
from plygraph.figures.subject import Additions, Scene, Subject
from plygraph.games.game import Game
from plygraph.games.variants.values import choose
from plygraph.graphs.needs import require
from plygraph.graphs.source import Source
from plygraph.support.errors import VariantError, quote
from plygraph.support.files import replacing
from plygraph.support.phrases import count, listed

if TYPE_CHECKING:  # the modules for graphs load pandas, which a figure of a board does without
    from plygraph.figures.graphs.painting import Drawn

_DRAW_ICONS = "plygraph.figures.graphs.icon_graph:draw_icon_graph"
# No dates or versions, so that a figure's bytes depend on its content alone.
_METADATA: dict[str, dict[str, Any]] = {
    ".png": {},
    ".pdf": {"CreationDate": None, "Creator": "plygraph", "Producer": None},
    ".svg": {"Date": None, "Creator": "plygraph"},
}
_SETTINGS = {
    "pdf.fonttype": 42,
    "ps.fonttype": 42,  # matplotlib 3.11 reads this for a PDF too, and would otherwise embed a font in several parts
    "pdf.compression": 3,  # the highest of zlib's quick levels
    "svg.hashsalt": "plygraph",
    "svg.fonttype": "path",
    "savefig.bbox": "standard",
}
_PIXELS = 200_000_000


def read_kind(kind: str) -> str:
    if not isinstance(kind, str):
        raise VariantError(f"{quote(kind)} is not a kind of figure. Choose from: {', '.join(KINDS)}.")
    return choose(kind, KINDS, "kind of figure")


def _check_additions(kind: str, subject: Subject) -> None:
    for name in subject.additions.asked:
        if name not in KINDS[kind].takes:
            kinds = listed([f"'{other}'" for other in KINDS if name in KINDS[other].takes])
            raise VariantError(
                f"{'view' if name == 'camera' else name} has no meaning for '{kind}'. It is for {kinds}."
            )
        if subject.proof and kind in GRAPHS and name != "camera":
            raise VariantError(f"{name} is for the states of a solved game, and this is the graph of a proof's cases.")


def _with_additions(scene: Scene, asked: Additions) -> Scene:
    view, overlay, remarks = scene.view, scene.overlay, list(scene.remarks)
    if view is None or set(asked.asked) <= {"camera", "boards"}:
        return scene
    from plygraph.figures.graphs.highlight import highlight_of
    from plygraph.figures.graphs.overlay import overlay_of

    places = scene.places()
    is_changed = asked.color is not None or asked.states is not None or (asked.cmap is not None and not overlay)
    if is_changed and not scene.has_own_overlay:
        overlay = overlay_of(view, places, asked.color, asked.cmap, asked.states)
        if not overlay.kept.all():
            edges = count(overlay.edge_count + len(view.some_back_edges(None, overlay.kept)), "edge")
            kept = f"Only {overlay.kept.sum():,} of the states are kept, with the {edges} between them."
            remarks.append(Remark(kept, is_particular=True))
    if asked.highlight is None:
        return replace(scene, overlay=overlay, remarks=remarks)
    highlight = highlight_of(view, places, overlay.kept if overlay else None, asked.highlight)
    return replace(scene, overlay=overlay, highlight=highlight, remarks=[*remarks, *highlight.remarks])


def lay_out(kind: str, subject: Subject) -> Scene:
    _check_additions(kind, subject)
    require(subject.source, f"'{kind}'", *KINDS[kind].needs)
    return _with_additions(resolve_name(KINDS[kind].lay_out)(subject), subject.additions)


def paint(kind: str, page: Page, game: Game, scene: Scene) -> "Drawn | None":
    """Draws a scene without its highlight. If it is of a graph that can have one, returns how that was drawn."""
    page.wording, page.remarks = style.wording_for(game, scene.wording), list(scene.remarks)
    painter: Callable[..., Drawn | None] = resolve_name(_DRAW_ICONS if scene.as_icons else KINDS[kind].draw)
    if scene.overlay:
        return painter(page, game, scene.layout, scene.subtitle, scene.note, scene.overlay)
    return painter(page, game, scene.layout, scene.subtitle, scene.note)


def render(kind: str, page: Page, game: Game, scene: Scene) -> Figure:
    if not scene.highlight:
        paint(kind, page, game, scene)
        return page.figure
    from plygraph.figures.graphs.painting import draw_highlight, highlight_entry

    page.more_legend = [highlight_entry(page, scene.highlight)]
    if drawn := paint(kind, page, game, scene):
        draw_highlight(page, game, drawn, scene.highlight)
    return page.figure


def page_for(
    usual_title: str,
    ax: Axes | None = None,
    title: bool | str = True,
    width: float | str | None = None,
    legend: bool = True,
    note: bool = True,
    dpi: int = style.DPI,
    theme: Theme | str = LIGHT,
) -> Page:
    heading: str | None = None
    if isinstance(title, str):
        heading = title
    elif title:
        heading = usual_title
    theme = theme if isinstance(theme, Theme) else THEMES[choose(str(theme), THEMES, "theme")]
    page = Page(heading, inches(width), ax, legend, dpi, theme)
    page.with_note = note
    return page


def sort_options(options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Sorts options into those of `page_for`, and those of a Subject."""
    options = {"camera" if name == "view" else name: value for name, value in options.items()}
    of_page = {name: options[name] for name in inspect.signature(page_for).parameters if name in options}
    added = {field.name: options[field.name] for field in fields(Additions) if field.name in options}
    rest = {name: value for name, value in options.items() if name not in of_page | added}
    return of_page, rest | {"additions": Additions(**added)}


def _page_and_scene(source: Source, kind: str, options: dict[str, Any]) -> tuple[Page, Scene]:
    """Lays a figure out. If boards are asked for, its page is made wide enough for them to be read."""
    of_page, of_subject = sort_options(options)
    page = page_for(source.game.title, **of_page)
    scene = lay_out(kind, Subject(source, page.inner_width, **of_subject))
    if not options.get("boards") or scene.least_width <= page.inner_width + 1 or of_page.get("ax") is not None:
        return page, scene
    of_page["width"] = width_for(scene.least_width)
    page = page_for(source.game.title, **of_page)
    return page, lay_out(kind, Subject(source, page.inner_width, **of_subject))


def draw(source: Source, kind: str, **options: Any) -> Figure:
    kind = read_kind(kind)
    page, scene = _page_and_scene(source, kind, options)
    return render(kind, page, source.game, scene)


def coordinates(source: Source, kind: str, **options: Any) -> Coordinates:
    """Returns the places of the states that `draw` would draw."""
    if (kind := read_kind(kind)) not in GRAPHS:
        raise VariantError(f"'{kind}' gives states no places. Choose from: {', '.join(GRAPHS)}.")
    _, scene = _page_and_scene(source, kind, options)
    ids, points = scene.places()
    if scene.view is None or scene.view.stand_ins is None:
        return Coordinates(ids, points)
    every_id = np.flatnonzero(np.isin(scene.view.stand_ins, ids))  # the two states of a position share its place
    return Coordinates(every_id, points[np.argsort(ids)][np.searchsorted(np.sort(ids), scene.view.shown_for(every_id))])


def check_format(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in _METADATA:
        raise VariantError(f"{path}: can't tell the format. End the name with {', '.join(_METADATA)} or .gif.")
    return suffix


def _metadata(suffix: str, subject: str | None) -> dict[str, Any]:
    return _METADATA[suffix] | ({"Subject": subject} if subject else {})


def save_pages(
    pages: Iterable[tuple[Figure, Bbox | None]],
    path: str | os.PathLike[str],
    dpi: int = style.DPI,
    subject: str | None = None,
) -> None:
    """Saves a PDF, each page of which is a part of a figure, or with None the whole of it."""
    from plygraph.figures.canvas import pdf

    with changed(_SETTINGS), replacing(path) as temporary, pdf.opened(temporary, _metadata(".pdf", subject)) as file:
        for figure, part in pages:
            figure.savefig(file, format="pdf", backend=pdf.BACKEND, dpi=dpi, facecolor="auto", bbox_inches=part)


def save(figure: Figure, path: str | os.PathLike[str], dpi: int = style.DPI, subject: str | None = None) -> None:
    """Saves a figure. `subject` goes into the metadata of a PNG or a PDF, as plain bytes."""
    suffix = check_format(path)
    if figure.get_figwidth() * figure.get_figheight() * dpi**2 > _PIXELS:
        raise VariantError(f"{path}: over {_PIXELS:,} pixels, the limit. Use a lower --dpi or --width.")
    if suffix == ".pdf":
        parts = figure.pages() if isinstance(figure, Picture) and figure.page_breaks else [None]
        save_pages(((figure, part) for part in parts), path, dpi, subject)
        return
    backend, metadata = png.BACKEND if suffix == ".png" else "svg", _metadata(suffix, subject)
    with changed(_SETTINGS), replacing(path) as temporary:
        figure.savefig(temporary, format=suffix[1:], backend=backend, dpi=dpi, facecolor="auto", metadata=metadata)
