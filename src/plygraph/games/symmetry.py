"""A game's symmetry group, derived from its board.

A group is the array of all its elements, the identity first; row g sends cell c to `elements[g, c]`.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from plygraph.games.automorphisms import AutomorphismSearch
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Hypergraph
from plygraph.games.permutations import Permutations, distinct, identity, moved, stabiliser
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.support.errors import warn


@dataclass(frozen=True, eq=False)
class Group:
    kind: str  # geometric, full, none or subgroup
    elements: Permutations

    @property
    def order(self) -> int:
        return len(self.elements)

    def images(self, position: Position) -> list[Position]:
        """Returns the position as each element moves it."""
        x, o = (moved(self.elements, marks).tolist() for marks in position)
        return list(map(Position, x, o))

    def fixing(self, position: Position) -> Permutations:
        """Returns the elements that leave a position as it is."""
        return stabiliser(stabiliser(self.elements, [position.x]), [position.o])

    def canonicalising_element(self, position: Position) -> int:
        """Returns the number of an element that carries a position to its canonical one."""
        x, o = (moved(self.elements, marks) for marks in position)
        with_least_x = np.flatnonzero(x == x.min())
        return int(with_least_x[o[with_least_x].argmin()])

    def canonical(self, position: Position) -> Position:
        """Returns the position that stands for this one's class: the least X mask, then the least O mask."""
        x, o = (moved(self.elements, marks) for marks in position)
        least = x.min()
        return Position(int(least), int(o[x == least].min()))


_groups: WeakKeyDictionary[BoardGame, Group] = WeakKeyDictionary()


def group_of(game: BoardGame) -> Group:
    """Returns the game's symmetry group, which is derived once and then kept as long as the game is."""
    if game not in _groups:
        _groups[game] = _derive(game)
    return _groups[game]


def _line_families(game: BoardGame) -> list[tuple[int, ...]]:
    """Returns X's lines and O's, or just one family if they are the same."""
    return list(dict.fromkeys(game.lines_of(letter) for letter in "XO"))


def on_moves(game: BoardGame, elements: Permutations) -> Permutations:
    """Returns the same symmetries, as they act on moves. They never change a mark."""
    choices = np.arange(game.moves_per_cell, dtype=elements.dtype)
    return (game.moves_per_cell * elements[:, :, None] + choices).reshape(len(elements), len(game.move_names))


def geometric(game: BoardGame) -> Permutations | None:
    """Returns the board's own motions that keep the game, or None if it has no geometry or too many motions."""
    board = game.board
    if isinstance(board, Hypergraph) or (elements := board.symmetries()) is None:
        return None
    # Every motion keeps the board's own lines, so only those that were added or removed need checking.
    own_lines = {line for line in map(mask_of, board.lines) if not line & game.holes}
    edited_lines = [own_lines.symmetric_difference(lines) for lines in _line_families(game)]
    for family in [*game.symmetry_constraints(), *edited_lines]:
        elements = stabiliser(elements, family)
    holes = cells_of(game.holes)
    elements[:, holes] = holes  # motions that differ only on the holes are one symmetry
    return distinct(elements)


def full(game: BoardGame, **bounds: int) -> tuple[Permutations, bool]:
    """Returns the permutations that keep the game, and whether they are all. Past `bounds` they are a subgroup."""
    fixed_holes = [[1 << hole] for hole in cells_of(game.holes)]
    families = [*_line_families(game), *game.symmetry_constraints(), *fixed_holes]
    elements, is_whole = AutomorphismSearch(len(game.names), families, **bounds).group()
    return distinct(elements), is_whole


def _derive(game: BoardGame) -> Group:
    """Returns the group that the key `symmetry` asks for. It warns if only a subgroup could be found."""
    if game.symmetry == "none":
        return Group("none", identity(len(game.names)))
    if game.symmetry == "geometric" and (elements := geometric(game)) is not None:
        return Group("geometric", elements)
    elements, is_whole = full(game)
    if not is_whole:
        warn(
            f"{game.name}: the full symmetry group is too large to use or to find, so states are counted "
            f"under a subgroup of order {len(elements):,}. Values, positions, games and chances are unchanged."
        )
    return Group("full" if is_whole else "subgroup", elements)
