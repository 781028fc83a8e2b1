"""Texts for a user's positions and moves that come out the same on every run, whatever the hash seed."""

import dataclasses
import re
from functools import lru_cache
from typing import Any

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")


@lru_cache(maxsize=1 << 14)
def in_reading_order(name: str) -> tuple[list[Any], str]:
    """A key for sorting, under which "a2" comes before "a10"."""
    parts = re.split(r"([0-9]+)", name)
    return [(len(part), part) if place % 2 else part for place, part in enumerate(parts)], name


def _with_sorted_sets(value: Any, text: str) -> str:
    """`text` is the usual one."""

    def of_part(part: Any) -> str:
        return _with_sorted_sets(part, repr(part))

    if "frozenset(" not in text:
        return text
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(map(of_part, value), key=in_reading_order))}}}"
    names = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    if names := getattr(value, "_fields", names):
        return f"{type(value).__name__}({', '.join(f'{name}={of_part(getattr(value, name))}' for name in names)})"
    if isinstance(value, tuple):
        return f"({', '.join(map(of_part, value))}{',' * (len(value) == 1)})"
    return text


def steady_text(position: Any) -> str:
    """As `str`, but with the members of each set in order, and no address in memory."""
    if isinstance(position, str):
        return position
    return ADDRESS.sub("", _with_sorted_sets(position, str(position)))
