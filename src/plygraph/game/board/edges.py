"""A board whose cells are the edges of a graph, and whose lines are its cliques."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from plygraph.game.board.hypergraph import Hypergraph

Edge = tuple[str, str]


@dataclass(frozen=True)
class EdgeBoard(Hypergraph):
    """Its `coordinates`, if it has any, are those of its points."""

    edges: tuple[Edge, ...] = ()  # one for each cell
    k: int = 3

    @property
    def points(self) -> list[str]:
        return list(dict.fromkeys(point for edge in self.edges for point in edge))

    @property
    def label(self) -> str:
        count = len(self.points)
        return f"graph K{count}" if 2 * len(self.edges) == count * (count - 1) else f"graph of {count} points"


def cliques(edges: Sequence[Edge], k: int) -> Iterator[tuple[int, ...]]:
    """The cells of each clique on k points."""
    cell = {frozenset(edge): number for number, edge in enumerate(edges)}

    def extended(chosen: list[str], candidates: list[str]) -> Iterator[tuple[int, ...]]:
        if len(chosen) == k:
            yield tuple(cell[frozenset(pair)] for pair in itertools.combinations(chosen, 2))
        elif len(chosen) + len(candidates) >= k:
            for i, point in enumerate(candidates):
                yield from extended([*chosen, point], [p for p in candidates[i + 1 :] if frozenset((point, p)) in cell])

    return extended([], list(dict.fromkeys(point for edge in edges for point in edge)))


def as_edges(board: Hypergraph) -> EdgeBoard | None:
    """A board of lines is a graph's too, if its cells are named as edges are, `ab`, and every line is a clique."""
    if isinstance(board, EdgeBoard):
        return board
    if board.coordinates or not board.lines or not all(len(set(name)) == len(name) == 2 for name in board.names):
        return None
    if not "".join(board.names).isalpha() or len(set(map(frozenset, board.names))) < len(board.names):
        return None
    for line in board.lines:
        points = len({letter for cell in line for letter in board.names[cell]})
        if points < 3 or 2 * len(line) != points * (points - 1):
            return None
    return EdgeBoard(board.names, board.lines, edges=tuple((name[0], name[1]) for name in board.names))
