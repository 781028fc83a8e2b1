"""Judges the legal moves in a position."""

from typing import NamedTuple

from plygraph.game.position import Position
from plygraph.tables.source import Evaluation, Source


class Move(NamedTuple):
    cell: str
    value: str  # of the position that the move makes
    plies_to_end: int
    keeps_value: bool
    best: bool


def judge(source: Source, position: Position) -> list[Move]:
    game = source.game
    mover = game.mover(position.ply)

    def merit(evaluation: Evaluation) -> tuple[int, int]:
        value, plies = evaluation
        return (1, -plies) if value == mover else (0, 0) if value == "draw" else (-1, plies)

    evaluations = source.evaluate_moves(position)
    top = max(map(merit, evaluations.values()), default=(0, 0))
    return [
        Move(game.names[cell], *evaluation, merit(evaluation)[0] == top[0], merit(evaluation) == top)
        for cell, evaluation in evaluations.items()
    ]
