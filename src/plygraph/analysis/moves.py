"""Judges the legal moves in a position."""

from typing import NamedTuple

from plygraph.game.position import Position
from plygraph.tables.source import Source, Verdict


class Move(NamedTuple):
    cell: str
    value: str  # of the position that the move makes
    plies_to_end: int
    keeps_value: bool
    best: bool


def judge(source: Source, position: Position) -> list[Move]:
    game = source.game
    mover = game.mover(position.ply)

    def merit(verdict: Verdict) -> tuple[int, int]:
        value, plies = verdict
        return (1, -plies) if value == mover else (0, 0) if value == "draw" else (-1, plies)

    verdicts = source.verdicts(position)
    top = max(map(merit, verdicts.values()), default=(0, 0))
    return [
        Move(game.names[cell], *verdict, merit(verdict)[0] == top[0], merit(verdict) == top)
        for cell, verdict in verdicts.items()
    ]
