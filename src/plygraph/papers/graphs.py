"""The papers' games and their close relatives, each solved once when it is first asked for."""

import itertools
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from plygraph.game.board import Tiling
from plygraph.game.identity import keys_of
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules, with_placing
from plygraph.papers.notebook import NotebookGraph
from plygraph.tables.computed import Computed
from plygraph.variant.definition import from_keys

CENTRE = "13"
LISTED_LINES = "1-2-3 11-13-5 9-8-7 12-11-10 2-13-8 4-5-6 1-13-7 3-13-9 4-13-10 6-13-12"
DISALLOWED_LINES = "1-13-6 3-13-10 4-13-9 7-13-12"
THEOREM_3_OPENINGS = ("X1 O13", "X2 O13")

Line = Sequence[int]


class Solved(Computed):
    def value(self, position: Position) -> str:
        return str(self.table("values")["value"][self.find(position)].as_py())

    def replies(self, position: Position) -> dict[int, str]:
        """The value that each legal move leads to, by its cell."""
        return {cell: self.value(self.game.after(position, cell)) for cell in self.game.legal(position)}


class Graphs:
    """`changes` alters a game's keys, by its catalog name, to ask what the papers would get wrong then."""

    def __init__(self, changes: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        self._changes = changes or {}
        self._solved: dict[str, Solved] = {}
        self._notebooks: dict[PlacingRules, NotebookGraph] = {}

    def solved(self, name: str, **keys: Any) -> Solved:
        label = json.dumps([name, keys], sort_keys=True)
        if label not in self._solved:
            own = keys_of(from_keys({"base": name, "name": name, **self._changes.get(name, {})}).game)
            self._solved[label] = Solved(with_placing(from_keys(own | keys).game), threads=1)
        return self._solved[label]

    def notebook(self, name: str, **keys: Any) -> NotebookGraph:
        game = self.solved(name, **keys).game
        if game not in self._notebooks:
            self._notebooks[game] = NotebookGraph(game)
        return self._notebooks[game]

    def with_lines(self, name: str, lines: Iterable[Line], **keys: Any) -> Solved:
        """The same board with exactly these lines."""
        game = self.solved(name).game
        wanted, own = ({mask_of(line): line for line in family} for family in (lines, game.board.lines))
        added, removed = (
            [[game.names[cell] for cell in line] for mask, line in one.items() if mask not in other]
            for one, other in ((wanted, own), (own, wanted))
        )
        return self.solved(name, add_lines=added or None, remove_lines=removed or None, **keys)

    def every_position(self, ban: bool = True) -> Solved:
        """The hyperbolic game under no symmetry, so that checking a theorem assumes none."""
        return self.solved("hyperbolic", symmetry="none", **({} if ban else {"banned_openings": None}))

    def with_every_diagonal(self, **keys: Any) -> Solved:
        game = self.solved("hyperbolic").game
        return self.with_lines("hyperbolic", [*game.lines, *read_lines(game, DISALLOWED_LINES)], **keys)

    def spheres(self) -> dict[str, Solved]:
        """The paper lists no lines for the sphere. These are three readings, with ours first."""
        ours = self.solved("spherical")
        triples = list(itertools.combinations(range(len(ours.game.names)), 3))
        corners = [t for t in triples if all(opposite(ours.game, cell) not in t for cell in t)]
        return {
            "three cells along a great circle": ours,
            "three cells round a corner": self.with_lines("spherical", corners),
            "any three cells": self.with_lines("spherical", triples),
        }


def tiling_of(game: PlacingRules) -> Tiling:
    assert isinstance(game.board, Tiling)
    return game.board


def opposite(sphere: PlacingRules, cell: int) -> int:
    centres = tiling_of(sphere).centres
    return int(np.argmin(centres @ centres[cell]))


def read_lines(game: PlacingRules, text: str) -> list[Line]:
    return [[game.cell(name) for name in line.split("-")] for line in text.split()]


def answered_at_the_centre(game: PlacingRules) -> list[Position]:
    """Each other opening, with O's reply on the centre."""
    centre = game.cell(CENTRE)
    return [Position(1 << k, 1 << centre) for k in game.legal(game.start) if k != centre]


def cell_list(game: PlacingRules, cells: Iterable[int]) -> str:
    return ", ".join(game.names[cell] for cell in sorted(cells))


def describe(game: PlacingRules, position: Position) -> str:
    sides = zip("XO", position, strict=True)
    parts = [f"{player} on {cell_list(game, cells_of(own))}" for player, own in sides if own]
    return " and ".join(parts) or "no marks"
