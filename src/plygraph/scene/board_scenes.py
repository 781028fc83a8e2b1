"""The scenes of one board: its lines, what its moves lead to, or any marks with whatever the user adds."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from plygraph.analysis.moves import judge
from plygraph.game.masks import mask_of
from plygraph.game.position import Position
from plygraph.game.presenter import Move, Played
from plygraph.game.rules import BoardGame, PlacingRules, with_cells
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
    return isinstance(lines, str) and lines.strip().lower() == "all" and lines.strip() not in game.names


def _state_of_play(game: PlacingRules, position: Position) -> str:
    if position != game.start and why_unreachable(game, position):
        return ""
    outcome = game.outcome(position)
    return f"The game is over: {phrases.result(outcome)}." if outcome else f"{game.mover_at(position.ply)} to move."


def _played(subject: Subject) -> Played | None:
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


def _moves_of(game: BoardGame, played: Played) -> list[Move] | None:
    if played.steps is None:
        return None
    positions = [game.start, *(made for _, made in played.steps)]
    return [
        game.move(next(name for name, made in game.moves(before).items() if made == after))
        for before, after in itertools.pairwise(positions)
    ]


def board(subject: Subject) -> Scene:
    game = with_cells(subject.game)
    marks = game.marks_in(subject.root)
    if subject.after is None:  # a piece that will leave its cell is left off, so that the cell has its name
        marks = Position(marks.x & ~game.changing, marks.o & ~game.changing)
    shown = NumberedBoard(marks, subject.additions.thumbnails is not False)
    return Scene(shown, f"{game.board.label.capitalize()}: {game.rules}")


def blank(subject: Subject) -> Scene:
    return Scene(subject.root, "A board to play on.", sketch_of(with_cells(subject.game)).remark)


def moves(subject: Subject) -> Scene:
    judged = judge(subject.solver, subject.root)
    return Scene((subject.root, judged), f"What each move leads to. {subject.game.rules}")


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
