"""An argument, as a tree of numbered cases. Both searches make one, and the text and the figure both read it.

One player, the *holder*, claims to win or not to lose. A case begins with a reply by the opponent, and goes on with a
*line*, in which the holder chooses and the opponent's moves are forced. It then splits into further cases, cites a case
that was given earlier, or ends for a reason.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from plygraph.explain.plans import Plan
from plygraph.games.game import Game
from plygraph.games.position import Position
from plygraph.proof.certificate import Certificate


class Equivalents(NamedTuple):
    """Moves that need no case of their own, as they come to the same as one that has."""

    names: tuple[str, ...]
    why: str  # such as "by quarter turns"
    kind: str = ""  # such as "corner", if they are all the other cells of one kind


class Turn(NamedTuple):
    """One move of a case."""

    player: str
    name: str
    typed: str  # as in the record of a game, such as "X5"
    made: Any  # the position after it
    equivalents: tuple[Equivalents, ...] = ()


class Reason(NamedTuple):
    """Why a case needs nothing further."""

    sentence: str
    caption: str = ""  # the same, in a few words
    clause: str = ""  # if there is one, it follows a last move of the holder's in place of the sentence


class Citation(NamedTuple):
    """An earlier case that passes through the state in which this one ends."""

    label: str
    symmetry: str = ""  # that carries this position to that one, if they may differ
    moves: tuple[str, ...] = ()  # that reach it from the start, if that case does not end there


class Potential(NamedTuple):
    """The weights of Erdős and Selfridge, after the reply that makes their total greatest."""

    reply: tuple[int, ...]  # empty in a case that has no replies
    lines: list[Fraction]
    heaviest_cell: Fraction

    @property
    def total(self) -> Fraction:
        return sum(self.lines, self.heaviest_cell)


class Markup(NamedTuple):
    """A case by the numbers of its moves, where each adds a mark, so that all of it can be drawn on one board."""

    before: Position  # the replies
    replies: tuple[int, ...]
    plan: Plan
    weights: Potential | None
    weighed: list[int]  # the opponent's lines, in a potential
    mirroring: str  # what the holder does, if the plan ends in a mirror


@dataclass(eq=False)
class Case:
    """The first case of a half has no reply."""

    label: str
    before: Any  # the position in which it begins
    path: tuple[str, ...] = ()  # the moves from the root to there, as they are typed
    reply: Turn | None = None
    other_replies: tuple[str, ...] = ()  # that are met by the same line, move for move
    is_any_other: bool = False  # whether its replies are all those that the other cases leave
    line: list[Turn] = field(default_factory=list)
    reason: Reason | None = None
    citation: Citation | None = None
    children: list["Case"] = field(default_factory=list)
    markup: Markup | None = None

    @property
    def turns(self) -> list[Turn]:
        return [self.reply, *self.line] if self.reply else self.line

    @property
    def end(self) -> Any:
        """The position after its line."""
        return self.turns[-1].made if self.turns else self.before

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves from the root to its end, as they are typed."""
        return (*self.path, *(turn.typed for turn in self.turns))

    @property
    def size(self) -> int:
        """The number of cases beneath it."""
        return sum(1 + child.size for child in self.children)

    def everything(self) -> list["Case"]:
        """Returns this case and all the cases beneath it, in the order of the text."""
        return [self, *(case for child in self.children for case in child.everything())]

    def next_child(self, reply: Turn) -> "Case":
        """Adds a case for a reply to its last position, and returns that case."""
        dot = "." if self.label[-1:].isdigit() else ""
        self.children.append(Case(f"{self.label}{dot}{len(self.children) + 1}", self.end, self.moves, reply))
        return self.children[-1]


@dataclass(frozen=True)
class Half:
    """One player's strategy. The proof of a draw has two."""

    holder: str
    first: Case
    heading: str = ""  # what it shows; empty if the argument's statement is enough


@dataclass(frozen=True)
class Argument:
    game: Game
    root: Any
    value: str | None  # None if neither player wins within `depth`
    halves: list[Half]  # none if the game is over, or is a puzzle with no solution
    setting: str = ""  # such as "After X5", unless the root is the start
    plies: int | None = None  # that perfect play takes, if that is known
    is_endless: bool = False  # whether the only way to draw is to play for ever
    notes: list[str] = field(default_factory=list)  # what its terms mean, and what it rests on
    omitted: str = ""  # a sentence on the size of the whole, if this is an outline
    is_proof: bool = True  # false if the value is only read from the solved graph
    certificate: Certificate | None = None  # these very cases, if the checker has passed them
