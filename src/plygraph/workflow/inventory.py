"""Finds the workflow's variants and decides, before any job, what each will get and what that will take."""

import contextlib
import glob
import hashlib
import itertools
import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from plygraph.engine import estimate
from plygraph.engine.costs import Approach, suits_blocks
from plygraph.engine.problem import problem_of
from plygraph.figure.kinds import KINDS
from plygraph.game.identity import keys_to_store
from plygraph.game.pieces.rules import PieceRules
from plygraph.game.python.program import Program
from plygraph.game.rules import BoardGame, PlacingRules, with_placing
from plygraph.retrograde import costs
from plygraph.scene.subject import BALLOON_STATES
from plygraph.tables.computed import SMALL_STATES, Computed
from plygraph.tables.manifest import build_id
from plygraph.tables.needs import Need, unmet
from plygraph.tables.source import Source
from plygraph.tables.sources import source_for
from plygraph.text.amounts import count_text
from plygraph.text.errors import TooLargeError, VariantError
from plygraph.text.markup import printable
from plygraph.variant.definition import Definition, file_of, from_file
from plygraph.variant.layers import is_python, resolve
from plygraph.variant.python_files import NoRulesError, load_program
from plygraph.variant.reading import SUFFIXES
from plygraph.workflow import game_inputs
from plygraph.workflow.console import Notice

RESERVED = ("compare", "papers", "studies", "index.html", "readme.md")
_PAPER_VARIANTS = ("flat", "holed", "4x4", "thue-morse", "hyperbolic", "spherical")
_LARGE_SWEEP_SECONDS = 30
_REFUSED = "refused"
_BALLOON_STATE_BYTES, _PLY_STATE_BYTES = 300, 12  # a balloon holds every state; the other figures, a ply or two
_PROOF_BYTES, _PROOF_BYTES_PER_SECOND, _MOST_PROOF_BYTES = 1e9, 30e6, 5e9
_PYTHON_STATES, _PYTHON_STATE_BYTES, _PYTHON_SECONDS = 1e6, 1000, 120
_BALLOON_MARGIN = 0.7  # an estimate of states can be this share of the truth


def _mem_mb(size: float) -> int:
    """With room for an estimate that is low, and for compiling."""
    return math.ceil(size * 1.3e-6) + 500


def _minutes(seconds: float) -> int:
    """With room for a machine four times as slow, and for starting up."""
    return math.ceil(seconds * 4 / 60) + 5


def proof_resources(seconds: float) -> tuple[int, int]:
    """The megabytes and minutes for a search of this long, and for writing its proof down or checking it."""
    return _mem_mb(min(_PROOF_BYTES + _PROOF_BYTES_PER_SECOND * seconds, _MOST_PROOF_BYTES)), _minutes(3 * seconds)


@dataclass(frozen=True)
class ListedVariant:
    """One variant."""

    game: BoardGame | Program
    plan: Approach | None  # None if it is too large to enumerate
    built: str  # whole (three files), parts (one job that resumes) or shards
    complete: bool
    kinds: tuple[str, ...]
    shards: int
    error: str | None  # and then why
    file: Path | None = None  # of a game in Python

    @property
    def keys(self) -> dict[str, Any]:
        """From which a job makes the game again."""
        if isinstance(self.game, Program):
            return {"name": self.game.name, "python": str(self.file), "code": self.game.code}
        return keys_to_store(self.game)

    @property
    def only_places(self) -> bool:
        return isinstance(self.game, BoardGame) and not self.game.movement

    @property
    def suits_heuristics(self) -> bool:
        has_own_marks = isinstance(self.game, BoardGame) and self.only_places and self.game.marks == "own"
        return has_own_marks and self.complete and self.plan is not None and self.plan.states <= SMALL_STATES

    @property
    def stamp(self) -> str:
        """Changes whenever its graph must be built again."""
        digest = hashlib.sha256(json.dumps([self.keys, build_id(self.game)]).encode()).hexdigest()[:16]
        return f"{_REFUSED if self.error else 'whole' if self.built == 'whole' else 'parts'} {digest}"

    @property
    def threads(self) -> int:
        return self.plan.threads if self.plan else 1

    @property
    def last_ply(self) -> int:
        assert isinstance(self.game, PlacingRules)
        return problem_of(self.game).depth

    def mem_mb(self, stage: str) -> int:
        if self.plan is None:
            return _mem_mb(0)
        return _mem_mb(
            self.plan.memory
            if stage == "build"
            else min(self.plan.states, BALLOON_STATES) * _BALLOON_STATE_BYTES + self.plan.states * _PLY_STATE_BYTES
        )

    def minutes(self, stage: str) -> int:
        # No ply holds more than about a quarter of the work.
        seconds = self.plan.seconds * self.threads if self.plan else 0
        return _minutes(seconds / (4 * self.shards) if stage == "shard" else seconds)


@dataclass(frozen=True)
class ListedFamily:
    file: Path
    title: str
    content: str  # changes when its keys do, or those that it inherits
    batches: int
    mem_mb: int
    minutes: int


@dataclass
class Inventory:
    variants: dict[str, ListedVariant] = field(default_factory=dict)
    families: dict[str, ListedFamily] = field(default_factory=dict)  # a study's name is studies/STEM
    warnings: list[Notice] = field(default_factory=list)

    def built(self, how: str) -> list[str]:
        return [name for name, entry in self.variants.items() if entry.built == how and not entry.error]

    @property
    def studies(self) -> list[str]:
        return [name for name in self.families if "/" in name]

    @property
    def sweeps(self) -> list[str]:
        return [name for name in self.families if "/" not in name]


class _InPython(NamedTuple):
    name: str
    file: Path


def _read(path: Path) -> Definition | _InPython:
    return _InPython(printable(path.stem), path) if is_python(path) else from_file(path)


def gather(config: Mapping[str, Any], folder: Path, studies: Path, remote: bool = False) -> Inventory:
    """Raises VariantError for a file that is invalid or whose name is taken."""
    inventory = Inventory()
    listed = [_read(file_of(reference)) for reference in config["variants"]]
    files = _variant_files(folder, inventory.warnings)
    named = {definition.file.resolve() for definition in listed if definition.file}
    taken = dict.fromkeys(RESERVED, "the workflow's own output")
    for definition in listed:
        _claim(definition, taken)
    taken = dict.fromkeys(_PAPER_VARIANTS, "a variant of the papers") | taken
    dropped = [_read(path) for path in files if path.resolve() not in named]
    for definition in dropped:
        _claim(definition, taken)
    for definition in (*listed, *dropped):
        if isinstance(definition, _InPython):
            inventory.variants[definition.name] = _python_entry(definition, config)
        elif definition.sweep:
            inventory.families[definition.name] = _family(definition, config)
        elif not isinstance(definition.game, PieceRules):
            inventory.variants[definition.name] = _entry(definition, config, remote, inventory.warnings)
        elif entry := _moving_entry(definition.game, config, remote, inventory.warnings):
            inventory.variants[definition.name] = entry
    for path in sorted(studies.glob("*.yaml")):
        inventory.families[f"studies/{path.stem}"] = _family(from_file(path), config)
    return inventory


def _variant_files(folder: Path, warnings: list[Notice]) -> list[Path]:
    """Returns the games in a folder, without the modules and the data that those in Python read."""
    files, games = sorted(folder.glob("[!.]*")), []
    read_by_games, without_games = set[Path](), {}
    for path in filter(is_python, files):
        with game_inputs.watching() as inputs:
            try:
                load_program(path)
            except NoRulesError as error:
                without_games[path] = error
                continue
        games.append(path)
        read_by_games |= {file.resolve() for file in (*inputs.paths(), *(game_inputs.recorded(path.stem) or ()))}
    for path, reason in without_games.items():
        if path.resolve() not in read_by_games:
            warnings.append(Notice(f"{path.stem}: skipping it.", str(reason)))
    for path in files:
        if is_python(path) or path.suffix.lower() not in SUFFIXES:
            continue
        is_data = path.resolve() in read_by_games
        must_be_game = not is_data and path.suffix.lower() != ".txt"
        if must_be_game or _is_variant(path, [] if is_data else warnings):
            games.append(path)
    return sorted(games)


def _is_variant(path: Path, warnings: list[Notice]) -> bool:
    """Tries a file that may be something else, such as someone's notes."""
    if path.stem.lower() in ("readme", "notes", "license", "licence", "todo"):
        return False
    try:
        definition = from_file(path)
        return bool(definition.sweep or definition.game)
    except VariantError as error:
        warnings.append(Notice(f"{path.stem}: skipping it.", str(error)))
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


def _refusal(game: PlacingRules, sharded: bool, remote: bool) -> str | None:
    """Why a large variant can't be built, if it can't."""
    if remote:  # A cluster's job has only its own share of memory, so it goes by what the main process decided.
        resolved = Path(f"data/resolved/{game.name}.txt")
        return _REFUSED if resolved.exists() and resolved.read_text().startswith(_REFUSED) else None
    from plygraph.tables.stored import Stored

    with contextlib.suppress(VariantError):
        if Stored(f"data/graphs/{game.name}").manifest["build"] == build_id(game):
            return None
    stored = sum(f.stat().st_size for f in Path("data").glob(f"*/{glob.escape(game.name)}/**/*") if f.is_file())
    try:  # Shards may run on machines that are larger than this one, so only the disk limits them.
        estimate.plan(game, "build", folder=Path(), written=stored, max_memory=1 << 50 if sharded else None)
    except TooLargeError as refusal:
        return str(refusal)
    return None


def _too_large(game: BoardGame, config: Mapping[str, Any], error: str, warnings: list[Notice]) -> ListedVariant:
    warnings.append(
        Notice(f"{game.name}: skipping its tables and the figures of its graph, and seeking a proof.", error)
    )
    kinds = tuple(kind for kind in config["kinds"] if KINDS[kind].made_from == "board")
    return ListedVariant(game, None, "whole", False, kinds, config["shards"], error)


def _entry(definition: Definition, config: Mapping[str, Any], remote: bool, warnings: list[Notice]) -> ListedVariant:
    game, threads = with_placing(definition.game), config["threads"]
    try:
        problem = problem_of(game)
    except TooLargeError as refusal:
        return _too_large(game, config, str(refusal), warnings)
    large = estimate.estimate(game, "build").states > config["large_states"]
    sharded = large and config["shards"] > 1 and suits_blocks(problem)
    plan = estimate.estimate(
        game, "build" if large else "tables", threads if large else 1, "block" if sharded else None
    )
    if large and (error := _refusal(game, sharded, remote)):
        return _too_large(game, config, error, warnings)
    source, built = Computed(game), "shards" if sharded else "parts" if large else "whole"
    return ListedVariant(
        game, plan, built, source.has_values, _kinds(source, plan, config, warnings), config["shards"], None
    )


def _moving_entry(
    game: PieceRules, config: Mapping[str, Any], remote: bool, warnings: list[Notice]
) -> ListedVariant | None:
    """None if it is too large, since no proof can take its place."""
    try:
        cost = costs.plan(game, 1 << 50 if remote else None, tables=True)
    except TooLargeError as refusal:
        warnings.append(Notice(f"{game.name}: skipping it.", str(refusal)))
        return None
    threads = config["threads"] if cost.states > config["large_states"] else 1
    plan, source = Approach("slots", False, threads, cost.states, cost.memory, 0, 10 * cost.seconds), source_for(game)
    return ListedVariant(game, plan, "whole", source.has_values, _kinds(source, plan, config, warnings), 1, None)


def _python_entry(game: _InPython, config: Mapping[str, Any]) -> ListedVariant:
    """Its size can't be known beforehand, so it is given room for a million states, and more on a retry."""
    program = replace(load_program(game.file), name=game.name)
    plan = Approach("listing", False, 1, _PYTHON_STATES, _PYTHON_STATE_BYTES * _PYTHON_STATES, 0, _PYTHON_SECONDS)
    is_sure = [kind for kind in config["kinds"] if set(KINDS[kind].needs) <= {Need.VALUES} and kind != "spring"]
    kinds = tuple(kind for kind in is_sure if KINDS[kind].made_from != "proof")
    return ListedVariant(program, plan, "whole", True, kinds, 1, None, game.file)


def _kinds(source: Source, plan: Approach, config: Mapping[str, Any], warnings: list[Notice]) -> tuple[str, ...]:
    kinds = []
    for kind in (
        kind for kind in config["kinds"] if KINDS[kind].made_from != "proof" and kind != "spring"
    ):  # see their own rules
        if lack := unmet(source, *KINDS[kind].needs):
            warnings.append(Notice(f"{source.name}: skipping '{kind}', which {lack}."))
        elif KINDS[kind].holds_every_state and plan.states > _BALLOON_MARGIN * BALLOON_STATES:
            too_many = f"about {count_text(plan.states)} states is too many for it"
            warnings.append(Notice(f"{source.name}: skipping '{kind}'; {too_many}."))
        else:
            kinds.append(kind)
    return tuple(kinds)


def _family(definition: Definition, config: Mapping[str, Any]) -> ListedFamily:
    members = list(definition.members())
    plans, searching = list[Approach | costs.Cost](), 0.0
    for member in itertools.islice(members, 0, None, len(members) // 4 + 1):
        try:
            game = member.game()
            plans.append(
                costs.plan(game, None)
                if isinstance(game, PieceRules)
                else estimate.plan(with_placing(game), "summary", threads=1)[1]
            )
        except TooLargeError:
            searching = config["proof_seconds"]
        except VariantError:
            continue
    seconds = len(members) * (0.005 + max([searching, *(plan.seconds for plan in plans)]))
    batches = min(config["shards"], len(members)) if seconds > _LARGE_SWEEP_SECONDS or len(members) >= 1000 else 1
    inherited = resolve({key: s for key, s in definition.layer.items() if key == "base"}, definition.folder)
    settings = (*definition.layer.values(), *inherited.settings.values(), *inherited.edits)
    content = repr([(setting.key, setting.value) for setting in settings])
    assert definition.file is not None
    memory = max([_PROOF_BYTES if searching else 0, *(plan.memory for plan in plans)])
    return ListedFamily(
        definition.file, definition.title, content, batches, _mem_mb(memory), _minutes(seconds / batches)
    )
