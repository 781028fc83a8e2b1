"""The plain values that keys are made of: words, numbers, lists and the names of cells."""

import numbers
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from plygraph.games import limits
from plygraph.support.errors import VariantError, quote, suggest

DASHES = r"\-‐‑‒–—―−"  # for a pattern's set of characters
EMPTY_VALUE = "In YAML a # starts a comment, so put any text that holds one in quotes."
_LARGEST_COORDINATE = 1e12  # it also keeps out infinities and NaN
_MOST_DIGITS = 18  # a longer number is past every limit, and Python refuses to read a very long one


class Null(str):
    """An unquoted null. Where a cell's name is expected it is that name; elsewhere it is no value."""


def loose_spelling(word: str) -> str:
    """Returns a key or fixed word without its case, accents and separators."""
    plain = unicodedata.normalize("NFKD", word.replace("×", "x")).casefold()
    return re.sub(rf"[{DASHES}_\s\u0300-\u036f]", "", plain)


def choose(word: str, choices: Iterable[str], what: str) -> str:
    """Returns the choice that the word spells, however loosely, or raises VariantError.

    `what` names it in the message.
    """
    options = list(choices)
    for choice in options:
        if loose_spelling(choice) == loose_spelling(word):
            return choice
    raise VariantError(f"unknown {what} {quote(word)}. {suggest(word, options)}")


def is_null(value: Any) -> bool:
    return value is None or isinstance(value, Null)


def is_empty(value: Any) -> bool:
    """Returns whether nothing at all was written, which is more likely a slip than a wish for the default."""
    return isinstance(value, Null) and not value


def is_list(value: Any) -> bool:
    """Returns whether the value is a list, or is like one: a tuple, a set, a range, an array or a Series."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def items(value: Any) -> list[Any]:
    """Returns a list's items; one value stands for a list of one."""
    if not is_list(value):
        return [value]
    if len(value) > limits.VALUES:
        raise VariantError(f"more than {limits.VALUES:,} values, the limit.")
    return sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)


def text(value: Any) -> str:
    """Returns a word, a number or a path as text. Raises VariantError for anything else."""
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, str | numbers.Real | np.bool_):
        return str(value)
    if isinstance(value, Mapping):
        found = "a mapping"
    elif is_list(value):
        found = "a list"
    else:
        found = quote(value)
    raise VariantError(f"expected one word or number, not {found}.")


def whole_number(value: Any, least: int, most: int) -> int:
    """Returns the value as a whole number from `least` to `most`, or raises VariantError."""
    digits = re.fullmatch(r"([+-]?[0-9]+)(\.0*)?", text(value).strip())
    if not digits:
        raise VariantError(f"{quote(value)} is not a whole number.")
    if len(digits[1]) > _MOST_DIGITS or not least <= int(digits[1]) <= most:
        raise VariantError(f"{quote(value)} is out of range: the limits are {least} and {most}.")
    return int(digits[1])


def point(value: Any) -> list[float]:
    """Returns the numbers of a point, such as [1, 2.5] or "(1, 2.5)", or none unless all are ordinary."""
    try:
        parts = items(value) if is_list(value) else words(text(value).strip(" {}[]()"))
        coordinates = [float(text(part).replace("−", "-")) for part in parts]
    except ValueError:
        return []
    return coordinates if all(abs(number) < _LARGEST_COORDINATE for number in coordinates) else []


def cell_name(value: Any) -> str:
    """Returns the value as a cell's name, or raises VariantError if it can't be one."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    name = unicodedata.normalize("NFC", text(value).strip())
    if not name or re.search(rf"[{DASHES}\s,]", name) or not name.isprintable():
        raise VariantError(f"{quote(name)} can't name a cell: a name holds no space, comma or dash.")
    if len(name) > limits.NAME_LENGTH:
        raise VariantError(f"the name {quote(name)} is over {limits.NAME_LENGTH} characters, the limit.")
    return name


def words(value: Any) -> list[str]:
    """Returns the parts of a text between its spaces and commas."""
    return [word for word in re.split(r"[\s,]+", text(value)) if word]
