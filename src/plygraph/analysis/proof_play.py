"""The states that a proof's strategies reach, against every reply."""

from collections.abc import Iterator

from plygraph.games.outcomes import PLAYERS
from plygraph.games.position import Position
from plygraph.games.symmetry import Group
from plygraph.proof.certificate import Claim
from plygraph.proof.checker import Checker
from plygraph.proof.conclusion import claim_to_play, horizon
from plygraph.proof.result import Proved
from plygraph.proof.strategy import move_after


def _steps(checker: Checker, claim: Claim, group: Group) -> Iterator[tuple[Position, Position]]:
    """Yields each move that one strategy allows, as the two states that it joins.

    The strategy's move may depend on the order of play. Each state is given the first order that reaches it.
    """
    game, root = checker.game, checker.certificate.root
    reached = {group.canonical(root): (root, list[int]())}
    while reached:
        following: dict[Position, tuple[Position, list[int]]] = {}
        for state, (position, played) in reached.items():
            moves = [] if position.ply == horizon(game) else game.legal(position)
            if moves and game.mover_at(position.ply) == claim.holder:
                moves = [move_after(checker, claim, played)]
            for move in moves:
                child = game.after(position, move)
                least = group.canonical(child)
                following.setdefault(least, (child, [*played, move]))
                yield state, least
        reached = following


def strategy_steps(proved: Proved, group: Group) -> set[tuple[Position, Position]]:
    """Returns each move, as the least positions of the two states that it joins."""
    certificate, checker = proved.certificate, Checker(proved.certificate)
    claims = (claim_to_play(certificate.game, certificate.root, certificate.claims, player) for player in PLAYERS)
    return {step for claim in claims if claim for step in _steps(checker, claim, group)}
