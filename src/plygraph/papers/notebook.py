"""The graphs that Gustafson's notebook draws, which are larger than the quotients by symmetry.

The notebook drops a board only if it copies an earlier child of the same parent, and joins two nodes only
if they are equal. So symmetric boards with different parents stay apart.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import pyarrow as pa

from plygraph.game.board import Grid
from plygraph.game.outcomes import OUTCOMES
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.tables.source import Source

Layer = dict[Position, list[Position]]  # each node of one ply, with its children


def flips(board: str, side: int) -> list[str]:
    """A square board with its rows reversed, with its columns reversed, transposed, and turned a quarter."""
    rows = [board[start : start + side] for start in range(0, len(board), side)]
    images = rows[::-1], [row[::-1] for row in rows], zip(*rows, strict=True), zip(*rows[::-1], strict=True)
    return ["".join(map("".join, image)) for image in images]


def reduce(game: Game) -> list[Layer]:
    assert isinstance(game.board, Grid)
    side = game.board.sides[0]

    def children(position: Position) -> list[Position]:
        made = [game.after(position, cell) for cell in game.legal(position)]
        boards = [game.spell(child) for child in made]
        # A quarter turn is not its own inverse, so it matters that the later board is the one turned.
        return [child for i, child in enumerate(made) if set(boards[:i]).isdisjoint(flips(boards[i], side))]

    layers: list[Layer] = []
    nodes = {game.start}
    while nodes:
        layers.append({node: [] if len(layers) == game.depth else children(node) for node in sorted(nodes)})
        nodes = {child for family in layers[-1].values() for child in family}
    return layers


class NotebookGraph(Source):
    """The notebook's graph in the shape of plygraph's tables, so that the same code measures and draws it."""

    noun = "node"  # a state may have several

    def __init__(self, game: Game) -> None:
        self.game = replace(game, symmetry="none")  # each node is one position
        self.layers = reduce(game)
        self.children = {node: family for layer in self.layers for node, family in layer.items()}
        self.outcomes = {node: game.outcome(node) for node in self.children}

    @cached_property
    def summary(self) -> dict[str, Any]:
        outcomes = list(self.outcomes.values())
        return {
            **{"symmetry": "none", "symmetry_order": 1, "complete": not self.game.cut_short},
            **{"states": len(outcomes), "edges": sum(self.edges_per_ply())},
            "states_per_ply": [len(layer) for layer in self.layers],
            **{f"endings_{outcome.lower()}": outcomes.count(outcome) for outcome in OUTCOMES},
            "full_boards": sum(node.x | node.o == self.game.playable for node in self.children),
        }

    def edges_per_ply(self) -> list[int]:
        return [sum(map(len, layer.values())) for layer in self.layers]

    def _values(self) -> list[str]:
        """A dropped child copies one that stays, so these are the game's true values."""
        values: dict[Position, str] = {}
        for node in reversed(self.children):
            mover = self.game.mover(node.ply)
            options = {values[child] for child in self.children[node]}
            values[node] = self.outcomes[node] or max(options, key=lambda v: (v == mover, v == "draw"))
        return [values[node] for node in self.children]

    @cached_property
    def _tables(self) -> dict[str, pa.Table]:
        ids = {node: number for number, node in enumerate(self.children)}
        edges = [(ids[node], ids[child]) for node, family in self.children.items() for child in family]
        sources, targets = zip(*edges, strict=True)
        states = {
            "board": [self.game.spell(node) for node in ids],
            "outcome": pa.array(self.outcomes.values(), pa.string()).dictionary_encode(),
            "positions": [1] * len(ids),
        }
        tables = {
            "states": pa.table(states),
            "edges": pa.table({"source": sources, "target": targets, "multiplicity": [1] * len(edges)}),
        }
        if self.summary["complete"]:
            tables["values"] = pa.table({"value": pa.array(self._values()).dictionary_encode()})
        return tables

    def read(self, table: str, rows: range, columns: Sequence[str]) -> pa.Table:
        return self._tables[table].select(list(columns)).slice(rows.start, len(rows))

    def random_walk(self) -> dict[str, float]:
        """How a walk ends that takes each of the notebook's edges, not each move, with equal chance."""
        reach, ends = dict.fromkeys(self.children, 0.0) | {self.game.start: 1.0}, dict.fromkeys(OUTCOMES, 0.0)
        for node, family in self.children.items():
            if outcome := self.outcomes[node]:
                ends[outcome] += reach[node]
            for child in family:
                reach[child] += reach[node] / len(family)
        return ends
