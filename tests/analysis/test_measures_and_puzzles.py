"""The measures of play and the puzzles, against their definitions worked out on every position."""

import itertools
import json
import re
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import pytest

import plygraph
from tests.helpers import brute_force
from tests.helpers.python_games import Flat, Random, SlowRules, TwoNames, slowly
from tests.helpers.running import command
from tests.helpers.slow_heuristics import BOARDS, OTHER, solved

PLAY = ["mean_length", "mean_choices", "blunder_rate", "foresight_x", "foresight_o", "p_draw_lookahead"]


def test_the_expected_figures():
    """From an independent brute-force solver."""
    table = plygraph.compare(["flat", "holed", "hyperbolic"], measures=True)
    assert table.essential_states.tolist() == [224, 76, 1050]
    assert table.blunder_rate.tolist()[:2] == pytest.approx([0.410622, 0.182456], abs=5e-7)
    assert table.loc["hyperbolic", ["foresight_x", "foresight_o"]].tolist() == [8, 10]


@pytest.mark.filterwarnings("ignore:this comparison mixes")
def test_one_game_in_four_disguises():
    fifteen = plygraph.Variant(lines=[line for line in itertools.combinations(range(1, 10), 3) if sum(line) == 15])
    games = ["flat", fifteen, Flat(), plygraph.Variant(base="flat", symmetry="none"), "misere"]
    table = plygraph.compare(games, measures=True)
    assert table.tree_hash.iloc[:4].nunique() == table.essential_states.iloc[:4].nunique() == 1
    assert table.tree_hash.iloc[0] != table.tree_hash.iloc[4] and np.ptp(table[PLAY].iloc[:4], axis=0).max() < 1e-12
    assert table.modularity.iloc[:3].nunique() == table.communities.iloc[:3].nunique() == 1


def looking_ahead(slow):
    @cache
    def left(board):
        lengths = [left(child) for child in slow.children(board).values() if slow.value(child) == slow.value(board)]
        return 1 + (min if slow.value(board) == slow.mover(board) else max)(lengths) if lengths else 0

    def picks(board, ahead):
        mover, children = slow.mover(board), slow.children(board)
        seen = {cell: slow.value(child) for cell, child in children.items() if left(child) < ahead}
        wins = {cell: left(children[cell]) for cell in seen if seen[cell] == mover}
        quickest = [cell for cell in wins if wins[cell] == min(wins.values())]
        return quickest or [cell for cell in children if seen.get(cell) != OTHER[mover]] or list(children)

    return picks


@pytest.mark.parametrize("board", range(len(BOARDS)))
@pytest.mark.quick_cases(2)
def test_each_measure_is_as_defined(board):
    graph, slow = solved(board)
    picks, classes = looking_ahead(slow), {}

    @cache
    def sums(board):
        children = slow.children(board).values()
        steps = [sums(child) + (1, len(children), slow.value(child) != slow.value(board)) for child in children]
        return np.mean(steps or [np.zeros(3)], axis=0)

    @cache
    def tree(board):
        onward = frozenset(Counter(map(tree, slow.children(board).values())).items())
        return classes.setdefault(slow.outcome(board) or (slow.mover(board), onward), len(classes))

    @cache
    def worst(board, player, ahead):
        children = slow.children(board)
        cells = picks(board, ahead) if slow.mover(board) == player else children
        order = [OTHER[player], "draw", player]
        return slow.outcome(board) or min((worst(children[cell], player, ahead) for cell in cells), key=order.index)

    row, (length, choices, blunders) = plygraph.compare(graph, measures=True).iloc[0], sums(slow.start)
    foresights = [next(n for n in range(12) if worst(slow.start, p, n) == slow.value(slow.start)) for p in "XO"]
    draws = graph.match("lookahead", "lookahead")["p_draw"]
    assert row[PLAY].tolist() == pytest.approx([length, choices / length, blunders / length, *foresights, draws])
    assert row.essential_states == tree(slow.start) + 1


@pytest.mark.parametrize("seed", range(1, 40, 2))
def test_the_mean_length_with_cycles(seed):
    rules = Random(seed)
    (_, ends, _, _), row = slowly(rules), plygraph.compare(rules, measures=True).iloc[0]
    going, length = np.eye(14)[0], 0
    step = np.array([np.bincount(own, minlength=14) / max(len(own), 1) for own in map(np.int64, rules.next)])
    for _ in range(5000):
        going[list(ends)] = 0
        going, length = going @ step, length + going.sum()
    assert pd.isna(row.mean_length) if going.sum() > 1e-9 else row.mean_length == pytest.approx(length)
    assert pd.isna(row.tree_hash) == row.cyclic


def test_a_winner_must_look_far_enough_to_make_progress():
    class Corridor(plygraph.Rules):
        start = 5

        def to_move(self, position):
            return "X"

        def moves(self, position, player):
            return {"on": position - 1, "wait": position}

        def outcome(self, position, player):
            return None if position else "X"

    assert plygraph.compare(Corridor(), measures=True).foresight_x.item() == 5


def test_a_sweep_over_groups_of_lines_is_measured_ranked_and_tabulated(tmp_path):
    sweep = tmp_path / "groups.yaml"
    sweep.write_text(
        "title: Rows & diagonals\ngrid: 3x3\ndirections: none\nsweep:\n"
        "  add_lines: {subsets: [[1-2-3, 7-8-9], [1-5-9, 3-5-7]]}\n  banned_openings: {subsets: [5]}\n"
    )
    rows = json.loads(command("compare", sweep, "--sort", "-blunder_rate", "--json").stdout)
    assert [row.get("line_count") for row in rows] == [4, 4, 2, 2, 2, 2, None, None]
    assert [row["blunder_rate"] for row in rows[:6]] == sorted((row["blunder_rate"] for row in rows[:6]), reverse=True)
    assert command("compare", sweep, "--out", tmp_path / "t.tex").stdout.count("no lines") == 2 + 2  # and in the grid
    table = (tmp_path / "t.tex").read_text()
    assert r"Rows \& diagonals & 1-5-9, 3-5-7 & none & draw & 9 & all &" in table and "char95" not in table
    for row in rows[:6]:
        typed = [word for part in row["name"].split("__")[1:] for word in ("--set", part)]
        assert json.loads(command("solve", sweep, *typed, "--json").stdout)["positions"] == row["positions"]
    assert plygraph.compare(["flat", "holed", "3x4"], sort="imbalance").index.tolist() == ["holed", "3x4", "flat"]


def test_a_line_is_added_with_its_symmetric_copies():
    def lines(**keys):
        return {"".join(sorted(line)) for line in plygraph.Variant(**keys).lines}

    assert lines(grid="3x3", directions="none", add_symmetric_lines=["1-2-4"]) == {"124", "236", "478", "689"}
    assert lines(grid="3x3", directions="none", holes=[9], add_symmetric_lines=["1-2-5"]) == {"125", "145"}
    assert lines(lines=["a-b", "b-c", "c-d"], add_symmetric_lines=["a-c"]) == {"ab", "bc", "cd", "ac", "bd"}


def test_a_path_has_the_fewest_blunders():
    graph, slow = solved(0)
    fewest = {slow.start: 0}
    for board in (boards := [slow.start]):
        for child in slow.children(board).values():
            boards += [child] * (child not in fewest)
            fewest[child] = min(fewest.get(child, 9), fewest[board] + (slow.value(child) != slow.value(board)))
    for state in graph.states.iloc[::7].itertuples():
        moves = graph.path(state.id).split()
        played = [slow.after(" ".join(moves[:count])) for count in range(len(moves) + 1)]
        assert played[-1] == state.board
        assert sum(slow.value(a) != slow.value(b) for a, b in itertools.pairwise(played)) == fewest[state.board]


@pytest.mark.filterwarnings("ignore:.* puzzle")
@pytest.mark.parametrize("board", [0, 1, 4])
def test_the_puzzles_are_just_those_of_the_definition(board):
    graph, slow = solved(board)
    picks, expected = looking_ahead(slow), set()

    def least(board):
        return min("".join(board[cell] for cell in each) for each in slow.symmetries)

    for state in graph.states.itertuples():
        children, mover = slow.children(state.board), slow.mover(state.board)
        good = [cell for cell in children if slow.value(children[cell]) == slow.value(state.board) != OTHER[mover]]
        if len({least(children[cell]) for cell in good}) == 1 < len(set(map(least, children.values()))):
            is_block = not slow.loses and slow.score("block", state.board, good[0])
            is_block |= all(slow.outcome(children[cell]) == OTHER[mover] for cell in children if cell not in good)
            expected |= set() if is_block or slow.outcome(children[good[0]]) == mover else {state.id}
    puzzles = graph.puzzles(10_000)
    assert sorted(puzzles.id) == sorted(expected) and puzzles.foresight.is_monotonic_increasing
    for puzzle in puzzles.itertuples():
        board = slow.after(puzzle.moves)
        made = slow.children(board)[int(puzzle.answer) - 1]
        only = [{least(slow.children(board)[cell]) for cell in picks(board, n)} == {least(made)} for n in range(12)]
        assert (puzzle.foresight, puzzle.value, puzzle.to_move) == (
            only.index(True),
            slow.value(made),
            slow.mover(board),
        )
        for blunder, reply, result in re.findall(r"after (\d), for example, . plays (\d) and (\w+)", puzzle.why):
            refuted = slow.after(f"{puzzle.moves} .{blunder} .{reply}")
            assert slow.value(refuted) == ("draw" if result == "draws" else OTHER[puzzle.to_move]) != puzzle.value


def test_a_seed_gives_one_sheet(tmp_path):
    for name, seed in (("a", 3), ("b", 3), ("c", 4)):
        command("puzzles", "flat", "--count", 4, "--seed", seed, "--out", tmp_path / f"{name}.pdf")
    a, b, c = ((tmp_path / f"{name}.pdf").read_bytes() for name in "abc")
    assert a == b != c and len(re.findall(rb"/Type /Page\b", a)) == 2


def test_a_puzzle_opens_in_the_explorer_with_its_answer_hidden(visit, tmp_path):
    command("puzzles", "flat", "--count", 2, "--out", tmp_path / "sheet.html")
    puzzle, page = plygraph.solve("flat").puzzles(2).iloc[1], visit(tmp_path / "sheet.html")
    assert page.is_hidden("main") and page.is_hidden("#answers li")
    page.locator(".puzzles a").nth(1).click()
    page.wait_for_selector("#played button")
    assert puzzle.moves in page.inner_text("#set-up") and page.inner_text("#outlook") == ""


def test_with_gravity_a_threat_that_an_answer_names_can_be_played_and_wins():
    keys = {"grid": [3, 4], "k": 3, "gravity": True}
    rules, named = brute_force.Rules(keys), 0
    for puzzle in plygraph.solve(plygraph.Variant(**keys)).puzzles(count=200).itertuples():
        board = ["."] * 12
        for move in [*puzzle.moves.split(), puzzle.to_move + puzzle.answer]:
            board[int(move[1:]) - 1] = move[0]
        threats = re.search(r"threatens (.*), and", puzzle.why)
        for cell in (int(name) - 1 for name in re.findall(r"\d+", threats[1] if threats else "")):
            assert board[cell] == "." and (cell >= 8 or board[cell + 4] != "."), puzzle.why
            assert rules.outcome("".join([*board[:cell], puzzle.to_move, *board[cell + 1 :]])) == puzzle.to_move
            named += 1
    assert named > 5


def test_a_text_puzzle_shows_which_marks_vanish_next_and_in_what_order():
    text = command("puzzles", "vanishing", "--count", 3).stdout
    shown = re.findall(r"ahead\n(.*\n.*\n.*)\nFrom the oldest: (.*), with . to move\.\nFaded marks are in round", text)
    for (board, order), moves in zip(shown, plygraph.solve("vanishing").puzzles(3).moves, strict=True):
        hands = [[move for move in moves.split() if move[0] == player][-3:] for player in "XO"]
        cells = {move[1]: f"[{move[0]}]" for hand in hands for move in hand}
        cells |= {hand[0][1]: f"({hand[0][0].lower()})" for hand in hands if len(hand) == 3}
        assert board.split() == [cells.get(cell, cell) for cell in "123456789"]
        assert order.split() == hands[0] + hands[1]


def test_two_names_for_one_move_are_not_called_symmetric(tmp_path):
    graph, slow, kinds = plygraph.solve(TwoNames()), SlowRules(TwoNames()), Counter()
    for puzzle in graph.puzzles(20).itertuples():
        position = slow.start
        for move in puzzle.moves.split():
            position = slow.moves[position][move]
        moves = slow.moves[position]
        good = {name for name, made in moves.items() if slow.value(made)[0] == puzzle.value} - {puzzle.answer}
        same = {name for name in good if moves[name] == moves[puzzle.answer]}
        for pattern, names in ((r"\. Playing (.*) makes the same", same), (r"By symmetry, (.*) will do", good - same)):
            found = re.search(pattern, puzzle.why)
            assert set(re.split(", | or ", found[1]) if found else ()) == names, puzzle.why
            kinds[pattern] += bool(names)
    assert all(kinds.values())
    # A stored graph can't tell the two apart, nor name a reply as on the real board.
    graph.save(tmp_path / "graph")
    whys = " ".join(plygraph.load(tmp_path / "graph").puzzles(20).why)
    assert "the same position or a symmetric one" in whys and "By symmetry" not in whys and "for example" not in whys


class Doomed(plygraph.Rules):
    """No path is a solution. One stops, and the other is lost after three more moves."""

    start = 0

    def to_move(self, position):
        return "X"

    def moves(self, position, player):
        return {"stop": -1, "go": 1} if position == 0 else {"go": position + 1} if position > 0 else {}

    def outcome(self, position, player):
        return {-1: "draw", 4: "O"}.get(position)


def test_a_position_with_no_solution_is_not_to_be_kept_solvable():
    with pytest.warns(UserWarning, match="has 0 puzzles"):
        assert plygraph.solve(Doomed()).puzzles().empty
