"""The graph beside the board, in Chromium, driven by the pointer and read from its pixels."""

import itertools
import re
from typing import Any

import networkx as nx
import numpy as np
import pytest

from plygraph.figures.canvas.theme import LIGHT
from tests.helpers.browsers import DESKTOP
from tests.helpers.explorer_page import check, moves_of, read
from tests.helpers.graph_pixels import picture, point_at_a_state, points_of, settle

pytestmark = pytest.mark.slow

LAYOUTS = ("layered", "balloon", "balloon3d")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_clicking_a_state_goes_there_by_legal_moves(explore: Any, make: Any, layout: str) -> None:
    page, made = explore("flat"), make("flat")
    page.click(f"#{layout}")
    for colour, value in ((LIGHT.x, "X"), (LIGHT.o, "O")):
        page.click("#reset")
        state = point_at_a_state(page, points_of(page, colour))
        assert made.graph.states.value[state] == value
        page.mouse.down()
        page.mouse.up()
        assert made.graph.state(moves_of(page)) == state
        check(page, made, moves_of(page))


def test_a_click_keeps_the_moves_that_lead_there(explore: Any, make: Any) -> None:
    page = explore("flat", "#X9,O6")  # not the positions that the tables hold
    state = point_at_a_state(page, points_of(page, LIGHT.o))
    page.mouse.down()
    page.mouse.up()
    assert moves_of(page)[:2] == ["X9", "O6"] and make("flat").graph.state(moves_of(page)) == state


def test_only_what_can_be_reached_is_lit(explore: Any, make: Any) -> None:
    graph = make("flat").graph
    whole = len(points_of(explore("flat"), LIGHT.o))
    page = explore("flat", "#X1,O2,X5,O3")
    later = nx.descendants(graph.to_networkx(), graph.state("X1 O2 X5 O3"))
    assert f"{len(later)} states can still be reached" in read(page)["where"]
    assert 0 < len(points_of(page, LIGHT.o)) < whole / 3


@pytest.mark.parametrize(
    ("name", "layout"), [("hyperbolic", "layered"), ("flat", "balloon"), ("hyperbolic", "balloon3d")]
)
def test_dragging_and_zooming_move_the_picture_and_fit_restores_it(explore: Any, name: str, layout: str) -> None:
    page = explore(name, "#X1")
    page.click(f"#{layout}")
    seen = [picture(page)]
    page.mouse.move(760, 300)
    page.mouse.down()
    page.mouse.move(840, 330)
    page.mouse.up()
    seen.append(picture(page))
    page.keyboard.press("+") if layout == "layered" else page.mouse.wheel(0, -200)
    page.wait_for_timeout(50)  # a wheel's event is not waited for
    seen.append(picture(page))
    page.click("#fit")
    changed = [(np.abs(shot - before).max(axis=2) > 40).mean() for before, shot in itertools.pairwise(seen)]
    assert min(changed) > 0.02
    assert (picture(page) == seen[0]).all()
    assert moves_of(page) == ["X1"]


def test_two_fingers_zoom_and_do_not_play(explore: Any) -> None:
    page = explore("flat", viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page.locator("#stage").scroll_into_view_if_needed()
    box = page.locator("#stage").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    before, screen = picture(page), page.context.new_cdp_session(page)
    for kind, spreads in (("touchStart", (-20, 20)), ("touchMove", (-90, 90)), ("touchEnd", ())):
        fingers = [{"x": x + spread, "y": y, "id": finger} for finger, spread in enumerate(spreads)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    # The graph narrows to a point at the top, until it is enlarged.
    assert (picture(page)[:30, 80:] < 240).mean() > 3 * (before[:30, 80:] < 240).mean()
    assert moves_of(page) == []


def test_close_up_a_state_is_drawn_as_its_board(explore: Any) -> None:
    page = explore("flat", "#X1,O5,X9,O2")  # a draw, whose dot is grey
    page.click("#balloon")
    page.click("#close-up")
    box = page.locator("#stage").bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for colour in (LIGHT.x, LIGHT.o):
        assert (np.abs(points_of(page, colour) - middle).max(axis=1) < 20).sum() > 10


def test_a_large_graph_shows_the_neighbourhood(explore: Any, make: Any) -> None:
    page, made = explore("4x4", "#X1,O6"), make("4x4")
    assert page.locator("[data-layout]").count() == 1 and "Beyond 100,000 states" in page.inner_text(".graph")
    page.click("#close-up")
    marks = points_of(page, LIGHT.o)  # only the boards have full colour
    state = point_at_a_state(page, marks[marks[:, 1] > marks[:, 1].max() - 25])
    page.mouse.down()
    page.mouse.up()
    assert moves_of(page)[:-1] == ["X1", "O6"] and made.graph.state(moves_of(page)) == state


@pytest.mark.parametrize("name", ["over", "forty-free", "markup"])
def test_every_layout_draws_an_odd_graph(explore: Any, name: str) -> None:
    page = explore(name)
    for layout in LAYOUTS:
        page.click(f"#{layout}")
        page.click("#close-up")
        assert len(points_of(page, LIGHT.ink)) > 40  # at least the ring round the current state


def test_at_a_display_scale_of_two_a_click_goes_to_the_state_on_the_card(explore, make):
    page, graph = explore("hyperbolic", viewport=DESKTOP, device_scale_factor=2), make("hyperbolic").graph
    box, hits = page.locator("#stage").bounding_box(), 0
    for step in range(14):
        page.click("#reset")
        settle(page)
        page.mouse.move(
            box["x"] + box["width"] / 2 + 7 * step + 0.6, box["y"] + box["height"] * (6.5 + step % 3) / 13.8
        )
        if page.is_visible("#tip"):
            state, hits = int(re.findall(r"State (\d+)", page.inner_text("#tip"))[0]), hits + 1
            page.mouse.down()
            page.mouse.up()
            assert graph.state(moves_of(page)) == state
    assert hits > 5


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_a_touched_states_card_is_whole_covers_none_of_the_graph_and_closes(explore, size):
    screen = dict(zip(("width", "height"), size, strict=True))
    page = explore("flat", "#X1,O5", viewport=screen, has_touch=True, is_mobile=True)
    page.tap("#close-up")
    page.locator("#stage").scroll_into_view_if_needed()
    page.touchscreen.tap(*points_of(page, LIGHT.o)[-1].tolist())
    stage, card = (page.locator(part).bounding_box() for part in ("#stage", "#tip"))
    assert stage["y"] + stage["height"] <= card["y"] + 1 and card["y"] + card["height"] <= size[1] + 1
    page.tap("#tip-text")
    assert page.is_visible("#go-there") and moves_of(page) == ["X1", "O5"]
    page.tap("#close-tip")
    assert page.is_hidden("#tip")


@pytest.mark.parametrize(("name", "layout"), [*(("hyperbolic", layout) for layout in LAYOUTS), ("4x4", "layered")])
def test_s_chooses_a_next_move_and_d_another(explore, name, layout):
    page = explore(name, f"?layout={layout}#X1,O2,X3")
    games = []
    for keys in ("s", "sd", "sa"):
        page.focus("#stage")
        for key in (*keys, "Enter"):
            page.keyboard.press(key)
        games.append(moves_of(page))
        page.click("#undo")
    onward = {tuple(game) for game in games if game[:-1] == ["X1", "O2", "X3"]}
    assert tuple(games[0]) in onward and len(onward) > 1


def test_going_out_of_reach_is_announced_before_and_after(explore):
    page = explore("flat", "#X1,O2,X5,O9")
    page.focus("#stage")
    for key in "wwdd":
        page.keyboard.press(key)
    assert "out of reach" in page.inner_text("#tip")
    page.keyboard.press("Enter")
    assert "taken back" in read(page)["message"]


@pytest.mark.parametrize("zooms", [1, 4])
def test_turning_after_zooming_keeps_your_place(explore, zooms):
    page = explore("hyperbolic", "?layout=balloon3d#X1,O13,X4")
    page.focus("#stage")
    for key in ("+",) * zooms + ("ArrowLeft",) * 9:
        page.keyboard.press(key)
    settle(page)
    page.keyboard.press("s")
    page.keyboard.press("w")
    assert "after X4" in page.inner_text("#tip")  # which is found only among the states in sight


# Records each board and name that is drawn over the graph, since it was last cleared.
_SPY = """() => {
  const pen = CanvasRenderingContext2D.prototype, { fillText, drawImage, setTransform } = pen;
  const on = (own, note) => own.canvas.id === "trail" && note();
  pen.setTransform = function (...all) {
    on(this, () => { window.drawn = { names: [], boards: [] } });
    setTransform.apply(this, all);
  };
  pen.fillText = function (...all) { on(this, () => drawn.names.push(all[0])); fillText.apply(this, all) };
  pen.drawImage = function (...all) { on(this, () => drawn.boards.push(all.slice(1))); drawImage.apply(this, all) };
}"""


@pytest.mark.parametrize("size", [(1024, 700), (820, 600), (1500, 900)])
def test_a_large_graphs_next_boards_are_named_and_clear_of_each_other(explore, size):
    page = explore("4x4", "#X1,O6,X2,O3,X8,O9,X14,O12,X10", viewport=dict(zip(("width", "height"), size, strict=True)))
    page.evaluate(_SPY)
    for _ in range(3):
        page.click("#undo")
        page.click("#undo")
        settle(page)
        drawn, height = page.evaluate("drawn"), page.locator("#stage").bounding_box()["height"]
        assert set(drawn["names"]) - {"next"} == {row[0] for row in read(page)["options"]}
        for (x, y, side, _), (u, v, other, _) in itertools.combinations(drawn["boards"], 2):
            assert (
                max(abs(x + side / 2 - u - other / 2), abs(y + side / 2 - v - other / 2)) >= 0.99 * (side + other) / 2
            )
        assert all(-1 <= y <= height - side for _, y, side, _ in drawn["boards"])
