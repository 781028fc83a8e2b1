"""Writes a built graph's manifest, which says what the folder holds and which build it belongs to."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.game.identity import digest_of, keys_to_store
from plygraph.game.rules import Game
from plygraph.runtime.files import write_json
from plygraph.runtime.fingerprint import fingerprint
from plygraph.tables.folders import MANIFEST, SUMMARY, DamagedError
from plygraph.tables.summary import FORMAT


@cache
def build_code() -> str:
    """A hash of all the code that decides a graph's rows."""
    return fingerprint("plygraph.tables.whole", "plygraph.tables.parts")


def build_id(game: Game) -> str:
    """The same id means the same rows."""
    return hashlib.sha256((digest_of(game) + build_code()).encode()).hexdigest()[:16]


def parts_in(folder: Path, table: str) -> list[Path]:
    path = folder / f"{table}.parquet"
    return sorted(path.glob("part-*.parquet")) if path.is_dir() else [path]


def expected_rows(summary: dict[str, Any]) -> dict[str, int]:
    values = {"values": summary["states"]} if summary["complete"] else {}
    return {"states": summary["states"], "edges": summary["edges"], **values}


def _described(folder: Path, path: Path) -> dict[str, Any]:
    try:
        rows, size = pq.read_metadata(path).num_rows, path.stat().st_size
    except (pa.ArrowInvalid, FileNotFoundError):
        rows = size = 0
    return {"path": path.relative_to(folder).as_posix(), "rows": rows, "bytes": size}


def seal(folder: Path, game: Game, summary: dict[str, Any], edges_per_ply: Sequence[int]) -> None:
    """Describe the tables in a folder. The summary comes last: it is what marks a graph as finished."""
    expected = expected_rows(summary)
    parts = {table: [_described(folder, path) for path in parts_in(folder, table)] for table in expected}
    for table, rows in expected.items():
        if sum(part["rows"] for part in parts[table]) != rows:
            raise DamagedError(f"{game.name}: some {table} were lost or damaged during the build. Build it again.")
    manifest = {
        "format": FORMAT,
        "build": build_id(game),
        "variant": keys_to_store(game),
        "edges_per_ply": list(edges_per_ply),
    }
    write_json(folder / MANIFEST, {**manifest, "parts": parts})
    write_json(folder / SUMMARY, summary)
