"""Learning a game in the explorer, in Chromium: its lines, one's mistakes, a phone and a keyboard."""

import numpy as np
import pytest
from test_explorer_browser import DESKTOP, browser, visit  # noqa: F401
from test_explorer_graph import picture, points_of, settle
from test_explorer_play import click, explore, make, moves_of, read  # noqa: F401

from plygraph.figure.canvas.theme import DARK, LIGHT

# ruff: noqa: F811  fixtures are imported, and then named as arguments

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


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
