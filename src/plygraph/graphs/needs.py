"""What a figure, a measure or a command may need of a game. Whatever doesn't apply is refused or skipped here."""

from enum import Enum
from typing import Protocol

from plygraph.games.boards import Surface
from plygraph.games.game import Game
from plygraph.support.errors import NotApplicableError


class _Graph(Protocol):
    """What is asked of a Source."""

    @property
    def game(self) -> Game: ...

    @property
    def has_values(self) -> bool: ...

    @property
    def layered(self) -> bool: ...


class Need(Enum):
    """A need's value is the words that a refusal has for it."""

    VALUES = "values"
    CELLS = "a board of cells and lines"
    POLYGONS = "a board of polygons, from 'tiling', 'hexagons' or 'tiles'"
    PLACEMENT = "a game in which every move adds a mark"
    LAYERS = "every move to lead to the next ply"


def _lack(source: _Graph, need: Need) -> str | None:
    """Says why a need is not met, if it isn't."""
    game = source.game
    if need is Need.VALUES:
        return None if source.has_values else f"in {game.name} 'depth: {game.depth}' cuts off unfinished play"
    if need is Need.CELLS:
        return None if game.board else f"{game.name} has none"
    if need is Need.POLYGONS:
        return None if isinstance(game.board, Surface) else f"{game.name} has none"
    if need is Need.PLACEMENT:
        return None if game.only_places else f"{game.name} is not one"
    return None if source.layered else f"in {game.name} a move may go back or sideways"


def unmet(source: _Graph, *needs: Need) -> str | None:
    """Returns words such as "needs values, and in flat 'depth: 2' cuts off unfinished play", or None if all are met."""
    for need in needs:
        if lack := _lack(source, need):
            return f"needs {need.value}, and {lack}"
    return None


def require(source: _Graph, what: str, *needs: Need) -> None:
    if lack := unmet(source, *needs):
        raise NotApplicableError(f"{what} {lack}.")
