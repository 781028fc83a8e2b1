"""Values by two keys, as a grid."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from plygraph.analysis.compare import SWEPT, Row, swept_columns, why_unsolved
from plygraph.support.phrases import FURTHER_HEADINGS, signed
from plygraph.support.vocabulary import vocabulary

_MOST_ROWS, _MOST_NUMBERED_COLUMNS, _MOST_COLUMNS = 200, 40, 16
_SCORE_DIGITS = 3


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
        return _in_order(row for row, _ in self.entries)

    @property
    def columns(self) -> list[str]:
        return _in_order(column for _, column in self.entries)


def _in_order(labels: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(labels))
    return sorted(distinct, key=float) if all(re.fullmatch(r"-?\d+(\.\d+)?", each) for each in distinct) else distinct


def detail_of(members: Sequence[Row]) -> str:
    """Returns the one number that a figure gives for all these members: a column's name, or else "lead"."""
    known = (key for key in FURTHER_HEADINGS if any(row.get(key) is not None for row in members))
    return next(known, "plies_to_end" if any(row.get("puzzle") for row in members) else "lead")


def _detail_text(row: Row, detail: str) -> str:
    if detail == "lead":  # X's, in random play, in percentage points
        return "" if row["p_x"] is None else f"{100 * (row['p_x'] - row['p_o']):+.1f}".replace("-", "−")
    if row.get(detail) is None or (detail == "plies_to_end" and not (row.get("puzzle") and row["value"] == "X")):
        return ""
    return signed(row[detail], _SCORE_DIGITS) if detail == "score" else f"{row[detail]:,}"


def cell_of(row: Row, detail: str = "lead") -> GridCell:
    """Returns what a figure says of a member. `detail` is as `detail_of` gives it."""
    if row["error"]:
        return GridCell(None, "open" if row["method"] == "proof" else why_unsolved(row))
    if row["method"] == "proof":
        return GridCell(row["value"], row["value"], "proof" if row["checked"] else "unchecked")
    if not row["value"]:
        return GridCell(None, "cut off")
    word = vocabulary(is_puzzle=True).values[row["value"]] if row.get("puzzle") else row["value"]
    return GridCell(row["value"], word, _detail_text(row, detail))


def _by_two_keys(members: Sequence[Row], keys: Mapping[str, str]) -> ValueGrid:
    """The key with more values runs down, unless one is called rows or columns."""
    sizes = {key: len({row[key] for row in members}) for key in keys}
    down, across = sorted(keys, key=lambda key: (keys[key] != "rows", keys[key] == "columns", -sizes[key]))
    detail = detail_of(members)
    entries = {(str(row[down]), str(row[across])): cell_of(row, detail) for row in members}
    return ValueGrid("", keys[down], keys[across], entries)


def _by_sides(members: Sequence[Row], key: str) -> ValueGrid | None:
    """Returns the grid of a key whose values are such as 2x3, if they vary in both sides."""
    sides = [re.fullmatch("([0-9]+)[x+]([0-9]+)", str(row[key])) for row in members]
    is_a_size = key.removeprefix(SWEPT) not in ("holes", "banned_openings", "tiling")
    if not is_a_size or not all(sides):
        return None
    detail = detail_of(members)
    entries = {(side[1], side[2]): cell_of(row, detail) for side, row in zip(sides, members, strict=True) if side}
    name = key.removeprefix(SWEPT)
    grid = ValueGrid("", f"{name}: first", "second", dict(sorted(entries.items(), key=lambda entry: int(entry[0][0]))))
    return grid._replace(down="rows", across="columns") if name in ("grid", "hexagons") else grid


def sweep_grid(members: Sequence[Row]) -> ValueGrid | None:
    """Returns the grid of a sweep over just two keys, or over the two sides of a board, if it is small enough."""
    keys = swept_columns(members[:1])
    grid = _by_two_keys(members, keys) if len(keys) == 2 else _by_sides(members, *keys) if len(keys) == 1 else None
    if grid is None or (len(keys) == 1 and 1 in (len(grid.rows), len(grid.columns))):
        return None
    most_columns = _MOST_NUMBERED_COLUMNS if all(map(str.isdigit, grid.columns)) else _MOST_COLUMNS
    return grid if len(grid.rows) <= _MOST_ROWS and len(grid.columns) <= most_columns else None
