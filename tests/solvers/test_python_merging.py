"""Positions are merged only if they play alike, and a puzzle is told from a game. The values are worked out by hand."""

import dataclasses
import json
from typing import NamedTuple

import pytest

import plygraph
from plygraph.solvers.python import rule_checks
from tests.helpers.running import command


class Fresh(NamedTuple):
    heap: int


class Passed(NamedTuple):
    heap: int


@dataclasses.dataclass(frozen=True)
class Careless:
    heap: int
    may_pass: bool = dataclasses.field(compare=False)


@dataclasses.dataclass(frozen=True, slots=True)
class Holder:
    inner: tuple


@dataclasses.dataclass(frozen=True, slots=True)
class Slotted:
    heap: int
    may_pass: bool = dataclasses.field(compare=False, repr=False)


@dataclasses.dataclass(frozen=True, slots=True)
class Inheriting(Slotted):
    pass


class Tagged(tuple):
    def __new__(cls, heap, may_pass):
        made = super().__new__(cls, [heap])
        made.tags = [may_pass]
        return made


# Ways to write a heap, and whether a pass is left, such that == overlooks the pass. Each has its way back.
SPELLINGS = {
    "named tuples": (lambda heap, fresh: (Fresh if fresh else Passed)(heap), lambda p: (p.heap, type(p) is Fresh)),
    "in a tuple": (lambda heap, fresh: ((Fresh if fresh else Passed)(heap),), lambda p: (*p[0], type(p[0]) is Fresh)),
    "True for 1": (lambda heap, fresh: (heap, True if fresh else 1), lambda p: (p[0], p[1] is True)),
    "in a set": (
        lambda heap, fresh: frozenset([heap + 0.0 if fresh else heap]),
        lambda p: (min(p), type(min(p)) is float),
    ),
    "an inherited slot": (Inheriting, lambda p: (p.heap, p.may_pass)),
    "a hidden field": (lambda heap, fresh: Holder(Slotted(heap, fresh)), lambda p: (p.inner.heap, p.inner.may_pass)),
    "a tuple's attribute": (Tagged, lambda p: (*p, *p.tags)),
    "a field left out": (Careless, lambda p: (p.heap, p.may_pass)),
    "in slots": (
        lambda heap, fresh: Holder((Fresh if fresh else Passed)(heap)),
        lambda p: (*p.inner, type(p.inner) is Fresh),
    ),
}


class OnePass(plygraph.Rules):
    def __init__(self, spelling, passes=True):
        (self.write, self.read), self.passes = SPELLINGS[spelling], passes
        self.start = self.write(5, True)

    def moves(self, position, player):
        heap, fresh = self.read(position)
        moves = {str(k): self.write(int(heap) - k, fresh and (self.passes or k == 1)) for k in (1, 2) if k <= heap}
        return moves | ({"pass": self.write(int(heap), False)} if fresh and heap and self.passes else {})


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_equal_positions_that_play_differently_are_refused(spelling):
    with pytest.raises(plygraph.VariantError, match=r"equal \(==\), but play differently"):
        plygraph.solve(OnePass(spelling))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_equal_positions_that_play_alike_are_one_state(spelling):
    summary = plygraph.solve(OnePass(spelling, passes=False)).summary
    # X is to move at 5, 3, 2, 1 and 0, and O at 4, 3, 2, 1 and 0.
    assert (summary["value"], summary["states"], summary["merge_check"]) == ("X", 10, "whole")


def test_objects_that_differ_only_in_their_addresses_need_no_comparing():
    class Heap:
        def __init__(self, size):
            self.size = size

        def __eq__(self, other):
            return self.size == other.size

        def __hash__(self):
            return self.size

    class Boxed(plygraph.Rules):
        start = Holder(Heap(30))

        def moves(self, position, player):
            return {str(k): Holder(Heap(position.inner.size - k)) for k in (1, 2) if k <= position.inner.size}

    summary = plygraph.solve(Boxed()).summary
    assert (summary["value"], summary["merge_check"]) == ("O", None)


def test_a_difference_that_shows_only_later_is_found():
    class Late(plygraph.Rules):
        start = "start"

        def moves(self, position, player):
            if position == "start":
                return {"a": Fresh(9), "b": Passed(9)}
            return {"on": type(position)(position.heap - 1)} if position.heap else {}

        def outcome(self, position, player):
            return "draw" if type(position) is Passed and position.heap == 0 else None

    with pytest.raises(plygraph.VariantError, match=r"Passed\(heap=0\).*Fresh\(heap=0\)"):
        plygraph.solve(Late())


class TwoHeaps(plygraph.Rules):
    def __init__(self, size, drawn=None):
        self.start, self.drawn = (size, size), drawn

    def moves(self, position, player):
        a, b = position
        moves = {f"a{k}": (a - k, b) for k in (1, 2, 3) if k <= a}
        return moves | {f"b{k}": (a, b - k) for k in (1, 2, 3) if k <= b}

    def outcome(self, position, player):
        return "draw" if position == self.drawn else None

    def canonical(self, position):
        return tuple(sorted(position))


@pytest.mark.parametrize("drawn", [(60, 56), (56, 60)])
def test_a_canonical_that_is_wrong_in_one_position_is_refused(drawn):
    with pytest.raises(plygraph.VariantError, match=r"canonical merges.*\(60, 56\)"):
        plygraph.solve(TwoHeaps(150, drawn))


def test_a_symmetry_that_was_only_sampled_says_so(monkeypatch, tmp_path):
    whole = plygraph.solve(TwoHeaps(12))
    assert whole.summary["merge_check"] == "whole" and "sampled" not in repr(whole)
    assert plygraph.solve("nim").summary["merge_check"] is None
    monkeypatch.setattr(rule_checks, "REAL_POSITIONS", 200)
    plygraph.solve(TwoHeaps(12)).save(tmp_path)
    assert json.loads(command("solve", tmp_path, "--json").stdout)["merge_check"] == "sampled"
    assert plygraph.compare(tmp_path).merge_check.tolist() == ["sampled"]
    for name in ("solve", "compare"):
        assert "was only sampled" in " ".join(command(name, tmp_path).stdout.split())
    monkeypatch.setattr(rule_checks, "REAL_POSITIONS", 0)
    with pytest.raises(plygraph.VariantError, match="canonical merges"):
        plygraph.solve(TwoHeaps(12, (5, 3)))
    with pytest.raises(plygraph.VariantError, match="play differently"):
        plygraph.solve(OnePass("named tuples"))


class AnotherTurn(plygraph.Rules):
    """Take 2 or 3, where 3 earns another turn."""

    def __init__(self, heap, **members):
        self.start = heap, "X"
        vars(self).update(members)

    def to_move(self, position):
        return position[1]

    def moves(self, position, player):
        takes = {2: "O" if player == "X" else "X", 3: player}
        return {str(k): (position[0] - k, mover) for k, mover in takes.items() if k <= position[0]}


@pytest.mark.parametrize("members", [{}, {"puzzle": "sliding"}, {"puzzle": 1}])
def test_a_game_that_could_be_a_puzzle_is_refused_if_that_changes_its_value(members):
    with pytest.raises(plygraph.VariantError, match="puzzle = True, or puzzle = False"):
        plygraph.solve(AnotherTurn(1, **members))


@pytest.mark.parametrize(("puzzle", "value"), [(False, "O"), (True, "draw")])
def test_puzzle_says_what_being_stuck_means(puzzle, value):
    summary = plygraph.solve(AnotherTurn(1, puzzle=puzzle)).summary
    assert (summary["value"], summary["puzzle"]) == (value, puzzle)


def test_a_puzzle_in_which_o_moves_is_refused():
    with pytest.raises(plygraph.VariantError, match="X plays alone"):
        plygraph.solve(AnotherTurn(4, puzzle=True))


def test_a_solvable_puzzle_need_not_say_that_it_is_one():
    class Down(plygraph.Rules):
        start = 7

        def moves(self, position, player):
            return {str(k): position - k for k in (2, 3) if k <= position}

        def outcome(self, position, player):
            return "X" if position == 0 else None

    class Said(Down):
        puzzle = True

    class Unsaid(Down):
        def to_move(self, position):
            return "X"

    for summary in (plygraph.solve(Said()).summary, plygraph.solve(Unsaid()).summary):
        assert [summary[key] for key in ("puzzle", "value", "plies_to_end", "endings_draw")] == [True, "X", 3, 1]
