"""Every statement of the rules of play, held to the brute-force solver under every goal.

Some of the goals are made up here, and are added to plygraph in the one place that a new goal needs.
"""

import random
from collections import Counter

import numpy as np
import pytest

import plygraph
from plygraph.analysis.ply_moves import moves_by_ply
from plygraph.analysis.scoring_rules import steps_of
from plygraph.explorer.writing import write_explorer
from plygraph.games.outcomes import GOALS, Goal
from plygraph.games.position import read_board
from plygraph.games.reachability import reachable
from plygraph.games.variants.definition import from_keys
from plygraph.graphs.placement import PlacementGraph
from plygraph.solvers.engine.problem import problem_of
from plygraph.solvers.engine.sample import sample
from tests.helpers import brute_force
from tests.helpers.expected import assert_matches
from tests.helpers.explorer_page import click, read
from tests.helpers.parameters import indexes, slow_but
from tests.helpers.proofs import assert_strategies_keep_the_value, prove

MADE_UP = {"x-avoids": ("O", None, "X"), "o-makes": (None, "O", "draw"), "any-line": ("X", "X", "O")}
BOARDS = {
    "holed": {"grid": [2, 4], "k": 3, "holes": [4], "banned_openings": [2], "turns": "XOOX", "symmetry": "none"},
    "gravity": {"grid": [3, 3], "gravity": True, "banned_openings": [8], "symmetry": "none"},
}
GAMES = [(goal, board) for goal in (*GOALS, *MADE_UP) for board in BOARDS]


@pytest.fixture(params=GAMES, ids="-".join)
def keys(request, monkeypatch):
    goal, board = request.param
    if goal in MADE_UP:
        monkeypatch.setitem(GOALS, goal, Goal(goal, *MADE_UP[goal]))
        monkeypatch.setitem(brute_force.GOALS, goal, MADE_UP[goal])
    return {**BOARDS[board], "goal": goal}


def test_the_rules(keys):
    rules, _, facts = brute_force.solve(keys)
    game = from_keys(keys).game
    for board in facts:
        position, moves = read_board(board), rules.moves(board)
        assert game.outcome(position) == rules.outcome(board)
        assert {cell: game.spell(game.after(position, cell)) for cell in game.legal(position)} == moves
        assert [c for c in range(rules.count) if not game.why_illegal(position, rules.mover(board), c)] == list(moves)
        for cell in (cell for cell, mark in enumerate(board) if mark == "."):
            further = board[:cell] + rules.mover(board) + board[cell + 1 :]
            assert reachable(game, read_board(further)) == (further in facts)


def test_the_kernels_of_both_indexes(keys, replan):
    _, summary, facts = brute_force.solve(keys)
    for index in indexes(keys):
        replan(index=index)
        graph = plygraph.solve(plygraph.Variant(**keys), threads=1)
        assert_matches(graph.summary, summary)
        for state in graph.states.itertuples():
            assert_matches(state._asdict(), {key: facts[state.board][key] for key in ("value", "plies_to_end", "p_x")})


def test_the_sampler(keys):
    by_ply = Counter(len(board) - board.count(".") - board.count("#") for board in brute_force.solve(keys)[2])
    sampled = sample(problem_of(from_keys(keys).game)).positions
    assert sum(sampled) == pytest.approx(by_ply.total(), rel=0.1)
    assert sampled[-2] == pytest.approx(by_ply[len(sampled) - 2], rel=0.25)


def test_the_scoring_rules_wins_and_blocks(keys):
    rules, source = brute_force.Rules(keys), PlacementGraph(from_keys(keys).game)
    for moves in moves_by_ply(source):
        boards, mover = moves.view.column(moves.layer, "board"), moves.mover
        other = "XO".replace(mover, "")
        picks = moves.picks(steps_of(source.game, lambda game, own, _: np.zeros((len(own), len(game.names))), True))
        urgencies = []
        for state, cell in zip(moves.source, moves.cells, strict=True):
            mine, theirs = (boards[state][:cell] + mark + boards[state][cell + 1 :] for mark in (mover, other))
            blocks = rules.outcome(theirs + ".") == other  # one more cell, so that only a line ends the game
            urgencies.append({mover: 3, other: 0}.get(rules.outcome(mine), 2 if blocks else 1))
        assert not (picks & ~moves.rows.highest(np.array(urgencies))).any()
        assert (picks == moves.rows.highest(np.array(urgencies)))[np.isin(urgencies, (1, 2))].all()


@pytest.mark.parametrize(
    "keys", slow_but([("misere", "holed"), ("most-lines", "gravity")], GAMES), indirect=True, ids="-".join
)
@pytest.mark.quick_cases(1)
def test_the_explorer(keys, visit, tmp_path):
    rules, chooser = brute_force.Rules(keys), random.Random(0)
    write_explorer(PlacementGraph(from_keys(keys).game), tmp_path / "page.html")
    page, board = visit(tmp_path / "page.html"), rules.start
    page.wait_for_selector("#played button")
    while moves := rules.moves(board):
        shown = read(page)
        assert (shown["board"], shown["turn"]) == (board, f"{rules.mover(board)} to move.")
        assert sorted(int(option[0].strip("★ XO")) - 1 for option in shown["options"]) == list(moves)
        cell = chooser.choice(list(moves))
        click(page, cell)
        board = moves[cell]
    shown, outcome = read(page), rules.outcome(board)
    assert shown["turn"] == "Game over: " + ("a draw." if outcome == "draw" else f"{outcome} has won.")
    if keys["goal"] == "most-lines":
        assert f"X has {sum(all(board[cell] == 'X' for cell in line) for line in rules.lines)} line" in shown["outlook"]
    else:
        assert bool(shown["won"]) == bool(rules.outcome(board + "."))


@pytest.mark.parametrize("turns", slow_but(["XO"], ["XO", "XOOX"]))
def test_the_proof_search_and_its_checker(keys, turns):
    keys = keys | {"turns": turns}
    rules, _, facts = brute_force.solve(keys)
    for board in [rules.start, *random.Random(0).sample(sorted(facts), 6)]:
        start = [f"{mark}{cell + 1}" for cell, mark in enumerate(board) if mark in "XO"]
        proof = prove(shortest=True, start=start, **keys)
        assert_matches(proof.summary, {key: facts[board][key] for key in ("value", "plies_to_end")})
        proof.check()
        assert_strategies_keep_the_value(proof)
