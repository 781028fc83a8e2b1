"""Finds the workflow's variants and families, and decides how each variant will be solved."""

import contextlib
import glob
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from plygraph.figures.kinds import WORKFLOW_KINDS
from plygraph.games.variants import meshes
from plygraph.games.variants.definition import Definition, file_of, from_file, from_reference
from plygraph.games.variants.files import SUFFIXES
from plygraph.games.variants.layers import is_python
from plygraph.games.variants.python_families import PythonFamily, game_or_family
from plygraph.games.variants.python_files import NoRulesError, load_class
from plygraph.graphs.families import ANY_MEMORY, solver_for
from plygraph.graphs.manifest import build_id
from plygraph.graphs.stored import StoredGraph
from plygraph.papers.contents import GAMES as PAPER_GAMES
from plygraph.papers.surveys import SURVEYS
from plygraph.support.errors import TooLargeError, VariantError, quote, suggest
from plygraph.support.markup import printable
from plygraph.workflow import game_inputs, root
from plygraph.workflow.console import Notice
from plygraph.workflow.listed import (
    REFUSED,
    ListedPythonFamily,
    ListedSurvey,
    ListedSweep,
    ListedVariant,
    Method,
    written_stamp,
)

RESERVED = ("compare", "papers", "studies", "index.html", "readme.md")


@dataclass
class Inventory:
    variants: dict[str, ListedVariant] = field(default_factory=dict)  # those that the user asks for
    for_papers: dict[str, ListedVariant] = field(default_factory=dict)  # the papers' games that are not among them
    sweeps: dict[str, ListedSweep | ListedPythonFamily] = field(default_factory=dict)
    studies: dict[str, ListedSweep] = field(default_factory=dict)  # each is named studies/STEM
    surveys: dict[str, ListedSurvey] = field(default_factory=dict)  # likewise
    notices: list[Notice] = field(default_factory=list)


class _InPython(NamedTuple):
    name: str
    file: Path


def _read(path: Path) -> Definition | _InPython:
    return _InPython(printable(path.stem), path) if is_python(path) else from_file(path)


def gather(config: Mapping[str, Any], folder: Path, remote: bool = False) -> Inventory:
    """Returns all that the workflow can make. Raises VariantError for a file that is invalid or whose name is taken."""
    inventory = Inventory()
    for kind in config["kinds"]:
        if kind not in WORKFLOW_KINDS:
            raise VariantError(f"kinds: the workflow draws no {quote(kind)}. {suggest(kind, WORKFLOW_KINDS)}")
    listed = [_read(file_of(reference)) for reference in config["variants"]]
    files = _variant_files(folder, inventory.notices)
    named = {definition.file.resolve() for definition in listed if definition.file}
    taken = dict.fromkeys(RESERVED, "the workflow's own output")
    for definition in listed:
        _claim(definition, taken)
    unlisted = [name for name in PAPER_GAMES if name not in taken]
    taken |= dict.fromkeys(unlisted, "a variant of the papers")
    written = [_read(path) for path in files if path.suffix.lower() != meshes.SUFFIX and path.resolve() not in named]
    # A mesh that some variant names is an input of that one, and no variant of its own.
    named |= {
        file.resolve() for each in (*listed, *written) if isinstance(each, Definition) for file in each.named_files
    }
    names = {definition.name.casefold() for definition in written} | taken.keys()
    alone = []
    for path in files:
        if path.suffix.lower() == meshes.SUFFIX and path.resolve() not in named:
            if path.stem.casefold() in names:
                inventory.notices.append(Notice(f"{path.name}: skipping it.", "Another variant has its name."))
            elif _is_variant(path, inventory.notices):
                alone.append(from_file(path))
    dropped = sorted([*written, *alone], key=lambda definition: str(definition.file))
    for definition in dropped:
        _claim(definition, taken)

    for definition in (*listed, *dropped):
        if isinstance(definition, _InPython):
            _add_python_file(definition, config, inventory)
        elif definition.sweep:
            inventory.sweeps[definition.name] = ListedSweep(definition, config)
        elif variant := _listed(definition, config, remote, inventory.notices):
            inventory.variants[definition.name] = variant
    for name in unlisted:
        inventory.for_papers[name] = ListedVariant(solver_for(from_reference(name).game), config)
    for path in sorted(root().glob("workflow/studies/*.yaml")):
        inventory.studies[f"studies/{path.stem}"] = ListedSweep(from_file(path), config)
    inventory.surveys = {f"studies/{name}": ListedSurvey(name, config) for name in SURVEYS}
    return inventory


def _variant_files(folder: Path, notices: list[Notice]) -> list[Path]:
    """Returns the games in a folder, without the modules and the data that those in Python read."""
    files, games = sorted(folder.glob("[!.]*")), []
    read_by_games, without_games = set[Path](), {}
    for path in filter(is_python, files):
        with game_inputs.watching() as inputs:
            try:
                game_or_family(load_class(path), (), {})
            except NoRulesError as error:
                without_games[path] = error
                continue
        games.append(path)
        read_by_games |= {file.resolve() for file in (*inputs.paths(), *(game_inputs.recorded(path.stem) or ()))}
    for path, reason in without_games.items():
        if path.resolve() not in read_by_games:
            notices.append(Notice(f"{path.stem}: skipping it.", str(reason)))
    for path in files:
        if is_python(path) or path.suffix.lower() not in SUFFIXES:
            continue
        is_data = path.resolve() in read_by_games
        must_be_game = not is_data and path.suffix.lower() != ".txt"
        if must_be_game or _is_variant(path, [] if is_data else notices):
            games.append(path)
    return sorted(games)


def _is_variant(path: Path, notices: list[Notice]) -> bool:
    """Tries a file that may be something else, such as someone's notes."""
    if path.stem.lower() in ("readme", "notes", "license", "licence", "todo"):
        return False
    try:
        definition = from_file(path)
        return bool(definition.sweep or definition.game)
    except VariantError as error:
        notices.append(Notice(f"{path.stem}: skipping it.", str(error)))
        return False


def _claim(definition: Definition | _InPython, taken: dict[str, str]) -> None:
    # Some file systems don't tell cases apart.
    if definition.name.casefold() in taken:
        raise VariantError(
            f"{definition.file}: the name '{definition.name}' is taken by {taken[definition.name.casefold()]}. "
            "Rename the file."
        )
    if re.search(r"[{}\\\x00-\x1f]|^\s|\s$", definition.name):
        raise VariantError(
            f"{definition.file}: Snakemake can't use a name with braces, backslashes or outer spaces. Rename the file."
        )
    taken[definition.name.casefold()] = str(definition.file)


def _check_fit(variant: ListedVariant, remote: bool) -> None:
    """Raises TooLargeError if a large variant can't be built."""
    if remote:  # A cluster's job has only its own share of memory, so it goes by what the main process decided.
        if written_stamp(variant.name).startswith(REFUSED):
            raise TooLargeError(REFUSED)
        return
    with contextlib.suppress(VariantError):
        if StoredGraph(f"data/graphs/{variant.name}").manifest["build"] == build_id(variant.game):
            return
    files = Path("data").glob(f"*/{glob.escape(variant.name)}/**/*")
    written = sum(file.stat().st_size for file in files if file.is_file())
    # Shards may run on machines that are larger than this one, so only the disk limits them.
    memory = ANY_MEMORY if variant.method == "shards" else None
    replace(variant.solver, max_memory=memory).fitted("build", Path(), written)


def _add_python_file(python: _InPython, config: Mapping[str, Any], inventory: Inventory) -> None:
    name, file = python
    with game_inputs.watching() as inputs:
        found = game_or_family(load_class(file), (), {})
    if isinstance(found, PythonFamily):
        digests = game_inputs.digests_now(name, inputs.paths()) | {str(file): found.games.code}
        inventory.sweeps[name] = ListedPythonFamily(file, found.title, digests)
    else:
        inventory.variants[name] = ListedVariant(solver_for(replace(found, name=name)), config, file=file)


def _listed(
    definition: Definition, config: Mapping[str, Any], remote: bool, notices: list[Notice]
) -> ListedVariant | None:
    """Returns a variant with its method, or None if it is too large to enumerate and no proof can settle it."""
    solver = solver_for(definition.game)
    try:
        size = solver.estimate("build")
        if size is None or size.states <= config["large_states"]:
            return ListedVariant(solver, config)
        method: Method = "parts" if solver.resumes else "whole"
        if config["shards"] > 1 and solver.plies_to_shard():
            method = "shards"
        large = ListedVariant(solver, config, method, is_large=True)
        _check_fit(large, remote)
        return large
    except TooLargeError as refusal:
        if not definition.game.only_places:
            notices.append(Notice(f"{definition.name}: skipping it.", str(refusal)))
            return None
        skipped = "skipping its tables and the figures of its graph, and seeking a proof"
        notices.append(Notice(f"{definition.name}: {skipped}.", str(refusal)))
        return ListedVariant(solver, config, "proof")
