"""The `countdown` figure: a column of states for each winner, and a bar for the draws."""

import math
from functools import partial

import numpy as np

from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.countdown.scene import Countdown
from plygraph.figures.graphs.geometry import curved_paths, grouped
from plygraph.games.game import Game
from plygraph.support.arrays import Array
from plygraph.support.vocabulary import Vocabulary

_curves = partial(curved_paths, points=14)


class _Columns:
    def __init__(self, layout: Countdown, box: Box, pitch: float, unit: float, middles: Array) -> None:
        self.box, self.pitch, self.unit, self.middles = box, pitch, unit, box.left + box.width * middles
        self.widths = self.unit * np.sqrt(layout.counts)

    def at(self, places: Array) -> Array:
        column, left = places[:, :2].T.astype(int)
        x = self.middles[column] + self.widths[column, left] * (places[:, 2] - 0.5)
        return np.column_stack([x, self.box.bottom - self.pitch * left])

    def side(self, column: int, rows: Array, share: float) -> Array:
        return self.at(np.column_stack([np.full(len(rows), column), rows, np.full(len(rows), share)]))


def _draw_column(page: Page, layout: Countdown, columns: _Columns, column: int, colour: str) -> None:
    rows, thickness = np.flatnonzero(layout.counts[column]), min(0.3 * page.size, 0.3 * columns.pitch)
    lefts, rights = (columns.side(column, rows, share) for share in (0, 1))
    if layout.states is None or layout.edges is None:
        joined = np.flatnonzero(np.diff(rows) == 1)
        sides = [_curves(side[joined + 1], side[joined]) for side in (lefts, rights)]
        page.polygons(np.concatenate([sides[0], sides[1][:, ::-1]], axis=1), page.theme.tint(colour, 0.22))
        page.lines(np.stack([lefts, rights], axis=1), colour, thickness)
        return
    points, own = columns.at(layout.states), layout.states[:, 0] == column
    edges = layout.edges[own[layout.edges[:, 0]]]
    with page.drawing_rows(len(rows)):
        for left, between in grouped(layout.states[edges[:, 0], 1]).items():
            crowding = max(len(between) / (0.25 * columns.widths[column, left - 1 : left + 1].max() + 4), 1)
            width, alpha = max(0.55 * crowding**-0.4, 0.15), max(0.8 * crowding**-0.55, 0.04)
            page.lines(_curves(*points[edges[between].T]), colour, width, alpha=alpha, cap="butt")
    is_solid = layout.counts[column] * thickness > 2.5 * columns.widths[column]
    page.lines(np.stack([lefts, rights], axis=1)[is_solid[rows]], colour, thickness)
    page.dots(points[own & ~is_solid[layout.states[:, 1].astype(int)]], 0.55 * thickness, colour)


def _draw_start(page: Page, point: Array) -> None:
    """Rings the start, and names it just above and to the right."""
    label = point + (0.9 * page.size, -0.75 * page.size)
    label[0] = min(label[0], page.width - 4.2 * page.size)
    page.lines([np.array([point, label])], page.theme.ink, 0.4)
    page.dots(point[None], 0.36 * page.size, page.theme.paper, page.theme.ink, 0.9)
    page.text(label[0] + 0.25 * page.size, label[1], "the start", align="left", halo=True)


def _draw_draws(page: Page, layout: Countdown, columns: _Columns, body: Box, words: Vocabulary) -> None:
    middle, half = columns.box.left + columns.box.width / 2, columns.unit * math.sqrt(layout.draws) / 2
    drawn = words.drawn_states(layout.draws, layout.is_endless)
    page.text(middle, body.top + 0.6 * page.size, drawn, colour=page.theme.muted)
    y = body.top + 2.7 * page.size
    page.lines([np.array([[middle - half, y], [middle + half, y]])], page.theme.draw_edge, 0.3 * page.size)
    if layout.starts_drawn:
        _draw_start(page, np.array([middle, y]))


def draw_countdown(page: Page, game: Game, layout: Countdown, subtitle: str, note: str) -> None:
    theme, size, rows = page.theme, page.size, layout.counts.shape[1]
    winners = "".join(player for player, own in zip("XO", layout.counts, strict=True) if own.any())
    legend = [LegendEntry("line", theme.of(player), f"{player} wins") for player in winners]
    if len(layout.game) > 1:
        played = game.words.perfect_game("O" if layout.game[0, 0] else "X", not layout.starts_drawn)
        legend.append(LegendEntry("line", theme.ink, played))
        if layout.game[-1, 1]:
            page.remark("The black game goes on outside this part.")
    joins = "Lines are the best moves" if layout.states is not None else "Every best move leads to the row below"
    page.remark(game.words.best_moves(joins, winners))
    if rows:
        page.remark("The margins count each row's states, and its width goes as the square root of that count.")
    levels, width = int(page.agreed("rows", rows, max)), page.sheet_width
    pitch = float(np.clip(0.8 * width / max(levels, 1), min(1.05 * size, 1.35 * width / max(levels, 1)), 4 * size))
    head = 4.6 * size if page.agreed("draws", bool(layout.draws), max) else 0
    foot = 0.0
    if levels:
        head, foot = head + 2.4 * size, 2.2 * size
    body = page.open(subtitle, head + pitch * max(levels - 1, 0) + foot, legend, note)
    margin = page.measure(f"{layout.counts.max(initial=0):,}", 0.92 * size) + 0.8 * size
    box = body.inset(3 * size + margin, head, margin, foot)
    is_alone = game.is_puzzle and not layout.counts[1].any()
    middles = np.array([0.5, 0.5] if is_alone else [0.25, 0.75])
    unit = (
        (0.8 if is_alone else 0.47)
        * box.width
        / math.sqrt(max(layout.counts.max(initial=1), layout.draws / (1.4 if is_alone else 4)))
    )
    columns = _Columns(layout, box, box.height / max(levels - 1, 1), page.agreed("unit", unit, min), middles)
    if layout.draws:
        _draw_draws(page, layout, columns, body, game.words)
    if not rows:
        return
    for line, word in enumerate(("moves", "left")):
        page.text(body.left + 1.2 * size, box.top + (line - 2.1) * size, word, 0.85 * size, theme.muted, italic=True)
    labelled = range(0, rows, math.ceil(0.95 * size / max(columns.pitch, 1e-9)) if rows > 1 else 1)
    for left in labelled:
        page.text(
            body.left + 1.7 * size, box.bottom - columns.pitch * left, str(left), 0.92 * size, theme.muted, "right"
        )
    for column, (player, x) in enumerate((("X", box.left - 0.8 * size), ("O", body.right))):
        colour, middle = theme.of(player), columns.middles[column]
        _draw_column(page, layout, columns, column, colour)
        for left in (left for left in labelled if layout.counts[column, left]):
            page.text(
                x, box.bottom - columns.pitch * left, f"{layout.counts[column, left]:,}", 0.92 * size, colour, "right"
            )
        if layout.counts[column, 0]:
            ending = f"{player} has won"
        elif layout.counts[column].any():
            ending = f"{player} wins"
        else:
            ending = ""
        page.text(middle, box.bottom + 1.4 * size, page.wording.get(ending, ending), min(size, box.width / 10), colour)
    points = columns.at(layout.game)
    page.lines(_curves(points[:-1], points[1:]), theme.ink, 0.15 * size)
    if not layout.starts_drawn:
        _draw_start(page, points[0])
