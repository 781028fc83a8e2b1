"""Impartial games, scores and `position_key`. Expected values are published, or from plain recursion."""

import itertools
import math
import operator
import random
from fractions import Fraction
from functools import cache, reduce

import numpy as np
import pandas as pd
import pytest

import plygraph
from plygraph import Rules, VariantError
from tests.helpers.running import command

# Berlekamp, Conway and Guy, Winning Ways, chapter 4.
KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7]
DAWSON = [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3]


class Subtraction(Rules):
    impartial = True

    def __init__(self, n=6):
        self.start = n

    def moves(self, position, player):
        return {str(taken): position - taken for taken in (1, 2) if taken <= position}


@pytest.mark.parametrize(("name", "values"), [("kayles", KAYLES), ("dawsons-chess", DAWSON)])
def test_published_nim_values(name, values):
    table = plygraph.compare(name, sweep={"n": range(len(values))}, threads=1)
    assert table.grundy.tolist() == values
    assert table.value.tolist() == ["X" if value else "O" for value in values]


def test_nim_has_the_exclusive_or_of_its_heaps():
    graph = plygraph.solve("nim")
    assert graph.states.grundy.tolist() == [reduce(operator.xor, heaps) for heaps in graph.positions]
    assert graph.moves("4:0").set_index("move").grundy["3:2"] == 1 ^ 3 ^ 2
    twins = graph.states.dropna(subset="twin")
    assert len(twins) and graph.positions[twins.twin.astype(int)].tolist() == graph.positions[twins.id].tolist()


def test_wythoffs_losing_positions_follow_the_golden_ratio():
    graph, phi = plygraph.solve("wythoff"), (1 + 5**0.5) / 2
    pairs = {(math.floor(n * phi), math.floor(n * phi**2)) for n in range(4)}
    expected = {(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if a <= 5 and b <= 7}
    assert set(graph.positions[graph.states.grundy == 0]) == expected
    assert graph.states.loc[graph.id_of((3, 5), player="X"), ["board", "to_move"]].tolist() == ["3,5", "X"]
    assert graph.states.to_move[graph.id_of((5, 6))] == "O"
    with pytest.raises(VariantError, match="does not reach the position"):
        graph.id_of((5, 6), player="X")


def test_the_first_player_wins_chomp_on_any_bar_but_one_square():
    table = plygraph.compare("chomp", sweep={"rows": "1..3", "columns": "1..4"}, threads=1)
    assert table.value.tolist() == ["O"] + ["X"] * 11


def test_there_is_no_nim_value_with_a_cycle_or_a_misere_ending():
    class Misere(Subtraction):
        def outcome(self, position, player):
            return None if position else player

    class Cyclic(Subtraction):
        def moves(self, position, player):
            return {"pass": position, **super().moves(position, player)} if position else {}

    for rules in (Misere(), Cyclic()):
        graph = plygraph.solve(rules)
        assert graph.summary["grundy"] is None and graph.states.grundy.isna().all()
        assert graph.moves().grundy.isna().all()


def test_a_partisan_game_that_says_it_is_impartial_is_refused():
    class Partisan(Subtraction):
        def moves(self, position, player):
            return {"1": position - 1} if position and player == "X" else super().moves(position, player)

    with pytest.raises(VariantError, match=r"impartial, but on the position 6.*the move 2 "):
        plygraph.solve(Partisan())


def test_members_of_those_names_that_mean_something_else_are_left_alone():
    class Other(Subtraction):
        impartial = "yes"

        def sweep(self):
            return 1

    assert "grundy" not in plygraph.solve(Other()).summary
    assert plygraph.compare(Other).index.tolist() == ["Other"]


class Scored(Rules):
    """A random game without cycles, in which a player may move twice."""

    puzzle = False

    def __init__(self, seed, unit=1):
        chooser, self.start = random.Random(seed), 0
        self.children = [chooser.sample(range(n + 1, 20), chooser.randint(1, 4)) for n in range(14)] + [[]] * 6
        self.movers, self.scores = chooser.choices("XO", k=20), [unit * chooser.randint(-3, 3) for _ in range(20)]

    def to_move(self, position):
        return self.movers[position]

    def moves(self, position, player):
        return {f"m{child}": child for child in self.children[position]}

    def outcome(self, position, player):
        return None if self.children[position] else self.scores[position]


@pytest.mark.parametrize("seed", range(8))
def test_scores_agree_with_plain_minimax(seed, tmp_path):
    rules = Scored(seed, Fraction(1, 2) if seed % 2 else 1)

    @cache
    def score(n):
        best = max if rules.movers[n] == "X" else min
        return best(map(score, rules.children[n])) if rules.children[n] else rules.scores[n]

    solved = plygraph.solve(rules)
    solved.save(tmp_path / "graph")
    positions = solved.positions.tolist()
    for graph in (solved, plygraph.load(tmp_path / "graph")):
        assert graph.summary["score"] == score(0)
        assert graph.states.score.tolist() == list(map(score, positions))
        assert graph.states.value.tolist() == [["draw", "X", "O"][int(np.sign(score(n)))] for n in positions]
        best = {(positions[row.id], int(row.move[1:])): row.best for row in graph.policy().itertuples()}
        assert best == {(n, child): score(child) == score(n) for n in positions for child in rules.children[n]}
        assert graph.moves().best.tolist() == [best[0, child] for child in sorted(rules.children[0])]


def test_dots_and_boxes_is_won_by_two():
    """The margin is from an independent brute-force solver. Its twelve lines can be drawn in any order."""
    graph = plygraph.solve("dots-and-boxes")
    assert graph.summary["score"] == 2
    assert sum(graph.summary[f"games_{side}"] for side in ("x", "o", "draw")) == math.factorial(12)
    small = ("dots-and-boxes", "--set", "rows=1", "--set", "columns=1")
    assert "O wins by 1" in command("solve", *small).stdout and "−1" in command("moves", *small).stdout
    assert "only who wins" in " ".join(command("explain", *small).stdout.split())


@pytest.mark.parametrize(
    ("endings", "words"),
    [
        ({0: True}, "gave True"),
        ({0: math.nan}, "gave nan"),
        ({0: 1, 1: "X"}, "outcome gave 'X'.*gave the score 1"),
        ({1: 0}, "there is no move, and outcome gave None"),
    ],
)
def test_a_score_is_a_number_at_every_ending(endings, words):
    class Mixed(Subtraction):
        impartial = False

        def outcome(self, position, player):
            return endings.get(position)

    with pytest.raises(VariantError, match=words):
        plygraph.solve(Mixed())


def test_there_is_no_score_with_a_cycle():
    class Cyclic(Rules):
        start = 1

        def moves(self, position, player):
            return {"stay": 1, "end": 0}

        def outcome(self, position, player):
            return None if position else 5

    graph = plygraph.solve(Cyclic())
    assert (graph.summary["score"], graph.summary["value"]) == (None, "X")
    assert graph.moves().set_index("move").best.to_dict() == {"end": True, "stay": False}


class Pile:
    """A state as another library might have it: it changes in place, holds a dict, and has no ==."""

    def __init__(self, heaps, taken=0):
        self.heaps, self.taken = dict(heaps), taken


class Wrapped(Rules):
    start = Pile({"a": 2, "b": 3})
    impartial = True

    def position_key(self, position):
        return tuple(position.heaps.values())

    def moves(self, position, player):
        options = itertools.product(position.heaps, range(3))
        return {
            f"{heap}{left}": Pile(position.heaps | {heap: left}, position.taken + 1)
            for heap, left in options
            if left < position.heaps[heap]
        }


def test_positions_with_equal_keys_are_one():
    graph = plygraph.solve(Wrapped())
    assert (graph.summary["grundy"], graph.summary["merge_check"]) == (2 ^ 3, "whole")
    assert len(set(graph.states.board)) == 3 * 4 and graph.states.board[0] == "(2, 3)"
    assert isinstance(graph.positions, pd.Series) and graph.positions[0] is Wrapped.start
    assert graph.id_of(Pile({"a": 2, "b": 2})) == graph.state("b2")
    assert graph.match("perfect", "random")["p_x"] == 1


def test_a_key_that_overlooks_something_is_refused():
    class Forgetful(Wrapped):
        impartial = False

        def outcome(self, position, player):
            return "draw" if position.taken == 4 else None

    with pytest.raises(VariantError, match=r"position_key gives two positions the key.*outcomes"):
        plygraph.solve(Forgetful())


def test_an_unhashable_key_is_refused():
    class Listy(Wrapped):
        def position_key(self, position):
            return list(position.heaps)

    with pytest.raises(VariantError, match=r"position_key.*can't be hashed"):
        plygraph.solve(Listy())


@pytest.mark.parametrize("steps", [5, 7, 9])
def test_a_key_that_leaves_out_a_running_score_is_refused(steps):
    class Twos(plygraph.Rules):
        def __init__(self):
            self.start = {"left": steps, "twos": 0}

        def position_key(self, position):
            return position["left"]

        def moves(self, position, player):
            left, twos = position.values()
            return {str(n): {"left": left - n, "twos": twos + (n == 2)} for n in (1, 2) if n <= left}

        def outcome(self, position, player):
            return None if position["left"] else position["twos"]

    with pytest.raises(plygraph.VariantError, match="position_key gives two positions"):
        plygraph.solve(Twos())
