"""Judges the legal moves in a position."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from plygraph.game.outcomes import opponent
from plygraph.game.position import Position
from plygraph.game.solver import Evaluation, Solver


class Move(NamedTuple):
    cell: str
    value: str  # of the position that the move makes
    plies_to_end: int | None
    keeps_value: bool
    best: bool | None  # None where that rests on lengths that are not known
    mark: str | None = None  # where the mover chooses it

    @property
    def name(self) -> str:
        return f"{self.cell}={self.mark}" if self.mark else self.cell

    @property
    def row(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if key != "mark" or value}


def judge(solver: Solver, position: Position) -> list[Move]:
    game = solver.game
    mover, evaluations = game.mover(position.ply), solver.evaluate_moves(position)
    if not evaluations:
        return []
    value = min((each.value for each in evaluations.values()), key=[mover, "draw", opponent(mover)].index)
    lengths = [each.plies_to_end for each in evaluations.values() if each.value == value]
    known = [length for length in lengths if length is not None]

    def is_best(evaluation: Evaluation) -> bool | None:
        if evaluation.value != value:
            return False
        if value == "draw" or len(lengths) == 1:
            return True
        if len(known) < len(lengths):
            return None
        return evaluation.plies_to_end == (min(known) if value == mover else max(known))

    def judged(move: int, evaluation: Evaluation) -> Move:
        mark = game.letter_of(move, position.ply) if game.marks == "either" else None
        return Move(game.names[game.cell_of(move)], *evaluation, evaluation.value == value, is_best(evaluation), mark)

    return [judged(*each) for each in evaluations.items()]


def before(moves: Sequence[Move]) -> Evaluation:
    """Of the position in which these are the legal moves."""
    value = next(move.value for move in moves if move.keeps_value)
    plies = next((move.plies_to_end for move in moves if move.best), None)
    return Evaluation(value, None if plies is None else plies + 1)
