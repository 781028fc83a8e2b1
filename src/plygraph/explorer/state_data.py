"""What a page needs to look a position up: the group, each state's position and value, and a heuristic's picks."""

from collections.abc import Sequence

import numpy as np

from plygraph.analysis.heuristics.steps import Step
from plygraph.analysis.ply_moves import PlyMoves
from plygraph.explorer.graph_data import Data
from plygraph.explorer.packing import Column
from plygraph.games.board_game import BoardGame, with_cells
from plygraph.games.position import cells_of
from plygraph.games.symmetry import group_of
from plygraph.graphs.arrays import letters_of
from plygraph.graphs.view import View
from plygraph.support import phrases
from plygraph.support.arrays import Array


def group_chain(game: BoardGame) -> list[list[list[int]]]:
    """Returns the group on the free cells as a stabiliser chain.

    Each element of the group is a product of one factor from each list, the last acting first.

    A list has an element for each place that one cell can go while the cells before it stay. The lists'
    lengths multiply to the order, so a few dozen permutations stand for tens of thousands.
    """
    free = cells_of(game.changing)
    elements = np.searchsorted(free, group_of(game).elements[:, free])
    chain = []
    for cell in range(len(free)):
        _, firsts = np.unique(elements[:, cell], return_index=True)
        if len(firsts) > 1:
            chain.append(elements[firsts].tolist())
            elements = elements[elements[:, cell] == cell]
    return chain


def whole_column(view: View, name: str) -> Array:
    """Returns a column of the states' table, over all of a view's layers."""
    return np.concatenate([view.column(layer, name) for layer in view.layers])


def position_columns(view: View) -> dict[str, Column]:
    """Returns each state's least position: the low and the high 32 bits of its X mask and of its O mask."""
    game = with_cells(view.game)
    width, free = len(game.names), cells_of(game.changing)
    texts = view.source.read("states", range(sum(view.sizes)), ["board"])[0]
    letters = letters_of(texts, width)
    columns: dict[str, Column] = {}
    for player in "XO":
        is_marked = letters == ord(player)
        own = np.packbits(is_marked[:, free], axis=1, bitorder="little")
        masks = np.zeros((len(own), 8), np.uint8)  # padded to 64 bits
        masks[:, : own.shape[1]] = own
        low, high = masks.view("<u4").T
        columns[f"{player.lower()}Low"] = Column(low, delta_encoded=True)
        columns[f"{player.lower()}High"] = Column(high, delta_encoded=True)
    return columns


def piece_columns(view: View, pieces: int) -> dict[str, Column]:
    """Returns each state's least position in a game whose pieces move: for each piece, a column of its cell or -1."""

    def padded(cells: Sequence[int]) -> list[int]:
        return [*cells, *[-1] * (pieces - len(cells))]

    positions = (position for layer in view.layers for position in view.positions(layer))
    hands = [[padded(position.hand(player).listed) for player in "XO"] for position in positions]
    cells = np.array(hands, np.int8)  # [state, player, piece]
    return {f"{player}{i}": Column(cells[:, side, i]) for side, player in enumerate("XO") for i in range(pieces)}


def evaluation_column(view: View) -> Column:
    """Returns four times each state's plies to the end, plus 0 for a draw, 1 for X, 2 for no value and 3 for O.

    Where that number is not known, a state in which play goes on is given one ply, so that only
    endings have none.
    """
    values = view.all_values()
    goes_on = ~np.concatenate([view.endings(layer) for layer in view.layers])
    plies = whole_column(view, "plies_to_end") if view.solved else goes_on
    plies = np.where(np.isnan(plies), goes_on, plies)
    return Column(4 * plies.astype(np.int32) + values % 4)


def chance_columns(view: View) -> tuple[list[str], dict[str, Column]]:
    """Returns the chances as they are written everywhere else: a list of texts, and each state's places in it."""
    chances = np.array([whole_column(view, name) for name in ("p_x", "p_o", "p_draw")])
    distinct, places = np.unique(chances, return_inverse=True)
    texts = [phrases.percent(share) for share in distinct.tolist()]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    coded = np.array([numbers[text] for text in texts])[places].reshape(chances.shape)
    return list(numbers), dict(zip(("pX", "pO", "pDraw"), map(Column, coded), strict=True))


def heuristic_data(view: View, steps: Sequence[Step]) -> Data:
    """Returns the steps in words, each state's move, and the steps that chose that move.

    The move is the first of those that the steps leave. `pickedBy` has a bit for each step that ruled out any move.
    """
    picks, picked_by = np.zeros((2, view.starts[-1]), np.int32)
    for layer in view.layers[:-1]:
        moves = PlyMoves(view, layer)
        kept, states = moves.picks([]), view.starts[layer] + moves.rows.states
        for number, step in enumerate(steps):
            before, kept = kept, moves.narrowed(kept, step)
            ruled_out_some = moves.rows.reduce(np.logical_or, before & ~kept)
            picked_by[states] |= ruled_out_some.astype(np.int32) << number
        picks[states] = moves.rows.reduce(np.minimum, np.where(kept, moves.cells, np.iinfo(np.int32).max))
    return {"steps": [step.words for step in steps]}, {"pick": Column(picks), "pickedBy": Column(picked_by)}
