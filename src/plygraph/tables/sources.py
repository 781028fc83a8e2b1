"""Which solver a game has."""

from plygraph.game.python.program import Program
from plygraph.game.rules import BoardGame
from plygraph.tables.computed import Computed
from plygraph.tables.moving import Moving
from plygraph.tables.programmed import Programmed


def source_for(
    game: BoardGame | Program, threads: int | None = None, max_memory: str | int | None = None
) -> Computed | Moving | Programmed:
    if isinstance(game, Program):
        return Programmed(game, max_memory)
    return (Moving if game.movement else Computed)(game, threads, max_memory)
