"""Judges the legal moves in a position."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from plygraph.games.game import Evaluation, Evaluator, Game
from plygraph.games.outcomes import opponent


class JudgedMove(NamedTuple):
    name: str
    value: str  # of the position that the move makes
    plies_to_end: int | None
    keeps_value: bool
    best: bool | None  # None where that rests on lengths that are not known

    def row(self, game: Game) -> dict[str, Any]:
        move = game.move(self.name)
        cell = game.board.names[move.cell] if game.board and move.cell is not None else None
        names = {"cell": cell, "mark": move.mark, "move": move.name}
        (first, name), *more = ((column, names[column]) for column in game.move_columns)
        return {first: name, **dict(zip(self._fields[1:], self[1:], strict=True)), **dict(more)}


def judge(solver: Evaluator, position: Any) -> list[JudgedMove]:
    evaluations = solver.evaluate_moves(position)
    if not evaluations:
        return []
    mover = solver.game.mover(position)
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

    return [JudgedMove(name, *each, each.value == value, is_best(each)) for name, each in evaluations.items()]


def before(moves: Sequence[JudgedMove]) -> Evaluation:
    """Returns the evaluation of the position in which these are the legal moves."""
    value = next(move.value for move in moves if move.keeps_value)
    plies = max((move.plies_to_end for move in moves if move.best and move.plies_to_end is not None), default=None)
    return Evaluation(value, None if plies is None else plies + 1)
