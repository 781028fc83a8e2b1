"""Loads a game from a `.py` file. This is the only place where plygraph runs a file as code."""

import ast
import contextlib
import hashlib
import inspect
import numbers
import runpy
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from plygraph.game import limits
from plygraph.game.python.base_class import Rules
from plygraph.game.python.mistakes import users_code
from plygraph.game.python.program import Program, program_of
from plygraph.text.errors import VariantError, quote, suggest
from plygraph.text.markup import printable
from plygraph.text.phrases import listed
from plygraph.variant import sweep

_MODULE = "users_game"  # in place of "__main__", so that the file's own trial runs are left out


class NoRulesError(VariantError):
    """The file is sound Python, but no game."""


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[list[Path]]:
    """Let code import its neighbours, and list those that it does. They are then forgotten, so an edit is seen."""
    known, writes_no_bytecode, neighbours = set(sys.modules), sys.dont_write_bytecode, list[Path]()
    sys.path.append(str(folder))
    sys.dont_write_bytecode = True
    try:
        yield neighbours
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writes_no_bytecode
        for name in sorted(sys.modules.keys() - known):
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if file.is_relative_to(folder) and Path(file.relative_to(folder).parts[0]).stem == name.partition(".")[0]:
                neighbours.append(file)
                del sys.modules[name]


def _game_class(path: Path, members: Iterable[Any]) -> type[Rules]:
    """One that is only a base of another does not count."""
    own = {
        each for each in members if isinstance(each, type) and issubclass(each, Rules) and each.__module__ == _MODULE
    }
    games = [kind for kind in own if not any(kind in other.__mro__[1:] for other in own)]
    if not games:
        raise NoRulesError(f"{path} defines no game.", "It needs one class that derives from plygraph.Rules.")
    if len(games) > 1:
        names = listed(sorted(kind.__name__ for kind in games))
        raise VariantError(f"{path} defines several games: {names}.", "Give each a file of its own.")
    return games[0]


def _literal(text: str) -> Any:
    """As Python or else YAML spells it. Lists become tuples, so that they can be parts of a position."""

    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value

    for read in (ast.literal_eval, yaml.safe_load):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, yaml.YAMLError):
            return frozen(read(text.strip()))
    return text


def _argument(key: str, text: str, default: Any) -> Any:
    """The parameter's default says what is meant: 010 may be a text, and 5 a list of one."""
    value = _literal(text)
    if isinstance(default, str):
        return value if isinstance(value, str) and text.strip()[:1] in "'\"" else text
    if isinstance(default, list | tuple) and not isinstance(value, tuple | None):
        value = tuple(map(_literal, text.replace(",", " ").split()))
    for kind, wanted in ((bool, "true or false"), (numbers.Number, "a number")):
        if isinstance(default, kind) and not isinstance(value, numbers.Number | None):
            raise VariantError(f"--set {key}: {quote(text)} is not {wanted}.")
    return value


def _typed_settings(assignments: Iterable[str], known: list[str], takes_any: bool) -> dict[str, str]:
    settings = {}
    for assignment in assignments:
        written, equals, text = assignment.partition("=")
        key = written.strip().replace("-", "_")
        if not equals or not text.strip():
            raise VariantError(f"--set {quote(assignment)}: write KEY=VALUE, such as depth=3.")
        if key not in known and not takes_any:
            raise VariantError(f"--set: this game has no argument {quote(written)}. {suggest(key, known)}")
        settings[key] = text
    return settings


def load_program(path: Path, assignments: Iterable[str] = ()) -> Program:
    """`assignments` are those of --set: arguments of the class, and `depth`."""
    source = path.read_bytes()
    with _importing_from(path.resolve().parent) as neighbours:
        with users_code(f"{path} could not be loaded"):
            members = runpy.run_path(str(path), run_name=_MODULE)
        kind = _game_class(path, members.values())
        parameters = inspect.signature(kind).parameters.values()
        defaults = {p.name: p.default for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
        typed = _typed_settings(assignments, [*defaults, "depth"], any(p.kind is p.VAR_KEYWORD for p in parameters))
        arguments = {key: _argument(key, text, defaults.get(key)) for key, text in typed.items()}
        changes = [f"{key}={sweep.joined(value)}" for key, value in arguments.items()]
        depth = None if "depth" in defaults else arguments.pop("depth", None)
        if missing := [key for key in defaults if defaults[key] is inspect.Parameter.empty and key not in arguments]:
            raise VariantError(f"{path}: {kind.__name__} needs {listed(missing)}.", f"Give --set {missing[0]}=VALUE.")
        with users_code(f"{path}: {kind.__name__} could not be made"):
            rules = kind(**arguments)
    code = hashlib.sha256(b"\0".join([source, *(file.read_bytes() for file in neighbours)])).hexdigest()
    program = program_of(rules, path.stem, depth=depth, arguments=typed, code=code)
    if not changes:
        return program
    title = printable(f"{program.title} ({', '.join(changes)})")[: limits.TITLE_LENGTH]
    return replace(program, name=printable("__".join([program.name, *changes])), title=title)
