"""The lemmas for Hex and its kin, against the enumerator and against trying every full board."""

import itertools
import random

import pytest

import plygraph
from plygraph.api.references import source_of
from plygraph.api.solving import judged_moves
from plygraph.games.crossing import is_never_drawn, lines_cross
from plygraph.games.position import read_board
from plygraph.games.variants.definition import from_keys
from plygraph.proof.certificate import Case, Claim, Step
from plygraph.proof.checker_rules import FlawError
from plygraph.proof.result import check
from tests.helpers.proofs import assert_strategies_keep_the_value, forged, prove

ACROSS = {"x_joins": ["top", "bottom"], "o_joins": ["left", "right"]}
GAMES = {  # with whether its lines cross, and whether it is never drawn
    "hex": ({"base": "hex", "hexagons": "3x4"}, True, True),
    "y": ({"base": "y", "hexagons": "triangle 4"}, True, True),
    "fano": ({"base": "fano"}, True, True),
    "hole": ({"base": "hex", "hexagons": "3x4", "holes": ["b2"]}, True, False),
    "squares": ({"grid": "3x4", **ACROSS}, True, False),
    "banned": ({"base": "hex", "hexagons": "3x3", "banned_openings": ["b2", "c1", "a3", "a2", "c2"]}, True, True),
    "depth": ({"base": "hex", "hexagons": "3x3", "depth": 5}, True, False),
    "flat": ({"base": "flat"}, False, False),
    "misere": ({"base": "hex", "hexagons": "3x3", "goal": "misere"}, False, False),
    "parallel": ({"hexagons": "3x3", "joins": ["top", "bottom"]}, False, False),
}


@pytest.mark.parametrize("name", GAMES)
def test_which_games_have_the_two_properties(name):
    keys, crosses, never_drawn = GAMES[name]
    game = from_keys(keys).game
    assert (lines_cross(game), is_never_drawn(game)) == (crosses, never_drawn)


@pytest.mark.parametrize("seed", range(40))
def test_the_diagrams_agree_with_trying_every_full_board(seed):
    """O's lines are sets that meet all of X's: all the least ones, or all but one."""
    chooser, cells = random.Random(seed), range(7)
    x_lines = {frozenset(chooser.sample(cells, chooser.randint(2, 4))) for _ in range(chooser.randint(2, 6))}
    boards = [frozenset(own) for size in range(8) for own in itertools.combinations(cells, size)]
    meeting = [own for own in boards if all(own & line for line in x_lines)]
    o_lines = [own for own in meeting if not any(other < own for other in meeting)][seed % 2 :]
    keys = {key: [sorted(line) for line in lines] for key, lines in (("x_lines", x_lines), ("o_lines", o_lines))}
    has_a_line = (any(line <= x for line in x_lines) or any(not line & x for line in o_lines) for x in boards)
    assert is_never_drawn(from_keys({"cells": list(cells), **keys}).game) == all(has_a_line) == (seed % 2 == 0)


@pytest.mark.parametrize("name", ["hex", "y", "hole", "squares", "banned", "fano"])
def test_values_and_lengths_agree_with_the_enumerator(name):
    keys, chooser = GAMES[name][0], random.Random(name)
    graph = plygraph.solve(plygraph.Variant(**keys))
    early = graph.states.query("ply <= 4 and outcome.isna()")
    for state in [0, *chooser.sample(list(early.id), 5)]:
        for shortest in (False, True):
            proof = prove(graph.path(state), shortest, **keys)
            proof.check()
            assert proof.summary["value"] == graph.states.value[state]
            if shortest:
                assert proof.summary["plies_to_end"] == graph.states.plies_to_end[state]
            assert_strategies_keep_the_value(proof, chooser)


def test_a_win_may_ignore_the_opponents_lines_only_where_they_cross():
    """X has a double threat in the one-sided case. On the flat board, O would win first, at 9."""
    claim, board = Claim("X", "make", None), read_board("XX.X...OO")
    steps = {None: Step((2,), "end"), 2: Step((6,), "end")}
    case = Case(claim, board, 5, True, steps)
    with pytest.raises(FlawError, match="not as good as case 0"):
        check(forged({"base": "flat"}, claim, Step((), "case", target=0), "XX.X...OO", [case]))


def test_an_argument_speaks_of_chains_and_says_why_blocking_wins():
    text = prove(base="hex", hexagons="3x3").explain()
    assert "X wins, by keeping O from a chain, as a full board always holds one." in " ".join(text.split())
    assert "line" not in text


@pytest.mark.slow
def test_the_winning_openings_of_hex_on_five():
    """Hayward, Björnsson, Johanson, Kan, Po and van Rijswijck, "Solving 7×7 Hex", 2005."""
    moves = judged_moves(source_of(from_keys({"base": "hex"})), "")[1]
    winning = {"e1", "b2", "c2", "d2", "e2", "b3", "c3", "d3", "a4", "b4", "c4", "d4", "a5"}
    assert {move.name for move in moves if move.value == "X"} == winning


@pytest.mark.parametrize("size", ["1x3", "2x2", "2x3", "3x2"])
@pytest.mark.parametrize("banned", [[], ["a1"], ["b1"]])
def test_choices_are_counted_alike_where_threats_come_at_once(size, banned, tmp_path):
    """`check` compares the search's count of choices with its own."""
    keys = {"base": "hex", "hexagons": size, "banned_openings": banned}
    prove(None, True, **keys).save(tmp_path / "proof")
    proof = plygraph.load_proof(tmp_path / "proof")
    proof.check()
    assert proof.summary["value"] == plygraph.solve(plygraph.Variant(**keys)).summary["value"]


def test_a_first_case_whose_needs_contain_each_other_is_checked_where_openings_are_banned():
    keys = {"grid": "1x8", "directions": "none", "banned_openings": [5, 1], "depth": 7}
    keys["x_lines"] = [[2, 4], [1, 3, 4, 7, 8], [3, 4, 8], [1, 7], [2, 4, 5, 8]]
    keys["o_lines"] = [[1, 2, 3, 5, 6, 8], [2, 4, 6, 7, 8]]
    assert plygraph.prove(plygraph.Variant(**keys), threads=1).summary["checked"]
