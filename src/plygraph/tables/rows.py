"""Turns the engine's pieces into rows of the tables."""

import numpy as np
import pyarrow as pa

from plygraph.engine.driver import Run, SolvedPiece
from plygraph.engine.index import Piece, States
from plygraph.engine.scores import HORIZON
from plygraph.game.outcomes import OUTCOMES, UNFINISHED
from plygraph.game.rules import Game
from plygraph.runtime.arrays import Array
from plygraph.tables.schema import SCHEMAS, schema_of

# Arrays are wrapped by their buffers, because `pyarrow.array` imports pandas, which takes half a second.


def _numbers(values: Array, dtype: type = np.int64) -> pa.Array:
    values = np.ascontiguousarray(values, dtype)
    return pa.Array.from_buffers(pa.from_numpy_dtype(dtype), len(values), [None, pa.py_buffer(values)])


def _texts(data: Array | bytes, ends: Array) -> pa.Array:
    return pa.StringArray.from_buffers(len(ends) - 1, pa.py_buffer(ends.astype(np.int32)), pa.py_buffer(data))


def _words(codes: Array, words: tuple[str, ...]) -> pa.Array:
    """A dictionary column. A negative code is null."""
    encoded = [word.encode() for word in words]
    dictionary = _texts(b"".join(encoded), np.cumsum([0, *map(len, encoded)]))
    buffers = [np.packbits(codes >= 0, bitorder="little"), np.maximum(codes, 0).astype(np.int8)]
    indices = pa.Array.from_buffers(pa.int8(), len(codes), [pa.py_buffer(buffer) for buffer in buffers])
    return pa.DictionaryArray.from_arrays(indices, dictionary)


def _outcomes(signs: Array) -> pa.Array:
    return _words(np.array([1, 2, 0, -1], np.int8)[signs + 1], OUTCOMES)


def _ids(run: Run, piece: Piece) -> pa.Array:
    first_ids = run.first_ids[piece.ply]
    return _numbers(np.arange(first_ids[piece.start], first_ids[piece.stop]))


def _boards(game: Game, run: Run, states: States) -> pa.Array:
    problem, width = run.problem, len(game.names)
    boards = np.tile(np.frombuffer(game.spell(problem.origin).encode(), np.uint8), (len(states.x), 1))
    x, o = (
        np.unpackbits(masks.astype("<u8")[:, None].view(np.uint8), axis=1, count=problem.cells, bitorder="little")
        for masks in (states.x, states.o)
    )
    boards[:, list(problem.free)] += x * np.uint8(ord("X") - ord(".")) + o * np.uint8(ord("O") - ord("."))
    return _texts(boards.ravel(), np.arange(len(boards) + 1) * width)


def state_rows(game: Game, run: Run, piece: Piece) -> pa.Table:
    states = run.index.states(piece, boards=True)
    ply = run.problem.origin.ply + piece.ply
    columns = [
        _ids(run, piece),
        _numbers(np.full(len(states.slot), ply)),
        _boards(game, run, states),
        _words(np.where(states.outcome == UNFINISHED, "XO".index(game.mover(ply)), -1), ("X", "O")),
        _outcomes(states.outcome),
        _numbers(states.positions),
    ]
    return pa.Table.from_arrays(columns, schema=SCHEMAS["states"])


def edge_rows(game: Game, run: Run, piece: Piece) -> pa.Table:
    edges = run.index.edges(piece, run.first_ids[piece.ply], run.first_ids[piece.ply + 1])
    cell, mark = np.divmod(edges.move, 2) if game.marks == "either" else (edges.move, None)
    cells = _words(np.array(run.problem.free, np.int8)[cell], game.names)
    columns = [_numbers(edges.source), _numbers(edges.target), cells, _numbers(edges.multiplicity)]
    if mark is not None:
        columns.append(_words(mark, ("X", "O")))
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
        _outcomes(np.sign(scores)),
        _numbers(np.where(scores, HORIZON - np.abs(scores), run.problem.cells) - piece.ply),
        *(_numbers(column, np.float64) for column in (*chances.T, reach, paths)),
    ]
    return pa.Table.from_arrays(columns, schema=SCHEMAS["values"])
