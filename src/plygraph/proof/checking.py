"""Runs the checker over a whole certificate, and shares a large one among processes."""

from collections.abc import Callable
from functools import partial

from plygraph.proof.certificate import Certificate
from plygraph.proof.checker import Checker, check_beginning, check_cases
from plygraph.runtime.forking import forked_map

_BLOCK = 16  # the cases that a process checks between reports
_FEW_BLOCKS = 16  # too few to be worth sharing


def check(certificate: Certificate, advance: Callable[[int], None] = lambda _: None, processes: int = 1) -> int:
    """Raises FlawError, which names the position, unless every claim is proved. Returns the number of choices.

    `advance` is told how many more cases have been checked.
    """
    checker, cases = Checker(certificate), range(len(certificate.cases))
    check_beginning(checker)
    choices, blocks = checker.choices, [cases[start : start + _BLOCK] for start in cases[::_BLOCK]]
    with forked_map(partial(check_cases, checker), blocks, processes if len(blocks) > _FEW_BLOCKS else 1) as results:
        for block, more in zip(blocks, results, strict=True):
            choices += more
            advance(len(block))
    return choices
