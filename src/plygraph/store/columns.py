"""Arrow columns from numpy arrays.

Arrays are wrapped by their buffers, because `pyarrow.array` imports pandas, which takes half a second.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from plygraph.game.outcomes import OUTCOMES
from plygraph.runtime.arrays import Array


def _flags(known: Array | None) -> pa.Buffer | None:
    return None if known is None else pa.py_buffer(np.packbits(known, bitorder="little"))


def numbers(values: Array, dtype: type = np.int64, known: Array | None = None) -> pa.Array:
    """Null where `known` is false."""
    values = np.ascontiguousarray(values, dtype)
    return pa.Array.from_buffers(pa.from_numpy_dtype(dtype), len(values), [_flags(known), pa.py_buffer(values)])


def texts(data: Array | bytes, ends: Array, known: Array | None = None) -> pa.Array:
    offsets = pa.py_buffer(ends.astype(np.int32))
    return pa.StringArray.from_buffers(len(ends) - 1, offsets, pa.py_buffer(data), _flags(known))


def strings(values: Sequence[str], known: Array | None = None) -> pa.Array:
    encoded = [value.encode() for value in values]
    return texts(b"".join(encoded), np.cumsum([0, *map(len, encoded)]), known)


def of_type(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """Text or whole numbers, where None is null."""
    known = np.array([value is not None for value in values], bool)
    if kind == pa.string():
        return strings([value or "" for value in values], known)
    return numbers(np.array([value or 0 for value in values]), np.int64, known).cast(kind)


def words(codes: Array, choices: Sequence[str], dtype: type = np.int8) -> pa.Array:
    """A dictionary column. A negative code is null."""
    return pa.DictionaryArray.from_arrays(numbers(np.maximum(codes, 0), dtype, codes >= 0), strings(choices))


def outcomes(signs: Array) -> pa.Array:
    return words(np.array([1, 2, 0, -1], np.int8)[signs + 1], OUTCOMES)


def as_outcomes(players: pa.ChunkedArray) -> pa.ChunkedArray:
    """Returns a column of PLAYERS with the dictionary of OUTCOMES, which begins with them."""
    chunks = [pa.DictionaryArray.from_arrays(chunk.indices, strings(OUTCOMES)) for chunk in players.chunks]
    return pa.chunked_array(chunks, players.type)


def boards(under: str, cells: Sequence[int], x: Array, o: Array) -> pa.Array:
    """The board `under` with marks added. Bit i of a mask is `cells[i]`."""
    rows = np.tile(np.frombuffer(under.encode(), np.uint8), (len(x), 1))
    x, o = (
        np.unpackbits(masks.astype("<u8")[:, None].view(np.uint8), axis=1, count=len(cells), bitorder="little")
        for masks in (x, o)
    )
    rows[:, list(cells)] += x * np.uint8(ord("X") - ord(".")) + o * np.uint8(ord("O") - ord("."))
    return texts(rows.ravel(), np.arange(len(rows) + 1) * len(under))
