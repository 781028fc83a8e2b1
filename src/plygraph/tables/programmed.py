"""The graph of a game in Python, while its rules are at hand."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.game.outcomes import NAMES, PLAYERS, SIDES, SIGNS, UNFINISHED, opponent
from plygraph.game.python.program import Program, Turn
from plygraph.game.solver import Evaluation
from plygraph.retrograde.edge_lists import runs
from plygraph.retrograde.solved_program import SolvedProgram
from plygraph.runtime.arrays import Array
from plygraph.tables.by_names import ByNames
from plygraph.tables.needs import Need, require
from plygraph.tables.source import Source
from plygraph.tables.summary import GENERAL_FORMAT, SOLVED_KEYS, counts_by_outcome, counts_of_games
from plygraph.text.errors import VariantError

if TYPE_CHECKING:
    import pyarrow as pa


class _ByRules(ByNames):
    """Its positions are the real ones, and not only those that stand for states."""

    source: "Programmed"

    def __init__(self, source: "Programmed") -> None:
        super().__init__(source, source.program.keys)
        self.program = source.program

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


class Programmed(Source):
    def __init__(self, program: Program, max_memory: str | int | None = None) -> None:
        self.program, self.threads, self.max_memory = program, 1, max_memory  # a user's code may not be safe in threads
        self.game = _ByRules(self)

    @cached_property
    def solution(self) -> SolvedProgram:
        return SolvedProgram(self.program, self.max_memory)

    @property
    def origin(self) -> Program:
        return self.program

    @property
    def layered(self) -> bool:
        return self.solution.is_layered

    @property
    def has_values(self) -> bool:
        return self.program.depth is None or self.solution.listing.is_complete

    def evaluate(self, position: Turn) -> Evaluation:
        require(self, "judging a position", Need.VALUES)
        sign, left = (int(column[self.find(position)]) for column in self.solution.evaluations)
        return Evaluation(NAMES[sign], left if left >= 0 else None)

    def _solved(self) -> dict[str, Any]:
        solution = self.solution
        (values, lengths), (value, plies_to_end) = solution.evaluations, self.evaluate(self.game.start)
        endings = {side: int((solution.outcomes == SIGNS[side]).sum()) for side in SIGNS}
        solved: dict[str, Any] = {"value": value, "plies_to_end": plies_to_end}
        solved |= {f"states_{side.lower()}": int((values == sign).sum()) for side, sign in SIGNS.items()}
        solved |= counts_by_outcome("endings", "endings", endings)
        if not self.program.defines("canonical"):
            solved |= counts_by_outcome("final_positions", "positions", endings)
        solved |= counts_of_games(solution.routes, solution.outcomes)
        if solution.chances is not None:
            solved |= {f"p_{side}": float(chance) for side, chance in zip(SIDES, solution.chances[0], strict=True)}
            solved["tie_fraction_random"] = solved["p_draw"]
        openings = self.game.moves(self.game.start)
        solved["good_openings"] = [move for move, made in openings.items() if self.evaluate(made).value == value]
        return solved | {"longest_win": int(lengths[values != 0].max()) if values.any() else None}

    @cached_property
    def summary(self) -> dict[str, Any]:
        solution, listing, is_reduced = self.solution, self.solution.listing, self.program.defines("canonical")
        return {
            **{"format": GENERAL_FORMAT, "name": self.name, "cell_names": None, "cell_count": None, "line_count": None},
            **{"symmetry": "canonical" if is_reduced else "none", "symmetry_order": None if is_reduced else 1},
            **{"states": len(listing.positions), "edges": len(solution.edges.target)},
            "positions": None if is_reduced else len(listing.positions),
            **{"states_per_ply": listing.sizes, "complete": listing.is_complete},
            **dict.fromkeys(SOLVED_KEYS),
            **(self._solved() if listing.is_complete else {}),
            **{"cyclic": solution.order is None, "layered": solution.is_layered, "puzzle": solution.is_puzzle},
            "merge_check": solution.merge_check,
        }

    def edges_per_ply(self) -> list[int]:
        return list(np.diff(self.solution.edges.first[np.cumsum([0, *self.solution.listing.sizes])]).tolist())

    def schema(self, table: str) -> "pa.Schema":
        from plygraph.tables.schema import schema_without_cells

        return schema_without_cells(table, self._shares_edges)

    @cached_property
    def _shares_edges(self) -> bool:
        return bool((self.solution.edges.multiplicity > 1).any())

    def read(self, table: str, rows: range, columns: Sequence[str]) -> "pa.Table":
        return self.take(table, np.arange(rows.start, rows.stop), columns)

    def edges_from(self, ids: Array, columns: Sequence[str]) -> "pa.Table":
        return self.take("edges", runs(self.solution.edges.first, np.asarray(ids, int)), columns)

    def take(self, table: str, ids: Array, columns: Sequence[str]) -> "pa.Table":
        import pyarrow as pa

        if table == "values":
            require(self, "the table of values", Need.VALUES)
        makers = (self._edge_columns if table == "edges" else self._state_columns)(np.asarray(ids, int))
        schema = pa.schema(map(self.schema(table).field, columns))
        return pa.Table.from_arrays([makers[column]() for column in columns], schema=schema)

    def _state_columns(self, ids: Array) -> dict[str, Callable[[], "pa.Array"]]:
        """Those of `states` and of `values`."""
        import pyarrow as pa

        from plygraph.store.columns import numbers, outcomes, strings, words

        solution = self.solution

        def floats(column: Array | None, side: int | None = None) -> "pa.Array":
            if column is None:
                return pa.nulls(len(ids), pa.float64())
            return numbers(column[ids] if side is None else column[ids, side], np.float64)

        return {
            "id": lambda: numbers(ids),
            "ply": lambda: numbers(solution.plies[ids]),
            "board": lambda: strings([self.program.show(solution.listing.positions[state]) for state in ids.tolist()]),
            "to_move": lambda: words(
                np.where(solution.outcomes[ids] == UNFINISHED, solution.movers[ids] < 0, -1), PLAYERS
            ),
            "outcome": lambda: outcomes(solution.outcomes[ids]),
            "positions": lambda: numbers(
                np.ones(len(ids)), known=np.full(len(ids), not self.program.defines("canonical"))
            ),
            "value": lambda: outcomes(solution.evaluations[0][ids]),
            "plies_to_end": lambda: numbers(solution.evaluations[1][ids], known=solution.evaluations[1][ids] >= 0),
            "p_x": lambda: floats(solution.chances, 0),
            "p_o": lambda: floats(solution.chances, 1),
            "p_draw": lambda: floats(solution.chances, 2),
            "p_reach": lambda: floats(solution.routes.reach if solution.routes else None),
            "paths": lambda: floats(solution.routes.sequences if solution.routes else None),
        }

    def _edge_columns(self, rows: Array) -> dict[str, Callable[[], "pa.Array"]]:
        from plygraph.store.columns import numbers, strings, words

        solution, edges = self.solution, self.solution.edges

        def moves() -> "pa.Array":
            used, codes = np.unique(solution.move_codes[solution.first_codes[rows]], return_inverse=True)
            return words(codes, [solution.names[code] for code in used.tolist()], np.int32)

        def other_moves() -> "pa.Array":
            spans = zip(solution.first_codes[rows].tolist(), edges.multiplicity[rows].tolist(), strict=True)
            codes = solution.move_codes.data
            return strings([" ".join(solution.names[code] for code in codes[at + 1 : at + n]) for at, n in spans])

        return {
            "source": lambda: numbers(np.searchsorted(edges.first, rows, "right") - 1),
            "target": lambda: numbers(edges.target[rows]),
            "move": moves,
            "multiplicity": lambda: numbers(edges.multiplicity[rows]),
            "other_moves": other_moves,
        }
