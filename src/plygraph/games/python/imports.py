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


def _top_package(module: str) -> str:
    return module.partition(".")[0]


def _is_provided(name: str, path: list[str]) -> bool:
    """Tells whether the standard library, or a module on this path, has the name."""
    spec = PathFinder.find_spec(name, path)
    return name in sys.stdlib_module_names or bool(spec and spec.origin)


class GameFolder:
    """A context in which a game's code runs. It may be entered again from within.

    The game's own modules are those in its folder, and in any folder that it adds to `sys.path`.
    """

    running: "GameFolder | None" = None  # the folder of the game whose code is running now

    def __init__(self, file: Path) -> None:
        self.file = file.resolve()
        self.sources = [self.file]  # of the game, and of the modules that it has imported so far
        self._inserted: list[str] = []  # the folders that it has put before the libraries
        self._appended: list[str] = []  # and those that it has put after them
        self._modules: dict[str, ModuleType] = {}  # its own, kept here while its code is not running
        self._imported: set[str] = set()  # the names under which its own are in sys.modules
        self._depth = 0  # how many times the context has been entered and not yet left
        self._outer_path = list(sys.path)  # as it is outside the context
        self._seen_path = list(sys.path)  # as it was when it was last looked at
        importlib.invalidate_caches()  # a module may have been written a moment ago
        self._names = self._module_names()

    @property
    def _path(self) -> list[str]:
        return [*self._inserted, str(self.file.parent), *self._appended]

    def _module_names(self) -> set[str]:
        """Returns the names of the modules that its folders provide.

        As in Python, a folder without __init__.py gives way to a library of its name. So does the game's own file, so
        that chess.py can import the library chess.
        """
        names = set()
        for folder in self._path:
            for name in {_top_package(entry.name) for entry in Path(folder).glob("*")} - {"plygraph", "__main__"}:
                if not name.isidentifier() or (spec := PathFinder.find_spec(name, [folder])) is None:
                    continue
                gives_way = folder in self._appended or spec.origin in (None, str(self.file))
                if not (gives_way and _is_provided(name, self._outer_path)):
                    names.add(name)
        return names

    def _set_others_aside(self) -> None:
        """Takes out of `sys.modules` any modules that have the names of the game's own, with their submodules."""
        if clashing := (self._names & sys.modules.keys()) - self._imported:
            for name in list(sys.modules):
                if _top_package(name) in clashing:
                    self._set_aside[name] = sys.modules.pop(name)

    def _notice_new_folders(self) -> None:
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
        self._notice_new_folders()
        return self._outer_import(*arguments, **options)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Finds one of the game's own modules, as a member of `sys.meta_path`."""
        self._notice_new_folders()
        if _top_package(name) not in self._names or (spec := PathFinder.find_spec(name, path or self._path)) is None:
            return None
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FreshLoader(name, spec.loader.path)
            self.sources.append(Path(spec.loader.path))
        if spec.submodule_search_locations is not None:  # as a list, they no longer follow sys.path
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        self._imported.add(name)
        return spec

    def __enter__(self) -> None:
        """Puts the game's modules and folders in place, and watches what it imports."""
        _ONE_AT_A_TIME.acquire()
        self._depth += 1
        if self._depth > 1:
            return
        self._set_aside: dict[str, ModuleType] = {}
        self._imported.clear()
        self._set_others_aside()
        self._imported.update(self._modules)
        sys.modules.update(self._modules)

        self._outer_path = list(sys.path)
        self._outer_folder = GameFolder.running
        self._outer_import: Callable[..., ModuleType] = builtins.__import__
        self._seen_path = [*self._inserted, *self._outer_path, *self._appended]
        sys.path[:] = self._seen_path
        builtins.__import__, GameFolder.running = self._import, self
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        """Takes the game's modules out of `sys.modules`, and puts back all that was there before."""
        self._depth -= 1
        if not self._depth:
            self._notice_new_folders()
            sys.meta_path.remove(self)
            builtins.__import__, GameFolder.running = self._outer_import, self._outer_folder
            sys.path[:] = self._outer_path
            self._modules = {name: sys.modules.pop(name) for name in self._imported if name in sys.modules}
            sys.modules.update(self._set_aside)
        _ONE_AT_A_TIME.release()
