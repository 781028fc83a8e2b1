"""Writes a small graph, each table as one file."""

import shutil
from pathlib import Path

from plygraph.runtime.workers import Workers
from plygraph.store.folders import MANIFEST, SUMMARY
from plygraph.tables.computed import Computed
from plygraph.tables.manifest import build_id, expected_rows, seal
from plygraph.tables.schema import SCHEMAS, write_part


def discard(folder: Path) -> None:
    """Remove a graph's own files from a folder, the summary first."""
    for path in (folder / name for name in (SUMMARY, MANIFEST, *(f"{table}.parquet" for table in SCHEMAS))):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def write_whole(source: Computed, folder: Path) -> None:
    discard(folder)
    tables, build = {name: source.table(name) for name in expected_rows(source.summary)}, build_id(source.game)
    with Workers(source.threads) as workers:
        list(workers.map(lambda name: write_part(folder / f"{name}.parquet", name, tables[name], build), list(tables)))
    seal(folder, source.game, source.summary, source.edges_per_ply())
