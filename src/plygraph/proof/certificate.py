"""A proof as plain data: strategies, with what a checker needs to see that they never fail.

A strategy belongs to a *holder*. It is a graph of *cases*, in each of which the holder's opponent is to move.
A *step* leaves a case by one reply, gives the holder's answer, and says why that is enough.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position

Reason = Literal[
    "end",  # the game is over
    "harmless",  # no line is left that could win for the opponent
    "ahead",  # where more lines win, the holder has made more than the opponent can
    "threats",  # the holder wins by a run of threats
    "pairing",  # each of the opponent's lines holds a pair
    "potential",  # those that hold none have a small Erdős–Selfridge sum
    "follow-up",  # with gravity, the holder takes every second cell
    "mirror",  # the holder answers each move with its image
    "case",  # the position is as good as another case
    "alike",  # it is as good as the position after a reply in a case, whose step then serves
]


class Step(NamedTuple):
    """The holder's answer to one reply, and the reason why it is enough."""

    answers: tuple[int, ...]  # the holder's moves, up to the opponent's next
    reason: Reason
    run: tuple[int, ...] = ()  # for threats: the holder's moves. For alike: the reply that is cited
    pairs: tuple[tuple[int, ...], ...] = ()  # if the opponent takes one cell of a pair, the holder takes the other
    target: int | None = None  # the number of the case that is cited
    symmetry: int | None = None  # and the one that carries the position to it, if any is needed; or the mirror


class Claim(NamedTuple):
    """What a player, the holder, can do.

    With `make`, the holder forces a line that wins for them. With `block`, no line wins for the opponent.
    """

    holder: str
    aim: Literal["make", "block"]
    last_ply: int | None  # by when; None is the end of the game


class Case(NamedTuple):
    """A position with the opponent to move, from which a claim is said to hold."""

    claim: Claim
    position: Position  # it may have marks that were never played, on cells that have ceased to matter
    ply: int  # which says whose turn it is
    one_sided: bool  # whether only the lines of the player who wants one are counted
    steps: dict[int | None, Step]  # by reply; None is any other


@dataclass(frozen=True, eq=False)
class Certificate:
    """Some claims about one position, the root, with the strategies that prove them."""

    game: PlacingRules
    root: Position
    claims: dict[Claim, Step]  # each with its first step
    cases: list[Case]
    symmetries: list[tuple[int, ...]]  # where each cell goes
    _numbers: dict[tuple[int, ...], int] = field(default_factory=dict, init=False, repr=False)

    def number_of(self, symmetry: tuple[int, ...]) -> int:
        """Returns a symmetry's place in `symmetries`, to which it is added if it is new."""
        if symmetry not in self._numbers:
            if symmetry not in self.symmetries:
                self.symmetries.append(symmetry)
            self._numbers[symmetry] = self.symmetries.index(symmetry)
        return self._numbers[symmetry]
