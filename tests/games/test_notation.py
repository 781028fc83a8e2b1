"""Lines and positions as people really type them. Each expected value is written out by hand."""

import json

import numpy as np
import pandas as pd
import pytest

import plygraph
from plygraph.games.notation.placements import read_position
from plygraph.games.variants.definition import from_file, from_keys, from_stored
from tests.helpers.running import command


def lines_of(game):
    return ["-".join(game.names[cell] for cell in line) for line in game.lines]


@pytest.mark.parametrize(
    "spelling",
    [
        *("\n  1 2 3\n  3 4 5", "1 2 3\n  3 4 5", ">\n  1 2 3\n  3 4 5", "'1 2 3\n  3 4 5'", "\n  1,2,3\n  3,4,5"),
        *(f"1-2-3{separator}3-4-5" for separator in ";/，、；|"),
        *("1,2,3;3,4,5", "1 2 3 / 3 4 5", "1，2，3；3，4，5", "1-2-\n  3, 3-4-5", "[1 2 3\n  3 4 5]"),
        *("[[1;2;3], [3;4;5]]", "[[1，2，3], [3、4、5]]", "[1-2-3;3-4-5]", "[[1-2-3], [3-4-5]]"),
        *("[(1,2,3),(3,4,5)]", "(1,2,3),(3,4,5)", "(1 2 3) (3 4 5)", "((1,2,3),(3,4,5))", "\n- (1, 2, 3)\n- (3, 4, 5)"),
        *("[{1,2,3},{3,4,5}]", "{{1,2,3},{3,4,5}}", "{1,2,3},{3,4,5}", "{(1,2,3),(3,4,5)}"),
        *("[1,2,3],[3,4,5]", "\n  [1,2,3]\n  [3,4,5]", "[1,2,3] [3,4,5]  # two", "（1，2，3）（3，4，5）"),
    ],
)
def test_two_lines_are_read_as_two(spelling, write):
    assert lines_of(from_file(write(f"lines: {spelling}\ngoal: normal")).game) == ["1-2-3", "3-4-5"]
    added = from_file(write(f"grid: 1x5\nk: 5\nadd_lines: {spelling}\n")).game
    assert lines_of(added) == ["1-2-3-4-5", "1-2-3", "3-4-5"]


def test_indented_rows_change_the_result(write):
    assert plygraph.solve(write("grid: 3x3\nadd_lines:\n  1 2 4\n  6 8 9\n")).summary["value"] == "X"


@pytest.mark.parametrize(
    "spelling",
    [
        "[[(0,0),(1,1)],[(0,1),(1,0)]]",
        "[[[0,0],[1,1]],[[0,1],[1,0]]]",
        "(0,0)-(1,1), (0,1)-(1,0)",
        "\n  (0,0) (1,1)\n  (0,1) (1,0)",
        "\n- (0,0), (1,1)\n- (0,1), (1,0)",
        "{(0,0),(1,1)},{(0,1),(1,0)}",
    ],
)
def test_pairs_name_and_place_cells(spelling, write):
    game = from_file(write(f"lines: {spelling}")).game
    assert lines_of(game) == ["0_0-1_1", "0_1-1_0"]
    assert game.board.coordinates == ((0, 0), (0, 1), (1, 0), (1, 1))
    assert game.spell(read_position(game, "X(1, 0) O0_1")) == ".OX."


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ("lines: [1/2-1/3-1/4, 1/2-a/1]", ["1/2-1/3-1/4", "1/2-a/1"]),
        ("lines: f(1)-f(2), f(2)-(3)", ["f(1)-f(2)", "f(2)-(3)"]),
        ("lines: [[a;b, c/d, 'e[1]'], [1/2]]", ["a;b-c/d-e[1]", "1/2"]),
        ("cells: [a, b/c, d, (e]\nlines: [a-b/c-d, a-(e]", ["a-b/c-d", "a-(e"]),
        ("cells: [12, 13]\nlines: 12,13", ["12-13"]),
        ("lines: 10-11-12", ["10-11-12"]),
    ],
)
def test_odd_names_stay_whole(content, lines, write):
    assert lines_of(from_file(write(content)).game) == lines


def test_a_name_is_whole_through_a_base_and_in_a_manifest(write):
    write("cells: [a, b;c, d, e]\nlines: [[a, e]]", "base.yaml")
    assert lines_of(from_file(write("base: base.yaml\nadd_lines: a-b;c-d")).game) == ["a-e", "a-b;c-d"]
    assert lines_of(from_stored({"lines": [["(1", "2", "3)"], ["1;2;3"]]}).game) == ["(1-2-3)", "1;2;3"]


def test_a_text_file_of_rows(write):
    assert lines_of(from_file(write("# two lines\n10 20 30\n\n30, 40\n", "rows.txt")).game) == ["10-20-30", "30-40"]
    assert from_file(write("grid: 2x2", "keys.txt")).game.names == ("1", "2", "3", "4")


@pytest.mark.parametrize(
    "content",
    [
        *(
            "1 2 3 | 3 4 5",
            "(1) 1 2 3\n(2) 3 4 5",
            "(1,2,3)\n(3,4,5)",
            "1 2 3# top\n3 4 5",
            "1. 1 2 3\n2. 3 4 5",
            "- 1 2 3\n- 3 4 5",
            "1|2|3\n3|4|5",
            "| 1 | 2 | 3 |\n| 3 | 4 | 5 |",
        ),
        *("\n" * 60_000 + "1 2 3\n3 4 5", " " * 60_000 + "1 2 3\n3" + " " * 60_000 + "4 5"),
    ],
    ids=lambda content: content.strip()[:20],
)
def test_rows_as_people_write_them(content, write):
    assert lines_of(from_file(write(content, "rows.txt")).game) == ["1-2-3", "3-4-5"]


@pytest.mark.parametrize(
    ("content", "row"),
    [
        *(
            (f"{title}\n1 2 3\n3 4 5", 1)
            for title in ("Lines", "My game", "Game 1", "a,b,c", "123", "grid:3x3", "(3x3 board)", "k = 3")
        ),
        *((rows, 1) for rows in ("1 2 (row)\n1 3 (col)", "L1 1 2\nL2 1 3", "1 2 // a\n1 3 // a", "1.a b\n2.a c")),
        ("My animals\nant bee cat\ncat dog eel", 1),
        ("a1 b1 c1\nc1 c2 c3\nby someone", 3),
        ("1 2 3\n3 4 5.", 2),
    ],
)
def test_a_row_that_is_no_line_is_refused(content, row, write):
    with pytest.raises(plygraph.VariantError, match=f"line {row}: .* does not read as a line"):
        from_file(write(content, "rows.txt"))


def test_brackets_make_any_row_a_line(write):
    assert lines_of(from_file(write("[top]\n[My game]\n1 2", "rows.txt")).game) == ["top", "My-game", "1-2"]


PG = """% a comment
#times
t2 t3 t4
#blackturns
t2 t4
#positions
a b c d e f g
#blackwins
a b c
a c d
a d g
#blackinitials
a
#whiteinitials
g
"""


@pytest.mark.parametrize(
    ("more", "x_wins"),
    [("", True), ("#firstmoves\nb d\n", False), ("#whitewins\nf g\ne g\n", False), ("#whitewins\nf e b\n", True)],
)
def test_a_positional_game_file(more, x_wins, write):
    """Black needs b and c, or c and d. So c wins, if it may come first and White has nothing quicker."""
    path = write(PG + more, "game.pg")
    assert from_file(path).game.names == tuple("bcdef")
    assert plygraph.prove(path).summary["x_wins"] is x_wins


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (PG + "#edges\na b", "#edges"),
        (PG + "#firstmoves\nz", "'z'"),
        ("#times\nt1", "missing"),
        (PG + "#blackturns\nt9", "'t9'"),
        ("#version\n2.0\n" + PG, "only version 1.0"),
        (PG + "#times\nt2", "twice"),
    ],
)
def test_a_faulty_positional_game_file(content, words, write):
    result = command("prove", write(content, "game.pg"))
    assert result.exit_code == 2 and words in result.stderr and "game.pg" in result.stderr


CENTRE_THEN_CORNER = [
    *("X5 O1", "x5,o1", "5 1", "5,1", "51", "X5 1", "b2 a3", "Xb2 Oa3", "B2 A3", "5、1"),
    *("O...X....", "o__/_x_/___", "O--\n-X-\n---", "O|-|-\n-|X|-\n-|-|-", "O . .\n. X .\n. . ."),
    *(" O |   |  \n---+---+---\n   | X |  \n---+---+---\n   |   |  ", "|O| | |\n| |X| |\n| | | |", "O|-|- -|X|- -|-|-"),
    *("o,b,b,b,x,b,b,b,b", "(O E E E X E E E E)", "0../.X./...", "O000X0000", "O,,,,X,,,,", "b2a3", "b2_a3", "X5O1"),
    *("[['O', '*', '*'], ['*', 'X', '*'], ['*', '*', '*']]", "O.. .X. ..."),
]


@pytest.mark.parametrize("typed", CENTRE_THEN_CORNER)
def test_one_reader_serves_everywhere(typed):
    graph = plygraph.solve("flat")
    assert list(graph.moves(typed).cell) == list("2346789") and graph.state(typed) == graph.state("X5 O1")
    assert [row["cell"] for row in json.loads(command("moves", "flat", typed, "--json").stdout)] == list("2346789")
    assert "X5 O1" in command("prove", "flat", typed, "--threads", 1).stdout
    assert repr(plygraph.Variant(name="a", grid="3x3", start=typed)).endswith("start='X5 O1')")
    assert len(graph.to_networkx(after=typed, depth=1)) == 5


@pytest.mark.parametrize(
    ("keys", "typed", "board"),
    [
        ({"grid": "2x5", "k": 4, "gravity": True}, "4453", "...O...OXX"),
        ({"grid": "2x5", "k": 4, "gravity": True}, "4 4 5 3", "...O...OXX"),
        ({"grid": "2x5", "k": 4, "gravity": True}, "X9 O4", "...O....X."),
        ({"grid": "1x12", "k": 4, "gravity": True}, "12 3", "..O........X"),
        ({"grid": "1x12", "k": 4, "gravity": True}, "45", "...XO......."),
        ({"grid": "1x16", "k": 4}, "x1 o2", "XO.............."),
        ({"grid": "1x16", "k": 4}, "a1 o1", "X.............O."),
        ({"grid": "1x16", "k": 4}, "12", "...........X...."),
        ({"base": "holed"}, "X...-...O", "X...#...O"),
        ({"base": "wild"}, "X5=O O1 9=o", "O...O...O"),
        ({"base": "notakto"}, "X5 O1", "X...X...."),
        ({"base": "flat"}, [5, 1], "O...X...."),
        ({"base": "flat"}, np.array([["O", "", ""], ["", "X", ""], ["", "", ""]]), "O...X...."),
        ({"grid": "3x3", "gravity": True}, "8 5", "....O..X."),
        ({"grid": "3x3", "gravity": True}, "X8 2", "....O..X."),
        ({"grid": "1x16", "k": 4}, "A1 O1", "X.............O."),
        ({"grid": "1x26", "k": 4}, "X1 O2", "XO" + "." * 24),
        ({"base": "flat"}, "X0X/X00/0XX", "XOXXOOOXX"),
        ({"base": "flat"}, ["X", None, "", *"......"], "X........"),
        ({"grid": "2x2x2"}, "X.../...O", "X......O"),
        ({"grid": "2x2x2"}, "X./.. ../.O", "X......O"),
        ({"base": "flat"}, "X;b;b;b;O;b;b;b;b", "X...O...."),
        ({"base": "flat"}, "X..|.O.|...", "X...O...."),
        ({"lines": ["o-x-y"]}, "Xo", "X.."),
    ],
    ids=str,
)
def test_spellings_of_positions(keys, typed, board):
    game = from_keys(keys).game
    assert game.spell(read_position(game, typed)) == board


@pytest.mark.parametrize(
    ("keys", "typed", "words"),
    [
        ({"base": "flat"}, "1 0 -1 0 1 0 0 0 0", "matrix.*X5 O6"),
        ({"base": "flat"}, [[1, 0, -1], [0, 1, 0], [0, 0, 0]], "matrix"),
        ({"base": "flat"}, "4 0", "count from 1.*X5 O6"),
        ({"base": "flat"}, "X4 O0", "count from 1"),
        ({"base": "flat"}, "XO..X...", "8 cells, not 9"),
        ({"base": "flat"}, "XO../X../..", "a row has 3"),
        ({"base": "flat"}, "XX..X....", "turn order"),
        ({"base": "flat"}, "XXXOOO...", "plays on"),
        ({"base": "flat"}, "X5=O", "marks: either"),
        ({"base": "flat"}, "X5 X1", "O's turn"),
        ({"base": "flat", "start": "X5"}, "XO.......", "starts from"),
        ({"base": "connect-four-4x4"}, "11111", "column 1 is full"),
        ({"base": "connect-four-4x4"}, "1 2 17", "columns are 1 to 4"),
        ({"grid": "1x12", "k": 4, "gravity": True}, "12", "ambiguous.*'X12' or 'X1 O2'"),
        ({"grid": "1x12", "k": 4, "gravity": True}, "X5 O5", "taken"),
        ({"grid": "3x5", "k": 3, "gravity": True}, "13", "ambiguous.*'X13' or 'X11 O13'"),
        ({"grid": "6x7", "k": 4, "gravity": True}, "41", "ambiguous.*'X41' or 'X39 O36'"),
        ({"grid": "15x15", "k": 5, "start": "h8"}, "O8", "ambiguous.*'8' or 'O120'"),
        ({"grid": "15x15", "k": 5}, "X113 O8 h9", "ambiguous"),
        ({"grid": "15x15", "k": 5}, "h8 h8", r"O113 \(h8\), is not legal"),
        ({"grid": "6x3", "k": 3}, "XX..../OO..../......", "a row has 3"),
        ({"grid": "6x3", "k": 3}, "XX.... | OO.... | ......", "a row has 3"),
        ({"grid": "6x3", "k": 3}, "XX.... OO.... ......", "a row has 3"),
        ({"grid": "2x2x2"}, "..X.\n....", "ambiguous"),
        ({"grid": "4x4"}, "Oa1 Xa4", "X's turn.*'turns: OX'"),
        ({"grid": "3x4"}, "10 11 12 1 2 10 11", "cell 10 is taken"),
        ({"grid": "2x2"}, "X1 O1", "taken"),
        ({"base": "flat"}, "x,b,e,b,o,b,b,b,b", "not a move"),
    ],
    ids=str,
)
def test_what_is_not_read_is_explained(keys, typed, words):
    with pytest.raises(plygraph.VariantError, match=words):
        read_position(from_keys(keys).game, typed)


@pytest.mark.parametrize("typed", ["H8 O8", "h8 o8", "h8_o8", "h8o8", "Xh8 Oo8", "113 120", "X113 O120"])
def test_a_text_is_read_in_one_spelling(typed):
    position = read_position(from_keys({"grid": "15x15", "k": 5}).game, typed)
    assert position == (1 << 112, 1 << 119)


def test_a_wide_grid_shows_squares_beside_numbers():
    wide = ["flat", "--set", "grid=2x10", "--set", "k=3", "X11 O1 X12 O2"]
    assert "X takes 13 (c1)" in command("prove", *wide).stdout
    assert "13 (c1)" in command("moves", *wide).stdout and "13 is c1" in command("explain", *wide).stdout
    assert "(" not in command("prove", "flat").stdout


def test_what_was_stored_keeps_its_meaning():
    game = from_stored({"grid": "15x15", "k": 5, "turns": "OX", "start": "O8"}).game
    assert game.start == (0, 1 << 7)
    assert from_stored({"grid": "3x3", "gravity": True, "banned_openings": ["2"]}).game.banned == 0b10


def test_a_board_that_begins_with_a_dash_is_no_option():
    assert len(json.loads(command("moves", "flat", "----X---O", "--json").stdout)) == 7


def test_a_series_is_a_list():
    assert plygraph.solve(plygraph.Variant(grid="3x3", holes=pd.Series([5]))).summary["line_count"] == 4


def reached(game, typed):
    """The heading and the board that `moves` prints, which are the same for any two spellings of one position."""
    result = command("moves", game, typed)
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("game", ["flat", "three-mens-morris", "vanishing"])
@pytest.mark.parametrize(
    "typed",
    [
        *("1. b2 a1 2. c1 b1", "1) b2 a1 2) c1 b1", "1: b2 a1 2: c1 b1", "1. b2 2. a1 3. c1 4. b1", "1.b2 a1 2.c1 b1"),
        *("1. 5 7\n2. 9 8", "1. X5, O7; 2. X9, O8", "1.X5 O7 2.X9 O8", "1. 57 2. 98", "1. b2a1 2. c1b1"),
        *("X5 a1 X9 b1", "5.0 7.0 9.0 8.0"),
    ],
)
def test_move_numbers_are_skipped(game, typed):
    assert reached(game, typed) == reached(game, "X5 O7 X9 O8")


@pytest.mark.parametrize("game", ["flat", "three-mens-morris"])
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1 b2 a1 2 c1 b1", "'1' is a bare number among squares"),
        ("X5 a1 3", "'3' is a bare number among squares"),
        ("1 b2a1", "'1' is a bare number among squares"),
        ("2. b2 a1", "count up from 1, so the next is '1.'"),
        ("1) b2 a1 3) c1", "the next is '2)'"),
        ("1. b2 a1 2.", "no move follows the move number '2.'"),
        ("1. 2. b2", "no move follows the move number '1.'"),
        ("1.5", "'1.5'"),
        ("b2 A0", "rows count from 1, and a1 is the bottom left"),
        ("b2 Oa4", "from a1, at the bottom left, to c3"),
        ("(;GM[4]SZ[3];B[bb];W[aa])", "SGF record"),
        ("B[bb];W[aa]", "SGF record"),
        ("Oa1 Xa3", "'turns'"),
        *((board, "matrix of numbers") for board in ("102010000", "1 0 2 0 1 0 0 0 0", "102/010/000")),
    ],
)
def test_a_record_that_is_refused_is_told_why(game, typed, words):
    result = command("moves", game, typed)
    assert result.exit_code == 2 and words in result.stderr


def test_numbers_and_squares_with_gravity():
    game = from_keys({"grid": "3x3", "gravity": True}).game
    assert game.spell(read_position(game, "1. 2 2 2. 1")) == "....O.XX."
    with pytest.raises(plygraph.VariantError, match="bare number among squares"):
        read_position(game, "1 b1 b2")


def test_a_cell_may_be_named_like_a_move_number():
    game = from_keys({"lines": [["1.", "2.", "a"]]}).game
    assert game.spell(read_position(game, "1. a")) == "X.O"


class Spelling(plygraph.Rules):
    """A position is the names of the moves so far, so it shows how a text was read."""

    def __init__(self, *names):
        self.start, self.names = "", names

    def moves(self, position, player):
        return {name: f"{position} {name}".strip() for name in self.names if position.count(" ") < 1}


@pytest.mark.parametrize(
    ("names", "typed", "read"),
    [
        (["b1-b2", "a3-b2"], "b1b2 a3xb2", "b1-b2 a3-b2"),
        (["b1-b2", "a3-b2"], "1. b1–b2 2.a3b2", "b1-b2 a3-b2"),
        (["1:0", "2:1"], "1: 1:0 2: 2:1", "1:0 2:1"),
        (["1.", "a"], "1. a", "1. a"),
        (["1.a", "a"], "1.a", "1.a"),
        (["1-2", "12"], "12", "12"),
    ],
)
def test_moves_of_a_game_in_python(names, typed, read, tmp_path):
    graph = plygraph.solve(Spelling(*names))
    graph.save(tmp_path / "g")
    for each in (graph, plygraph.load(tmp_path / "g")):
        assert each.states.board[each.state(typed)] == read


@pytest.mark.parametrize(
    ("names", "typed", "words"),
    [
        (["1-11", "11-1"], "111", "ambiguous: write 1-11 or 11-1"),
        (["-1", "+1"], "1", "'1', is not legal"),
        (["1:0", "3"], "1:3", "'1:3', is not legal"),
        (["b2", "a1"], "1 b2 a1", "'1', is not legal"),
        (["b2", "a1"], "1. b2 3. a1", "count up from 1"),
        (["b2", "a1"], "(;B[bb])", "SGF record"),
    ],
)
def test_what_a_game_in_python_refuses(names, typed, words):
    with pytest.raises(plygraph.VariantError, match=words):
        plygraph.solve(Spelling(*names)).state(typed)
