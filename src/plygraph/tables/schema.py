"""The tables' columns, and how they are stored as Parquet."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.game.rules import Game
from plygraph.runtime.files import replacing
from plygraph.store.folders import STAMPS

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
BUILD_KEY = STAMPS["graph"]

# Finding one state reads a few row groups, so those of `states` and `values` are small.
_GROUP_ROWS = {"states": 1 << 16, "values": 1 << 16, "edges": 1 << 20}


def schema_of(game: Game, table: str) -> pa.Schema:
    """Edges say which mark was placed only where the mover chooses it."""
    return (
        SCHEMAS[table].append(pa.field("mark", _WORD))
        if table == "edges" and game.marks == "either"
        else SCHEMAS[table]
    )


def write_part(path: Path, name: str, table: pa.Table, build: str) -> None:
    """Write a table, or one part of it, stamped with the id of its build."""
    ids = [column for column in table.column_names if column in ID_COLUMNS]
    with replacing(path) as temporary:
        pq.write_table(
            table.replace_schema_metadata({BUILD_KEY: build}),
            temporary,
            row_group_size=_GROUP_ROWS[name],
            compression="zstd",
            use_dictionary=[column for column in table.column_names if column not in (*ids, "board")],
            column_encoding=dict.fromkeys(ids, "DELTA_BINARY_PACKED"),
            write_statistics=[*ids, "ply"],
            write_batch_size=1 << 14,
        )
