"""Looks for mistakes in a game's rules that would give wrong numbers without raising anything.

It asks the rules again about a sample of the states, and about the real positions that those stand for.
"""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator

from plygraph.game.outcomes import NAMES
from plygraph.game.python.mistakes import RulesError
from plygraph.game.python.program import Program, Turn
from plygraph.retrograde.listing import Listing
from plygraph.text.phrases import count

_REPEATED = 100  # states that are asked about twice
_COMPARED_MOVES = 20_000  # of real positions, in each of three samples


def _spread(states: int) -> Iterator[int]:
    """Every id, with the first few first and the rest shuffled."""
    first = min(states, 20)
    return itertools.chain(range(first), random.Random(0).sample(range(first, states), min(states - first, 20_000)))


def check_steady(listing: Listing, first_moves: list[int]) -> None:
    """`first_moves` has where each state's moves begin in the listing, for those whose moves are listed."""
    program = listing.program
    for state in itertools.islice(_spread(len(first_moves)), _REPEATED):
        turn, first = listing.turn_of(state), first_moves[state]
        program.show(turn.position)
        again = Counter(listing.id_of(program.least(child)) for child in program.moves(turn).values())
        before = Counter(listing.targets[first : first + listing.move_counts[state]])
        if again != before or program.outcome(turn) != NAMES.get(listing.outcomes[state]):
            raise RulesError(
                f"{program.name}: asked twice about the position {turn}, the rules gave different answers.",
                "They must not use chance, change a position or remember anything, and equal positions must be ==.",
            )


def check_first_moves(program: Program) -> None:
    """Before the listing, which would never end if no two positions were ever equal."""
    if program.moves(program.start) != program.moves(program.start):
        raise RulesError(
            f"{program.name}: asked twice for the moves from {program.start}, the rules gave unequal positions.",
            "They must not use chance, and a class of positions needs == and a hash, as a frozen dataclass has.",
        )


def _difference(program: Program, real: Turn, least: Turn) -> str | None:
    if real.player != least.player:
        return "a different player is to move"
    if (outcomes := (program.outcome(real), program.outcome(least)))[0] != outcomes[1]:
        return "their outcomes are {!r} and {!r}".format(*outcomes)
    own, other = (program.moves(turn) for turn in (real, least))
    if len(own) != len(other):
        return f"the first has {count(len(own), 'move')}, and the second {len(other)}"
    excess = Counter(map(program.least, own.values())) - Counter(map(program.least, other.values()))
    for name, child in own.items():
        if program.least(child) in excess:
            return f"no move of the second matches the first's move {name}, after canonical"
    return None


def _compare(program: Program, reals: Iterable[Turn], compared: set[Turn]) -> None:
    moves = 0
    for real in itertools.islice(reals, _COMPARED_MOVES):
        if real in compared or (least := program.least(real)) == real:
            continue
        compared.add(real)
        if difference := _difference(program, real, least):
            raise RulesError(
                f"{program.name}: canonical merges positions that play differently. It turns {real} into {least}, "
                f"but {difference}.",
                "It must give one and the same position for all that are symmetric, and merge no others.",
            )
        if program.least(least) != least:
            raise RulesError(
                f"{program.name}: canonical turns {real} into {least}, and that into {program.least(least)}.",
                "It must give one and the same position for all that are symmetric, such as the least of them.",
            )
        if (moves := moves + 1 + len(program.moves(real))) > _COMPARED_MOVES:
            return


def _real_play(program: Program, length: int) -> Iterator[Turn]:
    """Games of random play, which reach positions that no representative's move does."""
    chooser = random.Random(0)
    for _ in range(30):
        turn = program.start
        for _ in range(length):
            if not (children := list(program.moves(turn).values())):
                break
            yield (turn := chooser.choice(children))


def check_canonical(listing: Listing, expanded: int) -> None:
    """Of the states, the first `expanded` have their moves listed."""
    program = listing.program

    def children(states: Iterable[int]) -> Iterator[Turn]:
        return (child for state in states for child in program.moves(listing.turn_of(state)).values())

    compared: set[Turn] = set()
    length = 2 * len(listing.sizes) if listing.is_complete else len(listing.sizes) - 1
    _compare(program, itertools.chain([program.start], children(_spread(expanded))), compared)
    _compare(program, children(reversed(range(expanded))), compared)  # the endings are among the last
    _compare(program, _real_play(program, length), compared)
