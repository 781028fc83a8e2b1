"""A game in which pieces move."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cached_property
from typing import Any

from plygraph.games import rulebook
from plygraph.games.board_game import BoardGame
from plygraph.games.game import Icon, Move, TypedPosition
from plygraph.games.notation.cells import with_square
from plygraph.games.notation.slides import read
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.permutations import moved
from plygraph.games.pieces.movement import Hand, Movement, MovingPosition, PieceMove
from plygraph.games.pieces.rules import PieceRules
from plygraph.games.placement import PlacementGame
from plygraph.games.position import cells_of, read_board
from plygraph.games.symmetry import group_of
from plygraph.support.phrases import count

# What a player does once all their pieces are placed, by `Movement.way`. "One" is a piece.
_WAYS_OF_MOVING = {
    "lines": "moves one to the next cell along a line",
    "drawn": "moves one to the next cell along a line, even one that no longer counts",
    "sides": "moves one across a side",
    "touching": "moves one across a side or a corner",
    "anywhere": "moves one to any empty cell",
    "oldest": "loses the oldest with each new one",
    "paths": "moves one along a path",
}


def _board_fields(game: BoardGame) -> dict[str, Any]:
    return {field.name: getattr(game, field.name) for field in fields(BoardGame)}


class MovingGame(PieceRules):
    """A game in which pieces move: its rules of play, with its symmetry, notation and words."""

    @classmethod
    def on(cls, game: BoardGame, movement: Movement) -> "MovingGame":
        """Returns the game with the same board and start as `game`, in which pieces have this movement."""
        return cls(**_board_fields(game), piece_movement=movement)

    @cached_property
    def placing(self) -> PlacementGame:
        return PlacementGame(**_board_fields(self))

    def canonical(self, position: MovingPosition) -> MovingPosition:
        """Returns the least image of the position. Only the symmetries that make X's mask least need be tried."""
        x, o, mover = position
        elements = group_of(self).elements
        images = moved(elements, x.cells)
        candidates = elements[images == images.min()].tolist()
        return min(MovingPosition(x.image(each), o.image(each), mover) for each in candidates)

    def read(self, typed: Any) -> TypedPosition:
        return read(self, typed)

    def hand_text(self, player: str, hand: Hand) -> str:
        """Returns a text such as "X5 X1", from the oldest mark where that matters."""
        return " ".join(player + self.names[cell] for cell in hand.listed)

    def in_words(self, position: MovingPosition) -> str:
        marks = " ".join(self.hand_text(player, position.hand(player)) for player in PLAYERS).strip()
        return f"{marks or 'the empty board'}, with {position.mover} to move"

    def icon(self, position: MovingPosition) -> Icon:
        oldest = (self.movement.next_to_go(hand) for hand in (position.x, position.o))
        faded = tuple(cell for cell in oldest if cell is not None)
        if position.x.order or position.o.order:
            return Icon(position.marks, faded, f"From the oldest: {self.in_words(position)}.")
        return Icon(position.marks, faded)

    def turn(self, position: MovingPosition) -> str:
        """Says who is to move and, under `oldest`, which marks go next."""
        oldest = []
        for player in (position.mover, opponent(position.mover)):
            if (cell := self.movement.next_to_go(position.hand(player))) is not None:
                oldest.append(f"{player}'s on {self.names[cell]}")
        text = super().turn(position)
        if oldest:
            text += f" Next to vanish: {', and then '.join(oldest)}."
        return text

    @cached_property
    def every_move(self) -> dict[str, PieceMove]:
        """Returns every move that could ever be legal, by its name."""
        cells = cells_of(self.playable)
        moves = [PieceMove(None, cell) for cell in cells]
        if not self.movement.ordered:  # where the oldest mark vanishes, a move names only the cell that it fills
            for origin in cells:
                other_cells = self.playable & ~(1 << origin)
                moves += [PieceMove(origin, cell) for cell in cells_of(self.movement.reach(origin, other_cells))]
        return {self.name_of(move): move for move in moves}

    def move(self, name: str) -> Move:
        move = self.every_move[name]
        return Move(name, move.cell, move.left)

    def as_shown(self, move: str) -> str:
        return with_square(self, move)

    @cached_property
    def rules(self) -> str:
        return rulebook.rules_in_brief(self)

    def rules_in_full(self) -> list[str]:
        return rulebook.rules_in_full(self)

    def start_in_words(self) -> str:
        if self.movement.ordered:
            return f"{self.keys['start']}, oldest first"
        return rulebook.marks_in_words(self, self.start_marks)

    def move_clauses(self) -> list[str]:
        pieces, moves = count(self.movement.pieces, "piece"), _WAYS_OF_MOVING[self.movement.way]
        clauses = [f"each player places {pieces}, and then {moves}"]
        if self.movement.follows_paths:
            clauses.append("a player who can't move loses")
        return clauses

    def move_sentences(self) -> list[str]:
        pieces, moves = count(self.movement.pieces, "piece"), _WAYS_OF_MOVING[self.movement.way]
        if self.first_ply == 2 * self.movement.pieces:
            sentences = [f"Each player has {pieces}, and in turn {moves}."]
        else:
            sentences = [f"Each player places {pieces}, and then {moves}."]
        if self.movement.ordered:
            sentences.append("The marks that vanish next are faded.")
        return sentences

    def goal_sentences(self) -> list[str]:
        sentences = []
        if self.lines:
            sentences.append(rulebook.what_a_line_does(self))
        if self.movement.follows_paths:
            sentences.append("A player who can't move loses.")
        return [*sentences, "Endless play is a draw."]

    @property
    def all_moves(self) -> list[str]:
        return list(self.every_move)

    @property
    def columns(self) -> tuple[str, ...]:
        return ("board", "ply", "order") if self.movement.ordered else ("board", "ply")

    def position_in(self, row: Mapping[str, Any]) -> MovingPosition:
        marks = row.get("order", "").split()  # such as X5 X1 O9, with each player's oldest first
        x_order, o_order = (tuple(self.cell(mark[1:]) for mark in marks if mark[0] == player) for player in PLAYERS)
        x_cells, o_cells = read_board(row["board"])
        x, o = Hand(x_cells, x_order), Hand(o_cells, o_order)
        return MovingPosition(x, o, self.mover_at(row["ply"]))

    def ply_of(self, position: MovingPosition) -> int | None:
        """Returns the number of marks while pieces are being placed. After that, the position does not tell."""
        marks = position.marks.ply
        return marks if marks < 2 * self.movement.pieces else None
