"""The transposition table: how it grows within a limit on memory, and how its best entries are kept on disk."""

import contextlib
import zipfile
from pathlib import Path

import numpy as np

from plygraph.proof.kernels.table import BUCKET, WORK_BITS, merge
from plygraph.support.arrays import Array
from plygraph.support.files import replacing

_WORD_BYTES = 8
_BUCKET_WORDS = 2 * BUCKET
_BUCKET_BYTES = _BUCKET_WORDS * _WORD_BYTES
FIRST_BUCKETS = 1 << 14  # small enough to cost a short search nothing
_GROWTH = 4  # how many times larger each table is than the last
_RESTORED_ROOM = 4  # places for each entry that is restored, so that few are lost to full buckets
_CHUNK = 1 << 18  # buckets that are read at once
_KEPT_WORK = 8  # as a table has it: entries that took fewer than 2^7 nodes are quicker to find again than to store


def _zeros(buckets: int) -> Array:
    """Returns an empty table, aligned so that a bucket is one line of the processor's cache."""
    words = np.zeros((buckets + 1) * _BUCKET_WORDS, np.int64)
    start = (-words.ctypes.data % _BUCKET_BYTES) // _WORD_BYTES
    return words[start : start + buckets * _BUCKET_WORDS].reshape(buckets, BUCKET, 2)


class Table:
    """A transposition table that starts small and grows within `most_bytes`. Its buckets number a power of two."""

    def __init__(self, most_bytes: int) -> None:
        # While it grows, the old table and the new are both in memory.
        room = int(most_bytes / (1 + 1 / _GROWTH)) // _BUCKET_BYTES
        self.most_buckets = 1 << max(room.bit_length() - 1, 0)
        buckets = self.most_buckets
        while buckets > FIRST_BUCKETS:
            buckets //= _GROWTH
        self.array = _zeros(buckets)

    def needs_room(self, entries: int) -> bool:
        """Returns whether the table is too small for so many entries, and may still grow."""
        return entries > len(self.array) * BUCKET and len(self.array) < self.most_buckets

    def make_room(self, entries: int) -> None:
        """Grows the table until it has room for so many entries, or has reached its limit."""
        while self.needs_room(entries):
            larger = _zeros(len(self.array) * _GROWTH)
            merge(self.array.reshape(-1, 2), larger)
            self.array = larger

    def save(self, path: Path) -> None:
        """Writes the entries that took enough work to be worth keeping."""
        array, kept = self.array, []
        for start in range(0, len(array), _CHUNK):
            entries = array[start : start + _CHUNK].reshape(-1, 2)
            work = entries[:, 1].astype(np.uint8) & WORK_BITS
            kept.append(entries[work >= _KEPT_WORK])
        with replacing(path) as temporary, temporary.open("wb") as file:
            np.savez(file, entries=np.concatenate(kept))

    def restore(self, path: Path) -> int:
        """Adds the entries that `save` wrote, and returns how many. A file that fails its checksum has none."""
        with contextlib.suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(path) as stored:
            entries = stored["entries"]
            self.make_room(_RESTORED_ROOM * len(entries))
            merge(entries, self.array)
            return len(entries)
        return 0
