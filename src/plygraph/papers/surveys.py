"""Three studies that go on from the papers, by proof. Each lists its boards, and shows what was found of them."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from plygraph.analysis.compare import Row
from plygraph.analysis.value_grids import GridCell, ValueGrid
from plygraph.game.board import Tiling
from plygraph.game.rules import with_placing
from plygraph.text.errors import OutOfTimeError, TooLargeError, VariantError
from plygraph.text.phrases import count
from plygraph.variant.definition import from_keys

Board = tuple[Row, dict[str, Any]]  # what the table says of it, and its keys

_TILINGS = ((4, 5), (4, 6), (5, 4), (6, 4), (3, 8), (8, 3), (7, 3))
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
                cells = len(Tiling(p, q, rings, 3).names)
            except VariantError:
                break
            for banned, k in itertools.product((False, True), range(3, 7)):
                keys = {"tiling": [p, q], "rings": rings, "k": k, "directions": "bent" if (p, q) == (7, 3) else None}
                about = {"tiling": f"{{{p},{q}}}", "rings": rings, "cells": cells, "k": k, "centre_banned": banned}
                yield about, {**keys, "banned_openings": [cells] * banned}


def _published(m: int, n: int, k: int) -> str | None:
    """As the literature on m,n,k-games has them. Five in a row on 7x7 and 8x8 are from Hsu and others (2020)."""
    if k == 3:
        return "draw" if n == 3 else "X"
    if k == 4:
        return "X" if n >= (9 if m == 4 else 6) else "draw"
    return "draw" if (m, n) in ((5, 5), (5, 6), (6, 6), (6, 7), (7, 7), (7, 8), (8, 8)) else None


def _rectangles() -> Iterator[Board]:
    for k, most_rows, most_columns in ((3, 5, 5), (4, 6, 9), (5, 8, 8)):
        for m in range(k, most_rows + 1):
            for n in range(m, most_columns + 1):
                yield {"k": k, "m": m, "n": n, "published": _published(m, n, k)}, {"grid": [m, n], "k": k}


def _animals() -> Iterator[Board]:
    for animal, (shape, usual_side, usual_moves) in _ANIMALS.items():
        rows = shape.split("/")
        for side in range(max(len(rows), len(rows[0])), usual_side + 1):
            about = {"animal": animal, "side": side, "usual_side": usual_side, "usual_moves": usual_moves}
            yield about, {"grid": [side, side], "shapes": [shape]}


def _entry(row: Row, detail: str = "") -> GridCell:
    return GridCell(row["value"], row["value"] or row["status"], detail)


def _hyperbolic_grids(rows: Sequence[Row]) -> list[ValueGrid]:
    def entries(banned: bool) -> dict[tuple[str, str], GridCell]:
        chosen = (row for row in rows if row["centre_banned"] == banned)
        return {(f"{row['tiling']}, {count(row['rings'], 'ring')}", str(row["k"])): _entry(row) for row in chosen}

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


SURVEYS = {
    "hyperbolic-boards": Survey(
        "The next hyperbolic boards",
        "Lines of k cells follow geodesics, and on {7,3} they bend. A ban is on X's first move only.",
        _hyperbolic_boards,
        _hyperbolic_grids,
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


def settled(board: Board, seconds: float, shortest: bool) -> Row:
    """A board's row. The search, and then writing the proof down, each get the seconds."""
    from plygraph.proof.prover import Prover
    from plygraph.proof.result import verify

    about, keys = board
    row = {**about, "status": "open", "value": None, "plies_to_end": None, "cases": None}
    game = with_placing(from_keys(keys).assembled(needs_lines=False))
    if not game.lines:
        return row | {"status": "no lines"}
    prover = Prover(game, game.start, threads=1)
    with contextlib.suppress(OutOfTimeError, TooLargeError):
        with prover.working(seconds):
            if prover.find_value().value != "draw" and shortest:
                with contextlib.suppress(OutOfTimeError):
                    prover.find_length()
        proved = prover.written_down(seconds)
        verify(proved, processes=1)
        row |= {key: proved.summary[key] for key in ("value", "plies_to_end")}
        row |= {"status": "proved", "cases": len(proved.certificate.cases)}
    return row
