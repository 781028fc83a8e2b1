"""Variants in other people's formats, as ordinary keys."""

import re
import statistics
from collections import Counter
from typing import Any

from plygraph.text.errors import VariantError, quote
from plygraph.variant.lines import Exact
from plygraph.variant.values import DASHES, cell_name

_SECTIONS = (
    *("version", "times", "blackturns", "positions", "firstmoves"),
    *("blackwins", "whitewins", "blackinitials", "whiteinitials"),
)


def _wordiness(name: str) -> int:
    """0 for a number, 1 for a name such as a1, and 2 for a word."""
    return 2 if re.search(r"[^\W\d_]{2}", name) else int(any(map(str.isalpha, name)))


def _titles(rows: dict[int, list[str]]) -> list[int]:
    """The rows that read as prose beside the others. A line of names that no other has could be either."""
    uses = Counter(name for names in rows.values() for name in set(names))
    usual = statistics.median_low(max(map(_wordiness, names)) for names in rows.values())
    lines_meet = max(uses.values()) > 1

    def is_prose(names: list[str]) -> bool:
        own = [name for name in names if uses[name] == 1]
        wordiest = max(map(_wordiness, own), default=0)
        return wordiest > usual or (wordiest == 2 and own == names and lines_meet)

    return [number for number, names in rows.items() if is_prose(names)]


def from_rows(text: str) -> dict[str, Any]:
    """A line on each row, perhaps after a bullet or its number. What follows # is a comment."""
    rows = {}
    for number, typed in enumerate(text.split("\n"), 1):
        row = re.sub(r"^(?:[0-9]+[.)]|[-*•]) ", "", " ".join(typed.partition("#")[0].split()))
        if row := row.strip("| ").replace("|", " "):
            rows[number] = row
    if not rows:
        raise VariantError("the file is empty. Write a line of cells on each row.")
    plain = {number: re.findall(rf"[^{DASHES}\s,;，、；]+", row) for number, row in rows.items() if row[0] not in "([{"}
    doubtful = [number for number, names in plain.items() if len(names) < 2 or any(n[-1] in ".:" for n in names)]
    if doubtful := doubtful or (_titles(plain) if plain else []):
        raise VariantError(
            f"line {doubtful[0]}: {quote(rows[doubtful[0]])} does not read as a line of cells, such as 1 2 3. If it is "
            "a title or a remark, begin it with #. If it is a line, part its cells with spaces and put it in brackets."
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
