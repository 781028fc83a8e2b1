"""Judges the legal moves in a position."""

from collections.abc import Sequence
from typing import NamedTuple

from plygraph.game.outcomes import opponent
from plygraph.game.position import Position
from plygraph.game.solver import Evaluation, Solver


class Move(NamedTuple):
    cell: str
    value: str  # of the position that the move makes
    plies_to_end: int | None
    keeps_value: bool
    best: bool | None  # None where that rests on lengths that are not known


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

    return [Move(game.names[cell], *each, each.value == value, is_best(each)) for cell, each in evaluations.items()]


def before(moves: Sequence[Move]) -> Evaluation:
    """Of the position in which these are the legal moves."""
    value = next(move.value for move in moves if move.keeps_value)
    plies = next((move.plies_to_end for move in moves if move.best), None)
    return Evaluation(value, None if plies is None else plies + 1)
