"""What the games without cells share: a typed position is the names of moves, and a state is pictured as its text."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from plygraph.game.presenter import Game, Played
from plygraph.game.typed_names import read_names
from plygraph.tables.source import Source

_SAMPLE = 200  # states from the start, and as many again from all over the graph


class ByNames(Game):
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

    @cached_property
    def some_texts(self) -> list[str]:
        states = self.source.summary["states"]
        ids = np.unique(np.r_[: min(states, _SAMPLE), : states : states // _SAMPLE + 1])
        return list(self.source.take("states", ids, ["board"])[0].to_pylist())

    def read(self, typed: Any) -> Played:
        return read_names(self, typed)
