"""Works out what solving a game with moving pieces will take, before any of it is done."""

from typing import NamedTuple

import numpy as np

from plygraph.games.pieces.rules import PieceRules
from plygraph.games.symmetry import group_of
from plygraph.solvers.game_graph import CHANCE_STATES
from plygraph.solvers.retrograde.hands import hand_count, sizes_in
from plygraph.support.amounts import count_text, read_size, size_text, time_text
from plygraph.support.errors import TooLargeError
from plygraph.support.machine import available_memory

CELLS = 64
_PROCESS_BYTES = 250e6
_SLOT_BYTES, _STEP_BYTES = 7, 64
_NUMBERED_SLOT_BYTES, _NUMBERED_STATE_BYTES, _BATCH_BYTES = 5, 20, 700e6  # for the tables
_CHANCE_STATE_BYTES, _CHANCE_EDGE_BYTES = 300, 60
_BATCH_EDGE_BYTES = 150  # while a batch of rows is made
_EDGE_SECONDS, _SLOT_SECONDS = 2.5e-8, 5e-8


class Cost(NamedTuple):
    states: float  # at most about this many: play may not reach them all
    edges: float
    memory: float
    seconds: float  # on one thread

    def __str__(self) -> str:
        needs = f"{size_text(self.memory)} of memory and {time_text(self.seconds)} of one core's time"
        return f"up to about {count_text(self.states)} states, {needs}"


def last_phase(game: PieceRules) -> int:
    phases = 2 * game.movement.pieces + 1
    return phases if game.depth is None else min(phases, game.first_ply + game.depth)


def cost_of(game: PieceRules, tables: bool = False) -> Cost:
    movement, cells, order = game.movement, game.playable.bit_count(), group_of(game).order
    pieces, ordered = movement.pieces, movement.ordered
    hands = [hand_count(cells, size, ordered) for size in range(pieces + 1)]
    reach = 2 * len(movement.paths) / cells if movement.follows_paths else cells
    moves = cells if ordered else pieces * reach
    states = edges = slots = 0.0
    for phase in range(last_phase(game) + 1):
        x, o = sizes_in(phase, pieces)
        own = hands[x] * hand_count(cells - x, o, ordered) / order
        states, slots = states + own, slots + _classes(game, x) * hands[o]
        edges += own * (1 - (x + o) / cells) * (cells if x + o < 2 * pieces else moves)
    memory = _PROCESS_BYTES + _SLOT_BYTES * slots + 8 * order * sum(hands)
    memory += _STEP_BYTES * (cells * sum(hands[:-1]) + moves * hands[-1])
    if states <= 2 * CHANCE_STATES:
        memory += _CHANCE_STATE_BYTES * states + _CHANCE_EDGE_BYTES * edges
    if tables or states <= 2 * CHANCE_STATES:
        memory += _NUMBERED_SLOT_BYTES * slots + _NUMBERED_STATE_BYTES * states
        memory += min(_BATCH_BYTES, _BATCH_EDGE_BYTES * edges)
    return Cost(states, edges, memory, _EDGE_SECONDS * edges + _SLOT_SECONDS * slots)


def _classes(game: PieceRules, size: int) -> float:
    """Estimates the classes of hands of one size by Burnside's lemma, as if each symmetry swapped cells in pairs."""
    elements, cells = group_of(game).elements, game.playable.bit_count()
    fixed = (elements == np.arange(len(game.names))).sum(axis=1) - game.holes.bit_count()
    total = 0
    for still, times in zip(*(each.tolist() for each in np.unique(fixed, return_counts=True)), strict=True):
        pairs = range(1 if game.movement.ordered else size // 2 + 1)
        ways = (
            hand_count((cells - still) // 2, n, False) * hand_count(still, size - 2 * n, game.movement.ordered)
            for n in pairs
        )
        total += times * sum(ways)
    return total / len(elements)


def plan(game: PieceRules, max_memory: str | float | None, tables: bool = False) -> Cost:
    """Returns the cost, or raises TooLargeError if the game would not fit."""
    if len(game.names) > CELLS:
        raise TooLargeError(
            f"{game.name} is too large: it has {len(game.names)} cells, and pieces move on up to {CELLS}."
        )
    cost, memory = cost_of(game, tables), available_memory() if max_memory is None else read_size(max_memory)
    if cost.memory > memory:
        more = "more memory" if max_memory is None else "a larger --max-memory"
        raise TooLargeError(
            f"{game.name} is too large: it needs {cost}, and there is {size_text(memory)} of memory.",
            f"What would help: fewer pieces; a smaller board; {more}.",
        )
    return cost
