"""The rules of a game in which pieces move, one position at a time."""

from plygraph.game.outcomes import opponent
from plygraph.game.pieces.movement import Hand, Movement, MovingPosition, Shift
from plygraph.game.rules import BoardGame


class PieceRules:
    start: MovingPosition

    def __init__(self, game: BoardGame) -> None:
        assert game.movement is not None
        self._game = game
        self.movement: Movement = game.movement
        x, o = map(Hand, game.start, self.movement.start_order)
        self.start = MovingPosition(x, o, game.mover_at(game.start.ply))

    @property
    def game(self) -> BoardGame:
        return self._game

    def name_of(self, shift: Shift) -> str:
        names = self._game.names
        return (
            names[shift.cell]
            if shift.left is None or self.movement.ordered
            else f"{names[shift.left]}-{names[shift.cell]}"
        )

    def has_line(self, position: MovingPosition, player: str) -> bool:
        cells = position.hand(player).cells
        return any(cells & line == line for line in self._game.lines_of(player))

    def shifts(self, position: MovingPosition) -> dict[Shift, MovingPosition]:
        """The legal moves."""
        game, mover, marks = self._game, position.mover, position.marks
        if self.has_line(position, opponent(mover)):
            return {}
        hands = self.movement.shifts(position.hand(mover), game.allowed(marks.ply) & ~marks.taken)
        if mover == "X":
            return {shift: MovingPosition(hand, position.o, "O") for shift, hand in hands.items()}
        return {shift: MovingPosition(position.x, hand, "X") for shift, hand in hands.items()}

    def outcome(self, position: MovingPosition) -> str | None:
        last = opponent(position.mover)
        if self.has_line(position, last):
            return self._game.goal.line_outcome(last)
        return None if self.shifts(position) else last
