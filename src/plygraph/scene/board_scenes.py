"""The scenes of one board: its lines, what its moves lead to, or any marks with whatever the user adds."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from plygraph.analysis.moves import judge
from plygraph.game import description
from plygraph.game.masks import mask_of
from plygraph.game.pieces.movement import MovingPosition, Shift
from plygraph.game.pieces.play import MovingGame
from plygraph.game.position import Position
from plygraph.game.presenter import Played, Presenter
from plygraph.game.rules import BoardGame
from plygraph.game.typed_positions import read_arrangement, read_cell, why_unreachable
from plygraph.layout.board import sketch_of
from plygraph.scene.subject import Scene, Subject
from plygraph.text import phrases
from plygraph.text.errors import VariantError, quote
from plygraph.variant.lines import read_lines
from plygraph.variant.values import words


@dataclass(frozen=True)
class NumberedBoard:
    position: Position
    has_thumbnails: bool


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
    stance: MovingPosition | None = None  # where pieces move
    slide: Shift | None = None  # the last move, if it was one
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
    """Unless a cell has that name."""
    return isinstance(lines, str) and lines.strip().lower() == "all" and lines.strip() not in game.names


def _state_of_play(game: BoardGame, position: Position) -> str:
    if position != game.start and why_unreachable(game, position):
        return ""
    outcome = game.outcome(position)
    return f"The game is over: {phrases.result(outcome)}." if outcome else f"{game.mover_at(position.ply)} to move."


def _played(subject: Subject) -> Played | None:
    """Where pieces move. None for a board that is not one position of play, which is drawn as it is given."""
    if subject.presenter.only_places:
        return None
    try:
        return subject.presenter.read(subject.after)
    except VariantError:
        game = subject.presenter.game
        with contextlib.suppress(VariantError):
            if read_arrangement(game, subject.after, game.start).moves is None:
                return None
        raise


def shifts_of(presenter: Presenter, played: Played) -> list[Shift] | None:
    assert isinstance(presenter, MovingGame)
    if played.steps is None:
        return None
    positions = [presenter.start, *(made for _, made in played.steps)]
    return [presenter.shift_between(*pair) for pair in itertools.pairwise(positions)]


def board(subject: Subject) -> Scene:
    game = subject.presenter.game
    marks = subject.root
    if game.movement:  # the pieces will leave their cells, so all need their names
        marks = Position() if subject.after is None else subject.root.marks
    shown = NumberedBoard(marks, subject.additions.thumbnails is not False)
    return Scene(shown, f"{game.board.label.capitalize()}: {description.rules(game)}")


def blank(subject: Subject) -> Scene:
    return Scene(subject.root, "A board to play on.", sketch_of(subject.presenter.game).remark)


def moves(subject: Subject) -> Scene:
    judged = judge(subject.solver, subject.root)
    return Scene((subject.root, judged), f"What each move leads to. {subject.presenter.rules}")


def position(subject: Subject) -> Scene:
    game, asked = subject.presenter.game, subject.additions
    played = _played(subject)
    marks, moves = (played.position.marks, None) if played else read_arrangement(game, subject.after, game.start)
    shifts = shifts_of(subject.presenter, played) if played else None
    if shifts is not None:  # a piece has the number of the move that brought it to its cell
        arrivals = {
            shift.cell: ply for ply, shift in enumerate(shifts, game.start.ply) if marks.taken >> shift.cell & 1
        }
        numbered = [(ply, cell) for cell, ply in arrivals.items()]
    else:
        numbered = list(enumerate(moves or [], game.start.ply))
    if asked.numbers and moves is None and shifts is None and marks != game.start and marks.taken:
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
        return Scene(marked, ("" if game.movement else _state_of_play(game, marks)) or description.rules(game))
    is_slide = shifts and shifts[-1].left is not None and not played.position.x.order
    marked = replace(marked, stance=played.position, slide=shifts[-1] if shifts and is_slide else None)
    outcome = subject.presenter.outcome(played.position)
    return Scene(
        marked,
        "",
        f"The game is over: {phrases.result(outcome)}." if outcome else description.turn(game, played.position),
    )
