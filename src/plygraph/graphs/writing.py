"""Writes a graph with each table as one file."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from plygraph.graphs.manifest import build_id, expected_rows, seal
from plygraph.graphs.schema import SCHEMAS, write_part
from plygraph.graphs.source import Source
from plygraph.store.folders import MANIFEST, SUMMARY
from plygraph.support.workers import Workers

_ROWS = 1 << 20  # a whole number of row groups


def discard(folder: Path) -> None:
    """Removes a graph's own files from a folder, the summary first."""
    for path in (folder / name for name in (SUMMARY, MANIFEST, *(f"{table}.parquet" for table in SCHEMAS))):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def write_whole(source: Source, folder: Path, threads: int | None) -> None:
    def batches(table: str) -> Iterator[pa.Table]:
        """Yields a table's rows in batches. The next few are made while one is written."""
        rows, columns = range(sizes[table]), source.schema(table).names
        spans = [rows[start : start + _ROWS] for start in range(0, len(rows) or 1, _ROWS)]
        yield source.read(table, spans[0], columns)  # alone, as it prepares what the others share
        for batch in workers.map(lambda span: source.read(table, span, columns), spans[1:]):
            workers.progress.advance(len(batch), f"writing {table}")
            yield batch

    discard(folder)
    sizes, build = expected_rows(source.summary), build_id(source.game)
    with Workers(threads, source.name) as workers:
        workers.progress.expect(sum(sizes.values()))
        for table in sizes:
            write_part(folder / f"{table}.parquet", table, batches(table), build)
    seal(folder, source.game, source.summary, source.edges_per_ply())
