"""Which of several equivalent moves makes the best picture."""

import numpy as np

from plygraph.games.board_game import PlacingRules
from plygraph.games.boards import Grid, Tiling


def awkwardness(game: PlacingRules) -> list[float]:
    """Returns how near each move is to where a picture cuts the board open: a grid's seams or a sphere's rim."""
    board = game.board
    if isinstance(board, Grid) and board.wrap != "none":
        points = np.array(board.points, float)
        nearness = ((points - points.mean(axis=0)) ** 2).sum(axis=1)
    elif isinstance(board, Tiling) and board.curvature > 0:
        nearness = board.centres @ board.centres[0]  # the first cell is the rim
    else:
        nearness = np.zeros(len(game.names))
    return list(np.repeat(nearness.round(6), game.moves_per_cell).tolist())
