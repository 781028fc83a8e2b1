"""Turns the engine's pieces into rows of the tables."""

import numpy as np
import pyarrow as pa

from plygraph.engine.driver import Run, SolvedPiece
from plygraph.engine.index import Piece
from plygraph.engine.scores import HORIZON
from plygraph.game.outcomes import UNFINISHED
from plygraph.game.rules import PlacingRules
from plygraph.store.columns import boards, numbers, outcomes, words
from plygraph.tables.schema import SCHEMAS, schema_of


def _ids(run: Run, piece: Piece) -> pa.Array:
    first_ids = run.first_ids[piece.ply]
    return numbers(np.arange(first_ids[piece.start], first_ids[piece.stop]))


def state_rows(game: PlacingRules, run: Run, piece: Piece) -> pa.Table:
    states = run.index.states(piece, boards=True)
    ply = run.problem.origin.ply + piece.ply
    columns = [
        _ids(run, piece),
        numbers(np.full(len(states.slot), ply)),
        boards(game.spell(run.problem.origin), run.problem.free, states.x, states.o),
        words(np.where(states.outcome == UNFINISHED, "XO".index(game.mover_at(ply)), -1), ("X", "O")),
        outcomes(states.outcome),
        numbers(states.positions),
    ]
    return pa.Table.from_arrays(columns, schema=SCHEMAS["states"])


def edge_rows(game: PlacingRules, run: Run, piece: Piece) -> pa.Table:
    edges = run.index.edges(piece, run.first_ids[piece.ply], run.first_ids[piece.ply + 1])
    cell, mark = np.divmod(edges.move, 2) if game.marks == "either" else (edges.move, None)
    cells = words(np.array(run.problem.free, np.int8)[cell], game.names)
    columns = [numbers(edges.source), numbers(edges.target), cells, numbers(edges.multiplicity)]
    if mark is not None:
        columns.append(words(mark, ("X", "O")))
    return pa.Table.from_arrays(columns, schema=schema_of(game, "edges"))


def value_rows(run: Run, solved: SolvedPiece) -> pa.Table:
    piece, scores, chances = solved
    assert scores is not None and chances is not None
    states = run.index.states(piece, boards=False)
    scores, chances = scores.ravel()[states.slot], chances.reshape(-1, 3)[states.slot]
    paths = np.sum([digits * float(scale) for digits, scale in states.paths], axis=0)
    reach = paths / float(run.problem.sequences(piece.ply)) if states.reach is None else states.reach
    columns = [
        _ids(run, piece),
        outcomes(np.sign(scores)),
        numbers(np.where(scores, HORIZON - np.abs(scores), run.problem.cells) - piece.ply),
        *(numbers(column, np.float64) for column in (*chances.T, reach, paths)),
    ]
    return pa.Table.from_arrays(columns, schema=SCHEMAS["values"])
