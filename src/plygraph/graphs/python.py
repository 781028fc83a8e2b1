"""The graph of a game in Python, while its rules are at hand."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from plygraph.games.outcomes import opponent
from plygraph.games.python.checked_rules import Program, Turn
from plygraph.graphs.in_memory import InMemoryGraph, Makers
from plygraph.graphs.named_games import NamedMovesGame
from plygraph.solvers.game_graph import GameGraph
from plygraph.solvers.python.solution import SolvedProgram
from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError


class PythonGame(NamedMovesGame):
    """A game written in Python. Its positions are the real ones, and not only those that stand for states."""

    source: "PythonGraph"

    def __init__(self, source: "PythonGraph") -> None:
        super().__init__(source, source.program.keys)
        self.program = source.program

    @property
    def digest(self) -> str:
        return self.program.digest

    @property
    def start(self) -> Turn:
        return self.program.start

    def moves(self, position: Turn) -> dict[str, Turn]:
        return self.program.moves(position)

    def mover(self, position: Turn) -> str:
        return position.player

    def outcome(self, position: Turn) -> str | None:
        if self.moves(position):
            return None
        return self.program.outcome(position) or ("draw" if self.is_puzzle else opponent(position.player))

    def canonical(self, position: Turn) -> Turn:
        return self.program.canonical(position)

    def id_of(self, position: Turn) -> int:
        listing = self.source.solution.listing
        if (state := listing.id_of(self.canonical(position))) is not None:
            return state
        if listing.is_complete:
            raise VariantError(f"{self.name}: play reaches {position}, but its canonical position is in no state.")
        raise VariantError(f"play in {self.name} does not reach {position}, within 'depth: {self.depth}'.")

    def position_in(self, row: Mapping[str, Any]) -> Turn:
        return self.source.solution.listing.turn_of(row["id"])

    def spell(self, position: Turn) -> str:
        return self.program.show(position.position)


class PythonGraph(InMemoryGraph):
    def __init__(self, program: Program, max_memory: str | int | None = None) -> None:
        self.program, self.threads, self.max_memory = program, 1, max_memory  # a user's code may not be safe in threads
        self.game = PythonGame(self)

    @cached_property
    def solution(self) -> SolvedProgram:
        return SolvedProgram(self.program, self.max_memory)

    @property
    def origin(self) -> Program:
        return self.program

    @property
    def graph(self) -> GameGraph:
        return self.solution.graph

    @property
    def states_per_ply(self) -> list[int]:
        return self.solution.listing.sizes

    @property
    def is_complete(self) -> bool:
        return self.solution.listing.is_complete

    @property
    def is_reduced(self) -> bool:
        return self.program.defines("canonical")

    def further_keys(self) -> dict[str, Any]:
        return {"puzzle": self.solution.is_puzzle, "merge_check": self.solution.merge_check}

    def boards(self, ids: Array) -> list[str]:
        positions = self.solution.listing.positions
        return [self.program.show(positions[state]) for state in ids.tolist()]

    def move_columns(self, edges: Array) -> Makers:
        from plygraph.store.columns import words

        solution = self.solution

        def moves() -> Any:
            used, codes = np.unique(solution.move_codes[solution.first_codes[edges]], return_inverse=True)
            return words(codes, [solution.names[code] for code in used.tolist()], np.int32)

        def other_moves() -> list[str]:
            spans = zip(solution.first_codes[edges].tolist(), self.graph.multiplicity[edges].tolist(), strict=True)
            codes = solution.move_codes.data
            return [" ".join(solution.names[code] for code in codes[at + 1 : at + moves]) for at, moves in spans]

        return {"move": moves, "other_moves": other_moves}
