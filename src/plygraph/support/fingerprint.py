"""Hashes of plygraph's own code, which tell when stored work was made by other code.

What some code depends on is read from its source, never listed by hand. The code depends on these, and on all that
they depend on in turn:

- each module of the package that it imports, at the top or in a function;
- each module that it names in a text of the form "plygraph.module:function";
- each folder that it asks `package_folder` for.

Comments, docstrings and layout are no part of a hash.
"""

import ast
import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plygraph.support.files import package_folder

_PACKAGE = Path(__file__).parent.parent
_NAMED_FUNCTION = re.compile(r"(plygraph[\w.]*):\w+")
_DATA_FILES = "[!.]*[!~]"  # all but hidden files and editors' backups
_HEX_DIGITS = 16  # 64 bits are ample to tell one version of the code from another


class _File(NamedTuple):
    """The hash of one file of source, with the modules and the folders that it uses directly."""

    digest: bytes
    modules: frozenset[str]
    folders: frozenset[str]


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


@cache
def _read(path: Path) -> _File:
    """Parses a file of source, and returns its hash and what it uses."""
    shape: list[object] = []
    modules, folders = set(), set()
    for node in _nodes(ast.parse(path.read_bytes()), shape):
        match node:
            case ast.Import(names=names):
                modules |= {alias.name for alias in names}
            case ast.ImportFrom(module=str(parent), names=names) if parent.startswith("plygraph"):
                for alias in names:
                    submodule = f"{parent}.{alias.name}"
                    modules.add(submodule if _path_of(submodule) else parent)
            case ast.Constant(value=str(text)) if named := _NAMED_FUNCTION.fullmatch(text):
                modules.add(named[1])
            case ast.Call(func=ast.Name(id="package_folder"), args=[ast.Constant(value=str(folder))]):
                folders.add(folder)
    own = frozenset(module for module in modules if module.partition(".")[0] == "plygraph")
    return _File(hashlib.sha256(repr(shape).encode()).digest(), own, frozenset(folders))


def _module(name: str) -> _File:
    path = _path_of(name)
    if path is None:
        raise ModuleNotFoundError(f"plygraph has no module {name}")
    return _read(path)


def imported_by(module: str) -> frozenset[str]:
    """Returns the modules of plygraph that this one uses directly."""
    return _module(module).modules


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
    roots = [*modules, *(module for file in files for module in file.modules)]
    files += [_module(name) for name in sorted(modules_used(roots, without))]
    digest = hashlib.sha256(b"".join(file.digest for file in files))
    for folder in sorted({folder for file in files for folder in file.folders}):
        for path in sorted(filter(Path.is_file, package_folder(folder).glob(_DATA_FILES))):
            digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:_HEX_DIGITS]
