"""The graph of a game in Python, while its rules are at hand."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.python.checked_rules import Program, Turn, outcome_of
from plygraph.games.python.positions import own_position
from plygraph.graphs.in_memory import InMemoryGraph, Makers
from plygraph.graphs.named_games import NamedMovesGame
from plygraph.solvers.game_graph import GameGraph
from plygraph.solvers.python.solution import SolvedProgram
from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError, quote

if TYPE_CHECKING:
    import pyarrow as pa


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
        return outcome_of(self.program.ending(position)) or ("draw" if self.is_puzzle else opponent(position.player))

    def is_stuck(self, position: Turn) -> bool:
        return self.program.ending(position) is None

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
        at_start = {
            name: None if column is None else column[0].item() for name, column in self.solution.further.items()
        }
        return {"puzzle": self.solution.is_puzzle, "merge_check": self.solution.merge_check, **at_start}

    def schema(self, table: str) -> "pa.Schema":
        import pyarrow as pa

        schema = super().schema(table)
        if table == "states" and self.solution.has_twins:
            schema = schema.append(pa.field("twin", pa.int64()))
        for name, column in self.solution.further.items() if table == "values" else ():
            schema = schema.append(pa.field(name, pa.int64() if column is None else pa.from_numpy_dtype(column.dtype)))
        return schema

    def _further(self, name: str, states: Array | int) -> Any:
        column = self.solution.further[name]
        return None if column is None else column[states]

    def state_columns(self, ids: Array) -> Makers:
        further = {name: partial(self._further, name, ids) for name in self.solution.further}
        return {**super().state_columns(ids), "twin": lambda: self.solution.twins(ids), **further}

    def own_positions(self) -> list[Any]:
        return list(map(own_position, self.solution.listing.positions))

    def find_own(self, position: Any, player: str | None) -> int:
        held = self.program.held(position, "that position")
        for mover in [player] if player else PLAYERS:
            turn = self.program.turn(held, mover)
            state = self.solution.listing.id_of(self.program.canonical(turn))
            if state is not None and player in (None, turn.player):
                return state
        whose_turn = f" with {player} to move" if player else ""
        raise VariantError(f"play in {self.name} does not reach the position {quote(position)}{whose_turn}.")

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
