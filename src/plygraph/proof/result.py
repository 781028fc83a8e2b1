"""A whole proof with its summary: how the two are checked, and how they are put into words."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from plygraph.games.board_game import PlacingRules
from plygraph.proof import checker
from plygraph.proof.certificate import Certificate
from plygraph.proof.checker import Checker, check_beginning, check_cases
from plygraph.proof.checker_rules import FlawError
from plygraph.proof.conclusion import claim_to_play, conclude
from plygraph.proof.strategy import move_after
from plygraph.support.errors import FailedProofError
from plygraph.support.machine import available_cores
from plygraph.support.phrases import count
from plygraph.support.processes import share
from plygraph.support.progress import Progress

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


class Proved(NamedTuple):
    certificate: Certificate
    summary: dict[str, Any]  # as `prove --json` prints it


@contextlib.contextmanager
def reporting_flaws(game: PlacingRules) -> Iterator[None]:
    """Turns what the checker finds into the error that users see."""
    try:
        yield
    except FlawError as flaw:
        raise FailedProofError(f"the proof of {game.name} fails. {flaw}.") from None


def check_strategies(
    certificate: Certificate, watch: Callable[[], None] = lambda: None, processes: int | None = None
) -> int:
    """Raises FailedProofError unless all hold. Returns their choices. `watch` is called every few cases."""
    name = certificate.game.name
    with contextlib.closing(Progress(f"checking {name}", "cases", len(certificate.cases))) as progress:

        def advance(cases: int) -> None:
            progress.advance(cases)
            watch()

        with reporting_flaws(certificate.game):
            return check(certificate, advance, processes or available_cores())


def verify(proved: Proved, watch: Callable[[], None] = lambda: None, processes: int | None = None) -> None:
    """Raises FailedProofError unless the strategies hold, and show just what the summary says. That sets `checked`."""
    try:
        _check_summary(proved, check_strategies(proved.certificate, watch, processes))
    except FailedProofError:
        proved.summary["checked"] = False
        raise
    proved.summary["checked"] = True


def _check_summary(proved: Proved, choices: int) -> None:
    certificate, summary = proved
    game, root = certificate.game, certificate.root
    conclusion = conclude(game, root, certificate.claims)
    fails = f"the proof of {game.name} fails at the start, {game.spell(root)}"
    if not conclusion.settled:
        raise FailedProofError(f"{fails}: its strategies don't settle who wins.")
    shown = {"name": game.name, "board": game.spell(root), **conclusion._asdict(), "move": None, "choices": choices}
    claim = claim_to_play(game, root, certificate.claims, game.mover_at(root.ply))
    if claim and game.legal(root):
        shown["move"] = game.move_names[move_after(checker.Checker(certificate), claim, ())]
    for key, value in shown.items():
        if summary.get(key) != value or type(summary.get(key)) is not type(value):  # in Python, True == 1 == 1.0
            raise FailedProofError(f"{fails}: its summary gives {key} as {summary.get(key)}, and it shows {value}.")


def is_settled(summary: Mapping[str, Any]) -> bool:
    """Tells whether it is known of each player whether they can force a win."""
    return summary["x_wins"] is not None and summary["o_wins"] is not None


def what_is_known(game: PlacingRules, summary: Mapping[str, Any]) -> str:
    """Returns a clause, such as "X wins" or "O can't force a win; whether X can is open"."""
    within = f" within {count(game.depth or 0, 'move')} of the start" if game.cut_short else ""
    answers = {"X": summary["x_wins"], "O": summary["o_wins"]}
    if summary["value"]:
        return "a draw" if summary["value"] == "draw" else f"{summary['value']} wins{within}"
    unknown = [player for player, wins in answers.items() if wins is None]
    if not unknown:
        return f"neither player can force a win{within}"
    if len(unknown) == 2:
        return f"whether either player can force a win{within} is open"
    (stopped,) = set(answers) - set(unknown)
    return f"{stopped} can't force a win{within}; whether {unknown[0]} can is open"


def as_found(game: PlacingRules, summary: Mapping[str, Any]) -> str:
    """Returns `what_is_known`, for a place that says nothing else of whether it has been checked."""
    return what_is_known(game, summary) + (" (not checked)" if is_unchecked(summary) else "")


def is_unchecked(summary: Mapping[str, Any]) -> bool:
    """Tells whether the summary says anything that rests on the search alone."""
    return not summary["checked"] and (summary["x_wins"], summary["o_wins"]) != (None, None)
