"""The `position` figure: any arrangement of marks as a plain diagram, with whatever the user adds."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.colors import is_color_like

from plygraph.figures.boards import cells_and_labels, pieces
from plygraph.figures.boards.diagrams import Diagram
from plygraph.figures.boards.marks import draw_marks, mark_rooms
from plygraph.figures.boards.sketch import Points, circle, thread
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.subject import Scene, Subject
from plygraph.games.board_game import BoardGame, PlacingRules, with_cells
from plygraph.games.game import Move, TypedPosition
from plygraph.games.joins import has_only_chains
from plygraph.games.notation.placements import read_arrangement, read_cell, why_unreachable
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.games.variants.lines import read_lines
from plygraph.games.variants.values import words
from plygraph.support import phrases
from plygraph.support.errors import VariantError, quote

_LEAST_LABEL, _LEAST_NAME = 7.0, 3.0  # points


@dataclass(frozen=True)
class MarkedBoard:
    position: Position
    numbered: list[tuple[int, int]]  # moves, each with its ply
    completed: list[int]  # masks
    lines: list[tuple[int, ...]]
    labels: dict[int, str]
    shade: dict[int, Any]  # a colour, or None for the theme's
    has_all_lines: bool = False
    has_names: bool = False  # in its empty cells
    faded: tuple[int, ...] = ()  # the cells whose marks vanish next
    slide: Move | None = None  # the last move, if it was one
    progress: float = 1  # how far along its way that piece is


def _cells(game: BoardGame, what: str, given: Any) -> list[int]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    try:
        return [read_cell(game, name) for name in (given if several else words(given))]
    except VariantError as error:
        raise VariantError(f"{what}: {error}") from None


def _by_cell(game: BoardGame, what: str, given: Any) -> dict[int, Any]:
    if not hasattr(given, "items"):
        raise VariantError(f"{what}: {quote(given)} does not map cells to text. Write {{'{game.names[0]}': 'a'}}.")
    pairs = dict(given.items())
    return dict(zip(_cells(game, what, pairs), pairs.values(), strict=True))


def _lines(game: BoardGame, given: Any) -> list[tuple[int, ...]]:
    try:
        lines = read_lines(given, game.names).lines
    except VariantError as error:
        raise VariantError(f"lines: {error}") from None
    return [tuple(_cells(game, "lines", line)) for line in lines]


def _means_all(game: BoardGame, lines: Any) -> bool:
    """Returns whether the user asked for all the lines, and not for a cell that is named "all"."""
    is_all = isinstance(lines, str) and lines.strip().lower() == "all" and lines.strip() not in game.names
    if is_all and has_only_chains(game):
        raise VariantError("lines: its chains would all lie on each other. Name the ones to draw, by their cells.")
    return is_all


def _state_of_play(game: PlacingRules, position: Position) -> str:
    if position != game.start and why_unreachable(game, position):
        return ""
    outcome = game.outcome(position)
    return f"The game is over: {phrases.result(outcome)}." if outcome else f"{game.mover_at(position.ply)} to move."


def _played(subject: Subject) -> TypedPosition | None:
    """Returns the game so far, where pieces move. A board that is not one position of play gives None."""
    if subject.game.only_places:
        return None
    try:
        return subject.game.read(subject.after)
    except VariantError:
        game = with_cells(subject.game).placing
        with contextlib.suppress(VariantError):
            if read_arrangement(game, subject.after, game.start).moves is None:
                return None
        raise


def _moves_of(game: BoardGame, played: TypedPosition) -> list[Move] | None:
    if played.steps is None:
        return None
    positions = [game.start, *(made for _, made in played.steps)]
    return [
        game.move(next(name for name, made in game.moves(before).items() if made == after))
        for before, after in itertools.pairwise(positions)
    ]


def position(subject: Subject) -> Scene:
    game, asked = with_cells(subject.game), subject.additions
    if played := _played(subject):
        marks, moves = game.marks_in(played.position), _moves_of(game, played)
        # A piece has the number of the move that brought it to its cell.
        arrivals = {move.cell: ply for ply, move in enumerate(moves or [], game.first_ply)}
        numbered = [(ply, cell) for cell, ply in arrivals.items() if cell is not None and marks.taken >> cell & 1]
        has_order = moves is not None
    else:
        marks, placed = read_arrangement(game.placing, subject.after, game.start_marks)
        numbered, has_order = list(enumerate(placed or [], game.first_ply)), placed is not None
    if asked.numbers and not has_order and marks != game.start_marks and marks.taken:
        raise VariantError("numbers: a board gives no order of play. Write the moves, such as 'X5 O1'.")
    if isinstance(asked.shade, Mapping):
        shade = _by_cell(game, "shade", asked.shade)
    else:
        shade = dict.fromkeys(_cells(game, "shade", () if asked.shade is None else asked.shade))
    labels = {} if asked.labels is None else _by_cell(game, "labels", asked.labels)
    has_all_lines = _means_all(game, asked.lines)
    lines = _lines(game, asked.lines) if asked.lines is not None and len(asked.lines) and not has_all_lines else []
    marked = MarkedBoard(
        marks,
        numbered if asked.numbers else [],
        [line for line in game.completed_lines(marks) if line not in map(mask_of, lines)],
        lines,
        {cell: str(text) for cell, text in labels.items()},
        shade,
        has_all_lines,
        has_names=bool(asked.numbers) and not numbered,
    )
    if not played:
        state = _state_of_play(game.placing, marks) if game.only_places else ""
        return Scene(marked, state or game.rules)
    slide = moves[-1] if moves and moves[-1].left is not None else None
    marked = replace(marked, faded=game.icon(played.position).faded, slide=slide)
    outcome = game.outcome(played.position)
    return Scene(marked, "", f"The game is over: {phrases.result(outcome)}." if outcome else game.turn(played.position))


def _badge(radius: float, width: float) -> Points:
    """Returns a disc about the origin, drawn out sideways if it must be to have this width."""
    outline = radius * circle(50)
    return outline + np.sign(outline) * (max(width / 2 - radius, 0), 0)


def _all_lines(page: Page, diagram: Diagram, plain: Position) -> None:
    """Draws every line, behind the marks."""
    sketch, game = diagram.sketch, diagram.game
    cells_and_labels.draw_lines(page, sketch, range(len(game.lines)), diagram.scale, diagram.shift, 0.6)
    if sketch.bars:
        diagram.board(plain, {})
    else:
        cells = cells_of(plain.taken)
        page.dots(diagram.centres[cells], 0.74 * diagram.scale * mark_rooms(sketch)[cells], page.theme.cell)
        draw_marks(page, sketch, np.array(list(game.spell_marks(plain))), diagram.shift[None], diagram.scale)


def _labels(page: Page, diagram: Diagram, marked: MarkedBoard) -> None:
    """Writes each label in the middle of an empty cell, and as a badge beside a mark."""
    least = max(page.size, _LEAST_LABEL)
    for cell, text in marked.labels.items():
        room, (x, y) = max(float(diagram.rooms[cell]), 4), diagram.centres[cell]
        taken = marked.position.taken >> cell & 1
        if taken:
            badge = max(0.34 * room, 0.62 * least)
            aside = max(0.6 * room, 0.42 * room + 0.7 * badge)
            x, y, room = x + aside, y - aside, badge
        size = min((1.3 if taken else 0.9) * room, 17 * room / max(page.measure(text, 10), 1), 2.4 * page.size)
        size = max(size, least)
        if taken or diagram.sketch.bars:
            outline = _badge(max(room, 0.62 * size), page.measure(text, size) + 0.5 * size)
            right, bottom = outline.max(axis=0) + 0.5
            x, y = min(x, page.width - right), max(y, bottom)  # a corner's badge stays on the page
            page.polygons([outline + (x, y)], page.theme.paper, page.theme.ink, 0.5)
        page.text(x, y, text, size, halo=True)


def _slide(page: Page, diagram: Diagram, marked: MarkedBoard, slide: Move) -> None:
    """Draws a slide as an arrow once it is made, and before that the piece on its way."""
    sketch = diagram.sketch
    if marked.progress == 1:
        pieces.draw_slide(page, sketch, diagram.scale, diagram.shift, slide, page.theme.muted, is_made=True)
        return
    path = pieces.slide_path(sketch, slide)
    behind = path[round(marked.progress * (len(path) - 1))] - path[-1]
    alone = np.where(np.arange(len(sketch.centres)) == slide.cell, list(diagram.game.spell_marks(marked.position)), ".")
    draw_marks(page, sketch, alone, (diagram.shift + diagram.scale * behind)[None], diagram.scale)


def draw_position(page: Page, game: BoardGame, marked: MarkedBoard, subtitle: str, note: str) -> None:
    sketch, theme = sketch_of(game, wide=True), page.theme
    for colour in marked.shade.values():
        if colour is not None and not is_color_like(colour):
            raise VariantError(f"shade: {quote(colour)} is not a colour.")
    legend = [LegendEntry("patch", theme.hole, "hole")] if game.holes else []
    if marked.numbered:
        legend += [LegendEntry("dot", theme.x, "X"), LegendEntry("ring", theme.o, "O, each with its move's number")]
    legend += cells_and_labels.lines_legend(page, sketch, range(len(game.lines)) if marked.has_all_lines else ())
    oldest = marked.faded
    if oldest:
        legend.append(pieces.oldest_entry(page))
    width, height = np.ptp(sketch.bounds(), axis=0)
    most = 0.9 if len(game.names) > 9 else 0.6  # the board's greatest height, as a share of the page's width
    if page.width < 300:
        most = 1.0
    body = page.open(subtitle, min(most, height / width) * page.inner_width, legend, f"{note} {sketch.remark}")

    diagram = Diagram(page, game, sketch, body.inset(3, 3, 3, 3))
    numbered = mask_of(game.cell_of(move) for _, move in marked.numbered)
    if marked.slide and marked.slide.cell is not None and marked.progress < 1:
        numbered |= 1 << marked.slide.cell
    plain = marked.position._replace(x=marked.position.x & ~numbered, o=marked.position.o & ~numbered)
    shade = {cell: colour or theme.series[1] for cell, colour in marked.shade.items()}
    diagram.board(marked.position if sketch.bars else plain, shade, 0.45)
    if not marked.position.ply:
        cells_and_labels.hatch_banned(page, game, sketch, diagram.scale, diagram.shift)
    if marked.has_all_lines:
        _all_lines(page, diagram, marked.position if sketch.bars else plain)
    bold = float(np.clip(np.median(diagram.rooms) / 20, 1.3, 2))
    diagram.lines(marked.completed, theme.ink, bold)
    for line in marked.lines:
        if mask_of(line) in game.line_masks:
            diagram.lines([mask_of(line)], theme.series[0], bold)
        else:
            page.lines(diagram.placed(thread(line, sketch.centres, 0.6 * sketch.radii)), theme.series[0], diagram.width)
    diagram.stones(marked.numbered)
    pieces.fade(page, sketch, diagram.scale, diagram.shift, oldest)
    if marked.slide:
        _slide(page, diagram, marked, marked.slide)
    if marked.has_names:
        empty = [cell for cell in cells_of(game.playable & ~marked.position.taken) if cell not in marked.labels]
        most = max(_LEAST_LABEL, min(0.6 * float(np.median(diagram.rooms)), 1.9 * page.size))
        cells_and_labels.write_names(
            page,
            game,
            sketch,
            diagram.scale,
            diagram.shift,
            empty,
            _LEAST_NAME,
            most,
            halo=bool(marked.has_all_lines or marked.lines),
        )
    _labels(page, diagram, marked)
    cells_and_labels.use_cell_coordinates(page, diagram.scale, diagram.shift)
