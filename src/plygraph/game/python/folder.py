"""Gives each game's file its own folder to import from.

Python keeps one table of modules for a whole process, so two games that each import a `settings.py` would share the
first. Here a game's modules are in that table only while its code runs, and any others of the same names are set aside.
"""

import ast
import contextlib
import importlib
import os
import sys
import threading
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

_ONE_AT_A_TIME = threading.RLock()


class _FreshLoader(SourceFileLoader):
    """Compiles a module from its source. Cached bytecode would miss an edit that kept its size and its second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def _top(module: str) -> str:
    return module.partition(".")[0]


def _is_installed(name: str) -> bool:
    spec = PathFinder.find_spec(name)
    return name in sys.stdlib_module_names or bool(spec and spec.origin)


class GameFolder:
    """A context in which a game's code runs. It may be entered again from within."""

    running: "GameFolder | None" = None

    def __init__(self, file: Path) -> None:
        self.file = file.resolve()
        self.sources = [self.file]  # of the game, and of the modules that it has imported so far
        self._path = [str(self.file.parent)]  # and then the folders that the game adds to sys.path
        self._modules: dict[str, ModuleType] = {}
        self._imported: set[str] = set()
        self._depth = 0
        importlib.invalidate_caches()  # a module may have been written a moment ago
        self._names = self._module_names()

    def _module_names(self) -> set[str]:
        """Returns the names that the folder provides. As in Python, a folder without __init__.py yields to a library
        of its name. So does the game's own file, so that chess.py can import the library chess."""
        names = set()
        for name in {_top(entry.name) for entry in self.file.parent.iterdir()} - {"plygraph", "__main__"}:
            spec = PathFinder.find_spec(name, self._path) if name.isidentifier() else None
            if spec is None or (spec.origin in (None, str(self.file)) and _is_installed(name)):
                continue
            names.add(name)
        return names

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Finds one of the game's own modules, as a member of `sys.meta_path`."""
        if _top(name) in self._names:
            spec = PathFinder.find_spec(name, path or [*self._path, *self._added_path()])
        elif path is None and (spec := PathFinder.find_spec(name, self._added_path())) and spec.origin:
            self._names.add(name)
        else:
            return None
        if spec is None:
            return None
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FreshLoader(name, spec.loader.path)
            self.sources.append(Path(spec.loader.path))
        if spec.submodule_search_locations is not None:  # as a list, they no longer follow sys.path
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        self._imported.add(name)
        return spec

    def _added_path(self) -> list[str]:
        return [folder for folder in sys.path if folder not in self._outer_path]

    def __enter__(self) -> None:
        _ONE_AT_A_TIME.acquire()
        self._depth += 1
        if self._depth > 1:
            return
        self._set_aside = {}
        if clashing := self._names & sys.modules.keys():
            self._set_aside = {name: sys.modules.pop(name) for name in list(sys.modules) if _top(name) in clashing}
        sys.modules.update(self._modules)
        self._outer_path, self._outer_folder = list(sys.path), GameFolder.running
        sys.path += self._path[1:]
        sys.meta_path.insert(0, self)
        GameFolder.running = self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            GameFolder.running = self._outer_folder
            sys.meta_path.remove(self)
            if sys.path != self._outer_path:
                self._path[1:], sys.path[:] = self._added_path(), self._outer_path
            self._modules = {name: sys.modules.pop(name) for name in self._imported if name in sys.modules}
            sys.modules.update(self._set_aside)
        _ONE_AT_A_TIME.release()

    def named_files(self) -> set[Path]:
        """Returns the paths that the texts in its source would be, beside the game or in the working folder."""
        texts = set()
        for source in self.sources:
            with contextlib.suppress(OSError, SyntaxError, ValueError):
                nodes = ast.walk(ast.parse(source.read_bytes()))
                texts |= {node.value for node in nodes if isinstance(node, ast.Constant)}
        names = [text for text in texts if isinstance(text, str) and text.isprintable() and os.extsep in text[1:]]
        return {folder / name for name in names for folder in (self.file.parent, Path.cwd())}
