"""Searches for a proof and stores it, going on from where an earlier run was stopped."""

from pathlib import Path

from plygraph.proof.prover import Prover
from plygraph.proof.result import Proved
from plygraph.proof.stored_proof import write_proof
from plygraph.runtime.clock import clock
from plygraph.store.destination import claiming
from plygraph.store.folders import check_replaceable
from plygraph.text.errors import OutOfTimeError


def prove_into(prover: Prover, out: Path, seconds: float | None, shortest: bool) -> Proved | None:
    """None if the time ran out. The folder is then as it was, and the work is kept beside it."""
    check_replaceable(out, "proof")
    with claiming(out, "proof") as destination:
        began = clock.now()
        prover.keep_progress_in(destination.work)
        if not prover.settle(seconds, shortest):
            return None
        try:
            certificate = prover.written_down(None if seconds is None else began + seconds - clock.now()).certificate
        except OutOfTimeError:
            return None
        prover.check()
        proved = Proved(certificate, prover.summary(stored=True))
        write_proof(proved, destination.staged)
        destination.install()
    return proved
