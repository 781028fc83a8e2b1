"""Games in Python that have `canonical`, in Chromium. Each board is compared with what the game's own class gives."""

import random
from urllib.parse import quote

import pytest

import plygraph
from plygraph.api.exploring import explore_graph
from plygraph.catalog.hexapawn import Hexapawn
from plygraph.catalog.sos import SOS
from plygraph.explain.case_analysis import analyse
from plygraph.explorer import capacity
from plygraph.explorer.argument_data import argument_data
from plygraph.explorer.links import linked_argument
from plygraph.explorer.writing import write_explorer
from tests.helpers.browsers import PHONE
from tests.helpers.explorer_page import moves_of
from tests.helpers.running import ROOT, command, snakemake

pytestmark = pytest.mark.slow

OTHER = {"X": "O", "O": "X"}
_READ = """() => ({
    board: [...document.querySelectorAll('#text > div')].map((row) => row.textContent).join('\\n'),
    moves: [...document.querySelectorAll('#options button')].map((button) => button.textContent),
    ...Object.fromEntries(['turned', 'where', 'message', 'reason', 'turn'].map(
        (id) => [id, document.getElementById(id).textContent])),
})"""


class Ring(plygraph.Rules):
    """Move a counter one place round a ring, or take one from a place that has three. Its start is not canonical."""

    start = (2, 1, 0, 1)

    def moves(self, position, player):
        def changed(less, more=None):
            return tuple(n - (place == less) + (place == more) for place, n in enumerate(position))

        steps = {f"<i>{place},": changed(place, (place + 1) % 4) for place, n in enumerate(position) if n}
        return steps | {f"take{place}": changed(place) for place, n in enumerate(position) if n >= 3}

    def outcome(self, position, player):
        return OTHER[player] if sum(position) == 2 else None

    def canonical(self, position):
        return min(position[turn:] + position[:turn] for turn in range(4))

    def show(self, position):
        return f"<b>{position}"


def legal(rules, position, player):
    return {} if rules.outcome(position, player) else rules.moves(position, player)


def after(rules, moves):
    position, player = rules.start, "X"
    for move in moves:
        position, player = legal(rules, position, player)[move], OTHER[player]
    return position, player


def shown_at(page, address):
    """Returns what the page shows, once it has followed this address."""
    page.wait_for_selector("#played button")
    page.evaluate("(hash) => { location.hash = hash; return new Promise((done) => setTimeout(done)) }", address)
    return page.evaluate(_READ)


def address_of(moves):
    return "#" + ",".join(quote(move, safe="") for move in moves)


def press(page, move):
    page.evaluate(
        "(move) => [...document.querySelectorAll('#options button')].find((b) => b.textContent === move).click()", move
    )
    return page.evaluate(_READ)


def assert_is_real(shown, rules, moves):
    position, player = after(rules, moves)
    assert (shown["board"], shown["turned"], shown["message"]) == (rules.show(position), "", ""), moves
    assert sorted(shown["moves"]) == sorted(legal(rules, position, player)), moves


@pytest.mark.parametrize("game", ["hexapawn", "sos", "notakto-two-boards", pytest.param(Ring(), id="ring")])
def test_each_move_gives_the_board_that_the_rules_give(game, visit, tmp_path):
    graph, chooser = plygraph.solve(game), random.Random(0)
    rules = graph.source.program.rules
    write_explorer(graph.source, tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    for _ in range(4):
        shown, moves, seen = shown_at(page, "#"), [], []
        while True:
            assert_is_real(shown, rules, moves)
            assert f"state {graph.state(moves)}," in shown["where"]
            assert ("seen before" in shown["reason"]) == (after(rules, moves) in seen)
            if not shown["moves"] or len(moves) == 14:
                break
            seen.append(after(rules, moves))
            moves.append(chooser.choice(shown["moves"]))
            shown = press(page, moves[-1])
        assert moves_of(page) == moves
    assert "symmetric" not in page.inner_text(".side") and not page.locator(".side :is(b, i)").count()


@pytest.mark.parametrize(
    ("name", "address", "board", "turn"),
    [
        ("hexapawn", "#a1-a2,b3-a2", "O.O\nO..\n.XX", "X to move."),
        ("sos", "#S1,O2,S3", "SOS....", "Game over: X has won."),
    ],
)
def test_the_command_writes_a_page_that_takes_real_games(name, address, board, turn, visit, tmp_path):
    command("explore", name, "--out", tmp_path / "page.html")
    shown = shown_at(visit(tmp_path / "page.html"), address)
    assert (shown["board"], shown["turn"], shown["message"]) == (board, turn, "")


def test_the_workflow_writes_a_page_that_takes_real_games(visit, tmp_path):
    command("init", tmp_path)
    (tmp_path / "data/variants/pawns.py").write_bytes((ROOT / "src/plygraph/catalog/hexapawn.py").read_bytes())
    snakemake(tmp_path, "figures/pawns/explorer.html", "--config", "papers=false", "variants=[]")
    shown = shown_at(visit(tmp_path / "figures/pawns/explorer.html"), "#a1-a2,b3-a2")
    assert_is_real(shown, Hexapawn(), ["a1-a2", "b3-a2"])


def test_play_stops_where_depth_cuts_it_off(visit, tmp_path):
    command("explore", "sos", "--set", "depth=2", "--out", tmp_path / "page.html")
    shown = shown_at(visit(tmp_path / "page.html"), "#S1,O2")
    assert (shown["board"], shown["moves"], shown["turn"]) == ("SO.....", [], "The graph stops here.")


def test_a_stored_graphs_page_warns_beside_the_board_at_every_step(visit, tmp_path):
    plygraph.solve(Ring()).save(tmp_path / "graph")
    command("explore", tmp_path / "graph", "--out", tmp_path / "page.html")
    page = visit(tmp_path / "page.html", **PHONE)
    shown = shown_at(page, "#")
    assert "may have been turned or rearranged at the start" in shown["turned"]
    for number in (1, 2):
        move = shown["moves"][0]
        shown = press(page, move)
        assert f"may have been turned or rearranged after move {number}, {move}." in shown["turned"]
    board, warning = (page.locator(part).bounding_box() for part in ("#board", "#turned"))
    assert 0 <= warning["y"] - board["y"] - board["height"] < 20


@pytest.fixture
def little_room(monkeypatch):
    """A page has room for the states of SOS on seven cells, and not for its real positions."""
    monkeypatch.setattr(capacity, "LISTED_STATES", plygraph.solve(SOS()).summary["states"])


def test_beyond_its_room_a_page_says_which_moves_turned_the_board(little_room, visit, tmp_path):
    rules, chooser, turns = SOS(), random.Random(0), 0
    write_explorer(plygraph.solve(rules).source, tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    for _ in range(5):
        shown, warning, number = shown_at(page, "#"), "", 0
        while shown["moves"]:
            move, number = chooser.choice(shown["moves"]), number + 1
            made, shown = rules.moves(shown["board"], "X")[move], press(page, move)
            if shown["board"] == made:
                assert shown["turned"] == warning
            else:
                warning, turns = shown["turned"], turns + 1
                assert shown["board"] == made[::-1] and number > 3 and f"after move {number}, {move}." in warning
    assert turns and "too many positions" in page.inner_text("#rules")


@pytest.mark.parametrize("room", [None, 1])
def test_each_case_of_an_argument_opens_its_real_position(room, monkeypatch, visit, tmp_path):
    rules = Hexapawn()
    source = plygraph.solve(rules).source
    if room:
        monkeypatch.setattr(capacity, "has_room_for_moves", lambda summary: True)
        monkeypatch.setattr(capacity, "LISTED_STATES", room)
    explore_graph(source, tmp_path / "page.html", "../index.html", None, argument_data(analyse(source), source))
    page = visit(tmp_path / "page.html")
    (cases,) = linked_argument(analyse(source))["sections"]
    assert len(cases) >= 3
    for case in cases:
        assert_is_real(shown_at(page, case["link"]), rules, [move for move in case["link"][1:].split(",") if move])


def test_each_puzzles_answer_can_be_played_at_its_link(little_room, visit, tmp_path):
    command("puzzles", "sos", "--count", 6, "--out", tmp_path / "sheet.html")
    page = visit(tmp_path / "sheet.html")
    links = page.locator(".puzzles a").evaluate_all("links => links.map((link) => link.getAttribute('href'))")
    for link, puzzle in zip(links, plygraph.solve("sos").puzzles(6).itertuples(), strict=True):
        moves = puzzle.moves.split()
        assert link.endswith(address_of(moves))
        page.goto((tmp_path / "sheet.html").as_uri() + link)
        page.wait_for_selector("#played button")
        assert_is_real(page.evaluate(_READ), SOS(), moves)
        assert_is_real(press(page, puzzle.answer), SOS(), [*moves, puzzle.answer])
