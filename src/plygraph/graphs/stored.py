"""Reads a built graph from its folder, after checking that every part is there and belongs."""

import bisect
import itertools
import math
import os
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.graphs.manifest import expected_rows
from plygraph.graphs.named_games import StoredGame
from plygraph.graphs.schema import BUILD_KEY, schema_without_cells
from plygraph.graphs.source import Source
from plygraph.graphs.summary import ADDED_KEYS, GENERAL_FORMAT
from plygraph.store import folders
from plygraph.store.folders import SUMMARY
from plygraph.store.reading import Folder

_MANY_PLIES = 20  # so many reads of one row group are worth keeping it for
_KEPT_EDGES = 8_000_000  # up to this many, what has been read is kept, at 20 bytes an edge, for the next figure
_KEPT_READS = 128  # enough for the row groups of such a graph, in each choice of columns


class _Segment(NamedTuple):
    start: int
    stop: int
    crc32: int


class _RowGroup(NamedTuple):
    path: Path
    number: int
    rows: int
    segment: _Segment | None  # a graph that was stored without checksums has none


def _near(one: object, other: object) -> bool:
    return isinstance(one, float) and isinstance(other, float) and math.isclose(one, other, abs_tol=1e-9)


class StoredGraph(Source):
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Folder(folder, "graph", GENERAL_FORMAT)
        self.root, self.manifest, self._summary = self.folder.root, self.folder.manifest, self.folder.summary
        sealed = "checksum" in self.manifest or "summary_checksum" in self.manifest
        if sealed:
            self.folder.require_sealed()
        with self.folder.expecting_keys():
            program = self.manifest.get("program")
            self.game = StoredGame(self, program) if program else self.folder.game()
            self._groups = {table: self._row_groups(parts) for table, parts in self.manifest["parts"].items()}
            self._starts = {
                table: list(itertools.accumulate((group.rows for group in groups), initial=0))
                for table, groups in self._groups.items()
            }
            states, edges = self._summary["states"], self._summary["edges"]
            agrees = {table: starts[-1] for table, starts in self._starts.items()} == expected_rows(self._summary)
            agrees &= (sum(self._summary["states_per_ply"]), sum(self.edges_per_ply())) == (states, edges)
            agrees &= self._summary["name"] == self.name
        self._is_small = edges <= _KEPT_EDGES
        self._cached_group = lru_cache(maxsize=_KEPT_READS)(self._read_group)
        if not agrees or not (sealed or self._starts_as_summarised()):
            raise self.folder.damaged(SUMMARY, "does not match the tables; it is from another build")

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return StoredGraph, (self.root,)

    def _starts_as_summarised(self) -> bool:
        keys = ["value", "plies_to_end", "p_x", "p_o"] if self._summary["complete"] else []
        start = self.read("values", range(1), keys).to_pylist()[0] if keys else {}
        return all(start[key] == self._summary[key] or _near(start[key], self._summary[key]) for key in keys)

    def _verify(self, path: Path, segment: _Segment | None) -> None:
        if segment and folders.range_checksum(path, segment.start, segment.stop) != segment.crc32:
            raise self.folder.foreign(str(path.relative_to(self.root)))

    def verify(self) -> None:
        """Verifies every byte. Otherwise each is verified only when it is read."""
        for group in itertools.chain(*self._groups.values()):
            self._verify(group.path, group.segment)

    def _row_groups(self, parts: list[dict[str, Any]]) -> list[_RowGroup]:
        groups = []
        for part in parts:
            name = part["path"]
            path = self.folder.file(name)
            ends = [0, *(stop for stop, _ in part.get("crc32", []))]
            segments = [_Segment(start, *end) for start, end in zip(ends, part.get("crc32", []), strict=False)]
            if segments and path.stat().st_size == part["bytes"]:
                self._verify(path, segments[-1])
            try:
                metadata = pq.read_metadata(path)
            except (pa.ArrowException, OSError):
                raise self.folder.damaged(name, "is truncated or damaged") from None
            self._check_build(name, metadata)
            if (metadata.num_rows, path.stat().st_size) != (part["rows"], part["bytes"]):
                raise self.folder.damaged(name, "is truncated or altered: its size is not the one in the manifest")
            for i in range(metadata.num_row_groups):
                groups.append(_RowGroup(path, i, metadata.row_group(i).num_rows, segments[i] if segments else None))
        listed = {self.root / part["path"] for part in parts}
        for folder in {path.parent for path in listed} - {self.root}:
            if strays := sorted(set(folder.glob("[!._]*")) - listed):
                raise self.folder.damaged(
                    str(strays[0].relative_to(self.root)), "is a stray file or from another build"
                )
        return groups

    def _check_build(self, name: str, metadata: Any) -> None:
        if (metadata.metadata or {}).get(BUILD_KEY) != self.manifest["build"].encode():
            raise self.folder.damaged(name, "is from another build")

    @property
    def summary(self) -> dict[str, Any]:
        return self._summary | {key: None for key in ADDED_KEYS if key not in self._summary}

    @property
    def layered(self) -> bool:
        return bool(self._summary.get("layered", super().layered))

    @cached_property
    def _fields(self) -> dict[str, pa.Schema]:
        """The columns that each table of a game without cells was stored with."""
        return {table: pq.read_schema(self.root / f"{table}.parquet") for table in self._groups}

    def schema(self, table: str) -> pa.Schema:
        if self.game.board:
            return super().schema(table)
        usual = schema_without_cells(table, shares_edges=False)
        return pa.schema([*usual, *(field for field in self._fields.get(table, ()) if field.name not in usual.names)])

    def edges_per_ply(self) -> list[int]:
        return list(self.manifest["edges_per_ply"])

    def _read_group(self, group: _RowGroup, columns: tuple[str, ...]) -> pa.Table:
        name = str(group.path.relative_to(self.root))
        try:
            with pq.ParquetFile(group.path) as file:
                self._check_build(name, file.metadata)  # the folder may have been rebuilt since it was opened
                self._verify(group.path, group.segment)
                return file.read_row_group(group.number, columns=list(columns)).replace_schema_metadata()
        except (pa.ArrowException, OSError):
            raise self.folder.damaged(name, "is missing or damaged") from None

    def read(self, table: str, rows: range, columns: Sequence[str]) -> pa.Table:
        if not rows:
            return self.schema(table).empty_table().select(list(columns))
        starts = self._starts[table]
        first, last = bisect.bisect_right(starts, rows.start) - 1, bisect.bisect_left(starts, rows.stop)
        is_small_part = len(rows) == 1 or (len(starts) == 2 and len(self.plies) > _MANY_PLIES)
        read = self._cached_group if is_small_part or self._is_small else self._read_group
        whole = pa.concat_tables(read(group, tuple(columns)) for group in self._groups[table][first:last])
        return whole.slice(rows.start - starts[first], len(rows))
