"""The notebook's two percentages, of ties and of O's wins, under each way of counting."""

from typing import NamedTuple

from plygraph.game.outcomes import SIDES
from plygraph.papers.graphs import Graphs
from plygraph.text import phrases

NOTEBOOK_ENDINGS = "endings of the notebook's graph"
FULL_BOARDS = "full boards among the notebook's endings"
NOTEBOOK_WINS = "won endings of the notebook's graph"
RANDOM_PLAY = phrases.TIE_FRACTIONS["random"]

# For each thing that can be counted, how the summary's keys for it begin.
_KEYS = {"endings": "endings", "positions": "final_positions", "games": "games"}


class Share(NamedTuple):
    """A part of a whole, or a chance."""

    part: float
    whole: int | None = None  # None where `part` is a chance

    @property
    def fraction(self) -> float:
        """The share as a number from 0 to 1."""
        return self.part if self.whole is None else self.part / max(self.whole, 1)

    def __str__(self) -> str:
        counts = "" if self.whole is None else f" ({self.part:,} of {self.whole:,})"
        return phrases.percent(self.fraction) + counts


def _true_shares(graphs: Graphs, name: str, side: str) -> dict[str, Share]:
    """Returns the share of one outcome (x, o or draw) in the true graph, by each way of counting."""
    summary = graphs.solved(name).summary
    words = phrases.TIE_FRACTIONS | {"endings": "endings under the true group"}
    shares = {
        words[unit]: Share(summary[f"{key}_{side}"], sum(summary[f"{key}_{s}"] for s in SIDES))
        for unit, key in _KEYS.items()
    }
    return shares | {RANDOM_PLAY: Share(summary[f"p_{side}"])}


def ties(graphs: Graphs, name: str) -> dict[str, Share]:
    """Returns a game's share of ties, by each way of counting."""
    built = graphs.notebook(name).summary
    endings = sum(built[f"endings_{side}"] for side in SIDES)
    return {
        FULL_BOARDS: Share(built["full_boards"], endings),
        NOTEBOOK_ENDINGS: Share(built["endings_draw"], endings),
        **_true_shares(graphs, name, "draw"),
    }


def o_wins(graphs: Graphs, name: str) -> dict[str, Share]:
    """Returns a game's share of wins for O, by each way of counting."""
    notebook = graphs.notebook(name)
    built = notebook.summary
    return {
        NOTEBOOK_WINS: Share(built["endings_o"], built["endings_x"] + built["endings_o"]),
        "random walks on the notebook's graph": Share(notebook.random_walk()["O"]),
        **_true_shares(graphs, name, "o"),
    }
