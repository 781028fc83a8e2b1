"""The transposition table: what is known of positions, shared by all threads without a lock.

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

from plygraph.support.arrays import Array
from plygraph.support.compiler import inner_kernel, lean_kernel, wide

BUCKET = 4  # entries of two words, which fill one line of the processor's cache
WORKERS = 32  # as many as an entry's 5 bits can name
WORK_BITS = 0x3F  # this and the other *_BITS of a field are masks
_WORKER, _TRIED, _EXTRA, _THEIRS, _MINE = 6, 11, 20, 32, 48  # where each field begins
_EXTRA_BITS, _TRIED_BITS, _NUMBER_BITS = 0xFFF, 0x1FF, 0xFFFF
_DROPPED_BITS = 15  # of a float32's 31, without its sign
_MANTISSA, _EXPONENT_OF_ONE = 8, 127  # of what is left
_PACKED_ONE, _SIZE_DROPS = _EXPONENT_OF_ONE << _MANTISSA, 4  # a size drops this many bits more


class Key(NamedTuple):
    """A position's hash: a whole word, and a second of which 12 bits are kept."""

    check: int
    extra: int


class Entry(NamedTuple):
    """What the table knows of a position, unpacked."""

    mine: float
    theirs: float
    tried: int
    work: int  # 0 if nothing was found
    size: float  # if it is settled: of its proof, as a tree, where a position that a lemma settles is 1


@inner_kernel
def _packed(number: float) -> int:
    """Returns the top 16 bits of a positive number as a float32, without its sign."""
    return wide(np.float32(number).view(np.int32)) >> _DROPPED_BITS


@inner_kernel
def _unpacked(bits: int) -> Any:
    """Returns the number that `_packed` left in the low 16 of these bits."""
    return np.float64(np.int32((bits & _NUMBER_BITS) << _DROPPED_BITS).view(np.float32))


@inner_kernel
def _is_settled(data: int) -> bool:
    """Returns whether one of an entry's proof numbers is 0."""
    mine, theirs = data >> _MINE, (data >> _THEIRS) & _NUMBER_BITS
    return mine == 0 or theirs == 0


@inner_kernel
def _matches(stored: int, data: int, key: Key) -> bool:
    """Returns whether an entry's two words belong to this key."""
    extra_differences = ((data >> _EXTRA) ^ key.extra) & _EXTRA_BITS
    return (stored ^ data) == key.check and not extra_differences


@inner_kernel
def _worker_of(data: int) -> int:
    """Returns the worker that wrote an entry."""
    return (data >> _WORKER) & (WORKERS - 1)


@inner_kernel
def _bucket_of(table: Array, key: Key) -> int:
    """Returns a key's bucket. The number of buckets is a power of two."""
    return key.check & (len(table) - 1)


@inner_kernel
def look_up(table: Array, key: Key, worker: int) -> Entry:
    """Returns the key's settled entry, or else this worker's own, or else one whose `work` is 0."""
    bucket, found = _bucket_of(table, key), 0
    for slot in range(BUCKET):
        data = table[bucket, slot, 1]
        if _matches(table[bucket, slot, 0], data, key):
            if _is_settled(data):
                found = data
                break
            if _worker_of(data) == worker:
                found = data
    work = (1 << (found & WORK_BITS)) >> 1
    tried = (found >> _TRIED) & _TRIED_BITS
    size = _unpacked((tried << _SIZE_DROPS) + _PACKED_ONE)
    return Entry(_unpacked(found >> _MINE), _unpacked(found >> _THEIRS), tried, work, size)


@inner_kernel
def _insert(table: Array, key: Key, new: int) -> None:
    """Stores packed data over the key's own entry, or else over the one in its bucket that took least work."""
    bucket, chosen, least = _bucket_of(table, key), 0, WORK_BITS + 1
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
    """Packs an entry and stores it."""
    data = (_packed(entry.mine) << _MINE) | (_packed(entry.theirs) << _THEIRS)
    tried = entry.tried
    if _is_settled(data):  # the field then holds the size of the proof
        tried = (_packed(entry.size) - _PACKED_ONE) >> _SIZE_DROPS
    log_of_work = (_packed(entry.work) >> _MANTISSA) - _EXPONENT_OF_ONE
    data |= (key.extra & _EXTRA_BITS) << _EXTRA
    data |= min(tried, _TRIED_BITS) << _TRIED
    data |= worker << _WORKER
    data |= log_of_work + 1
    _insert(table, key, data)


@lean_kernel
def merge(entries: Array, table: Array) -> None:
    """Adds entries, given as [entry, word], from a table of any size."""
    for i in range(len(entries)):
        data = entries[i, 1]
        if data:
            _insert(table, Key(entries[i, 0] ^ data, data >> _EXTRA), data)
