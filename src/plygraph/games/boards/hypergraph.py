"""Boards without a geometry: any list of lines, and the edges of a graph, whose lines are its cliques."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Hypergraph:
    names: tuple[str, ...]
    lines: tuple[tuple[int, ...], ...]
    coordinates: tuple[tuple[float, float], ...] | None = None

    @property
    def label(self) -> str:
        return "hypergraph"


def natural_order(names: Iterable[str]) -> list[str]:
    """Returns the distinct names, sorted so that the numbers in them count up: a2 comes before a10."""

    def key(name: str) -> tuple[list[str | int], str]:
        pieces = re.split(r"([0-9]+)", name)
        return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], name

    return sorted(set(names), key=key)


Edge = tuple[str, str]


@dataclass(frozen=True)
class EdgeBoard(Hypergraph):
    """A board whose cells are a graph's edges. Its `coordinates`, if it has any, are those of the graph's points."""

    edges: tuple[Edge, ...] = ()  # one for each cell
    k: int = 3  # the points in a clique

    @property
    def points(self) -> list[str]:
        return list(dict.fromkeys(point for edge in self.edges for point in edge))

    @property
    def label(self) -> str:
        count = len(self.points)
        is_complete = len(self.edges) == math.comb(count, 2)
        return f"graph K{count}" if is_complete else f"graph of {count} points"


def cliques(edges: Sequence[Edge], k: int) -> Iterator[tuple[int, ...]]:
    """Yields the cells of each clique on k points."""
    cell = {frozenset(edge): number for number, edge in enumerate(edges)}

    def extended(chosen: list[str], candidates: list[str]) -> Iterator[tuple[int, ...]]:
        if len(chosen) == k:
            yield tuple(cell[frozenset(pair)] for pair in itertools.combinations(chosen, 2))
        elif len(chosen) + len(candidates) >= k:
            for i, point in enumerate(candidates):
                joined = [other for other in candidates[i + 1 :] if frozenset((point, other)) in cell]
                yield from extended([*chosen, point], joined)

    return extended([], list(dict.fromkeys(point for edge in edges for point in edge)))


def as_edges(board: Hypergraph) -> EdgeBoard | None:
    """Returns the board as a graph if its cells are named as edges are, such as `ab`, and every line is a clique."""
    if isinstance(board, EdgeBoard):
        return board
    if board.coordinates or not board.lines:
        return None
    are_pairs_of_letters = all(len(name) == 2 and name.isalpha() and name[0] != name[1] for name in board.names)
    are_distinct_pairs = len(set(map(frozenset, board.names))) == len(board.names)
    if not (are_pairs_of_letters and are_distinct_pairs):
        return None
    for line in board.lines:
        points = len({letter for cell in line for letter in board.names[cell]})
        if points < 3 or len(line) != math.comb(points, 2):
            return None
    return EdgeBoard(board.names, board.lines, edges=tuple((name[0], name[1]) for name in board.names))
