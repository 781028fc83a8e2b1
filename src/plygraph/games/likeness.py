"""Tells when a symmetry of the board carries one game to another, as it does holes at 1 and 6 to holes at 4 and 7."""

from collections.abc import Hashable
from functools import lru_cache

import numpy as np

from plygraph.games.automorphisms import AutomorphismSearch
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Board, Hypergraph
from plygraph.games.permutations import Permutations, moved
from plygraph.games.position import mask_of

_REMEMBERED_BOARDS = 64


@lru_cache(_REMEMBERED_BOARDS)
def _automorphisms(cells: int, lines: frozenset[int]) -> Permutations:
    return AutomorphismSearch(cells, [sorted(lines)]).group()[0]


def _symmetries(board: Board, lines: frozenset[int]) -> Permutations:
    """Returns the board's motions or, if it has no geometry, the permutations that keep its own lines."""
    motions = None if isinstance(board, Hypergraph) else board.symmetries()
    return _automorphisms(len(board.names), lines) if motions is None else motions


def likeness(game: BoardGame) -> Hashable:
    """Returns a value that is equal for two games on one board just if a symmetry of it carries the one to the other.

    That is the least image of all that names cells: the holes, the bans, the start, the paths and the edited lines.
    """
    own_lines = frozenset(map(mask_of, game.board.lines))
    playable_lines = {line for line in own_lines if not line & game.holes}
    edited_lines = [sorted(playable_lines.symmetric_difference(game.lines_of(letter))) for letter in "XO"]
    elements, images = _symmetries(game.board, own_lines), list[tuple[int, ...]]()
    for family in [*game.symmetry_constraints(), *edited_lines]:
        if not any(family):
            images.append(())
            continue
        by_element = np.sort(np.column_stack([moved(elements, mask) for mask in family]), axis=1)
        images.append(tuple(min(by_element.tolist())))
        elements = elements[(by_element == np.array(images[-1], by_element.dtype)).all(axis=1)]
    movers = "".join(map(game.mover_at, range(len(game.names))))
    movement = game.movement and (game.movement.pieces, game.movement.follows_paths, game.movement.ordered)
    rules = movers, game.goal, game.marks, game.gravity, movement, game.depth, game.symmetry
    return game.board.label, game.names, own_lines, rules, tuple(images)
