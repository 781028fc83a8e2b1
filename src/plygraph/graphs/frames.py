"""The tables as pandas DataFrames."""

from collections.abc import Iterable, Sequence

import pandas as pd
import pyarrow as pa

from plygraph.games.board_game import with_cells
from plygraph.games.outcomes import OUTCOMES
from plygraph.graphs.needs import Need, require
from plygraph.graphs.schema import ID_COLUMNS, PLAYER_COLUMNS, SCHEMAS
from plygraph.graphs.source import Source
from plygraph.support.amounts import size_text
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError, VariantError, quote, suggest
from plygraph.support.machine import available_memory, used_memory
from plygraph.support.phrases import in_reading_order

_TEXT_BYTES = 12  # that each text takes besides its characters


def check_columns(
    source: Source, columns: Iterable[str], what: str = "columns", tables: Iterable[str] = SCHEMAS
) -> None:
    known = list(dict.fromkeys(name for table in tables for name in source.schema(table).names))
    if "cell" in known:
        known.append("move")
    for column in columns:
        if column not in known:
            raise VariantError(f"{what}: unknown column {quote(column)}. {suggest(str(column), known)}")
        if column in source.schema("values").names[1:]:
            require(source, f"the column {column}", Need.VALUES)


def _wanted(source: Source, table: str, columns: Sequence[str] | None) -> dict[str, list[str]]:
    """Returns the columns to read from each table. Ids are always included."""
    tables = [table, *(["values"] if table == "states" and source.summary["complete"] else [])]

    def is_wanted(name: str, column: str) -> bool:
        return name == table if column in ID_COLUMNS else columns is None or column in columns

    wanted = {name: [column for column in source.schema(name).names if is_wanted(name, column)] for name in tables}
    return {name: names for name, names in wanted.items() if names}


def _as_frame(source: Source, parts: Iterable[pa.Table]) -> pd.DataFrame:
    result: pd.DataFrame = pd.concat([part.to_pandas() for part in parts], axis=1)
    for column in result.columns.intersection([*PLAYER_COLUMNS, "outcome", "value"]):
        result[column] = result[column].cat.set_categories(list(OUTCOMES))
    if "twin" in result:
        result["twin"] = result["twin"].astype("Int64")
    if "cell" in result:
        result["cell"] = result["cell"].cat.set_categories(list(with_cells(source.game).names))
    if "move" in result:
        moves = result["move"].astype("category").cat.remove_unused_categories().cat
        result["move"] = moves.set_categories(source.game.all_moves or sorted(moves.categories, key=in_reading_order))
    if "id" in result:
        result.index = pd.Index(result["id"].to_numpy())  # so that `states.loc[id]` works on a part too
    return result


def frame(source: Source, table: str, plies: Sequence[int], columns: Sequence[str] | None) -> pd.DataFrame:
    """Returns some plies of `states`, with `values` joined on, or of `edges`."""
    is_derived = (
        table == "edges" and "move" not in source.schema(table).names and (columns is None or "move" in columns)
    )
    read = [*columns, "cell", "mark"] if columns and is_derived else columns
    wanted, ranges = _wanted(source, table, read), [source.rows(table, ply) for ply in plies] or [range(0)]
    board_bytes = len(source.game.spell(source.game.start)) + _TEXT_BYTES
    row_bytes = sum(board_bytes if column == "board" else 8 for names in wanted.values() for column in names)
    needed, free = 2 * row_bytes * sum(map(len, ranges)), available_memory() - used_memory()
    if needed > free:
        raise TooLargeError(
            f"the {table} of {source.name} need about {size_text(needed)} of memory, and {size_text(free)} "
            "is free. Read a part of the built graph: plygraph.load(folder, plies=..., columns=...)."
        )
    parts = (pa.concat_tables(source.read(name, rows, names) for rows in ranges) for name, names in wanted.items())
    result = _as_frame(source, parts)
    if is_derived:
        result["move"] = _moves(source, result)
        result = result.drop(
            columns=[name for name in ("cell", "mark") if columns and name not in columns], errors="ignore"
        )
    return result


def _moves(source: Source, edges: pd.DataFrame) -> "pd.Categorical[str]":
    """Returns the column `move` of a placement game, whose files have only the cell and any mark that is chosen."""
    codes = edges["cell"].cat.codes.to_numpy()
    if "mark" in edges:
        codes = 2 * codes.astype(int) + edges["mark"].cat.codes.to_numpy()
    return pd.Categorical.from_codes(codes, pd.Index(with_cells(source.game).move_names))


def frame_by_id(source: Source, table: str, ids: Array, columns: Sequence[str] | None) -> pd.DataFrame:
    """Returns some states, whose ids ascend, or the edges out of them."""
    wanted = _wanted(source, table, columns).items()
    return _as_frame(source, (source.edges_from(ids, c) if t == "edges" else source.take(t, ids, c) for t, c in wanted))
