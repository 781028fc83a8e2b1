"""Proves a position within a budget. The command, Python, comparisons, pages and the workflow all come here.

The search is imported only when it is needed, as loading it takes longer than many a command does.
"""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position
from plygraph.proof.result import Proved, is_settled, verify, what_is_known
from plygraph.support.errors import OutOfTimeError, TooLargeError
from plygraph.support.machine import clock

if TYPE_CHECKING:
    from plygraph.proof.prover import Prover

Check = Literal["quick", "whole", "none"]


class Budget(NamedTuple):
    """What some work may use. None means no limit, every core, and the memory that is available."""

    seconds: float | None = None  # of search
    threads: int | None = None
    max_memory: str | int | None = None


class Attempt(NamedTuple):
    """What a search found of one position, whether or not that settles it."""

    game: PlacingRules
    root: Position
    summary: dict[str, Any]  # as `prove --json` prints it
    in_time: bool = True  # whether all that was asked for was done
    proved: Proved | None = None  # the strategies, if they have been written down
    write_down: Callable[[float | None], Proved] | None = None  # writes them, while the search is at hand
    played: list[int] | None = None  # the moves from the start to the root, if they are known

    @classmethod
    def of(cls, proved: Proved, played: list[int] | None = None) -> "Attempt":
        """Returns the attempt that ended with this proof."""
        return cls(proved.certificate.game, proved.certificate.root, proved.summary, proved=proved, played=played)

    def strategies(self, seconds: float | None = None) -> Proved:
        """Returns the whole proof, and writes it down if need be. Raises OutOfTimeError if there is none."""
        if self.proved:
            return self.proved
        if self.write_down and is_settled(self.summary):
            return self.write_down(seconds)
        known = what_is_known(self.game, self.summary)
        raise OutOfTimeError(f"there is no proof of {self.game.name}, as the time ran out: {known}.")


def prove(
    game: PlacingRules,
    root: Position,
    budget: Budget,
    *,
    shortest: bool = False,
    check: Check = "quick",
    out: Path | None = None,
    work: Path | None = None,
    on_interrupt: Callable[[Attempt], None] | None = None,
) -> Attempt:
    """Finds who wins from `root` and, with `shortest`, how soon. What the time does not settle is None in the summary.

    Raises FailedProofError if a check shows that the search was wrong. `check` is one of:

    - "quick", which checks what was found unless that would take much longer than the search did;
    - "whole", which allows as many seconds again to write the proof down, and checks it however long that takes.
      If it is not written down in time, the check is a quick one;
    - "none", for a caller that will check whatever it uses.

    With `out`, the proof is written down within the same seconds, checked quickly, and stored in that folder. A run
    that stops leaves its progress beside the folder or, without `out`, in any `work`. The next run takes it up.
    `on_interrupt` is told what is known, on Ctrl-C.
    """
    from plygraph.proof.prover import Prover

    prover = Prover(game, root, budget.threads, budget.max_memory)
    try:
        if work:
            prover.keep_progress_in(work)
        if out:
            proved = _stored(prover, budget, shortest, out)
        elif check == "whole":
            proved = _verified(prover, budget, shortest)
        else:
            in_time = prover.settle(budget.seconds, shortest)
            if check == "quick":
                prover.check()
            return Attempt(game, root, prover.summary(), in_time, write_down=prover.written_down)
        if proved:
            return Attempt.of(proved)
        prover.check()
        return Attempt(game, root, prover.summary(), in_time=False)
    except KeyboardInterrupt:
        if on_interrupt:
            on_interrupt(Attempt(game, root, prover.summary(), in_time=False))
        raise


def _verified(prover: "Prover", budget: Budget, shortest: bool) -> Proved | None:
    """Returns the proof, checked in full, or None if the time or the memory ran out. A win may lack its length."""
    with contextlib.suppress(OutOfTimeError, TooLargeError):
        prover.settle(budget.seconds, shortest)
        if prover.conclusion().settled:
            proved = prover.written_down(budget.seconds)
            verify(proved, processes=budget.threads)
            return proved
    return None


def _stored(prover: "Prover", budget: Budget, shortest: bool, out: Path) -> Proved | None:
    """Returns the proof that is now in `out`, or None if the time ran out. The folder is then as it was."""
    from plygraph.proof.stored_proof import write_proof
    from plygraph.store.destination import claiming
    from plygraph.store.folders import check_replaceable

    check_replaceable(out, "proof")
    with claiming(out, "proof") as destination:
        began = clock.now()
        prover.keep_progress_in(destination.work)
        if not prover.settle(budget.seconds, shortest):
            return None
        seconds_left = None if budget.seconds is None else began + budget.seconds - clock.now()
        try:
            certificate = prover.written_down(seconds_left).certificate
        except OutOfTimeError:
            return None
        prover.check()
        proved = Proved(certificate, prover.summary(stored=True))
        write_proof(proved, destination.staged)
        destination.install()
    return proved
