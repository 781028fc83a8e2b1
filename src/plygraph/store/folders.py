"""What a folder holds: a built graph, a proof, or files that are someone else's."""

import contextlib
import hashlib
import json
import os
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from plygraph.support.errors import VariantError
from plygraph.support.files import TEMPORARY_PREFIX


def file_checksum(path: Path) -> str:
    """Returns the SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def json_checksum(value: Any) -> str:
    """Returns the SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def signed(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the manifest with its own checksum added."""
    return {**manifest, "checksum": json_checksum(manifest)}


def is_intact(manifest: Mapping[str, Any]) -> bool:
    """Returns whether a signed manifest still matches its checksum."""
    return dict(manifest) == signed({key: value for key, value in manifest.items() if key != "checksum"})


def range_checksum(path: Path, start: int, stop: int) -> int:
    """Returns the CRC-32 of some of a file's bytes, which is quick enough to be taken at every read."""
    with path.open("rb") as file:
        file.seek(start)
        return zlib.crc32(file.read(stop - start))


Kind = Literal["graph", "proof"]

SUMMARY, MANIFEST = "summary.json", "manifest.json"
UNSETTLED = "unsettled.json"  # what the workflow leaves in place of a proof that was not found in time
STAMPS: dict[Kind, bytes] = {"graph": b"plygraph.build", "proof": b"plygraph.proof"}  # keys of Parquet metadata
_TABLES = {"graph": ("states", "edges", "values"), "proof": ("cases", "steps", "symmetries", "lines")}
_LITTER = (TEMPORARY_PREFIX, ".DS_Store", "Thumbs.db", ".snakemake_timestamp")  # files that nobody would miss


class DamagedError(VariantError):
    """Files that plygraph wrote are no longer what it wrote."""


def holds_proof(folder: str | os.PathLike[str]) -> bool:
    """Returns whether a folder is meant to hold a proof, however damaged that is."""
    paths = (Path(folder, name) for name in ("cases.parquet", "steps.parquet", UNSETTLED))
    return any(map(os.path.isfile, paths))  # unlike Path.is_file, it is false for a name that the system refuses


def _files_in_manifest(folder: Path, kind: Kind) -> set[Path]:
    """Returns the files that the folder's manifest lists, or none if it is unreadable or of another kind."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        is_of_this_kind = manifest.get("kind") == "proof" if kind == "proof" else bool(manifest["build"])
        if is_of_this_kind:
            return {folder / part["path"] for parts in manifest["parts"].values() for part in parts}
    return set()


def _is_stamped(path: Path, kind: Kind) -> bool:
    """Returns whether a Parquet file's metadata says that plygraph wrote it, for this kind of folder."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        return STAMPS[kind] in (pq.read_metadata(path).metadata or {})
    except (pa.ArrowException, OSError, ValueError):
        return False


def check_replaceable(out: Path, kind: Kind = "graph") -> None:
    """Refuses anything but an empty folder, or one with only the files of a graph or of a proof, damaged or not."""
    if out.exists() and not out.is_dir():
        raise VariantError(f"{out} is a file; name a folder for the {kind}.")
    own = _files_in_manifest(out, kind)
    tables = [*out.glob("*.parquet"), *out.glob("*.parquet/part-*.parquet")]
    # Where the manifest is damaged, a table is known by its name and its stamp.
    named = {path for path in tables if path.relative_to(out).parts[0].removesuffix(".parquet") in _TABLES[kind]}
    own |= {path for path in named - own if path.is_file() and _is_stamped(path, kind)}
    if own:
        own |= {out / MANIFEST, out / SUMMARY, *(path.parent for path in own)}
    for path in out.rglob("*"):
        is_litter = own and path.name.startswith(_LITTER)
        if path not in own and not is_litter:
            held = "a built graph" if kind == "graph" else "a proof"
            raise VariantError(
                f"{out} holds other files, such as {path.relative_to(out)}, so it won't be replaced. "
                f"Name a new or empty folder, or one that holds only {held}."
            )
