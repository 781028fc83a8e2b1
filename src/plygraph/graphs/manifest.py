"""Writes a built graph's manifest, which says what the folder holds and which build it belongs to."""

import hashlib
import itertools
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.games.game import Game
from plygraph.store import folders
from plygraph.store.folders import MANIFEST, SUMMARY, DamagedError
from plygraph.support.files import write_json
from plygraph.support.fingerprint import fingerprint

_TRAILER_BYTES = 8  # after a Parquet file's footer


@cache
def build_code() -> str:
    """Returns a hash of all the code that decides a graph's rows."""
    return fingerprint("plygraph.graphs.families", "plygraph.graphs.build", "plygraph.graphs.parts")


def build_id(game: Game) -> str:
    """Returns an id for the game's rows. Equal ids mean equal rows, unless the rules depend on something else."""
    return hashlib.sha256((game.digest + build_code()).encode()).hexdigest()[:16]


def parts_in(folder: Path, table: str) -> list[Path]:
    path = folder / f"{table}.parquet"
    return sorted(path.glob("part-*.parquet")) if path.is_dir() else [path]


def expected_rows(summary: dict[str, Any]) -> dict[str, int]:
    values = {"values": summary["states"]} if summary["complete"] else {}
    return {"states": summary["states"], "edges": summary["edges"], **values}


def _segments(path: Path, metadata: Any) -> list[list[int]]:
    """Returns the end and the checksum of each row group, and last of the footer. Together they cover every byte."""
    size = path.stat().st_size
    firsts = (metadata.row_group(group).column(0) for group in range(1, metadata.num_row_groups))
    starts = [first.dictionary_page_offset if first.has_dictionary_page else first.data_page_offset for first in firsts]
    footer = [size - _TRAILER_BYTES - metadata.serialized_size] if metadata.num_row_groups else []
    bounds = [0, *starts, *footer, size]
    return [[stop, folders.range_checksum(path, start, stop)] for start, stop in itertools.pairwise(bounds)]


def _described(folder: Path, path: Path) -> dict[str, Any]:
    name = path.relative_to(folder).as_posix()
    try:
        metadata = pq.read_metadata(path)
    except (pa.ArrowInvalid, FileNotFoundError):
        return {"path": name, "rows": 0}
    return {"path": name, "rows": metadata.num_rows, "bytes": path.stat().st_size, "crc32": _segments(path, metadata)}


def seal(folder: Path, game: Game, summary: dict[str, Any], edges_per_ply: Sequence[int]) -> None:
    """Describes the tables in a folder. The summary comes last: it is what marks a graph as finished."""
    expected = expected_rows(summary)
    parts = {table: [_described(folder, path) for path in parts_in(folder, table)] for table in expected}
    for table, rows in expected.items():
        if sum(part["rows"] for part in parts[table]) != rows:
            raise DamagedError(f"{game.name}: some {table} were lost or damaged during the build. Build it again.")
    manifest = {
        "format": summary["format"],
        "build": build_id(game),
        "variant" if game.board else "program": game.stored_keys(),
        "edges_per_ply": list(edges_per_ply),
    }
    manifest |= {"parts": parts, "summary_checksum": folders.json_checksum(summary)}
    write_json(folder / MANIFEST, folders.signed(manifest))
    write_json(folder / SUMMARY, summary)
