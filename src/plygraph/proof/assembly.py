"""Assembles a certificate from a search that has settled its claims."""

import hashlib
import io
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plygraph.game.masks import cells_of
from plygraph.game.outcomes import opponent
from plygraph.game.position import Position
from plygraph.proof.certificate import Case, Certificate, Claim, Reason, Step
from plygraph.proof.kernels import judge, steps
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER
from plygraph.proof.loading import as_masks, load_position, load_question, load_style, position_reached
from plygraph.proof.question import Question, lemmas_for
from plygraph.proof.search import Search
from plygraph.proof.styles import ATTACKING, fitted_styles
from plygraph.runtime.files import replacing
from plygraph.text.errors import FailedProofError

_REASONS: dict[int, Reason] = {
    steps.END: "end",
    steps.HARMLESS: "harmless",
    steps.AHEAD: "ahead",
    judge.THREATS: "threats",
    judge.PAIRING: "pairing",
    judge.POTENTIAL: "potential",
    judge.FOLLOW_UP: "follow-up",
    steps.CASE: "case",
}
_NODES_AT_ONCE = 50_000  # then the clock is read


class _Known(NamedTuple):
    number: int
    symmetry: int  # that carries the case to the position that its key is of


class _OwnTypes(pickle.Unpickler):
    """Makes nothing but a certificate's plain data."""

    def find_class(self, module: str, name: str) -> type:
        return {kind.__name__: kind for kind in (Case, Claim, Position, Step, _Known)}[name]


def question_of(claim: Claim, cells: int) -> Question:
    attacker = claim.holder if claim.aim == "make" else opponent(claim.holder)
    return Question(attacker, cells if claim.last_ply is None else claim.last_ply)


class Assembly:
    """`begin` gives a claim its first step, and `finish` gives every case that was reached its own."""

    def __init__(self, search: Search, root: Position) -> None:
        self.search, self.work, self.root = search, search.workspace(0), root
        self.certificate = Certificate(search.game, root, {}, [], [])
        self.choices = 0
        self.finished = 0  # cases
        self._known: dict[tuple[Claim, int, int], _Known] = {}
        self._symmetries: dict[tuple[int, ...], int] = {}
        self._loaded: tuple[Claim, Question, bool] | None = None

    def save(self, path: Path) -> None:
        """Keep what has been assembled, so that a later run can go on from it."""
        if self.finished:
            tables = self.certificate.claims, self.certificate.cases, self.certificate.symmetries
            data = pickle.dumps((tables, self.choices, self.finished, self._known))
            with replacing(path) as temporary:
                temporary.write_bytes(hashlib.sha256(data).digest() + data)

    def restore(self, path: Path) -> None:
        """A file that is missing or damaged is passed over."""
        data = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(data[32:]).digest() == data[:32]:
            tables, self.choices, self.finished, self._known = _OwnTypes(io.BytesIO(data[32:])).load()
            self.certificate = Certificate(self.search.game, self.root, *tables)
            self._symmetries = {image: number for number, image in enumerate(self.certificate.symmetries)}

    def _load(self, claim: Claim, position: Position, ply: int, one_sided: bool) -> None:
        if self._loaded is None or self._loaded[0] != claim:
            question = question_of(claim, self.search.game.playable.bit_count())
            lemmas = lemmas_for(self.search.game, question)
            load_question(self.work, self.search.game, question)
            # Any run that either style has found should be found again.
            style = fitted_styles(lemmas)[0 if claim.aim == "make" else -1]
            load_style(self.work, style._replace(run_budget=ATTACKING.run_budget), 0)
            self._loaded = claim, question, lemmas.tempo
        load_position(self.work, self.search.game, self._loaded[1], position, ply, one_sided)

    def begin(self, claim: Claim) -> Step:
        if claim not in self.certificate.claims:
            root, self._loaded = self.root, None
            self._load(claim, root, root.ply, one_sided=False)
            self.certificate.claims[claim] = self._step(claim, steps.NO_REPLY)
        return self.certificate.claims[claim]

    def steal(self, claim: Claim, victim: Claim) -> Step:
        """The first player takes any cell, and then defends as the second player does."""
        theirs, game = self.begin(victim), self.search.game
        if claim in self.certificate.claims or theirs.target is None or theirs.pairs:
            return self.begin(claim)  # a lemma needs no search, and will serve both
        busiest = max(game.legal(self.root), key=lambda cell: sum(line >> cell & 1 for line in game.line_masks))
        self.certificate.claims[claim] = Step((busiest,), "case", target=theirs.target)
        self.choices += 1
        return self.certificate.claims[claim]

    def finish(self, watch: Callable[[], None]) -> Certificate:
        cases, self._loaded = self.certificate.cases, None
        while self.finished < len(cases):
            self._fill(cases[self.finished])
            self.finished += 1
            self.search.mind_the_time()
            if not self.finished % 64:
                self.search.grow()
                watch()
        return self.certificate

    def _fill(self, case: Case) -> None:
        self._load(case.claim, case.position, case.ply, case.one_sided)
        run = tuple(self.work["run"][: steps.list_replies(self.work)].tolist())
        for reply in cells_of(as_masks(self.work["listed"])[0]):
            if reply not in case.steps:
                case.steps[reply] = self._step(case.claim, reply)
        if run:
            assert self._loaded is not None
            case.steps[None] = Step((), "threats", run) if self._loaded[2] else Step(run, "end")

    def _step(self, claim: Claim, reply: int) -> Step:
        work, holder = self.work, ATTACKER if claim.aim == "make" else DEFENDER
        allowance = _NODES_AT_ONCE
        while True:
            work["node_limit"] = work["nodes"] + allowance
            found = steps.take_step(work, self.search.table.array, holder, reply)
            if found.reason != steps.PAUSED:
                break
            self.search.grow()
            self.search.mind_the_time()
            allowance = min(2 * allowance, 4 * _NODES_AT_ONCE)
        if found.reason == steps.LOST:
            raise FailedProofError(f"the proof of {self.search.game.name} fails: the search contradicts itself.")
        self.choices += found.choices
        answers = tuple(work["answers"][: found.answers].tolist())
        pairs = tuple(_two_cells(pair) for pair in as_masks(work["pairs"][: found.pairs])) if found.pairs else ()
        if found.reason == judge.THREATS:
            return Step(answers, "threats", tuple(work["run"][: work["run_length"]].tolist()))
        if found.reason != steps.CASE:
            return Step(answers, _REASONS[found.reason], (), pairs)
        known = self._case(claim, found)
        return Step(answers, "case", (), pairs, known.number, self._carrying(found.symmetry, known.symmetry))

    def _case(self, claim: Claim, found: steps.Found) -> _Known:
        key, cases = (claim, found.check, found.extra), self.certificate.cases
        if key not in self._known:
            assert self._loaded is not None
            position = position_reached(self.work, self.search.game, self._loaded[1])
            self._known[key] = _Known(len(cases), found.symmetry)
            cases.append(Case(claim, position, found.ply, bool(found.one_sided), {}))
        return self._known[key]

    def _carrying(self, there: int, back: int) -> int | None:
        """The number of the symmetry that applies one of the group's elements and undoes another."""
        if there == back:
            return None
        image = tuple(np.argsort(self.search.move_group[back])[self.search.move_group[there]].tolist())
        if image not in self._symmetries:
            self._symmetries[image] = len(self.certificate.symmetries)
            self.certificate.symmetries.append(image)
        return self._symmetries[image]


def _two_cells(pair: int) -> tuple[int, int]:
    return (pair & -pair).bit_length() - 1, pair.bit_length() - 1
