"""Hashes of plygraph's own code, which tell when stored work was made by other code.

What some code depends on is read from its source, never listed by hand. The code depends on these, and on all that
they depend on in turn:

- each module of the package that it imports, at the top or in a function;
- each module that it names in a text of the form "plygraph.module:function";
- each folder that it asks `package_folder` for.

Comments, docstrings and layout are no part of a hash.
"""

import ast
import contextlib
import hashlib
import json
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plygraph.support.files import package_folder, write_text

_PACKAGE = Path(__file__).parent.parent
_NAMED_FUNCTION = re.compile(r"(plygraph[\w.]*):\w+")
_DATA_FILES = "[!.]*[!~]"  # all but hidden files and editors' backups
_HEX_DIGITS = 16  # 64 bits are ample to tell one version of the code from another


class _Parsed(NamedTuple):
    """The hash of one file of source, with what it uses directly."""

    digest: str
    imports: list[tuple[str, str]]  # each is a module, and a name that is taken from it or ""
    folders: list[str]


_parsed: dict[str, _Parsed] = {}  # by a hash of the file's bytes


@cache
def _path_of(module: str) -> Path | None:
    """Returns the file of one of plygraph's modules, or None if there is no such module."""
    stem = _PACKAGE.joinpath(*module.split(".")[1:])
    return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)


def _nodes(node: object, shape: list[object]) -> Iterator[ast.AST]:
    """Yields each node that does something when the code runs, and appends to `shape` all that is to be hashed."""
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            shape.append(len(node))
            pending += node
        elif not isinstance(node, ast.AST):
            shape.append(repr(node))
        else:
            shape.append(type(node).__name__)
            yield node
            for field in node._fields:
                value = getattr(node, field, None)
                if field == "body" and isinstance(value, list):
                    value = [statement for statement in value if _runs(statement)]
                pending.append(value)


def _runs(statement: ast.AST) -> bool:
    """Returns False for a docstring or an `if TYPE_CHECKING` block, and True for any other statement."""
    if isinstance(statement, ast.If):
        return not (isinstance(statement.test, ast.Name) and statement.test.id == "TYPE_CHECKING")
    return not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))


def _parse(source: bytes) -> _Parsed:
    shape: list[object] = []
    imports, folders = set(), set()
    for node in _nodes(ast.parse(source), shape):
        match node:
            case ast.Import(names=names):
                imports |= {(alias.name, "") for alias in names}
            case ast.ImportFrom(module=str(parent), names=names):
                imports |= {(parent, alias.name) for alias in names}
            case ast.Constant(value=str(text)) if named := _NAMED_FUNCTION.fullmatch(text):
                imports.add((named[1], ""))
            case ast.Call(func=ast.Name(id="package_folder"), args=[ast.Constant(value=str(folder))]):
                folders.add(folder)
    own = sorted((module, name) for module, name in imports if module.partition(".")[0] == "plygraph")
    return _Parsed(hashlib.sha256(repr(shape).encode()).hexdigest(), own, sorted(folders))


@cache
def _read(path: Path) -> _Parsed:
    source = path.read_bytes()
    key = hashlib.sha256(source).hexdigest()
    if key not in _parsed:
        _parsed[key] = _parse(source)
    return _parsed[key]


def _parser() -> str:
    """Returns a text that changes whenever parsing the same file could give another result."""
    return f"{sys.version} {hashlib.sha256(Path(__file__).read_bytes()).hexdigest()}"


def remember(path: Path) -> None:
    """Keeps what has been parsed in a file. Parsing the whole package takes over a second."""
    text = json.dumps({_parser(): _parsed})
    if not path.exists() or path.read_bytes() != text.encode():
        write_text(path, text)


def recall(path: Path) -> None:
    """Takes up what `remember` kept. If that is lost or out of date, the files are parsed again as they are needed."""
    with contextlib.suppress(OSError, ValueError, KeyError):
        _parsed.update({key: _Parsed(*fields) for key, fields in json.loads(path.read_bytes())[_parser()].items()})


def _module(name: str) -> _Parsed:
    path = _path_of(name)
    if path is None:
        raise ModuleNotFoundError(f"plygraph has no module {name}")
    return _read(path)


def _modules_in(file: _Parsed) -> set[str]:
    """Returns the modules that a file imports. A name that is taken from a package may be a module itself."""
    return {f"{parent}.{name}" if name and _path_of(f"{parent}.{name}") else parent for parent, name in file.imports}


@cache
def imported_by(module: str) -> frozenset[str]:
    """Returns the modules of plygraph that this one uses directly."""
    return frozenset(_modules_in(_module(module)))


def modules_used(roots: Iterable[str], without: Collection[str] = ()) -> set[str]:
    """Returns these modules and all that they need, but for what is needed only through those in `without`."""
    used: set[str] = set()
    pending = list(roots)
    while pending:
        module = pending.pop()
        if module not in used and module not in without:
            used.add(module)
            pending += imported_by(module)
    return used


def fingerprint(*modules: str, script: Path | None = None, without: Collection[str] = ()) -> str:
    """Returns a hash of these modules, of a script outside the package, and of all that they depend on."""
    files = [_read(script)] if script else []
    roots = [*modules, *(module for file in files for module in _modules_in(file))]
    files += [_module(name) for name in sorted(modules_used(roots, without))]
    digest = hashlib.sha256("".join(file.digest for file in files).encode())
    for folder in sorted({folder for file in files for folder in file.folders}):
        for path in sorted(filter(Path.is_file, package_folder(folder).glob(_DATA_FILES))):
            digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:_HEX_DIGITS]
