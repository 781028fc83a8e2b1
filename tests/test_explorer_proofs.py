"""Playing against a proof, in Chromium. The page's moves are compared with `Proof.move`."""

import random

import pytest
from support import command
from test_explorer_browser import DESKTOP, browser, visit  # noqa: F401
from test_explorer_play import moves_of

import plygraph
from plygraph.explorer.writing import write_proof_explorer
from plygraph.game.typed_positions import read_position

# ruff: noqa: F811  fixtures are imported, and then named as arguments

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
# Plays at random against the proof, with the page's own buttons and no waiting. Returns each game and what was said.
_PLAY = """([side, games, seed]) => {
  const waiting = [];
  window.setTimeout = (call) => waiting.push(call);
  const played = [];
  for (let game = 0; game < games; game++) {
    const said = [];
    document.getElementById("reset").click();
    for (;;) {
      const buttons = document.querySelectorAll("#options button");
      seed = (seed * 48271) % 2147483647;
      if (waiting.length) waiting.pop()();
      else if (buttons.length) buttons[seed % buttons.length].click();
      else break;
      said.push(document.getElementById("message").textContent);
    }
    const moves = decodeURIComponent(location.hash.slice(1)).split(",");
    played.push([moves, said, document.getElementById("turn").textContent]);
  }
  return played;
}"""


def page_of(keys, folder):
    proof = plygraph.prove(plygraph.Variant(**keys))
    write_proof_explorer(proof._game, proof._proved, proof.summary, folder / "page.html")
    return proof, folder / "page.html"


@pytest.mark.parametrize("name", GAMES)
def test_the_proof_opponent_makes_the_strategys_moves(name, visit, tmp_path):
    proof, path = page_of(GAMES[name], tmp_path)
    game, value = proof._game, proof.summary["value"]
    for side in "XO" if value in (None, "draw") else value:
        page = visit(path, f"?{side.lower()}=proof")
        page.wait_for_selector("#played button")
        page.click("#reset")
        for moves, said, ending in page.evaluate(_PLAY, [side, 3, random.Random(name).randrange(1, 10**6)]):
            for number, move in enumerate(moves):
                if move[0] == side:
                    assert move[1:] == proof.move(moves[:number]) and said[number].startswith(f"{move}: ")
            outcome = game.outcome(read_position(game, moves))
            assert outcome in (side, value)
            words = {"draw": "Game over: a draw.", None: "Play stops here."}
            assert ending == words.get(outcome, f"Game over: {outcome} has won.")


def test_it_says_why_and_shows_its_place(visit, tmp_path):
    _, path = page_of({"tiling": [5, 4], "rings": 2, "k": 4}, tmp_path)
    page = visit(path, "?o=proof")
    page.wait_for_selector("#played button")
    page.click("#options button >> nth=-1")
    page.wait_for_selector("#message:has-text('O')")
    one, other = page.inner_text("#where").partition("The pairs left: ")[2].split(",")[0].split("–")
    page.click(f"#options button:text-is('X{one}')")
    page.wait_for_selector(f"#message:text-is('O{other}: the partner of {one}.')")

    page = visit(page_of({"grid": "3x3"}, tmp_path)[1], "?o=proof#X1,O2,X5")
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
