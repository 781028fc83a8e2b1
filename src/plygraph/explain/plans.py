"""What the holder of a claim does from a position on."""

from typing import Literal, NamedTuple

Symmetry = tuple[int, ...]  # where each move goes

Ending = Literal[
    "won",  # the game is over, and the holder has won
    "over",  # it is over, and nobody has won by a line
    "cornered",  # every reply loses at once
    "at-once",  # the holder has won, or wins with the next move
    "harmless",  # these six are the checker's reasons of the same names
    "ahead",
    "pairing",
    "potential",
    "follow-up",
    "mirror",
    "stolen",  # the holder plays on as the other half of the argument does
    "cases",  # each reply is in one of the branches
    "open",  # it goes on in a certificate
]

# What a reader pays, where a case costs 1.
MOVE_COST, PAIR_COST, POTENTIAL_COST = 0.12, 0.02, 0.45


class Plan(NamedTuple):
    moves: tuple[int, ...]  # both players', in order; the opponent's are forced
    ending: Ending
    cost: float = 0
    threats: tuple[int, ...] = ()  # when cornered: two moves that would each win, if that is why
    pairs: tuple[tuple[int, ...], ...] = ()
    branches: tuple["Branch", ...] = ()
    mirror: Symmetry = ()
    rest: int = 0  # when open: the cases of the certificate that can follow

    def after(self, *moves: int) -> "Plan":
        """Returns the same plan, from the position before these moves."""
        return self._replace(moves=(*moves, *self.moves), cost=self.cost + MOVE_COST * len(moves))


class Branch(NamedTuple):
    """One case: replies that share a plan, or one reply and those that are symmetric to it."""

    replies: tuple[int, ...]
    plan: Plan
    mirrored: tuple[tuple[int, Symmetry], ...] = ()  # each with a symmetry of the position that carries the one to it


def in_cases(branches: list[Branch]) -> Plan:
    return Plan((), "cases", sum(1 + branch.plan.cost for branch in branches), branches=tuple(branches))
