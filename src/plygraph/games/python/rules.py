"""The class from which a game in Python derives."""

from collections.abc import Hashable, Mapping
from typing import Any

from plygraph.games.python.picture import Picture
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
    impartial: bool  # True if the moves don't depend on the player, so that positions have nim-values
    picture: Picture  # how the characters of `show` are drawn
    sweep: Any  # a dict of the values of some of the constructor's arguments, which makes the class a family of games

    def moves(self, position: Any, player: str) -> Mapping[str, Any]:
        """Returns the position that each legal move makes, by the move's name, which holds no space.

        The explorer shows your own docstring beside the moves, so use it to explain their names.
        """
        raise NotImplementedError

    def outcome(self, position: Any, player: str) -> str | float | None:
        """Returns "X", "O" or "draw" if the game is over, and otherwise None. A player who has no move loses.

        In a game with scores, it returns X's score less O's at every ending.
        """
        return None

    def to_move(self, position: Any) -> str:
        """Returns "X" or "O". Define this only where there are two players, and their turns don't alternate."""
        raise NotImplementedError

    def canonical(self, position: Any) -> Any:
        """Returns the one position that stands for all those that are symmetric to this one."""
        return position

    def position_key(self, position: Any) -> Hashable:
        """Returns a value that is equal for positions that are one. Define it where they have no hash or no ==."""
        raise NotImplementedError

    def show(self, position: Any) -> str:
        """Returns the position as text, with a line for each row."""
        return stable_text(position)
