"""The figures of the board itself: `board`, with its lines, and `moves`, with what each move leads to."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from plygraph.analysis.moves import Move, before
from plygraph.figure import style
from plygraph.figure.box import Box
from plygraph.figure.charts import shortened
from plygraph.figure.marks import draw_boards, draw_marks, mark_rooms
from plygraph.figure.page import LegendEntry, Page
from plygraph.figure.theme import Colour
from plygraph.game.board import Grid, Tiling
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.outcomes import SIGNS
from plygraph.game.permutations import moved
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.symmetry import group_of
from plygraph.layout import surface
from plygraph.layout.board import sketch_of
from plygraph.layout.sketch import Sketch, circle, spread
from plygraph.runtime.arrays import Array
from plygraph.text import phrases

_PANELS = 30  # small boards, one a line
_CROWD, _EXAMPLES = 64, 6  # a board of more cells than the first gets no more small boards than the second
_STROKES = 100  # more lines than this on one board are a blur
_LEAST_TYPE = 3.0  # points
_REPEATED = ("shape", "clique")  # kinds of line of which one shows them all


def _line_colour(page: Page, sketch: Sketch, line: int) -> str:
    return page.theme.lines.get(sketch.strokes[line].kind, page.theme.series[line % len(page.theme.series)])


def place(
    page: Page,
    game: Game,
    sketch: Sketch,
    box: Box,
    position: Position,
    fills: Mapping[int, Colour] = {},
    banned: bool = True,
) -> tuple[float, Array]:
    """Draw the cells and marks, as large as fits. Returns the scale and the shift."""
    scale, shift = _fit(sketch, box)
    backdrop = [shift + scale * path for path in sketch.backdrop]
    page.lines(
        backdrop[1:], page.theme.faint, [min(0.5, np.ptp(path, axis=0).max() / 30 + 0.1) for path in backdrop[1:]]
    )
    page.lines(backdrop[:1], page.theme.muted, 0.6)
    paints = [fills.get(c, page.theme.hole if game.holes >> c & 1 else page.theme.cell) for c in range(len(game.names))]
    draw_boards(page, game, sketch, [position], shift[None], scale, paints)
    if banned and not (position.ply or game.start.ply):
        hatch_banned(page, game, sketch, scale, shift)
    return scale, shift


def _fit(sketch: Sketch, box: Box) -> tuple[float, Array]:
    return box.inset(4, 4, 4, 4).fit(sketch.bounds(backdrop=True))


def hatch_banned(page: Page, game: Game, sketch: Sketch, scale: float, shift: Array) -> None:
    for cell in cells_of(game.banned):
        # A map's rim lies under all the other cells, so only a patch round its number is hatched.
        rim = cell == 0 and sketch.has_rim
        shape = sketch.centres[0] + sketch.radii[0] * circle() if rim else sketch.cells[cell]
        page.polygons([shift + scale * shape], "none", page.theme.muted, 0, hatch="/////")


def draw_lines(
    page: Page, sketch: Sketch, lines: Sequence[int], scale: float, shift: Array, strength: float = 1
) -> None:
    room = scale * float(np.median(sketch.radii[sketch.radii > 0]))
    width = float(np.clip(0.1 * room * min(1, (16 / max(len(lines), 1)) ** 0.5), 0.7, 3))
    for line in sorted(lines, key=lambda line: sketch.strokes[line].kind != "diagonal"):
        paths = [shift + scale * path for path in sketch.strokes[line].paths]
        if sketch.strokes[line].kind == "given":
            page.lines(paths, page.theme.paper, 1.8 * width, cap="butt")
        page.lines(paths, page.theme.tint(_line_colour(page, sketch, line), strength), width)


def empty_cell_labels(game: Game, position: Position) -> dict[int, list[str]]:
    return {cell: [game.names[cell]] for cell, mark in enumerate(game.spell(position)) if mark == "."}


def draw_labels(
    page: Page,
    sketch: Sketch,
    scale: float,
    shift: Array,
    labels: Mapping[int, Sequence[str]],
    fills: Mapping[int, Colour] = {},
    bare: bool = False,
) -> None:
    """A disc of one or more lines of text for some cells. A disc too large for its cell moves aside, on a leader.

    With `bare`, text that fits inside a cell of its own colour has no disc, which could be taken for a mark.
    """
    cells = [cell for cell in labels if sketch.radii[cell] > 0]
    if not cells:
        return
    centres, rooms = shift + scale * sketch.centres[cells], scale * sketch.radii[cells]
    # The radius that each text needs at size 1.
    needs = np.array(
        [math.hypot(max(page.measure(t, 10) for t in labels[c]) / 20, 0.52 * len(labels[c])) + 0.12 for c in cells]
    )
    needs = np.maximum(needs, min(np.median(needs) * 1.3, needs.max()))
    sizes = np.clip(
        0.9 * rooms / needs, 0.72 * page.size, min(max(0.42 * np.median(rooms), 0.72 * page.size), 1.9 * page.size)
    )
    sizes = np.minimum(sizes, np.maximum(np.median(sizes), 0.72 * page.size))
    sizes *= min(
        1, (0.5 * np.prod(np.ptp(scale * sketch.bounds(), axis=0)) / (np.pi * (sizes * needs) ** 2).sum()) ** 0.5
    )
    places = spread(centres, 1.04 * sizes * needs)
    page.lines(np.stack([centres, places], axis=1), page.theme.ink, 0.4)
    paints = [fills.get(cell, page.theme.paper) for cell in cells]
    inside = np.linalg.norm(places - centres, axis=1) + 0.8 * sizes * needs < rooms
    discs = np.flatnonzero(~(bare & inside & np.isin(cells, list(fills))))
    page.dots(places[discs], (sizes * needs)[discs], [paints[i] for i in discs], page.theme.ink, 0.5)
    for cell, (x, y), size, paint in zip(cells, places, sizes, paints, strict=True):
        for i, text in enumerate(labels[cell]):
            colour = page.theme.paper if paint in (page.theme.x, page.theme.o, page.theme.hole) else page.theme.ink
            page.text(
                x,
                y + 1.05 * size * (i - (len(labels[cell]) - 1) / 2),
                text,
                size,
                colour,
                weight="bold" if i == 1 and not text.startswith("=") else "normal",
            )


def write_names(
    page: Page, game: Game, sketch: Sketch, scale: float, shift: Array, cells: Iterable[int], least: float
) -> None:
    """Bare names, each as large as its cell allows. One that would be smaller than `least` is left out."""
    for cell in cells:
        name, room, (x, y) = game.names[cell], scale * sketch.radii[cell], shift + scale * sketch.centres[cell]
        size = min(page.size, 1.5 * room, 17 * room / page.measure(name, 10))
        if size >= least:
            if sketch.bars:
                page.dots(np.array([[x, y]]), 0.62 * size, page.theme.paper)
            page.text(x, y, name, size, page.theme.muted)


def _shade_globe(page: Page, scale: float, shift: Array) -> None:
    x, y = np.meshgrid(*[np.linspace(-1, 1, 240)] * 2)
    light = -0.35 * x - 0.45 * y + 0.82 * np.sqrt(np.maximum(1 - x * x - y * y, 0))
    shadow = np.where(x * x + y * y < 1, 0.24 * np.clip(1 - light, 0, 1.3), 0)
    page.image(
        np.dstack([np.zeros((*x.shape, 3)), shadow]), Box(shift[0] - scale, shift[1] - scale, 2 * scale, 2 * scale)
    )


def _numbered(
    page: Page, game: Game, sketch: Sketch, box: Box, position: Position, lines: Sequence[int], globe: bool = False
) -> None:
    """The board with its lines and its cells' names, and any marks over them."""
    if sketch.threaded and not position.ply:  # its cells are just their labels
        scale, shift = _fit(sketch, box)
        hatch_banned(page, game, sketch, scale, shift)
    else:
        scale, shift = place(page, game, sketch, box, position if sketch.bars else Position(), banned=not position.ply)
    if globe:
        _shade_globe(page, scale, shift)
    draw_lines(page, sketch, lines, scale, shift, 0.45 if position.ply else 1)
    if completed := [game.line_masks.index(line) for line in game.completed_lines(position)]:
        paths = [shift + scale * path for line in completed for path in sketch.to_marks(sketch.strokes[line])]
        page.lines(paths, page.theme.ink, float(np.clip(0.16 * scale * np.median(sketch.radii), 1.2, 4)))
    if not sketch.bars:
        marked = [cell for cell in cells_of(position.taken) if sketch.radii[cell] > 0]
        page.dots(shift + scale * sketch.centres[marked], 0.74 * scale * mark_rooms(sketch)[marked], page.theme.cell)
        draw_marks(page, sketch, np.array(list(game.spell(position))), shift[None], scale)
    if len(game.names) > _CROWD and not sketch.threaded:
        write_names(page, game, sketch, scale, shift, cells_of(game.playable & ~position.taken), _LEAST_TYPE)
    else:
        labels = {cell: [name] for cell, name in enumerate(game.names) if not position.taken >> cell & 1}
        draw_labels(page, sketch, scale, shift, labels, dict.fromkeys(cells_of(game.holes), page.theme.hole))
    use_cell_coordinates(page, scale, shift)


def use_cell_coordinates(page: Page, scale: float, shift: Array) -> None:
    """Those of `Variant.cells`, whose y grows upwards."""
    page.use_coordinates((scale, -scale), shift)


def _placements(game: Game, sketch: Sketch) -> dict[int, int]:
    """For each shape, or for a graph's cliques: the first line that is one, and how many are."""
    shapes = {mask_of(cells): n for cells, n in game.board.placements.items()} if isinstance(game.board, Grid) else {}
    alike: dict[int, list[int]] = {}
    for line, stroke in enumerate(sketch.strokes):
        if stroke.kind in _REPEATED:
            alike.setdefault(shapes.get(game.line_masks[line], -len(game.lines[line])), []).append(line)
    return {max(lines, key=lambda line: _links(sketch, line)): len(lines) for lines in alike.values()}


def _links(sketch: Sketch, line: int) -> int:
    """A shape that no seam cuts has the most."""
    return sum(len(path) == 2 for path in sketch.strokes[line].paths)


def _panels(game: Game, sketch: Sketch) -> tuple[dict[int, int], str]:
    """The lines to show one by one, each with how many it stands for, and a sentence about them."""
    masks = game.line_masks
    if alike := _placements(game, sketch):
        rest = [line for line, stroke in enumerate(sketch.strokes) if stroke.kind not in _REPEATED]
        what = "one clique" if sketch.bars else "one placement of each shape"
        remark = f"Beneath is {what}, with the number that there are"
        return alike | dict.fromkeys(rest[:_PANELS], 1), remark + (", and the other lines." if rest else ".")
    if (
        all(s.plain for s in sketch.strokes)
        and len(masks) <= _STROKES
        and all((a & b).bit_count() < 2 for a, b in itertools.combinations(masks, 2))
    ):
        return {}, ""
    if len(masks) <= _PANELS:
        return dict.fromkeys(range(len(masks)), 1), "The small boards show each line."
    classes: dict[int, int] = {}
    seen: set[int] = set()
    for line, mask in enumerate(masks):
        if mask not in seen:
            images = set(moved(group_of(game).elements, mask).tolist())
            classes[line], seen = len(images), seen | images
    if len(classes) <= (_PANELS if len(game.names) <= _CROWD else _EXAMPLES):
        return classes, "The small boards show one line of each class under symmetry, with the number in the class."
    return dict.fromkeys(_examples(game, sketch), 1), "The small boards show a few of them."


def _examples(game: Game, sketch: Sketch) -> list[int]:
    """Lines of different kinds and directions, each near the middle of the board."""
    middle, by_kind = sketch.centres.mean(axis=0), dict[str, dict[tuple[int, ...], int]]()
    remoteness = [np.linalg.norm(sketch.centres[list(line)] - middle, axis=1).mean() for line in game.lines]
    for line in sorted(range(len(game.lines)), key=remoteness.__getitem__):
        steps = tuple(np.diff(sorted(game.lines[line])).tolist())
        by_kind.setdefault(sketch.strokes[line].kind, {}).setdefault(steps, line)
    in_turn = itertools.zip_longest(*(lines.values() for _, lines in sorted(by_kind.items())))
    return [line for each in in_turn for line in each if line is not None][:_EXAMPLES]


def _line_label(game: Game, line: int, count: int) -> str:
    cells = "–".join(game.names[cell] for cell in game.lines[line])
    return f"{cells} ×{count}" if count > 1 else cells


def _panel_grid(page: Page, game: Game, sketch: Sketch, panels: dict[int, int]) -> tuple[int, float]:
    """The columns of small boards, and the height that they take."""
    if not panels:
        return 1, 0
    longest = max(page.measure(_line_label(game, *panel), 0.9 * page.size) for panel in panels.items())
    columns = max(
        2 if len(game.names) <= _CROWD else 3, int(page.inner_width / max(54, 3 / sketch.mark_share, longest))
    )
    rows = math.ceil(len(panels) / columns)
    columns = math.ceil(len(panels) / rows) if rows > 1 else min(columns, max(len(panels), 4))
    width = min(page.inner_width / columns, 120 / sketch.extent[1])
    return columns, rows * (0.88 * width * sketch.extent[1] / max(sketch.extent[0], 0.7) + 1.6 * page.size) + 6


def _draw_panels(page: Page, game: Game, sketch: Sketch, box: Box, panels: dict[int, int], columns: int) -> None:
    rows = -(-len(panels) // columns)
    width, height = box.width / columns, box.height / rows
    box = box.inset(left=max(columns - len(panels), 0) * width / 2)
    for i, (line, count) in enumerate(panels.items()):
        size = 0.85 * page.size
        label = shortened(page, _line_label(game, line, count), 0.96 * width, size)
        cell = Box(box.left + i % columns * width, box.top + i // columns * height, width, height)
        scale, shift = cell.inset(0.07 * width, 0.04 * height, 0.07 * width, 1.3 * page.size).fit(sketch.bounds())
        colour = _line_colour(page, sketch, line)
        fills = [
            page.theme.hole if game.holes >> c & 1 else page.theme.tint(colour, 0.55 if c in game.lines[line] else 0)
            for c in range(len(game.names))
        ]
        draw_boards(page, game, sketch, [Position()], shift[None], scale, fills)
        page.lines([shift + scale * path for path in sketch.strokes[line].paths], page.theme.ink, 0.7)
        page.text(cell.left + width / 2, cell.bottom - 0.75 * page.size, label, size)


def _board_legend(page: Page, game: Game, position: Position) -> list[LegendEntry]:
    legend = []
    if game.holes:
        legend.append(LegendEntry("patch", page.theme.hole, "hole"))
    if game.banned and not position.ply:
        legend.append(LegendEntry("hatched", page.theme.muted, "banned opening"))
    return legend


def _body_height(page: Page, sketch: Sketch, most: float) -> float:
    width, height = np.ptp(sketch.bounds(backdrop=True), axis=0)
    return float(min(most, height / width) * page.inner_width)


def draw_board(page: Page, game: Game, position: Position, subtitle: str, note: str) -> None:
    sketch = sketch_of(game, wide=True)
    sphere = isinstance(game.board, Tiling) and game.board.curvature > 0
    panels, remark = _panels(game, sketch)
    lines = [
        i for i, s in enumerate(sketch.strokes) if s.plain or (len(sketch.strokes) <= 24 and s.kind not in _REPEATED)
    ]
    lines = lines if len(lines) <= _STROKES else []
    if not sketch.strokes:
        remark = "The board has no lines yet."
    elif len(lines) < len(sketch.strokes):
        shown = f"only the {phrases.count(len(lines), 'unbroken line')}" if lines else "no lines"
        remark = f"The large board shows {shown}. {remark}"
    kinds = {sketch.strokes[line].kind for line in (*lines, *panels)}
    legend = [
        LegendEntry("line", page.theme.lines[kind], name) for kind, name in style.LINE_NAMES.items() if kind in kinds
    ]
    if "given" in kinds:
        repeats = len(sketch.strokes) > len(page.theme.series)
        label = "a line; colours repeat" if repeats else "a line, each in its own colour"
        legend.append(LegendEntry("line", page.theme.series[0], label))

    legend += [LegendEntry("line", page.theme.ink, "completed line")] * bool(game.completed_lines(position))

    columns, below = _panel_grid(page, game, sketch, panels)
    if len(game.names) > _CROWD and isinstance(game.board, Tiling):
        remark += " Cells that are too small for their numbers go without; each ring is numbered clockwise."
    small = (panels and len(game.names) <= _CROWD) or sphere
    above = _body_height(page, sketch, 0.66 if small else 0.9 if len(game.names) > 9 else 0.72)
    gravity = "Marks fall to the lowest empty cell of a column." if game.gravity else ""
    note += f" {sketch.remark} {gravity} {remark}"
    body = page.open(subtitle, above + below, legend + _board_legend(page, game, position), note)
    main = body.inset(bottom=body.height * below / (above + below))
    if isinstance(game.board, Tiling) and sphere:
        for i, (globe, side) in enumerate(zip(surface.globes(game, game.board), ("front", "back"), strict=True)):
            box = Box(main.left, main.top + i * main.height / 2, 0.33 * main.width, main.height / 2)
            _numbered(page, game, globe, box.inset(top=0.6 * page.size), position, lines, globe=True)
            page.text(box.left, box.top + page.size, side, colour=page.theme.muted, align="left", italic=True)
        main = main.inset(left=0.34 * main.width)
    _numbered(page, game, sketch, main, position, lines)
    if panels:
        _draw_panels(page, game, sketch, body.inset(top=main.height + 6), panels, columns)


def _move_label(move: Move, roomy: bool) -> list[str]:
    if move.plies_to_end is None:
        return [phrases.result(move.value) if roomy else move.value]
    if roomy:
        return [phrases.result(move.value), phrases.count(move.plies_to_end, "ply")]
    return [f"{move.value} in {move.plies_to_end}"]


def _merit(game: Game, position: Position, move: Move) -> int:
    return SIGNS[move.value] * SIGNS[game.mover(position.ply)]


def draw_moves(page: Page, game: Game, judged: tuple[Position, Sequence[Move]], subtitle: str, note: str) -> None:
    position, moves = judged
    sketch = sketch_of(game, wide=True)
    # Where a cell has a move for each mark, the better one gives it its colour.
    by_cell = {game.cell(move.cell): move for move in sorted(moves, key=lambda move: _merit(game, position, move))}
    if moves:
        note += f" {game.mover(position.ply)} to move; with perfect play, {phrases.result(before(moves).value)}."
        note += " Each move shows its cell, then the value and the plies left after it"
        note += ", where those are known." if any(move.plies_to_end is None for move in moves) else "."
        if game.marks == "either":
            note += " =X and =O say which mark is placed, and a cell has the colour of the better."
        if any(move.best for move in moves):
            note += " ★ marks the best moves."
    else:
        note += f" The game is over: {phrases.result(game.outcome(position) or '')}."
    tints = {
        value: page.theme.tint(colour, 0.52 if value == -1 else 0.42) for value, colour in page.theme.fills.items()
    }
    shown = {SIGNS[move.value] for move in moves}
    legend = [LegendEntry("patch", tints[value], name) for value, name in style.VALUE_NAMES.items() if value in shown]
    height = _body_height(page, sketch, 0.9 if len(game.names) > 9 else 0.72)
    body = page.open(subtitle, height, legend + _board_legend(page, game, position), f"{note} {sketch.remark}")
    fills = {cell: tints[SIGNS[move.value]] for cell, move in by_cell.items()}
    if sketch.threaded and len(sketch.strokes) <= _STROKES:
        scale, shift = _fit(sketch, body)
        page.lines([shift + scale * path for stroke in sketch.strokes for path in stroke.paths], page.theme.open, 0.8)
    scale, shift = place(page, game, sketch, body, position, {} if sketch.bars else fills)
    labels = empty_cell_labels(game, position)
    roomy = scale * np.median(sketch.radii) > 2.3 * page.size
    for cell, move in by_cell.items():
        labels[cell] = [f"{move.cell} ★" if move.best else move.cell, *_move_label(move, bool(roomy))]
        if move.mark:
            both = [each for each in moves if each.cell == move.cell]
            labels[cell] = [move.cell, *(f"={m.mark}: {_move_label(m, False)[0]}{' ★' * bool(m.best)}" for m in both)]
    draw_labels(page, sketch, scale, shift, labels, fills, bare=not sketch.bars)
    use_cell_coordinates(page, scale, shift)
