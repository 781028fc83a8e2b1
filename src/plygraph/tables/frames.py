"""The tables as pandas DataFrames."""

from collections.abc import Iterable, Sequence

import pandas as pd
import psutil
import pyarrow as pa

from plygraph.game.outcomes import OUTCOMES, PLAYERS
from plygraph.runtime.machine import available_memory
from plygraph.tables.schema import ID_COLUMNS, SCHEMAS, schema_of
from plygraph.tables.source import Source
from plygraph.text.amounts import size_text
from plygraph.text.errors import TooLargeError, VariantError, quote, suggest


def check_columns(source: Source, columns: Iterable[str]) -> None:
    known = list(dict.fromkeys(name for table in SCHEMAS for name in schema_of(source.game, table).names))
    for column in columns:
        if column not in known:
            raise VariantError(f"columns: unknown column {quote(column)}. {suggest(str(column), known)}")
        if column in SCHEMAS["values"].names[1:]:
            source.require_values()


def frame(source: Source, table: str, plies: Sequence[int], columns: Sequence[str] | None) -> pd.DataFrame:
    """Some plies of `states`, with `values` joined on, or of `edges`. Ids are always included."""
    tables = [table, *(["values"] if table == "states" and source.summary["complete"] else [])]
    wanted = {
        name: [
            column
            for column in schema_of(source.game, name).names
            if (name == table if column in ID_COLUMNS else columns is None or column in columns)
        ]
        for name in tables
    }
    ranges = [source.rows(table, ply) for ply in plies] or [range(0)]
    row_bytes = sum(len(source.game.names) + 12 if c == "board" else 8 for names in wanted.values() for c in names)
    needed, free = (2 * row_bytes * sum(map(len, ranges)), available_memory() - psutil.Process().memory_info().rss)
    if needed > free:
        raise TooLargeError(
            f"the {table} of {source.game.name} need about {size_text(needed)} of memory, and {size_text(free)} "
            "is free. Read a part of the built graph: plygraph.load(folder, plies=..., columns=...)."
        )
    read = [
        pa.concat_tables(source.read(name, rows, names) for rows in ranges).to_pandas()
        for name, names in wanted.items()
        if names
    ]
    result: pd.DataFrame = pd.concat(read, axis=1)
    words = {"to_move": PLAYERS, "mark": PLAYERS, "outcome": OUTCOMES, "value": OUTCOMES, "cell": source.game.names}
    for column in result.columns.intersection(list(words)):
        result[column] = result[column].cat.set_categories(list(words[column]))
    if table == "states":
        result.index = pd.Index(result["id"].to_numpy())  # so that `states.loc[id]` works on a part too
    return result
