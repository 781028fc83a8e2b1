"""Which solver a game has."""

from plygraph.game.rules import Game
from plygraph.tables.computed import Computed
from plygraph.tables.moving import Moving


def source_for(game: Game, threads: int | None = None, max_memory: str | int | None = None) -> Computed | Moving:
    return (Moving if game.movement else Computed)(game, threads, max_memory)
