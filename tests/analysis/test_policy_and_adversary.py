"""The table of every move and the adversary, against plain recursion on real boards."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pandas as pd
import pytest

import plygraph
from plygraph import Variant, VariantError
from tests.helpers.running import command
from tests.helpers.slow_heuristics import Slow

FLAT = plygraph.solve("flat")
SLOW = Slow(Variant(base="flat"))


def test_tic_tac_toe_has_a_row_for_each_move_on_each_real_board():
    table = FLAT.policy()
    assert (len(table), table.board.nunique()) == (16_167, 4_520)
    assert list(table) == ["board", "to_move", "id", *FLAT.moves()]
    for row in table.itertuples():
        cell = int(row.cell) - 1
        after = SLOW.value(row.board[:cell] + row.to_move + row.board[cell + 1 :])
        assert (row.board[cell], row.to_move) == (".", SLOW.mover(row.board))
        assert row.keeps_value == (after == SLOW.value(row.board))


@pytest.mark.parametrize(
    "game",
    [
        Variant(base="holed", goal="misere"),
        Variant(grid="2x3", k=3, marks="either"),
        Variant(grid="2x3", k=2, marks="shared"),
        Variant(grid="3x3", gravity=True, start="X8"),
        Variant(base="fano"),
        Variant(base="pong-hau-ki"),
        Variant(grid="2x3", k=3, pieces=2, moving="oldest"),
        Variant(grid="2x3", k=2, pieces=2, moving="anywhere"),
        "hexapawn",
        "kayles",
    ],
    ids=lambda game: getattr(game, "name", game),
)
def test_each_position_has_the_rows_that_moves_gives(game):
    graph = plygraph.solve(game)
    table, rules = graph.policy(), graph.source.game
    keys = [key for key in ("board", "to_move", "id", "order") if key in table]
    groups = dict(list(table.groupby(keys, observed=True)))
    unfinished = graph.states[graph.states.outcome.isna()]
    assert len(groups) == (unfinished.positions.sum() if rules.board else len(unfinished))
    chooser, position, played = random.Random(0), rules.start, []
    for _ in range(40):
        if not (moves := rules.moves(position)) or (not rules.board and position != rules.canonical(position)):
            position, played = rules.start, []
            continue
        key = [rules.spell(position), rules.mover(position), graph.state(played)]
        if "order" in keys:
            key.append(" ".join(rules.hand_text(player, position.hand(player)) for player in "XO").strip())
        expected = graph.moves(played).sort_values("move", ignore_index=True)
        found = groups[tuple(key)][list(expected)].sort_values("move", ignore_index=True)
        pd.testing.assert_frame_equal(found, expected, check_dtype=False)
        move = chooser.choice(list(moves))
        played, position = [*played, rules.as_typed(position, move)], moves[move]


def test_the_export_is_the_table_and_a_large_one_is_refused(tmp_path):
    FLAT.save(tmp_path / "flat")
    command("export", tmp_path / "flat", "--out", tmp_path / "moves.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "moves.parquet"), FLAT.policy(), check_dtype=False)
    with pytest.raises(VariantError, match=r"about 5\d,000,000 rows, which need about [\d.]+ GB"):
        plygraph.solve("4x4", max_memory="2GB").policy()
    assert plygraph.solve(Variant(base="flat", start="X1 O4 X2 O5 X3")).policy().empty


def best_reply(side, weights):
    """Returns a function from a board to the adversary's chances of winning and of losing, as fractions."""

    @cache
    def chances(board):
        if (outcome := SLOW.outcome(board)) is not None:
            return Fraction(outcome == side), Fraction(outcome not in (side, "draw"))
        mover = SLOW.mover(board)
        children = {str(i + 1): board[:i] + mover + board[i + 1 :] for i in range(9) if board[i] == "."}
        if mover == side:
            return max(map(chances, children.values()), key=lambda pair: (pair[0] - pair[1], pair[0]))
        own = weights(board)
        return tuple(sum(own[cell] * chances(children[cell])[i] for cell in own) / sum(own.values()) for i in (0, 1))

    return chances


def uneven(board):
    chooser = random.Random(board)
    empty = [str(i + 1) for i in range(9) if board[i] == "."]
    return {cell: chooser.randint(1, 3) for cell in chooser.sample(empty, min(2, len(empty)))}


def test_the_adversary_wins_191_games_in_192_against_random_play():
    result = FLAT.match("adversary", "random")
    assert (result["p_x"], result["p_o"]) == (pytest.approx(191 / 192), 0)
    assert FLAT.states.outcome[FLAT.state(result["example"])] == "X" and len(result["example"].split()) == 5
    assert FLAT.match("perfect", "adversary") == {"p_x": 0, "p_o": 0, "p_draw": 1, "example": None}


@pytest.mark.parametrize("side", "XO")
def test_the_adversary_of_a_function(side):
    calls = Counter()

    def player(board):
        calls[board] += 1
        return uneven(board)

    result = FLAT.match(*(["adversary", player] if side == "X" else [player, "adversary"]))
    win, loss = best_reply(side, uneven)("." * 9)
    assert (result[f"p_{side.lower()}"], result["p_draw"]) == pytest.approx((win, 1 - win - loss))
    assert set(calls.values()) == {1} and len(calls) < 1500
    board = "." * 9
    for move in result["example"].split():
        assert move[0] == side or move[1] in uneven(board)
        board = board[: int(move[1]) - 1] + move[0] + board[int(move[1]) :]
    assert SLOW.outcome(board) == side


def test_the_example_against_a_list_of_steps_is_one_that_the_list_plays():
    steps = ["win", "block", "like-5"]
    result, board = FLAT.match("adversary", steps), "." * 9
    win, _ = best_reply("X", lambda board: {str(cell + 1): 1 for cell in SLOW.picks(steps, board)})(board)
    assert result["p_x"] == pytest.approx(win)
    for move in result["example"].split():
        assert move[0] == "X" or int(move[1]) - 1 in SLOW.picks(steps, board)
        board = board[: int(move[1]) - 1] + move[0] + board[int(move[1]) :]


def test_two_adversaries_and_a_cycle_are_refused():
    with pytest.raises(VariantError, match="only one side"):
        FLAT.match("adversary", "adversary")
    with pytest.raises(VariantError, match="can go round"):
        plygraph.solve("mu-torere").match("adversary", "random")
