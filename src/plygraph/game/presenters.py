"""Which presenter a game has."""

from plygraph.game.pieces.play import MovingPieces
from plygraph.game.placement import Placement
from plygraph.game.presenter import Presenter
from plygraph.game.rules import Game


def presenter_of(game: Game) -> Presenter:
    return MovingPieces(game) if game.movement else Placement(game)
