"""Four studies that go on from the papers. Each is a list of boards to compare by proof, and a way to show them."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from plygraph.analysis.compare import NO_LINES, Options, Row
from plygraph.analysis.value_grids import GridCell, ValueGrid
from plygraph.games.boards.tiling import patch
from plygraph.games.variants.definition import from_keys
from plygraph.graphs.families import source_for
from plygraph.graphs.source import Source
from plygraph.proof.proving import Budget
from plygraph.support.errors import VariantError
from plygraph.support.phrases import count


class Board(NamedTuple):
    columns: Row  # what the survey's table says of it
    keys: dict[str, Any]  # of its variant

    def source(self) -> Source:
        """Returns its graph, unsolved, even if it has no lines."""
        return source_for(from_keys(self.keys).assembled(needs_lines=False))


_RESULTS = ("value", "plies_to_end", "cases")  # the columns that a survey takes from the comparison
_TILINGS = ((4, 5), (4, 6), (5, 4), (6, 4), (3, 8), (8, 3), (7, 3))
_SOLIDS = ("3.6.6", "3.4.3.4", "3.8.8", "4.6.6", "3.4.4.4", "4.6.8", "3.5.3.5", "3.10.10", "5.6.6", "3.4.5.4", "4.6.10")
_PATCHES = ("8.8.4", "6.3.6.3", "6.4.3.4", "12.12.3", "12.6.4", "7.6.6", "7.3.7.3")  # each about its largest polygon
# Harary's animals, with the side of the smallest board that X wins and X's moves there, as they are usually given.
_ANIMALS = {
    "I3": ("XXX", 4, 3),
    "V3": ("XX/X.", 3, 3),
    "I4": ("XXXX", 7, 8),
    "L4": ("XXX/X..", 4, 4),
    "T4": ("XXX/.X.", 5, 4),
    "Z4": ("XX./.XX", 3, 5),
    "L5": ("XXXX/X...", 7, 10),
    "N5": ("XXX./..XX", 6, 6),
    "Y5": ("XXXX/.X..", 7, 9),
}


def _hyperbolic_boards() -> Iterator[Board]:
    for p, q in _TILINGS:
        for rings in itertools.count(1):
            try:
                cells = len(patch([p, q], rings).names)
            except VariantError:
                break
            for banned, k in itertools.product((False, True), range(3, 7)):
                keys = {"tiling": [p, q], "rings": rings, "k": k, "directions": "bent" if (p, q) == (7, 3) else None}
                about = {"tiling": f"{{{p},{q}}}", "rings": rings, "cells": cells, "k": k, "centre_banned": banned}
                yield Board(about, {**keys, "banned_openings": [cells] if banned else []})


def _mixed_boards() -> Iterator[Board]:
    shapes = [*((symbol, None) for symbol in _SOLIDS), *itertools.product(_PATCHES, (1, 2))]
    for (symbol, rings), banned, k in itertools.product(shapes, (False, True), range(3, 7)):
        cells = len(patch(list(map(int, symbol.split("."))), rings).names)
        about = {"tiling": symbol, "rings": rings, "cells": cells, "k": k, "centre_banned": banned}
        yield Board(about, {"tiling": symbol, "rings": rings, "k": k, "banned_openings": [cells] if banned else []})


def _published(m: int, n: int, k: int) -> str | None:
    """Returns the value in the literature. Five in a row on 7x7 and 8x8 are from Hsu and others (2020)."""
    if k == 3:
        return "draw" if n == 3 else "X"
    if k == 4:
        return "X" if n >= (9 if m == 4 else 6) else "draw"
    return "draw" if (m, n) in ((5, 5), (5, 6), (6, 6), (6, 7), (7, 7), (7, 8), (8, 8)) else None


def _rectangles() -> Iterator[Board]:
    for k, most_rows, most_columns in ((3, 5, 5), (4, 6, 9), (5, 8, 8)):
        for m in range(k, most_rows + 1):
            for n in range(m, most_columns + 1):
                yield Board({"k": k, "m": m, "n": n, "published": _published(m, n, k)}, {"grid": [m, n], "k": k})


def _animals() -> Iterator[Board]:
    for animal, (shape, usual_side, usual_moves) in _ANIMALS.items():
        rows = shape.split("/")
        for side in range(max(len(rows), len(rows[0])), usual_side + 1):
            about = {"animal": animal, "side": side, "usual_side": usual_side, "usual_moves": usual_moves}
            yield Board(about, {"grid": [side, side], "shapes": [shape]})


def _entry(row: Row, detail: str = "") -> GridCell:
    return GridCell(row["value"], row["value"] or row["status"], detail)


def _tiling_grids(rows: Sequence[Row]) -> list[ValueGrid]:
    def board(row: Row) -> str:
        return f"{row['tiling']}, {count(row['rings'], 'ring') if row['rings'] else 'whole'}"

    def entries(banned: bool) -> dict[tuple[str, str], GridCell]:
        chosen = (row for row in rows if row["centre_banned"] == banned)
        return {(board(row), str(row["k"])): _entry(row) for row in chosen}

    return [
        ValueGrid("Any opening", "board", "k", entries(False)),
        ValueGrid("Centre banned", "board", "k", entries(True)),
    ]


def _rectangle_grids(rows: Sequence[Row]) -> list[ValueGrid]:
    def entries(k: int) -> dict[tuple[str, str], GridCell]:
        chosen = (row for row in rows if row["k"] == k)
        return {(str(row["m"]), str(row["n"])): _entry(row, f"[{row['published'] or '–'}]") for row in chosen}

    return [ValueGrid(f"k = {k}", "m", "n", entries(k)) for k in sorted({row["k"] for row in rows})]


def _animal_grids(rows: Sequence[Row]) -> list[ValueGrid]:
    def moves(row: Row) -> str:
        if row["value"] != "X":
            return ""
        return f"in {(row['plies_to_end'] + 1) // 2}" if row["plies_to_end"] else "length open"

    entries = {
        (f"{row['animal']}  [{row['usual_side']}, {row['usual_moves']}]", str(row["side"])): _entry(row, moves(row))
        for row in rows
    }
    return [ValueGrid("", "animal", "side of the board", entries)]


@dataclass(frozen=True)
class Survey:
    title: str
    note: str
    boards: Callable[[], Iterator[Board]]
    grids: Callable[[Sequence[Row]], list[ValueGrid]]
    shortest: bool = False

    def options(self, seconds: float) -> Options:
        """Returns how its boards are compared. The search, and then writing the proof down, each get the seconds."""
        return Options(Budget(seconds, threads=1), by_proof=True, shortest=self.shortest)


SURVEYS = {
    "hyperbolic-boards": Survey(
        "The next hyperbolic boards",
        "Lines of k cells follow geodesics, and on {7,3} they bend. A ban is on X's first move only.",
        _hyperbolic_boards,
        _tiling_grids,
    ),
    "mixed-tilings": Survey(
        "Solids, and patches of mixed tilings",
        "Lines of k cells follow geodesics. The centre is the first polygon named. A ban is on X's first move only.",
        _mixed_boards,
        _tiling_grids,
    ),
    "k-in-a-row": Survey(
        "k in a row on m by n",
        "In brackets is the published value, where we know of one.",
        _rectangles,
        _rectangle_grids,
    ),
    "animals": Survey(
        "Harary's animals",
        "A win is in the fewest moves of X's. In brackets are the side and the moves that the usual table gives.",
        _animals,
        _animal_grids,
        shortest=True,
    ),
}
CAPTION = "Each board's value under perfect play, by a proof that has been checked."


def table_row(board: Board, compared: Row) -> Row:
    """Returns a board's row of its survey's table, from its row of the comparison."""
    if "cases" in compared:
        return {**board.columns, "status": "proved"} | {key: compared[key] for key in _RESULTS}
    if compared["method"] != "proof" and compared["error"] != NO_LINES:
        raise VariantError(compared["error"])
    status = "open" if compared["method"] == "proof" else "no lines"
    return {**board.columns, "status": status} | dict.fromkeys(_RESULTS)
