"""A game's symmetry group, derived from its board.

A group is the array of all its elements, the identity first; row g sends cell c to `elements[g, c]`.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from plygraph.game import limits
from plygraph.game.automorphisms import AutomorphismSearch
from plygraph.game.board import Grid, Hypergraph
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.permutations import Permutations, distinct, identity, keeping, moved
from plygraph.game.position import Position
from plygraph.game.rules import BoardGame
from plygraph.text.errors import warn


@dataclass(frozen=True, eq=False)
class Group:
    kind: str  # geometric, full, none or subgroup
    elements: Permutations

    @property
    def order(self) -> int:
        return len(self.elements)

    def images(self, position: Position) -> list[Position]:
        """The position as each element moves it."""
        x, o = (moved(self.elements, marks).tolist() for marks in position)
        return list(map(Position, x, o))

    def fixing(self, position: Position) -> Permutations:
        """The elements that leave a position as it is."""
        return keeping(keeping(self.elements, [position.x]), [position.o])

    def least_by(self, position: Position) -> int:
        """The number of an element that carries a position to its canonical one."""
        x, o = (moved(self.elements, marks) for marks in position)
        return int(np.flatnonzero(x == x.min())[o[x == x.min()].argmin()])

    def canonical(self, position: Position) -> Position:
        """The position that stands for this one's class: the least X mask, then the least O mask."""
        x, o = (moved(self.elements, marks) for marks in position)
        least = x.min()
        return Position(int(least), int(o[x == least].min()))


_groups: WeakKeyDictionary[BoardGame, Group] = WeakKeyDictionary()


def group_of(game: BoardGame) -> Group:
    if game not in _groups:
        _groups[game] = _derive(game)
    return _groups[game]


def _line_families(game: BoardGame) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(game.lines_of(letter) for letter in "XO"))


def on_moves(game: BoardGame, elements: Permutations) -> Permutations:
    """The same symmetries, as they act on moves. They never change a mark."""
    choices = np.arange(game.moves_per_cell, dtype=elements.dtype)
    return (game.moves_per_cell * elements[:, :, None] + choices).reshape(len(elements), len(game.move_names))


def _kept(game: BoardGame) -> list[list[int]]:
    """The families of sets that a symmetry keeps, besides the lines."""
    # Keeping the order within each column is keeping the columns' lower parts.
    supports = [mask_of(stack[: i + 1]) for stack in game.stacks for i in range(len(stack))]
    kept = [[game.holes], [game.banned], [game.start_marks.x], [game.start_marks.o], supports if game.gravity else []]
    if game.movement:
        kept.append(list(map(mask_of, game.paths)))
        kept += [[1 << cell] for order in game.movement.start_order for cell in order]
    return kept


def geometric(game: BoardGame) -> Permutations | None:
    """The board's own motions that keep the game. None if it has no geometry, or too many motions to list."""
    if isinstance(game.board, Hypergraph) or (isinstance(game.board, Grid) and game.board.motions > limits.GROUP_ORDER):
        return None
    elements, holes = game.board.symmetries(), cells_of(game.holes)
    own = {line for line in map(mask_of, game.board.lines) if not line & game.holes}
    for family in [*_kept(game), *(own.symmetric_difference(lines) for lines in _line_families(game))]:
        elements = keeping(elements, family)
    elements[:, holes] = holes
    return distinct(elements)


def full(game: BoardGame, **bounds: int) -> tuple[Permutations, bool]:
    """Every permutation that keeps the game or, past the search's bounds, a subgroup; and whether it is all."""
    families = [*_line_families(game), *_kept(game), *([1 << hole] for hole in cells_of(game.holes))]
    elements, whole = AutomorphismSearch(len(game.names), families, **bounds).group()
    return distinct(elements), whole


def _derive(game: BoardGame) -> Group:
    if game.symmetry == "none":
        return Group("none", identity(len(game.names)))
    if game.symmetry == "geometric" and (elements := geometric(game)) is not None:
        return Group("geometric", elements)
    elements, whole = full(game)
    if not whole:
        warn(
            f"{game.name}: the full symmetry group is too large to use or to find, so states are counted "
            f"under a subgroup of order {len(elements):,}. Values, positions, games and chances are unchanged."
        )
    return Group("full" if whole else "subgroup", elements)
