"""Has the search write out the steps of a certificate, as the numbers that `kernels/steps.py` describes."""

import contextlib
import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby

from plygraph.game.position import Position
from plygraph.proof.certificate import Case, Claim
from plygraph.proof.kernels import steps
from plygraph.proof.kernels.entry import FIRST_STEP, STEPS, carry_out
from plygraph.proof.kernels.workspace import ATTACKER, CASES, DEFENDER
from plygraph.proof.loading import load_cases, load_position, load_question, load_style
from plygraph.proof.question import Question, lemmas_for, question_of
from plygraph.proof.search import Search
from plygraph.proof.styles import fitted_styles
from plygraph.text.errors import FailedProofError

_NODES_AT_ONCE = 50_000  # then the clock is read
_RUN_BUDGET = 30_000  # more than any style has, so each run is found again; and a longer one may save a choice


class Reader:
    """Works on one thread."""

    def __init__(self, search: Search, worker: int) -> None:
        self.search, self.worker, self.work = search, worker, search.workspace(worker)
        self.claim: Claim | None = None
        self.is_stopped = False

    def first_step(self, claim: Claim, position: Position) -> list[int]:
        load_position(self.work, self.search.game, self._take_up(claim), position)
        return self._numbers(FIRST_STEP)

    def steps_of(self, cases: Sequence[Case]) -> list[int]:
        """They must be of one claim, and no more than a workspace holds."""
        load_cases(self.work, self.search.game, self._take_up(cases[0].claim), cases)
        return self._numbers(STEPS)

    def _take_up(self, claim: Claim) -> Question:
        game = self.search.game
        question = question_of(game, claim)
        if self.claim != claim:
            load_question(self.work, game, question)
            style = fitted_styles(lemmas_for(game, question))[0 if claim.aim == "make" else -1]
            load_style(self.work, style._replace(run_budget=_RUN_BUDGET), self.worker)
            self.claim, self.work["holder"] = claim, ATTACKER if claim.aim == "make" else DEFENDER
        return question

    def _numbers(self, job: int) -> list[int]:
        search, work, allowance = self.search, self.work, _NODES_AT_ONCE
        work["written_count"] = 0
        while not self.is_stopped:
            work["node_limit"] = work["nodes"] + allowance
            outcome = carry_out(job, work, search.table.array)
            if outcome == steps.LOST:
                raise FailedProofError(f"the proof of {search.game.name} fails: the search contradicts itself.")
            if outcome == steps.DONE:
                return list(work["written"][: work["written_count"]].tolist())
            search.grow()
            search.mind_the_time()
            allowance = min(2 * allowance, 4 * _NODES_AT_ONCE)
        return []


@contextlib.contextmanager
def reading(search: Search) -> Iterator[Callable[[Sequence[Case]], Iterator[int]]]:
    """Gives a function from cases to their numbers, which the search's threads work out ahead of need."""
    readers, idle = [Reader(search, worker) for worker in range(search.threads)], queue.SimpleQueue[Reader]()
    for reader in readers:
        idle.put(reader)

    def read(cases: Sequence[Case]) -> list[int]:
        reader = idle.get()
        try:
            return reader.steps_of(cases)
        finally:
            idle.put(reader)

    def read_all(cases: Sequence[Case]) -> Iterator[int]:
        few = min(1 + len(cases) // (8 * len(readers)), CASES)
        groups = [list(group) for _, group in groupby(cases, lambda case: case.claim)]
        shares = [group[start : start + few] for group in groups for start in range(0, len(group), few)]
        return chain.from_iterable(pool.map(read, shares))

    with ThreadPoolExecutor(len(readers)) as pool:
        try:
            yield read_all
        finally:
            for reader in readers:
                reader.is_stopped = True
