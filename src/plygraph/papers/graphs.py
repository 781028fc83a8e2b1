"""The papers' games and their close relatives, each read or solved once, when it is first asked for."""

import itertools
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.games.board_game import PlacingRules, keys_of, with_placing
from plygraph.games.boards import Surface
from plygraph.games.permutations import Permutations
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.games.variants.definition import from_keys, from_reference
from plygraph.graphs.families import source_for
from plygraph.graphs.source import Source
from plygraph.graphs.stored import StoredGraph
from plygraph.papers.notebook import NotebookGraph

if TYPE_CHECKING:
    import pyarrow as pa

# These are from Chen and Suri's paper, in its numbering of the hyperbolic board.
CENTRE = "13"
LISTED_LINES = "1-2-3 11-13-5 9-8-7 12-11-10 2-13-8 4-5-6 1-13-7 3-13-9 4-13-10 6-13-12"
DISALLOWED_LINES = "1-13-6 3-13-10 4-13-9 7-13-12"
THEOREM_3_OPENINGS = ("X1 O13", "X2 O13")

Line = Sequence[int]


class Solved(Source):
    """A game with its graph, which may be stored or computed, and whose values can be looked up by position."""

    game: PlacingRules
    threads = 1

    def __init__(self, game: PlacingRules, graph: Source) -> None:
        self.game, self._graph = game, graph

    @property
    def summary(self) -> dict[str, Any]:
        return self._graph.summary

    def edges_per_ply(self) -> list[int]:
        return self._graph.edges_per_ply()

    def read(self, table: str, rows: range, columns: Sequence[str]) -> "pa.Table":
        return self._graph.read(table, rows, columns)

    def value(self, position: Position) -> str:
        """Returns a position's value: X, O or draw."""
        return self.evaluate(position).value

    def replies(self, position: Position) -> dict[int, str]:
        """Returns the value that each legal move leads to, by its cell."""
        return {cell: self.value(self.game.after(position, cell)) for cell in self.game.legal(position)}


class Graphs:
    """Gives the papers' games on request, and keeps them. It solves those that are not in one of the `built` folders.

    `changes` alters a game's keys, by its catalog name, to ask what the papers would get wrong then.
    """

    def __init__(self, changes: Mapping[str, Mapping[str, Any]] | None = None, built: Iterable[Path] = ()) -> None:
        self._changes = changes or {}
        self._built = {graph.game.digest: graph for graph in map(StoredGraph, built)}
        self._solved: dict[str, Solved] = {}
        self._notebooks: dict[PlacingRules, NotebookGraph] = {}

    def solved(self, name: str, **keys: Any) -> Solved:
        """Returns a game of the catalog, solved, with these keys changed."""
        label = json.dumps([name, keys], sort_keys=True)
        if label not in self._solved:
            own = keys_of(from_keys({"base": name, "name": name, **self._changes.get(name, {})}).game)
            game = with_placing(from_keys(own | keys).game)
            is_as_in_catalog = not keys and name not in self._changes
            built = self._built.get(from_reference(name).game.digest) if is_as_in_catalog else None
            self._solved[label] = Solved(game, built or source_for(game, threads=1))
        return self._solved[label]

    def notebook(self, name: str, **keys: Any) -> NotebookGraph:
        """Returns that game's graph as Gustafson's notebook builds it."""
        game = self.solved(name, **keys).game
        if game not in self._notebooks:
            self._notebooks[game] = NotebookGraph(game)
        return self._notebooks[game]

    def with_lines(self, name: str, lines: Iterable[Line], **keys: Any) -> Solved:
        """Returns the same board, solved with exactly these lines."""
        game = self.solved(name).game
        wanted = {mask_of(line): line for line in lines}
        own = {mask_of(line): line for line in game.board.lines}
        added = [[game.names[cell] for cell in line] for mask, line in wanted.items() if mask not in own]
        removed = [[game.names[cell] for cell in line] for mask, line in own.items() if mask not in wanted]
        return self.solved(name, add_lines=added or None, remove_lines=removed or None, **keys)

    def every_position(self, ban: bool = True) -> Solved:
        """Returns the hyperbolic game under no symmetry, so that checking a theorem assumes none."""
        if ban:
            return self.solved("hyperbolic", symmetry="none")
        return self.solved("hyperbolic", symmetry="none", banned_openings=None)

    def with_every_diagonal(self, **keys: Any) -> Solved:
        """Returns the hyperbolic game with the diagonals that the paper disallows added to its lines."""
        game = self.solved("hyperbolic").game
        return self.with_lines("hyperbolic", [*game.lines, *read_lines(game, DISALLOWED_LINES)], **keys)

    def spheres(self) -> dict[str, Solved]:
        """Returns the sphere under three readings of its lines, with ours first. The paper lists no lines for it."""
        ours = self.solved("spherical")
        triples = list(itertools.combinations(range(len(ours.game.names)), 3))
        corners = [t for t in triples if all(opposite(ours.game, cell) not in t for cell in t)]
        return {
            "three cells along a great circle": ours,
            "three cells round a corner": self.with_lines("spherical", corners),
            "any three cells": self.with_lines("spherical", triples),
        }


def tiling_of(game: PlacingRules) -> Surface:
    """Returns a game's board, which must be a tiling."""
    assert isinstance(game.board, Surface)
    return game.board


def motions_of(game: PlacingRules) -> Permutations:
    """Returns the turns and reflections of a game's tiling."""
    motions = tiling_of(game).symmetries()
    assert motions is not None
    return motions


def opposite(sphere: PlacingRules, cell: int) -> int:
    """Returns the cell on the far side of the sphere."""
    centres = tiling_of(sphere).centres
    return int(np.argmin(centres @ centres[cell]))


def read_lines(game: PlacingRules, text: str) -> list[Line]:
    """Returns the lines in a text such as "1-2-3 4-5-6"."""
    return [[game.cell(name) for name in line.split("-")] for line in text.split()]


def answered_at_the_centre(game: PlacingRules) -> list[Position]:
    """Returns each opening off the centre, with O's reply on the centre."""
    centre = game.cell(CENTRE)
    return [Position(1 << k, 1 << centre) for k in game.legal(game.start) if k != centre]


def cell_list(game: PlacingRules, cells: Iterable[int]) -> str:
    """Returns the cells' names in order, with commas."""
    return ", ".join(game.names[cell] for cell in sorted(cells))


def describe(game: PlacingRules, position: Position) -> str:
    """Returns a position in words, as in "X on 1, 4 and O on 13"."""
    sides = zip("XO", position, strict=True)
    parts = [f"{player} on {cell_list(game, cells_of(own))}" for player, own in sides if own]
    return " and ".join(parts) or "no marks"
