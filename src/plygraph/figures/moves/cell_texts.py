"""A few lines of text for each cell: inside it where they fit, and otherwise beside the board, on a leader."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from plygraph.figures.boards.cells_and_labels import LEADING, Label, fit, write_label
from plygraph.figures.boards.sketch import Points, Sketch, circle
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import Page
from plygraph.figures.graphs.icons import round_a_ring

Texts = Mapping[int, Label]  # the lines of each cell's text

_LEAST_TYPE = 5.0  # points
_CLEARANCE = 0.22  # between a text and its cell's border, in type sizes


class Fit(NamedTuple):
    """A text's place and size, in the units of the sketch."""

    place: Points
    size: float


class Setting(NamedTuple):
    board: Box  # what is left for the board
    texts: Texts
    inside: dict[int, Fit]
    outside: list[int]


def _halves(page: Page, lines: Label) -> Points:
    """Returns how far each line reaches across and down from the text's middle, at size 1."""
    widths = [page.measure(text, 10, weight) / 20 for text, weight in lines]
    return np.column_stack([widths, LEADING * np.abs(np.arange(len(lines)) - (len(lines) - 1) / 2) + 0.4])


def _best_fit(sketch: Sketch, cell: int, halves: Points) -> Fit:
    """Returns the largest text that the cell holds. It leaves the centre only if that gains much."""
    centre, room = sketch.centres[cell], sketch.radii[cell]
    outline = centre + room * circle(24) if cell == 0 and sketch.has_rim else sketch.cells[cell]
    steps = np.linspace(0, 1, 2 + 160 // len(outline))[:, None, None]
    border = (outline + steps * (np.roll(outline, 1, axis=0) - outline)).reshape(-1, 2)
    places = centre + room * np.concatenate([[(0, 0)], 0.2 * circle(12), 0.4 * circle(12)])
    sizes = (np.abs(border - places[:, None])[:, :, None] / (halves + _CLEARANCE)).max(axis=3).min(axis=(1, 2))
    best = int(np.argmax(sizes)) if sizes.max() > 1.08 * sizes[0] else 0
    return Fit(places[best], float(sizes[best]))


def _reach(page: Page, texts: Texts, cells: Sequence[int]) -> Points:
    """Returns half the width and height of a box that holds any of these texts, at size 1."""
    return np.asarray(np.concatenate([_halves(page, texts[cell]) for cell in cells]).max(axis=0))


def set_texts(page: Page, sketch: Sketch, body: Box, wordings: Sequence[Texts]) -> Setting:
    """Fits the first wording that is read with ease in every cell, or else the one that can be largest."""
    scale = fit(sketch, body)[0]
    fitted = [
        (texts, {cell: _best_fit(sketch, cell, _halves(page, lines)) for cell, lines in texts.items()})
        for texts in wordings
    ]
    texts, fits = max(fitted, key=lambda each: min([page.size, *(scale * own.size for own in each[1].values())]))
    small = [cell for cell in fits if scale * fits[cell].size < _LEAST_TYPE]
    # Only a curved board has its smallest cells at its edge, from where a leader is short.
    if not small or not sketch.backdrop or sketch.has_rim:
        return Setting(body, texts, fits, [])
    margin = 2 * _LEAST_TYPE * (float(_reach(page, texts, small).max()) + _CLEARANCE)
    board = body.inset(margin, margin, margin, margin)
    scale = fit(sketch, board)[0]
    inside = {cell: own for cell, own in fits.items() if scale * own.size >= _LEAST_TYPE}
    return Setting(board, texts, inside, [cell for cell in fits if cell not in inside])


def _write_outside(page: Page, sketch: Sketch, setting: Setting, scale: float, shift: Points) -> None:
    cells, bounds = setting.outside, sketch.bounds(backdrop=True)
    middle, rim = shift + scale * bounds.mean(axis=0), scale * float(np.ptp(bounds, axis=0).max()) / 2
    centres, reach = shift + scale * sketch.centres[cells], _reach(page, setting.texts, cells)
    gap = 2 * float(np.hypot(*reach)) / (2 * np.pi * rim)  # of the ring, at size 1
    size = min(1.1 * _LEAST_TYPE, 1 / (gap * len(cells)))
    angles = 2 * np.pi * round_a_ring(np.angle((centres - middle) @ (1, 1j)) / (2 * np.pi) % 1, gap * size)
    outwards = np.column_stack([np.cos(angles), np.sin(angles)])
    ends = middle + (rim + 2) * outwards
    page.lines(np.stack([centres, ends], axis=1), page.theme.ink, 0.4)
    page.dots(centres, 0.8, page.theme.ink)
    places = ends + outwards * (1 + size / (np.abs(outwards) / reach).max(axis=1, keepdims=True))
    for cell, place in zip(cells, places, strict=True):
        write_label(page, place, setting.texts[cell], size, page.theme.ink)


def write_texts(page: Page, sketch: Sketch, setting: Setting, scale: float, shift: Points, hatched: int = 0) -> None:
    """Writes the texts where they were fitted. `hatched` is a mask of the cells whose text needs a halo."""
    if setting.inside:
        longest = max(len(setting.texts[cell]) for cell in setting.inside)
        typical = scale * float(
            np.median([own.size for cell, own in setting.inside.items() if len(setting.texts[cell]) == longest])
        )
        most = min(typical, max(0.8 * typical, page.size), 1.9 * page.size)
        for cell, (place, size) in setting.inside.items():
            size, halo = min(scale * size, most), bool(hatched >> cell & 1)
            write_label(page, shift + scale * place, setting.texts[cell], size, page.theme.ink, halo)
    if setting.outside:
        _write_outside(page, sketch, setting, scale, shift)
