"""Writing the explorer: the command, the sizes of its pages, and its refusals. No browser is needed."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from plygraph.explorer.state_data import group_chain
from plygraph.games.position import cells_of, read_board
from plygraph.games.rulebook import can_fill, rulebook
from plygraph.games.symmetry import group_of
from plygraph.games.variants.definition import from_keys, from_reference
from tests.helpers import brute_force
from tests.helpers.random_variants import random_variant
from tests.helpers.running import command


@pytest.mark.parametrize(("name", "limit"), [("flat", 300_000), ("hyperbolic", 2_000_000)])
def test_a_page_is_small(tmp_path: Path, name: str, limit: int) -> None:
    assert command("explore", name, "--out", tmp_path / "page.html").exit_code == 0
    assert 0 < (tmp_path / "page.html").stat().st_size < limit
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]


def test_a_page_is_the_same_from_a_variant_and_from_its_built_graph(tmp_path: Path) -> None:
    command("build", "holed", "--out", tmp_path / "graph")
    for number, variant in enumerate(["holed", "holed", tmp_path / "graph"]):
        assert command("explore", variant, "--out", tmp_path / f"{number}.html").exit_code == 0
    assert len({(tmp_path / f"{number}.html").read_bytes() for number in range(3)}) == 1


def test_a_game_that_is_not_settled_in_time_gets_the_board_alone(tmp_path: Path) -> None:
    out = tmp_path / "page.html"
    made = command("explore", "flat", "--set", "grid=12x12", "--set", "k=6", "--time-limit", 0.2, "--out", out)
    assert made.exit_code == 0 and "the board alone" in made.stderr
    assert "not settled" in out.read_text(encoding="utf-8") and 'value="proof"' not in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sim", ["to fill a line with their own marks loses", "a line is a triangle"]),
        ("hex-4x4", ["107 lines: 53 for X alone, 53 for O alone and 1 for both"]),
        ("vanishing", ["places 3 pieces", "vanish next are faded", "Endless play is a draw"]),
        ("pong-hau-ki", ["has 2 pieces", "can't move loses"]),
        ("torus", ["Lines wrap"]),
        ("spherical", ["great circle"]),
        ("maker-breaker", ["a line of O's counts for nothing", "If the board fills first, O wins"]),
        ("thue-morse", ["The turns go X O O X O X X O O."]),
        ("connect-four-4x4", ["falls to the lowest empty cell"]),
        ("notakto", ["an X, whoever moves"]),
        ("hyperbolic", ["may not be 13", "geodesic"]),
    ],
)
def test_the_rules_are_told_in_words(name, words):
    text = " ".join(rulebook(from_reference(name).game).values())
    assert [phrase for phrase in words if phrase not in text] == []


@pytest.mark.parametrize("name", ["hex-4x4", "sim", "notakto"])
def test_no_draw_is_stated_where_there_can_be_none(name):
    assert "draw" not in rulebook(from_reference(name).game)["Goal"]


@pytest.mark.parametrize("seed", range(30))
def test_the_board_can_fill_just_where_some_game_ends_with_no_line(seed):
    keys = {
        key: value for key, value in random_variant(seed).items() if key not in ("depth", "gravity", "banned_openings")
    }
    game, (_, _, facts) = from_keys(keys).game, brute_force.solve(keys)
    full = [read_board("".join(board)) for board in facts if "." not in board]
    if not game.goal.scored and not game.completed_lines(game.start):
        assert can_fill(game) == any(not game.completed_lines(position) for position in full)


def test_the_rules_give_the_depth_and_the_age_of_the_first_marks():
    cut, aged = (
        from_keys(keys).game for keys in ({"base": "flat", "depth": 7}, {"base": "vanishing", "start": "X7 O9 X2"})
    )
    assert "stops after 7 moves" in rulebook(cut)["Moves"] and "fills first" not in rulebook(cut)["Goal"]
    assert "X7 O9 X2, oldest first" in rulebook(aged)["Moves"]


def test_a_name_that_is_not_a_web_page_is_refused(tmp_path: Path) -> None:
    refused = command("explore", "flat", "--out", tmp_path / "page.png")
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert ".html" in refused.stderr


@pytest.mark.parametrize("keys", [{"base": "fano"}, {"base": "torus", "start": "X5"}, {"base": "holed"}])
def test_the_chain_multiplies_out_to_the_group(keys: dict[str, str]) -> None:
    game = from_keys(keys).game
    free = np.array(cells_of(game.changing))
    products = []
    for factors in itertools.product(*group_chain(game)):
        product = free
        for factor in factors:
            product = product[factor]
        products.append(product.tolist())
    assert sorted(products) == sorted(group_of(game).elements[:, free].tolist())
