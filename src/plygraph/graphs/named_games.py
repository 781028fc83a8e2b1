"""Games without a board, whose moves have only names, and in particular the game that a stored graph's edges make."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from plygraph.games.game import Game, TypedPosition
from plygraph.games.notation.names import read_names
from plygraph.graphs.source import Source
from plygraph.support.phrases import in_reading_order

_SAMPLE = 200  # states from the start, and as many again from all over the graph


class NamedMovesGame(Game):
    def __init__(self, source: Source, keys: Mapping[str, Any]) -> None:
        """`keys` are those of a Program, of which only the name is needed."""
        self.source, self.keys, self.name, self.depth = source, dict(keys), keys["name"], keys.get("depth")
        self.title, self.description = keys.get("title", self.name), keys.get("description", "")

    def stored_keys(self) -> dict[str, Any]:
        return dict(self.keys)

    @property
    def columns(self) -> tuple[str, ...]:
        return ("id",)

    @property
    def is_puzzle(self) -> bool:
        return bool(self.source.summary.get("puzzle"))

    @property
    def move_names_explained(self) -> str:
        return str(self.keys.get("moves", ""))

    @property
    def picture(self) -> Mapping[str, Any] | None:
        return self.keys.get("picture")

    @cached_property
    def some_texts(self) -> list[str]:
        states = self.source.summary["states"]
        ids = np.unique(np.r_[: min(states, _SAMPLE), : states : states // _SAMPLE + 1])
        return list(self.source.take("states", ids, ["board"])[0].to_pylist())

    def read(self, typed: Any) -> TypedPosition:
        return read_names(self, typed)


class StoredGame(NamedMovesGame):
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

    def is_stuck(self, position: int) -> bool:
        return self.keys.get("has_outcome") is False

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
