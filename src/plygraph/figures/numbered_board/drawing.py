"""The `board` figure: the numbered cells and the lines, with small boards where one picture can't show them all."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from plygraph.figures.boards import pieces
from plygraph.figures.boards.cells_and_labels import (
    STROKES,
    board_legend,
    body_height,
    draw_labels,
    draw_lines,
    fit,
    hatch_banned,
    line_colour,
    lines_legend,
    name_labels,
    place,
    use_cell_coordinates,
    write_names,
)
from plygraph.figures.boards.marks import draw_boards, draw_marks, mark_rooms
from plygraph.figures.boards.sketch import Sketch
from plygraph.figures.boards.sketching import sketch_of, views_of
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.charts.chart_parts import shortened
from plygraph.figures.numbered_board.scene import NumberedBoard
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Grid, Surface
from plygraph.games.joins import chains_of, has_only_chains, joins_of
from plygraph.games.permutations import moved
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.games.symmetry import group_of
from plygraph.support import phrases
from plygraph.support.arrays import Array

_THUMBNAILS = 30  # small boards, one a line
_CROWD, _EXAMPLES = 64, 6  # a board of more cells than the first gets no more small boards than the second
_LEAST_TYPE = 3.0  # points
_THUMBNAIL_WIDTH, _THUMBNAIL_MARK = 5.5, 2.6  # the least: in type sizes, and in points of a cell's radius
_TALLEST_THUMBNAILS = 520  # points, for all their rows
_THUMBNAIL_TINT = 0.55
_REPEATED = ("shape", "clique")  # kinds of line of which one shows them all


def _shade_globe(page: Page, scale: float, shift: Array) -> None:
    x, y = np.meshgrid(*[np.linspace(-1, 1, 240)] * 2)
    light = -0.35 * x - 0.45 * y + 0.82 * np.sqrt(np.maximum(1 - x * x - y * y, 0))
    shadow = np.where(x * x + y * y < 1, 0.24 * np.clip(1 - light, 0, 1.3), 0)
    page.image(
        np.dstack([np.zeros((*x.shape, 3)), shadow]), Box(shift[0] - scale, shift[1] - scale, 2 * scale, 2 * scale)
    )


def _numbered(
    page: Page, game: BoardGame, sketch: Sketch, box: Box, position: Position, lines: Sequence[int], globe: bool = False
) -> None:
    """Draws the board with its lines and its cells' names, and any marks over them."""
    if sketch.threaded and not position.ply:  # its cells are just their labels
        scale, shift = fit(sketch, box)
        hatch_banned(page, game, sketch, scale, shift)
    else:
        scale, shift = place(page, game, sketch, box, position if sketch.bars else Position(), banned=not position.ply)
    if globe:
        _shade_globe(page, scale, shift)
    pieces.draw_paths(page, sketch, scale, shift)
    draw_lines(page, sketch, lines, scale, shift, 0.45 if position.ply else 1)
    if completed := [game.line_masks.index(line) for line in game.completed_lines(position)]:
        paths = [shift + scale * path for line in completed for path in sketch.to_marks(sketch.strokes[line])]
        page.lines(paths, page.theme.ink, float(np.clip(0.16 * scale * np.median(sketch.radii), 1.2, 4)))
    if not sketch.bars:
        marked = [cell for cell in cells_of(position.taken) if sketch.radii[cell] > 0]
        page.dots(shift + scale * sketch.centres[marked], 0.74 * scale * mark_rooms(sketch)[marked], page.theme.cell)
        draw_marks(page, sketch, np.array(list(game.spell_marks(position))), shift[None], scale)
    if len(game.names) > _CROWD and not sketch.threaded:
        write_names(page, game, sketch, scale, shift, cells_of(game.playable & ~position.taken), _LEAST_TYPE)
    else:
        labels = name_labels(game, (cell for cell in range(len(game.names)) if not position.taken >> cell & 1))
        draw_labels(page, sketch, scale, shift, labels, dict.fromkeys(cells_of(game.holes), page.theme.hole))
    use_cell_coordinates(page, scale, shift)


def _placements(game: BoardGame, sketch: Sketch) -> dict[int, int]:
    """Returns a line for each shape, or for a graph's cliques, with the number of lines like it."""
    shapes = {mask_of(cells): n for cells, n in game.board.placements.items()} if isinstance(game.board, Grid) else {}
    alike: dict[int, list[int]] = {}
    for line, stroke in enumerate(sketch.strokes):
        if stroke.kind in _REPEATED:
            alike.setdefault(shapes.get(game.line_masks[line], -len(game.lines[line])), []).append(line)
    return {max(lines, key=lambda line: _links(sketch, line)): len(lines) for lines in alike.values()}


def _links(sketch: Sketch, line: int) -> int:
    """Returns how many links join a shape's cells. A shape that no seam cuts has the most."""
    return sum(len(path) == 2 for path in sketch.strokes[line].paths)


def _clearest_first(game: BoardGame, sketch: Sketch) -> list[int]:
    """Returns the lines in the fewest pieces, and of those the nearest to the middle of the board."""
    middle = sketch.bounds().mean(axis=0)
    remoteness = [np.linalg.norm(sketch.centres[list(line)] - middle, axis=1).mean() for line in game.lines]
    return sorted(range(len(game.lines)), key=lambda i: (len(sketch.strokes[i].paths), round(remoteness[i], 6)))


def _thumbnails(game: BoardGame, sketch: Sketch) -> tuple[dict[int, int], str]:
    """Returns the lines to show one by one, each with how many it stands for, and a sentence about them."""
    masks = game.line_masks
    if has_only_chains(game):
        return dict.fromkeys(_some_chains(game, sketch), 1), "The small boards show a few of the chains."
    if chains := chains_of(game):
        others = [line for line in _examples(game, sketch) if masks[line] not in chains]
        shown = [*(line for line in _some_chains(game, sketch) if masks[line] in chains), *others]
        return dict.fromkeys(shown, 1), "The small boards show a few of the chains, and of the other lines."
    if alike := _placements(game, sketch):
        rest = [line for line, stroke in enumerate(sketch.strokes) if stroke.kind not in _REPEATED]
        what = "one clique" if sketch.bars else "one placement of each shape"
        remark = f"Beneath is {what}, with the number that there are"
        return alike | dict.fromkeys(rest[:_THUMBNAILS], 1), remark + (", and the other lines." if rest else ".")
    if (
        all(s.plain for s in sketch.strokes)
        and len(masks) <= STROKES
        and all((a & b).bit_count() < 2 for a, b in itertools.combinations(masks, 2))
    ):
        return {}, ""
    if len(masks) <= _THUMBNAILS:
        return dict.fromkeys(range(len(masks)), 1), "The small boards show each line."
    classes: dict[int, int] = {}
    seen: set[int] = set()
    for line in _clearest_first(game, sketch):
        if masks[line] not in seen:
            images = set(moved(group_of(game).elements, masks[line]).tolist())
            classes[line], seen = len(images), seen | images
    if len(classes) <= (_THUMBNAILS if len(game.names) <= _CROWD else _EXAMPLES):
        return classes, "The small boards show one line of each class under symmetry, with the number in the class."
    return dict.fromkeys(_examples(game, sketch), 1), "The small boards show a few of them."


def _some_chains(game: BoardGame, sketch: Sketch) -> list[int]:
    """Returns, for each player who has chains, a shortest one, a longest, and one between."""
    by_kind: dict[str, list[int]] = {}
    for line in sorted(_clearest_first(game, sketch), key=lambda line: len(game.lines[line])):
        by_kind.setdefault(game.owners[line], []).append(line)
    own_lines = (by_kind[owners] for owners, _ in joins_of(game) if owners in by_kind)
    return [line for lines in own_lines for line in dict.fromkeys([lines[0], lines[len(lines) // 2], lines[-1]])]


def _examples(game: BoardGame, sketch: Sketch) -> list[int]:
    """Returns lines of different kinds and directions, each near the middle of the board."""
    by_kind: dict[str, dict[tuple[int, ...], int]] = {}
    for line in _clearest_first(game, sketch):
        steps = tuple(np.diff(sorted(game.lines[line])).tolist())
        by_kind.setdefault(sketch.strokes[line].kind, {}).setdefault(steps, line)
    in_turn = itertools.zip_longest(*(lines.values() for _, lines in sorted(by_kind.items())))
    return [line for each in in_turn for line in each if line is not None][:_EXAMPLES]


def _line_label(game: BoardGame, line: int, count: int) -> str:
    if game.line_masks[line] in chains_of(game):
        return "a chain" if game.owners[line] == "XO" else f"for {game.owners[line]}"
    cells = "–".join(game.names[cell] for cell in game.lines[line])
    return f"{cells} ×{count}" if count > 1 else cells


def _thumbnail_grid(page: Page, game: BoardGame, sketch: Sketch, thumbnails: dict[int, int]) -> tuple[int, float]:
    """Returns the columns of small boards, and the height that they take."""
    if not thumbnails:
        return 1, 0
    longest = max(page.measure(_line_label(game, *thumbnail), 0.9 * page.size) for thumbnail in thumbnails.items())
    least = max(_THUMBNAIL_WIDTH * page.size, _THUMBNAIL_MARK / sketch.mark_share, longest)
    columns = max(2 if len(game.names) <= _CROWD else 3, int(page.inner_width / least))
    rows = math.ceil(len(thumbnails) / columns)
    columns = math.ceil(len(thumbnails) / rows) if rows > 1 else min(columns, max(len(thumbnails), 4))
    width = min(page.inner_width / columns, 120 / sketch.extent[1])
    return columns, rows * (0.88 * width * sketch.extent[1] / max(sketch.extent[0], 0.7) + 1.6 * page.size) + 6


def _draw_thumbnails(
    page: Page, game: BoardGame, sketch: Sketch, box: Box, thumbnails: dict[int, int], columns: int
) -> None:
    rows = -(-len(thumbnails) // columns)
    width, height = box.width / columns, box.height / rows
    box = box.inset(left=max(columns - len(thumbnails), 0) * width / 2)
    for i, (line, count) in enumerate(thumbnails.items()):
        size = 0.85 * page.size
        label = shortened(page, _line_label(game, line, count), 0.96 * width, size)
        cell = Box(box.left + i % columns * width, box.top + i // columns * height, width, height)
        scale, shift = cell.inset(0.07 * width, 0.04 * height, 0.07 * width, 1.3 * page.size).fit(sketch.bounds())
        colour = line_colour(page, sketch, line)
        tints = (_THUMBNAIL_TINT if c in game.lines[line] else 0 for c in range(len(game.names)))
        fills = [page.theme.hole if game.holes >> c & 1 else page.theme.tint(colour, t) for c, t in enumerate(tints)]
        draw_boards(page, game, sketch, [Position()], shift[None], scale, fills)
        page.lines([shift + scale * path for path in sketch.strokes[line].paths], page.theme.ink, 0.7)
        page.text(cell.left + width / 2, cell.bottom - 0.75 * page.size, label, size)


def draw_board(page: Page, game: BoardGame, board: NumberedBoard, subtitle: str, note: str) -> None:
    position = board.position
    sketch = sketch_of(game, wide=True)
    views = views_of(game)
    thumbnails, remark = _thumbnails(game, sketch)
    if _thumbnail_grid(page, game, sketch, thumbnails)[1] > _TALLEST_THUMBNAILS:
        thumbnails, remark = dict.fromkeys(_examples(game, sketch), 1), "The small boards show a few of the lines."
    lines = [
        i
        for i, s in enumerate(sketch.strokes)
        if s.plain or (len(sketch.strokes) <= 24 and s.kind not in _REPEATED and not s.is_chain)
    ]
    lines = lines if len(lines) <= STROKES else []
    if len(sketch.paths) > 2 * len(game.names) and thumbnails:  # both at once would be a tangle
        lines = []
    if not board.has_thumbnails:
        lines, thumbnails, remark = lines or list(thumbnails)[:_EXAMPLES], {}, ""
    if has_only_chains(game):
        lines = []
    elif not sketch.strokes:
        remark = "The board has no lines yet." if game.only_places else ""
    elif len(lines) < len(sketch.strokes) and not board.has_thumbnails:
        remark = f"The board shows {len(lines)} of its {phrases.count(len(sketch.strokes), 'line')}."
    elif len(lines) < len(sketch.strokes):
        shown = f"only the {phrases.count(len(lines), 'unbroken line')}" if lines else "no lines"
        remark = f"The large board shows {shown}. {remark}"
    legend = lines_legend(page, sketch, lines)
    for entry in lines_legend(page, sketch, thumbnails):
        if entry not in legend:  # a small board shows a line by the colour of its cells
            legend.append(LegendEntry("patch", page.theme.tint(entry.colour, _THUMBNAIL_TINT), entry.label))
    legend += pieces.paths_entry(page, sketch)
    if sketch.paths and sketch.seams:
        remark += " Paths across the joined sides are not drawn."
    if game.completed_lines(position):
        legend.append(LegendEntry("line", page.theme.ink, "completed line"))

    columns, below = _thumbnail_grid(page, game, sketch, thumbnails)
    if len(game.names) > _CROWD and isinstance(game.board, Surface) and game.board.tiling:
        remark += " Cells that are too small for their numbers go without; each ring is numbered clockwise."
    small = (thumbnails and len(game.names) <= _CROWD) or views
    full_height = 0.9 if len(game.names) > 9 else 0.72
    above = body_height(page, sketch, 0.66 if small else full_height)
    gravity = "Marks fall to the lowest empty cell of a column." if game.gravity else ""
    note += f" {sketch.remark} {gravity} {remark}"
    body = page.open(subtitle, above + below, legend + board_legend(page, game, position), note)
    main = body.inset(bottom=body.height * below / (above + below))
    if views:
        for i, (side, view) in enumerate(views.items()):
            box = Box(main.left, main.top + i * main.height / 2, 0.33 * main.width, main.height / 2)
            _numbered(page, game, view, box.inset(*[0.5 * page.size] * 4), position, lines, globe=bool(view.backdrop))
            page.text(box.left, box.top + 0.5 * page.size, side, colour=page.theme.muted, align="left", italic=True)
        main = main.inset(left=0.34 * main.width)
    _numbered(page, game, sketch, main, position, lines)
    if thumbnails:
        _draw_thumbnails(page, game, sketch, body.inset(top=main.height + 6), thumbnails, columns)
