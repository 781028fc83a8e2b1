"""Playing in the explorer, in Chromium. Whatever it shows is compared with the Python interface."""

import itertools
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import pytest
from support import slow_but
from test_explorer_browser import DESKTOP, browser, visit  # noqa: F401

import plygraph
from plygraph.explorer.writing import write_explorer
from plygraph.games.board_game import BoardGame
from plygraph.games.notation.placements import read_position
from plygraph.support.phrases import percent, result

MARKUP = ["</script><b>", "<img/src=x>", "a&amp;b", "100%", "#é", '"{{7*7}}"', "__proto__"]
# All but eight cells of a chessboard, with no eight in a row.
_LATE = [f"{'XO'[(cell % 8 // 2 + cell // 8) % 2]}{cell + 1}" for cell in range(4, 60)]
COMPASS = ["centre", "east", "north", "northeast", "northwest", "south", "southeast", "southwest", "west"]
VARIANTS: dict[str, dict[str, Any]] = {
    "compass": {"lines": [COMPASS[i : i + 3] for i in range(7)]},
    "misere-klein": {"grid": "3x3", "wrap": "klein", "holes": [2], "goal": "misere", "turns": "OXX"},
    "late": {"grid": "8x8", "start": " ".join(_LATE), "add_lines": ["1-2-64", "3-61-62", "4-63-64"]},
    "every-triple": {"lines": [list(line) for line in itertools.combinations(range(1, 9), 3)]},  # 40,320 symmetries
    "forty-free": {"grid": "5x8", "k": 2, "depth": 3},
    "over": {"grid": "3x3", "start": "X1 O4 X2 O5 X3"},
    "markup": {"title": "</script><b>x</b><!--", "lines": [MARKUP[:3], MARKUP[2:5], MARKUP[4:]], "turns": "X"},
}

_READ = """() => {
  const text = (element) => element.textContent.replaceAll("\\u00a0", " ");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const cells = all("#board figure:first-child .cell");
  return {
    board: cells.map((cell) => cell.dataset.mark).join(""),
    hints: cells.map((cell) => all("text:not(.name)", cell).map(text)),
    won: cells.filter((cell) => cell.matches(".won")).map((cell) => cell.dataset.cell),
    stroke: document.querySelector(".finish").getAttribute("d"),
    options: all("#options tbody tr").map((row) => [...row.cells].map(text)),
    played: all("#played button:not(.undone)").slice(1).map(text),
    address: location.hash,
    ...Object.fromEntries(all("#turn, #outlook, #message, #reason, #where").map((each) => [each.id, text(each)])),
  };
}"""


class Made(NamedTuple):
    path: Path
    graph: plygraph.Graph
    game: BoardGame


@cache
def _made(name: str, folder: Path) -> Made:
    graph = plygraph.solve(plygraph.Variant(**VARIANTS[name]) if name in VARIANTS else name)
    write_explorer(graph.source, folder / f"{name}.html")
    return Made(folder / f"{name}.html", graph, graph.source.game)


@pytest.fixture
def make(tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], Made]:
    """Each page is written once, whichever modules ask for it."""
    return lambda name: _made(name, tmp_path_factory.getbasetemp() / "explorers")


@pytest.fixture
def explore(make: Any, visit: Any) -> Callable[..., Any]:  # noqa: F811
    def opened(name: str, address: str = "", **device: Any) -> Any:
        page = visit(make(name).path, address, **device)
        page.wait_for_selector("#played button")
        return page

    return opened


def read(page: Any) -> dict[str, Any]:
    return dict(page.evaluate(_READ))


def moves_of(page: Any) -> list[str]:
    return [unquote(move) for move in page.evaluate("location.hash")[1:].split(",") if move]


def click(page: Any, cell: int, tap: bool = False) -> None:
    """With the real pointer, where the cell's mark goes."""
    x, y = page.evaluate(
        "(n) => { const m = document.querySelectorAll('.cell > g:not(.tag)')[n].getScreenCTM(); return [m.e, m.f] }",
        cell,
    )
    page.touchscreen.tap(x, y) if tap else page.mouse.click(x, y)


def check(page: Any, made: Made, moves: list[str]) -> None:
    """Everything that the page says about a position."""
    graph, game, shown = made.graph, made.game, read(page)
    position, source = read_position(game, moves), made.graph.source

    def row_of(played: list[str]) -> dict[str, Any]:
        state = graph.state(played)
        columns = ["value", "plies_to_end", "p_x", "p_o", "p_draw"]
        return dict(source.read("values", range(state, state + 1), columns).to_pylist()[0])

    assert shown["board"] == game.spell(position)
    assert shown["address"][1:] == ",".join(quote(move, safe="*'()!") for move in moves)
    assert f"state {graph.state(moves)}, at ply {position.ply}" in shown["where"]
    values = [row_of(moves[:played])["value"] for played in range(len(moves) + 1)]
    assert shown["played"] == [
        move + f" threw away the {'draw' if before == 'draw' else 'win'}" * (before != after)
        for move, before, after in zip(moves, values, values[1:], strict=False)
    ]
    lines = game.completed_lines(position)
    assert shown["won"] == [name for cell, name in enumerate(game.names) if any(line >> cell & 1 for line in lines)]
    assert bool(shown["stroke"]) == bool(lines)
    mover = game.mover_at(position.ply)
    if outcome := game.outcome(position):
        assert shown["turn"] == "Game over: " + ("a draw." if outcome == "draw" else f"{outcome} has won.")
    else:
        assert shown["turn"] == f"{mover} to move."
        assert values[-1] in shown["outlook"] and f" {row_of(moves)['plies_to_end']} move" in shown["outlook"]

    options, hints = [], [[] for _ in game.names]
    for move in graph.moves(moves).itertuples():
        after = row_of([*moves, mover + move.cell])
        keys = ["p_x", "p_o", *["p_draw"] * (graph.summary["p_draw"] != 0)]
        chances = [percent(after[key]) for key in keys] * (graph.summary["states"] <= 500_000)
        remark = "★ best" if move.best else "keeps value" if move.keeps_value else "blunder"
        options.append([mover + move.cell, result(move.value), remark, str(move.plies_to_end), *chances])
        chance = chances["XO".index(mover) :][:1]
        full = ["★ " * move.best + result(move.value), f"{move.plies_to_end} left", *chance]
        brief = "draw" if move.value == "draw" else "win" if move.value == mover else "loss"
        hints[game.cell(move.cell)] = [full, full[:2], full[:1], [result(move.value)], [brief], []]
    assert shown["options"] == options
    assert all(own in wordings if wordings else not own for own, wordings in zip(shown["hints"], hints, strict=True))


_PAPERS = ["flat", "hyperbolic", "spherical", "thue-morse"]
_OTHERS = ["connect-four-4x4", "maker-breaker", "misere-klein", "late", "every-triple", "over", "markup"]


@pytest.mark.parametrize("name", slow_but(["flat", "markup"], [*_PAPERS, *_OTHERS, "4x4"]))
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
