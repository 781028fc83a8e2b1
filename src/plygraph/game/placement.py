"""The presenter of games in which every move adds a mark."""

import itertools
from collections.abc import Mapping
from typing import Any

from plygraph.game import description
from plygraph.game.notation import read_board
from plygraph.game.position import Position
from plygraph.game.presenter import Played, Presenter
from plygraph.game.rules import BoardGame
from plygraph.game.symmetry import group_of
from plygraph.game.typed_positions import read_typed


class PlacementGame(Presenter):
    has_cells = only_places = True

    def __init__(self, game: BoardGame) -> None:
        game.require_placement("this")
        self._game, self.name, self.title, self.description = game, game.name, game.title, game.description
        self.rules, self.start, self.first_ply = description.rules(game), game.start, game.start.ply
        self.depth = game.depth if game.cut_short else None

    @property
    def game(self) -> BoardGame:
        return self._game

    def read(self, typed: Any) -> Played:
        game = self._game
        position, moves = read_typed(game, typed)
        if moves is None:
            return Played(position, game.spell(position), None)
        text = game.written(moves, game.start.ply)
        _, *made = itertools.accumulate(moves, game.after, initial=game.start)
        return Played(position, text, list(zip(text.split(), made, strict=True)))

    def moves(self, position: Position) -> dict[str, Position]:
        game = self._game
        return {game.move_names[move]: game.after(position, move) for move in game.legal(position)}

    def mover(self, position: Position) -> str:
        return self._game.mover_at(position.ply)

    def outcome(self, position: Position) -> str | None:
        return self._game.outcome(position)

    def canonical(self, position: Position) -> Position:
        return group_of(self._game).canonical(position)

    def position_in(self, row: Mapping[str, Any]) -> Position:
        return read_board(row["board"])

    def spell(self, position: Position) -> str:
        return self._game.spell(position)

    def icon(self, position: Position) -> Position:
        return position

    def ply_of(self, position: Position) -> int:
        return position.ply

    def move_columns(self, move: str) -> dict[str, str]:
        if self._game.marks != "either":
            return {"cell": move, "move": move}
        cell, _, mark = move.rpartition("=")
        return {"cell": cell, "mark": mark, "move": move}
