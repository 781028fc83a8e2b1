"""Games in Python on their pictures, and the reasons that a page gives, in Chromium."""

from functools import cache

import pytest

from tests.helpers.browsers import DESKTOP, PHONE
from tests.helpers.explorer_page import PLAY_AGAINST_PROOF, click, moves_of, read
from tests.helpers.running import command

pytestmark = pytest.mark.slow


@cache
def written(folder, *arguments):
    path = folder / f"page-{written.cache_info().misses}.html"
    assert command("explore", *arguments, "--out", path).exit_code == 0
    return path


@pytest.fixture
def opened(visit, tmp_path_factory):
    def open_page(arguments, address="", **device):
        page = visit(written(tmp_path_factory.getbasetemp(), *arguments.split()), address, **device)
        page.wait_for_selector("#played button")
        return page

    return open_page


def places(page, kind):
    return page.locator(f"#text .{kind}").evaluate_all("cells => cells.map(cell => cell.dataset.place)")


def choose(page, *cells):
    for cell in cells:
        page.click(f"[data-place='{cell}']")
    return moves_of(page)


def test_a_bite_is_lit_by_its_button_and_chosen_on_the_bar(opened):
    page = opened("chomp")
    assert page.locator("#text rect").count() == 12
    assert page.locator(".names.columns small").all_inner_texts() == list("abcd")
    page.keyboard.press("Tab")
    page.focus("#moves button:has-text('c2')")
    assert places(page, "lit") == ["1 2", "1 3", "2 2", "2 3"]
    assert choose(page, "1 2") == ["c2"] and places(page, "last") == ["1 2", "1 3", "2 2", "2 3"]
    assert choose(page, "0 0") == ["c2"] and page.inner_text("#message") == "No move changes that cell."


def test_a_slide_is_chosen_by_two_cells_and_a_peg_by_its_column(opened):
    page = opened("hexapawn")
    assert choose(page, "2 0") == [] and places(page, "held") == ["2 0"]
    assert choose(page, "1 0") == ["a1-a2"]
    page = opened("hanoi")
    assert choose(page, "4 0", "0 2") == ["A-C"] and "top disc of peg A" in page.inner_text("#naming")
    page = opened("klotski")
    assert choose(page, "3 1", "4 1") == ["b4-down"]


def test_mu_toreres_points_have_their_numbers(opened):
    names = opened("mu-torere").locator("#text span").evaluate_all("all => all.map(each => each.dataset.name)")
    assert "".join(names) == "1238c4765"


def test_on_a_phone_none_of_nims_buttons_is_cut_off(opened):
    page = opened("nim", **PHONE)
    box, buttons = page.locator("#moves").bounding_box(), page.locator("#moves button").all()
    assert len(buttons) == 16
    assert all(own["y"] + own["height"] <= box["y"] + box["height"] for own in (b.bounding_box() for b in buttons))


def test_an_ending_has_its_reason(opened):
    assert opened("nim", "#1:0,2:0,3:0,4:0").inner_text("#outlook") == "X can’t move."
    assert opened("hexapawn", "#a1-a2,c3-c2,a2-b3").inner_text("#outlook") == "By the rules, a2-b3 ends it."


def test_a_puzzles_page_speaks_of_neither_x_nor_blunders(opened):
    page = opened("hanoi", "#A-B", viewport=DESKTOP)
    page.click("#countdown")
    page.focus("#stage")
    page.keyboard.press("s")
    words = page.inner_text("main").replace(":", " ").split()
    assert page.is_visible("#tip") and not {"X", "O", "blunder"} & set(words)


def test_the_margin_is_shown_in_a_game_with_scores(opened):
    page = opened("dots-and-boxes")
    assert page.inner_text("#outlook") == "With perfect play, X wins by 2."


def test_a_graphs_page_shows_its_argument_with_the_case_and_the_pairs(opened):
    page = opened("hyperbolic", "#X1,O13", **PHONE)
    lit, case = page.inner_text("#argument [aria-current] span"), page.locator("#case")
    assert "O takes 13" in lit and lit in case.inner_text()
    board = page.locator("#board").bounding_box()
    assert case.bounding_box()["y"] - board["y"] - board["height"] < 200
    assert page.get_attribute(".ties", "d").count("M") == lit.count(" with ") > 0
    page.uncheck("#show-value")
    assert page.is_hidden("#argument") and page.is_hidden("#case") and not page.get_attribute(".ties", "d")


@pytest.mark.parametrize("game", ["flat", "hexapawn", "chomp", "three-mens-morris"])
def test_each_cases_link_lights_that_case(opened, game):
    page = opened(game)
    links = page.locator("#argument a").all()
    for link in links[:25]:
        link.click()
        assert link.evaluate("link => link.parentElement.hasAttribute('aria-current')"), link.inner_text()
    assert len(links) > 2


def test_x_says_that_it_borrows_os_strategy_and_the_legend_has_only_os_cases(opened):
    page = opened("5x5", "?x=proof")
    page.wait_for_selector("#reason:has-text('X borrows O’s strategy')")
    assert "X’s strategy" not in page.inner_text(".legend") and "O’s strategy" in page.inner_text(".legend")


def test_on_the_misere_cube_x_says_that_it_takes_the_opposite_cell_and_why(opened):
    page = opened("flat --set grid=3x3x3 --set goal=misere")
    assert page.inner_text("h1") == "Tic-tac-toe (3x3x3 grid, misère)"
    for moves, said, _ in page.evaluate(PLAY_AGAINST_PROOF, ["X", 3, 1]):
        for reply, answer, words in zip(moves[1::2], moves[2::2], said[2::2], strict=False):
            assert int(reply[1:]) + int(answer[1:]) == 28
            assert f"{answer} is the cell opposite O’s {reply[1:]}" in words and "a line through 14" in words


def test_a_person_sees_the_heuristics_steps_in_words(opened):
    page = opened("flat --heuristic", "#X1,O5,X2")
    assert "gives O3" in page.inner_text("#advice") and "for your opponent" in page.inner_text("#steps .lit")
    assert "cell-count" not in page.inner_text("main")


def test_teeko_shows_its_shapes_and_a_diagonal_is_a_stroke(opened):
    page = opened("teeko")
    assert [shape.locator(".in").count() for shape in page.locator("#shapes svg").all()] == [4, 4, 4]
    for cell in (0, 1, 6, 2, 12, 3, 18):
        click(page, cell)
    # A ring would leave the middle of each cell clear.
    assert page.evaluate("""() => [0, 6, 12, 18].every((cell) => {
      const { e, f } = document.querySelectorAll(".cell > g")[cell].transform.baseVal[0].matrix;
      return document.querySelector(".finish").isPointInStroke(new DOMPoint(e, f));
    })""")
    assert page.locator(".cell[data-mark=X] .name").all_text_contents() == ["1", "7", "13", "19"]


def test_a_ply_that_is_less_than_the_moves_played_is_explained(opened):
    page = opened("mu-torere", "#1")
    for _ in range(22):
        page.click("#moves button:has-text('★') >> nth=0")
    assert "you took 23 moves, but it can be reached in" in page.inner_text("#where")


def test_a_taken_cell_keeps_its_number_on_a_phone(opened):
    page = opened("hyperbolic", "#X1,O13", **PHONE)
    assert read(page)["board"][0] == "X"
    assert page.locator(".cell:not([data-mark='.']) .name").all_text_contents() == ["1", "13"]


def test_advice_that_would_throw_away_the_win_says_so(opened):
    assert opened("flat --heuristic", "#X1,O9").inner_text("#advice").endswith("But that would throw away the win.")


def test_the_proof_replies_even_where_the_set_up_left_its_strategy(opened):
    page = opened("flat", "?o=proof&hide=value#X1,O2")
    click(page, 4)
    page.wait_for_url("**#X1,O2,X5,O9")


TILES = """import plygraph

class Tiles(plygraph.Rules):
    start = (1, 2)
    picture = plygraph.Picture(squares={"ab": "tan"}, labelled="b", rows="AB")

    def moves(self, position, player):
        return {"A": (0, position[1])} if position[0] else {}

    def show(self, position):
        return "a" * position[0] + "\\n" + "b" * position[1]
"""


def test_an_empty_first_row_keeps_its_place_and_a_tile_its_label(opened, tmp_path):
    (tmp_path / "tiles.py").write_text(TILES)
    page = opened(str(tmp_path / "tiles.py"))
    assert choose(page, "0 0") == ["A"] and places(page, "last") == ["0 0"] and places(page, "drawn") == ["1 0", "1 1"]
    assert page.eval_on_selector("#text .drawn bdi", "each => getComputedStyle(each).color") == "rgb(0, 0, 0)"
