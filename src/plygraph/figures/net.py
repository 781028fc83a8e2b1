"""The `net` figure: a board to print, cut out, fold and glue.

Every cell is flat, and all are to one scale. On a sphere the cells close up into a polyhedron. In the hyperbolic plane
there is too much paper round each corner, and so the board buckles, as a crocheted one does.
"""

from dataclasses import dataclass

import numpy as np

from plygraph.figures.boards import unfolding
from plygraph.figures.boards.sketch import Points, mark_place
from plygraph.figures.boards.unfolding import Cut, Piece
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.subject import Scene, Subject
from plygraph.games.board_game import BoardGame, with_cells
from plygraph.games.boards import Surface
from plygraph.games.boards.surface import Side
from plygraph.support.errors import NotApplicableError
from plygraph.support.phrases import count

_SIDE = 0.14  # of the width: a typical side, which is an inch on a figure of the usual width
_SMALL_CELL = 0.2  # of the width: a typical cell is made at least this wide, so that a counter fits on it
_PAGE_HEIGHT = 1.38  # of the width, which nearly fills a sheet of A4 or of US letter
_PIECE_HEIGHT = 1.08  # likewise; the first page also has the title, and the last has the note
_GAP = 0.25  # between pieces, in typical sides
_TAB_ROOM = 0.4  # that the tabs on two sides of a cell may take, likewise


@dataclass(frozen=True)
class Net:
    """Pieces in their places, in typical sides from the top left, with y upwards."""

    pieces: list[Piece]
    cuts: list[Cut]
    feet: list[float]  # the depth at which each row of pieces ends
    width: float


def net_of(surface: Surface) -> Net:
    spans = np.array([np.ptp(shape, axis=0).max() for shape in unfolding.flat_shapes(surface)])
    width = min(1 / _SIDE, float(np.median(spans)) / _SMALL_CELL)
    width = max(width, spans.max() + _TAB_ROOM)
    pieces = unfolding.unfold(surface, has_tabs=True, room=(width, _PIECE_HEIGHT * width))
    placed, feet = unfolding.in_rows(pieces, width, _GAP)
    return Net(placed, unfolding.cuts_of(surface, pieces), feet, width)


def net(subject: Subject) -> Scene:
    surface = with_cells(subject.game).board
    assert isinstance(surface, Surface)
    if surface.warped:
        raise NotApplicableError(f"'net' needs flat tiles, and tile {surface.names[surface.warped[0]]} is twisted.")
    made = net_of(surface)
    note = "Print it, and cut it out."
    if len(made.pieces) > 1:
        note = f"Print every page at the same scale, and cut out the {count(len(made.pieces), 'piece')}."
    if made.cuts:
        note += " Glue each tab under the side that has its letter, from A onwards."
    if made.cuts and surface.geometry == "space":
        note += " These letters are only for gluing, and differ from those in other figures."
    if surface.geometry == "plane":
        note += " The board is flat, and the figure 'blank' shows it whole, as it is played on."
    if surface.geometry == "hyperbolic":
        note += " The board will not lie flat: let it ruffle."
    return Scene(made, f"A board to cut out and glue. {subject.game.rules}", note)


def _draw_piece(page: Page, game: BoardGame, piece: Piece, scale: Points, shift: Points) -> None:
    theme, cells = page.theme, {cell: shift + scale * corners for cell, corners in piece.cells.items()}
    page.polygons([shift + scale * tab for tab in piece.tabs.values()], theme.faint)
    page.polygons(list(cells.values()), [theme.hole if game.holes >> cell & 1 else theme.paper for cell in cells])
    page.polygons([cells[cell] for cell in cells if game.banned >> cell & 1], "none", theme.faint, 0, hatch="////")
    to_cut, to_fold = [shift + scale * tab for tab in piece.tabs.values()], list[Points]()
    for cell, corners in cells.items():
        for side in (Side(cell, number) for number in range(len(corners))):
            is_fold = side in piece.hinges or side in piece.tabs
            (to_fold if is_fold else to_cut).append(unfolding.ends_of(corners, side.number))
        (x, y), room = mark_place(corners)
        page.text(
            x,
            y,
            game.names[cell],
            min(0.6 * room, 1.9 * page.size),
            theme.paper if game.holes >> cell & 1 else theme.muted,
        )
    # Each hinge is drawn from both its cells, so their dashes must fall alike.
    page.lines([ends[np.lexsort(ends.round(3).T)] for ends in to_fold], theme.ink, 0.5, dashes=(0, (5, 4)))
    page.lines(to_cut, theme.ink, 0.9)


def _write_labels(page: Page, made: Net, scale: Points, shift: Points) -> None:
    """Writes each cut's letter on its tab, and just inside the side under which that is glued."""
    cells = {cell: corners for piece in made.pieces for cell, corners in piece.cells.items()}
    tabs = {side: tab for piece in made.pieces for side, tab in piece.tabs.items()}
    for label, (with_tab, (cell, side)) in made.cuts:
        tab = tabs[with_tab]
        height = float((tab[1] - tab[0]) @ unfolding.outwards(cells[with_tab.cell], with_tab.number))
        inside = unfolding.ends_of(cells[cell], side).mean(axis=0) - 0.7 * height * unfolding.outwards(
            cells[cell], side
        )
        for x, y in shift + scale * np.array([tab.mean(axis=0), inside]):
            page.text(x, y, label, min(page.size, (0.8 if len(label) == 1 else 0.62) * height * scale[0]))


def draw_net(page: Page, game: BoardGame, made: Net, subtitle: str, note: str) -> None:
    legend = [LegendEntry("line", page.theme.ink, "cut")]
    if made.cuts or any(piece.hinges for piece in made.pieces):
        legend.append(LegendEntry("dashed", page.theme.ink, "fold"))
    if made.cuts:
        legend.append(LegendEntry("patch", page.theme.faint, "tab to glue"))
    if game.holes:
        legend.append(LegendEntry("patch", page.theme.hole, "hole"))
    if game.banned:
        legend.append(LegendEntry("hatched", page.theme.muted, "banned opening"))
    body = page.open(subtitle, page.inner_width / made.width * made.feet[-1], legend, note)
    unit = min(body.width / made.width, body.height / made.feet[-1])
    scale, shift = np.array([unit, -unit]), np.array([body.left + (body.width - unit * made.width) / 2, body.top])
    between_rows = [body.top + unit * (foot + _GAP / 2) for foot in made.feet[:-1]]
    page.break_at([*between_rows, body.bottom + 6 * page.size], _PAGE_HEIGHT * page.width)
    for piece in made.pieces:
        _draw_piece(page, game, piece, scale, shift)
    _write_labels(page, made, scale, shift)
