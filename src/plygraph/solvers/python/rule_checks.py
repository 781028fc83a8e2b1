"""Looks for mistakes in a game's rules that would give wrong numbers without raising anything.

A state stands for every *real* position that `canonical`, or an `==` that overlooks a difference, merges into it. The
graph is right if each real position that play reaches has its state's player and outcome, and moves to the same states.
"""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from plygraph.games.outcomes import SIGNS, UNFINISHED, opponent
from plygraph.games.python.checked_rules import Ending, Program, RulesError, Turn, raised
from plygraph.games.python.positions import are_plain, contents_of, exact_key
from plygraph.solvers.python.listing import Listing
from plygraph.support.errors import quote
from plygraph.support.phrases import count

REAL_POSITIONS = 350_000  # up to this many are all compared; the rest of a larger game is sampled
_REPEATED = 100  # states that are asked about twice
_COMPARED_MOVES = 20_000  # of real positions, in each sample
_KEYED_MOVES = 300_000  # if comparing every recurrence of a key takes more moves than this, only a sample is compared
_FOLLOWED_MOVES = 100_000  # between real positions that have keys
_SWAPPED: dict[Ending, Ending] = {
    "X": "O",
    "O": "X",
    "draw": "draw",
    None: None,
}  # an ending, if the players trade places


def _spread(states: int) -> Iterator[int]:
    """Yields many ids, with the first few first and the rest shuffled."""
    first = min(states, 20)
    return itertools.chain(range(first), random.Random(0).sample(range(first, states), min(states - first, 20_000)))


def check_steady(listing: Listing) -> None:
    """Asks the rules again about some states."""
    program, first_moves = listing.program, listing.first_moves
    for state in itertools.islice(_spread(len(first_moves) - 1), _REPEATED):
        turn, first = listing.turn_of(state), first_moves[state]
        program.show(turn.position)
        again = Counter(listing.id_of(program.canonical(child)) for child in program.moves(turn).values())
        before = Counter(listing.targets[first : first + listing.move_counts[state]])
        if again != before or program.ending(turn) != listing.ending_of(state):
            raise RulesError(
                f"{program.name}: asked twice about the position {turn}, the rules gave different answers.",
                "They must not use chance, change a position or remember anything, and equal positions must be ==.",
            )


def check_first_moves(program: Program) -> None:
    """Asks twice for the first moves, since the listing would never end if no two positions were ever equal."""
    if program.moves(program.start) == program.moves(program.start):
        return
    advice = (
        "They must not use chance, and a class of positions needs == and a hash, as a frozen dataclass has. "
        "For one that has not, define position_key(self, position)."
    )
    if program.defines("position_key"):
        advice = "moves must not use chance, or change the position that it is given: play on a copy.deepcopy of it."
    fault = f"asked twice for the moves from {program.start}, the rules gave unequal positions"
    raise RulesError(f"{program.name}: {fault}.", advice)


def _difference(program: Program, real: Turn, listed: Turn, by_names: bool = False) -> str | None:
    if real.player != listed.player:
        return "a different player is to move"
    if (outcomes := (program.ending(real), program.ending(listed)))[0] != outcomes[1]:
        return "their outcomes are {!r} and {!r}".format(*outcomes)
    own, other = (program.moves(turn) for turn in (real, listed))
    if len(own) != len(other):
        return f"the first has {count(len(own), 'move')}, and the second {len(other)}"
    if by_names or not program.defines("canonical"):
        unmatched = (name for name, child in own.items() if other.get(name) != child)
        return next((f"the second has no move {name} that makes the same position" for name in unmatched), None)
    excess = Counter(map(program.canonical, own.values())) - Counter(map(program.canonical, other.values()))
    for name, child in own.items():
        if program.canonical(child) in excess:
            return f"no move of the second matches the first's move {name}, after canonical"
    return None


def _compare(listing: Listing, real: Turn) -> None:
    """Raises RulesError unless this position plays as the one that is listed for its state does."""
    program = listing.program
    least = program.canonical(real)
    state = listing.id_of(least)
    listed = least if state is None else listing.turn_of(state)
    if exact_key(real) == exact_key(listed):
        return
    difference = _difference(program, real, listed)
    if difference and real.position == listed.position:
        raise RulesError(
            f"{program.name}: two positions are equal (==), but play differently. They are {real} and {listed}, "
            f"and {difference}.",
            "Make them unequal: Python compares named tuples by their values alone, and takes True for 1. Whatever "
            "tells them apart must be a field that == looks at.",
        )
    if difference:
        raise RulesError(
            f"{program.name}: canonical merges positions that play differently. It turns {real} into {listed}, "
            f"but {difference}.",
            "It must give one and the same position for all that are symmetric, and merge no others.",
        )
    _check_settled(program, least)


def _check_settled(program: Program, least: Turn) -> None:
    if (again := program.canonical(least)) != least:
        raise RulesError(
            f"{program.name}: canonical gives {least}, but turns that in its turn into {again}.",
            "It must give one and the same position for all that are symmetric, such as the least of them.",
        )


class _RealPlay:
    """Follows play through the real positions, and matches each against its state's row of the listing.

    Like the listing, it calls the rules directly. A position that does not match goes through `_compare`.
    """

    def __init__(self, listing: Listing) -> None:
        self.listing, self.program = listing, listing.program
        self.to_move, self.outcome, self.canonical = map(self.program.method, ("to_move", "outcome", "canonical"))
        self.names = list(listing.names)
        self.reals: list[tuple[Any, str, int]] = []  # each with its player and its state
        self.states: dict[str, dict[object, int]] = {
            "X": {},
            "O": {},
        }  # by exact key; all under X if turns don't alternate

    def check_all(self) -> bool:
        """Returns False if there are too many."""
        self._states_of([self.program.start.position], "X")
        for position, player, state in self.reals:
            try:
                if not self._matches(position, player, state):
                    raise ValueError("it did not play as its state does")
            except MemoryError:
                raise
            except (Exception, SystemExit) as error:
                self._blame(Turn(position, player), error)
            if len(self.reals) > REAL_POSITIONS:
                return False
        return True

    def _states_of(self, positions: list[Any], player: str) -> list[int]:
        """Returns -1 for a position that is in no state. `player` is to move, unless the rules say who is."""
        known, keys = self.states[player], positions if are_plain(positions) else list(map(exact_key, positions))
        for position, key in zip(positions, keys, strict=True):
            if key not in known:
                mover = self.to_move(position) if self.to_move else player
                least = self.canonical(position) if self.canonical else position
                known[key] = self.listing.ids_by_position(mover).get(least, -1)
                self.reals.append((position, mover, known[key]))
        return list(map(known.__getitem__, keys))

    def _matches(self, position: Any, player: str, state: int) -> bool:
        listing = self.listing
        outcome = self.outcome(position, player) if self.outcome else None
        moves = self.program.unchecked_moves(position, player) if outcome is None else {}
        row = listing.movers[state], listing.ending_of(state), listing.move_counts[state]
        if (SIGNS[player], outcome, len(moves)) != row:
            return False
        if state + 1 >= len(listing.first_moves):
            return True
        listed = slice(listing.first_moves[state], listing.first_moves[state + 1])
        children = self._states_of(list(moves.values()), opponent(player) if self.program.alternates else "X")
        if self.canonical:
            return sorted(children) == sorted(listing.targets[listed])
        names = map(self.names.__getitem__, listing.move_codes[listed])
        return set(zip(map(str, moves), children, strict=True)) == set(zip(names, listing.targets[listed], strict=True))

    def _blame(self, real: Turn, error: BaseException) -> NoReturn:
        _compare(self.listing, real)
        for child in self.program.moves(real).values():
            self.program.canonical(child)
        where = f"{self.program.name}: asked twice about the position {real}, the rules gave different answers"
        raise raised(where, error) from None


def _random_games(program: Program, length: int) -> Iterator[Turn]:
    """Yields the positions of some games, which reach positions that no listed one's move does."""
    chooser = random.Random(0)
    for _ in range(30):
        turn = program.start
        for _ in range(length):
            if not (children := list(program.moves(turn).values())):
                break
            yield (turn := chooser.choice(children))


def _check_samples(listing: Listing) -> None:
    program, expanded = listing.program, len(listing.first_moves) - 1

    def children(states: Iterable[int]) -> Iterator[Turn]:
        return (child for state in states for child in program.moves(listing.turn_of(state)).values())

    length = 2 * len(listing.sizes) if listing.is_complete else len(listing.sizes) - 1
    samples = [
        (program.turn(position, listing.turn_of(state).player) for position, state in listing.lookalikes),
        children(_spread(expanded)),
        children(reversed(range(expanded))),  # the endings are among the last
        _random_games(program, length),
    ]
    for sample in samples:
        moves = 0
        for real in sample:
            _compare(listing, real)
            moves += 1 + len(program.moves(real))
            if moves > _COMPARED_MOVES:
                break


def _compare_with_same_key(program: Program, real: Turn, listed: Turn) -> None:
    """Raises RulesError unless two positions that have one key play alike, with the same names for their moves."""
    if not (difference := _difference(program, real, listed, by_names=True)):
        return
    first, second = (program.show(turn.position) for turn in (real, listed))
    shown = f" They are shown as {quote(first)} and {quote(second)}." if first != second else ""
    raise RulesError(
        f"{program.name}: position_key gives two positions the key {real}, but {difference}.{shown}",
        "The key must hold all that the rest of the game depends on, such as who is to move and the scores.",
    )


def _follow_keyed_play(listing: Listing) -> bool:
    """Compares each real position with the listed one that has its key. Returns False if they are too many.

    What a key leaves out, such as a running score, may show only many moves after two positions were merged.
    """
    program, expanded = listing.program, len(listing.first_moves) - 1
    waiting, seen, moves = [program.start], set(), 0
    while waiting and moves <= _FOLLOWED_MOVES:
        real = waiting.pop()
        least = program.canonical(real)
        if (state := listing.id_of(least)) is None:
            continue
        _compare_with_same_key(program, least, listing.turn_of(state))
        for child in program.moves(real).values() if state < expanded else ():
            moves += 1
            if (whole := (child, contents_of(child.position.own))) not in seen:
                seen.add(whole)
                waiting.append(child)
    return not waiting


def check_keys(listing: Listing) -> str | None:
    """Compares what each move makes with the listed position that has its key, and then the positions of some games.

    Returns "whole" if it then went on through every real position, "sampled" if not, and None if no key recurs.
    """
    program, expanded = listing.program, len(listing.first_moves) - 1
    if len(listing.targets) < len(listing.positions):
        return None

    def compare(real: Turn) -> int:
        """Returns how many moves it took to compare a position."""
        least = program.canonical(real)
        if (state := listing.id_of(least)) is None:
            return 1
        _compare_with_same_key(program, least, listing.turn_of(state))
        return 1 + listing.move_counts[state]

    work = sum(1 + listing.move_counts[state] for state in listing.targets)
    is_whole, moves = work <= _KEYED_MOVES, 0
    for state in range(expanded) if is_whole else _spread(expanded):
        moves += sum(map(compare, program.moves(listing.turn_of(state)).values()))
        if moves > _COMPARED_MOVES and not is_whole:
            break
    if is_whole and _follow_keyed_play(listing):
        return "whole"
    for real in _random_games(program, (2 if listing.is_complete else 1) * (len(listing.sizes) - 1)):
        compare(real)
    return "sampled"


def check_scores(listing: Listing) -> None:
    """Raises RulesError if some endings have a score and others have none."""
    for state in range(len(listing.positions)) if listing.scores else ():
        if not listing.move_counts[state] and state not in listing.scores:
            program, scored = listing.program, next(iter(listing.scores))
            stuck = listing.outcomes[state] == UNFINISHED
            fault = "there is no move, and outcome gave None" if stuck else f"outcome gave {listing.ending_of(state)!r}"
            raise RulesError(
                f"{program.name}: on the position {listing.turn_of(state)}, {fault}. "
                f"But on {listing.turn_of(scored)}, it gave the score {listing.scores[scored]}.",
                "In a game with scores, outcome must give a number at every ending.",
            )


def check_impartial(listing: Listing) -> bool:
    """Raises RulesError if the moves depend on the player.

    Returns whether the two players fare alike in each position: turns alternate, and endings go by who is to move.
    """
    program = listing.program
    fare_alike = program.alternates
    for state in range(len(listing.positions)):
        turn = listing.turn_of(state)
        other = Turn(turn.position, opponent(turn.player))
        if program.alternates and (twin := listing.id_of(other)) is not None and twin < state:
            continue
        with program.folder:
            (ending, own), (their_ending, theirs) = (_plainly(program, each) for each in (turn, other))
        if own != theirs:
            name = min(own.keys() ^ theirs.keys() or (name for name in own if own[name] != theirs[name]))
            raise RulesError(
                f"{program.name} says that it is impartial, but on the position {turn}, "
                f"the move {name} would not be the same for {other.player}.",
                "Remove impartial = True, or give both players the same moves.",
            )
        fare_alike = fare_alike and their_ending == _SWAPPED.get(ending, NotImplemented)
    return fare_alike


def _plainly(program: Program, turn: Turn) -> tuple[Ending, dict[str, Any]]:
    """Returns a position's ending and its moves by name, without the checks that the listing has already made."""
    ending = program.ending(turn)
    try:
        moves = program.unchecked_moves(*turn) if ending is None else {}
        return ending, {str(name): made for name, made in moves.items()}
    except Exception:
        return ending, {name: made.position for name, made in program.moves(turn).items()}  # which names the fault


def check_merges(listing: Listing) -> str | None:
    """Returns "whole" or "sampled", for how many real positions were compared, and None if no two were merged."""
    by_key = check_keys(listing) if listing.program.defines("position_key") else None
    by_equality = _check_equal_positions(listing)
    return "sampled" if "sampled" in (by_key, by_equality) else by_key or by_equality


def _check_equal_positions(listing: Listing) -> str | None:
    """Checks the positions that `canonical` or == merges, and returns what `check_merges` does."""
    program = listing.program
    if not program.defines("canonical") and not listing.lookalikes:
        return None
    _compare(listing, program.start)
    with program.folder:
        if len(listing.positions) <= REAL_POSITIONS and _RealPlay(listing).check_all():
            for state in range(len(listing.positions)):
                _check_settled(program, listing.turn_of(state))
            return "whole"
        _check_samples(listing)
    return "sampled"
