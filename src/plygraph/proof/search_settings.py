"""The ways of guessing where a proof lies. They steer the search, and never change its answer.

A first guess at a proof number is 1 + width * 2^(base + lead * L + depth * D). L is the attacker's lead in
*promise*, which is the total weight of a side's needs, and D is the plies from the start. The width is `own_move` if
the side is to move, and otherwise the n moves that it must answer, times 1 + crowding * n.

The numbers were fitted by an evolution strategy to the time taken on random openings of several boards, so they have
no derivation; `benchmarks/run.py proofs` judges them.
"""

import random
from typing import NamedTuple

from plygraph.proof.question import Lemmas


class Guess(NamedTuple):
    """The coefficients of the formula above."""

    base: float
    own_move: float
    crowding: float
    lead: float
    depth: float


class Style(NamedTuple):
    """The settings of one search. A pair is by the side to move: the attacker, then the defender."""

    win: Guess  # how hard the attacker's success looks
    hold: Guess  # and the defender's
    defence: float  # how much the defender's promise counts against the attacker's
    slack: float  # how many times worse than its sibling a child may look before the search leaves it
    unseen_mine: tuple[float, float]  # factors for the numbers of a child that has not been looked at
    unseen_theirs: tuple[float, float]
    first_looks: tuple[int, int]  # the children that are looked at at once
    run_budget: int  # the positions that a search for a run of threats may visit
    counts_spoilers: bool  # whether a first look counts only the replies that spoil the attacker's waiting run
    shrink_nodes: float  # spent on looking for a smaller proof, for each choice in the one that is known
    growth: float  # how many times more promise a line has for each cell less that it needs


ATTACKING = Style(
    win=Guess(base=8.0, own_move=8, crowding=0.1, lead=-5.9, depth=0.35),
    hold=Guess(base=-1.0, own_move=1, crowding=0, lead=1.5, depth=-0.3),
    defence=0.6,
    slack=1.35,
    unseen_mine=(3, 1),
    unseen_theirs=(1, 1),
    first_looks=(6, 256),
    run_budget=2000,
    counts_spoilers=True,
    shrink_nodes=50,
    growth=2.6,
)
DEFENDING = Style(
    win=Guess(base=3.3, own_move=57, crowding=0, lead=-1.3, depth=-0.1),
    hold=Guess(base=-2.5, own_move=0.75, crowding=0, lead=4.5, depth=0.03),
    defence=0.56,
    slack=1.4,
    unseen_mine=(0.14, 0.67),
    unseen_theirs=(0.58, 16),
    first_looks=(0, 4),
    run_budget=13,
    counts_spoilers=False,
    shrink_nodes=0,
    growth=1.35,
)
WITH_GRAVITY = Style(
    win=Guess(base=5.2, own_move=54, crowding=0, lead=-2.2, depth=-0.23),
    hold=Guess(base=4.4, own_move=1.6, crowding=0, lead=1.6, depth=-0.05),
    defence=0.96,
    slack=1.45,
    unseen_mine=(0.46, 12),
    unseen_theirs=(1.8, 1.5),
    first_looks=(1, 38),
    run_budget=0,
    counts_spoilers=False,
    shrink_nodes=0,
    growth=2.26,
)
# With so much slack, these two search depth first, and the guesses only order the moves.
UNEVEN_TURNS = Style(
    win=Guess(base=8.3, own_move=2.4, crowding=0, lead=-2.86, depth=-0.21),
    hold=Guess(base=5.9, own_move=0.45, crowding=0, lead=2.1, depth=0.06),
    defence=0.97,
    slack=1e9,
    unseen_mine=(0.25, 6.9),
    unseen_theirs=(38, 0.73),
    first_looks=(256, 256),
    run_budget=0,
    counts_spoilers=False,
    shrink_nodes=0,
    growth=2.3,
)
AVOIDING = Style(
    win=Guess(base=4.6, own_move=23, crowding=0, lead=-1.5, depth=-0.69),
    hold=Guess(base=1.6, own_move=0.044, crowding=0, lead=0.96, depth=0.4),
    defence=0.58,
    slack=1e9,
    unseen_mine=(1.9, 3.0),
    unseen_theirs=(0.07, 0.07),
    first_looks=(0, 1),
    run_budget=0,
    counts_spoilers=False,
    shrink_nodes=0,
    growth=2.2,
)


def _fitted_styles(lemmas: Lemmas) -> list[Style]:
    """Returns the styles for this kind of game. The first is the best at finding wins, and the last at defences."""
    if lemmas.tempo:
        return [ATTACKING, DEFENDING]
    if lemmas.racing:
        return [UNEVEN_TURNS]
    return [WITH_GRAVITY if lemmas.follow_up else AVOIDING]


def style_for(lemmas: Lemmas, attacker_succeeds: bool) -> Style:
    """Returns the fitted style that is best at showing this answer."""
    fitted = _fitted_styles(lemmas)
    return fitted[0] if attacker_succeeds else fitted[-1]


def styles(lemmas: Lemmas, count: int) -> list[Style]:
    """Returns at least `count` different styles.

    Past the fitted ones, they are copies with some numbers perturbed, so that threads take different paths.
    """
    fitted, chooser = _fitted_styles(lemmas), random.Random(0)
    found = list(fitted)
    while len(found) < count:
        style = fitted[len(found) % len(fitted)]
        found.append(
            style._replace(
                growth=style.growth * chooser.uniform(0.8, 1.3),
                defence=style.defence * chooser.uniform(0.7, 1.3),
                slack=style.slack * chooser.uniform(1, 1.5),
            )
        )
    return found
