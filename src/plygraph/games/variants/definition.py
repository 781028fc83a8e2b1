"""A variant as it was written, and the game or the family of games that it defines."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from plygraph.games.board_game import BoardGame
from plygraph.games.variants import sweep
from plygraph.games.variants.assemble import assemble
from plygraph.games.variants.files import Origin, read_file, read_value
from plygraph.games.variants.keys import KEY_READERS, LINE_KEYS
from plygraph.games.variants.layers import (
    EDIT_KEYS,
    OWN_LINE_KEYS,
    WORD_KEYS,
    Layer,
    ResolvedKeys,
    Setting,
    locate,
    overlay,
    resolve,
    tidy,
)
from plygraph.games.variants.lines import ExactLines
from plygraph.games.variants.titles import titled
from plygraph.games.variants.values import choose, items
from plygraph.support.errors import VariantError, quote
from plygraph.support.markup import printable

_LIST_KEYS = ("holes", "banned_openings", *EDIT_KEYS, *OWN_LINE_KEYS)
_LONGEST_LABEL = 30  # a name that is made from keys leaves out a value that is longer than this


@dataclass(frozen=True, eq=False)
class Definition:
    """A variant as it was written: its own keys, where to look for its base, and any overrides."""

    name: str
    layer: Layer
    folder: Path = Path()
    file: Path | None = None
    overrides: Layer | None = None

    def _own_setting(self, key: str) -> Setting | None:
        """Returns a key's override, or else what the variant itself says. Its base is not asked."""
        return (self.overrides or {}).get(key) or self.layer.get(key)

    @property
    def sweep(self) -> Setting | None:
        setting = self._own_setting("sweep")
        return setting if setting and setting.value else None

    @property
    def title(self) -> str:
        own = self._own_setting("title")
        return (own and own.value) or self.name

    @property
    def inherited(self) -> ResolvedKeys:
        """Returns the keys that it has from its base."""
        base = {key: setting for key, setting in self.layer.items() if key == "base"}
        return resolve(base, self.folder, (self.file.resolve(),) if self.file else ())

    @property
    def named_files(self) -> list[Path]:
        """Returns the meshes that it takes its tiles from: by its own keys, through its base, or in its sweep."""
        settings = list({**self.inherited.settings, **self.layer}.values())
        if self.sweep and "tiles" in self.sweep.value:
            settings += [Setting("tiles", value, self.sweep.origin) for value in items(self.sweep.value["tiles"])]
        return [file for setting in settings if (file := setting.named_file)]

    @cached_property
    def game(self) -> BoardGame:
        return self.assembled()

    def assembled(self, needs_lines: bool = True) -> BoardGame:
        """Returns the game.

        Without `needs_lines`, it allows a board with no lines, which is no game but can be drawn.
        """
        if self.sweep:
            raise self.sweep.error("this is a family of variants, not one; use 'plygraph compare'.")
        trail = (self.file.resolve(),) if self.file else ()
        spec = resolve(self.layer, self.folder, trail)
        spec = overlay(spec, self.overrides or {})
        words = {"title": Setting("title", self.title, Origin())}
        # A description is of the rules as they were written, so a change of rules ends it.
        if "description" in self.layer and set(self.overrides or ()) <= {"title", "symmetry"}:
            words["description"] = self.layer["description"]
        spec = ResolvedKeys({**spec.settings, **words}, spec.edits)
        return assemble(self.name, spec, Origin(str(self.file or "")), needs_lines)

    def members(self) -> Iterator["Member"]:
        """Yields each variant of the family. The definition must have a sweep."""
        assert self.sweep is not None
        return (Member(self, values) for values in sweep.combinations(self.sweep))

    def labelled(self, labels: Mapping[str, str]) -> "Definition":
        """Returns the same variant, with these changes shown in its name and title."""
        changes = [f"{key}={label}" for key, label in labels.items()]
        if not changes:
            return self
        title = Setting("title", titled(self.title, labels), Origin())
        return replace(self, name=printable("__".join([self.name, *changes])), layer={**self.layer, "title": title})

    def overridden(self, assignments: Iterable[str]) -> "Definition":
        """Returns the variant with --set KEY=VALUE options applied. Of two for one key, the later counts."""
        values = {}
        for assignment in assignments:
            written, equals, value = assignment.partition("=")
            if not equals:
                raise VariantError(f"--set {quote(assignment)}: write KEY=VALUE, such as k=3.")
            key = choose(written, KEY_READERS, "--set key")
            if key == "base":
                raise VariantError("--set base: name that base as the variant instead.")
            if key not in WORD_KEYS:
                sweep.refuse_range(key, value)
            values[key] = _typed_value(key, value, "--set")
        if not values:
            return self
        overrides = tidy((key, value, Origin("--set")) for key, value in values.items())
        shown = {key: sweep.label(key, value) for key, value in values.items() if key not in WORD_KEYS}
        named = self.labelled(shown)
        if self.sweep:  # a key that is set is no longer swept
            rest = {key: choices for key, choices in self.sweep.value.items() if key not in values}
            named = replace(named, layer={**named.layer, "sweep": replace(self.sweep, value=rest or None)})
        return replace(named, overrides=overrides)

    def swept(self, choices: Mapping[str, Any]) -> "Definition":
        """Returns the family in which these keys take these values, as well as any that are swept already."""
        values = dict(self.sweep.value) if self.sweep else {}
        for written, given in choices.items():
            key = choose(str(written), KEY_READERS, "key to sweep")
            if key in (self.overrides or ()):
                raise VariantError(f"{key} is given to both --set and --sweep. Keep one.")
            values[key] = given
            if isinstance(given, list) and all(isinstance(each, sweep.Typed) for each in given):
                read = [_typed_value(key, str(each), "--sweep") for each in given]
                is_generator = len(read) == 1 and isinstance(read[0], Mapping)
                values[key] = read[0] if is_generator else read
        layer = {**self.layer, **tidy([("sweep", values, self.sweep.origin if self.sweep else Origin())])}
        overrides = {key: setting for key, setting in (self.overrides or {}).items() if key != "sweep"}
        return replace(self, layer=layer, overrides=overrides or None)

    def renamed(self, name: str) -> "Definition":
        """Returns the same variant, with this as its name and its title."""
        return replace(self, name=name, layer={**self.layer, "title": Setting("title", name, Origin())})


@dataclass(frozen=True, eq=False)
class Member:
    """One variant of a family. Making its game can fail, and that is the member's own result."""

    family: Definition
    values: Mapping[str, Any]

    @cached_property
    def labels(self) -> dict[str, str]:
        return {key: sweep.label(key, value) for key, value in self.values.items()}

    @property
    def name(self) -> str:
        return self.family.labelled(self.labels).name

    @property
    def title(self) -> str:
        return self.family.labelled(self.labels).title

    @property
    def cells(self) -> dict[str, Any]:
        """Returns the swept values for a table: a number or a flag as it is, anything else as its label."""
        values = {key: sweep.plain_value(key, value) for key, value in self.values.items()}
        return {key: value if isinstance(value, int | None) else self.labels[key] for key, value in values.items()}

    def as_json(self) -> str:
        """Returns the keys as they were written, for a member that has no game to take them from."""
        settings = {**self.family.layer, **(self.family.overrides or {})}
        written = {key: setting.value for key, setting in settings.items()}
        chosen = {key: sweep.plain_value(key, value) for key, value in self.values.items()}
        keys = {**written, **chosen, "name": self.name, "title": self.title}
        keys.pop("sweep", None)
        return json.dumps(keys, ensure_ascii=False, default=str)

    def game(self) -> BoardGame:
        assert self.family.sweep is not None
        chosen = tidy((key, value, self.family.sweep.origin) for key, value in self.values.items())
        named = self.family.labelled(self.labels)
        # A swept key takes the place of the file's own, and of one given with --set.
        layer = {key: setting for key, setting in {**named.layer, **chosen}.items() if key != "sweep"}
        overrides = {key: setting for key, setting in (named.overrides or {}).items() if key not in (*chosen, "sweep")}
        return replace(named, layer=layer, overrides=overrides).game


def _typed_value(key: str, typed: str, option: str) -> Any:
    return read_value(_as_a_list(typed) if key in _LIST_KEYS else typed, f"{option} {key}")


def _as_a_list(typed: str) -> str:
    """Returns YAML for a list that is spelled as in a variant's name: none, or 1+5. Other text is left as it is.

    So a cell that is itself called none or 1+5 needs brackets.
    """
    if typed == "none":
        return "[]"
    if re.fullmatch(r"[0-9-]+(\+[0-9-]+)+", typed):
        return f"[{typed.replace('+', ', ')}]"
    return typed


def from_file(path: Path) -> Definition:
    """Reads a variant file, whose stem is the variant's name."""
    return Definition(printable(path.stem), tidy(read_file(path)), path.parent, path)


def file_of(reference: str | os.PathLike[str]) -> Path:
    """Returns the file that a catalog name or a path means."""
    return locate(reference, Path()) if isinstance(reference, str) else Path(reference)


def from_reference(reference: str | os.PathLike[str]) -> Definition:
    """Reads the variant with this catalog name or path. It must not be a game in Python."""
    return from_file(file_of(reference))


def from_keys(keys: Mapping[str, Any], stored: bool = False) -> Definition:
    """Returns the variant that keyword arguments define. Without a `name`, it is named after its base and keys."""
    layer = tidy((key, value, Origin(stored=stored)) for key, value in keys.items() if key != "name")
    if keys.get("name") is not None:
        return Definition(printable(str(keys["name"])), layer)
    base = layer["base"].value if "base" in layer else None
    parts = [Path(base).stem] if base else []
    for key, setting in layer.items():
        if key not in ("base", *WORD_KEYS):
            label = sweep.label(key, setting.value)
            parts.append(key if len(label) > _LONGEST_LABEL else f"{key}={label}")
    return Definition(printable("__".join(parts)) or "variant", layer)


def from_stored(keys: Mapping[str, Any]) -> Definition:
    """Returns the variant whose keys plygraph wrote down, in this release or an earlier one."""
    lines = {key: ExactLines(value) for key, value in keys.items() if key in LINE_KEYS and not isinstance(value, str)}
    return from_keys({**keys, **lines}, stored=True)
