"""Arrow columns from numpy arrays.

Arrays are wrapped by their buffers, because `pyarrow.array` imports pandas, which takes half a second.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from plygraph.games.outcomes import OUTCOMES
from plygraph.support.arrays import Array

_OUTCOME_CODES = np.array([1, 2, 0, -1], np.int8)  # by sign + 1, the place in OUTCOMES: O, draw, X, and unfinished


def _validity_bitmap(known: Array | None) -> pa.Buffer | None:
    return None if known is None else pa.py_buffer(np.packbits(known, bitorder="little"))


def numbers(values: Array, dtype: type = np.int64, known: Array | None = None) -> pa.Array:
    """Returns a column of numbers, which is null where `known` is false."""
    values = np.ascontiguousarray(values, dtype)
    return pa.Array.from_buffers(
        pa.from_numpy_dtype(dtype), len(values), [_validity_bitmap(known), pa.py_buffer(values)]
    )


def texts(data: Array | bytes, ends: Array, known: Array | None = None) -> pa.Array:
    """Returns a column whose text i is the UTF-8 in `data[ends[i] : ends[i + 1]]`."""
    offsets = pa.py_buffer(ends.astype(np.int32))
    return pa.StringArray.from_buffers(len(ends) - 1, offsets, pa.py_buffer(data), _validity_bitmap(known))


def strings(values: Sequence[str], known: Array | None = None) -> pa.Array:
    """Returns a column of these texts, which is null where `known` is false."""
    encoded = [value.encode() for value in values]
    return texts(b"".join(encoded), np.cumsum([0, *map(len, encoded)]), known)


def of_type(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """Returns a column of texts or of whole numbers, in which None is null."""
    known = np.array([value is not None for value in values], bool)
    if kind == pa.string():
        return strings([value or "" for value in values], known)
    return numbers(np.array([value or 0 for value in values]), np.int64, known).cast(kind)


def words(codes: Array, choices: Sequence[str], dtype: type = np.int8) -> pa.Array:
    """Returns a dictionary column. A negative code is null."""
    return pa.DictionaryArray.from_arrays(numbers(np.maximum(codes, 0), dtype, codes >= 0), strings(choices))


def outcomes(signs: Array) -> pa.Array:
    """Returns a dictionary column of OUTCOMES from their signs. It is null where play is unfinished."""
    return words(_OUTCOME_CODES[signs + 1], OUTCOMES)


def as_outcomes(players: pa.ChunkedArray) -> pa.ChunkedArray:
    """Returns a column of PLAYERS with the dictionary of OUTCOMES, which begins with them."""
    chunks = [pa.DictionaryArray.from_arrays(chunk.indices, strings(OUTCOMES)) for chunk in players.chunks]
    return pa.chunked_array(chunks, players.type)


def boards(under: str, cells: Sequence[int], x: Array, o: Array) -> pa.Array:
    """Returns a column of boards: `under`, with the marks of each pair of masks added. Bit i is `cells[i]`."""

    def change_to(letter: str, masks: Array) -> Array:
        """Returns what to add to each cell's byte, to turn a dot into this letter where a mask has its bit."""
        mask_bytes = masks.astype("<u8")[:, None].view(np.uint8)
        bits = np.unpackbits(mask_bytes, axis=1, count=len(cells), bitorder="little")
        return bits * np.uint8(ord(letter) - ord("."))

    rows = np.tile(np.frombuffer(under.encode(), np.uint8), (len(x), 1))
    rows[:, list(cells)] += change_to("X", x) + change_to("O", o)
    return texts(rows.ravel(), np.arange(len(rows) + 1) * len(under))
