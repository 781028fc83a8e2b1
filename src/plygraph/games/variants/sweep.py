"""Expands a `sweep` into the values that each member of the family takes."""

import itertools
import math
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plygraph.games import limits
from plygraph.games.variants.keys import KEY_READERS, LINE_KEYS
from plygraph.games.variants.layers import Setting
from plygraph.games.variants.values import (
    DASHES,
    EMPTY_VALUE,
    choose,
    is_empty,
    is_list,
    is_null,
    items,
    text,
    whole_number,
)
from plygraph.support.errors import VariantError, quote

# Past this size, the subsets of a pool that is at least twice as large are far more than the limit on members.
_LARGEST_SIZE_COUNTED = 20
_END = r"\s*(-?[0-9]{1,18}|[0-9]{1,9}(?:\s*[xX×]\s*[0-9]{1,9})+)\s*"  # of a range: a whole number, or a grid
_RANGE = re.compile(rf"{_END}\.\.{_END}")
_PIECE = re.compile(r""" "[^"]*" | '[^']*' | . """, re.VERBOSE | re.DOTALL)  # a text in quotes, or one character


class Typed(str):
    """One of the values of --sweep, which is read as that of --set is."""


def is_range(written: Any) -> bool:
    return isinstance(written, str) and bool(_RANGE.fullmatch(written))


def in_range(written: str) -> list[int] | list[str]:
    """Returns the values of a range such as 1..30 or 1x3..2x9, which includes its ends. Each side varies by itself."""
    firsts, lasts = ([int(side) for side in re.split("[xX×]", end)] for end in written.split(".."))
    if len(firsts) != len(lasts):
        raise VariantError(f"the ends of the range {quote(written)} are not both numbers, or grids with as many sides.")
    if any(first > last for first, last in zip(firsts, lasts, strict=True)):
        raise VariantError(f"the range {quote(written)} runs backwards. Put the least first.")
    sides = [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]
    check_size(math.prod(map(len, sides)))
    return list(sides[0]) if len(sides) == 1 else ["x".join(map(str, grid)) for grid in itertools.product(*sides)]


def check_size(members: int) -> None:
    if members > limits.SWEEP_MEMBERS:
        count = f"{members:,}" if members < 10**15 else "over 10^15"
        raise VariantError(
            f"{count} members is more than {limits.SWEEP_MEMBERS:,}, the limit. Vary fewer keys or values."
        )


def refuse_range(key: str, written: str) -> None:
    """Raises VariantError if --set is given a range."""
    if is_range(written):
        raise VariantError(
            f"--set {key}: {quote(written)} is a range, and --set takes one value.",
            f"For a row for each, use: plygraph compare VARIANT --sweep {key}={''.join(written.split())}",
        )


def advice_on(key: str, written: str) -> str:
    """Returns advice, if a text that should be one number looks like a range or a list of them."""
    numbers = re.findall(r"\d+", written)
    if len(numbers) < 2:
        return ""
    values = written if "," in written and "range" not in written else f"{numbers[0]}..{numbers[1]}"
    return f"For a row for each of several, use: plygraph compare VARIANT --sweep {key}={values}"


def _between_commas(typed: str) -> list[str]:
    """Splits a text at each comma that is outside all brackets and quotes."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(typed):
        depth += (piece in "([{") - (piece in ")]}")
        if piece == "," and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts]


def read_options(options: Iterable[str]) -> dict[str, list[Typed]]:
    """Reads each KEY=VALUES of --sweep. The values are a list, with or without its brackets, which may hold ranges."""
    swept: dict[str, list[Typed]] = {}
    for option in options:
        key, _, written = (part.strip() for part in option.partition("="))
        parts = _between_commas(written)
        if len(parts) == 1 and written.startswith("[") and written.endswith("]"):
            parts = _between_commas(written[1:-1])
        if not key or not all(parts):
            raise VariantError(f"--sweep {quote(option)}: write KEY=VALUES, such as k=3,4 or n=1..25.")
        if key in swept:
            raise VariantError(f"--sweep: {quote(key)} is repeated. Give all its values at once, with commas.")
        swept[key] = [Typed(value) for part in parts for value in (in_range(part) if is_range(part) else [part])]
    return swept


@dataclass(frozen=True)
class _Subsets:
    """The values of a swept key that are given as `{subsets: [a, b, c], size: 2}`."""

    pool: list[Any]
    sizes: list[int]
    of_lines: bool  # if so, an item may be a group of lines, which come and go together

    @property
    def count(self) -> int:
        """Returns how many there are, or a smaller number that is still far past the limit."""
        pool = len(self.pool)
        return sum(math.comb(pool, min(size, pool - size, _LARGEST_SIZE_COUNTED)) for size in self.sizes)

    def __iter__(self) -> Iterator[list[Any]]:
        for size in self.sizes:
            for subset in itertools.combinations(self.pool, size):
                value = []
                for item in subset:
                    value += items(item) if self.of_lines and _is_group(item) else [item]
                yield value


def _is_group(item: Any) -> bool:
    """Returns whether each of an item's parts is a line, as in [1-2-3, 3-4-5], and not a cell or a point."""
    if not is_list(item) or all(is_list(part) and len(part) == 2 for part in item):
        return False
    return all(is_list(part) or re.search(rf"\w\s*[{DASHES}\s]\s*\w", str(part)) for part in item)


def _choices(key: str, written: Any) -> list[Any] | _Subsets:
    """Returns the distinct values that a swept key takes."""
    if is_range(written):
        return in_range(written)
    if not isinstance(written, Mapping):
        if not items(written):
            raise VariantError(f"'{key}' has no values; give at least one.")
        if any(map(is_empty, items(written))):
            raise VariantError(f"'{key}' has an empty value. {EMPTY_VALUE} For the default, write null.")
        if isinstance(written, str) and "," in written:
            raise VariantError(f"'{key}' could be one value or several. Put its values in brackets: [a, b].")
        by_plain_form = {repr(plain_value(key, value)): value for value in items(written)}
        return list(by_plain_form.values())
    options = {choose(text(word), ("subsets", "size"), "generator key"): written[word] for word in written}
    if "subsets" not in options:
        raise VariantError(f"'{key}' needs a list of values, or {{subsets: [a, b, c], size: 2}}.")
    pool = list({joined(item, "-"): item for item in items(options["subsets"])}.values())
    sizes = range(len(pool) + 1) if is_null(options.get("size")) else items(options["size"])
    if not sizes:
        raise VariantError(f"'{key}' has no sizes; give at least one, or leave 'size' out.")
    distinct_sizes = list(dict.fromkeys(whole_number(size, 0, len(pool)) for size in sizes))
    return _Subsets(pool, distinct_sizes, of_lines=key in LINE_KEYS)


def combinations(sweep: Setting) -> Iterator[dict[str, Any]]:
    """Returns each member's values, as written. A family that is too large is refused before it is expanded."""
    try:
        choices = {key: _choices(key, written) for key, written in sweep.value.items()}
        check_size(math.prod(each.count if isinstance(each, _Subsets) else len(each) for each in choices.values()))
    except VariantError as error:
        raise sweep.error(error) from None
    return (dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values()))


def plain_value(key: str, value: Any) -> Any:
    """Returns the value in its plain form or, if it is not valid, as it was written."""
    try:
        return None if is_null(value) else KEY_READERS[key](value)
    except VariantError:
        return value


def label(key: str, value: Any) -> str:
    """Returns a value as it appears in a name, with list items joined by +."""
    value = plain_value(key, value)
    if key == "tiling" and is_list(value) and len(value) > 2:
        return joined(value, ".")
    if key == "hexagons" and isinstance(value, str):
        return value.replace(" ", "-")
    if key == "tiles":
        if isinstance(value, str):
            return "+".join(Path(value).with_suffix("").parts[-2:]).lstrip("/+")
        return f"{len(items(value))}-tiles-{zlib.crc32(repr(value).encode()):08x}"  # which tells lists apart
    if key == "start" and isinstance(value, str):
        value = value.split()
    return joined(value, "+")


def joined(value: Any, separator: str = "+", depth: int = 0) -> str:
    """Returns any value as one word. A list's items are joined by `separator`, and those of inner lists by dashes."""
    if depth > limits.NESTING:
        return "..."
    if isinstance(value, Mapping):
        value = [[name, *items(item)] for name, item in value.items()]
    if is_list(value):
        return separator.join(joined(item, "-", depth + 1) for item in items(value)) or "none"
    if is_null(value):
        return "null"
    return str(value).lower() if isinstance(value, bool) else str(value)
