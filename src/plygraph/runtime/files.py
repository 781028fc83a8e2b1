"""Writing files so that nothing is lost: to a temporary name first, then renamed into place."""

import contextlib
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plygraph.text.errors import VariantError, quote

if TYPE_CHECKING:
    import pandas as pd

TEMPORARY_PREFIX = ".plygraph-"  # Parquet readers pass over names that start with a dot


def as_path(path: object) -> Path:
    """For an argument that a user gave."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise VariantError(f"{quote(path)} is not a path.")
    return Path(path)


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yields a path to write to, which replaces `path` if the block ends without an error."""
    target = Path(path).resolve() if Path(path).is_symlink() else Path(path)
    if target.exists() and not target.is_file():
        raise VariantError(f"{path} is a {'folder' if target.is_dir() else 'device'}; name a file to write.")
    temporary = target.with_name(f"{TEMPORARY_PREFIX}{secrets.token_hex(6)}{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, os.strerror(error.errno) if error.errno else str(error), str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def package_folder(name: str) -> Path:
    """A folder of the package's own data. Give its name as a plain text, so that `fingerprint` can see it."""
    folder = Path(__file__).parent.parent / name
    if not folder.is_dir():
        raise FileNotFoundError(f"plygraph's folder {name} is missing; install it again")
    return folder


def link_or_copy(source: str | Path, target: str | Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8")


def write_json(path: str | os.PathLike[str], value: Any) -> None:
    write_text(path, json.dumps(value, indent=1) + "\n")


def write_parquet(path: str | os.PathLike[str], table: "pd.DataFrame") -> None:
    with replacing(path) as temporary:
        table.to_parquet(temporary, index=False)


def write_csv(path: str | os.PathLike[str], table: "pd.DataFrame") -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""

    def inert(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@") else cell

    with replacing(path) as temporary:
        words = table.select_dtypes(exclude=["number", "bool"])
        table.assign(**words.map(inert)).to_csv(temporary, index=False, encoding="utf-8", lineterminator="\n")
