"""Heuristics, against steps that are written out again here and played on the real board of the brute-force solver."""

import json
import random
from functools import cache

import pytest
from support import command, slow_but

import plygraph
from plygraph.analysis.heuristics.steps import STEPS

OTHER = {"X": "O", "O": "X"}
NAMES = [*STEPS, "like-1", "like-2"]


def put(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


class Slow:
    """A game of alternate turns, in which a line wins or loses."""

    def __init__(self, variant, loses=False, banned=()):
        number = {name: cell for cell, name in enumerate(variant.cells.index)}
        self.lines = [[number[name] for name in line] for line in variant.lines]
        self.symmetries = [[number[name] for name in each] for each in variant.symmetries]
        self.start, self.loses = "".join("." if free else "#" for free in variant.cells.playable), loses
        self.banned, self.outcome, self.value = banned, cache(self.outcome), cache(self.value)

    def mover(self, board):
        return "XO"[board.count("X") > board.count("O")]

    def outcome(self, board):
        for mark in "XO":
            if any(all(board[cell] == mark for cell in line) for line in self.lines):
                return OTHER[mark] if self.loses else mark
        return None if "." in board else "draw"

    def children(self, board):
        cells = [c for c, mark in enumerate(board) if mark == "." and (board != self.start or c not in self.banned)]
        return {} if self.outcome(board) else {cell: put(board, cell, self.mover(board)) for cell in cells}

    def value(self, board):
        order = [self.mover(board), "draw", OTHER[self.mover(board)]]
        return self.outcome(board) or min(map(self.value, self.children(board).values()), key=order.index)

    def gaps(self, board, cell, mark):
        live = [line for line in self.lines if cell in line and all(board[c] != OTHER[mark] for c in line)]
        return [[c for c in line if board[c] == "."] for line in live]

    def threats(self, board, cell, mark):
        return {gap[0] for gap in self.gaps(put(board, cell, mark), cell, mark) if len(gap) == 1}

    def score(self, step, board, cell):
        me, you = self.mover(board), OTHER[self.mover(board)]
        through, after = [[board[c] for c in line] for line in self.lines if cell in line], put(board, cell, me)
        if step.startswith("not-"):
            return -self.score(step[4:], board, cell)
        if step.startswith("like-"):
            return any(each[int(step[5:]) - 1] == cell for each in self.symmetries)
        return {
            "win": lambda: [cell] in self.gaps(board, cell, me),
            "block": lambda: [cell] in self.gaps(board, cell, you),
            "survive": lambda: self.outcome(after) != you,
            "threat": lambda: len(self.threats(board, cell, me)) > 0,
            "fork": lambda: len(self.threats(board, cell, me)) > 1,
            "block-fork": lambda: len(self.threats(board, cell, you)) > 1,
            "safe-threat": lambda: any(len(self.threats(after, c, you)) < 2 for c in self.threats(board, cell, me)),
            "own-lines": lambda: len(self.gaps(board, cell, me)),
            "their-lines": lambda: len(self.gaps(board, cell, you)),
            "open-lines": lambda: sum(not {"X", "O"} <= set(line) for line in through),
            "potential": lambda: sum(0.5 ** len(gap) for gap in self.gaps(board, cell, you)),
            "line-count": lambda: len(through),
            "erdos-selfridge": lambda: sum(0 if me in line else 2 if you in line else 1 for line in through),
            "cell-count": lambda: len(
                {c for line in self.lines if any(after[c] == me for c in line) for c in line if after[c] == "."}
            ),
        }[step]()

    def picks(self, steps, board):
        cells = list(self.children(board))
        for step in steps:
            scores = {cell: self.score(step, board, cell) for cell in cells}
            cells = [cell for cell in cells if scores[cell] == max(scores.values())]
        return cells

    def after(self, moves):
        board = self.start
        for move in moves.split():
            board = self.children(board)[int(move[1:]) - 1]
        return board

    def outcomes(self, steps, player, exceptions=()):
        """All that can happen, against every reply."""
        special = {}
        for exception in exceptions:
            board = self.after(exception["moves"])
            for each in self.symmetries:
                image = "".join(board[each.index(cell)] for cell in range(len(board)))
                special[image] = [each[int(exception["play"]) - 1]]

        @cache
        def onward(board):
            children = self.children(board)
            cells = (special.get(board) or self.picks(steps, board)) if self.mover(board) == player else children
            return set().union(*(onward(children[cell]) for cell in cells)) if children else {self.outcome(board)}

        return onward(self.start)

    def chance(self, steps, outcome):
        """When X follows the steps, and O plays at random."""

        @cache
        def onward(board):
            children = self.children(board)
            cells = self.picks(steps, board) if self.mover(board) == "X" else children
            return sum(onward(children[c]) for c in cells) / len(cells) if cells else self.outcome(board) == outcome

        return onward(self.start)


@pytest.mark.parametrize("name", ["flat", "hyperbolic"])
def test_four_steps_never_lose_on_the_real_board(name):
    found = json.loads(command("heuristic", name, "--json").stdout)
    assert found["safe"] and found["finished"] and len(found["steps"]) == 4 and found["counterexample"] is None
    slow = Slow(plygraph.Variant(base=name), banned=[12] * (name == "hyperbolic"))
    for player in "XO":
        assert slow.outcomes(found["steps"], player) == {player, "draw"}


def test_no_three_steps_are_safe_at_tic_tac_toe():
    slow = Slow(plygraph.Variant(base="flat"))
    for step in (sign + name for name in [*NAMES, "like-5"] for sign in ("", "not-")):
        assert any(OTHER[player] in slow.outcomes(["win", "block", step], player) for player in "OX"), step


BOARDS = [
    {"grid": "3x3"},
    {"grid": "3x3", "goal": "misere"},
    {"grid": "2x4", "k": 3, "add_lines": ["1-2-5", "3-4-8"]},
    {"grid": "2x4", "k": 3, "wrap": "cylinder"},
    # Only rotations keep these lines, so two moves can make one state without being symmetric.
    {"lines": [[cell + 1, (cell + 1) % 8 + 1, (cell + 3) % 8 + 1] for cell in range(8)], "cells": 8},
]


@cache
def solved(board):
    variant = plygraph.Variant(**BOARDS[board])
    return plygraph.solve(variant), Slow(variant, "goal" in BOARDS[board])


@pytest.mark.parametrize("seed", slow_but(range(30), range(100)))
def test_any_list_is_judged_as_the_slow_way_judges_it(seed):
    (graph, slow), chance = solved(seed % len(BOARDS)), random.Random(seed)
    first = ["survive"] if slow.loses else ["win", "block"]
    more = [chance.choice(["", "", "not-"]) + name for name in chance.sample(NAMES[3:], chance.randint(1, 3))]
    steps = first * bool(seed % 7) + more
    for player in "XO":
        found, order = graph.heuristic(steps, player), [player, "draw", OTHER[player]]
        enough = set(order[: order.index(slow.value(slow.start)) + 1])
        assert found["safe"] == (slow.outcomes(steps, player) <= enough) == (not found["exceptions"])
        assert slow.outcomes(steps, player, found["exceptions"]) <= enough
        boards = [slow.start]
        for move in (found["counterexample"] or "").split():
            assert all(slow.value(board) in enough for board in boards), "a shorter one fails"
            follows = [slow.picks(steps, b) if move[0] == player else slow.children(b) for b in boards]
            boards = list({slow.children(b)[c] for b, cells in zip(boards, follows, strict=True) for c in cells})
        assert found["safe"] or slow.after(found["counterexample"]) in boards
        assert found["safe"] or slow.value(slow.after(found["counterexample"])) not in enough
    assert graph.match(steps, "random")["p_x"] == pytest.approx(slow.chance(steps, "X"), abs=1e-12)


def test_where_no_list_is_safe_the_exceptions_mend_it():
    found = solved(1)[0].heuristic(time_limit=0.3)
    assert found["steps"][0] == "survive" and not found["safe"] and 0 < len(found["exceptions"]) < 5
    assert all(OTHER[p] not in solved(1)[1].outcomes(found["steps"], p, found["exceptions"]) for p in "XO")


def test_a_function_is_judged_on_the_real_board():
    graph, slow = solved(0)

    def keeps_the_draw(board, cell):
        return slow.value(put(board, int(cell) - 1, slow.mover(board))) != OTHER[slow.mover(board)]

    def but_for_one_corner(board, cell):
        return cell == "1" if board == "........X" else keeps_the_draw(board, cell)

    assert graph.heuristic([keeps_the_draw])["safe"] and graph.match("random", [keeps_the_draw])["p_x"] == 0
    assert graph.heuristic([but_for_one_corner])["counterexample"] == "X9 O1"
    assert graph.match(["like-5", "fork"], lambda board: board.index(".") + 1)["p_o"] < 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["misere", "win"], "'win' has no meaning"),
        (["notakto", "own-lines"], "'own-lines' has no meaning"),
        (["wild", "fork"], "'fork' has no meaning"),
        (["notakto"], "own marks"),
        (["achi"], "every move adds a mark"),
        (["flat", "frok"], "Did you mean 'fork'"),
        (["flat", "like-10"], "10"),
    ],
)
def test_what_has_no_meaning_is_refused_by_name(arguments, said):
    result = command("heuristic", *arguments)
    assert result.exit_code == 2 and said in result.stderr


def test_a_safe_list_may_let_a_win_go_and_its_verdict_promises_no_more():
    steps, slow = ["win", "block", "potential", "like-2"], Slow(plygraph.Variant(base="hyperbolic"), banned=[12])
    board = slow.after("X1 O13 X8")
    assert slow.value(board) == "O"
    assert "draw" in {slow.value(slow.children(board)[cell]) for cell in slow.picks(steps, board)}
    text = " ".join(command("heuristic", "hyperbolic", *steps).stdout.split())
    assert "It is safe" in text and "does not mean that it wins whenever the opponent blunders" in text
