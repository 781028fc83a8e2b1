"""The mirror lemma, in the checker, the search and the arguments, against the enumerator."""

import itertools
import random
from functools import cache

import pytest

import plygraph
from plygraph.games.position import Position
from plygraph.games.variants.definition import from_keys
from plygraph.proof.certificate import Certificate, Claim, Step
from plygraph.proof.checker import Checker
from plygraph.proof.checker_rules import FlawError
from plygraph.proof.result import check
from tests.helpers.arguments import assert_reads_true, proved
from tests.helpers.parameters import slow_but
from tests.helpers.proofs import assert_strategies_keep_the_value, forged, prove

RULES = [
    {"goal": "misere"},
    {"goal": "avoider-enforcer"},
    {"goal": "most-lines"},
    {"marks": "shared"},
    {"marks": "shared", "goal": "misere"},
    {"marks": "either"},
    {"marks": "either", "goal": "misere"},
    {"marks": "either", "goal": "maker-breaker"},
]


def nearly_symmetric(chooser, rules):
    """Most lines come with their reverses."""
    cells = chooser.choice([5, 6, 7] if rules.get("marks") == "either" else [6, 7, 8, 9])
    lines = [chooser.sample(range(1, cells + 1), chooser.choice([2, 3, 3, 3, 4])) for _ in range(chooser.randint(1, 3))]
    lines += [[cells + 1 - cell for cell in line] for line in lines if chooser.random() < 0.9]
    return {"cells": cells, "lines": [list(line) for line in sorted({tuple(sorted(line)) for line in lines})], **rules}


@cache
def outcomes_of_copying(game, position, holder, mirror, last_ply):
    """By plain play. Where a shared line wins, the holder takes one if there is one."""
    if game.outcome(position) or position.ply == last_ply:
        by_line = game.goal.scored or game.completed_lines(position)
        return {game.outcome(position) if by_line else None}
    found = set()
    for move in game.legal(position):
        after = game.after(position, move)
        if not game.outcome(after) and after.ply != last_ply:
            wins = [own for own in game.legal(after) if game.outcome(game.after(after, own)) == holder]
            after = game.after(after, wins[0] if wins and game.marks != "own" else mirror[move])
        found |= outcomes_of_copying(game, after, holder, mirror, last_ply)
    return found


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.quick_cases(2)
def test_whenever_the_checker_accepts_a_mirror_copying_does_what_is_claimed(rules):
    chooser, accepted = random.Random(0), 0
    for _ in range(150):
        game = from_keys(nearly_symmetric(chooser, rules)).game
        twin, cells = chooser.randrange(game.moves_per_cell), len(game.names)
        mirror = tuple(move ^ twin for cell in reversed(range(cells)) for move in game.moves_on(cell))
        position, order = Position(), [cells // 2] * (cells % 2)
        for cell in chooser.sample(range(cells // 2), chooser.choice([0, 0, 1, 1, 2])):
            order += [cell, cells - 1 - cell]
        for cell in chooser.sample(order, len(order)) if chooser.random() < 0.3 else order:
            position = position if game.outcome(position) else game.after(position, chooser.choice(game.moves_on(cell)))
        if game.outcome(position):
            continue
        checker, other = Checker(Certificate(game, position, {}, [], [mirror])), game.mover_at(position.ply)
        holder = "XO".replace(other, "")
        for aim, last_ply in itertools.product(("block", "make"), (None, position.ply + 3)):
            state = checker.state(Claim(holder, aim, last_ply), position, position.ply)
            try:
                checker.check_step(state, Step((), "mirror", symmetry=0))
            except FlawError:
                continue
            found = outcomes_of_copying(game, position, holder, mirror, last_ply)
            assert found == {holder} if aim == "make" else other not in found
            accepted += 1
    assert accepted > 15


@pytest.mark.parametrize("rules", slow_but([{"goal": "most-lines"}, {"marks": "shared"}], RULES), ids=str)
@pytest.mark.quick_cases(1)
def test_values_strategies_and_arguments_agree_with_the_enumerator(rules):
    chooser, mirrors = random.Random(1), 0
    for _ in range(10):
        keys = nearly_symmetric(chooser, rules)
        proof, value = prove(**keys), plygraph.solve(plygraph.Variant(**keys)).summary["value"]
        assert proof.summary["value"] == value and proof.summary["checked"]
        assert_strategies_keep_the_value(proof)
        assert_reads_true(proof, value)
        mirrors += bool(proof.proved.certificate.symmetries) and "its image" in " ".join(proof.explain().split())
    assert mirrors or rules == {"goal": "avoider-enforcer"}


@pytest.mark.parametrize("keys", [{"grid": "3x4", "k": 3, "goal": goal} for goal in ("misere", "most-lines")], ids=str)
def test_with_gravity_the_columns_are_mirrored(keys):
    proof = prove(**keys, gravity=True)
    assert proof.summary["value"] == plygraph.solve(plygraph.Variant(**keys, gravity=True)).summary["value"]
    assert_strategies_keep_the_value(proof)


HALF_TURN = tuple(range(8, -1, -1))


@pytest.mark.parametrize(
    ("keys", "aim", "first", "mirror", "words"),
    [
        ({"grid": "3x3"}, "block", 4, HALF_TURN, "not sound"),
        ({"base": "misere"}, "block", 0, HALF_TURN, "does not pair off"),
        ({"base": "misere"}, "block", 4, (6, 3, 0, 7, 4, 1, 8, 5, 2), "does not pair off"),
        ({"base": "misere"}, "block", 4, (1, 0, 3, 2, 4, 6, 5, 8, 7), "losing line"),
        ({"base": "misere"}, "make", 4, HALF_TURN, "does not force a win"),
        ({"base": "notakto"}, "block", 4, HALF_TURN, "losing line"),
        ({"cells": 9, "lines": ["1-2-9", "1-8-9"], "marks": "shared"}, "block", 4, HALF_TURN, "complete a line"),
        ({"cells": 9, "lines": ["1-2"], "goal": "most-lines", "o_lines": ["3-4"]}, "block", 4, HALF_TURN, "no image"),
    ],
)
def test_a_mirror_that_is_misused_is_caught(keys, aim, first, mirror, words):
    with pytest.raises(FlawError, match=words):
        check(forged(keys, Claim("X", aim, None), Step((first,), "mirror", symmetry=0), symmetries=[mirror]))


def test_treblecross_on_an_odd_row_is_won_from_the_centre():
    proof = prove(grid="1x47", k=3, marks="shared")
    assert [proof.summary[key] for key in ("value", "move", "checked")] == ["X", "24", True]
    assert not proof.proved.certificate.cases


def test_xs_half_of_misere_is_two_sentences():
    half = "X does not lose. X takes 5, and from then on answers each move with its image under the half turn."
    assert f"\n\n{half}\n\n" in proved({"base": "misere"}).explain()


@pytest.mark.slow
def test_x_wins_misere_on_the_cube():
    """The mirror keeps X from losing, and no game on the cube can be drawn."""
    summary = plygraph.prove(plygraph.Variant(grid="3x3x3", goal="misere")).summary
    assert [summary[key] for key in ("value", "move", "checked")] == ["X", "14", True]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"grid": "1x7", "k": 3, "marks": "shared"}, "completes a line whenever that is possible"),
        ({"grid": "1x4", "k": 3, "marks": "either", "goal": "misere"}, "with the other mark"),
    ],
)
def test_the_figure_gives_the_whole_of_a_mirrors_rule(keys, words):
    assert words in proved(keys).draw().caption


def test_a_symmetry_of_a_boxs_few_cells_is_not_called_a_motion_of_the_box():
    text = proved({"grid": "2x3x3", "k": 3, "goal": "misere", "holes": list(range(4, 16))}).explain()
    assert "1, 10, 7 and 3 to 16, 13, 4 and 18" not in " ".join(text.split())
    assert "image under" in " ".join(text.split())
