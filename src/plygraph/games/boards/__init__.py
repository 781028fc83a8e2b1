"""Boards: cells, the lines that the geometry gives them, and the geometry's own symmetries."""

from plygraph.games.boards.grid import Grid
from plygraph.games.boards.hypergraph import EdgeBoard, Hypergraph
from plygraph.games.boards.surface import Surface

Board = Grid | Surface | Hypergraph

__all__ = ["Board", "EdgeBoard", "Grid", "Hypergraph", "Surface"]
