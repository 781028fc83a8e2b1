"""What a figure, a measure or a command may need of a game. Whatever doesn't apply is refused or skipped here."""

from enum import Enum
from typing import TYPE_CHECKING

from plygraph.text.errors import NotApplicableError

if TYPE_CHECKING:
    from plygraph.tables.source import Source


class Need(Enum):
    """Each has its words in a refusal."""

    VALUES = "values"
    CELLS = "a board of cells and lines"
    PLACEMENT = "a game in which every move adds a mark"
    LAYERS = "every move to lead to the next ply"


def _lack(source: "Source", need: Need) -> str | None:
    """Only the question of values may take any solving."""
    game = source.game
    if need is Need.VALUES:
        return None if source.has_values else f"in {game.name} 'depth: {game.depth}' cuts off unfinished play"
    if need is Need.CELLS:
        return None if game.board else f"{game.name} has none"
    if need is Need.PLACEMENT:
        return None if game.only_places else f"{game.name} is not one"
    return None if source.layered else f"in {game.name} a move may go back or sideways"


def unmet(source: "Source", *needs: Need) -> str | None:
    """Such as "needs values, and in flat 'depth: 2' cuts off unfinished play". None if all are met."""
    return next((f"needs {need.value}, and {lack}" for need in needs if (lack := _lack(source, need))), None)


def require(source: "Source", what: str, *needs: Need) -> None:
    if lack := unmet(source, *needs):
        raise NotApplicableError(f"{what} {lack}.")
