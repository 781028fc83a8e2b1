"""The figures that set variants side by side, drawn from the tables `stats` and `plies`."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from plygraph.analysis.compare import SHOWN_MEASURES
from plygraph.figures.boards import marks
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import Page
from plygraph.figures.charts import chart_parts
from plygraph.figures.graphs.icons import spaced
from plygraph.support import phrases

if TYPE_CHECKING:
    import pandas as pd

_DASHES = ("solid", (0, (4, 1.5)), (0, (1, 1.4)), (0, (5, 1.5, 1, 1.5)))


def _solved(stats: "pd.DataFrame") -> tuple["pd.DataFrame", str]:
    complete = stats["complete"].astype(bool)
    cut = phrases.listed(stats["name"][~complete].tolist())
    return stats[complete], f" Left out, as 'depth' leaves them unsolved: {cut}." if cut else ""


def _symmetry(stats: "pd.DataFrame") -> str:
    kinds = stats.groupby("symmetry", observed=True)["name"].apply(list)
    if len(kinds) == 1:
        return phrases.symmetry_kind(str(kinds.index[0]))
    each = (f"{phrases.symmetry_kind(str(kind))} ({', '.join(names)})" for kind, names in kinds.items())
    return "unlike groups: " + "; ".join(each)


def draw_ties(page: Page, stats: "pd.DataFrame", _: "pd.DataFrame") -> None:
    stats, left_out = _solved(stats)
    size = page.size
    note = (
        "Each column is the share of draws among different things. "
        f"Endings are counted under {_symmetry(stats)}; the others don't depend on symmetry.{left_out}"
    )
    shares = stats[[f"tie_fraction_{unit}" for unit in phrases.TIE_FRACTIONS]]
    if shares.isna().to_numpy().any():
        note += " A dash is a share that has no meaning or is not known, as in a game whose play may never end."
    head = (2.6 if page.width > 330 else 3.7) * size
    body = page.open("How often a game is drawn depends on what is counted.", head + 1.7 * size * len(stats), note=note)
    box = chart_parts.label_rows(page, body.inset(top=head), stats["name"].tolist(), 0.25)
    width = box.width / len(phrases.TIE_FRACTIONS)
    most = shares.fillna(0).to_numpy().max(initial=0) or 1
    for column, (unit, counted) in enumerate(phrases.TIE_FRACTIONS.items()):
        left = box.left + column * width
        for i, line in enumerate(reversed(page.wrap(f"of {counted}", width - size / 2, 0.92 * size))):
            chart_parts.heading(page, left, box.top - (0.8 + 1.1 * i) * size, line)
        page.lines([np.array([[left, box.top], [left, box.bottom]])], page.theme.muted, 0.5)
        for row, share in enumerate(stats[f"tie_fraction_{unit}"]):
            y, length = box.top + (row + 0.5) * box.height / len(stats), share / most * (width - 3.4 * size)
            if math.isnan(share):
                page.text(left + 0.3 * size, y, "–", 0.92 * size, align="left")
                continue
            page.polygons([rectangle(left, y - 0.55 * size, length, 1.1 * size)], page.theme.edges[0])
            page.text(left + length + 0.3 * size, y, phrases.percent(share), 0.92 * size, align="left")


def draw_outcomes(page: Page, stats: "pd.DataFrame", _: "pd.DataFrame") -> None:
    stats, left_out = _solved(stats)
    note = f"In random play each legal move is equally likely. X − O is X's lead, in percentage points.{left_out}"
    height = (1.6 + 1.9 * len(stats)) * page.size
    body = page.open(
        "Who wins when both play perfectly, and when neither thinks.",
        height,
        marks.value_legend(page.theme, "patch", (1, 0, -1)),
        note,
    )
    box = chart_parts.label_rows(page, body.inset(top=1.6 * page.size), stats["name"].tolist(), 0.25)
    chart_parts.outcome_rows(page, box, stats.to_dict("records"))


def draw_measures(page: Page, stats: "pd.DataFrame", _: "pd.DataFrame") -> None:
    stats, left_out = _solved(stats)
    size, columns = page.size, list(SHOWN_MEASURES.items())
    note = (
        "Essential states are positions with different game trees, on a log scale. The next three are of random play: "
        "the moves in a game, the legal moves at a turn, and the share of moves that are blunders. Foresight is how "
        "many moves ahead a player must look to be sure of the game's value. The last is the share of draws between "
        f"two players who only take wins and avoid losses within a move. None depends on symmetry.{left_out}"
    )
    if stats[[*SHOWN_MEASURES]].isna().to_numpy().any():
        note += " A dash is a measure that has no meaning or is not known."
    foresight = stats[["foresight_x", "foresight_o"]].fillna(0).to_numpy(float).max(initial=0)
    across = 4 if page.width > 330 else 2
    bands, band = [columns[i : i + across] for i in range(0, len(columns), across)], (2.4 + 1.5 * len(stats)) * size
    body = page.open("What each game is like to play.", band * len(bands), note=note)
    for number, shown in enumerate(bands):
        rows = Box(body.left, body.top + number * band + 1.7 * size, body.width, band - 2.4 * size)
        box = chart_parts.label_rows(page, rows, stats["name"].tolist(), 0.25)
        for column, (key, heading) in enumerate(shown):
            values, left = stats[key].astype(float).to_numpy(), box.left + column * box.width / across
            texts = [_measure_text(key, value) for value in values.tolist()]
            lengths = np.nan_to_num(np.log(values) if key == "essential_states" else values)
            most = max(lengths.max(initial=0), foresight if key.startswith("foresight") else 0)
            room = box.width / across - max((page.measure(text, 0.92 * size) for text in texts), default=0) - 1.2 * size
            chart_parts.heading(page, left, box.top - 0.8 * size, heading)
            page.lines([np.array([[left, box.top], [left, box.bottom]])], page.theme.muted, 0.5)
            for row, (length, text) in enumerate(zip(room * lengths / (most if most > 0 else 1), texts, strict=True)):
                y = box.top + (row + 0.5) * box.height / len(stats)
                page.polygons([rectangle(left, y - 0.5 * size, length, size)], page.theme.edges[0])
                page.text(left + length + 0.3 * size, y, text, 0.92 * size, align="left")


def _measure_text(key: str, value: float) -> str:
    if math.isnan(value):
        return "–"
    return (
        phrases.percent(value)
        if key in ("blunder_rate", "p_draw_lookahead")
        else f"{value:,.{1 if 'mean' in key else 0}f}"
    )


def draw_states_by_ply(page: Page, stats: "pd.DataFrame", plies: "pd.DataFrame") -> None:
    size = page.size
    height = max(0.58 * page.inner_width, (1.3 * len(stats) + 5) * size)
    body = page.open(
        "States at each ply, on a logarithmic scale.",
        height,
        note=f"States are counted under {_symmetry(stats)}. Each name has its group's order in brackets.",
    )
    decades = max(1, math.ceil(math.log10(plies["states"].max())))
    labels = {
        row.name: chart_parts.shortened(page, str(row.name), 0.2 * body.width, size)
        + ("" if row.symmetry == "canonical" else f" ({row.symmetry_order:,.0f})")
        for row in stats.itertuples()
    }
    right = max(page.measure(label, size) for label in labels.values()) + 3.2 * size
    box = body.inset(page.measure(f"{10**decades:,}", size) + 0.6 * size, 1.8 * size, right, 2.6 * size)
    last = max(int(plies["ply"].max()), 1)
    _axes(page, box, decades, last)

    curves = {name: plies.loc[plies["name"] == name, ["ply", "states"]].to_numpy(float) for name in labels}
    order = sorted(curves, key=lambda name: -curves[name][:, 1].max())
    peaks = box.bottom - box.height * np.log10([curves[name][:, 1].max() for name in order]) / decades
    heights = spaced(peaks, 1.25 * size, box.top, box.bottom)
    for i, name in enumerate(labels):
        ply, states = curves[name].T
        points = np.column_stack(
            [box.left + box.width * ply / last, box.bottom - box.height * np.log10(states) / decades]
        )
        y = heights[order.index(name)]
        sample = np.array([[box.right + 0.7 * size, y], [box.right + 2.8 * size, y]])
        colour = page.theme.series[i % len(page.theme.series)]
        page.lines([points, sample], colour, 0.16 * size, cap="butt", dashes=_DASHES[i % len(_DASHES)])
        page.dots(points, 0.17 * size, colour)
        page.text(box.right + 3.2 * size, y, labels[name], align="left")


def _axes(page: Page, box: Box, decades: int, last: int) -> None:
    size = page.size
    for decade in range(decades + 1):
        y = box.bottom - box.height * decade / decades
        page.lines([np.array([[box.left, y], [box.right, y]])], page.theme.faint, 0.5)
        page.text(box.left - 0.6 * size, y, f"{10**decade:,}", 0.92 * size, page.theme.muted, "right")
    for ply in range(0, last + 1, math.ceil(1.8 * size * last / box.width)):
        page.text(box.left + box.width * ply / last, box.bottom + size, str(ply), 0.92 * size, page.theme.muted)
    chart_parts.heading(page, box.left - 0.6 * size, box.top - 1.3 * size, "states", "right")
    chart_parts.heading(page, box.left + box.width / 2, box.bottom + 2.1 * size, "ply", "center")


FIGURES: dict[str, tuple[str, Callable[[Page, "pd.DataFrame", "pd.DataFrame"], None]]] = {
    "ties": ("Four tie fractions", draw_ties),
    "outcomes": ("Perfect and random play", draw_outcomes),
    "states-by-ply": ("The size of each game", draw_states_by_ply),
    "measures": ("Measures of play", draw_measures),
}
