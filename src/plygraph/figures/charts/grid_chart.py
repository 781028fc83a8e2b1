"""Grids of values, side by side."""

from collections.abc import Sequence

from plygraph.analysis.value_grids import GridCell, ValueGrid
from plygraph.figures.boards import marks
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import Page
from plygraph.figures.charts import chart_parts
from plygraph.games.outcomes import SIGNS

# These lengths are in type sizes.
_HEAD_HEIGHT = 2.6  # of the headings above a grid's first row
_ONE_LINE_ROW, _TWO_LINE_ROW = 1.6, 2.5
_LEAST_COLUMN_WIDTH = 3.7
_GRID_GAP = 1.6  # between grids that are side by side
_DETAIL_SIZE = 0.82

_MOST_LABEL_SHARE = 0.45  # of the page's width, for the labels of the rows
_LONE_STRETCH = 1.8  # a grid that has the page to itself has wider columns


def draw_cell(page: Page, cell: GridCell, box: Box) -> None:
    """Draws a cell in the colour of its value, or only in outline if it has none."""
    size, theme = page.size, page.theme
    if cell.value:
        fill = outline = theme.fills[SIGNS[cell.value]]
        ink = theme.paper if cell.value in ("X", "O") else theme.ink
    else:
        fill, outline, ink = theme.paper, theme.faint, theme.muted
    page.polygons([rectangle(box.left + 0.6, box.top + 0.6, box.width - 1.2, box.height - 1.2)], fill, outline, 0.5)
    texts = [(cell.word, size)]
    if cell.detail:
        texts.append((cell.detail, _DETAIL_SIZE * size))
    for line, (text, full_size) in enumerate(texts):
        fitting_size = min(full_size, full_size * 0.9 * box.width / max(page.measure(text, full_size), 1))
        y = box.top + box.height / 2 + size * (line - (len(texts) - 1) / 2)
        page.text(box.left + box.width / 2, y, text, fitting_size, ink)


def _draw_grid(page: Page, grid: ValueGrid, box: Box, label_width: float, row_height: float) -> None:
    size, rows, columns = page.size, grid.rows, grid.columns
    left, top = box.left + label_width, box.top + _HEAD_HEIGHT * size  # of the first cell
    column_width = (box.width - label_width) / len(columns)
    page.text(box.left, box.top + 0.6 * size, grid.heading, align="left", weight="bold")
    chart_parts.heading(page, left + (box.width - label_width) / 2, box.top + 0.6 * size, grid.across, "center")
    chart_parts.heading(page, box.left, box.top + 1.9 * size, grid.down)
    for i, column in enumerate(columns):
        label_size = min(size, 0.7 * column_width) if column.isdigit() else size
        label = column if column.isdigit() else chart_parts.shortened(page, column, 0.95 * column_width, size)
        page.text(left + (i + 0.5) * column_width, top - 0.7 * size, label, label_size)
    for i, row in enumerate(rows):
        label = chart_parts.shortened(page, row, label_width - 0.5 * size, size)
        page.text(box.left, top + (i + 0.5) * row_height, label, align="left")
    for (row, column), cell in grid.entries.items():
        x, y = left + columns.index(column) * column_width, top + rows.index(row) * row_height
        draw_cell(page, cell, Box(x, y, column_width, row_height))


def draw_grids(page: Page, grids: Sequence[ValueGrid], subtitle: str, note: str) -> None:
    """Draws the grids from left to right, and goes on below when the next one would not fit."""
    size = page.size
    cells = [cell for grid in grids for cell in grid.entries.values()]
    row_height = size * (_TWO_LINE_ROW if any(cell.detail for cell in cells) else _ONE_LINE_ROW)
    stretch = _LONE_STRETCH if len(grids) == 1 else 1
    placed: list[tuple[ValueGrid, Box, float]] = []
    x = y = height = 0.0
    for grid in grids:
        label_width = max(page.measure(text, size, "bold") for text in (*grid.rows, grid.down, grid.heading)) + size
        label_width = min(label_width, _MOST_LABEL_SHARE * page.inner_width)
        column_width = max(_LEAST_COLUMN_WIDTH * size, *(page.measure(text, size) + size for text in grid.columns))
        width = min(label_width + column_width * len(grid.columns) * stretch, page.inner_width)
        if x + width > page.inner_width:
            x, y = 0, height + size
        box = Box(x, y, width, _HEAD_HEIGHT * size + row_height * len(grid.rows))
        placed.append((grid, box, label_width))
        x, height = x + width + _GRID_GAP * size, max(height, box.bottom)
    values = {SIGNS[cell.value] for cell in cells if cell.value}
    body = page.open(subtitle, height, marks.value_legend(page.theme, "patch", values), note)
    for grid, box, label_width in placed:
        _draw_grid(page, grid, box._replace(left=body.left + box.left, top=body.top + box.top), label_width, row_height)
