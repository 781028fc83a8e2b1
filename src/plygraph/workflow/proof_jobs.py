"""The steps of a proof, as jobs that share only files.

Each job leaves what it has settled in one folder, and takes up what all the others left there.
"""

import contextlib
import json
import shutil
from pathlib import Path

from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.proof.prover import Prover
from plygraph.proof.question import Question
from plygraph.proof.result import as_found
from plygraph.proof.stored_proof import save_proof
from plygraph.runtime.files import write_json
from plygraph.store.folders import UNSETTLED
from plygraph.text.errors import OutOfTimeError, warn

_TRIAL_SHARE = 0.2  # of a job's time: a proof that takes no longer is not worth splitting
_CASES_PER_SHARD = 2
_DEEPEST = 3  # moves from the start to a case


class ProofJob:
    def __init__(self, game: PlacingRules, work: Path, seconds: float, threads: int, max_memory: int) -> None:
        self.game, self.work, self.seconds = game, work, seconds
        self.prover = Prover(game, game.start, threads, max_memory)

    def _cases(self, question: Question, wanted: int) -> list[Position]:
        """Positions that settle the question between them, the most promising first."""
        game, cases = self.game, [self.game.start]
        for _ in range(_DEEPEST):
            if len(cases) < wanted:
                moves = self.prover.search.open_moves
                cases = [game.after(case, move) for case in cases for move in moves(case, question)]
        return list(dict.fromkeys(cases))

    def list_cases(self, shards: int, out: Path) -> None:
        self.prover.keep_progress_in(self.work, "list")
        with contextlib.suppress(OutOfTimeError), self.prover.working(_TRIAL_SHARE * self.seconds):
            self.prover.find_value()
        self.prover.save_progress()
        questions = self.prover.open_questions(self.game.start)
        listed = [(vars(q), case) for q in questions for case in self._cases(q, _CASES_PER_SHARD * shards)]
        write_json(out, listed)

    def settle_cases(self, listed: Path, shard: int, shards: int) -> None:
        prover, cases = self.prover, json.loads(listed.read_bytes())[shard::shards]
        prover.keep_progress_in(self.work, f"shard-{shard}")
        with contextlib.suppress(OutOfTimeError), prover.working(self.seconds):
            for question, marks in cases:
                prover.search.first_answer(Position(*marks), [Question(**question)])
        prover.save_progress()

    def finish(self, out: Path) -> None:
        """Settle what is left, and store the proof; or else say what is known, and keep the work for a longer run."""
        self.prover.keep_progress_in(self.work)
        settled = self.prover.settle(self.seconds)
        self.prover.check()
        if settled:
            save_proof(self.prover.written_down(), out)
            shutil.rmtree(self.work, ignore_errors=True)
        else:
            summary = self.prover.summary()
            write_json(out / UNSETTLED, summary)
            warn(f"{self.game.name}: {as_found(self.game, summary)}. A larger proof_seconds goes on from here.")
