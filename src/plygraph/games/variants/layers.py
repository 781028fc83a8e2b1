"""Finds variant files and lays each over its `base`, giving one set of keys that remember their origin."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from plygraph.games import limits
from plygraph.games.joins import JOIN_KEYS
from plygraph.games.pieces.movement import WAYS
from plygraph.games.variants.files import SUFFIXES, Entry, Origin, read_file
from plygraph.games.variants.keys import KEY_READERS, LINE_KEYS
from plygraph.games.variants.values import EMPTY_VALUE, choose, is_empty, is_null, loose_spelling
from plygraph.support.errors import VariantError, quote, suggest, warn
from plygraph.support.files import package_folder
from plygraph.support.phrases import listed

CATALOG = package_folder("catalog")
_LATER_NAMES = (
    *("hex", "y", "football", "hyperbolic-football", "kagome", "cube-surface", "penrose"),
    *("kayles", "dawsons-chess", "chomp", "wythoff", "dots-and-boxes"),
)
BOARD_KEYS = ("grid", "tiling", "hexagons", "tiles", "graph", "lines")
OWN_LINE_KEYS = ("x_lines", "o_lines")
EDIT_KEYS = ("add_lines", "add_symmetric_lines", "remove_lines")
# What survives a change of board: the keys that neither shape the board nor name its cells.
_RULE_KEYS = ("turns", "goal", "marks", "pieces", "moving", "depth", "symmetry")
WORD_KEYS = ("title", "description", "sweep")  # they belong to one file, and no other inherits them
_OUT_OF_REACH = "No variant describes such a game: see 'Games that are out of reach' in docs/variants.md."
_IN_PYTHON = "Such a game is out of reach of a variant file, but takes a few lines of Python: see docs/python-games.md."
_HINTS = {
    "name": "A file's name is its stem; use 'title'.",
    "diagonal": "For no diagonals, write 'directions: sides'.",
    "diagonals": "For no diagonals, write 'directions: sides'.",
    **dict.fromkeys(("heap", "heaps", "piles", "capture", "captures"), _IN_PYTHON),
    **dict.fromkeys(("dice", "chance", "players"), _OUT_OF_REACH),
}


@dataclass(frozen=True)
class Setting:
    """One key of a variant, with its value and the place where it was written."""

    key: str
    value: Any  # tidied; None restores the default
    origin: Origin
    written: Any = None  # for lines, which are read again once the cells are known

    @property
    def named_file(self) -> Path | None:
        """The file that it names, if it is `tiles` with a path. That starts from the folder of the variant's file."""
        if self.key != "tiles" or not isinstance(self.value, str):
            return None
        written_in = Path(self.origin.source)
        return (written_in.parent if os.path.isfile(written_in) else Path()) / self.value  # noqa: PTH113

    def error(self, message: object) -> VariantError:
        """Returns an error that names this key and its place."""
        return self.origin.error(self.key, message)


Layer = Mapping[str, Setting]  # the keys from one source: a file, keyword arguments or --set


@dataclass(frozen=True)
class ResolvedKeys:
    """A variant's keys, once each layer has been laid over its base."""

    settings: Layer = field(default_factory=dict)
    edits: tuple[Setting, ...] = ()  # every one of the EDIT_KEYS, in the order that they apply

    def get(self, key: str, default: Any = None) -> Any:
        return self.settings[key].value if key in self.settings else default


def lists_lines(setting: Setting | None) -> bool:
    """Returns whether a setting lists lines or paths. `moving` may instead only name a way of moving."""
    if setting is None or setting.key not in LINE_KEYS:
        return False
    return setting.key != "moving" or setting.value not in WAYS


def board_key(settings: Layer) -> str | None:
    """Returns the one of BOARD_KEYS that gives the kind of board, or None if there is no board.

    With none of those keys, a board of lines is implied by lines for one player, by paths, or by cells with pieces.
    """
    for key in BOARD_KEYS:
        if key in settings:
            return key
    has_lines_or_paths = any(lists_lines(settings.get(key)) for key in (*OWN_LINE_KEYS, "moving"))
    has_cells_with_pieces = "cells" in settings and "pieces" in settings
    return "lines" if has_lines_or_paths or has_cells_with_pieces else None


def catalog() -> dict[str, Path]:
    """Returns the file of each ready-made game, by the game's name."""
    return {path.stem: path for path in sorted([*CATALOG.glob("*.yaml"), *CATALOG.glob("*.py")])}


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _file_in(folder: Path, reference: str) -> Path | None:
    paths = (folder / (reference + suffix) for suffix in ("", *SUFFIXES))
    return next(filter(os.path.isfile, paths), None)  # unlike Path.is_file, it allows a name that the system refuses


def locate(reference: str, folder: Path, named_by: Path | None = None) -> Path:
    """Returns the file that a catalog name or a path means. `named_by` is the file whose `base` it is, if any.

    A catalog name wins over a file of the same name, unless the catalog gained it after such a `base` could be written.
    """
    known, own = catalog(), _file_in(folder, reference)
    for name, path in known.items():
        if loose_spelling(name) != loose_spelling(reference):
            continue
        if own is None or own.resolve() in (path.resolve(), named_by):
            return path
        if named_by and name in _LATER_NAMES:
            return own
        warn(f"'{reference}' is the catalog's game. For the file of that name, write ./{own.name}")
        return path
    if own:
        return own
    if reference.lower().endswith((*SUFFIXES, ".py")) or os.sep in reference:
        raise VariantError(f"there is no file {str(folder / reference)!r}.")
    raise VariantError(f"{quote(reference)} is neither in the catalog nor a file. {suggest(reference, known)}")


def tidy(entries: Iterable[Entry]) -> Layer:
    """Returns a layer with each key in its proper spelling, and each value checked and in its plain form."""
    layer: dict[str, Setting] = {}
    for written, value, origin in entries:
        if written == "$schema":  # how a JSON file names its schema to an editor
            continue
        try:
            key = choose(written, KEY_READERS, "key")
        except VariantError as error:
            hint = _HINTS.get(loose_spelling(written))
            raise origin.error("", f"unknown key {quote(written)}. {hint}" if hint else error) from None
        if key in layer:
            raise origin.error(key, "this key is repeated; keep one.")
        if is_empty(value):
            raise origin.error(key, f"no value is given. {EMPTY_VALUE} For the default, write null.")
        try:
            layer[key] = Setting(key, None if is_null(value) else KEY_READERS[key](value), origin, value)
        except VariantError as error:
            if key not in LINE_KEYS:
                raise origin.error(key, error) from None
            layer[key] = Setting(key, value, origin, value)  # the names of the cells may yet make it clear
    return layer


def resolve(layer: Layer, folder: Path, trail: tuple[Path, ...] = ()) -> ResolvedKeys:
    """Lays a file's keys over those of its base. `trail` holds the files that led here, this one included."""
    base = layer.get("base")
    if base is None or base.value is None:
        return overlay(ResolvedKeys(), layer)
    try:
        path = locate(base.value, folder, trail[-1] if trail else None)
    except VariantError as error:
        raise base.error(error) from None
    if is_python(path):
        raise base.error(f"{quote(base.value)} is a game in Python, and a variant file never runs code.")
    if path.resolve() in trail:
        loop = " -> ".join(file.name for file in (*trail, path))
        raise base.error(f"the bases form a loop ({loop}); give one of them a board instead.")
    if len(trail) > limits.BASES:
        raise base.error(f"a chain of more than {limits.BASES} bases, the limit.")
    return overlay(resolve(tidy(read_file(path)), path.parent, (*trail, path.resolve())), layer)


def _refuse_lost_lines(under: ResolvedKeys, layer: Layer, board: Setting) -> None:
    """Refuses another kind of board if that would drop listed lines, since they are the game itself."""
    listing = [
        *(key for key, setting in under.settings.items() if lists_lines(setting) or key in JOIN_KEYS),
        *(edit.key for edit in under.edits),
    ]
    if lost := [f"'{key}'" for key in dict.fromkeys(listing) if key not in layer]:
        raise board.error(
            f"another kind of board would drop the lines that this game lists under {listed(lost)}, and so make it "
            f"a different game. List them again for the new board, or set {listed(lost)} to null."
        )


def overlay(under: ResolvedKeys, layer: Layer) -> ResolvedKeys:
    """Returns the keys of `under`, changed by one more layer. A null restores a key's default."""
    boards = [layer[key] for key in layer if key in BOARD_KEYS and layer[key].value is not None]
    if len(boards) > 1:
        raise boards[1].error(
            f"two boards: '{boards[0].key}' and '{boards[1].key}' each give one; keep one. "
            "To give a grid or a tiling more lines, use 'add_lines'."
        )
    settings = {key: setting for key, setting in under.settings.items() if key not in WORD_KEYS}
    edits = under.edits
    changes_kind_of_board = boards and board_key(settings) not in (None, boards[0].key)
    if changes_kind_of_board:
        _refuse_lost_lines(under, layer, boards[0])
        settings, edits = {key: settings[key] for key in settings if key in _RULE_KEYS}, ()
    if "shapes" in layer and layer["shapes"].value is not None:  # they take the place of runs
        settings = {key: setting for key, setting in settings.items() if key not in ("k", "directions")}
    for key in EDIT_KEYS:
        if key in layer and layer[key].value is None:
            edits = tuple(edit for edit in edits if edit.key != key)
        elif key in layer:
            edits = (*edits, layer[key])
    settings |= {key: setting for key, setting in layer.items() if key not in (*EDIT_KEYS, "base")}
    return ResolvedKeys({key: setting for key, setting in settings.items() if setting.value is not None}, edits)
