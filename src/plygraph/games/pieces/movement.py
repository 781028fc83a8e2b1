"""How pieces move on a board, and a position of such a game."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from plygraph.games.boards import Board, Grid, Surface
from plygraph.games.position import Position, cells_of, mask_of

WAYS = ("lines", "drawn", "sides", "touching", "anywhere", "oldest")
ALONG_LINES = ("lines", "drawn")  # the lines that win, and those that there were before any was removed

Path = tuple[int, int]  # two cells, the lower first


class Hand(NamedTuple):
    """One player's marks."""

    cells: int = 0
    order: tuple[int, ...] = ()  # from the oldest, where that matters; otherwise empty

    @property
    def listed(self) -> list[int]:
        """Returns its cells, from the oldest where that matters."""
        return list(self.order) or cells_of(self.cells)

    def image(self, permutation: Sequence[int]) -> "Hand":
        """Returns the hand with its cells permuted."""
        cells = mask_of(permutation[cell] for cell in cells_of(self.cells))
        return Hand(cells, tuple(permutation[cell] for cell in self.order))


class MovingPosition(NamedTuple):
    """A position. The marks alone don't say who is to move."""

    x: Hand
    o: Hand
    mover: str

    @property
    def marks(self) -> Position:
        return Position(self.x.cells, self.o.cells)

    def hand(self, player: str) -> Hand:
        return self.x if player == "X" else self.o


class PieceMove(NamedTuple):
    """A move: the cell that it fills, and any that it empties."""

    left: int | None  # the cell that it empties
    cell: int


@dataclass(frozen=True)
class Movement:
    """How many pieces each player has, and where they may go once all are placed."""

    pieces: int
    way: str  # one of WAYS, or "paths" where they were listed
    paths: tuple[Path, ...]  # empty where a piece may go anywhere
    start_order: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())  # X's and O's, under `oldest`

    @property
    def ordered(self) -> bool:
        """Returns whether the order in which marks were placed is a part of the position."""
        return self.way == "oldest"

    @property
    def follows_paths(self) -> bool:
        return self.way not in ("anywhere", "oldest")

    @cached_property
    def _neighbours(self) -> dict[int, int]:
        """Returns, for each cell on a path, the mask of the cells one step away."""
        neighbours: dict[int, int] = {}
        for one, other in self.paths:
            neighbours[one] = neighbours.get(one, 0) | 1 << other
            neighbours[other] = neighbours.get(other, 0) | 1 << one
        return neighbours

    def reach(self, cell: int, empty: int) -> int:
        """Returns the empty cells to which a piece on this one may go."""
        return self._neighbours.get(cell, 0) & empty if self.follows_paths else empty

    def next_to_go(self, hand: Hand) -> int | None:
        """Returns the cell whose mark vanishes at this player's next move, if any does."""
        return hand.order[0] if len(hand.order) == self.pieces else None

    def shifts(self, hand: Hand, empty: int) -> dict[PieceMove, Hand]:
        """Returns each move of a hand, in order, with the hand that it makes."""
        if hand.cells.bit_count() < self.pieces or self.ordered:
            shifts = [PieceMove(self.next_to_go(hand), cell) for cell in cells_of(empty)]
        else:
            shifts = [
                PieceMove(left, cell) for left in cells_of(hand.cells) for cell in cells_of(self.reach(left, empty))
            ]
        return {shift: self._after(hand, shift) for shift in shifts}

    def _after(self, hand: Hand, shift: PieceMove) -> Hand:
        cells = hand.cells ^ mask_of(cell for cell in shift if cell is not None)
        if not self.ordered:
            return Hand(cells)
        oldest_first = (*hand.order, shift.cell)
        return Hand(cells, oldest_first[-self.pieces :])


def distinct_paths(pairs: Iterable[Sequence[int]], playable: int) -> tuple[Path, ...]:
    """Returns the paths that these pairs of cells give: each once, and only between two playable cells."""
    paths = {(min(pair), max(pair)) for pair in pairs if playable & mask_of(pair) == mask_of(pair)}
    return tuple(sorted(path for path in paths if path[0] != path[1]))


def consecutive_pairs(runs: Iterable[Sequence[int]]) -> Iterable[Sequence[int]]:
    """Yields each pair of cells that are next to each other in one of the runs."""
    return (pair for run in runs for pair in itertools.pairwise(run))


def joined_cells(way: str, board: Board, lines: Sequence[Sequence[int]]) -> Iterable[Sequence[int]]:
    """Returns the pairs of cells that one of WAYS joins. `sides` and `touching` need a grid or a surface."""
    if way in ("sides", "touching"):
        assert isinstance(board, Grid | Surface)
        return board.neighbours(corners=way == "touching")
    if way not in ALONG_LINES:
        return ()
    masks = set(map(mask_of, lines))
    if isinstance(board, Grid):  # two cells are joined if they touch, and share a line
        touching = board.neighbours(corners=True)
        return (pair for pair in touching if any(line & mask_of(pair) == mask_of(pair) for line in masks))
    if isinstance(board, Surface):  # a line that closes into a ring can be walked in several orders
        return consecutive_pairs([*lines, *(run for run in board.runs if mask_of(run) in masks)])
    return consecutive_pairs(lines)
