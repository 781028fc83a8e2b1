"""A graph's summary and tables, whether they are computed in memory or stored in a folder. It is a Solver."""

import bisect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from plygraph.game.notation import read_board
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.solver import Evaluation
from plygraph.game.symmetry import group_of
from plygraph.text.errors import VariantError

if TYPE_CHECKING:
    import pyarrow as pa


class Source(ABC):
    game: Game
    noun = "state"  # what a row of `states` is called

    @property
    @abstractmethod
    def summary(self) -> dict[str, Any]: ...

    @abstractmethod
    def edges_per_ply(self) -> list[int]: ...

    @abstractmethod
    def read(self, table: str, rows: range, columns: Sequence[str]) -> "pa.Table": ...

    @property
    def plies(self) -> range:
        return range(self.game.start.ply, self.game.start.ply + len(self.summary["states_per_ply"]))

    def rows(self, table: str, ply: int) -> range:
        """The rows of one ply. An edge belongs to the ply of its source."""
        counts = self.edges_per_ply() if table == "edges" else self.summary["states_per_ply"]
        before = sum(counts[: ply - self.plies.start])
        return range(before, before + counts[ply - self.plies.start])

    def position_of(self, state: int) -> Position:
        """The position that stands for a state."""
        if not 0 <= state < self.summary["states"]:
            last = self.summary["states"] - 1
            raise VariantError(f"{self.game.name} has no state {state}: its ids run from 0 to {last:,}.")
        return read_board(self.read("states", range(state, state + 1), ["board"])[0][0].as_py())

    def find(self, position: Position) -> int:
        """The id of a position's state. Within a ply, states are in order of their least positions."""
        least = group_of(self.game).canonical(position)
        ids = self.rows("states", position.ply) if position.ply in self.plies else range(0)
        place = bisect.bisect_left(ids, least, key=self.position_of)
        if place == len(ids) or self.position_of(ids[place]) != least:
            cut = "" if self.summary["complete"] else f" within 'depth: {self.game.depth}'"
            raise VariantError(f"play in {self.game.name} does not reach {self.game.spell(position)}{cut}.")
        return ids[place]

    def require_values(self) -> None:
        if not self.summary["complete"]:
            raise VariantError(
                f"{self.game.name} has no values: 'depth: {self.game.depth}' cuts off unfinished play. Remove 'depth'."
            )

    def evaluate_moves(self, position: Position) -> dict[int, Evaluation]:
        """What each legal move leads to."""
        self.require_values()
        states = {move: self.find(self.game.after(position, move)) for move in self.game.legal(position)}
        rows = {move: self.read("values", range(i, i + 1), ["value", "plies_to_end"]) for move, i in states.items()}
        return {move: Evaluation(row[0][0].as_py(), row[1][0].as_py()) for move, row in rows.items()}
