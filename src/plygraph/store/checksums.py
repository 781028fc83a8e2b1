"""Checksums, by which damage to a stored graph or proof is noticed."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def of_file(path: Path) -> str:
    """Returns the SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def of_json(value: Any) -> str:
    """Returns the SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def signed(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the manifest with its own checksum added."""
    return {**manifest, "checksum": of_json(manifest)}


def is_intact(manifest: Mapping[str, Any]) -> bool:
    """Returns whether a signed manifest still matches its checksum."""
    return dict(manifest) == signed({key: value for key, value in manifest.items() if key != "checksum"})


def of_range(path: Path, start: int, stop: int) -> int:
    """Returns the CRC-32 of some of a file's bytes, which is quick enough to be taken at every read."""
    with path.open("rb") as file:
        file.seek(start)
        return zlib.crc32(file.read(stop - start))
