"""What the driver needs from a way of indexing plies.

A ply is an array of `rows` by `width` *slots*. Each state has one slot, which holds its least position:
the least X mask, then the least O mask. Slots run in that order, so every index numbers states alike.
A *piece* is a range of one ply's rows. It is the unit of work for threads, files and shards.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from plygraph.solvers.engine.problem import Problem
from plygraph.support.arrays import Array

Ints = NDArray[np.int64]

# Given the numbers of rows of the next ply, returns an array that holds those rows, and their places in it.
Fetch = Callable[[Array], tuple[Array, Array]]


class Piece(NamedTuple):
    """The rows from `start` up to `stop` of one ply."""

    ply: int
    start: int
    stop: int


class States(NamedTuple):
    """A piece's states, with an entry for each in every array."""

    slot: Ints  # within the piece
    x: NDArray[np.uint64]  # the masks may be left empty unless boards were asked for
    o: NDArray[np.uint64]
    positions: Ints
    outcome: NDArray[np.int8]
    paths: list[tuple[Ints, int]]  # the move sequences into each class are the sum of digits times scale
    reach: NDArray[np.float64] | None  # random play's chance of passing; None if all paths are equally likely


class Edges(NamedTuple):
    """The edges out of a piece. Moves that lead to the same state are one edge, whose multiplicity counts them."""

    source: Ints
    target: Ints
    move: NDArray[np.int8]  # the move, numbered as in `games/board_game.py`
    multiplicity: NDArray[np.int8]


class Index(Protocol):
    """A way of laying out each ply's states in slots."""

    problem: Problem
    row_overhead: int  # the work that a row takes before its first slot, in slots

    def shape(self, ply: int) -> tuple[int, int]:
        """Returns the ply's rows and width."""

    def states(self, piece: Piece, boards: bool) -> States:
        """Returns a piece's states, with their masks if `boards` is set."""

    def row_sizes(self, piece: Piece) -> Ints:
        """Returns how many states each row holds."""

    def edge_count(self, piece: Piece) -> int:
        """Returns how many edges leave a piece."""

    def edges(self, piece: Piece, first_ids: Ints, next_first_ids: Ints) -> Edges:
        """Returns the edges out of a piece, given the id of the first state in each row of this ply and the next."""

    def scores(self, piece: Piece, fetch: Fetch) -> NDArray[np.int8]:
        """Returns each slot's score, from the next ply's. A slot that play can't reach may hold anything."""

    def chances(self, piece: Piece, fetch: Fetch) -> NDArray[np.float64]:
        """Returns each slot's three chances under random play (X, O, draw), from the next ply's."""
