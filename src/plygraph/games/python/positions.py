"""A user's positions: texts for them that are the same on every run, and telling apart those that Python calls equal.

`Fresh(3) == Passed(3)` for two named tuples, `1 == True`, and a class may leave a field out of its `==`. Such positions
are one state, which is right only if they play alike. So the listing looks out for them, and they are then compared.
"""

import dataclasses
import enum
import gc
import re
from collections.abc import Hashable, Sequence
from typing import Any

from plygraph.support.phrases import in_reading_order

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")  # in a default repr, such as <Board object at 0x7f…>


@dataclasses.dataclass(frozen=True, slots=True)
class Keyed:
    """A position of a game that has `position_key`. It is hashed and compared by its key alone."""

    key: Hashable
    own: Any = dataclasses.field(compare=False)  # the user's position

    def __str__(self) -> str:
        return stable_text(self.key)


def own_position(position: Any) -> Any:
    """Returns the position as the user's rules made it."""
    return position.own if isinstance(position, Keyed) else position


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


_DEPTH = 6  # an attribute may lead on for ever, as a position's parent does
_ATOMS = {int, str, bytes, type(None)}
_PLAIN = {*_ATOMS, tuple, frozenset}


def are_plain(positions: Sequence[Any]) -> bool:
    """Returns whether these are made wholly of types whose equal values can't be told apart."""
    while not _ATOMS.issuperset(map(type, positions)):
        if not _PLAIN.issuperset(map(type, positions)):
            return False
        positions = gc.get_referents(*positions)  # the members of every tuple and set, several times as fast as a loop
    return True


def exact_key(position: Any) -> object:
    """Returns a value that differs for two positions unless they have the same types and attributes throughout.

    A plain position is its own key. So is one that is Keyed, as `check_keys` compares all of those.
    """
    if type(position) in _ATOMS or isinstance(position, Keyed) or are_plain([position]):
        return position
    return object, position, _structure(position, _DEPTH)  # no plain position holds `object`, so none equals this


def contents_of(position: Any) -> object:
    """Returns a hashable account of all that a position holds, whether or not it has a hash of its own."""
    return _structure(position, _DEPTH)


def _structure(value: Any, depth: int) -> object:
    """Returns a hashable account of any value, which looks into objects within objects down to this depth."""
    kind = type(value)
    if kind in _ATOMS or (kind in _PLAIN and are_plain([value])):
        return value
    if isinstance(value, bool | float | enum.Enum | type):
        return kind, value
    contents: object = None
    if isinstance(value, tuple | list):
        inner_depth = depth - 1 if isinstance(value, list) else depth  # only a list can hold itself
        contents = tuple(_structure(member, inner_depth) for member in value if depth > 0)
    elif isinstance(value, frozenset | set):
        contents = frozenset(_structure(member, depth) for member in value)
    elif isinstance(value, dict):
        contents = frozenset(_structure(item, depth - 1) for item in value.items() if depth > 1)
    attributes = object.__getstate__(value) if depth > 0 else {}  # None, a dict, or a dict and then one of slots
    if contents is None and attributes is None:  # it is compiled, as an array is
        return kind, ADDRESS.sub("", repr(value))
    tables = attributes if isinstance(attributes, tuple) else [attributes]
    named = (item for table in tables if isinstance(table, dict) for item in table.items())
    return kind, contents, frozenset((name, _structure(each, depth - 1)) for name, each in named)
