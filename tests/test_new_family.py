"""A fourth family of games needs a class, a solver and one line of `SOLVERS`. All the rest then works on it."""

from fractions import Fraction

import pytest

import plygraph
from plygraph.explain.explanation import explain
from plygraph.games.game import Game
from plygraph.games.notation.names import read_names
from plygraph.graphs import families
from plygraph.graphs.listed import EnumeratedGraph
from plygraph.proof.proving import Budget
from plygraph.report.characters import argument_text
from plygraph.report.terminal import summary_text


class Race(Game):
    """The players in turn add 1 or 2 to a total, and whoever reaches the goal wins."""

    name, title = "race", "The race"

    def __init__(self, goal):
        self.goal = goal

    @property
    def start(self):
        return 0, "X"

    def mover(self, position):
        return position[1]

    def moves(self, position):
        total, mover = position
        return {f"+{step}": (total + step, "XO"[mover == "X"]) for step in (1, 2) if total + step <= self.goal}

    def outcome(self, position):
        total, mover = position
        return "XO"[mover == "X"] if total == self.goal else None

    def read(self, typed):
        return read_names(self, typed)

    def spell(self, position):
        return "{} {}".format(*position)

    def position_in(self, row):
        total, mover = row["board"].split()
        return int(total), mover


class RaceSolver(families.Solver):
    def solve(self):
        return EnumeratedGraph(self.rules)


@pytest.fixture
def race(monkeypatch):
    monkeypatch.setitem(families.SOLVERS, Race, RaceSolver)
    return plygraph.solve(Race(7))


def movers_chance(left):
    """Returns the chance that the mover wins at random, with so far to go."""
    steps = [step for step in (1, 2) if step <= left]
    return sum(1 - movers_chance(left - step) for step in steps) / Fraction(len(steps) or 1)


def test_it_gets_a_summary(race):
    # The winner leaves a multiple of 3 to go, so X adds 1, and each further pair of moves adds 3.
    assert [race.summary[key] for key in ("value", "plies_to_end", "good_openings")] == ["X", 5, ["+1"]]
    assert "X wins, within 5 moves in all" in summary_text(race.source)
    assert race.moves("+1").value.tolist() == ["X", "X"]
    assert plygraph.compare(race).value.tolist() == ["X"]


def test_it_gets_a_match(race):
    assert race.match()["p_x"] == pytest.approx(float(movers_chance(7)))
    assert race.match("perfect", "random")["p_x"] == 1
    assert race.match(lambda board: "+1", lambda board: "+1") == {"p_x": 1, "p_o": 0, "p_draw": 0}


@pytest.mark.parametrize("kind", ["opening", "layered", "balloon", "strategy"])
def test_it_gets_a_figure(race, kind):
    assert "The race" in [text.get_text() for text in race.draw(kind).axes[0].texts]


def test_it_gets_an_explanation(race):
    text = " ".join(argument_text(explain(race.source, None, Budget())).split())
    assert "X wins within 5 moves" in text and "X plays +1" in text
