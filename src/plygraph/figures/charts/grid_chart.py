"""Grids of values, side by side."""

from collections.abc import Sequence

from plygraph.analysis.value_grids import ValueGrid
from plygraph.figures.boards import marks
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import Page
from plygraph.figures.charts import chart_parts
from plygraph.games.outcomes import SIGNS


def _draw_grid(page: Page, grid: ValueGrid, box: Box, labels: float, pitch: float) -> None:
    size, theme, rows, columns = page.size, page.theme, grid.rows, grid.columns
    width, left = (box.width - labels) / len(columns), box.left + labels
    page.text(box.left, box.top + 0.6 * size, grid.heading, align="left", weight="bold")
    chart_parts.heading(page, left + (box.width - labels) / 2, box.top + 0.6 * size, grid.across, "center")
    chart_parts.heading(page, box.left, box.top + 1.9 * size, grid.down)
    top = box.top + 2.6 * size
    for i, column in enumerate(columns):
        page.text(left + (i + 0.5) * width, top - 0.7 * size, chart_parts.shortened(page, column, 0.95 * width, size))
    for i, row in enumerate(rows):
        page.text(
            box.left, top + (i + 0.5) * pitch, chart_parts.shortened(page, row, labels - 0.5 * size, size), align="left"
        )
    for (row, column), (value, word, detail) in grid.entries.items():
        x, y = left + columns.index(column) * width, top + rows.index(row) * pitch
        fill = theme.fills[SIGNS[value]] if value else theme.paper
        page.polygons(
            [rectangle(x + 0.6, y + 0.6, width - 1.2, pitch - 1.2)], fill, fill if value else theme.faint, 0.5
        )
        ink = theme.paper if value in ("X", "O") else theme.ink if value else theme.muted
        texts = [(word, size), (detail, 0.82 * size)][: 1 + bool(detail)]
        for line, (text, large) in enumerate(texts):
            fitting = min(large, large * 0.9 * width / max(page.measure(text, large), 1))
            page.text(x + width / 2, y + pitch / 2 + size * (line - (len(texts) - 1) / 2), text, fitting, ink)


def draw_grids(page: Page, grids: Sequence[ValueGrid], subtitle: str, note: str) -> None:
    size = page.size
    pitch = size * (2.5 if any(entry.detail for grid in grids for entry in grid.entries.values()) else 1.6)
    placed: list[tuple[ValueGrid, Box, float]] = []
    x = y = height = 0.0
    for grid in grids:
        labels = max(page.measure(text, size, "bold") for text in (*grid.rows, grid.down, grid.heading)) + size
        labels = min(labels, 0.45 * page.inner_width)
        column = max(3.7 * size, *(page.measure(text, size) + size for text in grid.columns))
        width = min(labels + column * len(grid.columns) * (1.8 if len(grids) == 1 else 1), page.inner_width)
        if x + width > page.inner_width:
            x, y = 0, height + size
        placed.append((grid, Box(x, y, width, 2.6 * size + pitch * len(grid.rows)), labels))
        x, height = x + width + 1.6 * size, max(height, placed[-1][1].bottom)
    values = {SIGNS[entry.value] for grid in grids for entry in grid.entries.values() if entry.value}
    body = page.open(subtitle, height, marks.value_legend(page.theme, "patch", values), note)
    for grid, box, labels in placed:
        _draw_grid(page, grid, box._replace(left=body.left + box.left, top=body.top + box.top), labels, pitch)
