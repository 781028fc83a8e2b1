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
    best_by_length: bool | None  # the quickest win, any draw or the slowest loss. None if lengths are not known
    further_items: tuple[tuple[str, Any], ...]  # the `grundy` and `score` of that position, if the game has them
    keeps_score: bool | None  # None where there is no score

    @property
    def further(self) -> dict[str, Any]:
        return dict(self.further_items)

    @property
    def best(self) -> bool | None:
        return self.best_by_length if self.keeps_score is None else self.keeps_score

    def row(self, game: Game) -> dict[str, Any]:
        move = game.move(self.name)
        cell = game.board.names[move.cell] if game.board and move.cell is not None else None
        names = {"cell": cell, "mark": move.mark, "move": move.name}
        (first, name), *more = ((column, names[column]) for column in game.move_columns)
        judgement = {key: getattr(self, key) for key in ("value", "plies_to_end", "keeps_value", "best")}
        return {first: name, **judgement, **dict(more), **self.further}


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

    further = {name: solver.further_values(made) for name, made in solver.game.moves(position).items()}
    score = solver.further_values(position).get("score")

    def judged(name: str, after: Evaluation) -> JudgedMove:
        keeps_score = None if score is None else bool(further[name]["score"] == score)
        return JudgedMove(name, *after, after.value == value, is_best(after), tuple(further[name].items()), keeps_score)

    return [judged(name, after) for name, after in evaluations.items()]


def before(moves: Sequence[JudgedMove]) -> Evaluation:
    """Returns the evaluation of the position in which these are the legal moves."""
    value = next(move.value for move in moves if move.keeps_value)
    lengths = (move.plies_to_end for move in moves if move.best_by_length)
    plies = max((length for length in lengths if length is not None), default=None)
    return Evaluation(value, None if plies is None else plies + 1)
