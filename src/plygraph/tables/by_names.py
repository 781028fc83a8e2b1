"""What the presenters of games without cells share: a typed position is the names of moves, and a state is its text."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from plygraph.game.presenter import Played, Presenter
from plygraph.tables.source import Source
from plygraph.text.errors import VariantError, quote

_OFFERED_MOVES = 30
_SAMPLE = 200


class ByNames(Presenter):
    columns: tuple[str, ...] = ("id",)

    def __init__(self, source: Source, keys: Mapping[str, Any]) -> None:
        """`keys` are those of a Program, of which only the name is needed."""
        self.source, self.keys, self.name, self.depth = source, dict(keys), keys["name"], keys.get("depth")
        self.title, self.description = keys.get("title", self.name), keys.get("description", "")
        self.rules = self.description

    @property
    def is_puzzle(self) -> bool:
        return bool(self.source.summary.get("puzzle"))

    @cached_property
    def some_texts(self) -> list[str]:
        states = self.source.summary["states"]
        ids = np.unique(np.r_[: min(states, _SAMPLE), : states : states // _SAMPLE + 1])
        return list(self.source.take("states", ids, ["board"])[0].to_pylist())

    def read(self, typed: Any) -> Played:
        if not isinstance(typed, Iterable | None):
            raise VariantError(f"{quote(typed)} is not a position. Give the names of moves, with spaces between them.")
        position, steps = self.start, list[tuple[str, Any]]()
        for move in (typed if isinstance(typed, str) else " ".join(map(str, () if typed is None else typed))).split():
            moves = self.moves(position)
            if move not in moves:
                raise VariantError(f"move {len(steps) + 1}, {quote(move)}, is not legal: {self._why(position, moves)}")
            position = moves[move]
            steps.append((move, position))
        return Played(position, " ".join(move for move, _ in steps), steps)

    def _why(self, position: Any, moves: Mapping[str, Any]) -> str:
        if not moves:
            return "the game is over." if self.outcome(position) else f"the graph stops at 'depth: {self.depth}'."
        names = [*list(moves)[:_OFFERED_MOVES], *["…"] * (len(moves) > _OFFERED_MOVES)]
        return f"the moves there are {' '.join(names)}. {self.remark}".strip()
