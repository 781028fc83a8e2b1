"""The `strategy` figure: an argument as a tree of boards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plygraph.figure.boards.diagrams import draw_case
from plygraph.figure.canvas.box import Box
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.game.outcomes import opponent
from plygraph.game.presenter import Presenter
from plygraph.game.rules import Game
from plygraph.layout.board import sketch_of
from plygraph.layout.case_tree import Placed, columns_wanted, place_tree
from plygraph.proof.argument import words
from plygraph.proof.argument.cases import Half
from plygraph.text.phrases import count, listed

_LEAST_MARK, _LEAST_COLUMN = 4.4, 58  # points: a typical mark's radius, and a column with room for its caption
_TALLEST = 630  # points, for the boards of a figure that is to fit a page
_CAPTION = 0.88  # of the page's size of type

_ENDINGS = {
    "won": "the game is won",
    "over": "play ends",
    "cornered": "every reply loses",
    "at-once": "loses at once",
    "harmless": "no danger left",
    "ahead": "too far ahead",
    "pairing": "a pairing",
    "follow-up": "follow up",
    "stolen": "then as above",
}


class _Tree(NamedTuple):
    half: Half
    heading: str
    placed: Sequence[Placed]
    captions: list[list[str]]
    tops: list[float]  # of each row, and then the bottom of the last


def _caption(game: Game, half: Half, placed: Placed) -> list[str]:
    """The reply, and then how the case ends."""
    case, plan, other = placed.case, placed.case.plan, opponent(half.claim.holder)
    reply = ""
    if case.replies:
        named = listed([game.move_names[move] for move in case.replies], "or")
        where = "elsewhere" if case.any_other else f"at {named}" if len(case.replies) < 4 else "in the shade"
        reply = f"{case.label}. {other} {where}{'*' * bool(case.mirrored)}"
    if placed.hidden or plan.rest:
        ending = f"{count(placed.hidden or plan.rest, 'case')} {'more' if case.children else 'follow'}"
    elif case.weights:
        ending = f"weight {words.total_weight(case)}"
    else:
        ending = f"as {case.cites.partition(',')[0]}" if case.cites else _ENDINGS.get(plan.ending, "")
    return [reply, "two threats" if plan.threats else ending]


def _height(trees: Sequence[_Tree]) -> float:
    return max((tree.tops[-1] for tree in trees), default=1)


def _legend(page: Page, game: Game, trees: Sequence[_Tree]) -> tuple[list[LegendEntry], str]:
    theme, shown = page.theme, [(tree.half.claim.holder, each.case) for tree in trees for each in tree.placed]
    legend = [LegendEntry("dot", theme.x, "X"), LegendEntry("ring", theme.o, "O")][: 1 if game.marks == "shared" else 2]
    notes = [
        "A disc is a move, with its number in the game."
        if game.marks == "own"
        else "A disc is a mark, with the number of its move."
    ]
    for holder, case in shown:
        other = opponent(holder)
        entries = [
            (len(case.replies) > 1, LegendEntry("patch", theme.tint(theme.of(other), 0.3), f"{other} plays here")),
            (
                case.plan.threats or case.plan.ending == "won",
                LegendEntry("line", theme.ink, "threat, or finished line"),
            ),
            (case.plan.pairs, LegendEntry("line", theme.of(holder), f"pair: {holder} answers one end with the other")),
            (case.weights, LegendEntry("thin", theme.of(other), f"line left to {other}" + " in time" * game.cut_short)),
            (game.banned and not case.before.ply, LegendEntry("hatched", theme.muted, "banned opening")),
        ]
        legend += [entry for wanted, entry in entries if wanted and entry not in legend]
    if any(len(case.plan.moves) > 1 for _, case in shown):
        notes.append("Within a board, the opponent's later moves are forced.")
    if any(case.mirrored for _, case in shown):
        notes.append("* Or a symmetric move.")
    if any(case.weights for _, case in shown):
        notes.append("A weight under 1 is a defence (Erdős and Selfridge).")
    if any(each.hidden or each.case.plan.rest for tree in trees for each in tree.placed):
        notes.append("Deeper cases are left out.")
    return legend, " ".join(notes)


def draw_halves(page: Page, presenter: Presenter, halves: Sequence[tuple[str, Half]], subtitle: str, note: str) -> None:
    """Each half of an argument, under its heading."""
    game = presenter.game
    sketch, size = sketch_of(game), _CAPTION * page.size
    least = max(_LEAST_COLUMN, 1.14 * _LEAST_MARK / sketch.mark_share * sketch.extent[0])
    wanted = max([1, *(columns_wanted(half.first) for _, half in halves)])
    most = max(int(page.inner_width / least), 3 if least < 0.5 * page.inner_width else 2)
    # Two halves of one board each stand side by side, if they can be read so.
    abreast = wanted == 1 and len(halves) == 2 and page.inner_width > 1.5 * least

    def arranged(columns: int, levels: int, rows: int) -> tuple[list[_Tree], float, float]:
        pitch = page.inner_width / max(columns, 2 if abreast or page.width > 300 else 1.1)
        board = min(0.86 * pitch * sketch.extent[1] / sketch.extent[0], 1.2 * pitch)
        trees, y = [], 0.0
        for heading, half in halves:
            placed = place_tree(half.first, columns, levels, rows)
            captions = [
                [line for text in _caption(game, half, each) for line in page.wrap(text, 0.96 * pitch, size)]
                for each in placed
            ]
            tops = [y + 1.5 * page.size * bool(heading)]
            for row in range(max(each.row for each in placed) + 1):
                lines = max(len(caption) for each, caption in zip(placed, captions, strict=True) if each.row == row)
                tops.append(tops[-1] + 1.3 * size + board + (1.15 * lines + 0.5) * size)
            trees.append(_Tree(half, heading, placed, captions, tops))
            y = 0 if abreast else tops[-1] + 0.4 * page.size
        return trees, pitch, board

    def shown(trees: list[_Tree]) -> int:
        return sum(len(tree.placed) for tree in trees)

    # The most cases that fit a page, and then the largest boards.
    tallest = _TALLEST * max(1, page.width / 504)
    limits = [*((levels, 99) for levels in (99, 4, 3, 2, 1)), *((1, rows) for rows in range(8, 0, -1))]
    limit = next((each for each in limits if _height(arranged(most, *each)[0]) <= tallest), limits[-1])
    columns, cases = most, shown(arranged(most, *limit)[0])
    for fewer in range(most - 1, min(wanted, 4) - 1, -1):
        trees = arranged(fewer, *limit)[0]
        if shown(trees) == cases and _height(trees) <= (tallest if fewer >= wanted else 0.8 * tallest):
            columns = fewer
    trees, pitch, board = arranged(columns, *limit)

    legend, remarks = _legend(page, game, trees) if trees else ([], "")
    height = _height(trees)
    body = page.open(subtitle, height, legend, f"{note} {remarks} {sketch.remark}")
    used = 1 + max((each.column for tree in trees for each in tree.placed), default=0)
    squeeze = body.height / height  # in an Axes that is too low for it
    for number, tree in enumerate(trees):
        left = body.left + (number * pitch if abreast else (body.width - pitch * used) / 2)
        tops = [body.top + squeeze * top for top in tree.tops]
        page.text(left if abreast else body.left, tops[0] - 0.8 * page.size, tree.heading, align="left", weight="bold")
        boxes = [
            Box(left + (each.column + 0.07) * pitch, tops[each.row] + 1.3 * size, 0.86 * pitch, squeeze * board)
            for each in tree.placed
        ]
        for each, box, caption in zip(tree.placed, boxes, tree.captions, strict=True):
            if each.parent is not None:
                _join(page, boxes[each.parent], box, 0.07 * pitch, 0.8 * size)
            draw_case(page, game, sketch, box, tree.half.claim.holder, each.case)
            for i, line in enumerate(caption):
                page.text(box.left + box.width / 2, box.bottom + (0.85 + 1.15 * i) * size, line, size)


def _join(page: Page, parent: Box, child: Box, gutter: float, above: float) -> None:
    """Out of the parent's side, along the gutter, and over the child's row."""
    x, y, middle = parent.right + gutter, parent.top + parent.height / 2, child.left + child.width / 2
    corners = [
        (x - 0.7 * gutter, y),
        (x, y),
        (x, child.top - above),
        (middle, child.top - above),
        (middle, child.top - 1.5),
    ]
    page.lines([np.array(corners)], page.theme.outline, 0.6)
