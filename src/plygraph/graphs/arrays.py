"""Arrow's columns as numpy's arrays.

Arrow's own `to_numpy` imports pandas, which takes longer than all the work on a small graph.
"""

from typing import Any

import numpy as np

from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.support.arrays import Array


def _numbers(chunk: Any, null: float) -> Array:
    """Returns an Arrow array of numbers, with this one in place of each null."""
    if not chunk.null_count:
        return np.from_dlpack(chunk)
    known = np.from_dlpack(chunk.drop_null())
    numbers = np.full(len(chunk), null, np.result_type(known, null))
    numbers[np.from_dlpack(chunk.is_valid().cast("uint8")).view(bool)] = known
    return numbers


def _of_chunk(chunk: Any) -> Array:
    import pyarrow as pa

    if pa.types.is_dictionary(chunk.type):
        signs = np.array([*(SIGNS[word] for word in chunk.dictionary.to_pylist()), UNFINISHED], np.int8)
        return np.asarray(signs[_numbers(chunk.indices, len(signs) - 1)])
    if pa.types.is_integer(chunk.type) or pa.types.is_floating(chunk.type):
        return _numbers(chunk, np.nan)
    return np.asarray(chunk.to_numpy(zero_copy_only=False))


def to_numpy(column: Any) -> Array:
    """Returns a column as an array, in which a player or an outcome is its sign, and a null number is NaN."""
    chunks = [_of_chunk(chunk) for chunk in column.chunks or [column.combine_chunks()]]
    return chunks[0] if len(chunks) == 1 else np.concatenate(chunks)


def letters_of(boards: Any, cells: int) -> Array:
    """Returns a column of boards as bytes by [state, cell]. Each has one letter for each cell, so none is copied."""
    import pyarrow as pa

    fixed = boards.cast(pa.binary(cells)).combine_chunks()
    return np.frombuffer(fixed.buffers()[1], np.uint8, len(fixed) * cells, fixed.offset * cells).reshape(-1, cells)
