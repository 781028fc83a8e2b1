"""Texts for a user's positions and moves that come out the same on every run, whatever the hash seed."""

import dataclasses
import re
from functools import lru_cache
from typing import Any

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")  # in a default repr, such as <Board object at 0x7f…>


@lru_cache(maxsize=1 << 14)
def in_reading_order(name: str) -> tuple[list[Any], str]:
    """Returns akey for sorting, under which "a2" comes before "a10"."""
    parts = re.split(r"([0-9]+)", name)
    return [(len(part), part) if place % 2 else part for place, part in enumerate(parts)], name


def _with_sorted_sets(value: Any, text: str) -> str:
    """Returns `text`, which is the value's usual text, with the members of each frozenset in order."""

    def text_of(part: Any) -> str:
        return _with_sorted_sets(part, repr(part))

    if "frozenset(" not in text:
        return text
    if isinstance(value, frozenset):
        members = sorted(map(text_of, value), key=in_reading_order)
        return "{" + ", ".join(members) + "}"
    names = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    if names := getattr(value, "_fields", names):  # a named tuple has `_fields`
        fields = [f"{name}={text_of(getattr(value, name))}" for name in names]
        return f"{type(value).__name__}({', '.join(fields)})"
    if isinstance(value, tuple):
        inside = ", ".join(map(text_of, value))
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    return text


def stable_text(position: Any) -> str:
    """Returns `str(position)`, but with the members of each set in order, and no address in memory."""
    if isinstance(position, str):
        return position
    return ADDRESS.sub("", _with_sorted_sets(position, str(position)))
