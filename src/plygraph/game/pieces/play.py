"""The presenter of games in which pieces move."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from plygraph.game import description
from plygraph.game.masks import cells_of
from plygraph.game.notation import read_board
from plygraph.game.outcomes import PLAYERS
from plygraph.game.permutations import moved
from plygraph.game.pieces.movement import Hand, MovingPosition, Shift
from plygraph.game.pieces.rules import PieceRules
from plygraph.game.pieces.typed import read
from plygraph.game.presenter import Played, Presenter
from plygraph.game.rules import BoardGame
from plygraph.game.symmetry import group_of


class MovingGame(PieceRules, Presenter):
    has_cells = True

    def __init__(self, game: BoardGame) -> None:
        super().__init__(game)
        self.name, self.title, self.description = game.name, game.title, game.description
        self.rules, self.first_ply, self.depth = description.rules(game), game.start.ply, game.depth
        self.move_names = list(map(self.name_of, self.every_shift))
        self.columns = ("board", "ply", "order") if self.movement.ordered else ("board", "ply")

    def read(self, typed: Any) -> Played:
        return read(self, typed)

    @cached_property
    def every_shift(self) -> list[Shift]:
        """One for each name that a move may have."""
        playable, cells = self._game.playable, cells_of(self._game.playable)
        slides = [
            Shift(left, cell) for left in cells for cell in cells_of(self.movement.reach(left, playable ^ 1 << left))
        ]
        return [*(Shift(None, cell) for cell in cells), *([] if self.movement.ordered else slides)]

    def moves(self, position: MovingPosition) -> dict[str, MovingPosition]:
        return {self.name_of(shift): made for shift, made in self.shifts(position).items()}

    def shift_between(self, position: MovingPosition, made: MovingPosition) -> Shift:
        return next(shift for shift, each in self.shifts(position).items() if each == made)

    def mover(self, position: MovingPosition) -> str:
        return position.mover

    def canonical(self, position: MovingPosition) -> MovingPosition:
        x, o, mover = position
        elements = group_of(self._game).elements
        images = moved(elements, x.cells)
        return min(
            MovingPosition(x.image(each), o.image(each), mover) for each in elements[images == images.min()].tolist()
        )

    def position_in(self, row: Mapping[str, Any]) -> MovingPosition:
        marks = row.get("order", "").split()
        orders = (tuple(self._game.cell(mark[1:]) for mark in marks if mark[0] == player) for player in PLAYERS)
        x, o = map(Hand, read_board(row["board"]), orders)
        return MovingPosition(x, o, self._game.mover_at(row["ply"]))

    def spell(self, position: MovingPosition) -> str:
        return self._game.spell(position.marks)

    def written(self, player: str, hand: Hand) -> str:
        """Such as "X5 X1", from the oldest where that matters."""
        return " ".join(player + self._game.names[cell] for cell in hand.listed)

    def in_words(self, position: MovingPosition) -> str:
        marks = " ".join(self.written(player, position.hand(player)) for player in PLAYERS).strip()
        return f"{marks or 'the empty board'}, with {position.mover} to move"

    def icon(self, position: MovingPosition) -> MovingPosition:
        return position

    def ply_of(self, position: MovingPosition) -> int | None:
        marks = position.marks.ply
        return marks if marks < 2 * self.movement.pieces else None
