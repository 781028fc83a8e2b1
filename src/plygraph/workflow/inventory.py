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

from plygraph.figures.kinds import KINDS, WORKFLOW_KINDS
from plygraph.figures.subject import BALLOON_STATES
from plygraph.games.board_game import BoardGame, with_cells, with_placing
from plygraph.games.game import Game
from plygraph.games.python.checked_rules import Program
from plygraph.games.variants.definition import Definition, file_of, from_file
from plygraph.games.variants.files import SUFFIXES
from plygraph.games.variants.layers import is_python, resolve
from plygraph.games.variants.python_files import NoRulesError, load_program
from plygraph.graphs.families import ANY_MEMORY, Estimate, solver_for
from plygraph.graphs.manifest import build_id
from plygraph.graphs.needs import Need, unmet
from plygraph.graphs.placement import SMALL_STATES
from plygraph.graphs.source import Source
from plygraph.solvers.engine.problem import problem_of
from plygraph.support.amounts import count_text
from plygraph.support.errors import TooLargeError, VariantError, quote, suggest
from plygraph.support.markup import printable
from plygraph.workflow import game_inputs
from plygraph.workflow.console import Notice

RESERVED = ("compare", "papers", "studies", "index.html", "readme.md")
_PAPER_VARIANTS = ("flat", "holed", "4x4", "thue-morse", "hyperbolic", "spherical")
_LARGE_SWEEP_SECONDS = 30
_REFUSED = "refused"
_BALLOON_STATE_BYTES, _PLY_STATE_BYTES = 300, 12  # a balloon holds every state; the other figures, a ply or two
_PROOF_BYTES, _PROOF_BYTES_PER_SECOND, _MOST_PROOF_BYTES = 1e9, 30e6, 5e9
_UNKNOWN_SIZE = Estimate(states=1e6, memory=1e9, seconds=120)  # a job that needs more gets it on a retry
_BALLOON_MARGIN = 0.7  # an estimate of states can be this share of the truth


def _mem_mb(size: float) -> int:
    """Returns the megabytes to ask for, with room for an estimate that is low, and for compiling."""
    return math.ceil(size * 1.3e-6) + 500


def _minutes(seconds: float) -> int:
    """Returns the minutes to ask for, with room for a machine four times as slow, and for starting up."""
    return math.ceil(seconds * 4 / 60) + 5


def proof_resources(seconds: float) -> tuple[int, int]:
    """Returns the megabytes and minutes for a search of this long, and for writing its proof down or checking it."""
    return _mem_mb(min(_PROOF_BYTES + _PROOF_BYTES_PER_SECOND * seconds, _MOST_PROOF_BYTES)), _minutes(3 * seconds)


@dataclass(frozen=True)
class ListedVariant:
    """One variant, with what it will get."""

    game: Game
    plan: Estimate | None  # None if it is too large to enumerate
    built: str  # whole (three files), parts (one job that resumes) or shards
    complete: bool
    kinds: tuple[str, ...]  # of figure, that are drawn from its layouts
    shards: int
    error: str | None  # why it is too large, if it is
    file: Path | None = None  # of a game in Python
    undecided: tuple[str, ...] = ()  # the kinds of figure, and perhaps the explorer, that its solved graph may suit

    @property
    def keys(self) -> dict[str, Any]:
        """The keys from which a job makes the game again."""
        if self.file:
            return {"name": self.game.name, "python": str(self.file), "code": self.game.digest}
        return self.game.stored_keys()

    @property
    def suits_heuristics(self) -> bool:
        has_own_marks = self.game.only_places and with_cells(self.game).marks == "own"
        return has_own_marks and self.complete and self.plan is not None and self.plan.states <= SMALL_STATES

    @property
    def stamp(self) -> str:
        """A text that changes whenever its graph must be built again."""
        digest = hashlib.sha256(json.dumps([self.keys, build_id(self.game)]).encode()).hexdigest()[:16]
        if self.error:
            return f"{_REFUSED} {digest}"
        return f"{'whole' if self.built == 'whole' else 'parts'} {digest}"

    @property
    def threads(self) -> int:
        return self.plan.threads if self.plan else 1

    @property
    def last_ply(self) -> int:
        return problem_of(with_placing(self.game)).depth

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

    @property
    def game(self) -> Program:
        return replace(load_program(self.file), name=self.name)


def _read(path: Path) -> Definition | _InPython:
    return _InPython(printable(path.stem), path) if is_python(path) else from_file(path)


def gather(config: Mapping[str, Any], folder: Path, studies: Path, remote: bool = False) -> Inventory:
    """Raises VariantError for a file that is invalid or whose name is taken."""
    inventory = Inventory()
    for kind in config["kinds"]:
        if kind not in WORKFLOW_KINDS:
            raise VariantError(f"kinds: the workflow draws no {quote(kind)}. {suggest(kind, WORKFLOW_KINDS)}")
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
        python_file = definition.file if isinstance(definition, _InPython) else None
        if isinstance(definition, Definition) and definition.sweep:
            inventory.families[definition.name] = _family(definition, config)
        elif entry := _entry(definition.game, config, remote, inventory.warnings):
            inventory.variants[definition.name] = replace(entry, file=python_file)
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


def _check_fit(game: BoardGame | Program, sharded: bool, remote: bool) -> None:
    """Raises TooLargeError if a large variant can't be built."""
    if remote:  # A cluster's job has only its own share of memory, so it goes by what the main process decided.
        resolved = Path(f"data/resolved/{game.name}.txt")
        if resolved.exists() and resolved.read_text().startswith(_REFUSED):
            raise TooLargeError(_REFUSED)
        return
    from plygraph.graphs.stored import StoredGraph

    with contextlib.suppress(VariantError):
        if StoredGraph(f"data/graphs/{game.name}").manifest["build"] == build_id(solver_for(game).solve().game):
            return
    files = Path("data").glob(f"*/{glob.escape(game.name)}/**/*")
    written = sum(file.stat().st_size for file in files if file.is_file())
    # Shards may run on machines that are larger than this one, so only the disk limits them.
    solver_for(game, max_memory=ANY_MEMORY if sharded else None).fitted("build", Path(), written)


def _planned(game: BoardGame | Program, config: Mapping[str, Any], remote: bool) -> tuple[Estimate | None, str]:
    """Returns what building it will take, if that can be told, and how it will be built."""
    solver = solver_for(game)
    size = solver.estimate("build")
    if size is None or size.states <= config["large_states"]:
        return solver.estimate("tables"), "whole"
    sharded = config["shards"] > 1 and solver.can_shard()
    _check_fit(game, sharded, remote)
    plan = solver_for(game, config["threads"]).estimate("build", sharded)
    if sharded:
        return plan, "shards"
    return plan, "parts" if solver.resumes else "whole"


def _entry(
    game: BoardGame | Program, config: Mapping[str, Any], remote: bool, warnings: list[Notice]
) -> ListedVariant | None:
    """Returns None for a variant that is too large to enumerate, and that no proof can settle."""
    source = solver_for(game).solve()
    try:
        plan, built = _planned(game, config, remote)
    except TooLargeError as refusal:
        if not source.game.only_places:
            warnings.append(Notice(f"{game.name}: skipping it.", str(refusal)))
            return None
        skipped = "skipping its tables and the figures of its graph, and seeking a proof"
        warnings.append(Notice(f"{game.name}: {skipped}.", str(refusal)))
        of_board = tuple(kind for kind in config["kinds"] if KINDS[kind].made_from == "board")
        return ListedVariant(source.game, None, "whole", False, of_board, config["shards"], str(refusal))
    kinds, undecided = _kinds(source, plan, config, warnings)
    size = plan or _UNKNOWN_SIZE
    entry = ListedVariant(source.game, size, built, source.has_values, tuple(kinds), config["shards"], None)
    return replace(entry, undecided=tuple(undecided)) if entry.complete and built == "whole" else entry


def _kinds(
    source: Source, plan: Estimate | None, config: Mapping[str, Any], warnings: list[Notice]
) -> tuple[list[str], list[str]]:
    """Returns the kinds of figure that it is sure to get, and the outputs that are decided once it is solved."""
    kinds, undecided = list[str](), [] if plan else ["explorer"]
    for name in config["kinds"]:
        kind = KINDS[name]
        if kind.made_from == "proof":  # it is drawn with the argument
            continue
        if kind.is_worth_drawing or (plan is None and Need.LAYERS in kind.needs):
            undecided.append(name)
        elif lack := unmet(source, *kind.needs):
            if source.game.board:  # nobody expects a figure of the board where there is none
                warnings.append(Notice(f"{source.name}: skipping '{name}', which {lack}."))
        elif plan and kind.holds_every_state and plan.states > _BALLOON_MARGIN * BALLOON_STATES:
            too_many = f"about {count_text(plan.states)} states is too many for it"
            warnings.append(Notice(f"{source.name}: skipping '{name}'; {too_many}."))
        else:
            kinds.append(name)
    return kinds, undecided


def _family(definition: Definition, config: Mapping[str, Any]) -> ListedFamily:
    members = list(definition.members())
    plans, searching = list[Estimate](), 0.0
    for member in itertools.islice(members, 0, None, len(members) // 4 + 1):
        try:
            plans.append(solver_for(member.game(), threads=1).fitted("summary") or _UNKNOWN_SIZE)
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
