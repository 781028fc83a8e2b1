"""Records the files that a game in Python reads, so that the workflow solves it again when one of them changes.

An audit hook sees each file that Python opens, and each folder that it lists, while the game's code runs. It can't see
a file that a compiled library opens, or one that is only looked for, so the files that the source names count too.
"""

import ast
import contextlib
import hashlib
import importlib.util
import json
import os
import re
import site
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

import plygraph
from plygraph.games.python.imports import GameFolder
from plygraph.support.files import write_json

_INSTALLED = (Path(os.__file__).parent, Path(plygraph.__file__).parent, *map(Path, site.getsitepackages()))
_SYSTEM = (Path("/proc"), Path("/sys"), Path("/dev"))
_CHANGING = "changed while it was in use"  # is recorded in place of a hash, and so matches none
_READING_EVENTS = ("open", "os.listdir", "os.scandir", "sqlite3.connect")
_FILE_NAME = re.compile(r"[\w-]*\.[A-Za-z]\w*$")
_ANY_DEPTH = "**"


def _modified(path: Path) -> int | None:
    """Returns when a file was last modified, or None if there is no such file."""
    return path.stat().st_mtime_ns if os.path.exists(path) else None  # noqa: PTH110  Path.exists can raise


def _from_project(path: Path) -> Path:
    """Returns a path from the working folder, if it lies within that, since a project may be moved."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _named_in(folder: GameFolder) -> set[Path]:
    """Returns what the texts in a game's source may name, beside it or in the working folder.

    A path may be put together from parts, so a text such as "h.parquet" also gives a pattern, which stands for every
    file beneath the game's folder whose name ends so.
    """
    texts, here = set(), folder.file.parent
    for source in folder.sources:
        with contextlib.suppress(OSError, SyntaxError, ValueError):
            texts |= {node.value for node in ast.walk(ast.parse(source.read_bytes())) if isinstance(node, ast.Constant)}
    names = [text for text in texts if isinstance(text, str) and text.isprintable() and _FILE_NAME.search(text)]
    paths = {start / name for name in names for start in (here, Path.cwd())}
    if not Path("data").absolute().is_relative_to(here):  # or the workflow's own tables would be among them
        paths |= {here / _ANY_DEPTH / f"*{ending}" for name in names for ending in _FILE_NAME.findall(name)}
    return {path for path in paths if not os.path.isdir(path)}  # noqa: PTH112  Path.is_dir can raise


class Inputs:
    """What the games that ran within `watching` have read."""

    def __init__(self) -> None:
        self._read: dict[Path, int | None] = {}  # with when each had last been modified
        self._written: set[Path] = set()
        self._folders: set[GameFolder] = set()

    def note(self, folder: GameFolder, path: Path | None, is_written: bool = False) -> None:
        """Notes that a game's code has run, and the path that it read or wrote, unless that is None or the system's."""
        self._folders.add(folder)
        if path is None or any(map(path.is_relative_to, (*_INSTALLED, *_SYSTEM))):
            return
        if is_written:
            self._written.add(path)
        elif path not in self._read:
            self._read[path] = _modified(path)

    def paths(self) -> set[Path]:
        """Returns all that the games read or name, and did not write, whether or not it exists."""
        named = {path for folder in self._folders for path in _named_in(folder)}
        return (self._read.keys() | named) - self._written

    def record(self, name: str) -> None:
        """Writes a hash of each of those paths, for `changed_input`."""
        digests = {}
        for path in sorted(self.paths()):
            is_steady = path not in self._read or self._read[path] == _modified(path)
            digests[str(_from_project(path))] = _digest(path) if is_steady else _CHANGING
        write_json(_record_of(name), digests)


_watchers: list[Inputs] = []


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    """Tells the innermost watcher of each file or folder that a game's code opens. Python calls it for every event."""
    if event not in _READING_EVENTS or not _watchers or not GameFolder.running:
        return
    name = "." if arguments[0] is None else arguments[0]
    if event == "sqlite3.connect" and str(name).startswith("file:"):
        name = unquote(urlparse(name).path)
    is_descriptor = isinstance(name, int)
    path = None if is_descriptor else Path(os.fsdecode(name)).absolute()

    is_importing = event != "open" and "importlib" in sys._getframe(1).f_globals.get("__name__", "")
    search_path = {Path(entry).absolute() for entry in sys.path} - {GameFolder.running.file.parent}
    if is_importing or path in search_path:
        path = None  # Python is only looking for a module, or for a library's plug-ins
    if path and path.parent.name == "__pycache__":  # bytecode, as in game.cpython-312.pyc, stands for its source
        is_bytecode = path.suffix == ".pyc" and path.name.count(".") == 2
        path = Path(importlib.util.source_from_cache(str(path))) if is_bytecode else None

    is_written = event == "open" and bool(arguments[2] & os.O_WRONLY)  # its arguments are a path, a mode and flags
    _watchers[-1].note(GameFolder.running, path, is_written)


@cache
def _install_hook() -> None:
    """Installs the hook once, since an audit hook can never be removed."""
    sys.addaudithook(_hook)


@contextlib.contextmanager
def watching() -> Iterator[Inputs]:
    """Yields a record of what games read within the block."""
    _install_hook()
    _watchers.append(Inputs())
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()


def _record_of(name: str) -> Path:
    """Returns the file that holds the hashes of a game's inputs."""
    return Path(f"data/resolved/{name}.inputs.json")


def _digest(path: Path) -> str | None:
    """Returns a hash of a file's bytes, a folder's names or a pattern's files, and None if there is no such path."""
    with contextlib.suppress(OSError):
        if path.parent.name == _ANY_DEPTH:
            folder = path.parent.parent
            matches = [(str(file.relative_to(folder)), _digest(file)) for file in sorted(folder.rglob(path.name))]
            return hashlib.sha256(ascii(matches).encode()).hexdigest()
        if path.is_dir():
            return hashlib.sha256(ascii(sorted(entry.name for entry in path.iterdir())).encode()).hexdigest()
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def recorded(name: str) -> dict[Path, str | None] | None:
    """Returns the hashes from when this game was last solved, or None if they are lost."""
    try:
        return {Path(path): digest for path, digest in json.loads(_record_of(name).read_bytes()).items()}
    except (OSError, ValueError):
        return None


def digests_now(name: str, read: Iterable[Path]) -> dict[str, str | None]:
    """Returns a hash of each of these paths, and of those that this game read when it was last solved."""
    return {str(path): _digest(path) for path in sorted({*map(_from_project, read), *(recorded(name) or ())})}


def changed_input(name: str) -> str | None:
    """Returns why the game's graph is out of date, or None if its inputs are unchanged."""
    if (digests := recorded(name)) is None:
        return "There is no record of the files that it reads."
    patterns_last = sorted(digests, key=lambda path: path.parent.name == _ANY_DEPTH)
    changed = (path for path in patterns_last if _digest(path) != digests[path])
    return next((f"It reads {path}, which has changed." for path in changed), None)
