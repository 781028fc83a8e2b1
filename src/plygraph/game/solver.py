"""What is asked of a way of solving. It need not count anything, keep tables, or know how long a win takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from plygraph.game.presenter import Game


class Evaluation(NamedTuple):
    """The value of a position under perfect play, and how long that play lasts."""

    value: str
    plies_to_end: int | None  # exact, or None where it is not known


class Solver(Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def summary(self) -> Mapping[str, Any]:
        """Returns what is known of the start: `value` and `plies_to_end`, either perhaps None, and any counts."""

    def evaluate_moves(self, position: Any) -> dict[str, Evaluation]:
        """Returns what each legal move leads to, by its name. Raises VariantError if that can't be told."""
