"""Holds the text of an argument to the values that a plain search finds."""

import functools

import plygraph
from tests.helpers.argument_reader import Reader


def proved(keys, after=None):
    return plygraph.prove(plygraph.Variant(**keys), after, threads=1)


def slow_values(game):
    """By plain search of the real board. Where `depth` stops play, nobody has won."""

    @functools.cache
    def value_of(position):
        if game.outcome(position) or (game.depth is not None and position.ply == game.start.ply + game.depth):
            return game.outcome(position)
        mover, best = game.mover_at(position.ply), set()
        for move in game.legal(position):
            best.add(value_of(game.after(position, move)))
            if mover in best:
                break
        return next(value for value in (mover, "draw", None, "X", "O") if value in best)

    return value_of


def assert_reads_true(proof, value, value_of=None):
    reader = Reader(proof.game, proof.explain(), value_of or slow_values(proof.game))
    assert set(reader.halves) == ({value} if value in ("X", "O") else {"X", "O"})
    for holder in reader.halves:
        assert reader.ends(holder, proof.root) <= ({holder} if value == holder else {holder, "draw", None})
