"""Reads a board as people type it: XO..X...., xo_/_x_/___, x,o,b,b,x,b,b,b,b, or rows with bars.

A board is made of X, O and one other sign for a blank. A zero may stand for O, or be that sign.
"""

import math
import re

from plygraph.game.board import Grid
from plygraph.game.notation import read_board
from plygraph.game.position import Position
from plygraph.game.rules import BoardGame
from plygraph.text.errors import VariantError, quote
from plygraph.text.phrases import count

_USUAL_BLANKS = str.maketrans("_-·–—", ".....")
_FRAMING = "()[]{}'\"‘’“”"
_LAYOUT = set("|+/,;\n\t ")
_MARK_AS_A_NUMBER = re.compile(r"[-+]?[012](?:\.0*)?")


def _plain(text: str) -> str:
    """In capitals, with no brackets or quotes, and with each bracketed row on a line of its own."""
    rows = re.sub(r"[\])}] *,? *[\[({]", "\n", text.upper())
    for sign, between_cells in ((";", ","), ("|", "|")):  # either may part rows, or cells
        parts = [part.strip() for part in rows.split(sign) if part.strip()]
        rows = rows.replace(sign, "/" if all(len(part) > 1 and "\n" not in part for part in parts) else between_cells)
    return re.sub(r"[^\S\n]", " ", rows).translate(str.maketrans("", "", _FRAMING))


def uses_usual_signs(text: str) -> bool:
    return set(text.upper().translate(_USUAL_BLANKS)) <= _LAYOUT | set("XO.#")


def _with_dots(text: str) -> list[str]:
    """Each way to read its signs as X, O, # and a dot for a blank."""
    ruled = r"(?m)^[-–—_+ ]*$" if "|" in text else r"(?m)^.*\+.*$"
    text = re.sub(ruled, "", text).translate(_USUAL_BLANKS)  # without the rules between the rows
    texts = [text, *([text.replace("0", "O")] if "0" in text and "O" not in text else [])]
    readings = []
    for each in texts:
        blanks = set(each) - _LAYOUT - set("XO#")
        if len(blanks) <= 1 and not blanks & set("123456789") and each.strip(", \n"):
            readings.append(each.translate({ord(blank): "." for blank in blanks}))
    return readings


def looks_like_a_board(text: str) -> bool:
    return bool(_with_dots(_plain(text)))


def refuse_a_board_of_numbers(game: BoardGame, text: str, mend: str) -> None:
    """Raises VariantError for a text such as "1 0 -1 …" or "102/010/000", with a number for each cell."""
    signed = text.replace("−", "-")
    numbers = _MARK_AS_A_NUMBER.findall(signed)
    has_only_those = set(_MARK_AS_A_NUMBER.sub("", signed)) <= {*_LAYOUT, *_FRAMING}
    row_lengths = {len(run) for run in re.findall(r"(?<![.0-9])[0-9]+", signed)}  # "10 11 2" is moves
    fills_the_board = has_only_those and len(row_lengths) == 1 and len(numbers) == len(game.names) > 3
    if fills_the_board and any(float(number) < 1 for number in numbers):
        raise VariantError(f"a matrix of numbers doesn't say which is X, which is O and which is empty. {mend}")


def _row(text: str, width: int | None) -> str:
    """Between bars or commas, nothing is a blank. A bar at each end may be a frame, and `width` tells whether it is."""
    if "|" not in text and not re.search(r"^ *,|, *,", text) and text.count(",") + 1 != width:
        return re.sub("[ ,]", "", text)
    fields = [field.replace(" ", "") or "." for field in re.split("[|,]", text)]
    framed = text.strip().startswith("|") and text.strip().endswith("|") and len(fields) != width
    return "".join(fields[1:-1] if framed else fields)


def _rows(game: BoardGame, text: str) -> list[str]:
    width = game.board.sides[-1] if isinstance(game.board, Grid) else None
    rows = [row for row in re.split(r"[/\n]", text) if row.strip()]
    if "\n" not in text.strip():  # they may have lost their line breaks
        words = text.split() if "|" in text else re.findall("[^ ,/\n]+", text)
        if all("|" in word.strip("|") if "|" in text else len(word) > 1 for word in words):
            rows = words
    return [_row(row, width if len(rows) > 1 else len(game.names)) for row in rows]


def _arrangements(game: BoardGame, rows: list[str], stacked: bool) -> list[str]:
    """The cells in the order of their numbers. None fits if the rows are not the grid's."""
    if not isinstance(game.board, Grid) or len(rows) == 1:
        return ["".join(rows)]
    sides, length = game.board.sides, len(rows[0])
    if any(len(row) != length for row in rows):
        return []
    found = ["".join(rows)] if length in (math.prod(sides[axis:]) for axis in range(1, len(sides))) else []
    if stacked and len(sides) == 3 and length == sides[0] * sides[2]:  # the slices may stand side by side
        found.append("".join(row[left : left + sides[2]] for left in range(0, length, sides[2]) for row in rows))
    return found


def read_typed_board(game: BoardGame, text: str) -> list[Position]:
    """Each arrangement of marks on the playable cells that the text could mean. Play need not reach them."""
    empty = game.spell(game.start)

    def refusal(fault: str) -> VariantError:
        return VariantError(f"{quote(text)} is not a board of this game, which starts as {empty}: {fault}.")

    boards = []
    for reading in _with_dots(_plain(text)):
        rows = _rows(game, reading)
        if (cells := sum(map(len, rows))) != len(empty):
            raise refusal(f"it has {count(cells, 'cell')}, not {len(empty)}")
        arrangements = _arrangements(game, rows, "\n" in text.strip())
        if not arrangements and isinstance(game.board, Grid):
            raise refusal(f"a row has {count(game.board.sides[-1], 'cell')}")
        boards += arrangements
    for board in boards:
        for name, typed, due in zip(game.names, board, empty, strict=True):
            if "#" in (typed, due) and typed not in (".", due):
                raise refusal(f"cell {name} is {'a' if due == '#' else 'no'} hole")
    return [read_board(board) for board in boards]
