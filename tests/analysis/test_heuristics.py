"""Heuristics, against steps that are written out again here and played on the real board of the brute-force solver."""

import json
import random

import pytest

import plygraph
from plygraph.analysis.heuristics.steps import STEPS
from tests.helpers.parameters import slow_but
from tests.helpers.running import command
from tests.helpers.slow_heuristics import BOARDS, OTHER, Slow, put, solved

NAMES = [*STEPS, "like-1", "like-2"]


@pytest.mark.parametrize("name", ["flat", "hyperbolic"])
@pytest.mark.quick_cases(1)
def test_four_steps_never_lose_on_the_real_board(name):
    found = json.loads(command("heuristic", name, "--json").stdout)
    assert found["safe"] and found["finished"] and len(found["steps"]) == 4 and found["counterexample"] is None
    slow = Slow(plygraph.Variant(base=name), banned=[12] * (name == "hyperbolic"))
    for player in "XO":
        assert slow.outcomes(found["steps"], player) == {player, "draw"}


def first_slip(slow, steps, player):
    """Returns a board on which a pick changes the value, among those that the picks and every reply reach."""
    boards = [slow.start]
    while boards:
        following = set()
        for board in boards:
            children = slow.children(board)
            if slow.mover(board) != player:
                following.update(children.values())
                continue
            picked = [children[cell] for cell in slow.picks(steps, board)]
            if any(slow.value(child) != slow.value(board) for child in picked):
                return board
            following.update(picked)
        boards = sorted(following)
    return None


@pytest.mark.parametrize(("name", "most"), [("flat", 4), ("hyperbolic", 6)])
@pytest.mark.quick_cases(1)
def test_a_perfect_list_keeps_every_value_on_the_real_board(name, most):
    found = json.loads(command("heuristic", name, "--perfect", "--json").stdout)
    assert found["perfect"] and found["safe"] and found["finished"] and len(found["steps"]) <= most
    slow = Slow(plygraph.Variant(base=name), banned=[12] * (name == "hyperbolic"))
    assert [first_slip(slow, found["steps"], player) for player in "XO"] == [None, None]


@pytest.mark.parametrize("seed", range(10))
def test_perfection_is_judged_as_the_slow_way_judges_it(seed):
    (graph, slow), chance = solved(seed % len(BOARDS)), random.Random(seed)
    steps = [*(["survive"] if slow.loses else ["win", "block"]), *chance.sample(NAMES[3:], 2)]
    for player in "XO":
        found, slip = graph.heuristic(steps, player, perfect=True), first_slip(slow, steps, player)
        assert found["perfect"] == graph.heuristic(steps, player)["perfect"] == (slip is None)
        if slip:
            *before, _ = found["counterexample"].split()
            assert len(before) == len(slip) - slip.count(".")
            assert slow.value(slow.after(" ".join(before))) != slow.value(slow.after(found["counterexample"]))


def test_no_three_steps_are_safe_at_tic_tac_toe():
    slow = Slow(plygraph.Variant(base="flat"))
    for step in (sign + name for name in [*NAMES, "like-5"] for sign in ("", "not-")):
        assert any(OTHER[player] in slow.outcomes(["win", "block", step], player) for player in "OX"), step


@pytest.mark.parametrize("seed", slow_but(range(15), range(100)))
@pytest.mark.quick_cases(5)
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
