"""Boards: cells, the lines that the geometry gives them, and the geometry's own symmetries."""

from plygraph.game.board.edges import EdgeBoard
from plygraph.game.board.grid import Grid
from plygraph.game.board.hypergraph import Hypergraph
from plygraph.game.board.tiling import Tiling

Board = Grid | Tiling | Hypergraph

__all__ = ["Board", "EdgeBoard", "Grid", "Hypergraph", "Tiling"]
