"""Variants in other people's formats, as ordinary keys."""

import re
import statistics
from collections import Counter
from typing import Any

from plygraph.games.variants.lines import ExactLines
from plygraph.games.variants.values import DASHES, cell_name
from plygraph.support.errors import VariantError, quote

_PUNCTUATION = re.compile(r"[.:]( |$)|//|(^| )=|^[0-9]+\.[^0-9]")  # which prose has, and no line of cells has
_BULLET = re.compile(r"^(?:\(?[0-9]+\)|[0-9]+\.|[-*•]) ")  # such as "1) ", "1. " or "- "
_CELL_NAME = re.compile(rf"[^{DASHES}\s,;，、；/|(){{}}]+")
_NUMBER, _SHORT_NAME, _WORD = range(3)  # how much a name looks like prose: 12, a1 or centre

# The sections of a .pg file. In that format, a "position" is a cell.
_SECTIONS_OF_CELLS = ("firstmoves", "blackwins", "whitewins", "blackinitials", "whiteinitials")
_SECTIONS = ("version", "times", "blackturns", "positions", *_SECTIONS_OF_CELLS)


def _wordiness(name: str) -> int:
    if re.search(r"[^\W\d_]{2}", name):  # two letters together
        return _WORD
    return _SHORT_NAME if any(map(str.isalpha, name)) else _NUMBER


def _rows_of_prose(rows: dict[int, list[str]]) -> list[int]:
    """Returns the numbers of the rows that seem to hold a title or a remark: wordy names that no other row has."""
    uses = Counter(name for names in rows.values() for name in set(names))
    usual = statistics.median_low(_wordiness(name) for names in rows.values() for name in names if len(names) > 1)
    lines_meet = max(uses.values()) > 1

    def is_prose(names: list[str]) -> bool:
        unshared = [name for name in names if uses[name] == 1]
        wordiest = max(map(_wordiness, unshared), default=_NUMBER)
        stands_apart = lines_meet and unshared == names
        return wordiest > usual or (wordiest == _WORD and stands_apart)

    return [number for number, names in rows.items() if is_prose(names)]


def _bare_row(typed: str) -> str:
    """Returns a row without its comment or bullet. Bars become spaces, unless there are whole lines between them."""
    uncommented = " ".join(typed.partition("#")[0].split())
    row = _BULLET.sub("", uncommented).strip("| ")
    bars_separate_lines = any(re.search(rf"[ ,{DASHES}]", part.strip()) for part in row.split("|"))
    return row if bars_separate_lines else row.replace("|", " ")


def from_rows(text: str) -> dict[str, Any]:
    """Returns the keys for a text that has a line of cells on each row. A row in square brackets is taken as it is."""
    rows = {number: row for number, typed in enumerate(text.split("\n"), 1) if (row := _bare_row(typed))}
    if not rows:
        raise VariantError("the file is empty. Write a line of cells on each row.")
    names = {number: _CELL_NAME.findall(row) for number, row in rows.items() if not row.startswith("[")}
    doubtful = [number for number in names if len(names[number]) < 2 or _PUNCTUATION.search(rows[number])]
    if names and not doubtful:
        doubtful = _rows_of_prose(names)
    if doubtful:
        raise VariantError(
            f"line {doubtful[0]}: {quote(rows[doubtful[0]])} does not read as a line of cells, such as 1 2 3. "
            "Begin any title or remark with #. If it is a line, put it in square brackets, with spaces between cells."
        )
    return {"lines": [[row] for row in rows.values()]}


def _sections(text: str) -> dict[str, list[list[str]]]:
    """Returns the rows of words in each section of a .pg file."""
    sections: dict[str, list[list[str]]] = {}
    rows = None
    for number, row in enumerate(text.splitlines(), 1):
        words = row.partition("%")[0].split()
        if words and words[0].startswith("#"):
            name = words.pop(0)[1:].lower()
            if name not in _SECTIONS:
                known = ", ".join(f"#{section}" for section in _SECTIONS)
                raise VariantError(f"line {number}: unknown section {quote('#' + name)}. Version 1.0 has {known}.")
            rows = sections.setdefault(name, [])
        if not words:
            continue
        if rows is None:
            raise VariantError(f"line {number}: {quote(row)} comes before any section, such as #positions.")
        rows.append(words)
    if missing := [name for name in ("times", "blackturns", "positions", "blackwins") if name not in sections]:
        raise VariantError(f"the section #{missing[0]} is missing.")
    return sections


def _repeating(movers: str) -> str:
    """Returns the shortest pattern that gives these movers, so that turns which alternate go on alternating."""
    patterns = ["XO", "OX", *(movers[:length] for length in range(1, len(movers) + 1))]
    return next(pattern for pattern in patterns if (pattern * len(movers)).startswith(movers))


def from_positional_game(text: str) -> dict[str, Any]:
    """Returns the keys for a .pg file, which is Mayer-Eichberger and Saffidine's format for positional games.

    Black is X. The cells of the initial stones are taken off the board.
    """
    sections = _sections(text)
    flat = {name: list(dict.fromkeys(word for row in sections.get(name, []) for word in row)) for name in _SECTIONS}
    if flat["version"] not in ([], ["1.0"], ["1"]):
        raise VariantError(f"#version is {quote(' '.join(flat['version']))}, and only version 1.0 is known.")
    if unknown := [time for time in flat["blackturns"] if time not in flat["times"]]:
        raise VariantError(f"#blackturns names {quote(unknown[0])}, which is not under #times.")
    if len(flat["times"]) < sum(map(len, sections["times"])):
        raise VariantError("#times names a time twice; keep one.")
    for name in _SECTIONS_OF_CELLS:
        if unknown := [word for word in flat[name] if word not in flat["positions"]]:
            raise VariantError(f"#{name} names {quote(unknown[0])}, which is not under #positions.")
    black, white = set(flat["blackinitials"]), set(flat["whiteinitials"])
    if black & white:
        raise VariantError(f"both players have an initial stone on {quote(min(black & white))}.")

    def open_lines(colour: str, own: set[str], other: set[str]) -> ExactLines:
        """Returns the cells that this colour still needs, in each line that the other has not blocked."""
        live = [line for line in sections.get(f"{colour}wins", []) if other.isdisjoint(line)]
        if won := [line for line in live if own.issuperset(line)]:
            raise VariantError(f"the game is already over: {colour}'s initial stones fill {' '.join(won[0])}.")
        return ExactLines([cell for cell in dict.fromkeys(line) if cell not in own] for line in live)

    cells = [cell_name(cell) for cell in flat["positions"] if cell not in black | white]
    movers = "".join("X" if time in flat["blackturns"] else "O" for time in flat["times"])
    keys = {"cells": cells, "turns": _repeating(movers), "depth": len(movers)}
    if flat["whitewins"]:
        keys |= {"x_lines": open_lines("black", black, white), "o_lines": open_lines("white", white, black)}
    else:
        keys |= {"lines": open_lines("black", black, white), "goal": "maker-breaker"}
    if flat["firstmoves"]:
        keys["banned_openings"] = [cell for cell in cells if cell not in flat["firstmoves"]]
    return keys
