"""Searches for a proof and stores it, going on from where an earlier run was stopped."""

import time
from pathlib import Path

from plygraph.proof.prover import Prover
from plygraph.proof.result import Proved
from plygraph.tables.destination import claiming
from plygraph.tables.folders import check_replaceable
from plygraph.tables.proofs import write_proof
from plygraph.text.errors import OutOfTimeError


def prove_into(prover: Prover, out: Path, seconds: float | None, shortest: bool) -> Proved | None:
    """None if the time ran out. The folder is then as it was, and the work is kept beside it."""
    check_replaceable(out, "proof")
    with claiming(out, "proof") as destination:
        began = time.monotonic()
        prover.keep_progress_in(destination.work)
        if not prover.settle(seconds, shortest):
            return None
        try:
            proved = prover.written_down(None if seconds is None else began + seconds - time.monotonic())
        except OutOfTimeError:
            return None
        write_proof(proved, destination.staged)
        destination.install()
    return proved
