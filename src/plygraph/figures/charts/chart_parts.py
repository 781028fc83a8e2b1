"""Parts of the charts that compare variants: row labels, and bars of random play's outcomes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import Page
from plygraph.games.outcomes import SIGNS
from plygraph.support.phrases import percent
from plygraph.support.vocabulary import vocabulary


def shortened(page: Page, text: str, width: float, size: float) -> str:
    """Returns the text, with its middle cut out if it is too wide."""
    kept, short = len(text), text
    while page.measure(short, size) > width and kept > 2:
        kept -= 1 + kept // 20
        short = f"{text[: kept // 2]}…{text[-(kept - kept // 2) :]}"
    return short


def label_rows(page: Page, box: Box, labels: Sequence[str], share: float = 0.3) -> Box:
    """Writes a label at the left of each row. Returns what is left of the box."""
    width = min(max((page.measure(label, page.size) for label in labels), default=0), share * box.width)
    for row, label in enumerate(labels):
        page.text(
            box.left,
            box.top + (row + 0.5) * box.height / len(labels),
            shortened(page, label, width, page.size),
            align="left",
        )
    return box.inset(left=width + 0.9 * page.size)


def heading(page: Page, x: float, y: float, text: str, align: str = "left") -> None:
    page.text(x, y, text, 0.92 * page.size, page.theme.muted, align, italic=True)


def _block(page: Page, box: Box, value: int, label: str) -> None:
    page.polygons([rectangle(*box)], page.theme.fills[value], page.theme.paper, 0.6)
    if page.measure(label, 0.92 * page.size) + 2 < box.width:
        colour = page.theme.paper if value else page.theme.ink
        page.text(box.left + box.width / 2, box.top + box.height / 2, label, 0.92 * page.size, colour)


def outcome_rows(page: Page, box: Box, rows: Sequence[Mapping[Any, Any]]) -> None:
    """Draws each row's value, a bar of how random play ends, and X's lead in it. Headings go above the box."""
    size, pitch = page.size, box.height / max(len(rows), 1)
    bars = box.inset(left=4.9 * size, right=3.2 * size)
    heading(page, box.left, box.top - 0.7 * size, "perfect play")
    heading(page, bars.left + 0.4 * size, box.top - 0.7 * size, "random play")
    heading(page, box.right, box.top - 0.7 * size, "X − O", "right")
    for i, row in enumerate(rows):
        top, height = box.top + (i + 0.1) * pitch, 0.8 * pitch
        _block(
            page,
            Box(box.left, top, 4.2 * size, height),
            SIGNS[row["value"]],
            vocabulary(bool(row.get("puzzle"))).values[row["value"]],
        )
        if row["p_x"] is None or math.isnan(row["p_x"]):
            heading(page, bars.left + 0.4 * size, top + height / 2, "not worked out")
            continue
        left = bars.left
        for name in ("X", "draw", "O"):
            share = row[f"p_{name.lower()}"]
            _block(page, Box(left, top, share * bars.width, height), SIGNS[name], percent(share))
            left += share * bars.width
        lead = f"{100 * (row['p_x'] - row['p_o']):+.1f}".replace("-", "−")
        page.text(box.right, top + height / 2, "0" if row["p_x"] == row["p_o"] else lead, 0.92 * size, align="right")
