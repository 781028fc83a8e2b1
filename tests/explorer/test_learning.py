"""Learning a game in the explorer, in Chromium: its lines, one's mistakes, a phone and a keyboard."""

import re

import numpy as np
import pytest

from plygraph.analysis.heuristics.scores import Boards
from plygraph.analysis.heuristics.steps import read_steps
from plygraph.explorer.writing import write_explorer
from plygraph.figures.canvas.theme import DARK, LIGHT
from plygraph.games.notation.placements import read_position
from tests.helpers.browsers import DESKTOP, PHONE
from tests.helpers.explorer_page import PLAY_AGAINST_PROOF, click, moves_of, read
from tests.helpers.graph_pixels import picture, points_of, settle
from tests.helpers.running import command

pytestmark = pytest.mark.slow


def lines_shown(page):
    return page.locator("#board figure:first-child .line.through").count()


def test_a_cells_lines_show_on_focus_and_can_be_stepped_through(explore):
    page = explore("misere")
    assert "Losing lines" in page.inner_text("label:has(#show-lines)")
    page.focus(".cell[data-cell='5']")
    assert lines_shown(page) == 4
    seen = set()
    for _ in range(8):
        page.click("#line-next")
        seen.add("".join(page.locator(".cell.stepped").evaluate_all("cells => cells.map(cell => cell.dataset.cell)")))
    assert seen == {"123", "456", "789", "147", "258", "369", "159", "357"}


def test_with_gravity_a_click_anywhere_in_a_column_drops_the_mark(explore):
    page = explore("connect-four-4x4")
    for cell in (0, 12):
        click(page, cell)
    assert moves_of(page) == ["X13", "O9"]


def test_maker_breakers_ending_says_that_x_has_no_line(explore):
    assert "X has no line" in read(explore("maker-breaker", "#X1,O2,X3,O5,X4,O6,X8,O7,X9"))["outlook"]


def test_a_mistake_can_be_tried_again(explore):
    page = explore("flat", "?o=perfect#X1,O5,X2,O3,X4,O7")
    assert page.inner_text("#retry") == "Try again from before X4"
    page.click("#played button:has-text('X4 threw away the draw')")
    assert "X7 keeps it" in read(page)["message"]
    click(page, 6)
    page.wait_for_url("**#X1,O5,X2,O3,X7,O4")

    page.click("#played button:text-is('X2')")
    click(page, 8)
    assert moves_of(page) == ["X1", "O5", "X2"] and "computer" in read(page)["message"]
    page.press("#resume", "Enter")
    assert page.evaluate("document.activeElement.matches('.cell')")


def test_with_the_hints_off_nothing_gives_the_value_away_until_the_end(explore):
    page = explore("flat", "?hide=value-left-chance#X1,O2")
    assert read(page)["played"] == ["X1", "O2"] and page.is_hidden("#stage") and page.is_hidden("#retry")
    for cell in (3, 4, 6):
        click(page, cell)
    assert read(page)["played"][1] == "O2 threw away the draw" and page.is_visible("#stage")


def test_a_reload_keeps_the_opponent_the_hints_and_the_layout(explore):
    page = explore("flat", "#X1,O5")
    page.select_option("#player-O", "perfect")
    page.uncheck("#show-chance")
    page.check("#show-lines")
    page.click("#balloon")
    page.reload()
    page.wait_for_selector("#balloon[aria-pressed=true]")
    assert page.input_value("#player-O") == "perfect" and moves_of(page) == ["X1", "O5"]
    assert [page.is_checked(f"#show-{hint}") for hint in ("value", "chance", "lines")] == [True, False, True]


def test_a_double_click_plays_one_move(explore):
    page = explore("flat")
    page.dblclick("#options button >> nth=0")
    assert moves_of(page) == ["X1"]
    page.click("#close-up")
    page.mouse.dblclick(*points_of(page, LIGHT.o)[0].tolist(), delay=80)
    assert len(moves_of(page)) == 2


@pytest.mark.parametrize(
    ("name", "address"),
    [("hyperbolic", "#X1,O13,X4"), ("hyperbolic", "?layout=balloon3d#X1,O13,X4"), ("4x4", "#X1,O6")],
)
def test_on_a_phone_the_next_moves_are_boards_and_a_touch_shows_a_card_first(explore, name, address):
    page = explore(name, address, **PHONE)
    before = moves_of(page)
    page.tap("#close-up")
    page.locator("#stage").scroll_into_view_if_needed()
    marks = points_of(page, LIGHT.o)
    assert np.ptp(marks, axis=0).min() > 120  # marks, in rows of boards
    page.touchscreen.tap(*marks[marks[:, 0].argmax()].tolist())
    assert moves_of(page) == before and page.is_visible("#tip")
    page.tap("#go-there")
    assert len(moves_of(page)) == len(before) + 1


def test_undo_brings_back_the_game_that_a_jump_replaced(explore):
    page = explore("flat", "#X1,O2,X5,O9")
    page.click("#stage", position={"x": 1, "y": 1})
    for key in ("w", "w", "d", "d"):
        page.keyboard.press(key)
    state = page.inner_text("#tip-text").split(",")[0].lower()
    page.keyboard.press("Enter")
    assert len(moves_of(page)) == 2 and f"{state}," in read(page)["where"]
    page.click("#undo")
    assert moves_of(page) == ["X1", "O2", "X5", "O9"]


def test_a_phone_has_the_table_near_the_board_and_hints_that_can_be_read(explore):
    page = explore("spherical", **PHONE)
    assert page.locator("#options").bounding_box()["y"] < page.locator("#stage").bounding_box()["y"]
    assert page.evaluate("getComputedStyle(document.getElementById('stage')).touchAction") == "pan-y"
    sizes = page.locator("#board figure:first-child .strong").evaluate_all(
        "texts => texts.map(text => text.getAttribute('font-size') * text.getScreenCTM().a)"
    )
    assert len(sizes) >= 6 and min(sizes) >= 9.99

    touch, box = page.context.new_cdp_session(page), page.locator(".cell[data-cell='6']").first.bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_timeout(600)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert lines_shown(page) == 6 and moves_of(page) == []


def test_the_graph_is_three_keys_away(explore):
    page = explore("flat")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.id") == "stage" and page.is_visible("#keys")


def test_zooming_keeps_your_place_in_view(explore):
    page = explore("flat", "?layout=balloon")
    for _ in range(6):
        page.click("#zoom-in")
    settle(page)
    assert len(points_of(page, LIGHT.ink)) > 40 and len(points_of(page, LIGHT.x)) > 40


def test_the_page_follows_a_dark_theme(explore):
    page = explore("flat", viewport=DESKTOP, color_scheme="dark")
    assert bytes(picture(page)[0, -1].tolist()).hex() == DARK.paper[1:] and len(points_of(page, DARK.x)) > 100


def test_the_spheres_winning_stroke_reaches_the_mark_on_its_rim(explore):
    page = explore("spherical", "#X1,O3,X2,O5,X6")
    assert page.evaluate("""() => {
      const { e, f } = document.querySelector(".cell > g").transform.baseVal[0].matrix;
      return document.querySelector(".finish").isPointInStroke(new DOMPoint(e, f));
    }""")


def test_focus_shows_on_a_hole_and_the_legend_in_forced_colours(explore):
    page = explore("holed", viewport=DESKTOP, forced_colors="active", color_scheme="dark")
    for key in ("Tab", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    ring, face, ground, bar = page.evaluate("""() => [
      getComputedStyle(document.activeElement.querySelector(".ring")).stroke,
      getComputedStyle(document.activeElement.querySelector(".face")).fill,
      getComputedStyle(document.querySelector(".legend")).backgroundColor,
      getComputedStyle(document.querySelector(".legend [stroke-width='3.5']")).stroke,
    ]""")
    assert page.evaluate("document.activeElement.dataset.mark") == "#" and ring != face
    assert [ground, bar] == [f"rgb{tuple(bytes.fromhex(colour[1:]))}" for colour in (DARK.paper, DARK.ink)]


_NAMES = """cells => cells.map((cell) => {
  const names = [...cell.querySelectorAll(".name, .tag text")];
  const readable = names.filter((text) => text.getAttribute("font-size") * text.getScreenCTM().a >= 6.9);
  return readable.some((text) => text.textContent.replace("★", "") === cell.dataset.cell);
})"""


@pytest.mark.parametrize("name", ["dodecahedron", "sim", "hyperbolic", "hyperbolic-two-rings"])
def test_on_a_phone_every_cell_keeps_its_name_and_no_hint_reads_as_a_mark(name, visit, tmp_path):
    assert command("explore", name, "--out", tmp_path / "a.html").exit_code == 0
    page = visit(tmp_path / "a.html", "?x=human", **PHONE)
    page.wait_for_selector("#played button")
    assert all(page.locator("#board figure:first-child .cell").evaluate_all(_NAMES))
    assert not {"X", "O", "★X", "★O"} & {hint for own in read(page)["hints"] for hint in own}
    if tags := page.locator(".tag circle").all():
        tags[0].tap()
        assert moves_of(page) == ["X1"]


def test_a_tap_leaves_no_lines_and_a_message_is_on_the_screen(explore):
    page = explore("dodecahedron", viewport={"width": 390, "height": 600}, has_touch=True, is_mobile=True)
    for _ in range(2):
        click(page, 11, tap=True)
        page.wait_for_timeout(500)  # or it is a double click
    message = page.locator("#message").bounding_box()
    assert lines_shown(page) == 0 and "taken" in read(page)["message"] and message["y"] + message["height"] <= 600


@pytest.mark.parametrize("width", [340, 390, 900, 1100])
def test_the_board_stays_still_as_the_status_changes(explore, width):
    page, places = explore("misere", viewport={"width": width, "height": 800}), set()
    for cell in (0, 3, 1, 4, 2):
        places.add(page.locator("#board").bounding_box()["y"])
        click(page, cell)
    assert places == {page.locator("#board").bounding_box()["y"]}


def test_with_the_hints_hidden_the_board_takes_the_graphs_room(explore):
    page = explore("flat", "?hide=value-left-chance#X1,O2")
    board, controls = (page.locator(part).bounding_box() for part in ("#board", ".controls"))
    assert board["height"] > 0.7 * DESKTOP["height"] and controls["x"] + controls["width"] > 0.95 * DESKTOP["width"]


@pytest.mark.parametrize(("name", "sides"), [("flat", "XO"), ("spherical", "X"), ("hyperbolic", "O")])
def test_a_safe_heuristic_plays_and_names_its_steps(name, sides, make, visit, tmp_path):
    made = make(name)
    found = made.graph.heuristic()
    write_explorer(made.graph.source, tmp_path / "a.html", heuristic=found)
    steps = read_steps(made.game, found["steps"])
    for side in sides:
        page = visit(tmp_path / "a.html", f"?{side}=heuristic")
        page.wait_for_selector("#played button")
        assert page.locator("option[value=heuristic]").count() == (2 if made.graph.summary["value"] == "draw" else 1)
        page.click("#reset")
        for moves, said, ending in page.evaluate(PLAY_AGAINST_PROOF, [side, 5, 3]):
            assert ending in ("Game over: a draw.", f"Game over: {side} has won.")
            for number, move in ((number, move) for number, move in enumerate(moves) if move[0] == side):
                position = read_position(made.game, moves[:number])
                boards = Boards(made.game, side, *(np.array([marks], np.uint64) for marks in position))
                kept, used = made.game.legal(position), []
                for step in steps:
                    scores = step.of(boards)[0]
                    best = [cell for cell in kept if scores[cell] == scores[kept].max()]
                    kept, used = best, used + [step.words] * (best != kept)
                assert made.game.cell(move[1:]) in kept and re.findall(r"step \d \((.*?)\)", said[number]) == used
