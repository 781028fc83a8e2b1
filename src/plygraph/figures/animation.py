"""Animations: a game played on its board and on the graph, the graph growing, and the 3-D balloon turning."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from plygraph.figures import drawing
from plygraph.figures.boards.lettering import draw_texts
from plygraph.figures.canvas import gif
from plygraph.figures.canvas.page import Page
from plygraph.figures.canvas.sizes import inches
from plygraph.figures.graphs.highlight import is_a_game
from plygraph.figures.graphs.overlay import overlay_of
from plygraph.figures.graphs.painting import draw_highlight
from plygraph.figures.kinds import GRAPHS
from plygraph.figures.subject import Additions, Scene, Subject
from plygraph.games.board_game import with_placing
from plygraph.games.game import Game
from plygraph.games.notation.placements import read_arrangement
from plygraph.games.position import mask_of
from plygraph.graphs.source import Source
from plygraph.support.errors import VariantError

_TURN_FRAMES, _TURN_MS = 48, 110
_SLIDE_PARTS = 8
_BOARD_SHARE = 0.3  # of the width, beside a graph

Frames = Iterator[Image.Image]
NewPage = Callable[..., Page]


def _frame(kind: str, page: Page, game: Game, scene: Scene) -> Image.Image:
    drawing.render(kind, page, game, scene)
    return gif.frame_of(page, page.dpi)


def _moves(typed: list[Any] | None) -> list[Any]:
    if not typed:
        raise VariantError("a game is animated from its moves, such as 'X5 O1 X9'.")
    return typed


def _moving_boards(source: Source, new_page: NewPage, after: Any, additions: Additions, parts: int) -> Frames:
    """Yields the frames of a game whose pieces move.

    Each move has `parts` frames, in the first few of which a piece that slides is on its way.
    """
    moves = [move for move, _ in _moves(source.game.read(after).steps)]
    for played in range(len(moves) + 1):
        scene = drawing.lay_out("position", Subject(source, 0, moves[:played], additions=additions))
        scene = replace(
            scene, layout=replace(scene.layout, has_names=False), subtitle=f"After {played} of {len(moves)} moves."
        )
        on_its_way = range(1, parts // 2 + 1) if scene.layout.slide else range(0)
        for step in on_its_way:
            moving = replace(scene.layout, progress=step / (len(on_its_way) + 1), completed=[], numbered=[])
            yield _frame("position", new_page(), source.game, replace(scene, layout=moving))
        yield from [_frame("position", new_page(), source.game, scene)] * parts


def _texts(source: Source, new_page: NewPage, after: Any) -> Frames:
    game = source.game
    for move, position in [("the start", game.start), *_moves(game.read(after).steps)]:
        page = new_page()
        body = page.open("", page.inner_width + 2 * page.size)
        room, middle = np.full(2, 0.9 * body.width), np.array([[body.left, body.top]]) + body.width / 2
        draw_texts(page, game, [game.spell(position)], middle, room)
        page.text(middle[0, 0], body.bottom - page.size, move, weight="bold")
        yield gif.frame_of(page, page.dpi)


def _boards(source: Source, new_page: NewPage, after: Any, additions: Additions, parts: int = 1) -> Frames:
    if source.game.board is None:
        yield from _texts(source, new_page, after)
        return
    if not source.game.only_places:
        yield from _moving_boards(source, new_page, after, additions, parts)
        return
    whole, game = drawing.lay_out("position", Subject(source, 0, after, additions=additions)), with_placing(source.game)
    moves, final = _moves(read_arrangement(game, after, game.start).moves), whole.layout.position
    for played in range(len(moves) + 1):
        unplayed = mask_of(map(game.cell_of, moves[played:]))
        position = final._replace(x=final.x & ~unplayed, o=final.o & ~unplayed)
        shown = {"numbered": whole.layout.numbered[:played], "completed": game.completed_lines(position)}
        marked = replace(whole.layout, position=position, **shown)
        yield _frame("position", new_page(), source.game, Scene(marked, f"After {played} of {len(moves)} moves."))


def _path(kind: str, page: Page, game: Game, scene: Scene, length: int) -> Frames:
    """Yields the graph with more and more of a game highlighted.

    The graph is drawn once, and the game's path anew for each move.
    """
    drawn, highlight = drawing.paint(kind, page, game, scene), scene.highlight
    assert drawn is not None and highlight is not None
    for played in range(length + 1):
        before = set(page.ax.get_children())
        draw_highlight(page, game, drawn, highlight.after(played))
        yield gif.frame_of(page, page.dpi)
        for artist in set(page.ax.get_children()) - before:
            artist.remove()


def _played(kind: str, source: Source, new_page: NewPage, width: float, of_subject: dict[str, Any]) -> Frames:
    game, page = source.game, new_page(width=(1 - _BOARD_SHARE) * width)
    played = game.read(of_subject["additions"].highlight)
    moves = _moves(played.steps)
    scene = drawing.lay_out(kind, Subject(source, page.inner_width, **of_subject))

    def board_page() -> Page:
        return new_page(width=_BOARD_SHARE * width, title=False, note=False, legend=False)

    boards = _boards(source, board_page, played.text, Additions(numbers=True))
    for pair in zip(boards, _path(kind, page, game, scene, len(moves)), strict=True):
        yield gif.side_by_side(pair)


def _growing(kind: str, game: Game, new_page: NewPage, scene: Scene) -> Frames:
    assert scene.view is not None
    overlay = scene.overlay or overlay_of(scene.view, scene.places())
    for layers in range(1, overlay.shown_layers + 1):
        highlight = scene.highlight and scene.highlight.before(sum(scene.view.sizes[:layers]))
        grown = replace(scene, overlay=replace(overlay, shown_layers=layers), highlight=highlight)
        yield _frame(kind, new_page(), game, grown)


def _turning(game: Game, new_page: NewPage, scene: Scene) -> Frames:
    camera = scene.layout.camera
    for step in range(_TURN_FRAMES):
        moved = camera._replace(azimuth=camera.azimuth + 360 * step / _TURN_FRAMES, turning=True)
        turned = replace(scene, layout=replace(scene.layout, camera=moved))
        if scene.highlight:
            turned = replace(turned, highlight=replace(scene.highlight, points=turned.places().points))
        yield _frame("balloon3d", new_page(), game, turned)


def animate(source: Source, kind: str, path: Path, **options: Any) -> None:
    """Saves a GIF of a kind of figure. The options are those of `drawing.draw`."""
    game, (of_page, of_subject) = source.game, drawing.sort_options(options)

    def new_page(**other: Any) -> Page:
        return drawing.page_for(game.title, **(of_page | other))

    if kind == "position":
        parts = 1 if game.only_places else _SLIDE_PARTS
        boards = _boards(source, new_page, of_subject.get("after"), of_subject["additions"], parts)
        gif.save_gif(boards, path, gif.STEP_MS if parts == 1 else _TURN_MS)
    elif kind not in GRAPHS:
        raise VariantError(f"'{kind}' can't be animated. A .gif is of one of: position, {', '.join(GRAPHS)}.")
    elif is_a_game(of_subject["additions"].highlight):
        width = max(inches(of_page.get("width")), 5)  # the two need room side by side
        gif.save_gif(_played(kind, source, new_page, width, of_subject), path)
    else:
        scene = drawing.lay_out(kind, Subject(source, new_page().inner_width, **of_subject))
        if kind == "balloon3d":
            gif.save_gif(_turning(game, new_page, scene), path, _TURN_MS, _TURN_MS)
        elif scene.view is None:
            raise VariantError("a proof's graph has no plies to grow by. Of a proof, only 'balloon3d' is animated.")
        else:
            gif.save_gif(_growing(kind, game, new_page, scene), path)
