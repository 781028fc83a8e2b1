"""Numbers the hands, and gives each state a slot in one flat array.

A *hand* is one player's marks. A *phase* is a number of marks and a player to move: phase p has p marks, until all are
placed, and after that two phases take turns. Within a phase there is a *row* for each class of X's hands under
symmetry, with a slot for each of O's hands. A move by O so stays within a row's worth of memory. Slots in which the
hands overlap, or which a symmetry takes to a lower slot, are never used.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from plygraph.games.pieces.movement import Hand, Movement
from plygraph.games.pieces.rules import PieceRules
from plygraph.games.position import cells_of
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError

_MOST_HANDS = np.iinfo(np.int32).max  # a hand's number has 32 bits


class Steps(NamedTuple):
    """The steps from each hand to others, for the kernels: those of hand h are from first[h] up to first[h + 1]."""

    first: Array
    hand: Array
    needs: Array  # the cell that the other player must not hold, as a mask


class Slots(NamedTuple):
    """All that the kernels know of a game."""

    cells: Array  # [hand], as a mask
    has_line: Array  # [player, hand]
    image: Array  # [symmetry, hand]
    row_of: Array  # [hand], the number of its class
    turn: Array  # [hand], a symmetry that takes it to the least hand of its class
    least: Array  # [row], that hand
    first_keeper: Array  # [row], into `keepers`
    keepers: Array  # the symmetries but the identity that keep each row's hand
    forwards: Steps
    backwards: Steps
    origin: Array  # [phase]; a state's slot is origin + row * width + O's hand
    width: Array  # [phase]
    rows: Array  # [phase, (first, stop)]
    first_o: Array  # [phase], the first of O's hands
    banned: np.uint64  # to the first move
    line_wins: bool


def hand_count(cells: int, size: int, ordered: bool) -> int:
    return math.perm(cells, size) if ordered else math.comb(cells, size)


def sizes_in(phase: int, pieces: int) -> tuple[int, int]:
    """Returns how many marks X has in this phase, and how many O has."""
    return min((phase + 1) // 2, pieces), min(phase // 2, pieces)


class Hands:
    """Every hand, in order of size and then as `Hand` sorts."""

    def __init__(self, game: PieceRules, movement: Movement) -> None:
        self.game, self.movement, self.playable = game, movement, np.array(cells_of(game.playable))
        sizes = range(movement.pieces + 1)
        if sum(hand_count(len(self.playable), size, movement.ordered) for size in sizes) > _MOST_HANDS:
            raise TooLargeError(
                f"{game.name} is too large: one player's marks can stand in over {_MOST_HANDS:,} ways, the limit.",
                "What would help: fewer pieces; a smaller board.",
            )
        choose = itertools.permutations if movement.ordered else itertools.combinations
        self.members: list[Array] = []  # for each size, [hand, mark]: places in `playable`
        for size in sizes:
            chosen = list(choose(range(len(self.playable)), size))
            members = np.array(chosen, np.int64).reshape(len(chosen), size)
            self.members.append(members[np.argsort(self._masks(members), kind="stable")])
        self.first = np.cumsum([0, *map(len, self.members)])
        self.cells = np.concatenate([self._masks(members) for members in self.members])
        codes = [self._codes(members) for members in self.members]
        self._by_code = [(np.sort(each), np.argsort(each)) for each in codes]

    def _masks(self, members: Array) -> Array:
        return np.asarray((np.uint64(1) << self.playable[members].astype(np.uint64)).sum(axis=1, dtype=np.uint64))

    def _codes(self, members: Array) -> Array:
        if self.movement.ordered:
            return np.asarray(members @ len(self.playable) ** np.arange(members.shape[1]))
        return self._masks(members)

    def numbers(self, members: Array) -> Array:
        codes, places = self._by_code[members.shape[1]]
        return np.asarray(self.first[members.shape[1]] + places[np.searchsorted(codes, self._codes(members))], np.int32)

    def number(self, hand: Hand) -> int:
        return int(self.numbers(np.searchsorted(self.playable, [hand.listed]))[0])

    def hand(self, number: int) -> Hand:
        size = int(np.searchsorted(self.first, number, "right")) - 1
        order = self.playable[self.members[size][number - self.first[size]]].tolist()
        return Hand(int(self.cells[number]), tuple(order) if self.movement.ordered else ())

    def images(self, permutation: Array) -> Array:
        places = np.searchsorted(self.playable, permutation[self.playable])
        return np.concatenate([self.numbers(places[members]) for members in self.members])

    def moves(self) -> tuple[Array, Array]:
        """Returns the hands before and after each move, whatever the other player holds, in the moves' order."""
        movement, made = self.movement, []
        for size, members in enumerate(self.members):
            numbers = np.arange(self.first[size], self.first[size + 1], dtype=np.int32)
            slides = size == movement.pieces and not movement.ordered
            for mark, (place, cell) in itertools.product(
                range(size if slides else 1), enumerate(self.playable.tolist())
            ):
                able = (members != place).all(axis=1)
                if slides:
                    able &= np.isin(self.playable, cells_of(movement.reach(cell, self.game.playable)))[members[:, mark]]
                kept = members[able] if size < movement.pieces else np.delete(members[able], mark, axis=1)
                made.append((numbers[able], self.numbers(np.column_stack([kept, np.full(len(kept), place)]))))
        before, after = map(np.concatenate, zip(*made, strict=True))
        return before, after


def _steps(cells: Array, origin: Array, target: Array) -> Steps:
    order = np.argsort(origin, kind="stable")
    origin, target = origin[order], target[order]
    return Steps(
        np.searchsorted(origin, np.arange(len(cells) + 1)), target.astype(np.uint32), cells[target] & ~cells[origin]
    )


def slots_of(hands: Hands, group: Array) -> tuple[Slots, Array]:
    """Returns the slots, and an array of the first slot of each phase and then the number of slots."""
    game, pieces, cells = hands.game, hands.movement.pieces, hands.cells
    has_line = np.zeros((2, len(cells)), bool)
    for flags, player in zip(has_line, "XO", strict=True):
        for line in map(np.uint64, game.lines_of(player)):
            flags |= cells & line == line
    image = np.empty((len(group), len(cells)), np.uint32)
    for row, permutation in zip(image, group, strict=True):
        row[:] = hands.images(permutation)
    least, row_of = np.unique(image.min(axis=0), return_inverse=True)
    kept_rows, keepers = np.nonzero((image[1:, least] == least).T)
    sizes = np.array([sizes_in(phase, pieces) for phase in range(2 * pieces + 2)])
    rows = np.searchsorted(least, np.column_stack([hands.first[sizes[:, 0]], hands.first[sizes[:, 0] + 1]]))
    first_o, width = hands.first[sizes[:, 1]], np.diff(hands.first)[sizes[:, 1]]
    starts = np.cumsum([0, *(np.diff(rows)[:, 0] * width)])
    before, after = hands.moves()
    slots = Slots(
        cells,
        has_line,
        image,
        row_of.astype(np.uint32),
        image.argmin(axis=0).astype(np.uint32),
        least,
        np.searchsorted(kept_rows, np.arange(len(least) + 1)),
        keepers + 1,
        _steps(cells, before, after),
        _steps(cells, after, before),
        starts[:-1] - rows[:, 0] * width - first_o,
        width,
        rows,
        first_o,
        np.uint64(game.banned),
        game.goal.line_outcome("X") == "X",
    )
    return slots, starts
