"""Turns the engine's pieces into rows of the tables."""

import numpy as np
import pyarrow as pa

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import PLAYERS, SIDES, SIGNS, UNFINISHED
from plygraph.graphs.schema import SCHEMAS, make_table, schema_of
from plygraph.solvers.engine.driver import Run, SolvedPiece
from plygraph.solvers.engine.index import Piece
from plygraph.solvers.engine.scores import HORIZON
from plygraph.store.columns import boards, words
from plygraph.support.arrays import Array


def _ids(run: Run, piece: Piece) -> Array:
    first_ids = run.first_ids[piece.ply]
    return np.arange(first_ids[piece.start], first_ids[piece.stop])


def state_rows(game: PlacingRules, run: Run, piece: Piece) -> pa.Table:
    states = run.index.states(piece, boards=True)
    ply, count = run.problem.origin.ply + piece.ply, len(states.slot)
    columns = {
        "id": _ids(run, piece),
        "ply": np.full(count, ply),
        "board": boards(game.spell(run.problem.origin), run.problem.free, states.x, states.o),
        "to_move": np.where(states.outcome == UNFINISHED, np.int8(SIGNS[game.mover_at(ply)]), np.int8(UNFINISHED)),
        "outcome": states.outcome,
        "positions": states.positions,
    }
    return make_table(SCHEMAS["states"], count, columns)


def edge_rows(game: PlacingRules, run: Run, piece: Piece) -> pa.Table:
    edges = run.index.edges(piece, run.first_ids[piece.ply], run.first_ids[piece.ply + 1])
    cell, mark = np.divmod(edges.move, 2) if game.marks == "either" else (edges.move, None)
    columns = {
        "source": edges.source,
        "target": edges.target,
        "cell": words(np.array(run.problem.free, np.int8)[cell], game.names),
        "multiplicity": edges.multiplicity,
    }
    if mark is not None:
        columns["mark"] = words(mark, PLAYERS)
    return make_table(schema_of(game, "edges"), len(cell), columns)


def value_rows(run: Run, solved: SolvedPiece) -> pa.Table:
    piece, scores, chances = solved
    assert scores is not None and chances is not None
    states = run.index.states(piece, boards=False)
    scores, chances = scores.ravel()[states.slot], chances.reshape(-1, 3)[states.slot]
    paths = np.sum([digits * float(scale) for digits, scale in states.paths], axis=0)
    columns = {
        "id": _ids(run, piece),
        "value": np.sign(scores),
        "plies_to_end": np.where(scores, HORIZON - np.abs(scores), run.problem.cells) - piece.ply,
        **{f"p_{side}": column for side, column in zip(SIDES, chances.T, strict=True)},
        "p_reach": paths / float(run.problem.sequences(piece.ply)) if states.reach is None else states.reach,
        "paths": paths,
    }
    return make_table(SCHEMAS["values"], len(scores), columns)
