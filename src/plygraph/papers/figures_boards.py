"""The notebook's pictures of single boards, and charts of its two percentages."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from plygraph.figures.boards import cells_and_labels
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas import style
from plygraph.figures.canvas.box import rectangle
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.charts import chart_parts
from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position, read_board
from plygraph.games.symmetry import group_of
from plygraph.papers import claims_gustafson
from plygraph.papers.graphs import Graphs
from plygraph.papers.notebook import flips
from plygraph.papers.panels import Drawing, captioned_grid, draw_squares, square_legend
from plygraph.support.phrases import count

_FLIPPED, _SAMPLE = "X..O...X.", ".X..X.O.."
_SQUARES = "Cells are filled as the notebook fills them."


def _row_of_boards(
    page: Page, game: PlacingRules, subtitle: str, boards: Mapping[str, Position], note: str = ""
) -> None:
    legend = square_legend(page.theme)
    if not any(position.o for position in boards.values()):
        legend = legend[:1]
    aspect = min(1, 0.2 * len(boards))
    boxes = captioned_grid(page, subtitle, list(boards), len(boards), aspect, legend, f"{_SQUARES} {note}")
    for box, position in zip(boxes, boards.values(), strict=True):
        draw_squares(page, game, box.inset(1, 1, 1, 1), position)


def _first_moves(page: Page, graphs: Graphs) -> None:
    game = graphs.solved("flat").game
    boards = {f"X{game.names[cell]}": game.after(game.start, cell) for cell in game.legal(game.start)}
    _row_of_boards(page, game, f"{count(len(boards), 'move')}, before any symmetry is removed.", boards)


def _flips(page: Page, graphs: Graphs) -> None:
    captions = ("a board", "flipped vertically", "flipped horizontally", "flipped diagonally")
    boards = dict(zip(captions, map(read_board, [_FLIPPED, *flips(_FLIPPED, 3)]), strict=False))
    _row_of_boards(page, graphs.solved("flat").game, "All four are the same state.", boards)


def _openings(page: Page, graphs: Graphs) -> None:
    game = graphs.solved("flat").game
    boards = {
        f"X{game.names[node.x.bit_length() - 1]}, for {count(len(set(group_of(game).images(node))), 'move')}": node
        for node in graphs.notebook("flat", depth=1).nodes[1:]
    }
    subtitle = "The first moves that the notebook's reduction keeps."
    _row_of_boards(page, game, subtitle, boards, "Each stands for the moves that are symmetric to it.")


def _both_looks(page: Page, game: PlacingRules, position: Position, subtitle: str, lines: bool) -> None:
    sketch = sketch_of(game)
    legend = square_legend(page.theme) if position.ply else []
    if game.holes:
        legend.append(LegendEntry("patch", page.theme.hole, "hole"))
    kinds = sorted({stroke.kind for stroke in sketch.strokes}) if lines else []
    legend += [LegendEntry("line", page.theme.lines[kind], style.LINE_NAMES[kind]) for kind in kinds]
    captions = ["as the notebook draws it", "as plygraph draws it"]
    left, right = captioned_grid(page, subtitle, captions, 2, 0.62, legend)
    draw_squares(page, game, left.inset(3, 3, 3, 3), position)
    scale, shift = cells_and_labels.place(page, game, sketch, right, position)
    if lines:
        cells_and_labels.draw_lines(page, sketch, range(len(game.lines)), scale, shift)
    cells_and_labels.draw_labels(page, sketch, scale, shift, cells_and_labels.empty_cell_labels(game, position))


def _sample(page: Page, graphs: Graphs) -> None:
    subtitle = f"The position that the tables spell as “{_SAMPLE}”."
    _both_looks(page, graphs.solved("flat").game, read_board(_SAMPLE), subtitle, lines=False)


def _holed(page: Page, graphs: Graphs) -> None:
    game, flat = (graphs.solved(name).game for name in ("holed", "flat"))
    subtitle = f"{len(game.lines)} of the {count(len(flat.lines), 'line')} are left."
    _both_looks(page, game, game.start, subtitle, lines=True)


def _paired_bars(
    page: Page,
    graphs: Graphs,
    counted: Callable[[Graphs, str], dict[str, claims_gustafson.Share]],
    games: Mapping[str, str],
    words: Sequence[str],
) -> None:
    """Draws a bar for each of two games, for each way of counting. `words` are the subtitle and the note."""
    series, size = [counted(graphs, name) for name in games], page.size
    colours = (page.theme.draw, page.theme.series[0])
    legend = [LegendEntry("patch", colour, label) for colour, label in zip(colours, games.values(), strict=True)]
    body = page.open(words[0], 3.3 * size * len(series[0]), legend, words[1])
    box = chart_parts.label_rows(page, body, list(series[0]), 0.42)
    most = max(share.fraction for each in series for share in each.values()) or 1
    room = box.width - max(page.measure(str(s), size) for each in series for s in each.values()) - size
    for i, (each, colour) in enumerate(zip(series, colours, strict=True)):
        for row, share in enumerate(each.values()):
            y, length = box.top + (3.3 * row + 1.05 + 1.2 * i) * size, room * share.fraction / most
            page.polygons([rectangle(box.left, y - 0.55 * size, length, 1.1 * size)], colour)
            page.text(box.left + length + 0.4 * size, y, str(share), 0.92 * size, align="left")
    page.lines([np.array([[box.left, box.top], [box.left, box.bottom]])], page.theme.muted, 0.5)


def _ties(page: Page, graphs: Graphs) -> None:
    note = (
        "The notebook gives about 10% and 32%. The first row counts every full board, even one filled by a "
        "winning move; that the notebook did so is our inference. The other rows count ties alone."
    )
    games = {"flat": "3x3", "holed": "centre removed"}
    _paired_bars(page, graphs, claims_gustafson.ties, games, ("The share of ties, by what is counted.", note))


def _wins(page: Page, graphs: Graphs) -> None:
    note = (
        "The notebook reports a small rise, and speaks both of winning boards and of random play. Only the first "
        "row leaves draws out. A random walk takes each of the notebook's edges, not each move, with equal chance."
    )
    games = {"flat": "alternating turns", "thue-morse": "Thue–Morse turns"}
    _paired_bars(page, graphs, claims_gustafson.o_wins, games, ("The share that O wins, by what is counted.", note))


DRAWINGS: dict[str, Drawing] = {
    "first-moves": ("The first moves", _first_moves),
    "flips": ("A board and its flips", _flips),
    "openings": ("The distinct openings", _openings),
    "sample-board": ("A sample board", _sample),
    "holed-board": ("The board without its centre", _holed),
    "ties": ("Ties with and without the centre", _ties),
    "thue-morse-wins": ("The second player under Thue–Morse turns", _wins),
}
