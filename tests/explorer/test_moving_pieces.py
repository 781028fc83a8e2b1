"""Games with moving pieces, and games in Python, in Chromium. Moves and values are the slow solver's."""

import random
from functools import cache

import numpy as np
import pytest

import plygraph
from plygraph.explain.case_analysis import analyse
from plygraph.explain.words import paragraphs
from plygraph.explorer.links import linked_argument
from plygraph.explorer.writing import write_explorer
from plygraph.figures.canvas.theme import LIGHT
from plygraph.support.phrases import result
from tests.helpers import brute_force, brute_moving
from tests.helpers.browsers import DESKTOP, PHONE
from tests.helpers.explorer_page import click, moves_of, read
from tests.helpers.graph_pixels import point_at_a_state, points_of
from tests.helpers.running import command

pytestmark = pytest.mark.slow

NINE = brute_force.grid_lines((3, 3), 3, "none")
GAMES = {
    "three-mens-morris": ({"grid": "3x3", "pieces": 3}, 3, "lines"),
    "vanishing": ({"base": "vanishing"}, 3, "oldest"),
    "anywhere": ({"base": "nine-holes", "directions": "all"}, 3, "anywhere"),
}


@cache
def slow(name):
    _, pieces, way = GAMES[name]
    lines = [[cell + 1 for cell in line] for line in NINE]
    moving = way if way in ("oldest", "anywhere") else brute_moving.grid_paths(3, 3, lines, way)
    return brute_moving.Solved(range(1, 10), {"X": lines, "O": lines}, pieces, moving)


def opened(visit, tmp_path, keys, address="", **device):
    graph = plygraph.solve(plygraph.Variant(**keys) if isinstance(keys, dict) else keys)
    write_explorer(graph.source, tmp_path / "page.html")
    page = visit(tmp_path / "page.html", address, **device)
    page.wait_for_selector("#played button")
    return page, graph


def cells_with(page, kind):
    return sorted(page.locator(f".cell.{kind}").evaluate_all("cells => cells.map(cell => Number(cell.dataset.cell))"))


@pytest.mark.parametrize("name", GAMES)
def test_whole_games_by_choosing_a_piece_and_then_a_cell(name, visit, tmp_path):
    (page, graph), solved, chooser = opened(visit, tmp_path, GAMES[name][0]), slow(name), random.Random(name)
    assert page.get_attribute("#countdown", "aria-pressed") == "true" and "Endless play" in page.inner_text("#rules")
    for _ in range(2):
        page.click("#reset")
        position, moves = solved.start, []
        while len(moves) < 14 and (legal := solved.moves[position]):
            shown, (x, o, mover) = read(page), position
            assert shown["board"] == "".join("X" if c in x else "O" if c in o else "." for c in range(1, 10))
            assert f"state {graph.state(moves)}," in shown["where"]
            expected = {mover + move: solved.value(made) for move, made in legal.items()}
            assert {row[0]: (row[1], row[3]) for row in shown["options"]} == {
                move: (result(value), "–" if left is None else str(left)) for move, (value, left) in expected.items()
            }
            assert cells_with(page, "fading") == sorted(own[0] for own in (x, o) if name == "vanishing" and own[2:])
            move = chooser.choice([move for move, made in legal.items() if solved.moves[made]] or list(legal))
            for cell in move.split("-"):
                click(page, int(cell) - 1)
            position, moves = legal[move], [*moves, mover + move]
            assert moves_of(page) == moves


@pytest.mark.parametrize(
    "keys",
    [
        "pong-hau-ki",
        {"base": "achi", "goal": "misere"},
        {"grid": "3x4", "holes": [1], "pieces": 3, "moving": "sides", "start": "X6 O7"},
        {"base": "vanishing", "start": "X5 O1 X9", "depth": 6},
        {"base": "spherical", "k": 2, "pieces": 2, "remove_lines": ["1-2"], "moving": "lines", "banned_openings": [3]},
    ],
)
def test_random_play_keeps_to_the_rules_and_finds_its_states(keys, visit, tmp_path):
    page, graph = opened(visit, tmp_path, keys, viewport=DESKTOP)
    page.clock.install()
    for side in "XO":
        page.select_option(f"#player-{side}", "random")
    for _ in range(3):
        page.click("#reset")
        page.clock.run_for(8_000)
        assert moves_of(page) and f"state {graph.state(moves_of(page))}," in read(page)["where"]


def test_a_piece_moves_by_touch_and_by_keys_and_a_wrong_move_says_why(visit, tmp_path):
    page, _ = opened(visit, tmp_path, "three-mens-morris", "#X5,O1,X3,O7,X4,O6", **PHONE)
    for cells, words in (([1], "first choose a piece"), ([2, 7], "no path joins 3 to 8"), ([3], "on 4 can’t move")):
        for cell in cells:
            click(page, cell, tap=True)
        assert words in read(page)["message"]
    click(page, 4, tap=True)
    assert (cells_with(page, "held"), cells_with(page, "target")) == ([5], [2, 8, 9])
    click(page, 7, tap=True)
    page.focus(".cell[data-cell='1']")
    for key in ("Enter", "Escape", "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert moves_of(page)[6:] == ["X5-8", "O1-2"] and cells_with(page, "last") == [2]
    click(page, 7, tap=True)
    for button in ("#undo", "#redo"):
        page.tap(button)
    assert not cells_with(page, "held")


def test_a_repeated_position_is_pointed_out_and_stops_two_computers(visit, tmp_path):
    page, _ = opened(visit, tmp_path, "three-mens-morris", "#X5,O1,X3,O7,X4,O6,X3-2,O6-9,X2-3", viewport=DESKTOP)
    assert not read(page)["reason"]
    page.click("#options button:text-is('O9-6')")
    assert "seen before, after move 6, O6" in read(page)["reason"]
    page, _ = opened(visit, tmp_path, "pong-hau-ki", viewport=DESKTOP)
    page.clock.install()
    for side in "XO":
        page.select_option(f"#player-{side}", "perfect")
    page.clock.run_for(60_000)
    assert "seen before" in read(page)["reason"] and page.is_visible("#resume")


def test_perfect_wins_vanishing_in_the_fewest_moves_on_a_small_page(visit, tmp_path):
    page, _ = opened(visit, tmp_path, "vanishing", viewport=DESKTOP)
    page.clock.install()
    for side in "XO":
        page.select_option(f"#player-{side}", "perfect")
    page.clock.run_for(10_000)
    assert (read(page)["turn"], len(moves_of(page))) == (
        "Game over: X has won.",
        slow("vanishing").value(slow("vanishing").start)[1],
    )
    assert (tmp_path / "page.html").stat().st_size < 1_000_000


def test_the_countdown_has_x_on_the_left_and_a_click_goes_to_its_state(visit, tmp_path):
    page, graph = opened(visit, tmp_path, "picaria")
    assert np.median(points_of(page, LIGHT.x)[:, 0]) + 150 < np.median(points_of(page, LIGHT.o)[:, 0])
    state = point_at_a_state(page, points_of(page, LIGHT.o))
    page.mouse.down()
    page.mouse.up()
    assert graph.state(moves_of(page)) == state and graph.states.value[state] == "O"


def test_a_game_with_too_many_states_is_played_by_its_rules(visit, tmp_path):
    assert command("explore", "teeko", "--out", tmp_path / "page.html").exit_code == 0
    page = visit(tmp_path / "page.html", "#X1,O11,X2,O13,X3,O15,X10,O25")
    page.wait_for_selector("#played button")
    for cell in (9, 3):
        click(page, cell)
    assert (read(page)["turn"], read(page)["outlook"]) == ("Game over: X has won.", "X made 1–2–3–4.")


def test_a_python_games_moves_are_just_beneath_its_text(visit, tmp_path):
    page, _ = opened(visit, tmp_path, "nim", **PHONE)
    text, moves = (page.locator(part).bounding_box() for part in ("#text", "#moves"))
    assert 0 <= moves["y"] - text["y"] - text["height"] < 20
    page.tap("#moves button:has-text('2:1')")
    assert page.inner_text("#text").split() == ["1", "1", "5", "7"]


@pytest.mark.parametrize("name", ["hexapawn", "mu-torere", "hanoi", "three-mens-morris"])
def test_each_case_of_an_analysis_links_to_its_state(name, visit, tmp_path):
    page, graph = opened(visit, tmp_path, name)
    analysis = analyse(graph.source)
    for paragraph, linked in list(zip(paragraphs(analysis)[0], linked_argument(analysis)["sections"][0], strict=True))[
        :12
    ]:
        page.evaluate("hash => { location.hash = hash }", linked["link"])
        page.wait_for_selector(f"#where:has-text('state {graph.state(list(paragraph.moves))},')")
        assert not page.inner_text("#message")
