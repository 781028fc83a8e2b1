"""Several graphs in one figure: on one scale, with their rows aligned, and with one legend and one note."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from plygraph.figures import drawing
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.panel import Panel, Request, Shared, axes_in
from plygraph.figures.canvas.theme import Colour
from plygraph.figures.captions import Remark
from plygraph.figures.graphs.overlay import Colouring
from plygraph.figures.kinds import KINDS
from plygraph.figures.subject import Scene, Subject
from plygraph.graphs.source import Source
from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError
from plygraph.support.phrases import listed

_GAP, _NARROWEST = 1.2, 6  # in type sizes
_MOST_PANELS = 8


def _scenes(sources: Sequence[Source], kind: str, width: float, options: dict[str, Any]) -> list[Scene]:
    def laid_out(source: Source, widest: int) -> Scene:
        return drawing.lay_out(kind, Subject(source, width, widest=widest, **options))

    scenes = [laid_out(source, 0) for source in sources]
    widest = max(scene.widest for scene in scenes)
    pairs = zip(sources, scenes, strict=True)
    return [scene if scene.widest == widest else laid_out(source, widest) for source, scene in pairs]


def _in_like_colours(scenes: list[Scene]) -> list[Scene]:
    """Returns the scenes with one range or list of categories, so that a colour means the same in each."""
    colourings = [scene.overlay.colouring for scene in scenes if scene.overlay]
    categories = list(dict.fromkeys(category for each in colourings for category in each.categories or ()))

    def shared(own: Colouring) -> Colouring:
        if own.categories is None:
            values = np.concatenate([each.values for each in colourings])
            return replace(own, limits=(np.nanmin(values), np.nanmax(values)))
        codes = np.array([*map(categories.index, own.categories), np.nan])
        return replace(own, values=codes[np.nan_to_num(own.values, nan=-1).astype(int)], categories=categories)

    return [
        replace(scene, overlay=replace(scene.overlay, colouring=shared(scene.overlay.colouring)))
        if scene.overlay
        else scene
        for scene in scenes
    ]


def _titles(sources: Sequence[Source]) -> list[str]:
    """Returns the games' titles. Those that are the same are numbered."""
    titles = [source.game.title for source in sources]
    return [f"{title} ({n})" if titles.count(title) > 1 else title for n, title in enumerate(titles, 1)]


def _words(titles: Sequence[str], scenes: Sequence[Scene], panels: Sequence[Panel]) -> tuple[str, str]:
    """Returns the subtitle and the note. What holds for every graph is said once, and the rest under their titles."""
    subtitle, notes = "All are on one scale.", [panel.remarks for panel in panels]
    if len({scene.topic for scene in scenes}) == 1:
        subtitle = f"{scenes[0].topic} {subtitle}"
    else:
        notes = [[Remark(scene.topic), *note] for scene, note in zip(scenes, notes, strict=True)]
    common = [remark for remark in notes[0] if all(remark in note for note in notes)]
    parts = [remark.text for remark in common]
    for title, note in zip(titles, notes, strict=True):
        if own := [remark.text for remark in note if remark.is_particular and remark not in common]:
            parts.append(f"{title}: {' '.join(own)}")
    by_names: dict[str, list[str]] = {}
    for remark in dict.fromkeys(remark for note in notes for remark in note):
        if not remark.is_particular and remark not in common:
            names = listed([title for title, note in zip(titles, notes, strict=True) if remark in note])
            by_names.setdefault(names, []).append(remark.text.removesuffix("."))
    parts += [f"{names}: {'; '.join(text[0].lower() + text[1:] for text in own)}." for names, own in by_names.items()]
    return subtitle, " ".join(parts)


def _either(labels: list[str]) -> str:
    """Returns the labels as one. A label that another only spells out is said once."""
    return ", or ".join(label for label in labels if not any(other.startswith(f"{label}:") for other in labels))


def _one_legend(panels: Sequence[Panel]) -> list[LegendEntry]:
    """Returns the panels' legends as one. What looks the same is one entry, though a puzzle has other words for it."""
    labels: dict[tuple[str, Colour], dict[str, None]] = {}
    for entry in (entry for panel in panels for entry in (*panel.request.legend, *panel.more_legend)):
        labels.setdefault((entry.shape, entry.colour), {})[entry.label] = None
    return [LegendEntry(*looks, _either(list(words))) for looks, words in labels.items()]


def _widths(sheet: Page, requests: Sequence[Request]) -> tuple[Array, float | None]:
    """Returns the width of each picture, and the largest scale at which they all fit."""
    room = sheet.inner_width - _GAP * sheet.size * (len(requests) - 1)
    units, labels = (np.array([getattr(each, name) for each in requests]) for name in ("units", "labels"))
    if not units.all():
        return np.full(len(requests), room / len(requests)), None
    narrowest = min(_NARROWEST * sheet.size, 0.8 * room / len(requests))
    scale = room / units.sum()
    scale = scale if labels.any() else min(scale, *(each.scale for each in requests))
    while (widths := np.maximum(labels + scale * units + 4, narrowest)).sum() > room + 1e-6:
        scale *= 0.98
        if scale * units.max() < 0.5 * sheet.size:
            raise VariantError("these graphs have no room side by side. Draw fewer, or give a larger width.")
    return widths + (room - widths.sum()) / len(requests), scale


class _Row:
    def __init__(self, sheet: Page, kind: str, sources: Sequence[Source], scenes: Sequence[Scene]) -> None:
        self.sheet, self.kind, self.games, self.scenes = sheet, kind, [s.game for s in sources], scenes
        self.requests: list[Request] = []
        self.widths = np.full(len(sources), sheet.inner_width)  # as if each were alone
        self.scale: float | None = None

    def draw(self, axes: Sequence[Any]) -> list[Panel]:
        panels = [Panel(self.sheet, ax, Shared(self.requests, self.scale)) for ax in axes]
        for panel in panels[1:]:
            panel.labels_plies = False
        for panel, game, scene in zip(panels, self.games, self.scenes, strict=True):
            drawing.render(self.kind, panel, game, scene)
        return panels

    def measure(self) -> list[Panel]:
        """Draws the panels on figures that are thrown away, to learn what they request."""
        panels = self.draw([Figure((width / 72, 100)).add_axes((0, 0, 1, 1)) for width in self.widths])
        self.requests = [panel.request for panel in panels]
        return panels


def _check(sources: Sequence[Source], kind: str, options: dict[str, Any]) -> None:
    if not KINDS[kind].shares_a_scale:
        kinds = ", ".join(name for name in KINDS if KINDS[name].shares_a_scale)
        raise VariantError(f"'{kind}' can't be drawn side by side. Choose from: {kinds}.")
    if not 0 < len(sources) <= _MOST_PANELS:
        raise VariantError(f"give from 1 to {_MOST_PANELS} games to draw side by side, and not {len(sources)}.")
    if options.get("ax") is not None:
        raise VariantError(f"ax is for the figure of one game, and here there are {len(sources)}.")
    if not isinstance(options.get("states"), str | None):
        raise VariantError("states: for several games, only 'strategy' can be given, as their ids differ.")
    if not isinstance(options.get("color"), str | None):
        raise VariantError("color: for several games, give the name of a column, as their ids differ.")


def draw_side_by_side(sources: Sequence[Source], kind: str, **options: Any) -> Figure:
    kind, titles = drawing.read_kind(kind), _titles(sources)
    _check(sources, kind, options)
    of_page, of_subject = drawing.sort_options(options)
    of_page["title"] = listed(titles) if of_page.get("title", True) is True else of_page["title"]
    sheet = drawing.page_for(titles[0], **of_page)
    row = _Row(sheet, kind, sources, _in_like_colours(_scenes(sources, kind, sheet.inner_width, of_subject)))
    row.measure()  # for the breadth of each layout
    row.widths, row.scale = _widths(sheet, row.requests)
    row.measure()  # for the settings that each would choose at its width
    panels = row.measure()  # for the heights and legends under the agreed settings
    sheet.bar, legend = panels[0].bar, _one_legend(panels)
    heads = [sheet.wrap(title, width, sheet.size, "bold") for title, width in zip(titles, row.widths, strict=True)]
    head, height = (1.25 * max(map(len, heads)) + 0.4) * sheet.size, max(each.height for each in row.requests)
    subtitle, note = _words(titles, row.scenes, panels)
    body = sheet.open(subtitle, head + height, legend, note)
    lefts = body.left + np.cumsum(row.widths + _GAP * sheet.size) - row.widths - _GAP * sheet.size
    axes = []
    for left, width, lines, request in zip(lefts, row.widths, heads, row.requests, strict=True):
        # A heading is centred on the graph, without its labels, if it has room there.
        has_room = sheet.measure(lines[0], sheet.size, "bold") < width - request.labels
        indent = request.labels if has_room else 0
        sheet.centred_lines(left + (width + indent) / 2, body.top, lines, "bold")
        axes.append(axes_in(sheet, Box(left, body.bottom - height, width, height)))
    row.draw(axes)
    return sheet.figure
