"""Playing against a proof, in Chromium. The page's moves are compared with `Proof.move`."""

import random
import re

import pytest

import plygraph
from plygraph.explain.placement.arguing import whole_argument
from plygraph.explorer.argument_data import argument_data
from plygraph.explorer.writing import write_proof_explorer
from plygraph.games.notation.placements import read_position
from tests.helpers.explorer_page import PLAY_AGAINST_PROOF, click, moves_of
from tests.helpers.running import command

pytestmark = pytest.mark.slow

GAMES = {
    "rings": {"base": "hyperbolic-two-rings", "k": 4},
    "threats": {"grid": "5x6", "k": 4},
    "potential": {"grid": "5x5", "k": 4},
    "gravity": {"grid": "4x6", "k": 4, "gravity": True},
    "misere": {"grid": "3x3", "goal": "misere", "start": "X5"},
    "mirror": {"grid": "1x15", "k": 3, "marks": "shared"},
    "changed mirror": {"grid": "3x3", "marks": "either", "goal": "misere"},
    "wild": {"grid": "3x3", "marks": "either"},
    "scored": {"grid": "3x3", "k": 2, "goal": "most-lines"},
    "in time": {"grid": "4x4", "k": 3, "depth": 5, "turns": "X(OOXX)"},
}


@pytest.fixture(scope="module")
def page_of(tmp_path_factory):
    """Returns a function that gives a variant's proof and its page. Each is made once."""
    made = {}

    def proof_and_page(keys):
        if str(keys) not in made:
            proof, path = plygraph.prove(plygraph.Variant(**keys)), tmp_path_factory.mktemp("proof") / "page.html"
            write_proof_explorer(proof.game, proof.proved, proof.summary, path)
            made[str(keys)] = proof, path
        return made[str(keys)]

    return proof_and_page


@pytest.mark.parametrize("name", GAMES)
def test_the_proof_opponent_makes_the_strategys_moves(name, visit, page_of):
    proof, path = page_of(GAMES[name])
    game, value = proof.game, proof.summary["value"]
    for side in "XO" if value in (None, "draw") else value:
        page = visit(path, f"?{side.lower()}=proof")
        page.wait_for_selector("#played button")
        page.click("#reset")
        for moves, said, ending in page.evaluate(
            PLAY_AGAINST_PROOF, [side, 3, random.Random(name).randrange(1, 10**6)]
        ):
            for number, move in enumerate(moves):
                if move[0] == side:
                    has_won = game.outcome(read_position(game, moves[: number + 1])) == side
                    assert has_won or move[1:] == proof.move(moves[:number])
                assert said[number].startswith(move)
            outcome = game.outcome(read_position(game, moves))
            assert outcome in (side, value)
            words = {"draw": "Game over: a draw.", None: "Play stops here."}
            assert ending == words.get(outcome, f"Game over: {outcome} has won.")


def test_it_says_why_and_shows_its_place(visit, page_of):
    _, path = page_of({"tiling": [5, 4], "rings": 2, "k": 4})
    page = visit(path, "?o=proof")
    page.wait_for_selector("#played button")
    page.click("#options button >> nth=-1")
    page.wait_for_selector("#reason:text-matches('^O')")
    one, other = page.inner_text("#where").partition("The pairs left: ")[2].split(",")[0].split("–")
    page.click(f"#options button:text-is('X{one}')")
    page.wait_for_selector(f"#reason:has-text('O{other} answers {one}, its partner')")

    page = visit(page_of({"grid": "3x3"})[1], "?o=proof#X1,O2,X5")
    page.wait_for_selector("#message:has-text('O left the proof at O2, where it takes O5')")
    assert moves_of(page) == ["X1", "O2", "X5"]


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["hyperbolic-two-rings", "--set", "k=4"], 2_000_000),
        (["qubic", "--time-limit", "5min"], 10_000_000),
    ],
)
def test_a_large_games_page_holds_its_proof_and_is_small(arguments, limit, tmp_path):
    assert command("explore", *arguments, "--out", tmp_path / "a.html").exit_code == 0
    assert (tmp_path / "a.html").stat().st_size < limit
    assert 'value="proof"' in (tmp_path / "a.html").read_text(encoding="utf-8")


def argued_page(keys, folder):
    proof = plygraph.prove(plygraph.Variant(**keys))
    argument = whole_argument(proof.game, proof.summary, 60)
    write_proof_explorer(
        proof.game, proof.proved, proof.summary, folder / "page.html", argument=argument_data(argument)
    )
    return proof.game, folder / "page.html"


def threats_after(game, moves, player):
    """By trying each cell: the names of those that would complete a line."""
    own = {game.cell(move[1:]) for move in moves if move[0] == player}
    empty = set(range(len(game.names))) - {game.cell(move[1:]) for move in moves}
    return {game.names[c] for c in empty if any(set(line) <= own | {c} for line in game.lines)}


@pytest.mark.parametrize("keys", [{"grid": "5x6", "k": 4}, {"grid": "5x5", "k": 4}, {"base": "qubic"}])
def test_every_reason_is_true_of_its_board_and_comes_back_with_its_move(keys, visit, page_of):
    proof, path = page_of(keys)
    game, side = proof.game, "X" if proof.summary["value"] == "X" else "O"
    page = visit(path)
    page.wait_for_selector("#played button")
    assert page.input_value(f"#player-{side}") == "proof"
    page.click("#reset")
    for moves, said, _ in page.evaluate(PLAY_AGAINST_PROOF, [side, 4, 7]):
        for number, (move, reason) in enumerate(zip(moves, said, strict=True), 1):
            before, after = (threats_after(game, moves[:n], move[0]) for n in (number - 1, number))
            named = re.search(r"threatens (?:both )?([\d, and]+)\.", reason)
            if game.outcome(read_position(game, moves[:number])) is None and not before:
                assert set(re.findall(r"\d+", named[1]) if named else ()) == after, reason
                assert ("blocks" in reason) == (
                    move[1:] in threats_after(game, moves[: number - 1], "XO"[move[0] == "X"])
                )
            assert reason.startswith(f"{move} ") and "the proof’s move" not in reason
    for number in reversed(range(len(moves))):
        page.locator("#played button").nth(number + 1).click()
        assert page.inner_text("#reason") == said[number]
        assert page.get_attribute(".cell.last", "data-cell") == moves[number][1:]
        assert bool(page.get_attribute(".reason", "d")) == bool(re.search("threatens|blocks", said[number]))


def test_a_run_that_is_promised_wins(visit, page_of):
    """The opponent blocks each threat, after a first reply that the page says is not enough."""
    proof, path = page_of({"base": "qubic"})
    game, page, promises = proof.game, visit(path), 0
    page.wait_for_selector("#played button")
    page.click("#reset")
    for moves, said, _ in page.evaluate(PLAY_AGAINST_PROOF, ["X", 6, 11]):
        for number, reason in enumerate(said, 1):
            if promised := re.search(r"X now wins by taking (.*)\.", reason):
                played, promises = moves[:number], promises + 1
                *run, last = re.findall(r"\d+", promised[1])
                for cell in run:
                    (answer,) = threats_after(game, [*played, f"X{cell}"], "X")
                    played += [f"X{cell}", f"O{answer}"]
                assert len(threats_after(game, [*played, f"X{last}"], "X")) > 1 and not game.outcome(
                    read_position(game, played)
                )
    assert promises


@pytest.mark.parametrize("keys", [{"grid": "3x3"}, {"base": "hyperbolic"}, {"grid": "3x4", "k": 3}, GAMES["mirror"]])
def test_each_case_links_to_its_position_and_is_then_lit(keys, visit, tmp_path):
    page = visit(argued_page(keys, tmp_path)[1])
    page.wait_for_selector("#played button")
    for link in page.locator("#argument a").all():
        link.click()
        assert link.evaluate("link => link.parentElement.hasAttribute('aria-current')") and not page.inner_text(
            "#message"
        )
        assert link.get_attribute("href").partition("#")[2] == ",".join(moves_of(page))
    assert page.locator("#argument [aria-current]").count() == 1


def test_the_proof_plays_by_the_argument_after_a_symmetric_reply(visit, tmp_path):
    page = visit(argued_page({"grid": "3x3"}, tmp_path)[1], viewport={"width": 390, "height": 700}, is_mobile=True)
    page.wait_for_selector("#played button")
    lit = set()
    for corner in (1, 3, 7, 9):
        page.click("#reset")
        page.evaluate("scrollTo(0, 0)")
        click(page, corner - 1)
        page.wait_for_url(f"**#X{corner},O5")  # the only reply that draws
        lit.add(page.inner_text("#argument [aria-current]"))
    assert len(lit) == 1 and "O takes 5" in lit.pop()
    board, reason = (page.locator(part).bounding_box() for part in ("#board", "#reason"))
    assert board["y"] >= 0 and board["y"] + board["height"] <= reason["y"] < 700 - reason["height"]


def test_the_first_player_who_borrows_the_seconds_defence_keeps_their_own_name_and_takes_a_win(visit, page_of):
    proof, path = page_of({"grid": "5x5", "k": 4})
    page, wins = visit(path, "?x=proof"), 0
    page.wait_for_selector("#played button")
    page.click("#reset")
    for moves, said, _ in page.evaluate(PLAY_AGAINST_PROOF, ["X", 8, 5]):
        assert "X’s defence" in said[0] and not re.search("O wins|O answers|X’s lines|O’s defence", " ".join(said))
        chances = [n for n in range(0, len(moves), 2) if threats_after(proof.game, moves[:n], "X")]
        assert chances in ([], [len(moves) - 1])
        wins += len(chances)
    assert wins


def test_reset_after_a_cases_link_goes_to_the_start(visit, tmp_path):
    page = visit(argued_page({"grid": "3x3"}, tmp_path)[1])
    page.click("#argument a:text-is('A1.2.')")
    assert moves_of(page)
    page.click("#reset")
    assert not moves_of(page)


def test_a_phone_on_its_side_shows_the_whole_board_and_its_reason(visit, page_of):
    page = visit(page_of({"grid": "5x6", "k": 4})[1], viewport={"width": 844, "height": 390}, is_mobile=True)
    page.wait_for_selector("#reason:has-text('X')")
    board, reason = (page.locator(part).bounding_box() for part in ("#board", "#reason"))
    assert board["y"] > 0 and board["y"] + board["height"] <= reason["y"] + 1 and reason["y"] + reason["height"] <= 390
