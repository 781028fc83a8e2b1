"""Assembles a certificate from a search that has settled its claims."""

import contextlib
import hashlib
import io
import pickle
import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plygraph.games.position import Position
from plygraph.proof.certificate import Case, Certificate, Claim, Reason, Step
from plygraph.proof.kernels import judge, steps
from plygraph.proof.kernels.entry import FIRST_STEP, STEPS, run_job
from plygraph.proof.kernels.workspace import ATTACKER, CASES, DEFENDER
from plygraph.proof.loading import (
    from_words,
    load_cases,
    load_position,
    load_question,
    load_style,
    position_from,
    words_for,
)
from plygraph.proof.question import Question, lemmas_for, question_of
from plygraph.proof.search import Search
from plygraph.proof.search_settings import style_for
from plygraph.proof.sharing import shared_cases
from plygraph.support.errors import FailedProofError
from plygraph.support.files import replacing

_NODES_AT_ONCE = 50_000  # then the clock is read
_MOST_NODES_AT_ONCE = 4 * _NODES_AT_ONCE  # the allowance doubles up to this, as a step that is paused begins again
_SHARES_PER_THREAD = 8  # of a batch of cases, so that the threads finish at about the same time
_RUN_BUDGET = 30_000  # more than any style has, so each run is found again; and a longer one may save a choice


class Reader:
    """Reads steps out of the search, on one thread and with one workspace."""

    def __init__(self, search: Search, worker: int) -> None:
        self.search, self.worker, self.work = search, worker, search.workspace(worker)
        self.claim: Claim | None = None
        self.is_stopped = False

    def first_step(self, claim: Claim, position: Position) -> list[int]:
        """Returns the numbers of a claim's first step from this position."""
        load_position(self.work, self.search.game, self._load_claim(claim), position)
        return self._numbers(FIRST_STEP)

    def steps_of(self, cases: Sequence[Case]) -> list[int]:
        """Returns the numbers of these cases' steps. The cases must be of one claim, and no more than CASES."""
        load_cases(self.work, self.search.game, self._load_claim(cases[0].claim), cases)
        return self._numbers(STEPS)

    def _load_claim(self, claim: Claim) -> Question:
        """Loads a claim's question and style, unless they are loaded already. Returns the question."""
        game = self.search.game
        question = question_of(game, claim)
        if self.claim != claim:
            load_question(self.work, game, question)
            style = style_for(lemmas_for(game, question), attacker_succeeds=claim.aim == "make")
            load_style(self.work, style._replace(run_budget=_RUN_BUDGET), self.worker)
            self.claim = claim
            self.work["holder"] = ATTACKER if claim.aim == "make" else DEFENDER
        return question

    def _numbers(self, job: int) -> list[int]:
        """Runs a job to its end, minding the time, and returns what it wrote. It returns nothing if it is stopped."""
        search, work, allowance = self.search, self.work, _NODES_AT_ONCE
        work["written_count"] = 0
        while not self.is_stopped:
            work["node_limit"] = work["nodes"] + allowance
            outcome = run_job(job, work, search.table.array)
            if outcome == steps.LOST:
                raise FailedProofError(f"the proof of {search.game.name} fails: the search contradicts itself.")
            if outcome == steps.DONE:
                return list(work["written"][: work["written_count"]].tolist())
            search.grow()
            search.check_deadline()
            allowance = min(2 * allowance, _MOST_NODES_AT_ONCE)
        return []


@contextlib.contextmanager
def reading(search: Search) -> Iterator[Callable[[Sequence[Case]], Iterator[int]]]:
    """Yields a function from cases to their steps' numbers, which the search's threads work out ahead of need."""
    readers = [Reader(search, worker) for worker in range(search.threads)]
    idle: queue.SimpleQueue[Reader] = queue.SimpleQueue()
    for reader in readers:
        idle.put(reader)

    def read(cases: Sequence[Case]) -> list[int]:
        reader = idle.get()
        try:
            return reader.steps_of(cases)
        finally:
            idle.put(reader)

    def read_all(cases: Sequence[Case]) -> Iterator[int]:
        share_size = min(1 + len(cases) // (_SHARES_PER_THREAD * len(readers)), CASES)
        groups = [list(group) for _, group in groupby(cases, lambda case: case.claim)]
        shares = [group[start : start + share_size] for group in groups for start in range(0, len(group), share_size)]
        return chain.from_iterable(pool.map(read, shares))

    with ThreadPoolExecutor(len(readers)) as pool:
        try:
            yield read_all
        finally:
            for reader in readers:
                reader.is_stopped = True


_REASONS: dict[int, Reason] = {
    steps.END: "end",
    steps.HARMLESS: "harmless",
    steps.AHEAD: "ahead",
    judge.THREATS: "threats",
    judge.PAIRING: "pairing",
    judge.POTENTIAL: "potential",
    judge.FOLLOW_UP: "follow-up",
}
_BATCH = 1024  # cases, which the threads share

_DIGEST_BYTES = 32  # of the SHA-256 with which a saved assembly begins
# How many numbers each part of a step has; see kernels/steps.py.
_HEADER_NUMBERS, _IDENTITY_NUMBERS = 5, 3

Identity = tuple[Claim, int, int]  # a claim, and the two parts of a position's key in the search


class _Known(NamedTuple):
    """Where a position was first met."""

    number: int  # of the case
    reply: int | None  # in that case, if it is not the case's own position
    symmetry: int  # that carries the position to the one that its key is of


class _OwnTypes(pickle.Unpickler):
    """An unpickler that makes nothing but a certificate's plain data."""

    def find_class(self, module: str, name: str) -> type:
        """Returns one of a certificate's classes, and raises KeyError for any other."""
        return {kind.__name__: kind for kind in (Case, Claim, Position, Step, _Known)}[name]


class Assembly:
    """A certificate that is being built.

    `begin` gives a claim its first step, and `finish` gives steps to every case that is reached from there.
    """

    def __init__(self, search: Search, root: Position) -> None:
        self.search, self.root, self._words = search, root, words_for(search.game)
        self.certificate = Certificate(search.game, root, {}, [], [])
        # A case is written as its identity, its ply, whether it is one-sided, and each side's marks.
        self._case_numbers = _IDENTITY_NUMBERS + 2 + 2 * self._words
        self.choices = 0
        self.finished = 0  # cases
        self._known: dict[Identity, _Known] = {}
        self._symmetry_between = cache(self._find_symmetry_between)

    def save(self, path: Path) -> None:
        """Writes what has been assembled, so that a later run can go on from it."""
        if self.finished:
            tables = self.certificate.claims, self.certificate.cases, self.certificate.symmetries
            data = pickle.dumps((tables, self.choices, self.finished, self._known))
            with replacing(path) as temporary:
                temporary.write_bytes(hashlib.sha256(data).digest() + data)

    def restore(self, path: Path) -> None:
        """Takes up what `save` wrote, unless the file is missing or damaged."""
        stored = path.read_bytes() if path.is_file() else b""
        digest, data = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        if hashlib.sha256(data).digest() == digest:
            tables, self.choices, self.finished, self._known = _OwnTypes(io.BytesIO(data)).load()
            self.certificate = Certificate(self.search.game, self.root, *tables)
            self._symmetry_between.cache_clear()

    def begin(self, claim: Claim) -> Step:
        """Returns a claim's first step, which it adds to the certificate if it is not there yet."""
        if claim not in self.certificate.claims:
            numbers = Reader(self.search, 0).first_step(claim, self.root)
            found, choices = self._steps(claim, None, iter(numbers))
            self.certificate.claims[claim] = found[None]
            self.choices += choices
        return self.certificate.claims[claim]

    def steal(self, claim: Claim, victim: Claim) -> Step:
        """Returns a first step for `claim` by strategy stealing.

        The first player takes a cell, and then defends as the second player does under the claim `victim`.
        """
        theirs, game = self.begin(victim), self.search.game
        if claim in self.certificate.claims or theirs.target is None or theirs.pairs:
            return self.begin(claim)  # a lemma needs no search, and will serve both
        busiest = max(game.legal(self.root), key=lambda cell: sum(line >> cell & 1 for line in game.line_masks))
        self.certificate.claims[claim] = Step((busiest,), "case", target=theirs.target)
        self.choices += 1
        return self.certificate.claims[claim]

    def finish(self, watch: Callable[[], None]) -> Certificate:
        """Gives steps to every case that is reached, and returns the certificate. It calls `watch` after each batch."""
        cases = self.certificate.cases
        for claim, step in self.certificate.claims.items():
            if claim.aim == "make" and step.target is not None and step.target >= self.finished:
                for position in shared_cases(self.search, cases[step.target]):
                    Reader(self.search, 0).first_step(claim, position)  # the search then prefers moves that reach it
        with reading(self.search) as read:
            while batch := cases[self.finished : self.finished + _BATCH]:
                numbers = read(batch)
                for case in batch:
                    found, choices = self._steps(case.claim, self.finished, numbers)
                    case.steps.update(found)
                    self.finished += 1
                    self.choices += choices
                    self.search.check_deadline()
                self.search.grow()
                watch()
        return self.certificate

    def _steps(self, claim: Claim, case: int | None, numbers: Iterator[int]) -> tuple[dict[int | None, Step], int]:
        """Reads one case's steps from the search's numbers. Returns them by reply, with their number of choices.

        If `case` is None, it reads the claim's first step.
        """
        found: dict[int | None, Step] = {}
        total = 0
        for reply in iter(numbers.__next__, steps.END_OF_CASE):
            reason, choices, answer_count, run_length, pair_count = islice(numbers, _HEADER_NUMBERS)
            answers, run = tuple(islice(numbers, answer_count)), tuple(islice(numbers, run_length))
            pairs = tuple(map(_pair, islice(numbers, pair_count))) if pair_count else ()
            if reason == steps.CASE:
                after_reply = list(islice(numbers, _IDENTITY_NUMBERS)) if choices else []
                reached = list(islice(numbers, self._case_numbers))
                alike = None
                if after_reply and case is not None:
                    alike = self._alike(claim, case, reply, after_reply)
                if alike:
                    step, choices = alike, 0
                else:
                    step = Step(answers, "case", run, pairs, *self._case_reached(claim, reached))
            elif reason == judge.MIRROR:
                mirror = self.certificate.number_of(tuple(self.search.mirrors[next(numbers)].tolist()))
                step = Step(answers, "mirror", run, pairs, symmetry=mirror)
            else:
                step = Step(answers, _REASONS[reason], run, pairs)
            found[None if reply == steps.NO_REPLY else reply] = step
            total += choices
        return found, total

    def _alike(self, claim: Claim, case: int, reply: int, identity: list[int]) -> Step | None:
        """Returns a step that cites the choice already made in the position after this reply, or None if none was."""
        check, extra, symmetry = identity
        known = self._known.setdefault((claim, check, extra), _Known(case, reply, symmetry))
        if known.reply is None or (known.number, known.reply) == (case, reply):
            return None
        return Step((), "alike", (known.reply,), (), known.number, self._symmetry_between(symmetry, known.symmetry))

    def _case_reached(self, claim: Claim, reached: list[int]) -> tuple[int, int | None]:
        """Returns the number of the case that a step reaches, and of the symmetry that carries the position to it.

        The case is added if it is new.
        """
        check, extra, symmetry, ply, one_sided, *words = reached
        key, cases, game = (claim, check, extra), self.certificate.cases, self.search.game
        if key not in self._known:
            marks = from_words(words[: self._words]), from_words(words[self._words :])
            position = position_from(game, question_of(game, claim), *marks)
            cases.append(Case(claim, position, ply, bool(one_sided), {}))
            self._known[key] = _Known(len(cases) - 1, None, symmetry)
        known = self._known[key]
        return known.number, self._symmetry_between(symmetry, known.symmetry)

    def _find_symmetry_between(self, there: int, back: int) -> int | None:
        """Returns the number of the symmetry that applies the element `there` and undoes `back`, or None if equal."""
        group = self.search.move_group
        image = tuple(np.argsort(group[back])[group[there]].tolist())
        return None if there == back else self.certificate.number_of(image)


@cache
def _pair(both: int) -> tuple[int, int]:
    """Returns the two cells that a number stands for.

    It is cached, as a proof's millions of pairs are few distinct ones.
    """
    return divmod(both, 1 << steps.PAIR_SHIFT)
