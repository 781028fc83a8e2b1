"""Lists the states of a game in Python, breadth first.

This loop calls the user's rules directly, as checking each answer would take several times as long as they do. If
anything is amiss, the same position goes through `Program`, which says what it was.
"""

import contextlib
import itertools
import time
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NoReturn

from plygraph.games.outcomes import NAMES, PLAYERS, SIGNS, UNFINISHED
from plygraph.games.python.checked_rules import (
    Ending,
    Program,
    RulesError,
    Turn,
    is_a_name,
    is_a_score,
    outcome_of,
    raised,
)
from plygraph.games.python.positions import are_plain, exact_key
from plygraph.support.amounts import read_size, size_text
from plygraph.support.errors import TooLargeError
from plygraph.support.machine import available_memory, used_memory
from plygraph.support.phrases import count
from plygraph.support.progress import Progress, announce

_BATCH = 1024  # states between looks at the memory
_STATE_BYTES, _MOVE_BYTES = 60, 70  # that solving will take, beyond the listing
_MEMORY_SHARE = 0.8  # of what is available, where no limit is given
_FIRST_NEWS_SECONDS = 5
_MOST_LOOKALIKES = 5_000  # that are kept as a sample
_OUTCOME_SIGNS = dict[str | None, int]([*SIGNS.items(), (None, UNFINISHED)])


class _Names(dict[str, int]):
    """Numbers the names of moves as they come."""

    def __missing__(self, name: str) -> int:
        if not is_a_name(name):
            raise ValueError(name)
        self[name] = len(self)
        return self[name]


class Listing:
    """A game's states and moves. Ids are in order of discovery, with each state's moves taken in order of name."""

    def __init__(self, program: Program, max_memory: str | int | None = None) -> None:
        self.program, self._max_memory = program, max_memory
        self._limit = _MEMORY_SHARE * available_memory() if max_memory is None else read_size(max_memory)
        self.positions: list[Any] = [program.canonical(program.start).position]
        self.sizes = [1]  # of each ply
        self.movers, self.outcomes, self.move_counts = array("b"), array("b"), array("i")  # of each state
        self.targets, self.move_codes, self.names = array("i"), array("i"), _Names()  # of each move
        self.scores: dict[int, float] = {}  # of the endings at which `outcome` gave a number, by state
        self.is_complete = True
        # Positions that were merged with an equal one of other types or attributes, each with its state.
        self.lookalikes: list[tuple[Any, int]] = []
        self._is_plain = are_plain(self.positions)
        self._mover_signs = {"X": SIGNS["X"]} if program.puzzle else {player: SIGNS[player] for player in PLAYERS}
        # Where turns alternate, one position may be two states. Otherwise it tells who is to move.
        new_id = itertools.count(1).__next__
        self._ids = {"X": defaultdict[Any, int](new_id, {self.positions[0]: 0})}
        self._ids["O"] = defaultdict(new_id) if program.alternates else self._ids["X"]
        with contextlib.closing(Progress(program.name, "states")) as progress:
            self._watch(self._list(), progress)

    def id_of(self, least: Turn) -> int | None:
        state = self._ids[least.player].get(least.position)
        return state if state is not None and state < len(self.positions) else None

    def turn_of(self, state: int) -> Turn:
        return Turn(self.positions[state], "X" if self.movers[state] > 0 else "O")

    def ending_of(self, state: int) -> Ending:
        """Returns what the rules gave as a state's outcome."""
        return self.scores.get(state, NAMES.get(self.outcomes[state]))

    def ids_by_position(self, player: str) -> Mapping[Any, int]:
        """Returns the states in which this player is to move. Where turns don't alternate, it returns them all."""
        return self._ids[player]

    @cached_property
    def first_moves(self) -> "array[int]":
        """Where each state's moves begin, and then where they end. The states that `depth` cuts off have no entry."""
        expanded = len(self.positions) - (0 if self.is_complete else self.sizes[-1])
        return array("q", itertools.accumulate(self.move_counts[:expanded], initial=0))

    def _list(self) -> Iterator[None]:
        """Lists the states, and pauses after each batch."""
        for ply in itertools.count():
            states, moves = len(self.positions), len(self.targets)
            for first in range(len(self.movers), states, _BATCH):
                with self.program.folder:
                    self._expand(self.positions[first : min(first + _BATCH, states)], ply)
                yield
            if len(self.positions) == states:
                return
            if ply == self.program.depth:
                self.is_complete = False
                del self.positions[states:], self.targets[moves:], self.move_codes[moves:]
                self.lookalikes = [(position, state) for position, state in self.lookalikes if state < states]
                return
            self.sizes.append(len(self.positions) - states)

    def _expand(self, positions: list[Any], ply: int) -> None:
        program, moves_of = self.program, self.program.unchecked_moves
        to_move, ending_of, canonical = map(program.method, ("to_move", "outcome", "canonical"))
        player, ids = PLAYERS[ply % 2] if program.alternates else "X", self._ids[PLAYERS[1 - ply % 2]]
        known, names, children = len(ids), list[Any](), list[Any]()
        position = None
        try:
            for position in positions:
                player = to_move(position) if to_move else player
                ending = ending_of(position, player) if ending_of else None
                moves = moves_of(position, player) if ending is None else {}
                if ending is not None and is_a_score(ending):
                    self.scores[len(self.outcomes)], ending = ending, outcome_of(ending)
                own = sorted(moves.keys(), key=str)
                names += own
                children += map(moves.__getitem__, own)
                self.move_counts.append(len(own))
                self.movers.append(self._mover_signs[player])
                self.outcomes.append(_OUTCOME_SIGNS[ending])
            self.move_codes.extend(map(self.names.__getitem__, map(str, names)))
            children = list(map(canonical, children)) if canonical else children
            self.targets.extend(map(ids.__getitem__, children))
            self.positions += reversed(list(itertools.islice(reversed(ids), len(ids) - known)))
            self._note_lookalikes(children)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            self._blame(positions, ply, error)

    def _note_lookalikes(self, children: list[Any]) -> None:
        """Notes which of the last moves' children were merged with a position that is equal but not the same."""
        self._is_plain = self._is_plain and are_plain(children)
        if self._is_plain or self.program.defines("position_key") or len(self.lookalikes) >= _MOST_LOOKALIKES:
            return
        for child, state in zip(children, self.targets[len(self.targets) - len(children) :], strict=True):
            listed = self.positions[state]
            if child is not listed and exact_key(child) != exact_key(listed):
                self.lookalikes.append((child, state))

    def _blame(self, positions: list[Any], ply: int, error: BaseException) -> NoReturn:
        try:
            for position in positions:
                for child in self.program.moves(self.program.turn(position, PLAYERS[ply % 2])).values():
                    self.program.canonical(child)
        except RulesError as mistake:
            raise mistake from None
        raise raised(f"{self.program.name}: the rules failed at ply {ply}, but not when asked again", error) from None

    def _watch(self, batches: Iterator[None], progress: Progress) -> None:
        began, next_news, next_look = time.monotonic(), _FIRST_NEWS_SECONDS, _BATCH
        for _ in batches:
            if len(self.positions) < next_look:
                continue
            next_look, ply = len(self.positions) + _BATCH, len(self.sizes) - 1
            progress.reach(len(self.positions), f"ply {ply}")
            if time.monotonic() > began + next_news:
                next_news *= 2
                announce(f"{self.program.name}: {count(len(self.positions), 'state')} so far, at ply {ply:,}.")
            if used_memory() + _STATE_BYTES * len(self.positions) + _MOVE_BYTES * len(self.targets) > self._limit:
                raise self._too_large(ply)

    def _too_large(self, ply: int) -> TooLargeError:
        found, depth = count(len(self.positions), "state"), max(ply - 1, 0) // 2 + 1
        more = "more memory" if self._max_memory is None else "a larger --max-memory"
        self.positions.clear()  # a notebook keeps the last traceback, and with it this object
        for ids in self._ids.values():
            ids.clear()
        return TooLargeError(
            f"{self.program.name} is too large, or has no end: it was still growing at ply {ply:,}, with {found}, when "
            f"it reached the limit of {size_text(self._limit)} of memory.",
            f"To list only its first moves, give a depth: --set depth={depth}, or depth={depth} in Python. "
            f"If it does end, {more} or a canonical method may help.",
        )
