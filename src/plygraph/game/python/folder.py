"""Gives each game's file its own folder to import from.

Python keeps one table of modules for a whole process, so two games that each import a `settings.py` would share the
first. Here a game's modules are in that table only while its code runs, and any others of the same names are set aside.
"""

import builtins
import importlib
import sys
import threading
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

_ONE_AT_A_TIME = threading.RLock()


class _FreshLoader(SourceFileLoader):
    """Compiles a module from its source. Cached bytecode would miss an edit that kept its size and its second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def _top(module: str) -> str:
    return module.partition(".")[0]


def _is_provided(name: str, path: list[str]) -> bool:
    """Tells whether the standard library, or a module on this path, has the name."""
    spec = PathFinder.find_spec(name, path)
    return name in sys.stdlib_module_names or bool(spec and spec.origin)


class GameFolder:
    """A context in which a game's code runs. It may be entered again from within.

    The game's own modules are those in its folder, and in any folder that it adds to `sys.path`.
    """

    running: "GameFolder | None" = None

    def __init__(self, file: Path) -> None:
        self.file = file.resolve()
        self.sources = [self.file]  # of the game, and of the modules that it has imported so far
        self._inserted: list[str] = []  # the folders that it has put before the libraries
        self._appended: list[str] = []  # and those that it has put after them
        self._modules: dict[str, ModuleType] = {}
        self._imported: set[str] = set()
        self._depth = 0
        self._outer_path, self._seen_path = list(sys.path), list(sys.path)
        importlib.invalidate_caches()  # a module may have been written a moment ago
        self._names = self._module_names()

    @property
    def _path(self) -> list[str]:
        return [*self._inserted, str(self.file.parent), *self._appended]

    def _module_names(self) -> set[str]:
        """Returns the names that its folders provide. As in Python, a folder without __init__.py yields to a library
        of its name. So does the game's own file, so that chess.py can import the library chess."""
        names = set()
        for folder in self._path:
            for name in {_top(entry.name) for entry in Path(folder).glob("*")} - {"plygraph", "__main__"}:
                if not name.isidentifier() or (spec := PathFinder.find_spec(name, [folder])) is None:
                    continue
                yields = folder in self._appended or spec.origin in (None, str(self.file))
                if not (yields and _is_provided(name, self._outer_path)):
                    names.add(name)
        return names

    def _set_others_aside(self) -> None:
        if clashing := (self._names & sys.modules.keys()) - self._imported:
            self._set_aside |= {name: sys.modules.pop(name) for name in list(sys.modules) if _top(name) in clashing}

    def _follow_the_path(self) -> None:
        """Takes in any folders that the game has just added to `sys.path`."""
        if sys.path == self._seen_path:
            return
        self._seen_path = list(sys.path)
        last = max((place for place, folder in enumerate(sys.path) if folder in self._outer_path), default=-1)
        self._inserted = [str(folder) for folder in sys.path[: last + 1] if folder not in self._outer_path]
        self._appended = [str(folder) for folder in sys.path[last + 1 :]]
        self._names |= self._module_names()
        self._set_others_aside()

    def _import(self, *arguments: Any, **options: Any) -> ModuleType:
        """Stands in for `__import__`, since Python asks no finder about a module that is already in its table."""
        self._follow_the_path()
        return self._outer_import(*arguments, **options)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Finds one of the game's own modules, as a member of `sys.meta_path`."""
        self._follow_the_path()
        if _top(name) not in self._names or (spec := PathFinder.find_spec(name, path or self._path)) is None:
            return None
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FreshLoader(name, spec.loader.path)
            self.sources.append(Path(spec.loader.path))
        if spec.submodule_search_locations is not None:  # as a list, they no longer follow sys.path
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        self._imported.add(name)
        return spec

    def __enter__(self) -> None:
        _ONE_AT_A_TIME.acquire()
        self._depth += 1
        if self._depth > 1:
            return
        self._set_aside: dict[str, ModuleType] = {}
        self._imported.clear()
        self._set_others_aside()
        self._imported.update(self._modules)
        sys.modules.update(self._modules)
        self._outer_path, self._outer_folder = list(sys.path), GameFolder.running
        self._seen_path = sys.path[:] = [*self._inserted, *self._outer_path, *self._appended]
        self._outer_import: Callable[..., ModuleType] = builtins.__import__
        builtins.__import__, GameFolder.running = self._import, self
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._follow_the_path()
            sys.meta_path.remove(self)
            builtins.__import__, GameFolder.running = self._outer_import, self._outer_folder
            sys.path[:] = self._outer_path
            self._modules = {name: sys.modules.pop(name) for name in self._imported if name in sys.modules}
            sys.modules.update(self._set_aside)
        _ONE_AT_A_TIME.release()
