"""Reads a board as people type it: XO..X...., xo_/_x_/___, x,o,b,b,x,b,b,b,b, or rows with bars.

A board is made of X, O and one other sign for a blank. A zero may stand for O, or be that sign.
"""

import math
import re

from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Grid
from plygraph.games.position import Position, read_board
from plygraph.support.errors import VariantError, quote
from plygraph.support.phrases import count

_USUAL_BLANKS = str.maketrans("_-·–—", ".....")
_FRAMING = "()[]{}'\"‘’“”"
_LAYOUT = set("|+/,;\n\t ")
_MARK_AS_A_NUMBER = re.compile(r"[-+]?[012](?:\.0*)?")
_BETWEEN_BRACKETED_ROWS = re.compile(r"[\])}] *,? *[\[({]")
_FEWEST_NUMBERS = 4  # fewer numbers than this are more likely moves than a matrix


def _normalised(text: str) -> str:
    """Returns the text in capitals, with no brackets or quotes, and with each bracketed row on a line of its own."""
    text = _BETWEEN_BRACKETED_ROWS.sub("\n", text.upper())
    for sign, between_cells in ((";", ","), ("|", "|")):  # either sign may separate rows, or cells
        parts = [part.strip() for part in text.split(sign) if part.strip()]
        separates_rows = all(len(part) > 1 and "\n" not in part for part in parts)
        text = text.replace(sign, "/" if separates_rows else between_cells)
    with_plain_spaces = re.sub(r"[^\S\n]", " ", text)
    return with_plain_spaces.translate(str.maketrans("", "", _FRAMING))


def uses_usual_signs(text: str) -> bool:
    """Returns whether the text has only marks, holes, the usual signs for a blank, and layout."""
    return set(text.upper().translate(_USUAL_BLANKS)) <= _LAYOUT | set("XO.#")


def _with_dots(text: str) -> list[str]:
    """Returns each way to read the text's signs as X, O, # and a dot for a blank."""
    rule_between_rows = r"(?m)^[-–—_+ ]*$" if "|" in text else r"(?m)^.*\+.*$"
    text = re.sub(rule_between_rows, "", text).translate(_USUAL_BLANKS)
    candidates = [text]
    if "0" in text and "O" not in text:
        candidates.append(text.replace("0", "O"))
    readings = []
    for candidate in candidates:
        blanks = set(candidate) - _LAYOUT - set("XO#")
        if len(blanks) <= 1 and blanks.isdisjoint("123456789") and candidate.strip(", \n"):
            readings.append(candidate.translate({ord(blank): "." for blank in blanks}))
    return readings


def looks_like_a_board(text: str) -> bool:
    return bool(_with_dots(_normalised(text)))


def refuse_a_board_of_numbers(game: BoardGame, text: str, mend: str) -> None:
    """Raises VariantError for a text such as "1 0 -1 …" or "102/010/000", with a number for each cell."""
    signed = text.replace("−", "-")
    numbers = _MARK_AS_A_NUMBER.findall(signed)
    has_only_those = set(_MARK_AS_A_NUMBER.sub("", signed)) <= {*_LAYOUT, *_FRAMING}
    row_lengths = {len(run) for run in re.findall(r"(?<![.0-9])[0-9]+", signed)}  # "10 11 2" is moves
    is_matrix = has_only_those and len(row_lengths) == 1 and len(numbers) >= _FEWEST_NUMBERS
    could_be_moves = all(float(number) >= 1 for number in numbers)  # as cells count from 1
    if is_matrix and len(numbers) == len(game.names) and not could_be_moves:
        raise VariantError(f"a matrix of numbers doesn't say which is X, which is O and which is empty. {mend}")


def _cells_of_row(text: str, width: int | None) -> str:
    """Returns a sign for each cell of one row.

    An empty field between bars or commas is a blank. A bar at each end may be a frame, and `width` tells whether it is.
    """
    has_empty_field = re.search(r"^ *,|, *,", text)
    has_field_per_cell = text.count(",") + 1 == width
    if not ("|" in text or has_empty_field or has_field_per_cell):
        return re.sub("[ ,]", "", text)
    fields = [field.replace(" ", "") or "." for field in re.split("[|,]", text)]
    is_framed = text.strip().startswith("|") and text.strip().endswith("|") and len(fields) != width
    return "".join(fields[1:-1] if is_framed else fields)


def _rows(game: BoardGame, text: str) -> list[str]:
    """Returns the rows of a typed board, each with a sign for each cell."""
    rows = [row for row in re.split(r"[/\n]", text) if row.strip()]
    if "\n" not in text.strip():  # the rows may have lost their line breaks, and become words
        if "|" in text:
            words = text.replace("/", " ").split()
            words_are_rows = all("|" in word.strip("|") for word in words)
        else:
            words = re.findall("[^ ,/\n]+", text)
            words_are_rows = all(len(word) > 1 for word in words)
        if words_are_rows:
            rows = words
    if len(rows) == 1:
        return [_cells_of_row(rows[0], len(game.names))]
    width = game.board.sides[-1] if isinstance(game.board, Grid) else None
    return [_cells_of_row(row, width) for row in rows]


def _arrangements(game: BoardGame, rows: list[str], on_several_lines: bool) -> list[str]:
    """Returns each way to put the rows' cells in the order of their numbers. There is none if they don't fit."""
    if not isinstance(game.board, Grid) or len(rows) == 1:
        return ["".join(rows)]
    sides, length = game.board.sides, len(rows[0])
    if any(len(row) != length for row in rows):
        return []
    found = []
    row_and_slice_sizes = [math.prod(sides[axis:]) for axis in range(1, len(sides))]
    if length in row_and_slice_sizes:
        found.append("".join(rows))
    if on_several_lines and len(sides) == 3:
        slices, _, width = sides
        if length == slices * width:  # the slices may stand side by side
            found.append("".join(row[left : left + width] for left in range(0, length, width) for row in rows))
    return found


def read_typed_board(game: BoardGame, text: str) -> list[Position]:
    """Returns each arrangement of marks on the playable cells that the text could mean. Play need not reach them."""
    start = game.spell(game.start)

    def refusal(fault: str) -> VariantError:
        return VariantError(f"{quote(text)} is not a board of this game, which starts as {start}: {fault}.")

    boards = []
    for reading in _with_dots(_normalised(text)):
        rows = _rows(game, reading)
        if (cells := sum(map(len, rows))) != len(start):
            raise refusal(f"it has {count(cells, 'cell')}, not {len(start)}")
        arrangements = _arrangements(game, rows, "\n" in text.strip())
        if not arrangements and isinstance(game.board, Grid):
            raise refusal(f"a row has {count(game.board.sides[-1], 'cell')}")
        boards += arrangements
    for board in boards:
        for name, typed, at_start in zip(game.names, board, start, strict=True):
            if at_start == "#" and typed not in (".", "#"):
                raise refusal(f"cell {name} is a hole")
            if typed == "#" and at_start != "#":
                raise refusal(f"cell {name} is no hole")
    return [read_board(board) for board in boards]
