"""The address as the record of a game and its settings, in Chromium."""

import pytest

from plygraph.figures.canvas.theme import LIGHT
from tests.helpers.browsers import DESKTOP
from tests.helpers.explorer_page import click, moves_of, read
from tests.helpers.graph_pixels import picture, points_of

pytestmark = pytest.mark.slow


def jump(page, keys):
    page.focus("#stage")
    for key in (*keys, "Enter"):
        page.keyboard.press(key)
    return moves_of(page)


def test_back_shows_what_the_address_says_after_a_change_of_settings(explore):
    page = explore("flat")
    for cell in (0, 1):
        click(page, cell)
    page.select_option("#player-O", "perfect")
    page.uncheck("#show-value")
    page.go_back()
    page.wait_for_selector("[aria-current]:text-is('X1')")
    assert page.url.endswith(".html#X1") and read(page)["board"] == "X........"
    assert page.input_value("#player-O") == "human" and page.is_checked("#show-value")
    page.go_forward()
    page.wait_for_selector("[aria-current]:text-is('O2')")
    assert page.input_value("#player-O") == "perfect" and page.is_hidden("#stage")


def test_settings_may_be_in_any_case(explore):
    page = explore("flat", "?O=Perfect&HIDE=Value,left&utm_source=mail#X1")
    page.wait_for_url("**?o=perfect&hide=value-left#X1,O5")
    assert not read(page)["message"]


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        ("?hide=values#X1,O2", "not “values”"),
        ("?hid=value#X1,O2", "no setting “hid”"),
        ("?o=proof#X1,O2", "o takes human, perfect or random here"),
        ("?layout=baloon#X1,O2", "not “baloon”"),
        ("?show=value#X1,O2,X77", "there is no cell “77”"),
    ],
)
def test_a_mistyped_setting_is_named_and_gives_no_answer_away(explore, address, fault):
    page = explore("flat", address)
    shown = read(page)
    assert fault in shown["message"] and page.url.endswith(address) and shown["board"] == "XO......."
    assert not any(shown["hints"]) and page.is_hidden("#stage")


def test_undo_goes_back_only_through_games_that_were_played(explore):
    page = explore("flat", "#X1,O2,X5,O9")
    games = [moves_of(page), jump(page, "wwdd"), jump(page, "wddss")]
    page.click("#options button >> nth=0")
    games.append(moves_of(page))
    assert len({tuple(game) for game in games}) == 4 and games[1] != games[0][:2]
    for game in [*games[-2::-1], games[0][:-1]]:
        page.click("#undo")
        assert moves_of(page) == game
    page.reload()
    page.wait_for_selector("#played button")
    for game in games:
        page.click("#redo")
        assert moves_of(page) == game


def test_reset_goes_back_to_a_puzzle_but_not_to_a_game_that_was_only_shown(explore):
    page = explore("flat", "?o=perfect&hide=value-left-chance#X1,O2")
    click(page, 8)
    page.wait_for_url("**#X1,O2,X9,O5")
    page.reload()
    page.wait_for_selector("#played button")
    page.click("#reset")
    assert page.url.endswith("?o=perfect&hide=value-left-chance#X1,O2")
    page = explore("flat", "#X1,O2")
    page.click("#reset")
    assert moves_of(page) == []


def test_a_reload_leaves_the_computer_waiting(explore):
    page = explore("flat", "?o=perfect#X1,O5", viewport=DESKTOP)
    page.click("#played button:text-is('X1')")
    page.clock.install()
    page.reload()
    page.wait_for_selector("#resume:visible")
    page.clock.run_for(3_000)
    assert moves_of(page) == ["X1"] and page.get_attribute("#redo", "aria-disabled") == "false"


def test_a_change_of_theme_keeps_redo_and_the_zoom(explore):
    page = explore("flat", "#X1,O5,X9", viewport=DESKTOP, color_scheme="dark")
    page.click("#undo")
    page.click("#close-up")
    dark = picture(page)
    page.emulate_media(color_scheme="light")
    page.wait_for_timeout(100)
    assert len(points_of(page, LIGHT.ink)) > 100 and picture(page).mean() > 200
    page.emulate_media(color_scheme="dark")
    page.wait_for_timeout(100)
    assert (picture(page) == dark).all()
    page.click("#redo")
    assert moves_of(page) == ["X1", "O5", "X9"]


@pytest.mark.parametrize(
    "address",
    [
        "?o=perfect?hide=value#X1,O2",
        "?o=perfect;hide=value#X1,O2",
        "?o=perfect&amp;hide=value#X1,O2",
        "#X1,O2?o=perfect&hide=value",
        "?o=perfect#X1,O2&hide=value",
    ],
)
def test_settings_that_are_joined_or_placed_otherwise_are_read_as_they_were_meant(explore, address):
    page = explore("flat", address)
    assert page.url.endswith("?o=perfect&hide=value#X1,O2") and not any(read(page)["hints"])


def test_a_mistyped_move_leaves_resets_target_alone(explore):
    page = explore("flat", "?o=perfect&hide=value#X1,O2")
    page.evaluate("location.hash = 'X1,O2,X9,O5,X77'")
    page.wait_for_selector("#message:has-text('no cell')")
    page.click("#reset")
    assert moves_of(page) == ["X1", "O2"]


def test_looking_back_over_a_game_keeps_its_list_after_a_jump(explore):
    page = explore("flat", "#X1,O5,X9")
    assert jump(page, "d")[2:] != ["X9"]
    page.click("#options button >> nth=0")
    game = moves_of(page)
    page.click("#played button >> nth=0")
    assert [text.split()[0] for text in page.locator("#played button").all_inner_texts()] == ["start", *game]
    page.click("#redo")
    assert moves_of(page) == game[:1]


def test_undo_takes_back_a_click_on_the_path_and_reset(explore):
    page = explore("flat", "#X1,O5,X9")
    assert jump(page, "ww") == ["X1"]
    page.click("#undo")
    assert moves_of(page) == ["X1", "O5", "X9"]
    page.click("#reset")
    assert moves_of(page) == [] and page.locator("#played button").count() == 1
    page.click("#undo")
    assert moves_of(page) == ["X1", "O5", "X9"]
