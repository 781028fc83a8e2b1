"""Opens the folder of a graph or of a proof: its manifest, its summary, and the files that the manifest lists."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from plygraph.games.board_game import BoardGame
from plygraph.games.variants.definition import from_stored
from plygraph.store import folders
from plygraph.store.folders import MANIFEST, SUMMARY, UNSETTLED, DamagedError, Kind, holds_proof
from plygraph.support.errors import VariantError
from plygraph.support.files import for_parquet, resolved

_MENDS: dict[Kind, str] = {"graph": "Build the graph again.", "proof": "Prove the game again."}
_MAKERS: dict[Kind, str] = {"graph": "build", "proof": "proof"}  # what a message calls the run that wrote a folder


class Folder:
    """A stored graph or proof, with its summary and manifest read. Any fault is raised as a VariantError."""

    def __init__(self, folder: str | os.PathLike[str], kind: Kind, newest_format: int) -> None:
        self.shown = for_parquet(folder)  # as it was named
        self.root, self.kind = resolved(self.shown), kind
        self._require_kind()
        self.summary, self.manifest = (self._json(name, newest_format) for name in (SUMMARY, MANIFEST))

    def _require_kind(self) -> None:
        """Raises VariantError unless this is a folder of the kind that was asked for."""
        if not self.root.is_dir():
            fault = "not a folder" if self.root.exists() else "no such folder"
            raise VariantError(f"{self.shown}: {fault}.")
        if self.kind == "graph" and holds_proof(self.root):
            raise VariantError(f"{self.shown} holds a proof, not a built graph.", "plygraph.load_proof opens it.")
        if self.kind == "proof" and not holds_proof(self.root):
            raise VariantError(f"{self.shown} holds no proof.", "'plygraph prove VARIANT --out DIR' stores one.")
        if (self.root / UNSETTLED).exists():
            raise VariantError(f"{self.shown} holds no proof: the time ran out.", "Give a larger proof_seconds.")

    def _json(self, name: str, newest_format: int) -> dict[str, Any]:
        """Reads the summary or the manifest, and refuses a format that is newer than this release knows."""
        try:
            value = dict(json.loads((self.root / name).read_bytes()))
            written = value["format"] if name == MANIFEST else value.get("format", 1)
            if written < 1:
                raise ValueError(written)
        except FileNotFoundError:
            raise self.damaged(name, f"is missing, so this is an unfinished {_MAKERS[self.kind]}, or none") from None
        except (ValueError, KeyError, TypeError):
            raise self.damaged(name, "is truncated or damaged") from None
        if written > newest_format:
            newer = f"is in format {written}, which is newer than this plygraph's format {newest_format}"
            raise VariantError(f"{self.shown} {newer}.", "Upgrade plygraph.")
        return value

    def damaged(self, name: str, fault: str = "is damaged") -> DamagedError:
        """Returns the error for a fault in one of its files."""
        return DamagedError(f"{self.shown / name} {fault}.", _MENDS[self.kind])

    def foreign(self, name: str) -> DamagedError:
        """Returns the error for a file whose checksum is wrong."""
        return self.damaged(name, f"is damaged, or from another {_MAKERS[self.kind]}")

    @contextlib.contextmanager
    def expecting_keys(self) -> Iterator[None]:
        """Reports a missing key or a wrong type within the block as damage to the manifest or the summary."""
        try:
            yield
        except (LookupError, TypeError, AttributeError) as error:
            raise self.damaged(MANIFEST, f"or {SUMMARY} is damaged ({error!r})") from None

    def require_sealed(self) -> None:
        """Raises DamagedError unless the manifest and the summary match their checksums."""
        if not folders.is_intact(self.manifest):
            raise self.damaged(MANIFEST)
        if folders.json_checksum(self.summary) != self.manifest.get("summary_checksum"):
            raise self.foreign(SUMMARY)

    def game(self) -> BoardGame:
        """Returns the game whose keys the manifest holds."""
        try:
            return from_stored(dict(self.manifest["variant"])).game
        except (KeyError, TypeError, ValueError):
            raise self.damaged(MANIFEST) from None

    def file(self, name: str) -> Path:
        """Returns the path of a file that the manifest lists, after checking that it is there and within the folder."""
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise self.damaged(MANIFEST, f"names {name}, which is outside the folder")
        if not (self.root / name).is_file():
            raise self.damaged(name, "is missing")
        return self.root / name
