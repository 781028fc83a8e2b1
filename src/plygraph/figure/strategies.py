"""The figure that compares the scoring rules, drawn from the table `strategies`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.analysis.strategies import RULE_NAMES
from plygraph.figure import charts, style
from plygraph.figure.box import Box, rectangle
from plygraph.figure.page import LegendEntry, Page
from plygraph.text import phrases

if TYPE_CHECKING:
    import pandas as pd

TITLE = "Three ways to choose a move"
_VARIANTS = 12  # more would not fit a page
_SOUNDNESS: dict[str, style.Colour] = {
    "all": style.tint(style.SERIES[0], 0.3),
    "some": style.SERIES[1],
    "none": style.INK,
}
_RESULTS: dict[str, style.Colour] = {
    "win": style.tint(style.SERIES[3], 0.4),
    "draw": style.EDGE_COLOURS[0],
    "loss": style.SERIES[2],
}
_LEGEND = [
    LegendEntry("patch", _SOUNDNESS["all"], "all top moves keep the value"),
    LegendEntry("patch", _SOUNDNESS["some"], "some do"),
    LegendEntry("patch", _SOUNDNESS["none"], "none does"),
    LegendEntry("patch", _RESULTS["win"], "a win"),
    LegendEntry("patch", _RESULTS["draw"], "a draw"),
    LegendEntry("patch", _RESULTS["loss"], "a loss"),
    LegendEntry("dot", style.INK, "safe"),
    LegendEntry("ring", style.INK, "safe only if ties are broken well"),
]


def _bar(page: Page, box: Box, shares: Sequence[float], colours: Sequence[style.Colour]) -> None:
    """Stacked, with the first share written after it."""
    width = box.width - 2.9 * page.size
    lefts = box.left + width * np.cumsum([0, *shares])
    parts = [rectangle(left, box.top, width * s, box.height) for left, s in zip(lefts, shares, strict=False)]
    page.polygons(parts, colours)
    page.text(box.right, box.top + box.height / 2, phrases.percent(shares[0]), 0.82 * page.size, align="right")


def _columns(box: Box, size: float) -> tuple[Box, float, Box]:
    """For one player: the first bar, the middle of the mark for safety, and the second bar."""
    width = (box.width - 2.6 * size) / 2
    return box._replace(width=width), box.left + box.width / 2, box.inset(left=box.width - width)


def _player(page: Page, box: Box, row: Mapping[Any, Any]) -> None:
    sound, middle, random = _columns(box, page.size)
    y = box.top + box.height / 2
    if row["states"]:
        _bar(page, sound, [row[f"share_{kind}"] for kind in _SOUNDNESS], list(_SOUNDNESS.values()))
    else:
        page.text(sound.left, y, "never moves", 0.82 * page.size, style.MUTED, "left")
    if row["exploitable_best_ties"]:
        page.text(middle, y, "×", colour=style.MUTED)
    else:
        fill = style.PAPER if row["exploitable"] else style.INK
        page.dots(np.array([[middle, y]]), 0.27 * page.size, fill, style.INK, 0.12 * page.size)
    _bar(page, random, [row[f"p_{result}"] for result in _RESULTS], list(_RESULTS.values()))


def _note(table: "pd.DataFrame", names: Sequence[str], left_out: Mapping[str, str]) -> str:
    kinds = sorted(map(str, set(table["symmetry"])))
    omitted = [f"{name} ({reason})" for name, reason in left_out.items()]
    omitted += [f"{len(names) - _VARIANTS} more, which are in the table"] * (len(names) > _VARIANTS)
    return (
        "“+” takes a win or a block first. Top moves: shares of the states in which that player moves"
        + f", under {phrases.listed([phrases.symmetry_kind(kind) for kind in kinds], 'or')}" * bool(kinds)
        + "; the number is for “all”. Safe: no opponent can hold the player below the start's value, so a player "
        "who loses anyway is safe; × is unsafe however ties are broken. Against random play, ties are broken "
        "evenly; the number is the chance of a win." + f" Left out: {phrases.listed(omitted)}." * bool(omitted)
    )


def draw_strategies(page: Page, table: "pd.DataFrame", left_out: Mapping[str, str]) -> None:
    """`left_out` gives the reason for each variant that is not in the table."""
    size, names = page.size, list(dict.fromkeys(table["name"]))
    pitch, head = 1.08 * size, 2.9 * size
    block = (2 * len(RULE_NAMES) + 1.75) * pitch
    body = page.open(
        "Each rule scores the free cells and plays a top-scoring one.",
        head + block * min(len(names), _VARIANTS),
        _LEGEND,
        _note(table, names, left_out),
    )
    area = body.inset(left=max(page.measure(f"{name} +", 0.92 * size) for name in RULE_NAMES.values()) + 1.6 * size)
    width = (area.width - 1.6 * size) / 2
    halves = {"X": area._replace(width=width), "O": area.inset(left=area.width - width)}
    for player, half in halves.items():
        sound, middle, random = _columns(half, size)
        page.text(half.left, half.top + 0.5 * size, f"{player} follows the rule", align="left", weight="bold")
        charts.heading(page, sound.left, half.top + 1.9 * size, "top moves")
        charts.heading(page, middle, half.top + 1.9 * size, "safe", "center")
        charts.heading(page, random.left, half.top + 1.9 * size, "against random play")
    for number, name in enumerate(names[:_VARIANTS]):
        rows, top = table[table["name"] == name].to_dict("records"), body.top + head + number * block
        page.lines([np.array([[body.left, top], [body.right, top]])], style.FAINT, 0.5)
        label = charts.shortened(page, name, 0.6 * body.width, size)
        page.text(body.left, top + 0.8 * pitch, label, align="left", weight="bold")
        value = f"perfect play: {phrases.result(rows[0]['value'])}"
        left = max(area.left, body.left + page.measure(label, size, "bold") + size)
        page.text(left, top + 0.8 * pitch, value, 0.82 * size, style.MUTED, "left")
        for row in rows:
            y = top + (1.45 + 2 * list(RULE_NAMES).index(row["rule"]) + row["win_or_block"]) * pitch
            if row["player"] == "X":
                label = RULE_NAMES[row["rule"]] + " +" * row["win_or_block"]
                page.text(body.left + 0.6 * size, y + 0.39 * pitch, label, 0.92 * size, align="left")
            _player(page, halves[row["player"]]._replace(top=y, height=0.78 * pitch), row)
