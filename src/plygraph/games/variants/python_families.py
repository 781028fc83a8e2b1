"""A family of games in Python: one class, some of whose arguments are swept."""

import itertools
import json
import math
import numbers
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from plygraph.games.python.checked_rules import Program, words_of
from plygraph.games.variants import sweep
from plygraph.games.variants.python_files import GameClass, labelled, load_class, one_game, read_argument
from plygraph.games.variants.values import items
from plygraph.support.errors import VariantError


@dataclass(frozen=True, eq=False)
class PythonFamily:
    """It answers what a variant's Definition does, where that has a sweep."""

    games: GameClass
    name: str
    title: str
    typed: Mapping[str, str]  # the arguments of --set, which every member has
    choices: Mapping[str, list[Any]]  # the values of each argument that is swept

    def members(self) -> Iterator["PythonMember"]:
        combinations = itertools.product(*self.choices.values())
        return (PythonMember(self, dict(zip(self.choices, values, strict=True))) for values in combinations)

    def renamed(self, name: str) -> "PythonFamily":
        return replace(self, name=name, title=name)

    def as_one_game(self) -> VariantError:
        """Returns the refusal of whatever takes only one game."""
        sets = " ".join(f"--set {key}=VALUE" for key in self.choices)
        return VariantError(
            f"{self.name} is a family of games, not one; use 'plygraph compare'.", f"For one of them, give {sets}."
        )


@dataclass(frozen=True, eq=False)
class PythonMember:
    """One game of a family. Making it can fail, and that is the member's own result."""

    family: PythonFamily
    values: Mapping[str, Any]

    @property
    def name(self) -> str:
        return labelled(self.family.name, self.family.title, self.values)[0]

    @property
    def title(self) -> str:
        return labelled(self.family.name, self.family.title, self.values)[1]

    @property
    def cells(self) -> dict[str, Any]:
        """Returns the swept values for a table: a number or a flag as it is, and anything else as one word."""
        return {
            key: value if isinstance(value, int | float | None) else sweep.joined(value)
            for key, value in self.values.items()
        }

    def as_json(self) -> str:
        arguments = {**self.family.typed, **{key: repr(value) for key, value in self.values.items()}}
        return json.dumps({"name": self.name, "title": self.title, "arguments": arguments}, ensure_ascii=False)

    def game(self) -> Program:
        """Returns its game. A file is run afresh for each member, so that none can leave a trace on the next."""
        games = self.family.games
        program = (load_class(games.file) if games.file else games).program(self.family.typed, self.values)
        return replace(program, name=self.name, title=self.title)


def _values(key: str, given: Any, default: Any) -> list[Any]:
    """Returns the distinct values that an argument takes."""
    if sweep.is_range(given):
        given = [sweep.Typed(value) for value in sweep.in_range(given)]
    elif isinstance(given, Mapping) or not isinstance(given, Iterable | numbers.Number) or isinstance(given, str):
        raise VariantError(f"sweep: give the values of {key} as a list, or as a range such as '1..30'.")
    elif isinstance(given, Iterator):
        given = list(given)
    values = []
    for value in items(given):
        if isinstance(value, sweep.Typed):
            values.append(read_argument(key, str(value), default, "--sweep"))
        else:
            values.append(value.item() if isinstance(value, np.generic) else value)
    if not values:
        raise VariantError(f"sweep: {key} has no values; give at least one.")
    return list({repr(value): value for value in values}.values())


def game_or_family(games: GameClass, assignments: Iterable[str], swept: Mapping[str, Any]) -> Program | PythonFamily:
    """Returns a family if the class has a `sweep` or is given one, and otherwise one game. What is set is not swept."""
    typed, own = games.typed_settings(assignments), getattr(games.kind, "sweep", None)
    asked = {games.parameter(str(key), "sweep"): values for key, values in swept.items()}
    if both := sorted(asked.keys() & typed.keys()):
        raise VariantError(f"{both[0]} is given to both --set and --sweep. Keep one.")
    of_class = {games.parameter(str(key), "sweep"): own[key] for key in own} if isinstance(own, dict) else {}
    given = {key: values for key, values in (of_class | asked).items() if key not in typed}
    if not given:
        return one_game(games, typed)
    choices = {key: _values(key, values, games.defaults.get(key)) for key, values in given.items()}
    sweep.check_size(math.prod(map(len, choices.values())))
    games.check_given([*typed, *choices])
    name, title, _ = words_of(games.kind, games.stem)
    return PythonFamily(games, *labelled(name, title, games.arguments(typed)), typed, choices)
