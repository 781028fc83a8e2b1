"""Checksums, by which damage to a stored graph or proof is noticed."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def of_json(value: Any) -> str:
    """Of the content, however it is laid out."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def signed(manifest: Mapping[str, Any]) -> dict[str, Any]:
    return {**manifest, "checksum": of_json(manifest)}


def is_intact(manifest: Mapping[str, Any]) -> bool:
    return dict(manifest) == signed({key: value for key, value in manifest.items() if key != "checksum"})


def of_range(path: Path, start: int, stop: int) -> int:
    """Quick enough to be taken at every read."""
    with path.open("rb") as file:
        file.seek(start)
        return zlib.crc32(file.read(stop - start))
