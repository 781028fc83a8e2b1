"""The game of a graph whose rules are not at hand. A position is a state's id, and its moves are its edges."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from plygraph.game.python.texts import in_reading_order
from plygraph.tables.by_names import ByNames


class ById(ByNames):
    @property
    def start(self) -> int:
        return 0

    @property
    def has_real_positions(self) -> bool:
        return bool(self.source.summary["symmetry"] != "canonical")

    @property
    def remark(self) -> str:
        if self.has_real_positions:
            return ""
        return "Without the rules, moves are named as on the canonical position that stands for each state."

    def _field(self, state: int, column: str) -> Any:
        return self.source.read("states", range(state, state + 1), [column])[0][0].as_py()

    def moves(self, position: int) -> dict[str, int]:
        edges = self.source.edges_from(np.array([position]), self.source.schema("edges").names).to_pylist()
        targets = {
            name: edge["target"] for edge in edges for name in (edge["move"], *edge.get("other_moves", "").split())
        }
        return {name: targets[name] for name in sorted(targets, key=in_reading_order)}

    def mover(self, position: int) -> str:
        return str(self._field(position, "to_move"))

    def outcome(self, position: int) -> str | None:
        outcome: str | None = self._field(position, "outcome")
        return outcome

    def id_of(self, position: int) -> int:
        return position

    def position_in(self, row: Mapping[str, Any]) -> int:
        return int(row["id"])

    def spell(self, position: int) -> str:
        return str(self._field(position, "board"))
