"""Values by two keys, as a grid."""

from collections.abc import Sequence
from typing import NamedTuple

from plygraph.analysis.compare import Row, swept_columns, why_unsolved

_MOST_ROWS, _MOST_COLUMNS = 40, 16  # that fit on a page


class GridCell(NamedTuple):
    value: str | None  # X, O or draw
    word: str  # what is shown: the value, or why there is none
    detail: str = ""


class ValueGrid(NamedTuple):
    heading: str
    down: str  # the key that changes from row to row
    across: str
    entries: dict[tuple[str, str], GridCell]  # by row and column, in order

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for row, _ in self.entries))

    @property
    def columns(self) -> list[str]:
        columns = list(dict.fromkeys(column for _, column in self.entries))
        return sorted(columns, key=int) if all(map(str.isdigit, columns)) else columns


def _entry(row: Row) -> GridCell:
    if row["error"]:
        return GridCell(None, "open" if row["method"] == "proof" else why_unsolved(row))
    if row["method"] == "proof":
        return GridCell(row["value"], row["value"], "proof" if row["checked"] else "unchecked")
    if not row["value"]:
        return GridCell(None, "cut off")
    if row["p_x"] is None:
        return GridCell(row["value"], row["value"])
    lead = 100 * (row["p_x"] - row["p_o"])  # X's, in random play, in percentage points
    return GridCell(row["value"], row["value"], f"{lead:+.1f}".replace("-", "−"))


def sweep_grid(members: Sequence[Row]) -> ValueGrid | None:
    """Returns the grid of a sweep over just two keys, if it is small enough. The key with more values runs down."""
    keys = swept_columns(members[:1])
    if len(keys) != 2:
        return None
    down, across = sorted(keys, key=lambda key: -len({row[key] for row in members}))
    entries = {(str(row[down]), str(row[across])): _entry(row) for row in members}
    grid = ValueGrid("", keys[down], keys[across], entries)
    return grid if len(grid.rows) <= _MOST_ROWS and len(grid.columns) <= _MOST_COLUMNS else None
