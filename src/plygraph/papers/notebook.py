"""The graphs that Gustafson's notebook draws, which are larger than the quotients by symmetry.

The notebook drops a board only if it copies an earlier child of the same parent, and joins two nodes only
if they are equal. So symmetric boards with different parents stay apart.
"""

import math
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

from plygraph.game.board import Grid
from plygraph.game.outcomes import OUTCOMES
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.tables.listed import Listed, each


def flips(board: str, side: int) -> list[str]:
    """A square board with its rows reversed, with its columns reversed, transposed, and turned a quarter."""
    rows = [board[start : start + side] for start in range(0, len(board), side)]
    images = rows[::-1], [row[::-1] for row in rows], zip(*rows, strict=True), zip(*rows[::-1], strict=True)
    return ["".join(map("".join, image)) for image in images]


def _kept_moves(game: PlacingRules, position: Position) -> dict[str, Position]:
    board = game.board
    assert isinstance(board, Grid)
    kept, earlier = {}, set[str]()
    for move, child in game.moves(position).items():
        # A quarter turn is not its own inverse, so it matters that the later board is the one turned.
        if earlier.isdisjoint(flips(game.spell(child), board.sides[0])):
            kept[move] = child
        earlier.add(game.spell(child))
    return kept


class NotebookGraph(Listed[Position]):
    """The same code measures and draws it as any other graph."""

    noun = "node"  # a state may have several

    game: PlacingRules

    def __init__(self, game: PlacingRules) -> None:
        game = replace(game, symmetry="none")  # each node is one position
        self._moves, self._outcome = cache(partial(_kept_moves, game)), cache(game.outcome)
        self._value = cache(self._solve)
        columns = {"board": each(game.spell), "outcome": each(self._outcome), "positions": each(lambda _: 1)}
        columns |= {} if game.cut_short else {"value": each(self._value)}
        super().__init__(game, game.start, self._moves, columns, math.inf if game.depth is None else game.depth)

    def children(self, node: Position) -> list[Position]:
        return list(self._moves(node).values())

    def _solve(self, node: Position) -> str:
        """A dropped child copies one that stays, so these are the game's true values."""
        mover = self.game.mover(node)
        return self._outcome(node) or max(
            map(self._value, self.children(node)), key=lambda v: (v == mover, v == "draw")
        )

    @cached_property
    def summary(self) -> dict[str, Any]:
        outcomes = list(map(self._outcome, self.nodes))
        endings = {f"endings_{outcome.lower()}": outcomes.count(outcome) for outcome in OUTCOMES}
        return super().summary | endings | {"full_boards": sum(n.taken == self.game.playable for n in self.nodes)}

    def random_walk(self) -> dict[str, float]:
        """How a walk ends that takes each of the notebook's edges, not each move, with equal chance."""
        reach, ends = dict.fromkeys(self.nodes, 0.0) | {self.game.start: 1.0}, dict.fromkeys(OUTCOMES, 0.0)
        for node in self.nodes:
            if outcome := self._outcome(node):
                ends[outcome] += reach[node]
            for child in (family := self.children(node)):
                reach[child] += reach[node] / len(family)
        return ends
