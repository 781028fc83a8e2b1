"""Writes a small graph, each table as one file."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from plygraph.runtime.workers import Workers
from plygraph.store.folders import MANIFEST, SUMMARY
from plygraph.tables.computed import Computed
from plygraph.tables.manifest import build_id, seal
from plygraph.tables.schema import SCHEMAS, write_part


def _write_tables(source: Computed, folder: Path, names: Sequence[str]) -> None:
    tables = {name: source.table(name) for name in names}
    build = build_id(source.game)
    with Workers(source.threads) as workers:
        list(workers.map(lambda name: write_part(folder / f"{name}.parquet", name, tables[name], build), names))


def discard(folder: Path) -> None:
    """Remove a graph's own files from a folder, the summary first."""
    for path in (folder / name for name in (SUMMARY, MANIFEST, *(f"{table}.parquet" for table in SCHEMAS))):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def enumerate_into(source: Computed, folder: Path) -> None:
    discard(folder)
    _write_tables(source, folder, ["states", "edges"])


def solve_into(source: Computed, folder: Path) -> None:
    """Finish a folder that holds the states and edges."""
    if source.summary["complete"]:
        _write_tables(source, folder, ["values"])
    seal(folder, source.game, source.summary, source.edges_per_ply())
