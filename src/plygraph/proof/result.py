"""A whole proof with its summary: how the two are checked, and how they are put into words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from plygraph.game.rules import Game
from plygraph.proof import checker
from plygraph.proof.certificate import Certificate
from plygraph.proof.conclusion import claim_to_play, conclude
from plygraph.proof.strategy import move_after
from plygraph.runtime.progress import Progress
from plygraph.text.errors import FailedProofError
from plygraph.text.phrases import count


class Proved(NamedTuple):
    certificate: Certificate
    summary: dict[str, Any]  # as `prove --json` prints it


def verify(proved: Proved) -> None:
    """Raises FailedProofError unless the strategies hold, and show just what the summary says."""
    certificate, summary = proved
    game, root = certificate.game, certificate.root
    progress = Progress(f"checking {game.name}", "cases", len(certificate.cases))
    try:
        checker.check(certificate, lambda: progress.advance(1))
    except checker.FlawError as flaw:
        raise FailedProofError(f"the proof of {game.name} fails. {flaw}.") from None
    finally:
        progress.close()

    conclusion = conclude(game, root, certificate.claims)
    fails = f"the proof of {game.name} fails at the start, {game.spell(root)}"
    if not conclusion.settled:
        raise FailedProofError(f"{fails}: its strategies don't settle who wins.")
    shown = {"name": game.name, **conclusion._asdict(), "move": None}
    claim = claim_to_play(game, root, certificate.claims, game.mover(root.ply))
    if claim and game.legal(root):
        shown["move"] = game.move_names[move_after(checker.Checker(certificate), claim, ())]
    for key, value in shown.items():
        if summary.get(key) != value:
            raise FailedProofError(f"{fails}: its summary gives {key} as {summary.get(key)}, and it shows {value}.")


def what_is_known(game: Game, summary: Mapping[str, Any]) -> str:
    """A clause, such as "X wins" or "O can't force a win; whether X can is open"."""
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
