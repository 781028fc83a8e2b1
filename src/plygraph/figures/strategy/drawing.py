"""The `strategy` figure: an argument as a tree of boards."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plygraph.explain.cases import Case, Half, Markup
from plygraph.figures.boards import pieces
from plygraph.figures.boards.cells_and_labels import write_names
from plygraph.figures.boards.diagrams import Diagram, draw_case, has_numbered_cells
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.graphs.icon_frames import draw_icons, icon_frame
from plygraph.figures.graphs.icons import shape_of
from plygraph.figures.strategy.case_tree import CasePanel, Placed, columns_wanted, is_twig, panels_of, place_tree
from plygraph.games.board_game import PlacingRules, with_cells, with_placing
from plygraph.games.game import Game
from plygraph.games.joins import line_noun
from plygraph.games.outcomes import opponent
from plygraph.games.position import cells_of
from plygraph.support.phrases import listed

# Lengths are in points.
_LEAST_MARK = 4.4  # a typical mark's radius
_LEAST_NAME = 4.6  # the size of a cell's name
_CAPTION_COLUMN = 58  # a column with room for any usual caption
_MOVES_COLUMN = 66  # and for one that spells out its moves
_WIDEST_TEXT_COLUMN = 100  # a framed text gains nothing from more room
_TALLEST, _USUAL_WIDTH = 630, 504  # the boards on one page, and the width of a page for which that holds
_NARROW_PAGE = 300  # on which a lone board may take the whole width

_GUTTER = 0.07  # of a column, on each side of its board
_BOARD = 1 - 2 * _GUTTER
_CAPTION = 0.88  # of the page's size of type
_LEADING = 1.15  # from one line of a caption to the next, in sizes of its type
_HEADROOM = 1.3  # above a row, for the lines of the tree, in the same unit
_NAMED_REPLIES = 3  # a caption leaves more to the shading


class _Shape(NamedTuple):
    """The room that a game's positions take."""

    extent: tuple[float, float]  # width and height, in any one unit
    least: float  # the width of a column in which one can be read
    most: float  # and beyond which one is no clearer
    remark: str  # what a reader must be told to read one


class _Tree(NamedTuple):
    """The panels of one half."""

    holder: str
    heading: str
    first: CasePanel
    left_out: str


class _Rows(NamedTuple):
    """A tree, as it is set in some number of columns."""

    tree: _Tree
    placed: Sequence[Placed]
    captions: list[list[str]]
    tops: list[float]  # of each row, and then the bottom of the last


class _Setting(NamedTuple):
    halves: list[_Rows]
    pitch: float  # from one column to the next
    board: float  # the height of each

    @property
    def height(self) -> float:
        return max(rows.tops[-1] for rows in self.halves)

    @property
    def boards(self) -> int:
        return sum(len(rows.placed) for rows in self.halves)


# Captions, the legend and notes


def _shared_reply(case: Case) -> str:
    """Returns the caption of a case's replies, where the board shows them."""
    if case.reply is None:
        return ""
    names = [case.reply.name, *case.other_replies]
    if case.is_any_other:
        where = "elsewhere"
    else:
        where = f"at {listed(names, 'or')}" if len(names) <= _NAMED_REPLIES else "in the shade"
    return f"{case.reply.player} {where}{'*' if case.reply.equivalents else ''}"


def _ending(placed: Placed) -> str:
    panel, case = placed.panel, placed.panel.case
    if placed.is_put_off:
        return "continued below"
    if panel.is_cut:
        return "and so on"
    if not panel.is_last:
        return ""
    if case.citation:
        return f"as case {case.citation.label}"
    return case.reason.caption if case.reason else ""


def _caption(page: Page, game: Game, placed: Placed, width: float) -> list[str]:
    """Returns the lines beneath a board: the case's label, the moves, and then how the case ends."""
    panel, case, size = placed.panel, placed.panel.case, _CAPTION * page.size
    if placed.parent is None and panel.turns and (case.reply or panel.is_sequel):
        parts = [f"{case.label}, continued" if case.reply else "continued"]
    elif case.markup:
        parts = [_shared_reply(case), _ending(placed)]
    else:
        moves = [game.words.move_caption(t.player, t.name) + ("*" if t.equivalents else "") for t in panel.turns]
        parts = [*moves, _ending(placed)]
    if case.reply and placed.parent is not None and not panel.is_sequel:
        labelled = f"{case.label}. {parts[0]}"
        parts[:1] = [labelled] if len(page.wrap(labelled, width, size)) == 1 else [f"{case.label}.", parts[0]]
    return [line for part in parts for line in page.wrap(part, width, size)]


def _markup_legend(page: Page, game: PlacingRules, holder: str, markup: Markup) -> list[LegendEntry]:
    theme, plan, other, entries = page.theme, markup.plan, opponent(holder), []
    if len(markup.replies) > 1:
        entries.append(LegendEntry("patch", theme.tint(theme.of(other), 0.3), f"{other} plays here"))
    if plan.threats or plan.ending == "won":
        entries.append(LegendEntry("line", theme.ink, f"threat, or finished {line_noun(game)}"))
    if plan.mirror:
        entries.append(LegendEntry("line", theme.of(holder), f"a cell and its image in {holder}'s mirror"))
    if plan.pairs:
        entries.append(LegendEntry("line", theme.of(holder), f"pair: {holder} answers one end with the other"))
    if markup.weights:
        in_time = " in time" if game.cut_short else ""
        entries.append(LegendEntry("thin", theme.of(other), f"{line_noun(game)} left to {other}{in_time}"))
    if game.banned and not markup.before.ply:
        entries.append(LegendEntry("hatched", theme.muted, "banned opening"))
    return entries


def _shows_an_o(game: PlacingRules, markup: Markup) -> bool:
    moves = list(enumerate((*markup.replies[:1], *markup.plan.moves), markup.before.ply))
    drawn = moves[1:] if len(markup.replies) > 1 else moves  # several replies are only shaded
    return bool(markup.before.o) or any(game.letter_of(move, ply) == "O" for ply, move in drawn)


def _markup_key(
    page: Page, game: PlacingRules, shown: list[tuple[str, Markup]], has_stars: bool
) -> tuple[list[LegendEntry], list[str]]:
    """Returns the legend and the notes of boards that each show a whole case, given with its holder."""
    legend = [LegendEntry("dot", page.theme.x, "X")]
    if any(_shows_an_o(game, markup) for _, markup in shown):
        legend.append(LegendEntry("ring", page.theme.o, "O"))
    legend += dict.fromkeys(entry for holder, markup in shown for entry in _markup_legend(page, game, holder, markup))
    discs = f"Discs are a board's new {'moves' if game.marks == 'own' else 'marks'}"
    if has_numbered_cells(game):
        notes = [f"{discs}, in the order a, b, c. A number is a cell."]
    else:
        notes = [f"{discs}, numbered in order."]
    if any(len(markup.plan.moves) > 1 for _, markup in shown):
        notes.append("Within a board, the opponent's later moves are forced.")
    if has_stars:
        notes.append("* Or a symmetric move.")
    if any(markup.plan.ending == "pairing" for _, markup in shown) and not game.cut_short:
        notes.append(f"In a pairing, every {line_noun(game)} left to the opponent holds a pair.")
    if any(markup.weights for _, markup in shown):
        notes.append("A weight under 1 is a defence (Erdős and Selfridge).")
    if mirrors := dict.fromkeys(f"{holder} {markup.mirroring}" for holder, markup in shown if markup.mirroring):
        notes.append(f"With a mirror, {'; or '.join(mirrors)}. At most two of its pairs are drawn.")
    if any(markup.plan.rest for _, markup in shown):
        notes.append("Deeper cases are left out.")
    return legend, notes


def _position_key(
    page: Page, game: Game, panels: list[CasePanel], has_stars: bool
) -> tuple[list[LegendEntry], list[str]]:
    """Returns the legend and the notes of boards that each show one position."""
    legend, notes = [], []
    if any(game.icon(panel.position).faded for panel in panels):
        legend.append(pieces.oldest_entry(page))
    if len(panels) > 1:
        caveat = "" if game.has_real_positions else ", up to symmetry"
        notes.append(f"Each position follows the moves that are named beneath it{caveat}.")
        if not game.has_real_positions:
            legend.append(LegendEntry("dotted", page.theme.outline, "moves, then perhaps a symmetry"))
    if any(panel.is_sequel for panel in panels):
        notes.append(game.words.sequel_note)
    if any(game.move(turn.name).left is not None for panel in panels for turn in panel.turns):
        notes.append("An arrow on a board is a slide.")
    if any(child.is_any_other for panel in panels for child in panel.case.children):
        notes.append("Replies that lose within two moves are left out.")
    if any(panel.case.citation and panel.case.citation.symmetry for panel in panels):
        notes.append("A case that is cited may differ by a symmetry.")
    if has_stars:
        notes.append("* Or a move to the same position, up to symmetry.")
    return legend, notes


def _key(page: Page, game: Game, trees: Sequence[_Tree]) -> tuple[list[LegendEntry], list[str]]:
    shown = [(tree.holder, panel) for tree in trees for panel in tree.first.everything()]
    has_stars = any(turn.equivalents for _, panel in shown for turn in panel.turns)
    if markups := [(holder, panel.case.markup) for holder, panel in shown if panel.case.markup]:
        return _markup_key(page, with_placing(game), markups, has_stars)
    return _position_key(page, game, [panel for _, panel in shown], has_stars)


# Rows and columns


def _shape(page: Page, game: Game, trees: Sequence[_Tree]) -> _Shape:
    if game.board:
        sketch = sketch_of(with_cells(game))
        legible = (1 + 2 * _GUTTER) * _LEAST_MARK / sketch.mark_share * sketch.extent[0]
        return _Shape(sketch.extent, max(_CAPTION_COLUMN, legible), math.inf, sketch.small_remark)
    width, height = np.ptp(icon_frame(game, 1), axis=0)
    turns = [turn for tree in trees for panel in tree.first.everything() for turn in panel.turns]
    captions = {game.words.move_caption(turn.player, turn.name) for turn in turns}
    longest = max((page.measure(f"{caption}*", _CAPTION * page.size) for caption in captions), default=0)
    least = max(width * shape_of(game).legible, min(longest, _MOVES_COLUMN)) / _BOARD
    if any(tree.first.case.children for tree in trees):
        least = max(least, _MOVES_COLUMN)
    return _Shape((width, height), least, max(_WIDEST_TEXT_COLUMN, 2 * least), "")


def _set(page: Page, game: Game, trees: Sequence[_Tree], shape: _Shape, columns: int, abreast: bool) -> _Setting:
    """Returns the trees in this many columns: one beneath the other, or else abreast."""
    size, fewest = _CAPTION * page.size, 2 if abreast or page.width > _NARROW_PAGE else 1.1
    pitch = min(page.inner_width / max(columns, fewest), shape.most)
    board = min(_BOARD * pitch * shape.extent[1] / shape.extent[0], 1.2 * pitch)
    halves, y = [], 0.0
    for tree in trees:
        placed = place_tree(tree.first, columns)
        captions = [_caption(page, game, each, 0.96 * pitch) for each in placed]
        tops = [y + 1.5 * page.size if tree.heading else y]
        for row in range(max(each.row for each in placed) + 1):
            lines = max(len(caption) for each, caption in zip(placed, captions, strict=True) if each.row == row)
            tops.append(tops[-1] + _HEADROOM * size + board + (_LEADING * lines + 0.5) * size)
        halves.append(_Rows(tree, placed, captions, tops))
        y = 0 if abreast else tops[-1] + 0.4 * page.size
    return _Setting(halves, pitch, board)


def _tallest(page: Page) -> float:
    return _TALLEST * max(1, page.width / _USUAL_WIDTH)


def _best_setting(page: Page, game: Game, trees: Sequence[_Tree], shape: _Shape, abreast: bool) -> _Setting:
    """Returns the setting with the largest boards in which the whole fits a page, and no more cases are put off."""
    wanted = max(columns_wanted(tree.first) for tree in trees)
    most = max(int(page.inner_width / shape.least), 3 if shape.least < 0.5 * page.inner_width else 2)
    fewest = max(min(wanted, 4), int(page.inner_width / shape.most))
    best = widest = _set(page, game, trees, shape, most, abreast)
    for columns in range(most - 1, fewest - 1, -1):
        setting = _set(page, game, trees, shape, columns, abreast)
        room = _tallest(page) if columns >= wanted else 0.8 * _tallest(page)  # wrapped rows must earn their place
        if setting.height <= room and setting.boards <= widest.boards:
            best = setting
    return best


# Drawing


def _draw_position(page: Page, game: Game, box: Box, panel: CasePanel) -> None:
    """Draws a panel's position: as a board with its slides and the names of its empty cells, or as a framed text."""
    icon = game.icon(panel.position)
    if icon.marks is None:
        width, height = np.ptp(icon_frame(game, 1), axis=0)
        size = 0.94 * min(box.width / width, box.height / height)  # the frame's line needs the rest
        centre = np.array([[box.left + box.width / 2, box.top + box.height / 2]])
        draw_icons(page, game, [icon], centre, size, np.array([page.theme.outline]), np.array([False]))
        return
    cells = with_cells(game)
    sketch = sketch_of(cells)
    diagram = Diagram(page, cells, sketch, box)
    diagram.board(icon.marks, {})
    pieces.fade(page, sketch, diagram.scale, diagram.shift, icon.faded)
    moves = [(turn.player, game.move(turn.name)) for turn in panel.turns]
    left = {move.left for _, move in moves}
    named = [cell for cell in cells_of(cells.playable & ~icon.marks.taken) if cell not in left]
    write_names(page, cells, sketch, diagram.scale, diagram.shift, named, _LEAST_NAME)
    for player, move in moves:
        if move.left is not None:
            pieces.draw_slide(page, sketch, diagram.scale, diagram.shift, move, page.theme.of(player), is_made=True)


def _draw_branch(page: Page, parent: Box, child: Box, gutter: float, above: float, dotted: bool) -> None:
    """Draws a line out of the parent's side, along the gutter, and over the child's row."""
    x, y, middle = parent.right + gutter, parent.top + parent.height / 2, child.left + child.width / 2
    corners = [
        (x - 0.7 * gutter, y),
        (x, y),
        (x, child.top - above),
        (middle, child.top - above),
        (middle, child.top - 1.5),
    ]
    page.lines([np.array(corners)], page.theme.outline, 1.0 if dotted else 0.6, dotted=dotted)


def _draw_pointer(page: Page, box: Box, gutter: float) -> None:
    """Draws an arrowhead in the gutter before a board."""
    half = min(0.5 * gutter, 3.0)
    middle = np.array([box.left - gutter, box.top + box.height / 2])
    page.polygons([middle + half * np.array([(1, 0), (-1, 1.1), (-1, -1.1)])], page.theme.muted)


def _draw_rows(page: Page, game: Game, rows: _Rows, boxes: list[Box], gutter: float) -> None:
    size = _CAPTION * page.size
    for each, box, caption in zip(rows.placed, boxes, rows.captions, strict=True):
        panel = each.panel
        if each.parent is not None and panel.is_sequel:
            _draw_pointer(page, box, gutter)
        elif each.parent is not None:
            # A twig's line keeps under its parent's, which may pass over it to the next twig.
            above = 0.55 if is_twig(rows.placed[each.parent].panel) else 1.05
            _draw_branch(page, boxes[each.parent], box, gutter, above * size, not game.has_real_positions)
        if panel.case.markup:
            cells = with_cells(game)
            draw_case(page, cells, sketch_of(cells), box, rows.tree.holder, panel.case.markup)
        else:
            _draw_position(page, game, box, panel)
        for i, line in enumerate(caption):
            page.text(box.left + box.width / 2, box.bottom + (0.85 + _LEADING * i) * size, line, size)


def draw_strategy(page: Page, game: Game, halves: Sequence[tuple[str, Half]], subtitle: str, note: str) -> None:
    """Draws each half of an argument under its heading."""
    trees = [_Tree(half.holder, heading, *panels_of(half)) for heading, half in halves]
    shape = _shape(page, game, trees)
    # Two halves of one board each stand side by side, if they can be read so.
    are_single = not any(tree.first.children for tree in trees)
    abreast = len(trees) == 2 and are_single and page.inner_width > 1.5 * shape.least
    setting = _best_setting(page, game, trees, shape, abreast)
    legend, remarks = _key(page, game, trees)
    notes = [note, *remarks, *(tree.left_out for tree in trees), shape.remark]
    body = page.open(subtitle, setting.height, legend, " ".join(notes))
    page.break_at([body.top + top for rows in setting.halves for top in rows.tops[1:]], body.top + _tallest(page))

    pitch, headroom = setting.pitch, _HEADROOM * _CAPTION * page.size
    used = 1 + max(each.column for rows in setting.halves for each in rows.placed)
    squeeze = body.height / setting.height  # in an Axes that is too low for it
    for number, rows in enumerate(setting.halves):
        left = body.left + (number * pitch if abreast else (body.width - pitch * used) / 2)
        tops = [body.top + squeeze * top for top in rows.tops]
        heading_left = left if abreast else body.left
        page.text(heading_left, tops[0] - 0.8 * page.size, rows.tree.heading, align="left", weight="bold")
        size = _BOARD * pitch, squeeze * setting.board
        boxes = [Box(left + (each.column + _GUTTER) * pitch, tops[each.row] + headroom, *size) for each in rows.placed]
        _draw_rows(page, game, rows, boxes, _GUTTER * pitch)
