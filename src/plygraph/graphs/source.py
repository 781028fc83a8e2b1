"""A graph's summary and tables, whether they are computed in memory or stored in a folder. It is an Evaluator.

States have ids from 0, in order of ply. Edges are in order of source, and one may lead to any state.
"""

import bisect
import itertools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.games.board_game import BoardGame, with_cells
from plygraph.games.game import Evaluation, Game
from plygraph.games.python.checked_rules import Program
from plygraph.graphs.needs import Need, require
from plygraph.support.arrays import Array
from plygraph.support.errors import NotApplicableError, VariantError

if TYPE_CHECKING:
    import pyarrow as pa

BATCH = 1 << 21  # rows that are read at once
# Up to this many states, a graph's tables are single files, and cheap enough to make in passing.
SMALL_STATES = 2_000_000
FURTHER_VALUES = ("grundy", "score")  # columns of `values`, and keys of the summary, that only some games have


class Source(ABC):
    game: Game
    threads: int | None = None  # that its work may use; None is every core
    max_memory: str | int | None = None  # likewise; None is what the machine has free
    noun = "state"  # what a row of `states` is called
    has_blunders = True  # whether an edge that changes the value is a mistake

    @property
    @abstractmethod
    def summary(self) -> dict[str, Any]: ...

    @abstractmethod
    def edges_per_ply(self) -> list[int]:
        """Returns the number of edges out of each ply."""

    @abstractmethod
    def read(self, table: str, rows: range, columns: Sequence[str]) -> "pa.Table": ...

    def schema(self, table: str) -> "pa.Schema":
        from plygraph.graphs.schema import schema_of

        return schema_of(with_cells(self.game), table)

    @property
    def name(self) -> str:
        return self.game.name

    @property
    def origin(self) -> BoardGame | Program:
        """The rules that its rows were made from."""
        return with_cells(self.game)

    @property
    def layered(self) -> bool:
        """Whether every edge leads to the next ply."""
        return self.game.only_places

    @property
    def is_complete(self) -> bool:
        """Whether no unfinished play is cut off by `depth`."""
        return bool(self.summary["complete"])

    @property
    def has_values(self) -> bool:
        """The same, told without solving anything where that can be done."""
        return not self.game.cut_short or self.is_complete

    @property
    def plies(self) -> range:
        first = self.game.first_ply
        return range(first, first + len(self.summary["states_per_ply"]))

    @cached_property
    def _first_states(self) -> list[int]:
        return [0, *itertools.accumulate(self.summary["states_per_ply"])]

    @cached_property
    def _first_edges(self) -> list[int]:
        return [0, *itertools.accumulate(self.edges_per_ply())]

    def rows(self, table: str, ply: int) -> range:
        """Returns the rows of one ply."""
        firsts, layer = self._first_edges if table == "edges" else self._first_states, ply - self.plies.start
        return range(firsts[layer], firsts[layer + 1])

    def ply_of(self, state: int) -> int:
        return self.plies[bisect.bisect(self._first_states, state) - 1]

    def take(self, table: str, ids: Array, columns: Sequence[str]) -> "pa.Table":
        """Returns the rows of `states` or `values` for some ids, which ascend."""
        import pyarrow as pa

        batches = np.split(ids, np.flatnonzero(np.diff(ids // BATCH)) + 1) if len(ids) else []
        parts = [self.read(table, range(some[0], some[-1] + 1), columns).take(some - some[0]) for some in batches]
        return pa.concat_tables(parts or [self.read(table, range(0), columns)])

    def edges_from(self, ids: Array, columns: Sequence[str]) -> "pa.Table":
        """Returns the edges out of some states, whose ids ascend. The columns include `source`."""
        import pyarrow as pa

        def source_of(edge: int) -> Any:
            return self.read("edges", range(edge, edge + 1), ["source"])[0][0].as_py()

        def first_edge(state: int) -> int:
            return bisect.bisect_left(edges, state, key=source_of)

        parts = [self.read("edges", range(0), columns)]
        if len(ids):
            edges = range(self.rows("edges", self.ply_of(ids[-1])).stop)
            rows = range(first_edge(ids[0]), first_edge(ids[-1] + 1))
            for start in range(0, len(rows), BATCH):
                batch = self.read("edges", rows[start : start + BATCH], columns)
                parts.append(batch.filter(np.isin(batch["source"].to_numpy(), ids)))
        return pa.concat_tables(parts)

    def position_of(self, state: int) -> Any:
        """Returns the position that stands for a state."""
        if not 0 <= state < self.summary["states"]:
            raise VariantError(
                f"{self.name} has no state {state}: its ids run from 0 to {self.summary['states'] - 1:,}."
            )
        (row,) = self.read("states", range(state, state + 1), self.game.columns).to_pylist()
        return self.game.position_in(row)

    def find(self, position: Any) -> int:
        """Returns the id of a position's state."""
        game = self.game
        if (state := game.id_of(position)) is not None:
            return state
        least, own_ply = game.canonical(position), game.ply_of(position)
        for ids in (self.rows("states", ply) for ply in self.plies if own_ply in (ply, None)):
            place = bisect.bisect_left(ids, least, key=self.position_of)
            if place < len(ids) and self.position_of(ids[place]) == least:
                return ids[place]
        raise self.not_reached(position)

    def not_reached(self, position: Any) -> VariantError:
        """Returns the refusal of a position that is in no state."""
        cut = "" if self.is_complete else f" within 'depth: {self.game.depth}'"
        return VariantError(f"play in {self.name} does not reach {self.game.in_words(position)}{cut}.")

    def seconds_to_count(self) -> float:
        """Estimates the time that `summary` will take. Raises TooLargeError if that can't be done."""
        return 0

    def seconds_to_evaluate(self, position: Any) -> float:
        """Estimates the time that `evaluate_moves` will take. Raises TooLargeError if that can't be done."""
        return 0

    def evaluate(self, position: Any) -> Evaluation:
        state = self.find(position)
        return Evaluation(**self.read("values", range(state, state + 1), Evaluation._fields).to_pylist()[0])

    @property
    def further_columns(self) -> list[str]:
        """Those of FURTHER_VALUES that it has. A game on a board has none, which is told without solving it."""
        return [] if self.game.board else [name for name in FURTHER_VALUES if name in self.summary]

    def further_values(self, position: Any) -> dict[str, Any]:
        """Returns a position's nim-value and its score, by their columns, as far as the game has them."""
        if not self.further_columns:
            return {}
        return dict(self.take("values", np.array([self.find(position)]), self.further_columns).to_pylist()[0])

    def own_positions(self) -> list[Any]:
        """Returns each state's position as its users know it, which for a game on a board is the board's text."""
        self._require_rules()
        return list(self.read("states", range(self.summary["states"]), ["board"])[0].to_pylist())

    def find_own(self, position: Any, player: str | None) -> int:
        """Returns the id of such a position. Without a player, X is to move if play reaches it so."""
        self._require_rules()
        read = self.game.read(position).position
        if player not in (None, self.game.mover(read)):
            raise VariantError(f"{self.game.mover(read)} is to move in {self.game.in_words(read)}, and not {player}.")
        return self.find(read)

    def _require_rules(self) -> None:
        if self.game.board is None:
            raise NotApplicableError(
                f"the graph of {self.name} holds its positions only as text, in the column 'board'.",
                "For the positions themselves, solve the game from its rules.",
            )

    def evaluate_moves(self, position: Any) -> dict[str, Evaluation]:
        """Returns what each legal move leads to."""
        require(self, "judging moves", Need.VALUES)
        self.evaluate(position)  # which refuses a board that play does not reach
        return {move: self.evaluate(child) for move, child in self.game.moves(position).items()}

    def good_openings(self) -> list[str]:
        """Returns the first moves that keep the value."""
        value = self.evaluate(self.game.start).value
        return [move for move, after in self.evaluate_moves(self.game.start).items() if after.value == value]
