"""Draws the edges that go back or sideways, in a colour of their own, and with arrowheads while they are few."""

from collections.abc import Sequence

import numpy as np

from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.layout.returns import back_edge_paths
from plygraph.runtime.arrays import Array

_ARROWED = 150


def back_edges_entry(page: Page, drawn: int) -> list[LegendEntry]:
    return [LegendEntry("line", page.theme.back_edge, "edge back or sideways")] * bool(drawn)


def back_edges_note(drawn: int, count: int) -> str:
    return f" Of those that go back or sideways, an even sample of {drawn:,} is drawn." if drawn < count else ""


def paths_between(page: Page, ends: Array) -> Array:
    """From [edge, end, (x, y)] on the page."""
    return back_edge_paths(ends[:, 0], ends[:, 1], page.size)


def draw_back_edges(page: Page, paths: Sequence[Array] | Array) -> None:
    crowding, colour = max(len(paths) / 25, 1), page.theme.back_edge
    width, alpha = max(0.8 * crowding**-0.33, 0.2), max(0.95 * crowding**-0.3, 0.2)
    page.lines(paths, colour, width, alpha=alpha, cap="butt")
    heads = []
    for path in paths if len(paths) <= _ARROWED else ():
        before, tip = path[[max(round(0.6 * len(path)) - 1, 0), round(0.6 * len(path))]]
        ahead = (2 + 2 * width) * (tip - before) / max(np.hypot(*(tip - before)), 1e-9)
        aside = 0.4 * ahead[::-1] * (1, -1)
        heads.append([tip + ahead / 2, tip - ahead / 2 + aside, tip - ahead / 2 - aside])
    page.polygons(heads, colour, alpha=alpha)
