"""Playing in the explorer, in Chromium. Whatever it shows is compared with the Python interface."""

import random
from typing import Any
from urllib.parse import quote, unquote

import pytest

from plygraph.games.notation.placements import read_position
from tests.helpers.browsers import DESKTOP
from tests.helpers.explorer_page import COMPASS, MARKUP, VARIANTS, check, click, moves_of, read
from tests.helpers.parameters import slow_but

_PAPERS = ["flat", "hyperbolic", "spherical", "thue-morse"]
_OTHERS = ["connect-four-4x4", "maker-breaker", "misere-klein", "late", "every-triple", "over", "markup"]


@pytest.mark.parametrize("name", slow_but(["flat", "markup"], [*_PAPERS, *_OTHERS, "4x4"]))
@pytest.mark.quick_cases(1)
def test_whole_games_show_what_the_engine_computed(explore: Any, make: Any, name: str) -> None:
    made, page, chooser = make(name), explore(name), random.Random(name)
    for careful in (False, True)[name not in _PAPERS :]:
        page.click("#reset")
        moves: list[str] = []
        check(page, made, moves)
        while len(options := made.graph.moves(moves)):
            cell = chooser.choice(list((options[options.keeps_value] if careful else options).cell))
            moves.append(made.game.mover_at(made.game.start.ply + len(moves)) + cell)
            click(page, made.game.cell(cell))
            check(page, made, moves)


@pytest.mark.slow
def test_the_4x4_page_is_small(make: Any) -> None:
    assert make("4x4").path.stat().st_size < 6_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "side"),
    [("flat", "O"), ("thue-morse", "X"), ("thue-morse", "O"), ("spherical", "X"), ("misere-klein", "X")],
)
def test_the_perfect_opponent_plays_only_best_moves(explore: Any, make: Any, name: str, side: str) -> None:
    made, page = make(name), explore(name, viewport=DESKTOP)  # in a context of its own, whose clock is replaced
    page.clock.install()
    page.select_option(f"#player-{side}", "perfect")
    page.select_option(f"#player-{'XO'.replace(side, '')}", "random")
    merit = {side: 1, "draw": 0}
    for _ in range(2):
        page.click("#reset")
        page.clock.run_for(5_000)
        moves = moves_of(page)
        outcome = made.game.outcome(read_position(made.game, moves))
        assert outcome and merit.get(outcome, -1) >= merit.get(made.graph.summary["value"], -1)
        for played, move in enumerate(moves):
            assert move[0] != side or made.graph.moves(moves[:played]).set_index("cell").best[move[1:]]


def test_undo_redo_and_back_pass_over_the_opponents_reply(explore: Any) -> None:
    page = explore("flat")
    page.select_option("#player-O", "perfect")
    click(page, 0)
    page.wait_for_url("**#X1,O5")  # the only reply that draws
    for step, moves in (("#undo", []), ("#redo", ["X1", "O5"])):
        page.click(step)
        assert moves_of(page) == moves
    click(page, 1)
    page.wait_for_url("**#X1,O5,X2,O3")
    page.go_back()
    page.wait_for_selector("[aria-current]:text-is('O5')")

    page.click("#played button:text-is('X1')")
    assert moves_of(page) == ["X1"]
    page.click("button:text-is('Let O move')")
    page.wait_for_url("**#X1,O5")


@pytest.mark.parametrize(
    ("name", "address", "cell", "reason"),
    [
        ("hyperbolic", "", 12, "cell 13 is a banned opening"),
        ("flat", "#X1", 0, "cell 1 is taken"),
        ("flat", "#X1,O4,X2,O5,X3", 8, "already over: X has won"),
        ("misere-klein", "", 1, "cell 2 is a hole"),
        ("connect-four-4x4", "#X13,O9,X5,O1", 4, "cell 5 is taken"),
    ],
)
@pytest.mark.quick_cases(2)
def test_an_illegal_move_says_why(explore: Any, name: str, address: str, cell: int, reason: str) -> None:
    page = explore(name, address)
    before = read(page)
    click(page, cell)
    after = read(page)
    assert reason in after["message"]
    assert {**after, "message": ""} == before


def test_addresses(explore: Any, make: Any) -> None:
    page = explore("flat", "#x9%20O2")
    check(page, make("flat"), ["X9", "O2"])
    click(page, 4)
    page.go_back()
    page.wait_for_selector("[aria-current]:has-text('O2')")
    check(page, make("flat"), ["X9", "O2"])
    faults = {"X1,X2": "O’s turn", "X1,O1": "taken", "X10": "no cell", "%E0%A4%A": "escape", "<b>": "not a move"}
    for address, reason in faults.items():
        page.evaluate("(address) => { location.hash = address }", address)
        page.wait_for_selector(f"#message:has-text('{reason}')")
        assert unquote(page.url, errors="ignore").endswith(unquote(address, errors="ignore"))
        assert read(page)["board"] == ("X........" if "X1," in address else ".........")
    assert moves_of(explore("flat", "#X1,O5).")) == ["X1", "O5"]
    assert "taken" in read(explore("flat", "#X1,O1"))["message"]


def test_hints_can_be_hidden(explore: Any) -> None:
    page = explore("flat", "#X5,O1")
    for hint in ("value", "left", "chance"):
        assert any(read(page)["hints"])
        page.uncheck(f"#show-{hint}")
    shown = read(page)
    assert not any(shown["hints"]) and not shown["outlook"]
    assert {len(row) for row in shown["options"]} == {1}
    assert page.locator(".cell:not([data-value=''])").count() == 0
    assert page.get_attribute(".cell[data-cell='2']", "aria-label") == "Cell 2, empty"


def test_a_graph_cut_off_by_depth_has_no_values(explore: Any, make: Any) -> None:
    made, page = make("forty-free"), explore("forty-free")
    assert not page.locator("option[value=perfect]").count() and page.is_hidden("#show-value")
    moves = ["X40", "O3", "X34"]
    for played, move in enumerate(moves, 1):
        click(page, int(move[1:]) - 1)
        assert f"state {made.graph.state(moves[:played])}," in read(page)["where"]
    click(page, 0)
    assert "stops after 3 moves" in read(page)["message"]
    page.click("#undo")
    click(page, 38)
    assert read(page)["turn"] == "Game over: X has won."


def test_names_and_titles_stay_text(explore: Any) -> None:
    page = explore("markup", "#" + quote(f"X{MARKUP[0]}", safe=""))
    title = VARIANTS["markup"]["title"]
    assert page.inner_text("h1") == title and page.title().startswith(title)
    assert read(page)["played"] == [f"X{MARKUP[0]}"]
    assert page.locator("b, img").count() == 0


def test_a_game_by_keyboard_alone(explore: Any) -> None:
    page = explore("flat")
    page.keyboard.press("Tab")
    for key in ("Enter", "ArrowDown", "Enter", "ArrowRight", "Space", "u", "u", "r", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert moves_of(page) == ["X1", "O4", "X6"]


def test_a_phone_shows_everything_within_its_width_and_takes_taps(explore: Any) -> None:
    page = explore("spherical", viewport={"width": 340, "height": 700}, has_touch=True, is_mobile=True)
    for cell in (0, 5):
        click(page, cell, tap=True)
    assert moves_of(page) == ["X1", "O6"]
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_mover_chooses_the_mark(explore):
    page = explore("wild", "#X5=O")
    page.check("[name=mark][value=O]")
    click(page, 0)
    assert read(page)["hints"][8][0] == "★ X wins" and len(read(page)["options"]) == 14
    click(page, 8)
    shown = read(page)
    assert (shown["board"], moves_of(page)) == ("O...O...O", ["X5=O", "O1=O", "X9=O"])
    assert (shown["turn"], shown["outlook"]) == ("Game over: X has won.", "X made 1–5–9.")


def test_shared_marks_lose_for_whoever_completes_the_line(explore):
    shown = read(explore("notakto", "#X1,O2,X9,O3"))
    assert (shown["board"], shown["outlook"]) == ("XXX.....X", "O made 1–2–3, and a line loses.")


def test_a_mark_colours_an_edge(explore):
    page = explore("sim", "#Xab")
    assert page.locator(".point").count() == 6 and "Whoever completes a triangle" in page.inner_text("#description")
    widths = page.evaluate("[...document.querySelectorAll('.edge')].map((edge) => getComputedStyle(edge).strokeWidth)")
    assert widths == ["6px"] + ["1.5px"] * 14


def test_long_names_can_be_told_apart(explore):
    page = explore("compass")
    assert [
        "".join(cell.locator(".name").all_text_contents()).lstrip("★") for cell in page.locator(".cell").all()
    ] == COMPASS
