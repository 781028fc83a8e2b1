"""The figure that compares the scoring rules, drawn from the table `strategies`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.analysis.scoring_rules import RULE_NAMES
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import Colour, Theme
from plygraph.figures.charts import chart_parts
from plygraph.support import phrases

if TYPE_CHECKING:
    import pandas as pd

TITLE = "Three ways to choose a move"
_VARIANTS = 12  # more would not fit a page


def _soundness_colours(theme: Theme) -> dict[str, Colour]:
    return {"all": theme.tint(theme.series[0], 0.3), "some": theme.series[1], "none": theme.ink}


def _result_colours(theme: Theme) -> dict[str, Colour]:
    return {"win": theme.tint(theme.series[3], 0.4), "draw": theme.draw_edge, "loss": theme.series[2]}


def _legend(theme: Theme) -> list[LegendEntry]:
    soundness = _soundness_colours(theme)
    return [
        LegendEntry("patch", soundness["all"], "all top moves keep the value"),
        LegendEntry("patch", soundness["some"], "some do"),
        LegendEntry("patch", soundness["none"], "none does"),
        *(LegendEntry("patch", colour, f"a {result}") for result, colour in _result_colours(theme).items()),
        LegendEntry("dot", theme.ink, "safe"),
        LegendEntry("ring", theme.ink, "safe only if ties are broken well"),
    ]


def _bar(page: Page, box: Box, shares: Sequence[float], colours: Sequence[Colour]) -> None:
    """Draws a stacked bar, with the first share written after it."""
    width = box.width - 2.9 * page.size
    lefts = box.left + width * np.cumsum([0, *shares])
    parts = [rectangle(left, box.top, width * s, box.height) for left, s in zip(lefts, shares, strict=False)]
    page.polygons(parts, colours)
    page.text(box.right, box.top + box.height / 2, phrases.percent(shares[0]), 0.82 * page.size, align="right")


def _columns(box: Box, size: float) -> tuple[Box, float, Box]:
    """Returns the places of one player's first bar, mark for safety and second bar."""
    width = (box.width - 2.6 * size) / 2
    return box._replace(width=width), box.left + box.width / 2, box.inset(left=box.width - width)


def _player(page: Page, box: Box, row: Mapping[Any, Any]) -> None:
    sound, middle, random = _columns(box, page.size)
    y, soundness, results = box.top + box.height / 2, _soundness_colours(page.theme), _result_colours(page.theme)
    if row["states"]:
        _bar(page, sound, [row[f"share_{kind}"] for kind in soundness], list(soundness.values()))
    else:
        page.text(sound.left, y, "never moves", 0.82 * page.size, page.theme.muted, "left")
    if row["exploitable_best_ties"]:
        page.text(middle, y, "×", colour=page.theme.muted)
    else:
        fill = page.theme.paper if row["exploitable"] else page.theme.ink
        page.dots(np.array([[middle, y]]), 0.27 * page.size, fill, page.theme.ink, 0.12 * page.size)
    _bar(page, random, [row[f"p_{result}"] for result in results], list(results.values()))


def _note(table: "pd.DataFrame", names: Sequence[str], left_out: Mapping[str, str]) -> str:
    kinds = sorted(map(str, set(table["symmetry"])))
    omitted = [f"{name} ({reason})" for name, reason in left_out.items()]
    if len(names) > _VARIANTS:
        omitted.append(f"{len(names) - _VARIANTS} more, which are in the table")
    note = "“+” takes a win or a block first. Top moves: shares of the states in which that player moves"
    if kinds:
        note += f", under {phrases.listed([phrases.symmetry_kind(kind) for kind in kinds], 'or')}"
    note += (
        "; the number is for “all”. Safe: no opponent can hold the player below the start's value, so a player "
        "who loses anyway is safe; × is unsafe however ties are broken. Against random play, ties are broken "
        "evenly; the number is the chance of a win."
    )
    return f"{note} Left out: {phrases.listed(omitted)}." if omitted else note


def draw_strategies(page: Page, table: "pd.DataFrame", left_out: Mapping[str, str]) -> None:
    """Draws how each scoring rule does. `left_out` gives the reason for each variant that is not in the table."""
    size, names = page.size, list(dict.fromkeys(table["name"]))
    pitch, head = 1.08 * size, 2.9 * size
    block = (2 * len(RULE_NAMES) + 1.75) * pitch
    body = page.open(
        "Each rule scores the free cells and plays a top-scoring one.",
        head + block * min(len(names), _VARIANTS),
        _legend(page.theme),
        _note(table, names, left_out),
    )
    area = body.inset(left=max(page.measure(f"{name} +", 0.92 * size) for name in RULE_NAMES.values()) + 1.6 * size)
    width = (area.width - 1.6 * size) / 2
    halves = {"X": area._replace(width=width), "O": area.inset(left=area.width - width)}
    for player, half in halves.items():
        sound, middle, random = _columns(half, size)
        page.text(half.left, half.top + 0.5 * size, f"{player} follows the rule", align="left", weight="bold")
        chart_parts.heading(page, sound.left, half.top + 1.9 * size, "top moves")
        chart_parts.heading(page, middle, half.top + 1.9 * size, "safe", "center")
        chart_parts.heading(page, random.left, half.top + 1.9 * size, "against random play")
    for number, name in enumerate(names[:_VARIANTS]):
        rows, top = table[table["name"] == name].to_dict("records"), body.top + head + number * block
        page.lines([np.array([[body.left, top], [body.right, top]])], page.theme.faint, 0.5)
        label = chart_parts.shortened(page, name, 0.6 * body.width, size)
        page.text(body.left, top + 0.8 * pitch, label, align="left", weight="bold")
        value = f"perfect play: {phrases.result(rows[0]['value'])}"
        left = max(area.left, body.left + page.measure(label, size, "bold") + size)
        page.text(left, top + 0.8 * pitch, value, 0.82 * size, page.theme.muted, "left")
        for row in rows:
            y = top + (1.45 + 2 * list(RULE_NAMES).index(row["rule"]) + row["win_or_block"]) * pitch
            if row["player"] == "X":
                label = RULE_NAMES[row["rule"]] + (" +" if row["win_or_block"] else "")
                page.text(body.left + 0.6 * size, y + 0.39 * pitch, label, 0.92 * size, align="left")
            _player(page, halves[row["player"]]._replace(top=y, height=0.78 * pitch), row)
