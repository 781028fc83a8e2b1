"""Expands a `sweep` into the values that each member of the family takes."""

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from plygraph.game import limits
from plygraph.text.errors import VariantError
from plygraph.variant.keys import LINE_KEYS, TIDY
from plygraph.variant.layers import Setting
from plygraph.variant.values import DASHES, EMPTY_VALUE, choose, is_empty, is_list, is_null, items, text, whole


@dataclass(frozen=True)
class _Subsets:
    pool: list[Any]
    sizes: list[int]
    of_lines: bool  # if so, an item may be a group of lines, which come and go together

    @property
    def count(self) -> int:
        # Any size but the smallest and largest few is already far past the limit.
        return sum(math.comb(len(self.pool), min(size, len(self.pool) - size, 20)) for size in self.sizes)

    def __iter__(self) -> Iterator[list[Any]]:
        for size in self.sizes:
            for subset in itertools.combinations(self.pool, size):
                yield [
                    part for item in subset for part in (items(item) if self.of_lines and _is_group(item) else [item])
                ]


def _is_group(item: Any) -> bool:
    """Whether each of its parts is a line, as in [1-2-3, 3-4-5], and not a cell or a point."""
    if not is_list(item) or all(is_list(part) and len(part) == 2 for part in item):
        return False
    return all(is_list(part) or re.search(rf"\w\s*[{DASHES}\s]\s*\w", str(part)) for part in item)


def _choices(key: str, written: Any) -> list[Any] | _Subsets:
    if not isinstance(written, Mapping):
        if not items(written):
            raise VariantError(f"'{key}' has no values; give at least one.")
        if any(map(is_empty, items(written))):
            raise VariantError(f"'{key}' has an empty value. {EMPTY_VALUE} For the default, write null.")
        if isinstance(written, str) and "," in written:
            raise VariantError(f"'{key}' could be one value or several. Put its values in brackets: [a, b].")
        return list({repr(tidied(key, value)): value for value in items(written)}.values())
    options = {choose(text(word), ("subsets", "size"), "generator key"): written[word] for word in written}
    if "subsets" not in options:
        raise VariantError(f"'{key}' needs a list of values, or {{subsets: [a, b, c], size: 2}}.")
    pool = list({joined(item, "-"): item for item in items(options["subsets"])}.values())
    sizes = range(len(pool) + 1) if is_null(options.get("size")) else items(options["size"])
    if not sizes:
        raise VariantError(f"'{key}' has no sizes; give at least one, or leave 'size' out.")
    return _Subsets(pool, list(dict.fromkeys(whole(size, 0, len(pool)) for size in sizes)), key in LINE_KEYS)


def combinations(sweep: Setting) -> Iterator[dict[str, Any]]:
    """Each member's values, as written. A family that is too large is refused before it is expanded."""
    try:
        choices = {key: _choices(key, written) for key, written in sweep.value.items()}
    except VariantError as error:
        raise sweep.error(error) from None
    size = math.prod(c.count if isinstance(c, _Subsets) else len(c) for c in choices.values())
    if size > limits.SWEEP_MEMBERS:
        count = f"{size:,}" if size < 10**15 else "over 10^15"
        raise sweep.error(
            f"{count} members is more than {limits.SWEEP_MEMBERS:,}, the limit. Vary fewer keys or values."
        )
    return (dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values()))


def tidied(key: str, value: Any) -> Any:
    """The value in its plain form or, if it is not valid, as it was written."""
    try:
        return None if is_null(value) else TIDY[key](value)
    except VariantError:
        return value


def label(key: str, value: Any) -> str:
    """A value as it appears in a name, with list items joined by +."""
    value = tidied(key, value)
    return joined(value.split() if key == "start" and isinstance(value, str) else value, "+")


def joined(value: Any, separator: str = "+", depth: int = 0) -> str:
    if depth > limits.NESTING:
        return "..."
    if isinstance(value, Mapping):
        value = [[name, *items(item)] for name, item in value.items()]
    if is_list(value):
        return separator.join(joined(item, "-", depth + 1) for item in items(value)) or "none"
    return "null" if is_null(value) else str(value).lower() if isinstance(value, bool) else str(value)
