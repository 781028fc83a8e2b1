"""The class from which a game in Python derives."""

from collections.abc import Mapping
from typing import Any

from plygraph.games.python.positions import stable_text


class Rules:
    """Any finite game without chance or hidden information. Give it `start` and `moves`; the rest is optional.

    A position is any value that can be hashed, such as a tuple or a string. `player` is "X" or "O", whoever is to move.
    """

    start: Any
    name: str  # by default, that of its file or else of the class
    title: str  # by default, the name of the class
    description: str  # by default, the first paragraph of the class's docstring
    puzzle: bool  # True if X plays alone, and False if there are two players

    def moves(self, position: Any, player: str) -> Mapping[str, Any]:
        """Returns the position that each legal move makes, by the move's name, which holds no space."""
        raise NotImplementedError

    def outcome(self, position: Any, player: str) -> str | None:
        """Returns "X", "O" or "draw" if the game is over, and otherwise None. A player who has no move loses."""
        return None

    def to_move(self, position: Any) -> str:
        """Returns "X" or "O". Define this only where there are two players, and their turns don't alternate."""
        raise NotImplementedError

    def canonical(self, position: Any) -> Any:
        """Returns the one position that stands for all those that are symmetric to this one."""
        return position

    def show(self, position: Any) -> str:
        """Returns the position as text, with a line for each row."""
        return stable_text(position)
