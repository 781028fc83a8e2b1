"""The keys of a variant, and how each one's value is tidied into a single plain form."""

import math
import numbers
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from plygraph.game import limits
from plygraph.game.goals import GOALS
from plygraph.game.notation import split_moves
from plygraph.text.errors import VariantError, quote, suggest
from plygraph.variant.reading import Null

_DASHES = "-‐‑‒–—―−"
_PAIRS = (("(", ")"), ("[", "]"), ("{", "}"), ("“", "”"))
WRAPS = ("none", "cylinder", "mobius", "torus", "klein")
SYMMETRIES = ("geometric", "full", "none")


def squeeze(word: str) -> str:
    """A key or fixed word without its case, accents and separators."""
    plain = unicodedata.normalize("NFKD", word.replace("×", "x")).casefold()
    return re.sub(rf"[{_DASHES}_\s\u0300-\u036f]", "", plain)


def choose(word: str, choices: Iterable[str], what: str) -> str:
    options = list(choices)
    for choice in options:
        if squeeze(choice) == squeeze(word):
            return choice
    raise VariantError(f"unknown {what} {quote(word)}. {suggest(word, options)}")


def is_null(value: Any) -> bool:
    return value is None or isinstance(value, Null)


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset | range | np.ndarray)


def items(value: Any) -> list[Any]:
    """A list's items; one value stands for a list of one."""
    if not is_list(value):
        return [value]
    if len(value) > limits.VALUES:
        raise VariantError(f"more than {limits.VALUES:,} values, the limit.")
    return sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)


def text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, str | numbers.Real | np.bool_):
        return str(value)
    found = "a mapping" if isinstance(value, Mapping) else "a list" if is_list(value) else quote(value)
    raise VariantError(f"expected one word or number, not {found}.")


def whole(value: Any, least: int, most: int) -> int:
    digits = re.fullmatch(r"([+-]?[0-9]+)(\.0*)?", text(value).strip())
    if not digits:
        raise VariantError(f"{quote(value)} is not a whole number.")
    if len(digits[1]) > 18 or not least <= int(digits[1]) <= most:
        raise VariantError(f"{quote(value)} is out of range: the limits are {least} and {most}.")
    return int(digits[1])


def _title(value: Any) -> str:
    printable = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text(value))
    title = " ".join("".join(printable).split())
    if len(title) > limits.TITLE_LENGTH:
        raise VariantError(f"longer than {limits.TITLE_LENGTH} characters, the limit.")
    return title


def _numbers(value: Any, separators: str) -> list[Any]:
    return items(value) if is_list(value) else re.split(separators, " ".join(text(value).split()).strip(" {}[]()"))


def _grid(value: Any) -> str:
    words = _numbers(value, r"\s*[xX×✕*,]\s*|\s+by\s+")
    if not words or not all(re.fullmatch(r"\s*0*[1-9][0-9]*(\.0*)?\s*", text(word)) for word in words):
        raise VariantError(f"{quote(value)} is not a grid. Write its sides, each 1 or more: 3x3, 4x4x4.")
    if len(words) > limits.DIMENSIONS:
        raise VariantError(f"more than {limits.DIMENSIONS} dimensions, the limit.")
    sides = [float(word) for word in words]
    if math.prod(sides) > limits.CELLS:
        raise VariantError(f"{quote(value)} has more than {limits.CELLS} cells, the limit.")
    return "x".join(str(int(side)) for side in sides)


def _tiling(value: Any) -> list[int]:
    # YAML reads the usual symbol {4,5} as a mapping with no values.
    symbol = isinstance(value, Mapping) and all(map(is_null, value.values()))
    words = list(value) if symbol else _numbers(value, r"[\s,]+")
    if len(words) != 2:
        raise VariantError("write two numbers, [p, q]: p-gons, with q at a corner.")
    return [whole(word, 3, limits.CELLS) for word in words]


def _name(value: Any) -> str:
    number = isinstance(value, float) and value.is_integer()
    name = unicodedata.normalize("NFC", text(int(value) if number else value).strip())
    if not name or re.search(rf"[{_DASHES}\s,]", name) or not name.isprintable():
        raise VariantError(f"{quote(name)} can't name a cell: a name holds no space, comma or dash.")
    if len(name) > limits.NAME_LENGTH:
        raise VariantError(f"the name {quote(name)} is over {limits.NAME_LENGTH} characters, the limit.")
    return name


def _words(value: Any) -> list[str]:
    return [word for word in re.split(r"[\s,]+", text(value)) if word]


def _cell_set(value: Any) -> list[str]:
    return list(
        dict.fromkeys(
            _name(word) for item in items(value) for word in (_words(item) if isinstance(item, str) else [item])
        )
    )


def _cells(value: Any) -> list[str]:
    if not is_list(value) and re.fullmatch(r"[+-]?[0-9]+(\.0*)?", text(value).strip()):
        return [str(cell + 1) for cell in range(whole(value, 1, limits.CELLS))]
    names = [_name(item) for item in (items(value) if is_list(value) else _words(value))]
    if len(names) > limits.CELLS:
        raise VariantError(f"more than {limits.CELLS} cells, the limit.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise VariantError(f"the cell {quote(repeated[0])} is listed twice; keep one.")
    return names


def _spelled_lines(spelling: str) -> list[list[str]]:
    """The lines in one text. "1-2-3", "1 2 3" and "1, 2, 3" are one each; "1-2-3, 4-5-6" and "1 2 3; 4 5 6" two."""
    parts = [part for part in re.split(r"\n|;\s|;$", spelling) if part.strip()] or [""]
    if len(parts) > 1:
        return [line for part in parts for line in _spelled_lines(part)]
    tight = "-".join(piece.strip() for piece in re.split(f"[{_DASHES}]", parts[0]))
    words = _words(tight)
    by_comma, by_space = [g.split() for g in tight.split(",") if g.strip()], [g.split(",") for g in tight.split()]
    if "-" in tight:
        readings = [[word.split("-") for word in words]]
    elif len(by_comma) in (1, len(words)):
        readings = [[words]]
    else:  # commas and spaces both: one of them parts the lines
        readings = [by_comma, by_space]
    stray = any(word.count(a) != word.count(b) for word in re.split(r"[-\s,]", tight) for a, b in _PAIRS)
    for lines in readings:
        if lines == [words[:1]] or (not stray and all(len(line) > 1 and all(line) for line in lines)):
            return lines
    raise VariantError(
        f"can't tell the cells of {quote(spelling)} apart. Write [1-2-3, 4-5-6], or [[1, 2, 3], [4, 5, 6]]."
    )


def _lines(value: Any) -> list[list[str]]:
    lines: list[list[Any]] = []
    bare: list[str] = []
    for item in items(value):
        if is_list(item):
            cells = items(item)
            lines += _spelled_lines(text(cells[0])) if len(cells) == 1 else [cells]
        else:
            found = _spelled_lines(text(item))
            lines += found
            bare += found[0] if len(found[0]) == 1 else []
    if len(bare) == 1:
        raise VariantError(
            f"the lone cell {quote(bare[0])} is ambiguous. Write a line as 1-2-3, or of one cell as [[1]]."
        )
    if bare:
        raise VariantError(
            f"a flat list of cells is ambiguous. For one line write [{'-'.join(bare[:8])}] or "
            f"[[{', '.join(bare[:8])}]]; for lines of one cell, [{', '.join(f'[{c}]' for c in bare[:8])}]."
        )
    if len(lines) > limits.LINES:
        raise VariantError(f"more than {limits.LINES:,} lines, the limit.")
    distinct: dict[frozenset[str], list[str]] = {}
    for line in ([_name(cell) for cell in line] for line in lines):
        if not 0 < len(line) <= limits.CELLS:
            raise VariantError(f"a line needs from 1 to {limits.CELLS} cells; one here has {len(line)}.")
        if repeated := [cell for cell in line if line.count(cell) > 1]:
            raise VariantError(f"the line {'-'.join(line)} has the cell {repeated[0]} twice; keep one.")
        distinct.setdefault(frozenset(line), line)
    return list(distinct.values())


def _coordinates(value: Any) -> dict[str, list[float]]:
    if not isinstance(value, Mapping):
        raise VariantError("write a point for each cell: {a: [0, 0], b: [1, 0]}.")
    points = {}
    for name, point in value.items():
        try:
            x, y = (float(text(number).replace("−", "-")) for number in _numbers(point, r"[\s,]+"))
        except ValueError:
            x = y = math.nan
        if not (abs(x) < 1e12 and abs(y) < 1e12):
            raise VariantError(f"the cell {quote(name)} needs two ordinary numbers, [x, y].")
        points[_name(name)] = [x, y]
    return points


def _turns(value: Any) -> str:
    word = "".join(map(text, items(value)))
    pattern = squeeze(word).replace(",", "").upper()
    if re.fullmatch("[XO]+", pattern):
        return pattern[: limits.CELLS]
    try:
        return choose("alternate" if pattern == "ALTERNATING" else word, ("alternate", "thue-morse"), "order")
    except VariantError as error:
        raise VariantError(f"{error} A string of X and O, such as XOOX, also works.") from None


def _flag(value: Any) -> bool:
    word = squeeze(text(value))
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise VariantError(f"{quote(value)} is neither true nor false.")
    return word in ("true", "yes", "on", "1")


def _start(value: Any) -> str:
    return " ".join(player + name for player, name in split_moves(map(text, items(value))))


def _sweep(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping) or not value:
        raise VariantError("write the values of each key to vary: {k: [3, 4]}.")
    swept = {choose(text(key), TIDY, "key"): values for key, values in value.items()}
    if len(swept) < len(value):
        raise VariantError("a key is repeated; keep one.")
    if "sweep" in swept:
        raise VariantError("sweep itself can't be swept.")
    return swept


TIDY: dict[str, Callable[[Any], Any]] = {
    "title": _title,
    "base": text,
    "grid": _grid,
    "tiling": _tiling,
    "rings": lambda value: whole(value, 1, limits.RINGS),
    "lines": _lines,
    "cells": _cells,
    "coordinates": _coordinates,
    "k": lambda value: whole(value, 1, limits.CELLS),
    "wrap": lambda value: choose(re.sub("(?i)moe", "mo", text(value)), WRAPS, "wrap"),
    "holes": _cell_set,
    "add_lines": _lines,
    "remove_lines": _lines,
    "turns": _turns,
    "goal": lambda value: choose(text(value), GOALS, "goal"),
    "gravity": _flag,
    "banned_openings": _cell_set,
    "start": _start,
    "depth": lambda value: whole(value, 0, 1_000_000),
    "symmetry": lambda value: choose(text(value), SYMMETRIES, "symmetry"),
    "sweep": _sweep,
}
