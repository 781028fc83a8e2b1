"""The `board` figure: which marks it shows, and its words."""

from dataclasses import dataclass

from plygraph.figures.subject import Scene, Subject
from plygraph.games.board_game import with_cells
from plygraph.games.position import Position


@dataclass(frozen=True)
class NumberedBoard:
    position: Position
    has_thumbnails: bool


def board(subject: Subject) -> Scene:
    game = with_cells(subject.game)
    marks = game.marks_in(subject.root)
    if subject.after is None:  # a piece that will leave its cell is left off, so that the cell has its name
        marks = Position(marks.x & ~game.changing, marks.o & ~game.changing)
    shown = NumberedBoard(marks, subject.additions.thumbnails is not False)
    return Scene(shown, f"{game.board.label.capitalize()}: {game.rules}")
