"""Which solver a game has."""

from plygraph.game.pieces.play import MovingGame
from plygraph.game.python.program import Program
from plygraph.game.rules import BoardGame, with_placing
from plygraph.tables.computed import Computed
from plygraph.tables.moving import Moving
from plygraph.tables.programmed import Programmed


def source_for(
    game: BoardGame | Program, threads: int | None = None, max_memory: str | int | None = None
) -> Computed | Moving | Programmed:
    if isinstance(game, Program):
        return Programmed(game, max_memory)
    if isinstance(game, MovingGame):
        return Moving(game, threads, max_memory)
    return Computed(with_placing(game), threads, max_memory)
