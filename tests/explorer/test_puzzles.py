"""A puzzle as a mode of the page, in Chromium."""

import pytest

import plygraph
from tests.helpers.browsers import PHONE
from tests.helpers.explorer_page import moves_of, read
from tests.helpers.running import command

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheet") / "sheet.html"
    assert command("puzzles", "flat", "--count", 4, "--out", path).exit_code == 0
    return path, plygraph.solve("flat")


def opened(visit, path, number, **device):
    page = visit(path, **device)
    page.locator(".puzzles a").nth(number).click()
    page.wait_for_selector("#played button")
    return page


def play(page, move):
    """Makes a move, and waits for any reply."""
    made = len(moves_of(page))
    page.click(f"#options button:text-is('{move}')")
    if not page.inner_text("#turn").startswith("Game over"):
        page.wait_for_function("made => location.hash.split(',').length > made + 1", arg=made)


@pytest.mark.parametrize("number", range(4))
def test_the_opponent_replies_and_a_solution_is_called_solved(sheet, visit, number):
    path, graph = sheet
    puzzle, page = graph.puzzles(4).iloc[number], opened(visit, path, number, **PHONE)
    assert f"Puzzle {number + 1}. {puzzle.to_move} to move" in page.inner_text("#task")
    while not page.inner_text("#turn").startswith("Game over"):
        assert page.inner_text("#verdict") != "Solved!" and not any(read(page)["hints"])
        play(page, puzzle.to_move + graph.moves(moves_of(page)).query("best").cell.iloc[0])
    assert page.inner_text("#verdict") == "Solved!" and page.is_hidden("#retry")
    assert not page.locator("#played .blunder").count() and page.is_visible("#next-puzzle") == (number < 3)


def test_a_mistake_offers_another_try_and_the_answer_comes_only_when_asked_for(sheet, visit):
    path, graph = sheet
    puzzle, page = graph.puzzles(4).iloc[0], opened(visit, path, 0)
    start = puzzle.moves.split()
    play(page, puzzle.to_move + graph.moves(start).query("not keeps_value").cell.iloc[0])
    assert "threw away" in page.inner_text("#verdict") and page.is_hidden("#stage")
    page.click("#retry")
    assert moves_of(page) == start and puzzle.answer not in read(page)["message"] and page.is_hidden("#stage")
    page.click("#answer")
    assert read(page)["message"] == f"The answer: {puzzle.why}"


def test_undo_and_reset_stop_at_the_puzzles_start(sheet, visit):
    path, graph = sheet
    puzzle, page = graph.puzzles(4).iloc[3], opened(visit, path, 3)
    play(page, puzzle.to_move + puzzle.answer)
    page.reload()
    page.wait_for_selector("#played button")
    for _ in range(4):
        page.keyboard.press("u")
    assert moves_of(page) == puzzle.moves.split() and page.get_attribute("#undo", "aria-disabled") == "true"
    page.keyboard.press("r")
    page.click("#reset")
    assert moves_of(page) == puzzle.moves.split()


def test_any_link_with_an_opponent_and_no_value_is_a_puzzle(explore):
    page = explore("flat", "?o=perfect&hide=value#X1,O2")
    assert page.inner_text("#task") == "X to move and win" and read(page)["played"] == []


def test_no_answer_fills_the_end_of_the_hyperbolic_sheet():
    answers = plygraph.solve("hyperbolic").puzzles().answer
    assert answers.value_counts().max() <= 3 and answers.tail(3).nunique() > 1


def test_a_sheets_puzzle_needs_only_its_number_and_a_wrong_one_hides_the_hints(sheet, visit):
    path, graph = sheet
    page = visit(path, "?Puzzle=2")
    page.wait_for_selector("#played button")
    assert moves_of(page) == graph.puzzles(4).moves.iloc[1].split() and "Puzzle 2" in page.inner_text("#task")
    page = visit(path, "?puzzle=9")
    page.wait_for_selector("#message:has-text('no puzzle of that number')")
    assert not any(read(page)["hints"])
