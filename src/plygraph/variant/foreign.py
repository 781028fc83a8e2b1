"""Variants in other people's formats, as ordinary keys."""

import re
import statistics
from collections import Counter
from typing import Any

from plygraph.text.errors import VariantError, quote
from plygraph.variant.lines import Exact
from plygraph.variant.values import DASHES, cell_name

_PUNCTUATED = r"[.:]( |$)|//|(^| )=|^[0-9]+\.[^0-9]"  # as no line of cells is
_SECTIONS = (
    *("version", "times", "blackturns", "positions", "firstmoves"),
    *("blackwins", "whitewins", "blackinitials", "whiteinitials"),
)


def _wordiness(name: str) -> int:
    """0 for a number, 1 for a name such as a1, and 2 for a word."""
    return 2 if re.search(r"[^\W\d_]{2}", name) else int(any(map(str.isalpha, name)))


def _remarks(rows: dict[int, list[str]]) -> list[int]:
    """The rows with a title, a label or a remark in them: names that nothing else has, and that read as prose."""
    uses = Counter(name for names in rows.values() for name in set(names))
    usual = statistics.median_low(_wordiness(name) for names in rows.values() for name in names if names[1:])
    lines_meet = max(uses.values()) > 1

    def is_prose(names: list[str]) -> bool:
        own = [name for name in names if uses[name] == 1]
        wordiest = max(map(_wordiness, own), default=0)
        return wordiest > usual or (wordiest == 2 and own == names and lines_meet)

    return [number for number, names in rows.items() if is_prose(names)]


def _row(typed: str) -> str:
    """Without its comment, and its bullet or number. Bars part its cells, unless there are whole lines between them."""
    row = re.sub(r"^(?:\(?[0-9]+\)|[0-9]+\.|[-*•]) ", "", " ".join(typed.partition("#")[0].split())).strip("| ")
    return row if any(re.search(rf"[ ,{DASHES}]", part.strip()) for part in row.split("|")) else row.replace("|", " ")


def from_rows(text: str) -> dict[str, Any]:
    """A line on each row. One in square brackets is taken as it is."""
    rows = {number: row for number, typed in enumerate(text.split("\n"), 1) if (row := _row(typed))}
    if not rows:
        raise VariantError("the file is empty. Write a line of cells on each row.")
    names = {n: re.findall(rf"[^{DASHES}\s,;，、；/|(){{}}]+", row) for n, row in rows.items() if row[0] != "["}
    doubtful = [number for number in names if len(names[number]) < 2 or re.search(_PUNCTUATED, rows[number])]
    if doubtful := doubtful or (_remarks(names) if names else []):
        raise VariantError(
            f"line {doubtful[0]}: {quote(rows[doubtful[0]])} does not read as a line of cells, such as 1 2 3. "
            "Begin any title or remark with #. If it is a line, put it in square brackets, with spaces between cells."
        )
    return {"lines": [[row] for row in rows.values()]}


def _sections(text: str) -> dict[str, list[list[str]]]:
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
        if words and rows is None:
            raise VariantError(f"line {number}: {quote(row)} comes before any section, such as #positions.")
        if words and rows is not None:
            rows.append(words)
    if missing := [name for name in ("times", "blackturns", "positions", "blackwins") if name not in sections]:
        raise VariantError(f"the section #{missing[0]} is missing.")
    return sections


def _repeating(movers: str) -> str:
    """The shortest pattern that gives these movers, so that turns which alternate go on alternating."""
    patterns = ["XO", "OX", *(movers[:length] for length in range(1, len(movers) + 1))]
    return next(pattern for pattern in patterns if (pattern * len(movers)).startswith(movers))


def from_positional_game(text: str) -> dict[str, Any]:
    """Mayer-Eichberger and Saffidine's format. Black is X, and the initial stones are taken off the board."""
    sections = _sections(text)
    flat = {name: list(dict.fromkeys(word for row in sections.get(name, []) for word in row)) for name in _SECTIONS}
    if flat["version"] not in ([], ["1.0"], ["1"]):
        raise VariantError(f"#version is {quote(' '.join(flat['version']))}, and only version 1.0 is known.")
    if unknown := [time for time in flat["blackturns"] if time not in flat["times"]]:
        raise VariantError(f"#blackturns names {quote(unknown[0])}, which is not under #times.")
    if len(flat["times"]) < sum(map(len, sections["times"])):
        raise VariantError("#times names a time twice; keep one.")
    for name in _SECTIONS[_SECTIONS.index("firstmoves") :]:
        if unknown := [word for word in flat[name] if word not in flat["positions"]]:
            raise VariantError(f"#{name} names {quote(unknown[0])}, which is not under #positions.")
    black, white = set(flat["blackinitials"]), set(flat["whiteinitials"])
    if black & white:
        raise VariantError(f"both players have an initial stone on {quote(min(black & white))}.")

    def needs(colour: str, own: set[str], other: set[str]) -> Exact:
        live = [line for line in sections.get(f"{colour}wins", []) if other.isdisjoint(line)]
        if won := [line for line in live if own.issuperset(line)]:
            raise VariantError(f"the game is already over: {colour}'s initial stones fill {' '.join(won[0])}.")
        return Exact([cell for cell in dict.fromkeys(line) if cell not in own] for line in live)

    cells = [cell_name(cell) for cell in flat["positions"] if cell not in black | white]
    movers = "".join("X" if time in flat["blackturns"] else "O" for time in flat["times"])
    keys = {"cells": cells, "turns": _repeating(movers), "depth": len(movers)}
    if flat["whitewins"]:
        keys |= {"x_lines": needs("black", black, white), "o_lines": needs("white", white, black)}
    else:
        keys |= {"lines": needs("black", black, white), "goal": "maker-breaker"}
    if flat["firstmoves"]:
        keys["banned_openings"] = [cell for cell in cells if cell not in flat["firstmoves"]]
    return keys
