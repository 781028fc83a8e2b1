"""One case of an argument as a board, in the manner of a book on go."""

from collections.abc import Sequence

import numpy as np

from plygraph.explain.cases import Markup
from plygraph.figures.boards.cells_and_labels import hatch_banned, write_names
from plygraph.figures.boards.marks import THREADS, draw_boards
from plygraph.figures.boards.sketch import Sketch, spread, thread
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import Page
from plygraph.games.board_game import BoardGame
from plygraph.games.outcomes import opponent
from plygraph.games.position import Position, cells_of
from plygraph.support.arrays import Array

_MIRRORED_PAIRS = 2
_LEAST_STONE, _LEAST_NAME = 3.3, 4.6  # points: a numbered move's radius, and the size of a cell's name


class Diagram:
    def __init__(self, page: Page, game: BoardGame, sketch: Sketch, box: Box) -> None:
        self.page, self.game, self.sketch = page, game, sketch
        self.scale, self.shift = box.fit(sketch.bounds())
        self.centres, self.rooms = self.shift + self.scale * sketch.centres, self.scale * sketch.radii
        self.width = float(np.clip(0.17 * np.median(self.rooms), 0.7, 2.2))

    def placed(self, paths: list[Array]) -> list[Array]:
        return [self.shift + self.scale * path for path in paths]

    def board(self, position: Position, shaded: dict[int, str], strength: float = 0.3) -> None:
        theme, game, sketch = self.page.theme, self.game, self.sketch
        if sketch.threaded and len(sketch.strokes) <= THREADS:
            self.page.lines(
                self.placed([path for s in sketch.strokes for path in s.paths]),
                theme.tint(theme.outline, 0.6),
                max(0.7, 0.5 * self.width),
            )
        fills = [
            theme.tint(shaded[cell], strength)
            if cell in shaded
            else theme.hole
            if game.holes >> cell & 1
            else theme.cell
            for cell in range(len(game.names))
        ]
        draw_boards(self.page, game, sketch, [position], self.shift[None], self.scale, fills)

    def lines(self, masks: list[int], colour: str, strength: float = 1) -> None:
        strokes = [self.sketch.strokes[self.game.line_masks.index(mask)] for mask in masks]
        paths = self.placed([path for stroke in strokes for path in self.sketch.to_marks(stroke)])
        self.page.lines(paths, colour, strength * self.width * (0.5 if self.sketch.bars else 1))

    def rings(self, cells: list[int], colour: str) -> None:
        radii = np.clip(0.36 * self.rooms[cells], 1.7, 5)
        self.page.dots(self.centres[cells], radii, self.page.theme.paper, colour, 0.8 * self.width)

    def pairs(self, pairs: tuple[tuple[int, ...], ...], colour: str, marked: int) -> None:
        """Links each pair, keeping clear of the other cells' middles, and further from the marked ones."""
        page, sketch = self.page, self.sketch
        clearances = 0.6 * sketch.radii
        clearances[cells_of(marked)] *= 1.55
        for pair in pairs:
            path = self.placed(thread(pair, sketch.centres, clearances))
            page.lines(path, page.theme.paper, 1.9 * self.width, cap="butt")
            page.lines(path, colour, self.width)
        cells = [cell for pair in pairs for cell in pair]
        page.dots(self.centres[cells], 1.15 * self.width, colour)

    def stones(self, moves: list[tuple[int, int]], labels: Sequence[str] | None = None) -> None:
        """Draws each move, given with its ply, as a disc: solid for an X mark, and a ring for an O.

        It holds its label, or else its number in the game.
        """
        labels = [str(ply + 1) for ply, _ in moves] if labels is None else labels
        page, game = self.page, self.game
        cells = [game.cell_of(move) for _, move in moves]
        least = max(_LEAST_STONE, 0.43 * page.size)
        radii = np.clip(0.76 * self.rooms[cells], least, max(0.9 * float(np.median(self.rooms)), least))
        places = spread(self.centres[cells], radii) if len(cells) > 1 else self.centres[cells]
        for (ply, move), (x, y), radius, number in zip(moves, places, radii, labels, strict=True):
            letter = game.letter_of(move, ply)
            colour = page.theme.of(letter)
            fill, ink = (colour, page.theme.paper) if letter == "X" else (page.theme.paper, colour)
            page.dots(np.array([[x, y]]), 0.92 * radius, fill, colour, 0.17 * radius)
            page.text(x, y, number, radius * (1.5 if len(number) == 1 else 1.2), ink, weight="bold")


def has_numbered_cells(game: BoardGame) -> bool:
    return any(name.isdigit() for name in game.names)


def _some_mirrored(game: BoardGame, mirror: Sequence[int], marked: int) -> tuple[tuple[int, ...], ...]:
    images = {cell: game.cell_of(mirror[game.moves_on(cell)[0]]) for cell in cells_of(game.playable & ~marked)}
    pairs = [(cell, image) for cell, image in images.items() if cell < image]
    return tuple(pairs[-_MIRRORED_PAIRS:])


def draw_case(page: Page, game: BoardGame, sketch: Sketch, box: Box, holder: str, case: Markup) -> None:
    diagram, plan, ply = Diagram(page, game, sketch, box), case.plan, case.before.ply
    shared = len(case.replies) > 1
    moves = list(enumerate((*case.replies[:1], *plan.moves), ply))
    if shared:  # the replies are shaded, and none of them is drawn as a stone
        moves = moves[1:]
    end = case.before
    for at, move in moves:
        end = end.marked(game.letter_of(move, at), game.cell_of(move))
    shaded = {game.cell_of(reply): page.theme.of(opponent(holder)) for reply in case.replies if shared}
    diagram.board(end if sketch.bars else case.before, shaded)
    if not case.replies:
        if not ply:
            hatch_banned(page, game, sketch, diagram.scale, diagram.shift)
        if not (plan.pairs or plan.mirror or case.weights):
            write_names(
                page, game, sketch, diagram.scale, diagram.shift, cells_of(game.playable & ~end.taken), _LEAST_NAME
            )
    if case.weights:
        diagram.lines(case.weighed, page.theme.of(opponent(holder)), 0.45)
    pairs = _some_mirrored(game, plan.mirror, end.taken) if plan.mirror else plan.pairs
    diagram.pairs(pairs, page.theme.of(holder), end.taken)
    diagram.lines(game.completed_lines(end), page.theme.ink)
    for threat in plan.threats:
        made = end.marked(
            game.letter_of(threat, ply + len(case.replies[:1]) + len(plan.moves) + 1), game.cell_of(threat)
        )
        diagram.lines(game.completed_lines(made)[:1], page.theme.ink)
    diagram.rings([game.cell_of(threat) for threat in plan.threats], page.theme.ink)
    letters = [chr(ord("a") + i % 26) * (1 + i // 26) for i in range(len(moves))]
    diagram.stones(moves, letters if has_numbered_cells(game) else None)
