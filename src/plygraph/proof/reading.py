"""Has the search write out the steps of a certificate, as the numbers that `kernels/steps.py` describes."""

import contextlib
import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby

from plygraph.game.position import Position
from plygraph.proof.certificate import Case, Claim
from plygraph.proof.kernels import steps
from plygraph.proof.kernels.entry import FIRST_STEP, STEPS, run_job
from plygraph.proof.kernels.workspace import ATTACKER, CASES, DEFENDER
from plygraph.proof.loading import load_cases, load_position, load_question, load_style
from plygraph.proof.question import Question, lemmas_for, question_of
from plygraph.proof.search import Search
from plygraph.proof.styles import style_for
from plygraph.text.errors import FailedProofError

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
            search.mind_the_time()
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
