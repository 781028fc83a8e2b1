"""Writes a graph to a folder: a small one as three files, and a large one as parts that resume."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from plygraph.graphs.manifest import build_id, expected_rows, seal
from plygraph.graphs.parts import working
from plygraph.graphs.placement import PlacementGraph
from plygraph.graphs.schema import SCHEMAS, write_part
from plygraph.graphs.source import SMALL_STATES, Source
from plygraph.graphs.stored import StoredGraph
from plygraph.solvers.engine import estimate
from plygraph.store.destination import claiming
from plygraph.store.folders import MANIFEST, SUMMARY, check_replaceable
from plygraph.support.errors import TooLargeError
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


def save(source: Source, out: Path) -> dict[str, Any]:
    """Writes the graph, and returns its summary. Only the engine can write a graph in parts."""
    check_replaceable(out)
    with claiming(out) as destination:
        if isinstance(source, StoredGraph):
            _copy(source, destination.staged)
        elif isinstance(source, PlacementGraph) and not _fits_whole(source):
            with working(source.game, destination.work, threads=source.threads, max_memory=source.max_memory) as parts:
                parts.write_all()
                parts.stage(destination.staged)
        else:
            write_whole(source, destination.staged, source.threads)
        summary = dict(json.loads((destination.staged / SUMMARY).read_bytes()))
        destination.install()
    return summary


def _fits_whole(source: PlacementGraph) -> bool:
    try:
        estimate.plan(source.game, "tables", threads=source.threads, max_memory=source.max_memory)
    except TooLargeError:
        return False
    return estimate.estimate(source.game, "tables").states <= SMALL_STATES


def _copy(source: StoredGraph, folder: Path) -> None:
    for name in [*(part["path"] for parts in source.manifest["parts"].values() for part in parts), MANIFEST, SUMMARY]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source.root / name, folder / name)
    StoredGraph(folder).verify()  # the original may have changed since it was opened
