"""Loads a game from a `.py` file. This is the only place where plygraph runs a file as code."""

import ast
import contextlib
import hashlib
import inspect
import numbers
import re
import runpy
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from plygraph.games import limits
from plygraph.games.python.checked_rules import Program, program_of, users_code
from plygraph.games.python.imports import GameFolder
from plygraph.games.python.rules import Rules
from plygraph.games.variants import sweep
from plygraph.support.errors import VariantError, quote, suggest
from plygraph.support.markup import printable
from plygraph.support.phrases import listed

_MODULE = "users_game"  # in place of "__main__", so that the file's own trial runs are left out


class NoRulesError(VariantError):
    """The file is sound Python, but no game."""


class _ArgumentLoader(yaml.SafeLoader):
    """Reads numbers as decimal. YAML 1.1 takes 010 for 8, and 1:30 for 90."""

    def construct_number(self, node: yaml.ScalarNode) -> Any:
        for read in (int, float, ast.literal_eval):
            with contextlib.suppress(ValueError, SyntaxError):
                return read(node.value)
        return node.value if ":" in node.value else self.construct_yaml_float(node)  # such as .inf


_ArgumentLoader.add_constructor("tag:yaml.org,2002:int", _ArgumentLoader.construct_number)
_ArgumentLoader.add_constructor("tag:yaml.org,2002:float", _ArgumentLoader.construct_number)
_ArgumentLoader.add_implicit_resolver("tag:yaml.org,2002:int", re.compile(r"[-+]?[0-9]+$"), list("-+0123456789"))


def _game_class(path: Path, members: Iterable[Any]) -> type[Rules]:
    """Returns the file's one subclass of Rules. One that is only a base of another does not count."""
    classes = [member for member in members if isinstance(member, type)]
    own = {kind for kind in classes if issubclass(kind, Rules) and kind.__module__ == _MODULE}
    games = [kind for kind in own if not any(kind in other.__mro__[1:] for other in own)]
    if not games:
        raise NoRulesError(f"{path} defines no game.", "It needs one class that derives from plygraph.Rules.")
    if len(games) > 1:
        names = listed(sorted(kind.__name__ for kind in games))
        raise VariantError(f"{path} defines several games: {names}.", "Give each a file of its own.")
    return games[0]


def _literal(text: str) -> Any:
    """Returns the value that a text spells in Python, or else in YAML, or else the text itself.

    Lists become tuples, so that they can be parts of a position.
    """

    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value

    def as_yaml(text: str) -> Any:
        return yaml.load(text, _ArgumentLoader)

    for read in (ast.literal_eval, as_yaml):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, yaml.YAMLError):
            return frozen(read(text.strip()))
    return text


def _argument(key: str, text: str, default: Any) -> Any:
    """Returns the value of one --set.

    The parameter's default says what is meant: 010 may be a text, and 5 a list of one.
    """
    value = _literal(text)
    if isinstance(default, str):
        is_quoted = text.strip()[:1] in "'\""
        return value if isinstance(value, str) and is_quoted else text
    if isinstance(default, list | tuple) and not isinstance(value, tuple | None):
        value = _literal(text.replace("(", "[").replace(")", "]"))  # Python has no (010, 3), but YAML has [010, 3]
        if not isinstance(value, tuple):
            value = tuple(map(_literal, text.replace(",", " ").split()))
    for kind, wanted in ((bool, "true or false"), (numbers.Number, "a number")):
        if isinstance(default, kind) and not isinstance(value, numbers.Number | None):
            raise VariantError(f"--set {key}: {quote(text)} is not {wanted}.")
    return value


def _typed_settings(assignments: Iterable[str], known: list[str], takes_any: bool) -> dict[str, str]:
    """Returns the text of each KEY=VALUE by its key. A key must be `known`, unless the class takes any."""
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
    """Runs a file, and returns the game that it defines.

    `assignments` are those of --set: arguments of the class, and `depth`.
    """
    path.stat()  # so that a missing file is not blamed on its code
    folder = GameFolder(path)
    with users_code(f"{path} could not be loaded"), folder:
        members = runpy.run_path(str(path), run_name=_MODULE)
    kind = _game_class(path, members.values())
    parameters = inspect.signature(kind).parameters.values()
    defaults = {p.name: p.default for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters)
    typed = _typed_settings(assignments, [*defaults, "depth"], takes_any)
    arguments = {key: _argument(key, text, defaults.get(key)) for key, text in typed.items()}
    changes = [f"{key}={sweep.joined(value)}" for key, value in arguments.items()]
    depth = None if "depth" in defaults else arguments.pop("depth", None)  # a class may have a `depth` of its own
    if missing := [key for key in defaults if defaults[key] is inspect.Parameter.empty and key not in arguments]:
        raise VariantError(f"{path}: {kind.__name__} needs {listed(missing)}.", f"Give --set {missing[0]}=VALUE.")
    with users_code(f"{path}: {kind.__name__} could not be made"), folder:
        rules = kind(**arguments)
    code = hashlib.sha256(b"\0".join(file.read_bytes() for file in folder.sources)).hexdigest()
    with folder:  # its title may be a property
        program = program_of(rules, path.stem, depth=depth, arguments=typed, code=code, folder=folder)
    if not changes:
        return program
    title = printable(f"{program.title} ({', '.join(changes)})")[: limits.TITLE_LENGTH]
    return replace(program, name=printable("__".join([program.name, *changes])), title=title)
