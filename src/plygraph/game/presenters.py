"""Which presenter a game has."""

from plygraph.game.pieces.play import MovingGame
from plygraph.game.placement import PlacementGame
from plygraph.game.presenter import Presenter
from plygraph.game.rules import BoardGame


def presenter_of(game: BoardGame) -> Presenter:
    return MovingGame(game) if game.movement else PlacementGame(game)
