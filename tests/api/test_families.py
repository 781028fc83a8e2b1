"""Sweeps of any game, members that are alike, chosen measures, and the order of rows."""

import itertools
import json
import re

import pandas as pd
import pytest

import plygraph
from plygraph import Rules, Variant, VariantError
from plygraph.analysis.value_grids import sweep_grid
from plygraph.api import comparing
from plygraph.games.variants.sweep import read_options
from tests.helpers.running import command


class Domineering(Rules):
    def __init__(self, rows=2, columns=2):
        self.start = frozenset(itertools.product(range(rows), range(columns)))

    def moves(self, position, player):
        down, across = (1, 0) if player == "X" else (0, 1)
        pairs = {f"{r},{c}": {(r, c), (r + down, c + across)} for r, c in position}
        return {name: position - pair for name, pair in pairs.items() if pair <= position}


def rows(*arguments):
    return json.loads(command("compare", *arguments, "--json", "--threads", "1").stdout)


def test_a_class_is_swept_and_its_members_are_named():
    """Breuker, Uiterwijk and van den Herik, "Solving 8×8 Domineering", 2000. X lays the upright dominoes."""
    table = plygraph.compare(Domineering, sweep={"rows": [2], "columns": range(1, 6)})
    assert (
        table.index[2] == "Domineering__rows=2__columns=3" and table.title.iloc[2] == "Domineering (2 rows, 3 columns)"
    )
    assert table.sweep_columns.tolist() == [1, 2, 3, 4, 5] and table.value.tolist() == ["X", "X", "X", "O", "X"]


def test_a_class_with_a_sweep_is_a_family_until_its_arguments_are_set(tmp_path):
    (file := tmp_path / "down.py").write_text(
        "import plygraph\n"
        "class Down(plygraph.Rules):\n"
        "    sweep = {'n': '-1..2'}\n"
        "    def __init__(self, n):\n"
        "        print('made'); assert n >= 0; self.start = n\n"
        "    def moves(self, position, player):\n"
        "        return {'down': position - 1} if position else {}\n"
    )
    found = rows(file)
    assert [(row["name"], row.get("value")) for row in found[1:]] == [(f"down__n={n}", "OXO"[n]) for n in range(3)]
    assert "AssertionError" in found[0]["error"]
    assert "is a family" in command("solve", file).stderr and "X wins" in command("solve", file, "--set", "n=3").stdout
    assert len(rows(file, "--sweep", "n=5,7")) == 2


@pytest.mark.filterwarnings("ignore:this comparison mixes")
def test_equal_names_get_numbers_and_a_dict_gives_its_own():
    assert plygraph.compare([Domineering(), "flat", Domineering(2, 3)]).index.tolist() == [
        "Domineering-1",
        "flat",
        "Domineering-2",
    ]
    table = plygraph.compare({"small": Domineering(), "board": Variant(base="flat", sweep={"k": [2]})})
    assert table.index.tolist() == ["small", "board__k=2"]


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("k=3,4", ["3", "4"]),
        ("k = [3, 4]", ["3", "4"]),
        ("k=1..3,7", ["1", "2", "3", "7"]),
        ("k=-1 .. 0", ["-1", "0"]),
        ("k=1x3..2X4", ["1x3", "1x4", "2x3", "2x4"]),
        ("k=[1,2],[3]", ["[1,2]", "[3]"]),
        ("k='a,b',X..O,1.5..2", ["'a,b'", "X..O", "1.5..2"]),
    ],
)
def test_the_values_of_a_sweep_as_they_are_typed(typed, values):
    assert read_options([typed]) == {"k": values}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", "kayles", "--set", "n=1..25"], "--sweep n=1..25"),
        (["compare", "flat", "--set", "k=2..3"], "--sweep k=2..3"),
        (["compare", "flat", "--sweep", "k=4..3"], "runs backwards"),
        (["compare", "flat", "--sweep", "grid=2..3x3"], "not both numbers"),
        (["compare", "kayles", "--sweep", "n=1..999999999999"], "the limit"),
        (["compare", "kayles", "--sweep", "n"], "KEY=VALUES"),
        (["compare", "kayles", "--sweep", "m=1,2"], "no argument 'm'"),
        (["compare", "flat", "--sweep", "k=2,3", "--set", "k=3"], "both --set and --sweep"),
        (["compare", "flat", "holed", "--out", "both.pdf"], "one family"),
        (["compare", "flat", "--measure", "blunder_rat"], "blunder_rate"),
    ],
)
def test_what_is_refused_says_why(arguments, words):
    assert words in command(*arguments).stderr


def test_a_range_in_a_file_and_in_python(tmp_path):
    (tmp_path / "sizes.yaml").write_text("k: 2\nsweep:\n  grid: 1x2..2x3\n")
    assert [row["sweep_grid"] for row in rows(tmp_path / "sizes.yaml")] == ["1x2", "1x3", "2x2", "2x3"]
    assert plygraph.compare("flat", sweep={"k": "2..3"}).value.tolist() == ["X", "draw"]


def test_members_that_a_symmetry_carries_to_each_other():
    pairs = [list(pair) for pair in itertools.combinations(range(1, 9), 2)]
    table = plygraph.compare(Variant(grid="2x4", k=3), sweep={"holes": pairs}, measures=["blunder_rate"])

    def images(pair):
        cells = [divmod(cell - 1, 4) for cell in pair]
        flips = itertools.product((False, True), repeat=2)
        return [sorted(4 * (1 - r if v else r) + (3 - c if h else c) + 1 for r, c in cells) for v, h in flips]

    solved = table[table.error.isna()]
    for name, row in solved.iterrows():
        pair = pairs[table.index.get_loc(name)]
        first = table.index[pairs.index(min(images(pair)))]
        assert pd.isna(row.same_as) if first == name else row.same_as == first
        lines = [line for line in ({1, 2, 3}, {2, 3, 4}, {5, 6, 7}, {6, 7, 8}) if not line & set(pair)]
        assert row.dead_cells == 6 - len(set().union(*lines))
    name = solved.same_as.dropna().index[-1]
    alone = plygraph.compare(Variant(**json.loads(table.variant[name])), measures=True)
    assert table.blunder_rate[name] == pytest.approx(alone.blunder_rate.iloc[0]) and "tree_hash" not in table


def test_games_with_other_rules_are_not_alike():
    sweep = {"goal": ["normal", "misere"], "turns": ["alternate", "XO"], "gravity": [False, True]}
    table = plygraph.compare(Variant(grid="2x2", k=2), sweep=sweep)
    assert table.same_as.notna().tolist() == (table.sweep_turns == "XO").tolist()


def test_the_printed_table_has_one_of_those_that_are_alike_and_solve_names_dead_cells():
    board = ["3x4", "--set", "k=3"]
    text = command("compare", *board, "--sweep", "holes=1+6,4+7,6+9,7+12").stdout
    (line,) = [line for line in text.splitlines() if "holes=" in line]
    assert "holes=1+6" in line and line.split()[-2:] == ["1", "3"]
    assert "5 lies on no line" in command("solve", *board, "--set", "holes=1+6").stdout


def test_an_interrupted_sweep_says_how_far_it_got(monkeypatch):
    solved_row, done = comparing.solved_row, []

    def interrupted(source, options):
        if len(done) == 2:
            raise KeyboardInterrupt
        done.append(source)
        return solved_row(source, options)

    monkeypatch.setattr(comparing, "solved_row", interrupted)
    assert "2 of 5" in command("compare", "kayles", "--sweep", "n=1..5", "--threads", "1").stdout


def test_rows_are_sorted_by_several_columns():
    for sort in ("-grundy, -sweep_n", ["-grundy", "-sweep_n"]):
        table = plygraph.compare("kayles", sweep={"n": range(1, 9)}, sort=sort, threads=1)
        assert table.sweep_n.tolist() == [5, 6, 3, 7, 2, 8, 4, 1]


@pytest.mark.parametrize("name", ["flat", "hexapawn"])
def test_the_cases_of_an_argument_are_counted_only_by_name(name):
    labels = re.findall(r"(?m)^ *[A-Z]?[\d.]+\. +[XO] (?:takes|plays|makes)", command("explain", name).stdout)
    assert plygraph.compare(name, measures=["argument_cases"]).argument_cases.iloc[0] == len(labels) > 0
    assert "argument_cases" not in plygraph.compare(name, measures=True)


@pytest.mark.parametrize(
    ("game", "sweep", "words"),
    [
        ("kayles", {"n": "0..5"}, {"nim-value", "n", "4"}),
        ("flat", {"k": [2, 3, 9]}, {"moves in a perfect game", "no lines"}),
        ("hanoi", {"discs": "1..3"}, {"moves in a shortest solution", "7"}),
        ("dots-and-boxes", {"rows": [1], "columns": [1, 2]}, {"−1", "rows", "columns"}),
        (Variant(grid="2x2", k=2), {"grid": "1x2..2x3"}, {"rows", "columns", "draw"}),
    ],
)
def test_the_figure_of_a_family(game, sweep, words):
    figure = plygraph.draw(game, "family", sweep=sweep)
    assert words <= {text.get_text() for text in figure.axes[0].texts}


def test_the_commands_draw_a_family(tmp_path):
    for number, name in enumerate([["compare"], ["draw", "--kind", "family"]]):
        command(*name, "kayles", "--sweep", "n=1..4", "--out", tmp_path / f"{number}.pdf")
    assert (tmp_path / "0.pdf").read_bytes() == (tmp_path / "1.pdf").read_bytes()
    with pytest.raises(VariantError, match="give its class"):
        plygraph.compare(Domineering(), sweep={"rows": [1]})


def test_a_sweep_takes_an_iterator_for_each_variant_and_sorts_lists_by_their_numbers():
    holes = ([hole] for hole in (10, 2))
    table = plygraph.compare(["3x4", "3x4"], sweep={"holes": holes}, sort="sweep_holes")
    assert table.sweep_holes.tolist() == ["2", "2", "10", "10"]


def test_a_grid_gives_one_kind_of_number_and_keeps_its_rows_in_order():
    rows = [
        {"sweep_n": n, "sweep_misere": misere, "grundy": None if misere else n, "p_x": 1.0, "p_o": 0.0}
        | {"value": "X", "error": None, "method": "enumeration"}
        for n in (3, 10, 1)
        for misere in (True, False)
    ]
    grid = sweep_grid(rows)
    assert grid.rows == ["1", "3", "10"]
    assert [grid.entries["10", misere].detail for misere in ("True", "False")] == ["", "10"]
