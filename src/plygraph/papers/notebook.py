"""The graphs that Gustafson's notebook draws, which are larger than the quotients by symmetry.

The notebook drops a board only if it copies an earlier child of the same parent, and joins two nodes only
if they are equal. So symmetric boards with different parents stay apart.
"""

import math
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from plygraph.games.board_game import PlacingRules
from plygraph.games.boards import Grid
from plygraph.games.outcomes import NAMES, SIDES
from plygraph.games.position import Position
from plygraph.graphs.listed import ListedGraph, each, with_movers_and_outcomes
from plygraph.graphs.summary import count_signs
from plygraph.solvers.game_graph import GameGraph, outcome_chances


def flips(board: str, side: int) -> list[str]:
    """Returns a square board with its rows reversed, with its columns reversed, transposed, and turned a quarter."""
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


class NotebookGraph(ListedGraph[Position]):
    """The same code measures and draws it as any other graph."""

    noun = "node"  # a state may have several

    game: PlacingRules

    def __init__(self, game: PlacingRules) -> None:
        game = replace(game, symmetry="none")  # each node is one position
        columns = {"board": each(game.spell), "outcome": each(game.outcome), "positions": each(lambda _: 1)}
        if not game.cut_short:  # a dropped child copies one that stays, so these are the game's true values
            columns["value"] = each(lambda node: self._values[node])
        depth = math.inf if game.depth is None else game.depth
        super().__init__(game, game.start, partial(_kept_moves, game), columns, depth)

    @cached_property
    def _solved(self) -> GameGraph:
        return with_movers_and_outcomes(self.graph, self.game, self.nodes)

    @cached_property
    def _values(self) -> dict[Position, str]:
        return {node: NAMES[sign] for node, sign in zip(self.nodes, self._solved.values.tolist(), strict=True)}

    def further_keys(self) -> dict[str, Any]:
        endings = zip(SIDES, count_signs(self._solved.outcomes), strict=True)
        full_boards = sum(node.taken == self.game.playable for node in self.nodes)
        return {f"endings_{side}": count for side, count in endings} | {"full_boards": full_boards}

    def random_walk(self) -> dict[str, float]:
        """Returns how a walk ends that takes each of the notebook's edges, not each move, with equal chance."""
        chances = outcome_chances(self._solved, np.ones(len(self.graph.target)))
        assert chances is not None  # there is no cycle
        return chances
