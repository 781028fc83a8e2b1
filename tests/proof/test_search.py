"""The proof search against the brute-force solver, the enumerator and published results."""

import os
import random

import pytest

import plygraph
from plygraph.proof import search, transposition_table
from tests.helpers import brute_force
from tests.helpers.parameters import slow_but
from tests.helpers.proofs import assert_strategies_keep_the_value, endings, prove
from tests.helpers.random_variants import larger_variant, random_variant

pytestmark = pytest.mark.filterwarnings("ignore:with .turns")
PAIRED = {"grid": "4x6", "k": 4, "goal": "maker-breaker"}, []  # its proof sets pairs aside and goes on
SEEDS = int(os.environ.get("PLYGRAPH_SEEDS", 1))  # more, for a long run by hand


def assert_agrees(proof, value, plies, good_moves, shortest):
    summary = proof.summary
    assert (summary["value"], summary["x_wins"], summary["o_wins"]) == (value, value == "X", value == "O")
    assert summary["plies_to_end"] == plies or (not shortest and summary["plies_to_end"] is None)
    assert summary["move"] in (good_moves or [None])
    proof.check()


@pytest.mark.parametrize("seed", slow_but(range(50), range(150 * SEEDS)))
def test_values_lengths_and_strategies_with_every_key(seed):
    keys, shortest = random_variant(seed), seed % 3 > 0
    rules, _, facts = brute_force.solve({key: keys[key] for key in keys if key != "depth"} | {"symmetry": "none"})
    proof, start = prove(shortest=shortest, **keys), facts[rules.start]
    value, plies, mover = start["value"], start["plies_to_end"], rules.mover(rules.start)
    if keys.get("depth", plies) < plies:
        assert [proof.summary[key] for key in ("x_wins", "o_wins", "value")] == [False, False, None]
        proof.check()
    else:
        children = rules.moves(rules.start).items() if value in (mover, "draw") else ()
        good = [rules.name(cell) for cell, child in children if facts[child]["value"] == value]
        assert_agrees(proof, value, plies, good, shortest)
    assert_strategies_keep_the_value(proof)


@pytest.mark.parametrize("seed", slow_but(range(24), range(70 * SEEDS)))
@pytest.mark.quick_cases(8)
def test_larger_boards_against_the_enumerator(seed):
    keys, played = larger_variant(seed)
    start = plygraph.solve(plygraph.Variant(**keys, start=played), threads=1)
    value, plies, shortest = start.summary["value"], start.summary["plies_to_end"], seed % 2 == 0
    proof = prove(played, shortest, **keys)
    lost = value not in ("draw", proof.game.mover_at(len(played)))
    assert_agrees(proof, value, plies, [] if lost else list(start.moves().query("keeps_value").cell), shortest)
    assert_strategies_keep_the_value(proof, random.Random(seed))


def test_a_strategy_that_sets_pairs_aside():
    proof = prove(**PAIRED[0])
    for seed in range(100):
        assert endings(proof, "O", random.Random(seed), replies=1) == {("O", 24)}


def test_the_random_boards_use_every_lemma():
    used = set()
    for keys, played in [*map(larger_variant, range(70)), PAIRED]:
        certificate = prove(played, **keys).proved.certificate
        for step in [*certificate.claims.values(), *(s for case in certificate.cases for s in case.steps.values())]:
            used |= {step.reason, *["symmetry"] * (step.symmetry is not None)}
            used |= {"some pairs"} if step.pairs and step.reason == "case" else set()
    assert used >= {"end", "harmless", "threats", "pairing", "potential", "follow-up", "symmetry", "some pairs"}


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        # Uiterwijk and van den Herik, "The advantage of the initiative" (2000); Hsu and others (2020).
        *(({"grid": grid, "k": 4}, "draw") for grid in ("5x5", "4x6", "4x7")),
        ({"grid": "5x6", "k": 4}, "X"),
        *(({"grid": grid, "k": 5}, "draw") for grid in ("6x6", "6x7")),
        pytest.param({"grid": "7x7", "k": 5}, "draw", marks=pytest.mark.slow),
        # Tromp's table of Connect Four, whose 6x4 has four rows.
        ({"base": "connect-four-6x4"}, "O"),
        # A board that holds a won one is won: these hold 3x4 and 5x6. They need sets of more than one word.
        ({"grid": "9x9", "k": 3}, "X"),
        pytest.param({"grid": "15x15", "k": 4}, "X", marks=pytest.mark.slow),
        pytest.param({"grid": "4x8", "k": 4}, "draw", marks=pytest.mark.slow),
        pytest.param({"grid": "4x9", "k": 4}, "X", marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_published_results(keys, value):
    proof = plygraph.prove(plygraph.Variant(**keys))
    assert proof.summary["value"] == value
    if keys.get("grid") in ("5x5", "6x6", "9x9") or "base" in keys:
        proof.check()


def test_depth_asks_for_a_win_within_so_many_moves():
    """A line takes three marks, and X's first two can make two threats at once."""
    found = [prove(base="hyperbolic-two-rings", depth=depth).summary for depth in (4, 5)]
    assert [(each["x_wins"], each["o_wins"], each["value"]) for each in found] == [
        (False, False, None),
        (True, False, "X"),
    ]
    assert prove(base="hyperbolic-two-rings", shortest=True).summary["plies_to_end"] == 5


def test_a_full_table_changes_no_answer(monkeypatch):
    monkeypatch.setattr(search, "Table", lambda _: transposition_table.Table(20_000))
    for keys, value in (({"grid": "4x6", "k": 4}, "draw"), ({"grid": "4x4", "gravity": True}, "draw")):
        proof = prove(**keys)
        assert proof.summary["value"] == value and proof.summary["nodes"] > 20_000 / 16
        proof.check()


def test_move_follows_the_strategy_and_refuses_other_play():
    proof = plygraph.prove("flat", "X1 O2")
    first = proof.move("X1 O2")
    assert first == proof.summary["move"] and first in "457"
    other = next(cell for cell in "457" if cell != first)
    for moves, words in (
        (f"X1 O2 X{other} O9", "left the strategy"),
        (f"X1 O2 X{first}", "has no strategy"),
        ("X5 O2", "moves that reach it"),
        ("", "moves that reach it"),
        ("X1 O2 X4 O5 X7", "is over"),
    ):
        with pytest.raises(plygraph.VariantError, match=words):
            proof.move(moves)
