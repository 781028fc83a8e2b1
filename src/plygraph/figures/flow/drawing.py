"""The flow figure: random play as ribbons, from ply to ply and from value to value."""

import math

import numpy as np

from plygraph.figures.boards import marks
from plygraph.figures.boards.sketch import ease
from plygraph.figures.canvas.box import Box, rectangle
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import Colour
from plygraph.figures.captions import Remark
from plygraph.figures.flow.scene import LANES, Flow
from plygraph.games.game import Game
from plygraph.support.arrays import Array
from plygraph.support.phrases import percent

_GAP = 0.022
_THINNEST_BAR = 0.6  # points
_LEAST_LABEL = 0.6  # of the type size
_ENDS = ("X won", "drawn", "O won")
_OVER = [lane for lane, (_, over) in enumerate(LANES) if over]


def _lefts(shares: Array) -> Array:
    """Returns where each lane starts. The outer lanes keep to the sides, so that finished games run straight down."""
    lefts = np.cumsum(shares) - shares
    return np.asarray((lefts + _GAP * np.array([0, 1, 2, 2, 3, 4])) / (1 + 4 * _GAP))


def _ribbon(box: Box, top: float, bottom: float, share: float) -> Array:
    t = np.linspace(0, 1, 28)
    side = np.column_stack([box.left + box.width * (top + (bottom - top) * ease(t)), box.top + box.height * t])
    return np.concatenate([side, side[::-1] + (box.width * share / (1 + 4 * _GAP), 0)])


def _blunder_tint(page: Page) -> Colour:
    """Returns a colour that is paler than any value, even in greyscale, so that the values carry the picture."""
    return page.theme.tint(page.theme.blunder, 0.2)


def _ribbons(page: Page, box: Box, shares: Array, moves: Array) -> None:
    """Draws the ribbons between two plies."""
    tops = _lefts(shares[0])[:, None] + (np.cumsum(moves, axis=1) - moves) / (1 + 4 * _GAP)
    bottoms = _lefts(shares[1]) + (np.cumsum(moves, axis=0) - moves) / (1 + 4 * _GAP)
    flows = sorted(np.argwhere(moves > 0).tolist(), key=lambda pair: LANES[pair[0]][0] == LANES[pair[1]][0])
    for one, other in flows:
        (value, over), ribbon = (LANES[one], [_ribbon(box, tops[one, other], bottoms[one, other], moves[one, other])])
        colour = page.theme.edges[value]
        if over:
            page.polygons(ribbon, page.theme.tint(colour, 0.09), page.theme.tint(colour, 0.4), 0, hatch="////")
        elif value != LANES[other][0]:
            page.polygons(ribbon, _blunder_tint(page), page.theme.tint(page.theme.blunder_edge, 0.55), 0.25)
        else:
            page.polygons(ribbon, page.theme.tint(colour, 0.85 if value else 0.62), alpha=0.92)


def _bars(page: Page, row: Box, shares: Array, ended: Array) -> None:
    """Draws the bars of one ply, whose middle is at the top of `row`, and which are as thick as that is high."""
    scale, lefts = row.width / (1 + 4 * _GAP), row.left + row.width * _lefts(shares)
    for lane, (value, over) in enumerate(LANES):
        share = ended[lane] if over else shares[lane]
        if share <= 0:
            continue
        left, width = lefts[lane], max(share * scale, 0.4)
        if lane == 0:  # X's earlier wins lie to the left of the new ones
            left += (shares[lane] - share) * scale
        page.polygons([rectangle(left, row.top - row.height / 2, width, row.height)], page.theme.fills[value])
        if over:
            middle = np.array([[left + width / 2, row.top + 0.9 * row.height]])
            marks.stop_bars(page, middle, width / 2, max(0.5 * row.height, _THINNEST_BAR))


def draw_flow(page: Page, game: Game, layout: Flow, subtitle: str, note: str) -> None:
    size, rows = page.size, len(layout.plies)
    ended = np.diff(layout.shares, axis=0, prepend=0)
    legend = marks.value_legend(
        page.theme,
        "patch",
        (value for (value, _), share in zip(LANES, layout.shares.max(axis=0), strict=True) if share),
    )
    changes = np.array([[one[0] != other[0] for other in LANES] for one in LANES])
    if layout.moves[:, changes].any():
        legend.append(LegendEntry("outlined", _blunder_tint(page), "blunder"))
    if ended[:, _OVER].any():
        legend.append(marks.game_over_entry(page.theme))
    if ended[:-1, _OVER].any():
        legend.append(LegendEntry("hatched", page.theme.muted, "ended earlier"))
    first, last = page.agreed("first ply", layout.plies[0], min), int(page.agreed("last ply", layout.plies[-1], max))
    pitch = page.row_pitch(int(last - first), 0.8, 0.14)
    above, words = pitch * (layout.plies[0] - first), {word: page.wording.get(word, word) for word in _ENDS}
    summed = 1 if pitch >= _LEAST_LABEL * size else math.ceil(0.9 * size / pitch)  # plies to a number in the margins
    when = "at each ply" if summed == 1 else f"in the {summed} plies from each label"
    indent = max(len(str(last)) - 2, 0) * 0.5 * size
    page.remarks[:0] = [
        Remark("Width is the share of random games; colour is the value under perfect play."),
        Remark(f"The margins give the share that ends {when}.", is_particular=summed > 1),
    ]
    body = page.open(subtitle, above + pitch * (rows - 1) + 5 * size, legend, note)
    box = body.inset(left=5.4 * size + indent, top=2 * size + above, right=3.4 * size, bottom=3 * size)
    pitch, thickness = (box.height / (rows - 1) if rows > 1 else pitch), min(0.4 * size, 0.7 * pitch)

    columns = ((0, box.left - 0.5 * size, "right", words["X won"]), (5, box.right + 0.5 * size, "left", words["O won"]))
    plies_end = body.left + 1.3 * size + indent
    page.text(plies_end, body.top + 0.5 * size, "ply", 0.92 * size, page.theme.muted, "right", italic=True)
    for _, x, align, heading in columns:
        page.text(x, body.top + 0.5 * size, heading, 0.92 * size, page.theme.muted, align, italic=True)
    with page.drawing_rows(rows):
        for layer, moves in enumerate(layout.moves):
            between = Box(box.left, box.top + layer * pitch, box.width, pitch)
            _ribbons(page, between, layout.shares[layer : layer + 2], moves)
    with page.drawing_rows(rows):
        for layer, shares in enumerate(layout.shares):
            _bars(page, Box(box.left, box.top + layer * pitch, box.width, thickness), shares, ended[layer])
    for layer in range(0, rows, summed if summed > 1 else math.ceil(0.9 * size / pitch)):
        y = box.top + layer * pitch
        page.text(plies_end, y, str(layout.plies[layer]), 0.92 * size, page.theme.muted, "right")
    for layer in range(0, rows, summed):
        for lane, x, align, _ in columns:
            if (share := ended[layer : layer + summed, lane].sum()) > 0:
                y = box.top + layer * pitch
                page.text(x, y, percent(share), min(0.92 * size, summed * pitch), page.theme.ink, align)

    scale, totals = box.width / (1 + 4 * _GAP), layout.shares[-1].round(12)
    going = float(sum(share for share, (_, over) in zip(totals, LANES, strict=True) if not over))
    middle = f"{words['drawn']} {percent(totals[3])}"
    if going > 0:
        middle += f", still going {percent(going)}"
    texts = (f"{words['X won']} {percent(totals[0])}", middle, f"{words['O won']} {percent(totals[5])}")
    left, right = box.left - 3 * size, box.right + 3 * size
    size = min(size, size * (right - left) / (sum(page.measure(text, size, "bold") for text in texts) + 2 * size))
    room = [page.measure(text, size, "bold") for text in texts]
    centre = box.left + box.width * _lefts(totals)[3] + scale * totals[3] / 2
    centre = min(max(centre, left + room[0] + room[1] / 2 + size), right - room[2] - room[1] / 2 - size)
    for text, x, align in zip(texts, (left, centre, right), ("left", "center", "right"), strict=True):
        page.text(x, box.bottom + 2 * size, text, size, align=align, weight="bold")
