"""Runs the checker over a whole certificate, and shares a large one among processes."""

from collections.abc import Callable
from functools import partial

from plygraph.proof.certificate import Certificate
from plygraph.proof.checker import Checker, check_beginning, check_cases
from plygraph.support.processes import share

_BLOCK = 16  # the cases that a process checks between reports


def check(certificate: Certificate, advance: Callable[[int], None] = lambda _: None, processes: int = 1) -> int:
    """Returns the certificate's number of choices, or raises a FlawError that names where a claim fails.

    `advance` is told how many more cases have been checked.
    """
    checker, cases = Checker(certificate), range(len(certificate.cases))
    check_beginning(checker)
    choices = [checker.choices]

    def collect(block: range, more: int) -> None:
        choices.append(more)
        advance(len(block))

    blocks = [cases[start : start + _BLOCK] for start in cases[::_BLOCK]]
    share(partial(check_cases, checker), blocks, collect, processes)
    return sum(choices)
