"""Packs a page's data into one line of text, which `web/data.js` unpacks.

    base64( deflate( JSON, a line feed, the first column, the second column, ... ) )

A column is a list of 32-bit integers. With `delta_encoded`, each number is stored less the one before. Signs
are zigzag-encoded into the lowest bit. Then all the lowest bytes come first, then all the next, for as many bytes
as the largest number needs: like bytes lie together, which is what deflate is good at.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from plygraph.support.arrays import Array

_DEFLATE_LEVEL = 6  # zlib's usual balance of size and time


class Column(NamedTuple):
    """Numbers to pack. `delta_encoded` suits those that are close to their neighbours, such as sorted ones."""

    numbers: Array
    delta_encoded: bool = False


def _planes(column: Column) -> Array:
    """Returns a column's bytes as [byte, number], without the high bytes that are 0 in every number."""
    numbers = np.asarray(column.numbers).astype(np.int64).astype(np.int32)
    if column.delta_encoded:
        numbers = np.diff(numbers, prepend=np.int32(0))
    folded = ((numbers << 1) ^ (numbers >> 31)).astype("<u4")  # 0, -1, 1, -2, ... become 0, 1, 2, 3, ...
    width = (int(folded.max(initial=0)).bit_length() + 7) // 8
    return folded[:, None].view(np.uint8).T[:width]


def pack(facts: Mapping[str, Any], columns: Mapping[str, Column]) -> str:
    """Returns the facts and the columns as one line of text."""
    planes = {name: _planes(column) for name, column in columns.items()}
    contents = [[name, *planes[name].shape, column.delta_encoded] for name, column in columns.items()]
    head = json.dumps({**facts, "columns": contents}, separators=(",", ":"), allow_nan=False)
    body = b"".join([head.encode(), b"\n", *(plane.tobytes() for plane in planes.values())])
    return base64.b64encode(zlib.compress(body, _DEFLATE_LEVEL)).decode()
