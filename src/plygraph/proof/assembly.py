"""Assembles a certificate from a search that has settled its claims."""

import contextlib
import hashlib
import io
import pickle
import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plygraph.game.outcomes import opponent
from plygraph.game.position import Position
from plygraph.proof.certificate import Case, Certificate, Claim, Reason, Step
from plygraph.proof.kernels import judge, steps
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER
from plygraph.proof.loading import from_words, load_position, load_question, load_style, position_from, words_for
from plygraph.proof.question import Question, lemmas_for
from plygraph.proof.search import Search
from plygraph.proof.styles import fitted_styles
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
    judge.MIRROR: "mirror",
    steps.CASE: "case",
}
_NODES_AT_ONCE = 50_000  # then the clock is read


_RUN_BUDGET = 30_000  # more than any style has, so each run is found again; and a longer one may save a choice
_BATCH = 256  # cases, which the threads share

Identity = tuple[Claim, int, int]


class _Known(NamedTuple):
    """Where a position was first met."""

    number: int  # of the case
    reply: int | None  # in that case, if it is not the case's own position
    symmetry: int  # that carries the position to the one that its key is of


class _OwnTypes(pickle.Unpickler):
    """Makes nothing but a certificate's plain data."""

    def find_class(self, module: str, name: str) -> type:
        return {kind.__name__: kind for kind in (Case, Claim, Position, Step, _Known)}[name]


def question_of(claim: Claim, cells: int) -> Question:
    attacker = claim.holder if claim.aim == "make" else opponent(claim.holder)
    return Question(attacker, cells if claim.last_ply is None else claim.last_ply)


class _Reader:
    """Has the search write out steps, on one thread."""

    def __init__(self, search: Search, worker: int) -> None:
        self.search, self.worker, self.work = search, worker, search.workspace(worker)
        self.claim: Claim | None = None
        self.is_stopped = False

    def numbers(self, case: Case, asked: int) -> list[int]:
        """As `kernels/steps.py` lays them out."""
        search, work, claim = self.search, self.work, case.claim
        question = question_of(claim, search.game.playable.bit_count())
        if self.claim != claim:
            load_question(work, search.game, question)
            style = fitted_styles(lemmas_for(search.game, question))[0 if claim.aim == "make" else -1]
            load_style(work, style._replace(run_budget=_RUN_BUDGET), self.worker)
            self.claim = claim
        load_position(work, search.game, question, case.position, case.ply, case.one_sided)
        allowance = _NODES_AT_ONCE
        while not self.is_stopped:
            work["node_limit"] = work["nodes"] + allowance
            outcome = steps.take_steps(work, search.table.array, ATTACKER if claim.aim == "make" else DEFENDER, asked)
            if outcome == steps.LOST:
                raise FailedProofError(f"the proof of {search.game.name} fails: the search contradicts itself.")
            if outcome == steps.DONE:
                return list(work["written"][: work["written_count"]].tolist())
            search.grow()
            search.mind_the_time()
            allowance = min(2 * allowance, 4 * _NODES_AT_ONCE)
            asked = steps.SAME_CASE if asked == steps.NEW_CASE else asked
        return []


@contextlib.contextmanager
def _reading(search: Search) -> Iterator[Callable[[Sequence[Case]], Iterator[list[int]]]]:
    """Gives a function from cases to their numbers, which the search's threads work out ahead of need."""
    readers, idle = [_Reader(search, worker) for worker in range(search.threads)], queue.SimpleQueue[_Reader]()
    for reader in readers:
        idle.put(reader)

    def read(cases: Sequence[Case]) -> list[list[int]]:
        reader = idle.get()
        try:
            return [reader.numbers(case, steps.NEW_CASE) for case in cases]
        finally:
            idle.put(reader)

    def read_all(cases: Sequence[Case]) -> Iterator[list[int]]:
        few = 1 + len(cases) // (8 * len(readers))
        return chain.from_iterable(pool.map(read, [cases[i : i + few] for i in range(0, len(cases), few)]))

    with ThreadPoolExecutor(len(readers)) as pool:
        try:
            yield read_all
        finally:
            for reader in readers:
                reader.is_stopped = True


class Assembly:
    """`begin` gives a claim its first step, and `finish` gives every case that was reached its own."""

    def __init__(self, search: Search, root: Position) -> None:
        self.search, self.root, self._words = search, root, words_for(search.game)
        self.certificate = Certificate(search.game, root, {}, [], [])
        self.choices = 0
        self.finished = 0  # cases
        self._known: dict[Identity, _Known] = {}
        self._symmetries: dict[tuple[int, ...], int] = {}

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

    def begin(self, claim: Claim) -> Step:
        if claim not in self.certificate.claims:
            start = Case(claim, self.root, self.root.ply, False, {})
            found, choices = self._steps(claim, None, iter(_Reader(self.search, 0).numbers(start, steps.FIRST_STEP)))
            self.certificate.claims[claim], self.choices = found[None], self.choices + choices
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
        cases = self.certificate.cases
        with _reading(self.search) as read:
            while batch := cases[self.finished : self.finished + _BATCH]:
                for case, numbers in zip(batch, read(batch), strict=True):
                    found, choices = self._steps(case.claim, self.finished, iter(numbers))
                    case.steps.update(found)
                    self.finished, self.choices = self.finished + 1, self.choices + choices
                    self.search.mind_the_time()
                self.search.grow()
                watch()
        return self.certificate

    def _steps(self, claim: Claim, case: int | None, numbers: Iterator[int]) -> tuple[dict[int | None, Step], int]:
        """Of a case, or the claim's first; and their choices."""
        found: dict[int | None, Step] = {}
        total = 0
        for reply in numbers:
            reason, choices, answer_count, run_length, pair_count = islice(numbers, 5)
            answers, run = tuple(islice(numbers, answer_count)), tuple(islice(numbers, run_length))
            step = Step(answers, _REASONS[reason], run, tuple(map(_pair, islice(numbers, pair_count))))
            if reason == judge.MIRROR:
                step = step._replace(symmetry=self._number_of(tuple(self.search.mirrors[next(numbers)].tolist())))
            elif reason == steps.CASE:
                replied = list(islice(numbers, 3 if choices else 0))
                reached = list(islice(numbers, 5 + 2 * self._words))
                alike = self._alike(claim, case, reply, replied) if replied and case is not None else None
                step, choices = (alike, 0) if alike else (self._to_case(claim, step, reached), choices)
            found[None if reply == steps.NO_REPLY else reply] = step
            total += choices
        return found, total

    def _alike(self, claim: Claim, case: int, reply: int, identity: list[int]) -> Step | None:
        """If a choice has already been made in this position, a step that cites it."""
        check, extra, symmetry = identity
        known = self._known.setdefault((claim, check, extra), _Known(case, reply, symmetry))
        if known.reply is None or (known.number, known.reply) == (case, reply):
            return None
        return Step((), "alike", (known.reply,), (), known.number, self._carrying(symmetry, known.symmetry))

    def _to_case(self, claim: Claim, step: Step, reached: list[int]) -> Step:
        check, extra, symmetry, ply, one_sided, *words = reached
        key, cases, game = (claim, check, extra), self.certificate.cases, self.search.game
        if key not in self._known:
            marks = from_words(words[: self._words]), from_words(words[self._words :])
            position = position_from(game, question_of(claim, game.playable.bit_count()), *marks)
            cases.append(Case(claim, position, ply, bool(one_sided), {}))
            self._known[key] = _Known(len(cases) - 1, None, symmetry)
        known = self._known[key]
        return step._replace(target=known.number, symmetry=self._carrying(symmetry, known.symmetry))

    def _carrying(self, there: int, back: int) -> int | None:
        """The number of the symmetry that applies one of the group's elements and undoes another."""
        group = self.search.move_group
        return None if there == back else self._number_of(tuple(np.argsort(group[back])[group[there]].tolist()))

    def _number_of(self, image: tuple[int, ...]) -> int:
        if image not in self._symmetries:
            self._symmetries[image] = len(self.certificate.symmetries)
            self.certificate.symmetries.append(image)
        return self._symmetries[image]


@cache
def _pair(both: int) -> tuple[int, int]:
    """A large proof has millions of pairs, and few that differ."""
    return divmod(both, 1 << steps.PAIR_SHIFT)
