"""The tables' columns, how rows are made from arrays, and how they are stored as Parquet."""

import itertools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.games.board_game import BoardGame
from plygraph.games.outcomes import PLAYERS, UNFINISHED
from plygraph.store.columns import as_outcomes, numbers, outcomes, strings, words
from plygraph.store.folders import STAMPS
from plygraph.support.files import replacing

_WORD = pa.dictionary(pa.int8(), pa.string())
_COUNT = pa.int64()

SCHEMAS = {
    "states": pa.schema(
        {"id": _COUNT, "ply": _COUNT, "board": pa.string(), "to_move": _WORD, "outcome": _WORD, "positions": _COUNT}
    ),
    "edges": pa.schema({"source": _COUNT, "target": _COUNT, "cell": _WORD, "multiplicity": _COUNT}),
    "values": pa.schema(
        {"id": _COUNT, "value": _WORD, "plies_to_end": _COUNT}
        | dict.fromkeys(("p_x", "p_o", "p_draw", "p_reach", "paths"), pa.float64())
    ),
}
ID_COLUMNS = ("id", "source", "target")
# These hold only X and O. They have the categories of an outcome, as pandas compares only columns with the same ones.
PLAYER_COLUMNS = ("to_move", "mark")
SIGN_COLUMNS = ("to_move", "outcome", "value")  # in memory these are signs, and UNFINISHED is null
BUILD_KEY = STAMPS["graph"]

# Finding one state reads a few row groups, so those of `states` and `values` are small.
GROUP_ROWS = {"states": 1 << 16, "values": 1 << 16, "edges": 1 << 20}


def schema_of(game: BoardGame, table: str) -> pa.Schema:
    """Returns a table's columns. Edges have a mark only where it is chosen, and name moves where pieces move."""
    schema = SCHEMAS[table]
    if table == "edges" and game.movement:
        return schema.set(schema.get_field_index("cell"), pa.field("move", pa.dictionary(pa.int16(), pa.string())))
    if table == "edges" and game.marks == "either":
        return schema.append(pa.field("mark", _WORD))
    if table == "states" and game.movement and game.movement.ordered:
        return schema.append(pa.field("order", pa.string()))
    return schema


def schema_without_cells(table: str, shares_edges: bool) -> pa.Schema:
    """Returns a table's columns. All the moves of an edge are named, as a stored graph has no rules to tell them."""
    if table != "edges":
        return SCHEMAS[table]
    named = {"source": _COUNT, "target": _COUNT, "move": pa.dictionary(pa.int32(), pa.string()), "multiplicity": _COUNT}
    return pa.schema(named | ({"other_moves": pa.string()} if shares_edges else {}))


def _column(field: pa.Field, rows: int, values: Any) -> pa.Array:
    if values is None:
        return pa.nulls(rows, field.type)
    if isinstance(values, pa.Array):
        return values
    if field.name == "to_move":
        return words(np.where(values == UNFINISHED, -1, values < 0), PLAYERS)
    if field.name in SIGN_COLUMNS:
        return outcomes(values)
    if field.name in ("plies_to_end", "twin"):
        return numbers(values, known=np.asarray(values) >= 0)
    if pa.types.is_dictionary(field.type):
        return strings(values).dictionary_encode()
    if field.type == pa.string():
        return strings(values)
    return numbers(values, np.int64 if field.type == _COUNT else np.float64)


def make_table(schema: pa.Schema, rows: int, columns: Mapping[str, Any]) -> pa.Table:
    """Returns some rows, with these of the schema's columns.

    Each is given as numbers, as texts, as an Arrow array, or as None if it is all null. Those of SIGN_COLUMNS are given
    as signs, and a negative `plies_to_end` or `twin` is null.
    """
    fields = [schema.field(name) for name in columns]
    arrays = [_column(field, rows, columns[field.name]) for field in fields]
    return pa.Table.from_arrays(arrays, schema=pa.schema(fields))


def _with_categories_of_outcomes(rows: pa.Table) -> pa.Table:
    for place, name in enumerate(rows.column_names):
        if name in PLAYER_COLUMNS:
            rows = rows.set_column(place, rows.field(place), as_outcomes(rows[name]))
    return rows


def write_part(path: Path, name: str, batches: Iterable[pa.Table], build: str) -> None:
    """Writes a table, or one part of it, stamped with the id of its build. There is at least one batch of rows."""
    first = next(batches := iter(batches))
    ids = [column for column in first.column_names if column in ID_COLUMNS]
    options = {
        "compression": "zstd",
        "use_dictionary": [column for column in first.column_names if column not in (*ids, "board", "order")],
        "column_encoding": dict.fromkeys(ids, "DELTA_BINARY_PACKED"),
        "write_statistics": [*ids, "ply"],
        "write_batch_size": 1 << 14,
    }
    schema = first.schema.with_metadata({BUILD_KEY: build})
    with replacing(path) as temporary, pq.ParquetWriter(temporary, schema, **options) as writer:
        for batch in itertools.chain([first], batches):
            writer.write_table(_with_categories_of_outcomes(batch), row_group_size=GROUP_ROWS[name])
