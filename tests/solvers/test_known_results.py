"""Results from an independent brute-force solver, from publications, and from counting by hand."""

import math

import pytest

import plygraph
from plygraph.analysis import measures
from plygraph.games.variants.definition import from_keys, from_reference
from plygraph.graphs.placement import PlacementGraph
from plygraph.graphs.view import view_of
from plygraph.support.errors import PlygraphWarning
from tests.helpers.expected import EXPECTED, assert_matches
from tests.helpers.parameters import slow_for

FAMILY = ("order-and-chaos", "dodecahedron", "heptagonal", "projective", "connect6-turns")


def summary(**keys):
    return plygraph.solve(plygraph.Variant(**keys)).summary


@pytest.mark.parametrize("name", slow_for(["4x5"], EXPECTED))
def test_summary(name):
    assert_matches(summary(**EXPECTED[name]["variant"]), EXPECTED[name]["summary"])


@pytest.mark.parametrize("name", slow_for(["4x4"], [name for name in EXPECTED if "structure" in EXPECTED[name]]))
def test_structure(name, monkeypatch):
    monkeypatch.setattr(measures, "MODULARITY_EDGES", 0)
    view = view_of(PlacementGraph(from_keys(EXPECTED[name]["variant"]).game))
    assert_matches(measures.structure(view, measures.by_ply(view)), EXPECTED[name]["structure"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # The well-known counts of tic-tac-toe. Chen and Suri give the draw.
        ("flat", {"value": "draw", "states": 765, "games_x": 131_184, "games_o": 77_904, "games_draw": 46_080}),
        ("flat", {"games_up_to_symmetry": 26_830}),
        # X draws by taking the centre, then answering each move with the opposite cell.
        ("misere", {"value": "draw"}),
        # Carroll and Dougherty, "Tic-Tac-Toe on a Finite Plane" (2004): X wins on the projective plane of
        # order 2 and the affine planes of orders 3 and 4.
        ("fano", {"value": "X", "endings_draw": 0}),
        ("torus", {"value": "X", "endings_draw": 0}),
        ("affine-4", {"value": "X", "symmetry_order": 5760}),
        # Simmons's game: the second player's win was found by computer in 1974, and R(3,3) = 6 rules out a draw.
        ("sim", {"value": "O", "endings_draw": 0, "symmetry_order": 720}),
        # The known values of these m,n,k-games.
        ("3x4", {"value": "X"}),
        ("4x4-three", {"value": "X"}),
        ("4x4", {"value": "draw"}),
        # John Tromp's table of Connect Four positions and results.
        ("connect-four-4x4", {"value": "draw", "positions": 161_029}),
        # MathWorld, "Qubic", gives the 76 lines. The group is the cube's 48 motions, times the 4 ways to turn
        # every axis inside out or swap its halves' cells.
        ("qubic-opening", {"symmetry_order": 192, "line_count": 76, "positions": 1 + 64 + 64 * 63 + 64 * 63 * 31}),
        # The published results for Notakto,
        ("notakto", {"value": "X", "good_openings": ["5"]}),
        ("notakto-4x4", {"value": "O"}),
        # for wild tic-tac-toe, and for Harary's animals.
        ("wild", {"value": "X"}),
        ("wild-misere", {"value": "draw"}),
        ("tippy", {"value": "X", "plies_to_end": 9}),
        ("elly", {"value": "X", "plies_to_end": 7}),
        # Hex has no draws, and on 4x4 the short diagonal is known to win.
        ("hex-4x4", {"value": "X", "good_openings": ["d1", "c2", "b3", "a4"], "endings_draw": 0}),
        # From the independent brute-force solver.
        *((name, EXPECTED[name]["summary"]) for name in FAMILY),
        ("maker-breaker", {"value": "X"}),
        ("pentagonal", EXPECTED["tiling-5-4"]["summary"]),
        # Each line is the centre and two opposite cells, so O draws by answering with the opposite cell.
        ("hexagonal", {"value": "draw", "line_count": 3, "symmetry_order": 12}),
        ("mobius", {key: EXPECTED["mobius-full"]["summary"][key] for key in ("value", "positions", "games_x")}),
    ],
)
def test_the_catalog_gives_published_results(name, expected):
    assert_matches(plygraph.solve(name).summary, expected)


def test_connect_four_on_five_columns_of_four():
    """From John Tromp's table."""
    assert_matches(summary(grid="4x5", k=4, gravity=True), {"value": "draw", "positions": 3_945_711})


def test_the_hyperbolic_board_has_the_papers_lines():
    game = from_reference("hyperbolic").game
    papers = "1-2-3 11-13-5 9-8-7 12-11-10 2-13-8 4-5-6 1-13-7 3-13-9 4-13-10 6-13-12"
    assert {frozenset(game.names[c] for c in line) for line in game.lines} == {
        frozenset(line.split("-")) for line in papers.split()
    }


@pytest.mark.parametrize("index", ["block", "key"])
@pytest.mark.quick_cases(1)
def test_games_stay_exact_beyond_64_bits(index, replan):
    """O takes all 21 cells of one line, in any order."""
    replan(index=index)
    assert summary(grid="1x21", k=21, turns="O")["games_o"] == math.factorial(21) > 2**64


def test_games_with_gravity_stay_exact_beyond_64_bits():
    """Four columns of ten are filled in any interleaving, and the one line is the whole board."""
    found = summary(grid="10x4", k=11, gravity=True, turns="X", add_lines=[list(range(1, 41))])
    assert found["games_x"] == math.factorial(40) // math.factorial(10) ** 4 > 2**64


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ({"grid": "4x4", "symmetry": "full"}, 32),
        ({"grid": "4x4", "wrap": "torus"}, 8 * 16),
        ({"grid": "3x3x3"}, 48),
        ({"grid": "2x2x2x2x2x2"}, 2**6 * math.factorial(6)),
        ({"tiling": [5, 3], "k": 2}, 120),
        ({"tiling": [4, 3], "rings": 1}, 8),
        ({"lines": [list(range(1, 9))]}, math.factorial(8)),
    ],
)
def test_orders_of_groups(keys, order):
    assert summary(**keys, depth=1)["symmetry_order"] == order


def test_a_huge_group_gives_way_to_a_subgroup():
    keys = {"lines": "1-2-3", "cells": 16}
    with pytest.warns(PlygraphWarning, match="subgroup"):
        reduced = summary(**keys)
    plain = summary(**keys, symmetry="none")
    assert reduced["symmetry"] == "subgroup"
    assert 1 < reduced["symmetry_order"] < math.factorial(3) * math.factorial(13)
    assert_matches(reduced, {key: plain[key] for key in ("value", "positions", "games_x", "games_draw", "p_o")})
    # X's 8 of the 16 cells hold all three of the line.
    assert reduced["p_x"] == pytest.approx(math.comb(13, 5) / math.comb(16, 8))
