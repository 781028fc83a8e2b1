"""Tells apart positions that Python calls equal.

`Fresh(3) == Passed(3)` for two named tuples, `1 == True`, and a class may leave a field out of its `==`. Such positions
are one state, which is right only if they play alike. So the listing looks out for them, and they are then compared.
"""

import enum
import gc
from collections.abc import Sequence
from typing import Any

_ATOMS = {int, str, bytes, type(None)}
_PLAIN = {*_ATOMS, tuple, frozenset}


def are_plain(positions: Sequence[Any]) -> bool:
    """Returns whether these are made wholly of types whose equal values can't be told apart."""
    while positions:
        if not set(map(type, positions)) <= _PLAIN:
            return False
        positions = gc.get_referents(*positions)  # the members of every tuple and set, several times as fast as a loop
    return True


def exact_key(position: Any) -> object:
    """Returns a value that differs for two positions unless they have the same types and attributes throughout.

    A plain position is its own key.
    """
    kind = type(position)
    if kind in _ATOMS:
        return position
    if isinstance(position, tuple | frozenset):
        if are_plain([position]):
            return position
        members = map(exact_key, position)
        return kind, position, tuple(members) if isinstance(position, tuple) else frozenset(members)
    if isinstance(position, bool | float | enum.Enum | type):
        return kind, position
    attributes = [getattr(position, name, None) for name in getattr(kind, "__slots__", ())]
    attributes += getattr(position, "__dict__", {}).values()
    return kind, position, tuple(map(_attribute_key, attributes))


def _attribute_key(value: Any) -> object:
    """An attribute may be anything, such as a list or a position's parent, so only plain data is looked into."""
    return value if are_plain([value]) else (type(value), repr(value))
