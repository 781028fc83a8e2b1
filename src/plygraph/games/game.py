"""The interface of a game, and of whatever can evaluate its moves. All above the solvers works through these.

A *position* is whatever the family of games likes, so long as it can be hashed. Other code only passes it back.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from plygraph.games.boards import Board
from plygraph.games.position import Position
from plygraph.support.vocabulary import Vocabulary, vocabulary


class Icon(NamedTuple):
    """How a position is pictured: as marks on the board or, where there is no board, as text."""

    marks: Position | None = None
    faded: tuple[int, ...] = ()  # the cells whose marks vanish next
    text: str = ""  # beside marks, it gives what they don't show


class Move(NamedTuple):
    """A move's name, and what it does on the board if there is one."""

    name: str
    cell: int | None = None  # the cell that it takes
    left: int | None = None  # the cell that a piece leaves to slide there
    mark: str | None = None  # X or O, in a game where the mover chooses the mark


class TypedPosition(NamedTuple):
    """A position that was typed."""

    position: Any
    text: str  # as plygraph would write it
    steps: list[tuple[str, Any]] | None  # each move from the start, as "X5", with what it made; None for a board


class Game(ABC):
    """A finite game for X and O, without chance or hidden information.

    A family of games fills in the abstract members. The others have defaults that suit a game without a board.
    """

    name: str
    title: str
    description: str = ""
    board: Board | None = None  # a game that has one is a BoardGame
    depth: int | None = None  # the most moves that are followed

    # Play

    @property
    @abstractmethod
    def start(self) -> Any:
        """Returns the position from which play begins."""

    @abstractmethod
    def mover(self, position: Any) -> str:
        """Returns "X" or "O", whoever is to move."""

    @abstractmethod
    def moves(self, position: Any) -> dict[str, Any]:
        """Returns the position that each legal move makes, by the move's name."""

    @abstractmethod
    def outcome(self, position: Any) -> str | None:
        """Returns "X", "O" or "draw" if the game is over, and otherwise None."""

    def canonical(self, position: Any) -> Any:
        """Returns the position that stands for this one's state."""
        return position

    # What it has, and can do

    @property
    def only_places(self) -> bool:
        """Returns whether every move adds a mark, as proofs and heuristics need. Such a game is a PlacingRules."""
        return False

    @property
    def cut_short(self) -> bool:
        """Returns whether `depth` may stop play before it ends."""
        return self.depth is not None

    @property
    def is_puzzle(self) -> bool:
        """Returns whether X plays alone, so that X's win is a solution."""
        return False

    @property
    def has_real_positions(self) -> bool:
        """Returns whether a move gives the very position that it makes.

        Without the rules, it may give a symmetric one.
        """
        return True

    # Reading and naming

    @abstractmethod
    def read(self, typed: Any) -> TypedPosition:
        """Reads a position as people type it. None is the start. Raises VariantError for what is not legal."""

    @abstractmethod
    def spell(self, position: Any) -> str:
        """Returns the position as the column `board` has it."""

    def in_words(self, position: Any) -> str:
        """Returns the position for a message."""
        return self.spell(position)

    def icon(self, position: Any) -> Icon:
        """Returns what a figure shows for the position."""
        return Icon(text=self.spell(position))

    def turn(self, position: Any) -> str:
        """Says who is to move, in a sentence."""
        return f"{self.mover(position)} to move."

    def move(self, name: str) -> Move:
        """Returns what the move of this name does on the board."""
        return Move(name)

    def as_typed(self, position: Any, move: str) -> str:
        """Returns a move from this position as it is written in the record of a game."""
        return move

    def as_shown(self, move: str) -> str:
        """Returns a move's name with whatever helps a reader to find it."""
        return move

    @property
    def words(self) -> Vocabulary:
        """Returns the vocabulary of a game for two, or that of a puzzle."""
        return vocabulary(self.is_puzzle)

    @property
    def rules(self) -> str:
        """Returns the rules, in a sentence or two."""
        return self.description

    @property
    def introduction(self) -> str:
        """Returns the board and the rules, where the description does not give them."""
        return ""

    def rules_in_full(self) -> list[str]:
        """Returns a few paragraphs for someone who has never played it."""
        return [self.description] if self.description else []

    @property
    def remark(self) -> str:
        """Returns what a reader must be told of how its moves are named."""
        return ""

    @property
    def move_names_explained(self) -> str:
        """Returns its author's words on how moves are named, where there is no board."""
        return ""

    @property
    def picture(self) -> Mapping[str, Any] | None:
        """Returns how the characters of its icons' texts are drawn, as `Picture.as_data` gives that."""
        return None

    def is_stuck(self, position: Any) -> bool:
        """Returns whether a position at which play is over is known to be so only for want of a move."""
        return False

    @property
    def some_texts(self) -> list[str]:
        """Returns enough of the icons' texts to tell their shape, where there is no board."""
        return [self.spell(self.start)]

    # Its tables

    def stored_keys(self) -> dict[str, Any]:
        """Returns what is stored with its graph, as JSON values."""
        return {"name": self.name, "title": self.title, "description": self.description, "depth": self.depth}

    @property
    def digest(self) -> str:
        """A hash of all that play depends on."""
        return hashlib.sha256(ascii(self.stored_keys()).encode()).hexdigest()

    @property
    def first_ply(self) -> int:
        """Returns the ply of the start, which is more than 0 if it already has marks."""
        return 0

    @property
    def all_moves(self) -> Sequence[str]:
        """Returns every name that a move may have, in order, where the tables give them as categories."""
        return ()

    @property
    def columns(self) -> tuple[str, ...]:
        """Returns the columns of `states` that `position_in` reads."""
        return ("board",)

    @abstractmethod
    def position_in(self, row: Mapping[str, Any]) -> Any:
        """Returns the position that stands for a row of `states`."""

    def id_of(self, position: Any) -> int | None:
        """Returns the id of the position's state, or None if it must be sought in the tables.

        There the states of a ply are in order of position.
        """
        return None

    def ply_of(self, position: Any) -> int | None:
        """Returns the position's ply, or None if the position alone doesn't tell."""
        return None

    @property
    def move_columns(self) -> tuple[str, ...]:
        """Returns the columns by which a row of `moves` names its move: some of `cell`, `mark` and `move`."""
        return ("move",)


class Evaluation(NamedTuple):
    """The value of a position under perfect play, and how long that play lasts."""

    value: str
    plies_to_end: int | None  # exact, or None where it is not known


class Evaluator(Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def summary(self) -> Mapping[str, Any]:
        """Returns what is known of the start: `value` and `plies_to_end`, either perhaps None, and any counts."""

    def evaluate_moves(self, position: Any) -> dict[str, Evaluation]:
        """Returns what each legal move leads to, by its name. Raises VariantError if that can't be told."""

    def further_values(self, position: Any) -> Mapping[str, Any]:
        """Returns a position's `grundy` and `score`, if the game has them."""
