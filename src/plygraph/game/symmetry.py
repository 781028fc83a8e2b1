"""A game's symmetry group, derived from its board.

A group is the array of all its elements, the identity first; row g sends cell c to `elements[g, c]`.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from plygraph.game.automorphisms import AutomorphismSearch
from plygraph.game.board import Hypergraph
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.permutations import Permutations, distinct, identity, keeping, moved
from plygraph.game.position import Position
from plygraph.game.rules import Game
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

    def canonical(self, position: Position) -> Position:
        """The position that stands for this one's class: the least X mask, then the least O mask."""
        x, o = (moved(self.elements, marks) for marks in position)
        least = x.min()
        return Position(int(least), int(o[x == least].min()))


_groups: WeakKeyDictionary[Game, Group] = WeakKeyDictionary()


def group_of(game: Game) -> Group:
    if game not in _groups:
        _groups[game] = _derive(game)
    return _groups[game]


def _derive(game: Game) -> Group:
    if game.symmetry == "none":
        return Group("none", identity(len(game.names)))
    # Keeping the order within each column is keeping the columns' lower parts.
    supports = [mask_of(stack[: i + 1]) for stack in game.stacks for i in range(len(stack))]
    kept = [[game.holes], [game.banned], [game.start.x], [game.start.o], supports if game.gravity else []]
    holes = cells_of(game.holes)
    if game.symmetry == "geometric" and not isinstance(game.board, Hypergraph):
        elements = game.board.symmetries()
        own = {line for line in map(mask_of, game.board.lines) if not line & game.holes}
        for family in [*kept, own.symmetric_difference(game.line_masks)]:
            elements = keeping(elements, family)
        elements[:, holes] = holes
        return Group("geometric", distinct(elements))
    search = AutomorphismSearch(len(game.names), [game.line_masks, *kept, *([1 << hole] for hole in holes)])
    elements, whole = search.group()
    if not whole:
        warn(
            f"{game.name}: the full symmetry group is too large to use or to find, so states are counted "
            f"under a subgroup of order {len(elements):,}. Values, positions, games and chances are unchanged."
        )
    return Group("full" if whole else "subgroup", distinct(elements))
