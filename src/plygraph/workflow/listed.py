"""The variants and families that the workflow makes, each with the memory and the time to ask for its jobs."""

import hashlib
import itertools
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from plygraph.figures.kinds import FAMILY
from plygraph.figures.subject import BALLOON_STATES
from plygraph.games.board_game import with_cells
from plygraph.games.game import Game
from plygraph.games.variants.definition import Definition
from plygraph.graphs.families import Estimate, Solver, solver_for
from plygraph.graphs.manifest import build_id
from plygraph.graphs.source import SMALL_STATES, Source
from plygraph.papers import surveys
from plygraph.support.errors import TooLargeError, VariantError

# A graph is built as three whole files, as parts by one job that resumes, or as parts by many jobs. A variant that is
# too large for any of those gets a proof.
Method = Literal["whole", "parts", "shards", "proof"]
Work = Literal["build", "shard", "proof", "analysis", "heuristic", "figure", "argument", "page"]

REFUSED = "refused"  # begins the stamp of a variant that gets a proof
_LARGE_SWEEP_SECONDS, _LARGE_SWEEP_MEMBERS = 30, 1000
_MEMBER_SECONDS = 0.005  # that even the smallest member of a sweep takes
_SURVEY_BATCHES = 5  # at least, so that the cores share a survey's boards
_BALLOON_STATE_BYTES, _PLY_STATE_BYTES = 300, 12  # a balloon holds every state; the other figures, a ply or two
_HEURISTIC_STATE_BYTES, _HEURISTIC_BYTES = 800, 400e6
_DRAWING_BYTES = 1.5e9
_PROOF_BYTES, _PROOF_BYTES_PER_SECOND, _MOST_PROOF_BYTES = 1e9, 30e6, 5e9
_UNKNOWN_SIZE = Estimate(states=1e6, memory=1e9, seconds=120)  # a job that needs more gets it on a retry


def _mem_mb(size: float) -> int:
    """Returns the megabytes to ask for, with room for an estimate that is low, and for compiling."""
    return math.ceil(size * 1.3e-6) + 500


def _minutes(seconds: float) -> int:
    """Returns the minutes to ask for, with room for a machine four times as slow, and for starting up."""
    return math.ceil(seconds * 4 / 60) + 5


def _proof_bytes(seconds: float) -> float:
    """Returns the memory for a search of this long, and for writing its proof down or checking it."""
    return min(_PROOF_BYTES + _PROOF_BYTES_PER_SECOND * seconds, _MOST_PROOF_BYTES)


def stamp_file(name: str) -> str:
    return f"data/resolved/{name}.txt"


def written_stamp(name: str) -> str:
    """Returns the stamp from which a variant was last made, or "" if it has none."""
    try:
        return Path(stamp_file(name)).read_text().strip()
    except (OSError, ValueError):
        return ""


@dataclass(frozen=True)
class ListedVariant:
    """One variant, and how it will be solved."""

    solver: Solver[Any]
    config: Mapping[str, Any]
    method: Method = "whole"
    is_large: bool = False
    file: Path | None = None  # of a game in Python

    @cached_property
    def unsolved(self) -> Source:
        return self.solver.solve()

    @property
    def game(self) -> Game:
        return self.unsolved.game

    @property
    def name(self) -> str:
        return self.game.name

    @cached_property
    def has_values(self) -> bool:
        return self.method != "proof" and self.unsolved.has_values

    @cached_property
    def size(self) -> Estimate | None:
        """What building its graph will take, or None if it gets no graph or only solving it can tell."""
        if self.method == "proof":
            return None
        if not self.is_large:
            return self.solver.estimate("tables")
        return replace(self.solver, threads=self.config["threads"]).estimate("build", self.method == "shards")

    @property
    def keys(self) -> dict[str, Any]:
        """The keys from which a job makes the game again."""
        if self.file:
            return {"name": self.name, "python": str(self.file), "code": self.game.digest}
        return self.game.stored_keys()

    @property
    def suits_heuristics(self) -> bool:
        has_own_marks = self.game.only_places and with_cells(self.game).marks == "own"
        return has_own_marks and self.has_values and self.size is not None and self.size.states <= SMALL_STATES

    @property
    def stamp(self) -> str:
        """A text that changes whenever its graph must be built again. Parts and shards give the same files."""
        digest = hashlib.sha256(json.dumps([self.keys, build_id(self.game)]).encode()).hexdigest()[:16]
        form = {"whole": "whole", "parts": "parts", "shards": "parts", "proof": REFUSED}[self.method]
        return f"{form} {digest}"

    @property
    def states(self) -> float:
        """An estimate of its states."""
        return (self.size or _UNKNOWN_SIZE).states

    @property
    def threads(self) -> int:
        return (self.size or _UNKNOWN_SIZE).threads

    def mem_mb(self, work: Work) -> int:
        """Returns the megabytes for one of its jobs."""
        build, proof = (self.size or _UNKNOWN_SIZE).memory, _proof_bytes(self.config["proof_seconds"])
        analysis = min(self.states, BALLOON_STATES) * _BALLOON_STATE_BYTES + self.states * _PLY_STATE_BYTES
        if self.method == "proof":
            return _mem_mb(_DRAWING_BYTES if work == "figure" else proof)
        solving_again = proof if self.game.only_places else build
        sizes = {
            "build": build,
            "analysis": analysis,
            "heuristic": _HEURISTIC_BYTES + self.states * _HEURISTIC_STATE_BYTES,
            "figure": max(analysis, _DRAWING_BYTES),
            "argument": solving_again,
            "page": max(analysis, solving_again),
        }
        return _mem_mb(sizes[work])

    def minutes(self, work: Work) -> int:
        """Returns the minutes for one of its jobs."""
        build = (self.size or _UNKNOWN_SIZE).seconds * self.threads
        proof = 3 * self.config["proof_seconds"]  # to search, to write the proof down, and to check it
        if work in ("argument", "page"):
            return _minutes(max(build, 2 * proof))
        if work == "shard":  # no ply holds more than about a quarter of the work
            return _minutes(build / (4 * self.config["shards"]))
        return _minutes(proof if self.method == "proof" else build)


@dataclass(frozen=True)
class ListedSweep:
    """A sweep. Its members are looked at only if one of its jobs is wanted."""

    definition: Definition
    config: Mapping[str, Any]
    caption = FAMILY

    @cached_property
    def keys(self) -> dict[str, Any]:
        """What its jobs need to know of it. `content` changes when its keys do, or those that it inherits."""
        layer, inherited = self.definition.layer, self.definition.inherited
        settings = (*layer.values(), *inherited.settings.values(), *inherited.edits)
        meshes = [file.read_bytes() for file in self.definition.named_files if file.is_file()]
        return {
            "meshes": [hashlib.sha256(mesh).hexdigest() for mesh in meshes],
            "file": str(self.definition.file),
            "title": self.definition.title,
            "content": repr([(setting.key, setting.value) for setting in settings]),
            "seconds": self.config["proof_seconds"],
        }

    @property
    def threads(self) -> int:
        return int(self.config["threads"])

    @cached_property
    def _members(self) -> int:
        return sum(1 for _ in self.definition.members())

    @cached_property
    def _hardest(self) -> Estimate:
        """The most memory and time that any of four members takes."""
        sizes = [Estimate(states=0, memory=0, seconds=0)]
        for member in itertools.islice(self.definition.members(), 0, None, self._members // 4 + 1):
            try:
                sizes.append(solver_for(member.game(), threads=1).fitted("summary") or _UNKNOWN_SIZE)
            except TooLargeError:
                sizes.append(Estimate(states=0, memory=_PROOF_BYTES, seconds=self.config["proof_seconds"]))
            except VariantError:
                continue
        return Estimate(0, max(size.memory for size in sizes), max(size.seconds for size in sizes))

    @property
    def _seconds(self) -> float:
        return self._members * (_MEMBER_SECONDS + self._hardest.seconds)

    @property
    def batches(self) -> int:
        shards = int(self.config["shards"])
        if shards > 1 and (self._seconds > _LARGE_SWEEP_SECONDS or self._members >= _LARGE_SWEEP_MEMBERS):
            return min(shards, self._members)
        return 1

    @property
    def mem_mb(self) -> int:
        return _mem_mb(self._hardest.memory)

    @property
    def minutes(self) -> int:
        return _minutes(self._seconds / self.batches)


@dataclass(frozen=True)
class ListedPythonFamily:
    """A family of games in Python. One process solves it, so that all the files which its code reads are seen."""

    file: Path
    title: str
    inputs: Mapping[str, str | None]  # a hash of each of those files
    caption = FAMILY
    threads = 1
    batches = 1
    mem_mb = _mem_mb(_UNKNOWN_SIZE.memory)
    minutes = _minutes(_UNKNOWN_SIZE.seconds)

    @property
    def keys(self) -> dict[str, Any]:
        """What its jobs need to know of it."""
        return {"file": str(self.file), "title": self.title, "inputs": dict(self.inputs), "seconds": None}


@dataclass(frozen=True)
class ListedSurvey:
    """A study whose boards are all settled by proof."""

    name: str
    config: Mapping[str, Any]
    caption = surveys.CAPTION
    threads = 1

    @property
    def keys(self) -> dict[str, Any]:
        """What its jobs need to know of it."""
        return {"survey": self.name, "seconds": 3 * self.config["proof_seconds"]}

    @property
    def batches(self) -> int:
        return max(_SURVEY_BATCHES, int(self.config["shards"]))

    @property
    def mem_mb(self) -> int:
        return _mem_mb(_proof_bytes(self.config["proof_seconds"]))

    @property
    def minutes(self) -> int:
        """The minutes for a batch, in which a few boards may use all their time."""
        return 4 * _minutes(self.keys["seconds"])
