"""Expands a `sweep` into the values that each member of the family takes."""

import itertools
import math
import re
import zlib
from collections.abc import Iterator, Mapping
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
from plygraph.support.errors import VariantError

# Past this size, the subsets of a pool that is at least twice as large are far more than the limit on members.
_LARGEST_SIZE_COUNTED = 20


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
    except VariantError as error:
        raise sweep.error(error) from None
    size = math.prod(values.count if isinstance(values, _Subsets) else len(values) for values in choices.values())
    if size > limits.SWEEP_MEMBERS:
        count = f"{size:,}" if size < 10**15 else "over 10^15"
        raise sweep.error(
            f"{count} members is more than {limits.SWEEP_MEMBERS:,}, the limit. Vary fewer keys or values."
        )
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
