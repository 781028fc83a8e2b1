"""Shares a long search among jobs that have only files in common.

Each job leaves what it has settled in one folder, and takes up what all the others left there. `prove`, given that
folder as its `work`, then finishes the search.
"""

import contextlib
import json
from pathlib import Path

from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position
from plygraph.proof.prover import Prover
from plygraph.proof.proving import Budget
from plygraph.proof.question import Question
from plygraph.support.errors import OutOfTimeError
from plygraph.support.files import write_json

_TRIAL_SHARE = 0.2  # of a job's time: a proof that takes no longer is not worth splitting
_CASES_PER_SHARD = 2
_DEEPEST = 3  # moves from the start to a case


def _resumed(game: PlacingRules, budget: Budget, work: Path, job: str) -> Prover:
    prover = Prover(game, game.start, budget.threads, budget.max_memory)
    prover.keep_progress_in(work, job)
    return prover


def _cases(prover: Prover, question: Question, wanted: int) -> list[Position]:
    """Returns positions that settle the question between them, the most promising first."""
    game, cases = prover.game, [prover.root]
    for _ in range(_DEEPEST):
        if len(cases) < wanted:
            cases = [game.after(case, move) for case in cases for move in prover.search.open_moves(case, question)]
    return list(dict.fromkeys(cases))


def list_cases(game: PlacingRules, budget: Budget, work: Path, shards: int, out: Path) -> None:
    """Searches briefly, and writes the cases that are still open to `out`."""
    prover = _resumed(game, budget, work, "list")
    with contextlib.suppress(OutOfTimeError), prover.working(budget.seconds and _TRIAL_SHARE * budget.seconds):
        prover.find_value()
    prover.save_progress()
    listed = [
        (vars(question), case)
        for question in prover.open_questions(game.start)
        for case in _cases(prover, question, _CASES_PER_SHARD * shards)
    ]
    write_json(out, listed)


def settle_cases(game: PlacingRules, budget: Budget, work: Path, listed: Path, shard: int, shards: int) -> None:
    """Searches one shard's share of the cases that `list_cases` wrote."""
    prover = _resumed(game, budget, work, f"shard-{shard}")
    with contextlib.suppress(OutOfTimeError), prover.working(budget.seconds):
        for question, marks in json.loads(listed.read_bytes())[shard::shards]:
            prover.search.first_answer(Position(*marks), [Question(**question)])
    prover.save_progress()
