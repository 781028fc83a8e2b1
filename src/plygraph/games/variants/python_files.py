"""Loads a game from a `.py` file. This is the only place where plygraph runs a file as code."""

import ast
import contextlib
import hashlib
import inspect
import numbers
import re
import runpy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from plygraph.games.python.checked_rules import Program, program_of, users_code
from plygraph.games.python.imports import GameFolder
from plygraph.games.python.rules import Rules
from plygraph.games.variants import sweep
from plygraph.games.variants.titles import titled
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


def read_argument(key: str, text: str, default: Any, option: str = "--set") -> Any:
    """Returns the value of one --set, or one of those of --sweep.

    The parameter's default says what is meant: 010 may be a text, and 5 a list of one.
    """
    value = _literal(text)
    if isinstance(default, str):
        is_quoted = text.strip()[:1] in "'\""
        return value if isinstance(value, str) and is_quoted else text
    sweep.refuse_range(key, text)
    if option == "--sweep" and re.search(r"\d\.\.\d|\bsubsets\s*:", text):
        advice = "A game in Python takes no subsets, and no range within a value. List each value in full."
        raise VariantError(f"--sweep {key}: can't read {quote(text)}.", advice)
    if isinstance(default, list | tuple) and re.fullmatch(r"[0-9]+(x[0-9]+)+", text.strip()) and isinstance(value, str):
        return tuple(map(int, text.split("x")))  # a grid, such as 2x3
    if isinstance(default, list | tuple) and not isinstance(value, tuple | None):
        value = _literal(text.replace("(", "[").replace(")", "]"))  # Python has no (010, 3), but YAML has [010, 3]
        if not isinstance(value, tuple):
            value = tuple(map(_literal, text.replace(",", " ").split()))
    for kind, wanted in ((bool, "true or false"), (numbers.Number, "a number")):
        if isinstance(default, kind) and not isinstance(value, numbers.Number | None):
            raise VariantError(f"{option} {key}: {quote(text)} is not {wanted}.", sweep.advice_on(key, text))
    return value


@dataclass(frozen=True, eq=False)
class GameClass:
    """A class of Rules, from which games are made by giving it arguments."""

    kind: type[Rules]
    file: Path | None = None
    folder: GameFolder | contextlib.nullcontext[None] = field(default_factory=contextlib.nullcontext)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles it as its file, which another process then runs for itself."""
        return load_class, (self.file,)

    @property
    def stem(self) -> str | None:
        return self.file.stem if self.file else None

    @property
    def code(self) -> str:
        """A hash of its file and of the modules beside it that it imports, or "" if it has no file."""
        if not isinstance(self.folder, GameFolder):
            return ""
        return hashlib.sha256(b"\0".join(file.read_bytes() for file in self.folder.sources)).hexdigest()

    @property
    def defaults(self) -> dict[str, Any]:
        """The default of each of its constructor's parameters, by name."""
        parameters = inspect.signature(self.kind).parameters.values()
        return {p.name: p.default for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}

    def parameter(self, written: str, option: str) -> str:
        """Returns the name of the parameter that is meant, or raises VariantError if there is none."""
        key, known = written.strip().replace("-", "_"), [*self.defaults, "depth"]
        takes_any = any(p.kind is p.VAR_KEYWORD for p in inspect.signature(self.kind).parameters.values())
        if key not in known and not takes_any:
            raise VariantError(f"{option}: this game has no argument {quote(written)}. {suggest(key, known)}")
        return key

    def typed_settings(self, assignments: Iterable[str]) -> dict[str, str]:
        """Returns the text of each KEY=VALUE of --set, by its key."""
        settings = {}
        for assignment in assignments:
            written, equals, text = assignment.partition("=")
            if not equals or not text.strip():
                raise VariantError(f"--set {quote(assignment)}: write KEY=VALUE, such as depth=3.")
            settings[self.parameter(written, "--set")] = text
        return settings

    def arguments(self, typed: Mapping[str, str]) -> dict[str, Any]:
        """Returns the values that the texts of --set spell."""
        return {key: read_argument(key, text, self.defaults.get(key)) for key, text in typed.items()}

    def check_given(self, keys: Iterable[str]) -> None:
        """Raises VariantError if the constructor needs an argument besides these."""
        given, where = set(keys), f"{self.file}: " if self.file else ""
        missing = [key for key, value in self.defaults.items() if value is inspect.Parameter.empty and key not in given]
        if missing:
            advice = f"Give --set {missing[0]}=VALUE." if self.file else "Sweep it, or give it a default."
            raise VariantError(f"{where}{self.kind.__name__} needs {listed(missing)}.", advice)

    def program(self, typed: Mapping[str, str], swept: Mapping[str, Any]) -> Program:
        """Returns the game that has the arguments of --set, and the values of a member of a sweep."""
        arguments = self.arguments(typed) | dict(swept)
        self.check_given(arguments)
        depth = None if "depth" in self.defaults else arguments.pop("depth", None)  # a class may have its own
        where = f"{self.file}: " if self.file else ""
        with users_code(f"{where}{self.kind.__name__} could not be made"), self.folder:
            rules = self.kind(**arguments)
        written = {**typed, **{key: repr(value) for key, value in swept.items()}}
        with self.folder:  # its title may be a property
            return program_of(rules, self.stem, depth=depth, arguments=written, code=self.code, folder=self.folder)


def labelled(name: str, title: str, arguments: Mapping[str, Any]) -> tuple[str, str]:
    """Returns a name and a title that show these arguments."""
    labels = {key: sweep.joined(value) for key, value in arguments.items()}
    if not labels:
        return name, title
    changes = (f"{key}={label}" for key, label in labels.items())
    return printable("__".join([name, *changes])), titled(title, labels, are_keys=False)


def load_class(path: Path) -> GameClass:
    """Runs a file, and returns the class of games that it defines."""
    path.stat()  # so that a missing file is not blamed on its code
    folder = GameFolder(path)
    with users_code(f"{path} could not be loaded"), folder:
        members = runpy.run_path(str(path), run_name=_MODULE)
    return GameClass(_game_class(path, members.values()), path, folder)


def one_game(games: GameClass, typed: Mapping[str, str]) -> Program:
    """Returns the game that has the arguments of --set, which its name then shows."""
    program = games.program(typed, {})
    name, title = labelled(program.name, program.title, games.arguments(typed))
    return replace(program, name=name, title=title)


def load_program(path: Path) -> Program:
    """Runs a file, and returns its game with the default arguments."""
    return one_game(load_class(path), {})
