"""The figure of a sweep: who wins each member, and what else is known of it."""

from collections.abc import Iterable, Sequence

import numpy as np

from plygraph.analysis.compare import Row
from plygraph.analysis.value_grids import GridCell, ValueGrid, cell_of, detail_of, sweep_grid
from plygraph.figures.boards import marks
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import Page
from plygraph.figures.charts import chart_parts
from plygraph.figures.charts.grid_chart import draw_grids
from plygraph.figures.charts.number_chart import draw_by_number, swept_number
from plygraph.games.outcomes import SIGNS
from plygraph.support.phrases import count, result
from plygraph.support.vocabulary import vocabulary

_LISTED = 32
_GRID_SHARE, _LEAST_TYPE = 0.8, 5.5  # of the width, for the numbers in a grid; and the points at which they can be read
_LANES = ("X", "draw", "O")
_MEANINGS = {
    "proof": "The word proof marks a game that is too large to count, whose value is from a search.",
    "unchecked": "An unchecked value is from a search whose proof was too large to check in time.",
    "open": "An open game is one that the search did not settle.",
    "cut off": "A game that is cut off stops at its depth, and has no value.",
    "error": "An error is explained in the table.",
}


def _lead(row: Row) -> float:
    return float(row["p_x"] - row["p_o"])


def _swept(row: Row) -> dict[str, str]:
    return {key.removeprefix("sweep_"): str(value) for key, value in row.items() if key.startswith("sweep_")}


def _lanes(page: Page, box: Box, rows: Sequence[Row]) -> None:
    """Draws a histogram of X's lead in random play, for each value."""
    size = page.size
    reach = min(max(np.ceil(10 * max(abs(_lead(row)) for row in rows) + 1e-9) / 10, 0.1), 1.0)
    leads = {value: [_lead(row) for row in rows if row["value"] == value] for value in _LANES}
    box = chart_parts.label_rows(
        page, box.inset(bottom=2.7 * size, right=size), [f"{result(value)}: {len(leads[value]):,}" for value in _LANES]
    )
    edges = np.linspace(-reach, reach, 62)
    counts = {value: np.histogram(np.clip(leads[value], -reach, reach), edges)[0] for value in _LANES}
    tallest, pitch, step = max(int(c.max()) for c in counts.values()), box.height / 3, box.width / 61
    page.lines(
        [np.array([[box.left + box.width / 2, y] for y in (box.top, box.bottom)])], page.theme.muted, 0.8, dotted=True
    )
    for lane, value in enumerate(_LANES):
        base = box.top + (lane + 1) * pitch
        page.lines([np.array([[box.left, base], [box.right, base]])], page.theme.faint, 0.6)
        for i in np.flatnonzero(counts[value]):
            height = max((pitch - 1.2 * size) * counts[value][i] / tallest, 0.8)
            page.polygons(
                [rectangle(box.left + (i + 0.08) * step, base - height, 0.84 * step, height)],
                page.theme.fills[SIGNS[value]],
            )
            label = str(counts[value][i])
            if page.measure(label, 0.75 * size) < step or counts[value][i] == tallest:
                page.text(
                    box.left + (i + 0.5) * step, base - height - 0.45 * size, label, 0.75 * size, page.theme.muted
                )
    for share in (-1, -0.5, 0, 0.5, 1):
        label = f"{100 * share * reach:+.0f}".replace("-", "−") if share else "0"
        page.text(box.left + box.width * (1 + share) / 2, box.bottom + 0.8 * size, label, 0.92 * size, page.theme.muted)
    chart_parts.heading(
        page, box.left + box.width / 2, box.bottom + 2 * size, "X − O in random play, in percentage points", "center"
    )


def _meanings(cells: Iterable[GridCell]) -> list[str]:
    """Returns sentences that explain only the words that these cells hold."""
    shown = {text for cell in cells for text in (cell.word, cell.detail)}
    return [meaning for word, meaning in _MEANINGS.items() if word in shown]


def _detail_meaning(members: Sequence[Row]) -> str:
    meanings = {
        "plies_to_end": "the moves in a shortest solution",
        "grundy": "the nim-value",
        "score": "the score" if any(row.get("puzzle") for row in members) else "the score, X's less O's",
        "lead": "X's lead in random play, in percentage points",
    }
    return meanings[detail_of(members)]


def _as_one_column(members: Sequence[Row]) -> ValueGrid:
    detail = detail_of(members)
    entries = {("; ".join(_swept(row).values()), ""): cell_of(row, detail) for row in members}
    return ValueGrid("", "; ".join(_swept(members[0])), "", entries)


def _draw_grid(page: Page, grid: ValueGrid, members: Sequence[Row], subtitle: str) -> None:
    """Draws the grid. Its numbers are left out if its columns are too narrow for them."""
    numbers = [cell.detail for cell in grid.entries.values() if cell.detail and cell.detail not in _MEANINGS]
    room = _GRID_SHARE * page.inner_width / len(grid.columns)
    notes = _meanings(grid.entries.values())
    if any(page.measure(number, _LEAST_TYPE) > room for number in numbers):
        plain = {
            at: cell if cell.detail in _MEANINGS else cell._replace(detail="") for at, cell in grid.entries.items()
        }
        grid = grid._replace(entries=plain)
    elif numbers:
        notes.insert(0, f"The number under a value is {_detail_meaning(members)}.")
    draw_grids(page, [grid], subtitle, " ".join(notes))


def draw_family(page: Page, members: Sequence[Row]) -> None:
    """Draws a grid for two keys, a chart for one number, and otherwise the members in order of fairness."""
    page.wording = vocabulary(any(row.get("puzzle") for row in members)).legend
    subtitle = f"The value under perfect play of {count(len(members), 'variant')}."
    if any(row.get("grundy") is not None for row in members):
        subtitle += " Where there is a nim-value, X, who moves first, wins unless it is 0."
    if grid := sweep_grid(members):
        _draw_grid(page, grid, members, subtitle)
    elif key := swept_number(members):
        draw_by_number(page, members, key, subtitle, " ".join(_meanings(map(cell_of, members))))
    elif detail_of(members) != "lead":
        _draw_grid(page, _as_one_column(members), members, subtitle)
    else:
        _draw_by_fairness(page, members)


def _draw_by_fairness(page: Page, members: Sequence[Row]) -> None:
    size = page.size
    rows = sorted((row for row in members if row.get("p_x") is not None), key=lambda row: round(abs(_lead(row)), 12))
    listed = rows[:_LISTED]
    draws = sum(row.get("value") == "draw" for row in members)
    subtitle = f"{count(len(members), 'variant')}, with {count(draws, 'draw')} among them under perfect play."
    which = "each member" if len(listed) == len(rows) else f"the {len(listed)} fairest of the {len(rows):,} members"
    note = (
        f"Above: the members with each value, by X's lead in random play. Below: {which}, fairest first."
        if rows
        else ""
    )
    if len(rows) < len(members):
        note += f" Left out: {count(len(members) - len(rows), 'member')} with no count of random play; see the table."
    above = 15.5 * size
    body = page.open(
        subtitle,
        above + 1.35 * size * len(listed) if rows else size,
        marks.value_legend(page.theme, "patch", (1, 0, -1)),
        note,
    )
    if not rows:
        return
    squeeze = body.height / (above + 1.35 * size * len(listed))
    _lanes(page, Box(body.left, body.top, body.width, (above - 2.6 * size) * squeeze), rows)
    table = body.inset(top=above * squeeze)
    box = chart_parts.label_rows(page, table, ["; ".join(_swept(row).values()) for row in listed], 0.45)
    swept = "; ".join(_swept(listed[0]))
    box = box.inset(left=max(min(page.measure(swept, size), 0.45 * table.width) + size - (box.left - table.left), 0))
    chart_parts.heading(
        page, table.left, table.top - 0.7 * size, chart_parts.shortened(page, swept, box.left - table.left, size)
    )
    chart_parts.outcome_rows(page, box, listed)
