"""Writing files so that nothing is lost: to a temporary name first, then renamed into place."""

import contextlib
import errno
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plygraph.support.errors import VariantError, quote

if TYPE_CHECKING:
    import pandas as pd

TEMPORARY_PREFIX = ".plygraph-"  # Parquet readers pass over names that start with a dot


def as_path(path: object) -> Path:
    """Returns a user's argument as a path, or raises VariantError if it can't be one."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise VariantError(f"{quote(path)} is not a path.")
    return Path(path)


def resolved(path: Path) -> Path:
    """Returns the absolute path with its links followed. The file need not exist, but a loop of links is refused."""
    try:
        return Path(os.path.realpath(path, strict=True))
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise VariantError(f"{path}: a symbolic link here leads back to itself.") from None
        return Path(os.path.realpath(path))


def for_parquet(folder: str | os.PathLike[str]) -> Path:
    """Returns the path of a folder, or raises VariantError if pyarrow could not open files in it."""
    path = as_path(folder)
    # Python gives a surrogate for each byte of a name that is not UTF-8.
    if any("\ud800" <= character <= "\udfff" for character in str(path)):
        raise VariantError(f"{quote(str(path))} is not a name in UTF-8, which Parquet files need. Rename it.")
    return path


def keep_permissions(old: Path, new: Path) -> None:
    """Gives a new file or folder the permissions of the one that it replaces, if it can."""
    with contextlib.suppress(OSError):
        if old.is_dir() == new.is_dir():
            shutil.copymode(old, new)


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yields a path to write to, which replaces `path` if the block ends without an error."""
    target = resolved(Path(path)) if as_path(path).is_symlink() else Path(path)
    if target.exists() and not target.is_file():
        raise VariantError(f"{path} is a {'folder' if target.is_dir() else 'device'}; name a file to write.")
    temporary = target.with_name(f"{TEMPORARY_PREFIX}{secrets.token_hex(6)}{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        keep_permissions(target, temporary)
        temporary.replace(target)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else str(error)
        raise OSError(error.errno, reason, str(path)) from error  # it names the user's file, not the temporary one
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def package_folder(name: str) -> Path:
    """Returns a folder of the package's own data. Give its name as a literal, so that `fingerprint` can see it."""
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
    """Writes a table as CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it."""

    def inert(cell: Any) -> Any:
        is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_formula else cell

    with replacing(path) as temporary:
        words = table.select_dtypes(exclude=["number", "bool"])
        table.assign(**words.map(inert)).to_csv(temporary, index=False, encoding="utf-8", lineterminator="\n")
