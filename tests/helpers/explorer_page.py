"""Writes the explorer's pages, plays on them in a browser, and reads what they show."""

import itertools
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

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
def written_page(name: str, folder: Path) -> Made:
    graph = plygraph.solve(plygraph.Variant(**VARIANTS[name]) if name in VARIANTS else name)
    write_explorer(graph.source, folder / f"{name}.html")
    return Made(folder / f"{name}.html", graph, graph.source.game)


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


# Plays at random against the proof, with the page's own buttons and no waiting. Returns each game and what was said.
PLAY_AGAINST_PROOF = """([side, games, seed]) => {
  const waiting = [];
  window.setTimeout = (call, delay) => (delay > 300 ? waiting.push(call) : 0); // the computer's, and not the graph's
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
      said.push(document.getElementById("reason").textContent);
    }
    const moves = decodeURIComponent(location.hash.slice(1)).split(",");
    played.push([moves, said, document.getElementById("turn").textContent]);
  }
  return played;
}"""
