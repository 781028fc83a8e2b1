"""All that views, figures and measures ask of a game's rules. There is one presenter for each family of games.

A *position* is whatever the family likes, so long as it can be hashed. Code above the tables only passes it back.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from plygraph.game.description import turn
from plygraph.game.pieces.movement import MovingPosition
from plygraph.game.position import Position
from plygraph.text.errors import NotApplicableError

if TYPE_CHECKING:
    from plygraph.game.rules import BoardGame

Icon = (
    Position | MovingPosition | str
)  # how a state is pictured: as marks on the board or, in a game with no cells, as text


class Played(NamedTuple):
    """A position that was typed."""

    position: Any
    text: str  # as plygraph would write it
    steps: list[tuple[str, Any]] | None  # each move from the start, as "X5", with what it made; None for a board


class Presenter(ABC):
    name: str
    title: str
    description = ""
    rules = ""  # as one sentence
    start: Any
    first_ply = 0
    move_names: Sequence[str] = ()  # all that a move may be called, where the tables give them as categories
    depth: int | None = None  # if play may be cut off after this many moves
    has_cells = False
    only_places = False  # whether every move adds a mark, and none is ever moved or taken away
    columns: tuple[str, ...] = ("board",)  # those of `states` that `position_in` reads

    @property
    def game(self) -> "BoardGame":
        """Its cells and lines. What needs them says so first, in `tables/needs.py`."""
        raise NotApplicableError(
            f"{self.name} is written in Python, and this needs a board of cells and lines.",
            "'plygraph solve' gives its value, and 'plygraph explain' says why.",
        )

    @property
    def is_puzzle(self) -> bool:
        """Whether X plays alone, so that X's win is a solution."""
        return False

    @property
    def has_real_positions(self) -> bool:
        """Whether a move gives the very position that it makes. Without the rules, it may give a symmetric one."""
        return True

    @property
    def remark(self) -> str:
        """What a reader must be told of how its moves are named."""
        return ""

    @property
    def some_texts(self) -> list[str]:
        """Where icons are texts: enough of them to tell their shape."""
        return []

    @abstractmethod
    def read(self, typed: Any) -> Played:
        """None is the start. Raises VariantError for a position that play does not reach."""

    @abstractmethod
    def moves(self, position: Any) -> dict[str, Any]:
        """The position that each legal move makes, by the move's name."""

    @abstractmethod
    def mover(self, position: Any) -> str: ...

    @abstractmethod
    def outcome(self, position: Any) -> str | None: ...

    @abstractmethod
    def canonical(self, position: Any) -> Any:
        """The position that stands for this one's state. Within a ply, the tables are in order of these."""

    @abstractmethod
    def position_in(self, row: Mapping[str, Any]) -> Any: ...

    @abstractmethod
    def spell(self, position: Any) -> str:
        """As the column `board` has it."""

    def in_words(self, position: Any) -> str:
        """For a message."""
        return self.spell(position)

    @property
    def introduction(self) -> str:
        """Its board and rules, where the description does not give them."""
        return f"{self.game.board.label}: {self.rules}" if self.has_cells else ""

    def turn(self, position: Any) -> str:
        """Who is to move, as a sentence."""
        return turn(self.game, position) if self.has_cells else f"{self.mover(position)} to move."

    def icon(self, position: Any) -> Icon:
        return self.spell(position)

    def as_typed(self, position: Any, move: str) -> str:
        """A move from this position, as it is written in a game."""
        return self.mover(position) + move if self.has_cells else move

    def id_of(self, position: Any) -> int | None:
        """None where it must be sought in the tables."""
        return None

    def ply_of(self, position: Any) -> int | None:
        """None where the position alone doesn't tell."""
        return None

    def move_columns(self, move: str) -> dict[str, str]:
        """How a row of `moves` names this move."""
        return {"move": move}
