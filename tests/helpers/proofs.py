"""Finds and forges proofs, and plays their strategies against every reply."""

import plygraph
from plygraph.games.position import read_board
from plygraph.games.variants.definition import from_keys
from plygraph.proof.certificate import Certificate
from plygraph.proof.conclusion import claim_to_play, horizon
from plygraph.proof.strategy import Strategy


def prove(after=None, shortest=False, **keys):
    return plygraph.prove(plygraph.Variant(**keys), after, shortest=shortest, threads=1)


def endings(proof, player, chooser=None, replies=2):
    """How play ends, and at what ply, when a player follows the proof and the other tries every reply.

    With a `chooser`, the other tries only a few replies in each position. None stands for play that `depth` stops.
    """
    game, certificate = proof.game, proof.proved.certificate
    claim = claim_to_play(game, certificate.root, certificate.claims, player)
    pending, found, seen = [Strategy(proof.checker, claim)], set(), set()
    while pending:
        strategy = pending.pop()
        real = strategy.real
        if game.outcome(real) or real.ply == horizon(game):
            found.add((game.outcome(real), real.ply))
        elif game.mover_at(real.ply) == player:
            assert strategy.choose() in game.legal(real)
            pending.append(strategy)
        elif (memory := repr(vars(strategy) | {"checker": 0, "certificate": 0})) not in seen:
            seen.add(memory)
            legal = game.legal(real)
            for cell in chooser.sample(legal, min(replies, len(legal))) if chooser else legal:
                pending.append(strategy.fork())
                pending[-1].observe(cell)
    return found


def assert_strategies_keep_the_value(proof, chooser=None):
    summary = proof.summary
    for player, other in ("XO", "OX"):
        if summary["value"] != other and proof.game.legal(proof.root) and proof.game.depth != 0:
            found = endings(proof, player, chooser)
            assert {outcome for outcome, _ in found} <= (
                {player} if summary["value"] == player else {player, "draw", None}
            )
            if summary["value"] == player and summary["plies_to_end"] is not None:
                assert max(ply for _, ply in found) <= proof.root.ply + summary["plies_to_end"]


def forged(keys, claim, step, root=None, cases=(), symmetries=()):
    game = from_keys(keys).game
    return Certificate(game, read_board(root) if root else game.start, {claim: step}, list(cases), list(symmetries))
