"""The presenter of a graph whose rules are not at hand. A position is a state's id, and its moves are its edges."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from plygraph.game.presenter import Played, Presenter
from plygraph.tables.source import Source
from plygraph.text.errors import VariantError, quote


class ById(Presenter):
    start, columns = 0, ("id",)

    def __init__(self, source: Source, name: str, title: str = "") -> None:
        self._source, self.name, self.title = source, name, title or name

    def _field(self, state: int, column: str) -> Any:
        return self._source.read("states", range(state, state + 1), [column])[0][0].as_py()

    def read(self, typed: Any) -> Played:
        state, steps = self.start, list[tuple[str, Any]]()
        for move in typed.split() if isinstance(typed, str) else typed or ():
            moves = self.moves(state)
            if move not in moves:
                raise VariantError(
                    f"move {len(steps) + 1}, {quote(move)}, is not one of: {', '.join(moves) or 'none'}."
                )
            state = moves[move]
            steps.append((move, state))
        return Played(state, " ".join(move for move, _ in steps), steps)

    def moves(self, position: int) -> dict[str, int]:
        edges = self._source.edges_from(np.array([position]), ["source", "move", "target"])
        return dict(zip(edges["move"].to_pylist(), edges["target"].to_pylist(), strict=True))

    def mover(self, position: int) -> str:
        return str(self._field(position, "to_move"))

    def outcome(self, position: int) -> str | None:
        outcome: str | None = self._field(position, "outcome")
        return outcome

    def least(self, position: int) -> int:
        return position

    def position_in(self, row: Mapping[str, Any]) -> int:
        return int(row["id"])

    def spell(self, position: int) -> str:
        return str(self._field(position, "board"))
