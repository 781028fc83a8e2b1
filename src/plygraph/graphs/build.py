"""Writes a graph to a folder: a small one as three files, a large one as parts that resume."""

import json
import shutil
from pathlib import Path
from typing import Any

from plygraph.graphs.parts import working
from plygraph.graphs.placement import SMALL_STATES, PlacementGraph
from plygraph.graphs.source import Source
from plygraph.graphs.stored import StoredGraph
from plygraph.graphs.writing import write_whole
from plygraph.solvers.engine import estimate
from plygraph.store.destination import claiming
from plygraph.store.folders import MANIFEST, SUMMARY, check_replaceable
from plygraph.support.errors import TooLargeError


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
