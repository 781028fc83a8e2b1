"""A game in which every move adds a mark."""

import itertools
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from plygraph.games import rulebook
from plygraph.games.board_game import PlacingRules
from plygraph.games.game import Icon, Move, TypedPosition
from plygraph.games.notation.cells import with_square
from plygraph.games.notation.placements import read_typed
from plygraph.games.position import Position, read_board
from plygraph.games.symmetry import group_of

_MARK_PLACED = {
    "own": "the mover's own mark",
    "shared": "an X, whoever moves,",
    "either": "an X or an O, as the mover likes,",
}


class PlacementGame(PlacingRules):
    """A game in which every move adds a mark: its rules of play, with its symmetry, notation and words."""

    def canonical(self, position: Position) -> Position:
        return group_of(self).canonical(position)

    def read(self, typed: Any) -> TypedPosition:
        position, moves = read_typed(self, typed)
        if moves is None:
            return TypedPosition(position, self.spell(position), None)
        text = self.written(moves, self.start.ply)
        _, *made = itertools.accumulate(moves, self.after, initial=self.start)
        return TypedPosition(position, text, list(zip(text.split(), made, strict=True)))

    def icon(self, position: Position) -> Icon:
        return Icon(position)

    def move(self, name: str) -> Move:
        number = self.move_names.index(name)
        chosen_mark = self.letter_of(number, 0) if self.marks == "either" else None
        return Move(name, self.cell_of(number), mark=chosen_mark)

    def as_shown(self, move: str) -> str:
        return with_square(self, move)

    @cached_property
    def rules(self) -> str:
        return rulebook.rules_in_brief(self)

    def rules_in_full(self) -> list[str]:
        return rulebook.rules_in_full(self)

    def start_in_words(self) -> str:
        return rulebook.marks_in_words(self, self.start_marks)

    def move_clauses(self) -> list[str]:
        return ["marks fall down their column"] if self.gravity else []

    def move_sentences(self) -> list[str]:
        where = "in a column, where it falls to the lowest empty cell" if self.gravity else "on an empty cell"
        return [f"A move puts {_MARK_PLACED[self.marks]} {where}."]

    def goal_sentences(self) -> list[str]:
        if self.goal.scored:
            return [
                "Play goes on until the board is full.",
                "Whoever then has more lines wins, and equal counts are a draw.",
            ]
        sentences = [rulebook.what_a_line_does(self)]
        if not self.cut_short:
            sentences.append(rulebook.what_a_full_board_does(self))
        return sentences

    def position_in(self, row: Mapping[str, Any]) -> Position:
        return read_board(row["board"])

    def ply_of(self, position: Position) -> int:
        return position.ply

    @property
    def move_columns(self) -> tuple[str, ...]:
        return ("cell", "mark", "move") if self.marks == "either" else ("cell", "move")
