"""Where finished work is kept.

On disk, a finished piece is a file, and a file that exists is whole. That one fact serves three ends:
a ply that is too large for memory spills, a broken run resumes, and shards share their results.
"""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from plygraph.solvers.engine.index import Piece
from plygraph.support.arrays import Array
from plygraph.support.files import replacing


class PlyArray(Protocol):
    """One array with a row for each row of a ply."""

    def put(self, piece: Piece, rows: Array) -> None:
        """Stores a piece's rows."""

    def fetch(self, rows: Array) -> tuple[Array, Array]:
        """Returns an array that holds these rows, and their places in it.

        A negative row is a move that doesn't exist, and its place is never read.
        """

    def discard(self) -> None:
        """Frees the memory or the files."""


class Storage:
    """Keeps work in a folder or, given none, in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    def keep(self, name: str, make: Callable[..., Sequence[Array]], *arguments: Any) -> Sequence[Array]:
        """Returns the arrays from `make`, which is called only if they are not stored yet."""
        if self.folder is None:
            return make(*arguments)
        path = self.folder / f"{name}.npz"
        if path.exists():
            with np.load(path) as stored:
                return [stored[f"arr_{i}"] for i in range(len(stored))]
        arrays = make(*arguments)
        with replacing(path) as temporary, temporary.open("wb") as file:
            np.savez(file, *arrays)
        return arrays

    def ply_array(self, name: str, pieces: Sequence[Piece], row_shape: tuple[int, ...], dtype: type) -> PlyArray:
        """Returns an array for a ply with these pieces. On disk, it has any pieces that were finished earlier."""
        if self.folder is None:
            return _InMemory(np.empty((pieces[-1].stop if pieces else 0, *row_shape), dtype))
        return _OnDisk(self.folder / name, pieces, np.empty((0, *row_shape), dtype))


class _InMemory:
    """A `PlyArray` that is one array."""

    def __init__(self, array: Array) -> None:
        self.array = array

    def put(self, piece: Piece, rows: Array) -> None:
        self.array[piece.start : piece.stop] = rows

    def fetch(self, rows: Array) -> tuple[Array, Array]:
        return self.array, rows

    def discard(self) -> None:
        self.array = self.array[:0].copy()


class _OnDisk:
    """A `PlyArray` that is a folder, with a file for each piece. `empty` gives the shape and type of a row."""

    def __init__(self, folder: Path, pieces: Sequence[Piece], empty: Array) -> None:
        self.folder, self.pieces, self.empty = folder, pieces, empty
        self.starts = np.array([piece.start for piece in pieces], np.int64)

    def put(self, piece: Piece, rows: Array) -> None:
        with replacing(self.folder / str(piece.start)) as temporary:
            temporary.write_bytes(rows.data.cast("B"))

    def fetch(self, rows: Array) -> tuple[Array, Array]:
        wanted = np.unique(rows[rows >= 0])
        found = np.empty((len(wanted), *self.empty.shape[1:]), self.empty.dtype)
        bounds = np.searchsorted(wanted, [*self.starts, np.iinfo(np.int64).max])  # of each piece's wanted rows
        for i in np.flatnonzero(np.diff(bounds)).tolist():
            piece, part = self.pieces[i], slice(bounds[i], bounds[i + 1])
            shape = (piece.stop - piece.start, *found.shape[1:])
            # Mapped for one read only, so that the file's pages never add up in this process.
            stored = np.memmap(str(self.folder / str(piece.start)), found.dtype, "r", shape=shape)
            np.take(stored, wanted[part] - piece.start, axis=0, out=found[part], mode="clip")
        return found, np.searchsorted(wanted, rows).astype(np.int32)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
