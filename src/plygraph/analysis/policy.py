"""The value of every legal move in every unfinished position, as a table that is made in batches.

The graph holds one board for each state. Here each of a state's positions gets rows of its own: a symmetry carries the
state's board to it, and the same symmetry carries each move.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.games.board_game import BoardGame, with_cells
from plygraph.games.outcomes import PLAYERS, UNFINISHED
from plygraph.games.symmetry import group_of
from plygraph.graphs.arrays import letters_of, to_numpy
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.solvers.digraph import offsets, rows_of, runs
from plygraph.store import columns
from plygraph.support.amounts import count_text, read_size, size_text
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError
from plygraph.support.files import replacing
from plygraph.support.machine import available_memory, used_memory
from plygraph.support.phrases import in_reading_order
from plygraph.support.progress import counted

if TYPE_CHECKING:
    import pandas as pd

_BATCH_ROWS = 500_000  # roughly
_LEAST_FREE_BYTES = 50e6  # a table this small is made whatever the limit
_ROW_BYTES = 60  # in a DataFrame, besides the board's own characters


class _Moves(NamedTuple):
    """Each legal move from the boards of some states, state by state."""

    names: Sequence[str]
    states: Array  # the place among those states of the one that it leaves
    codes: Array  # the place of its name
    targets: Array  # an id


def _move_names(game: BoardGame) -> Sequence[str]:
    return game.all_moves or game.move_names


def _moves_by_edges(source: Source, ids: Array) -> _Moves:
    """Returns the moves of a game without cells, whose edges name them all."""
    edges = source.edges_from(ids, source.schema("edges").names).to_pydict()
    others = edges.get("other_moves") or [""] * len(edges["move"])
    moves = [name for move, more in zip(edges["move"], others, strict=True) for name in (move, *more.split())]
    names = sorted(set(moves), key=in_reading_order)
    codes = {name: code for code, name in enumerate(names)}
    sources, targets = (np.repeat(np.array(edges[end], int), edges["multiplicity"]) for end in ("source", "target"))
    return _Moves(names, np.searchsorted(ids, sources), np.array([codes[name] for name in moves], int), targets)


def _codes_in(column: pa.ChunkedArray, names: Sequence[str]) -> Array:
    """Returns the place of each of a dictionary column's words among these names."""
    places = {name: place for place, name in enumerate(names)}
    chunks = [np.empty(0, int)]
    for chunk in column.chunks:
        of_words = np.array([places.get(word, -1) for word in chunk.dictionary.to_pylist()], int)
        chunks.append(of_words[np.from_dlpack(chunk.indices).astype(int)])
    return np.concatenate(chunks)


def _moves_on_boards(source: Source, ids: Array) -> _Moves:
    """Returns the moves of a game with cells. An edge names one, and the rules give any others that share it."""
    game = with_cells(source.game)
    names, edges = _move_names(game), source.edges_from(ids, source.schema("edges").names)
    if "move" in edges.column_names:
        codes = _codes_in(edges["move"], names)
    else:
        codes = game.moves_per_cell * _codes_in(edges["cell"], game.names)
        codes += _codes_in(edges["mark"], PLAYERS) if "mark" in edges.column_names else 0
    sources, targets, multiplicity = (to_numpy(edges[name]) for name in ("source", "target", "multiplicity"))
    places, more = {name: place for place, name in enumerate(names)}, []
    sharing = np.unique(sources[multiplicity > 1])
    for state, row in zip(sharing.tolist(), source.take("states", sharing, game.columns).to_pylist(), strict=True):
        own = slice(*np.searchsorted(sources, [state, state + 1]))
        named = dict(zip(codes[own].tolist(), targets[own].tolist(), strict=True))
        least = {places[name]: game.canonical(made) for name, made in game.moves(game.position_in(row)).items()}
        target_of = {least[code]: target for code, target in named.items()}
        more += [(state, code, target_of[made]) for code, made in least.items() if code not in named]
    every = np.vstack([np.column_stack([sources, codes, targets]), np.array(more, int).reshape(-1, 3)])
    sources, codes, targets = every[np.argsort(every[:, 0], kind="stable")].T
    return _Moves(names, np.asarray(np.searchsorted(ids, sources)), codes, targets)


def _moved_codes(game: BoardGame) -> Array:
    """Returns [symmetry, move], the move to which each symmetry carries each."""
    moves, cells = list(map(game.move, _move_names(game))), len(game.names)
    taken = np.array([move.cell for move in moves])
    left = np.array([cells if move.left is None else move.left for move in moves])
    marks = np.array([move.mark == "O" for move in moves], int)
    codes = np.zeros((cells, cells + 1, len(PLAYERS)), np.int32)
    codes[taken, left, marks] = np.arange(len(moves))
    elements = group_of(game).elements
    images = np.column_stack([elements, np.full(len(elements), cells)])  # no cell stays no cell
    return np.asarray(codes[images[:, taken], images[:, left], marks])


class _Positions(NamedTuple):
    """The positions of some states, state by state."""

    states: Array  # the place of each one's state among them
    symmetries: Array  # that carries the state's board to it
    columns: dict[str, pa.Array]  # its `board`, and any `order`


def _ages(game: BoardGame, orders: Sequence[str]) -> Array:
    """Returns [state, cell], the place of the cell's mark in the column `order`, counted from 1; or 0."""
    ages, cells = np.zeros((len(orders), len(game.names)), np.uint8), {name: i for i, name in enumerate(game.names)}
    for state, order in enumerate(orders):
        for age, mark in enumerate(order.split(), 1):
            ages[state, cells[mark[1:]]] = age
    return ages


def _order_text(game: BoardGame, letters: bytes, ages: bytes) -> str:
    marks = sorted(
        (age, chr(letter) + name) for age, letter, name in zip(ages, letters, game.names, strict=True) if age
    )
    return " ".join(mark for _, mark in marks)


def _positions_on_boards(source: Source, ids: Array) -> _Positions:
    game = with_cells(source.game)
    cells, is_ordered = len(game.names), "order" in game.columns
    table = source.take("states", ids, ["board", "positions", *(["order"] if is_ordered else [])])
    layers = [letters_of(table["board"], cells)]
    if is_ordered:
        layers.append(_ages(game, table["order"].to_pylist()))
    origins = group_of(game).elements.argsort(axis=1)  # the cell from which each symmetry brings each
    images = np.concatenate([layer[:, origins] for layer in layers], axis=2)  # [state, symmetry, byte]
    is_new = np.ones(images.shape[:2], bool)
    symmetric = np.flatnonzero(to_numpy(table["positions"]) < len(origins))  # only these have an image twice
    as_words = np.ascontiguousarray(images[symmetric]).view(f"V{images.shape[2]}")[:, :, 0]
    for state, own in zip(symmetric.tolist(), as_words, strict=True):
        is_new[state] = False
        is_new[state, np.unique(own, return_index=True)[1]] = True
    letters, ages = images[is_new][:, :cells], images[is_new][:, cells:]
    found = {"board": columns.texts(np.ascontiguousarray(letters).ravel(), np.arange(len(letters) + 1) * cells)}
    if is_ordered:
        found["order"] = columns.strings(
            [_order_text(game, *map(bytes, pair)) for pair in zip(letters, ages, strict=True)]
        )
    states, symmetries = np.nonzero(is_new)
    return _Positions(states, symmetries, found)


def _flags(values: Array) -> pa.Array:
    return columns.numbers(values, np.uint8).cast(pa.bool_())


def _judgements(source: Source, movers: Array, moves: _Moves) -> dict[str, pa.Array]:
    """Returns the columns by which each move is judged. `analysis/moves.py` does the same for one position."""
    distinct, places = np.unique(moves.targets, return_inverse=True)
    after = source.take("values", distinct, ["value", "plies_to_end", *source.further_columns])
    after = after.take(columns.numbers(places))
    rows, values = rows_of(moves.states, moves.targets), to_numpy(after["value"])
    results, left = movers[moves.states] * values, np.nan_to_num(to_numpy(after["plies_to_end"]))
    if source.summary.get("score") is None:
        merits = results * (left.max(initial=0) + 1 - left)
    else:
        merits = movers[moves.states] * to_numpy(after["score"])
    return {
        "value": columns.outcomes(values),
        "plies_to_end": after["plies_to_end"].combine_chunks(),
        "keeps_value": _flags(rows.highest(results)),
        "best": _flags(rows.highest(merits)),
        **{name: after[name].combine_chunks() for name in source.further_columns},
    }


def _naming(source: Source, names: Sequence[str], codes: Array) -> dict[str, pa.Array]:
    """Returns the columns that name each move."""
    game, places = source.game, columns.numbers(codes)
    found = {"move": columns.strings(names).take(places)}
    if "cell" in game.move_columns:
        cells = [with_cells(game).names[game.move(name).cell or 0] for name in names]
        found["cell"] = columns.strings(cells).take(places)
    if "mark" in game.move_columns:
        found["mark"] = columns.outcomes(np.where(codes % 2, -1, 1))
    return found


def _batch(source: Source, ids: Array, moved_codes: Array | None) -> pa.Table:
    """Returns the rows of these states. `moved_codes` is None for a game without cells."""
    movers = to_numpy(source.take("states", ids, ["to_move"])[0])
    ids, movers = ids[movers != UNFINISHED], movers[movers != UNFINISHED]
    if moved_codes is None:
        moves, boards = _moves_by_edges(source, ids), source.take("states", ids, ["board"])[0].combine_chunks()
        positions = _Positions(np.arange(len(ids)), np.zeros(len(ids), int), {"board": boards})
    else:
        moves, positions = _moves_on_boards(source, ids), _positions_on_boards(source, ids)
    first_moves = offsets(np.bincount(moves.states, minlength=len(ids)))
    row_moves = runs(first_moves, positions.states)
    row_positions = np.arange(len(positions.states)).repeat(np.diff(first_moves)[positions.states])
    codes = moves.codes[row_moves]
    if moved_codes is not None:
        codes = moved_codes[positions.symmetries[row_positions], codes]
    in_order = np.argsort(row_positions * len(moves.names) + codes, kind="stable")
    row_moves, row_states = row_moves[in_order], positions.states[row_positions]

    of_positions = {name: column.take(columns.numbers(row_positions)) for name, column in positions.columns.items()}
    judgements = _judgements(source, movers, moves)
    judged = {name: column.take(columns.numbers(row_moves)) for name, column in judgements.items()}
    further = {name: judged.pop(name) for name in source.further_columns}
    naming = _naming(source, moves.names, codes[in_order])
    first, *others = source.game.move_columns
    where = {"board": of_positions.pop("board"), "to_move": columns.outcomes(movers[row_states])}
    where |= {"id": columns.numbers(ids[row_states]), **of_positions}
    every = {**where, first: naming[first], **judged, **{name: naming[name] for name in others}, **further}
    return pa.Table.from_arrays(list(every.values()), list(every))


def _estimated_rows(source: Source, plies: Sequence[int]) -> float:
    summary, edges = source.summary, dict(zip(source.plies, source.edges_per_ply(), strict=True))
    positions_to_a_state = summary["positions"] / summary["states"] if source.game.board else 1
    return float(sum(edges[ply] for ply in plies) * positions_to_a_state)


def _batches(source: Source, plies: Sequence[int]) -> Iterator[pa.Table]:
    """Yields the rows of these plies, a few at a time. There is at least one batch."""
    game, spans = source.game, list[range]()
    moved_codes = _moved_codes(with_cells(game)) if game.board else None
    for ply in plies:
        ids, order = source.rows("states", ply), 1 if moved_codes is None else len(moved_codes)
        moves_to_a_state = max(len(source.rows("edges", ply)) / len(ids), 1)
        step = max(int(_BATCH_ROWS / order / moves_to_a_state), 1)
        spans += [ids[start : start + step] for start in range(0, len(ids), step)]
    for span in counted(spans or [range(0)], f"{source.name}: listing moves", "states", [*map(len, spans)] or [0]):
        yield _batch(source, np.arange(span.start, span.stop), moved_codes)


def policy(source: Source, plies: Sequence[int]) -> "pd.DataFrame":
    """Returns the whole table, or raises TooLargeError before any work if it would not fit."""
    import pandas as pd

    require(source, "a table of every move", Need.VALUES)
    rows = _estimated_rows(source, plies)
    needed = 2 * rows * (len(source.game.spell(source.game.start)) + _ROW_BYTES)  # Arrow's copy, and pandas's
    free = (available_memory() if source.max_memory is None else read_size(source.max_memory)) - used_memory()
    if needed > max(free, _LEAST_FREE_BYTES):
        raise TooLargeError(
            f"the moves of {source.name} make about {count_text(rows)} rows, which need about {size_text(needed)} of "
            f"memory, and {size_text(max(free, 0))} is free.",
            "'plygraph export VARIANT --out FILE.parquet' writes them in batches.",
        )
    table = pa.concat_tables(_batches(source, plies))
    types: dict[Any, Any] = {pa.string(): pd.StringDtype("pyarrow")}
    frame: pd.DataFrame = table.to_pandas(types_mapper=types.get)
    with_gaps = [field.name for field in table.schema if field.type == pa.int64() and table[field.name].null_count]
    return frame.astype(dict.fromkeys(with_gaps, "Int64"))


def write_policy(source: Source, path: Path) -> None:
    """Writes the table as Parquet, without ever holding all of it."""
    require(source, "a table of every move", Need.VALUES)
    batches = _batches(source, source.plies)
    first = next(batches)
    with replacing(path) as temporary, pq.ParquetWriter(temporary, first.schema, compression="zstd") as writer:
        writer.write_table(first)
        for batch in batches:
            if len(batch):
                writer.write_table(batch)
