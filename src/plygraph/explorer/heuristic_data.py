"""A safe heuristic as a page takes it: its move in every state, and the steps that chose that move."""

from collections.abc import Sequence

import numpy as np

from plygraph.analysis.heuristics.steps import Step
from plygraph.analysis.ply_moves import PlyMoves
from plygraph.explorer.graph_data import Data
from plygraph.explorer.packing import Column
from plygraph.tables.view import View


def heuristic_data(view: View, steps: Sequence[Step]) -> Data:
    """Returns the steps' names, each state's move, and the steps that chose that move.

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
    return {"steps": [step.name for step in steps]}, {"pick": Column(picks), "pickedBy": Column(picked_by)}
