"""The figures and pages that a variant gets only if its solved graph turns out to suit them."""

from collections.abc import Sequence
from pathlib import Path

from plygraph.explorer.capacity import has_room_for_moves
from plygraph.tables.needs import Need, unmet
from plygraph.tables.stored import Stored
from plygraph.text.errors import warn

SPRING_STATES = 250_000  # of the whole graph; a larger one's strategy is too tangled to be worth drawing unasked


def late_outputs(folder: Path, kinds: Sequence[str]) -> list[str]:
    """Some of `kinds`, and perhaps "explorer". What is sure beforehand is in the inventory."""
    graph = Stored(folder)
    summary, outputs = graph.summary, []
    if (graph.game.is_puzzle or summary["value"] in ("X", "O")) and summary["states"] <= SPRING_STATES:
        outputs += ["spring"] * ("spring" in kinds)
    if graph.game.board:
        return outputs
    if has_room_for_moves(summary):
        outputs.append("explorer")
    else:
        warn(f"{graph.name}: skipping its explorer, as its moves are too many for a page.")
    return outputs + ["flow"] * ("flow" in kinds and not unmet(graph, Need.LAYERS))
