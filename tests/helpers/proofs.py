"""What the tests of proofs share."""

import random

from test_brute_force import with_bans_at_the_feet

import plygraph
from plygraph.proof.conclusion import claim_to_play, horizon
from plygraph.proof.strategy import Strategy


def prove(after=None, shortest=False, **keys):
    return plygraph.prove(plygraph.Variant(**keys), after, shortest=shortest, threads=1)


def larger_variant(seed):
    """Of 10 to 16 cells, where the lemmas have room to matter, and mostly under the rules that allow them."""
    chooser = random.Random(seed)
    while True:
        if chooser.random() < 0.5:
            count, sizes = chooser.randint(10, 13), chooser.choice([(3,), (3, 4), (3, 4, 4, 5), (2, 3, 3, 3, 4, 4)])
            lines = [chooser.sample(range(1, count + 1), chooser.choice(sizes)) for _ in range(chooser.randint(4, 16))]
            keys = {"cells": count, "lines": lines}
        else:
            rows, columns = chooser.choice([(3, 4), (4, 3), (4, 4), (3, 5), (2, 6), (5, 3)])
            count, keys = rows * columns, {"grid": [rows, columns], "k": chooser.choice([3, 3, 4])}
            keys |= chooser.choice([{}, {}, {"gravity": True}, {"wrap": chooser.choice(["torus", "mobius"])}])
        options = {
            "holes": chooser.sample(range(1, count + 1), 1),
            "banned_openings": chooser.sample(range(1, count + 1), count // 2),
            "turns": chooser.choice(["OX", "OX", "XOOX", "thue-morse"]),
            "goal": chooser.choice(["maker-breaker", "maker-breaker", "misere"]),
        }
        keys |= {key: value for key, value in options.items() if chooser.random() < 0.3}
        keys = with_bans_at_the_feet(keys)
        if keys.get("goal") == "misere" and count > 12:
            continue
        try:
            game = plygraph.Variant(**keys).definition.game
        except plygraph.VariantError:
            continue
        position, played = game.start, []
        for _ in range(chooser.choice([0, 0, 1, 2, 3, 4])):
            if legal := game.legal(position):
                cell = chooser.choice(legal)
                played.append(game.mover_at(position.ply) + game.names[cell])
                position = game.after(position, cell)
        return keys, played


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
