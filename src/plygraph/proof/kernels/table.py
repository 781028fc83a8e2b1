"""What is known of positions, shared by all threads without a lock.

A position has a hash of 76 bits: a word, `check`, whose low bits also choose a bucket, and 12 more. An entry is

    check ^ data    so that an entry which two threads wrote at once matches nothing
    data            mine: 16 bits | theirs: 16 | extra: 12 | children tried: 9 | worker: 5 | log2 of work, plus one: 6

`mine` and `theirs` are the proof numbers of the player to move and of the other, as the top bits of a float32.
A settled entry, where one of them is 0, serves every worker. The rest are one worker's own guesses.
In place of the children tried, it has the size of its proof, as a small float.
When a bucket is full, the entry that took least work is lost, which costs time and nothing else.
"""

from typing import Any, NamedTuple

import numpy as np

from plygraph.runtime.arrays import Array
from plygraph.runtime.compiler import inner_kernel, lean_kernel, wide

BUCKET = 4  # entries of two words, which fill one line of the processor's cache
WORKERS = 32
WORK_BITS = 0x3F
_WORKER, _TRIED, _EXTRA, _THEIRS, _MINE = 6, 11, 20, 32, 48  # where each field begins
_EXTRA_BITS, _TRIED_BITS, _NUMBER_BITS = 0xFFF, 0x1FF, 0xFFFF
_DROPPED_BITS = 15  # of a float32's 31, without its sign
_MANTISSA, _EXPONENT_OF_ONE = 8, 127  # of what is left
_PACKED_ONE, _SIZE_DROPS = _EXPONENT_OF_ONE << _MANTISSA, 4  # a size drops this many bits more


class Key(NamedTuple):
    check: int
    extra: int


class Entry(NamedTuple):
    mine: float
    theirs: float
    tried: int
    work: int  # 0 if nothing was found
    size: float  # if it is settled: of its proof, as a tree, where a position that a lemma settles is 1


@inner_kernel
def _packed(number: float) -> int:
    return wide(np.float32(number).view(np.int32)) >> _DROPPED_BITS


@inner_kernel
def _unpacked(bits: int) -> Any:
    return np.float64(np.int32((bits & _NUMBER_BITS) << _DROPPED_BITS).view(np.float32))


@inner_kernel
def _is_settled(data: int) -> bool:
    return not data >> _MINE or not data >> _THEIRS & _NUMBER_BITS


@inner_kernel
def _matches(stored: int, data: int, key: Key) -> bool:
    return stored ^ data == key.check and not (data >> _EXTRA ^ key.extra) & _EXTRA_BITS


@inner_kernel
def _worker_of(data: int) -> int:
    return data >> _WORKER & WORKERS - 1


@inner_kernel
def look_up(table: Array, key: Key, worker: int) -> Entry:
    bucket, found = key.check & len(table) - 1, 0
    for slot in range(BUCKET):
        data = table[bucket, slot, 1]
        if _matches(table[bucket, slot, 0], data, key):
            if _is_settled(data):
                found = data
                break
            if _worker_of(data) == worker:
                found = data
    work, tried = 1 << (found & WORK_BITS) >> 1, found >> _TRIED & _TRIED_BITS
    size = _unpacked((tried << _SIZE_DROPS) + _PACKED_ONE)
    return Entry(_unpacked(found >> _MINE), _unpacked(found >> _THEIRS), tried, work, size)


@inner_kernel
def _insert(table: Array, key: Key, new: int) -> None:
    bucket, chosen, least = key.check & len(table) - 1, 0, WORK_BITS + 1
    for slot in range(BUCKET):
        data = table[bucket, slot, 1]
        if _matches(table[bucket, slot, 0], data, key):
            if _is_settled(data) and not _is_settled(new):
                return
            if _is_settled(new) or _worker_of(data) == _worker_of(new):
                chosen = slot
                break
        if data & WORK_BITS < least:
            chosen, least = slot, data & WORK_BITS
    table[bucket, chosen, 0], table[bucket, chosen, 1] = key.check ^ new, new


@inner_kernel
def remember(table: Array, key: Key, worker: int, entry: Entry) -> None:
    data = _packed(entry.mine) << _MINE | _packed(entry.theirs) << _THEIRS | (key.extra & _EXTRA_BITS) << _EXTRA
    tried = _packed(entry.size) - _PACKED_ONE >> _SIZE_DROPS if _is_settled(data) else entry.tried
    data |= min(tried, _TRIED_BITS) << _TRIED
    data |= worker << _WORKER | (_packed(entry.work) >> _MANTISSA) - _EXPONENT_OF_ONE + 1
    _insert(table, key, data)


@lean_kernel
def merge(entries: Array, table: Array) -> None:
    """Add entries, as [entry, word], from a table of any size."""
    for i in range(len(entries)):
        data = entries[i, 1]
        if data:
            _insert(table, Key(entries[i, 0] ^ data, data >> _EXTRA), data)
