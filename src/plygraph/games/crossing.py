"""Two facts about Hex and its kin, each verified from a game's lines alone. `docs/lemmas.md` says what follows.

- Their lines *cross*: each of X's shares a cell with each of O's. That stays true with holes, and on squares.
- They are *never drawn*: however the cells are shared out, one player has a line. Holes and squares spoil that.
"""

from collections.abc import Collection
from functools import lru_cache, reduce
from operator import or_

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import PLAYERS
from plygraph.games.position import cells_of

_REMEMBERED_GAMES = 16
_MOST_UNIONS = 2_000_000  # a few seconds' work. A game that takes more is treated as one that may be drawn
_FALSE, _TRUE = 0, 1


@lru_cache(_REMEMBERED_GAMES)
def lines_cross(game: PlacingRules) -> bool:
    """Tells whether the players take turns to race for lines of their own, and each of X's meets each of O's."""
    own_lines_win = game.marks == "own" and all(game.goal.line_outcome(player) == player for player in PLAYERS)
    x_lines, o_lines = map(game.lines_of, PLAYERS)
    if not (own_lines_win and game.alternates and x_lines and o_lines) or game.gravity or game.goal.scored:
        return False
    through = [0] * len(game.names)  # for each cell, a bit for each of O's lines that holds it
    for number, line in enumerate(o_lines):
        for cell in cells_of(line):
            through[cell] |= 1 << number
    every_line = (1 << len(o_lines)) - 1
    return all(reduce(or_, (through[cell] for cell in cells_of(line))) == every_line for line in x_lines)


class _TooLargeError(Exception):
    """The diagrams have outgrown their limit."""


class _Diagrams:
    """Reduced ordered binary decision diagrams (Bryant, 1986), of which full boards have some property.

    A diagram is the number of its top node. A node asks who has one cell, and the cells are asked in order.
    Equal properties have the same number, so the property that every board has is _TRUE itself.
    """

    def __init__(self, cells: int) -> None:
        self.nodes = [(cells, _FALSE, _FALSE), (cells, _TRUE, _TRUE)]  # a cell, and what follows if X or O has it
        self.numbers: dict[tuple[int, int, int], int] = {}
        self.unions: dict[tuple[int, int], int] = {}

    def node(self, cell: int, if_x: int, if_o: int) -> int:
        if if_x == if_o:
            return if_x
        node = cell, if_x, if_o
        if node not in self.numbers:
            self.numbers[node] = len(self.nodes)
            self.nodes.append(node)
        return self.numbers[node]

    def union(self, one: int, other: int) -> int:
        """Returns the diagram of the boards that have either property."""
        one, other = min(one, other), max(one, other)
        if one in (_FALSE, other):
            return other
        if one == _TRUE:
            return _TRUE
        if (one, other) not in self.unions:
            if len(self.unions) > _MOST_UNIONS:
                raise _TooLargeError
            (first, *ones), (second, *others) = self.nodes[one], self.nodes[other]
            if first < second:
                others = [other, other]
            if second < first:
                ones = [one, one]
            self.unions[one, other] = self.node(min(first, second), *map(self.union, ones, others))
        return self.unions[one, other]

    def holding(self, player: str, lines: Collection[int]) -> int:
        """Returns the diagram of the boards on which the player has all the cells of one of these lines."""
        if not lines or 0 in lines:
            return _TRUE if lines else _FALSE
        mark = min(line & -line for line in lines)
        without = self.holding(player, [line for line in lines if not line & mark])
        with_it = self.union(without, self.holding(player, [line ^ mark for line in lines if line & mark]))
        if_x, if_o = (with_it, without) if player == "X" else (without, with_it)
        return self.node(mark.bit_length() - 1, if_x, if_o)


@lru_cache(_REMEMBERED_GAMES)
def is_never_drawn(game: PlacingRules) -> bool:
    """Tells whether the lines cross, play may go on until the board is full, and every full board holds a line."""
    if game.cut_short or not lines_cross(game):
        return False
    diagrams = _Diagrams(len(game.names))
    try:
        return diagrams.union(*(diagrams.holding(player, game.lines_of(player)) for player in PLAYERS)) == _TRUE
    except _TooLargeError:
        return False


def wins_by_blocking(game: PlacingRules, player: str) -> bool:
    """Tells whether this player wins any game in which no line wins for the other."""
    return (game.goal.full_board == player and not game.cut_short) or is_never_drawn(game)
