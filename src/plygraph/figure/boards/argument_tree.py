"""The `strategy` figure: an argument as a tree of boards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plygraph.figure.boards.diagrams import draw_case, has_numbered_cells
from plygraph.figure.canvas.box import Box
from plygraph.figure.canvas.page import LegendEntry, Page
from plygraph.game.outcomes import opponent
from plygraph.game.rules import PlacingRules
from plygraph.layout.board import sketch_of
from plygraph.layout.case_tree import Placed, columns_wanted, is_twig, place_tree
from plygraph.proof.argument import words
from plygraph.proof.argument.cases import Half
from plygraph.text.phrases import count, listed

_LEAST_MARK, _LEAST_COLUMN = 4.4, 58  # points: a typical mark's radius, and a column with room for its caption
_TALLEST = 630  # points, for the boards on one page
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
    "mirror": "then the mirror",
}


class _Tree(NamedTuple):
    half: Half
    heading: str
    placed: Sequence[Placed]
    captions: list[list[str]]
    tops: list[float]  # of each row, and then the bottom of the last


def _caption(game: PlacingRules, half: Half, placed: Placed) -> list[str]:
    """The reply, and then how the case ends."""
    case, plan, other = placed.case, placed.case.plan, opponent(half.claim.holder)
    reply = ""
    if case.replies:
        named = listed([game.move_names[move] for move in case.replies], "or")
        where = "elsewhere" if case.any_other else f"at {named}" if len(case.replies) < 4 else "in the shade"
        reply = f"{case.label}. {other} {where}{'*' * bool(case.mirrored)}"
    if placed.parent is None and case.replies:
        return [f"{case.label}, continued"]
    if placed.is_put_off:
        ending = "continued below"
    elif plan.rest:
        ending = f"{count(plan.rest, 'case')} more"
    elif plan.ending == "stolen":
        ending = f"then as {other} does"
    elif case.weights:
        ending = f"weight {words.total_weight(case)}"
    else:
        ending = f"as {case.cites.partition(',')[0]}" if case.cites else _ENDINGS.get(plan.ending, "")
    return [reply, "two threats" if plan.threats else ending]


def _set(page: Page, caption: list[str], width: float, size: float) -> list[str]:
    """A reply that is too long to share a line with its label begins a new one."""
    first, *rest = caption
    parts = first.split(" ", 1) if len(page.wrap(first, width, size)) > 1 else [first]
    return [line for text in (*parts, *rest) for line in page.wrap(text, width, size)]


def _height(trees: Sequence[_Tree]) -> float:
    return max((tree.tops[-1] for tree in trees), default=1)


def _legend(page: Page, game: PlacingRules, trees: Sequence[_Tree]) -> tuple[list[LegendEntry], str]:
    theme, shown = page.theme, [(tree.half.claim.holder, each.case) for tree in trees for each in tree.placed]
    legend = [LegendEntry("dot", theme.x, "X"), LegendEntry("ring", theme.o, "O")][: 1 if game.marks == "shared" else 2]
    order = "in the order a, b, c" if has_numbered_cells(game) else "numbered in order"
    notes = [f"Discs are a board's new {'moves' if game.marks == 'own' else 'marks'}, {order}."]
    notes += ["A number is a cell."] * has_numbered_cells(game)
    for holder, case in shown:
        other = opponent(holder)
        entries = [
            (len(case.replies) > 1, LegendEntry("patch", theme.tint(theme.of(other), 0.3), f"{other} plays here")),
            (
                case.plan.threats or case.plan.ending == "won",
                LegendEntry("line", theme.ink, "threat, or finished line"),
            ),
            (case.mirror, LegendEntry("line", theme.of(holder), f"a cell and its image in {holder}'s mirror")),
            (
                case.plan.pairs,
                LegendEntry("line", theme.of(holder), f"pair: {holder} answers one end with the other"),
            ),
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
    mirrors = [f"{holder} {words.mirroring(game, holder, case)}" for holder, case in shown if case.mirror]
    if mirrors:
        notes.append(f"With a mirror, {'; or '.join(dict.fromkeys(mirrors))}. At most two of its pairs are drawn.")
    if any(case.plan.rest for _, case in shown):
        notes.append("Deeper cases are left out.")
    return legend, " ".join(notes)


def draw_halves(page: Page, game: PlacingRules, halves: Sequence[tuple[str, Half]], subtitle: str, note: str) -> None:
    """Each half of an argument, under its heading."""
    sketch, size = sketch_of(game), _CAPTION * page.size
    least = max(_LEAST_COLUMN, 1.14 * _LEAST_MARK / sketch.mark_share * sketch.extent[0])
    wanted = max([1, *(columns_wanted(half.first) for _, half in halves)])
    most = max(int(page.inner_width / least), 3 if least < 0.5 * page.inner_width else 2)
    # Two halves of one board each stand side by side, if they can be read so.
    abreast = wanted == 1 and len(halves) == 2 and page.inner_width > 1.5 * least

    def arranged(columns: int) -> tuple[list[_Tree], float, float]:
        pitch = page.inner_width / max(columns, 2 if abreast or page.width > 300 else 1.1)
        board = min(0.86 * pitch * sketch.extent[1] / sketch.extent[0], 1.2 * pitch)
        trees, y = [], 0.0
        for heading, half in halves:
            placed = place_tree(half.first, columns)
            captions = [_set(page, _caption(game, half, each), 0.96 * pitch, size) for each in placed]
            tops = [y + 1.5 * page.size * bool(heading)]
            for row in range(max(each.row for each in placed) + 1):
                lines = max(len(caption) for each, caption in zip(placed, captions, strict=True) if each.row == row)
                tops.append(tops[-1] + 1.3 * size + board + (1.15 * lines + 0.5) * size)
            trees.append(_Tree(half, heading, placed, captions, tops))
            y = 0 if abreast else tops[-1] + 0.4 * page.size
        return trees, pitch, board

    # The largest boards with which the whole fits a page, and no more cases are put off.
    tallest, columns = _TALLEST * max(1, page.width / 504), most
    boards = sum(len(tree.placed) for tree in arranged(most)[0])
    for fewer in range(most - 1, min(wanted, 4) - 1, -1):
        trees = arranged(fewer)[0]
        fits = _height(trees) <= (tallest if fewer >= wanted else 0.8 * tallest)
        if fits and sum(len(tree.placed) for tree in trees) <= boards:
            columns = fewer
    trees, pitch, board = arranged(columns)

    legend, remarks = _legend(page, game, trees) if trees else ([], "")
    height = _height(trees)
    body = page.open(subtitle, height, legend, f"{note} {remarks} {sketch.remark}")
    used = 1 + max((each.column for tree in trees for each in tree.placed), default=0)
    squeeze = body.height / height  # in an Axes that is too low for it
    page.break_at([body.top + top for tree in trees for top in tree.tops[1:]], body.top + tallest)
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
                # A twig's line keeps under its parent's, which may pass over it to the next twig.
                above = 0.55 if is_twig(tree.placed[each.parent].case) else 1.05
                _join(page, boxes[each.parent], box, 0.07 * pitch, above * size)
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
