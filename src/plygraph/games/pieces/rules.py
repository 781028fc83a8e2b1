"""The rules of a game in which pieces move, one position at a time."""

from dataclasses import dataclass
from functools import cached_property

from plygraph.games.board_game import BoardGame
from plygraph.games.outcomes import opponent
from plygraph.games.pieces.movement import Hand, Movement, MovingPosition, Path, PieceMove
from plygraph.games.position import Position, mask_of


@dataclass(frozen=True, eq=False, kw_only=True)
class PieceRules(BoardGame):
    """The legal moves and the outcomes, where players place their pieces in turn and then move them."""

    piece_movement: Movement  # read it as `movement`, which is a property of every BoardGame and so can't be a field

    @property
    def movement(self) -> Movement:
        return self.piece_movement

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.movement.paths

    @property
    def changing(self) -> int:
        return self.playable

    def symmetry_constraints(self) -> list[list[int]]:
        """Adds the paths and, where the order of marks matters, each cell that is marked at the start."""
        paths = [mask_of(path) for path in self.paths]
        fixed_cells = [[1 << cell] for order in self.movement.start_order for cell in order]
        return [*super().symmetry_constraints(), paths, *fixed_cells]

    @cached_property
    def start(self) -> MovingPosition:
        x, o = map(Hand, self.start_marks, self.movement.start_order)
        return MovingPosition(x, o, self.mover_at(self.first_ply))

    def marks_in(self, position: MovingPosition) -> Position:
        return position.marks

    def mover(self, position: MovingPosition) -> str:
        return position.mover

    def name_of(self, shift: PieceMove) -> str:
        """Returns "5" for a move that places a mark, and "5-2" for a slide."""
        if shift.left is None or self.movement.ordered:
            return self.names[shift.cell]
        return f"{self.names[shift.left]}-{self.names[shift.cell]}"

    def has_line(self, position: MovingPosition, player: str) -> bool:
        cells = position.hand(player).cells
        return any(cells & line == line for line in self.lines_of(player))

    def shifts(self, position: MovingPosition) -> dict[PieceMove, MovingPosition]:
        """Returns the position that each legal move makes."""
        mover, marks = position.mover, position.marks
        if self.has_line(position, opponent(mover)):
            return {}
        hands = self.movement.shifts(position.hand(mover), self.allowed(marks.ply) & ~marks.taken)
        if mover == "X":
            return {shift: MovingPosition(hand, position.o, "O") for shift, hand in hands.items()}
        return {shift: MovingPosition(position.x, hand, "X") for shift, hand in hands.items()}

    def moves(self, position: MovingPosition) -> dict[str, MovingPosition]:
        return {self.name_of(shift): made for shift, made in self.shifts(position).items()}

    def outcome(self, position: MovingPosition) -> str | None:
        just_moved = opponent(position.mover)
        if self.has_line(position, just_moved):
            return self.goal.line_outcome(just_moved)
        return None if self.shifts(position) else just_moved  # a player who can't move loses
