"""The figure of a sweep over one number: a strip of who wins, and above it bars for what else is known."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from plygraph.analysis.compare import SWEPT, Row, swept_columns
from plygraph.analysis.value_grids import cell_of
from plygraph.figures.boards import marks
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import Page
from plygraph.figures.charts import chart_parts
from plygraph.figures.charts.grid_chart import draw_cell
from plygraph.games.outcomes import SIGNS
from plygraph.support.phrases import signed

# These lengths are in type sizes.
_PANEL, _HEADING, _STRIP, _AXIS = 9.0, 2.6, 1.7, 2.9
_WIDEST_MEMBER = 7.0
_LEAST_TYPE = 5.5  # points


class _Panel(NamedTuple):
    heading: str
    numbers: list[float | None]  # for each member
    text: Callable[[float], str]


def swept_number(members: Sequence[Row]) -> str | None:
    """Returns the one column of swept values, if there is just one and it holds numbers."""
    keys = list(swept_columns(members))
    is_number = len(keys) == 1 and all(type(row[keys[0]]) in (int, float) for row in members)
    return keys[0] if is_number else None


def _lead(row: Row) -> float | None:
    return None if row.get("p_x") is None else 100 * (row["p_x"] - row["p_o"])


def _panels(rows: Sequence[Row]) -> list[_Panel]:
    """Returns a panel of nim-values, or of scores, or else of what every game has."""

    def column(key: str) -> list[float | None]:
        return [row.get(key) for row in rows]

    whole = "{:,}".format
    is_puzzle = any(row.get("puzzle") for row in rows)
    scores = _Panel("score" if is_puzzle else "score: X's less O's", column("score"), lambda n: signed(n, digits=3))
    special = [_Panel("nim-value", column("grundy"), whole), scores]
    if is_puzzle:
        lengths = [row["plies_to_end"] if row.get("value") == "X" else None for row in rows]
        usual = [_Panel("moves in a shortest solution", lengths, whole)]
    else:
        leads = _Panel("X − O in random play, in percentage points", [*map(_lead, rows)], lambda n: signed(round(n, 1)))
        usual = [_Panel("moves in a perfect game", column("plies_to_end"), whole), leads]
    known = [[panel for panel in some if any(n is not None for n in panel.numbers)] for some in (special, usual)]
    return known[0] or known[1]


def _draw_bars(page: Page, box: Box, panel: _Panel, rows: Sequence[Row]) -> None:
    """Draws a bar for each member. Each has its number if there is room, and otherwise the extremes are marked."""
    size, pitch = page.size, box.width / len(rows)
    known = {place: number for place, number in enumerate(panel.numbers) if number is not None}
    low, high = min(0, *known.values()), max(0, *known.values())
    texts = {place: panel.text(number) for place, number in known.items()}
    type_size = min(0.92 * size, size * 0.9 * pitch / max(page.measure(text, size) for text in texts.values()))
    chart_parts.heading(page, box.left, box.top - 1.7 * size, panel.heading)
    unit = (box.height - (1.2 * size if low else 0)) / ((high - low) or 1)
    base = box.top + high * unit if high or low else box.bottom
    for level in {low, high} - {0} if type_size < _LEAST_TYPE else ():
        y = base - level * unit
        page.lines([np.array([[box.left, y], [box.right, y]])], page.theme.faint, 0.5)
        page.text(box.right, y - math.copysign(0.6 * size, level), panel.text(level), 0.92 * size, align="right")
    page.lines([np.array([[box.left, base], [box.right, base]])], page.theme.muted, 0.5)
    bars = [
        rectangle(box.left + (place + 0.1) * pitch, base - max(n, 0) * unit, 0.8 * pitch, abs(n) * unit)
        for place, n in known.items()
    ]
    page.polygons(bars, [page.theme.fills[SIGNS[rows[place]["value"]]] for place in known])
    for place, number in known.items() if type_size >= _LEAST_TYPE else ():
        y = base - number * unit + (0.7 if number < 0 else -0.6) * size
        page.text(box.left + (place + 0.5) * pitch, y, texts[place], type_size)


def _draw_strip(page: Page, box: Box, rows: Sequence[Row], key: str) -> None:
    size, pitch = page.size, box.width / len(rows)
    for place, cell in enumerate(map(cell_of, rows)):
        own = Box(box.left + place * pitch, box.top, pitch, box.height)
        word = cell.word if cell.detail not in ("proof", "unchecked") else f"{cell.word} ({cell.detail})"
        if page.measure(word, _LEAST_TYPE) < 0.9 * pitch:
            draw_cell(page, cell._replace(word=word, detail=""), own)
        else:
            fill = page.theme.fills[SIGNS[cell.value]] if cell.value else page.theme.paper
            page.polygons([rectangle(*own)], fill, page.theme.paper if cell.value else page.theme.faint, 0.05 * pitch)
    labels = [f"{row[key]:,}".replace("-", "−") for row in rows]
    room = max(page.measure(label, 0.92 * size) for label in labels) + 0.4 * size
    step = next(n * 10**power for power in itertools.count() for n in (1, 2, 5) if n * 10**power * pitch >= room)
    first = next((place for place, row in enumerate(rows[:step]) if not row[key] % step), 0)
    for place in range(first, len(rows), step):
        page.text(box.left + (place + 0.5) * pitch, box.bottom + 0.8 * size, labels[place], 0.92 * size)
    chart_parts.heading(page, box.left + box.width / 2, box.bottom + 2.1 * size, key.removeprefix(SWEPT), "center")


def draw_by_number(page: Page, members: Sequence[Row], key: str, subtitle: str, note: str) -> None:
    rows, size = sorted(members, key=lambda row: row[key]), page.size
    panels = _panels(rows)
    height = (len(panels) * (_HEADING + _PANEL) + 0.6 + _STRIP + _AXIS) * size
    legend = marks.value_legend(page.theme, "patch", {SIGNS[row["value"]] for row in rows if row.get("value")})
    body = page.open(subtitle, height, legend, note)
    width, unit = min(body.width, _WIDEST_MEMBER * size * len(rows)), size * body.height / height
    for number, panel in enumerate(panels):
        top = body.top + (number * (_HEADING + _PANEL) + _HEADING) * unit
        _draw_bars(page, Box(body.left, top, width, _PANEL * unit), panel, rows)
    _draw_strip(page, Box(body.left, body.bottom - (_STRIP + _AXIS) * unit, width, _STRIP * unit), rows, key)
