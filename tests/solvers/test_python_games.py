"""Games in Python, against the engine, published results and a slow solver that is written out here."""

import functools
import itertools
import json
import os
import subprocess
import textwrap
from fractions import Fraction
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest

import plygraph
from plygraph.catalog.hanoi import Hanoi
from plygraph.catalog.klotski import Klotski
from plygraph.catalog.nim import Nim
from plygraph.figures.kinds import KINDS
from plygraph.graphs.needs import Need
from tests.helpers.expected import assert_matches
from tests.helpers.parameters import slow_but
from tests.helpers.python_games import LINES, OTHER, Flat, Random, put, slowly
from tests.helpers.running import PLYGRAPH, command, snakemake


class Holed(Flat):
    start = "....#...."


class Misere(Flat):
    def outcome(self, position, player):
        return OTHER.get(outcome := super().outcome(position, player), outcome)


class ThueMorse(Flat):
    def to_move(self, position):
        return "XO"[(9 - position.count(".")).bit_count() % 2]


class Morris(Flat):
    def moves(self, position, player):
        if position.count(player) < 3:
            return super().moves(position, player)
        steps = [pair for line in LINES for way in (line, line[::-1]) for pair in itertools.pairwise(way)]
        legal = [(a, b) for a, b in steps if position[a] + position[b] == player + "."]
        return {f"{a + 1}-{b + 1}": put(put(position, a, "."), b, player) for a, b in legal}


@pytest.mark.parametrize(
    ("rules", "name"),
    [(Flat, "flat"), (Holed, "holed"), (Misere, "misere"), (ThueMorse, "thue-morse"), (Morris, "three-mens-morris")],
)
def test_a_catalog_game_written_again_has_the_engines_numbers(rules, name):
    ours, engines = plygraph.solve(rules()), plygraph.solve(name)
    unlike = ("format", "name", "cell_", "line_", "symmetry", "positions", "final_", "tie_fraction_pos", "longest")
    expected = {key: value for key, value in engines.summary.items() if not key.startswith(unlike)}
    assert_matches(ours.summary, expected)
    columns = ["ply", "value", "plies_to_end", "p_x", "p_o", "p_reach", "paths"]
    own, theirs = (g.states[columns].round(7).sort_values(columns, ignore_index=True) for g in (ours, engines))
    pd.testing.assert_frame_equal(own, theirs, atol=1e-6)
    for players in itertools.product(("perfect", "lookahead"), ("random", "lookahead")):
        assert ours.match(*players) == pytest.approx(engines.match(*players), abs=1e-8)
    assert ours.summary["positions"] is None and ours.states.positions.isna().all()


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("nim", {"value": "O"}),
        ("hexapawn", {"value": "O"}),
        ("sos", {"value": "X", "good_openings": ["S4"]}),
        pytest.param("notakto-two-boards", {"value": "O"}, marks=pytest.mark.slow),
        ("mu-torere", {"value": "draw", "states": 86, "cyclic": True, "plies_to_end": None}),
        (Hanoi(7), {"positions": 3**7, "plies_to_end": 2**7 - 1, "puzzle": True, "p_x": 1}),
        ("klotski", {"value": "X", "plies_to_end": 116}),
        (Klotski(goal=False), {"positions": 25_955, "value": "draw"}),
    ],
)
def test_the_catalogs_known_results(game, expected):
    summary = plygraph.solve(game).summary
    assert {key: summary[key] for key in expected} == expected


def test_nim_is_won_as_bouton_says():
    states = plygraph.solve(Nim((2, 4, 5))).states.dropna(subset="to_move")
    sums = [functools.reduce(int.__xor__, map(int, board.split())) for board in states.board]
    assert (states.value.astype(str) == states.to_move.astype(str)).tolist() == [total != 0 for total in sums]


@pytest.mark.parametrize("seed", slow_but(range(20), range(60)))
@pytest.mark.quick_cases(8)
def test_any_graph_is_solved_as_the_slow_way_solves_it(seed, tmp_path):
    rules = Random(seed)
    graph, (nodes, ends, won, chances) = plygraph.solve(rules), slowly(rules)
    assert sorted(map(int, graph.states.board)) == sorted(nodes)
    for state in graph.states.itertuples():
        node = int(state.board)
        assert (state.value, state.plies_to_end) == won[node] if node in won else state.value == "draw"
        assert (state.p_x, state.p_o) == pytest.approx(chances[node], abs=1e-8)
        assert state.outcome == ends[node] if node in ends else state.to_move == rules.turns[node]
        assert graph.state(graph.path(state.id)) == state.id

    def games(node, chance=Fraction(1)):
        own = [] if node in ends else rules.next[node]
        return [game for child in own for game in games(child, chance / len(own))] or [(ends[node], chance)]

    if not seed % 2:
        assert graph.summary["games_x"] == sum(outcome == "X" for outcome, _ in games(0))
    graph.save(tmp_path / "graph")
    stored = plygraph.load(tmp_path / "graph")
    assert stored.summary == graph.summary
    for table in ("states", "edges"):
        pd.testing.assert_frame_equal(getattr(stored, table), getattr(graph, table), check_exact=True)
    pd.testing.assert_frame_equal(stored.moves(), graph.moves())
    assert command("explain", tmp_path / "graph").exit_code == 0


class Sorted(Nim):
    def canonical(self, position):
        return tuple(sorted(position))


def test_moves_follow_the_real_position_and_edges_the_canonical_one():
    graph, plain = plygraph.solve(Sorted((4, 1, 2))), plygraph.solve(Nim((4, 1, 2)))
    assert graph.states.board[0] == "1 2 4" and graph.summary["good_openings"] == ["1:3"]
    pd.testing.assert_frame_equal(graph.moves("1:3 3:0"), plain.moves("1:3 3:0"))
    assert all(graph.state(graph.path(state)) == state for state in graph.states.id)
    assert all(graph.summary[key] == pytest.approx(plain.summary[key]) for key in ("games_x", "games_o", "p_x"))


class Counting(plygraph.Rules):
    start = 0

    def moves(self, position, player):
        return {"one": position + 1, "two": position + 2}


def test_depth_lists_only_the_first_moves():
    graph = plygraph.solve(Counting(), depth=3)
    assert graph.summary["states_per_ply"] == [1, 2, 3, 4]  # X at 0; O at 1, 2; X at 2, 3, 4; O at 3, 4, 5, 6
    assert not graph.summary["complete"] and graph.summary["value"] is None and "value" not in graph.states
    assert plygraph.solve(Nim((1, 2)), depth=9).summary == plygraph.solve(Nim((1, 2))).summary
    assert plygraph.solve("flat", depth=2).summary["states_per_ply"] == [1, 3, 12]


def test_games_too_many_for_a_float_are_not_counted():
    class Long(Counting):
        def outcome(self, position, player):
            return "X" if position >= 3000 else None

    graph = plygraph.solve(Long())
    assert graph.summary["games_x"] is None and graph.summary["p_x"] == 1 and graph.states.paths.isna().all()


def saved(folder, body, name="game.py"):
    (folder / name).write_text("import plygraph\nclass BoardGame(plygraph.Rules):\n" + textwrap.indent(body, "    "))
    return folder / name


DOWN = "start = 9\ndef moves(self, n, player):\n    return {str(k): n - k for k in (1, 2) if k <= n}\n"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (DOWN + "def outcome(self, n, player):\n    1 / (n - 3)", ["position 3", "line 7", "1 / (n - 3)", "ZeroDiv"]),
        (DOWN + "def outcome(self, n, player):\n    return n == 0 or None", ["position 0", "line 6", "gave True"]),
        (DOWN + "def outcome(self, n, player):\n    return False", ["position 9", "gave False"]),
        (DOWN + "def to_move(self, n):\n    return 'X' if n else 0", ["position 0", "to_move gave 0"]),
        (DOWN.replace("n - k for", "n - k if n > 4 else [n] for"), ["position 4", "line 4", "[4]", "hashed"]),
        (DOWN.replace("str(k)", "'take it' if n == 2 else str(k)"), ["position 2", "line 4", "'take it'", "space"]),
        (DOWN.replace("9", "[9]"), ["start is [9]", "hashed"]),
        ("start = 1\ndef moves(self, n, player):\n    return [0]", ["position 1", "must give a dict"]),
        ("start = 1\ndef moves(self, n):\n    return {}", ["def moves(self, position, player)"]),
        ("def moves(self, n, player):\n    return {}", ["no start"]),
        ("start = (", ["could not be loaded", "SyntaxError"]),
        (DOWN + "def canonical(self, n):\n    return n % 3", ["canonical merges", "It turns 9"]),
        (DOWN + "def canonical(self, n):\n    return 1 if n == 4 else n", ["canonical merges", "It turns 4"]),
        ("start = 0\ndef moves(self, n, player):\n    return {'a': object()}", ["unequal positions"]),
        (
            "start, seen = 5, set()\ndef moves(self, n, player):\n    new = n == 5 or n not in self.seen\n"
            "    self.seen.add(n)\n    return {'a': n - 1} if n and new else {}",
            ["different answers"],
        ),
    ],
)
def test_a_mistake_gets_a_message_in_the_users_own_terms(body, said, tmp_path):
    result = command("solve", saved(tmp_path, body))
    assert result.exit_code == 2 and not result.stdout
    assert [words for words in said if words not in result.stderr] == [], result.stderr
    assert "plygraph/" not in result.stderr and "runpy" not in result.stderr


def test_a_game_without_end_stops_at_the_limit(tmp_path):
    game = saved(tmp_path, "start = 1\ndef moves(self, n, player):\n    return {'a': 2 * n, 'b': 2 * n + 1}")
    run = subprocess.run([*PLYGRAPH, "solve", game, "--max-memory", "150MB"], capture_output=True, text=True)
    assert run.returncode == 2 and "--set depth=" in run.stderr


def test_the_rows_are_the_same_whatever_the_hash_seed(tmp_path):
    moves = "def moves(self, p, player):\n    return {s: (p[0] - {s}, 1) for s in p[0]}"
    game = saved(tmp_path, "start = frozenset('abcde'), 1\n" + moves)
    for seed in "12":
        subprocess.run([*PLYGRAPH, "build", game, "--out", tmp_path / seed], env=os.environ | {"PYTHONHASHSEED": seed})
    files = [{path.name: path.read_bytes() for path in (tmp_path / seed).iterdir()} for seed in "12"]
    assert files[0] == files[1] and len(files[0]) == 5
    assert plygraph.load(tmp_path / "1").states.board[0] == "({'a', 'b', 'c', 'd', 'e'}, 1)"


def test_only_a_python_file_that_is_named_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, DOWN + "open('ran', 'w').close()")
    for base in ("game.py", "game", "nim"):
        (tmp_path / "variant.yaml").write_text(f"base: {base}\n")
        assert command("solve", "variant.yaml").exit_code == 2
    assert command("solve", "game").exit_code == 2 and not (tmp_path / "ran").exists()
    command("build", "game.py", "--out", "graph")
    (tmp_path / "ran").unlink()
    assert "X wins" in command("moves", "graph", "1").stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.py", "graph", "variant.yaml"]


@pytest.mark.parametrize("typed", ["3,4,5", "[3, 4, 5]", "(3,4,5)", "3 4 5"])
def test_an_argument_as_people_type_it(typed):
    summary = json.loads(command("solve", "nim", "--set", f"heaps={typed}", "--json").stdout)
    assert (summary["name"], summary["good_openings"]) == ("nim__heaps=3+4+5", ["1:1"])


def test_a_puzzle_is_spoken_of_as_one():
    for arguments in (["solve"], ["moves"], ["explain"]):
        said = command(*arguments, "hanoi", "--set", "discs=3").stdout
        assert "7 moves" in said and "wins" not in said and "draw" not in said


class Marked(plygraph.Rules):
    title, start = "<b>$1 & $2</b>", 2

    def moves(self, position, player):
        return {"a,<b>$x$": position - 1} if position else {}

    def show(self, position):
        return f'</script><i>"{position}"\\N &amp; $\\frac$'


def test_a_users_text_stays_text(tmp_path):
    import pygraphviz

    plygraph.solve(Marked()).save(tmp_path / "graph")
    for suffix in ("graphml", "gexf", "dot"):
        assert command("export", tmp_path / "graph", "--out", tmp_path / f"g.{suffix}").exit_code == 0
    for read, suffix in ((nx.read_graphml, "graphml"), (nx.read_gexf, "gexf")):
        assert read(tmp_path / f"g.{suffix}").nodes["0"]["board"] == Marked().show(2)
    drawn = ElementTree.fromstring(pygraphviz.AGraph(tmp_path / "g.dot").draw(format="svg", prog="dot"))
    assert Marked().show(2) in [text.text for text in drawn.iter("{http://www.w3.org/2000/svg}text")]
    figure = plygraph.load(tmp_path / "graph").draw("opening")
    figure.savefig(tmp_path / "g.png")
    assert "a,<b>$x$" in [text.get_text() for text in figure.axes[0].texts]


@pytest.fixture(scope="module", params=[Hanoi(2), "hexapawn", Nim((0,))], ids=["puzzle", "game", "over"])
def stored_folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored") / "graph"
    plygraph.solve(request.param).save(folder)
    return folder


@pytest.mark.parametrize("kind", KINDS)
def test_each_figure_is_drawn_from_a_stored_graph_or_refused_by_name(stored_folder, kind):
    graph = plygraph.load(stored_folder)
    if Need.CELLS in KINDS[kind].needs or (kind == "flow" and graph.summary["puzzle"]):
        with pytest.raises(plygraph.VariantError, match=f"'{kind}' needs"):
            graph.draw(kind)
    else:
        assert graph.draw(kind).axes[0].collections


def test_the_explorer_plays_from_the_list_of_moves(visit, tmp_path):
    plygraph.solve(Marked()).save(tmp_path / "graph")
    command("explore", tmp_path / "graph", "--out", tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert page.inner_text("#outlook") == "With perfect play, O wins in 2 moves."
    page.click("#options button")
    page.reload()
    page.wait_for_selector("#text")
    assert page.inner_text("#text") == Marked().show(1) and page.inner_text("#turn") == "O to move."
    page.click("#options button")
    assert page.inner_text("#turn") == "Game over: O has won."


@pytest.mark.slow
def test_the_workflow_takes_a_python_file_and_follows_its_edits(tmp_path):
    command("init", tmp_path)
    folder = tmp_path / "data/variants"
    (folder / "steps.py").write_text("FIRST = 9\n")
    game = saved(folder, DOWN.replace("9", "steps.FIRST"))
    game.write_text("import steps\n" + game.read_text())
    settings = ["--config", "papers=false", "variants=[]", "kinds=[spring,layered]", "formats=[png]", "dpi=40"]
    made = []
    for first in (9, 10):
        (folder / "steps.py").write_text(f"FIRST = {first}\n")
        snakemake(tmp_path, "figures", *settings)
        assert plygraph.load(tmp_path / "data/graphs/game").summary["value"] == ("X" if first % 3 else "O")
        made.append({name: (tmp_path / "figures/game" / name).read_bytes() for name in ("spring.png", "explorer.html")})
    assert all(made[0][name] != made[1][name] for name in made[0])
    assert "game/spring.png" in (tmp_path / "figures/index.html").read_text()
    assert "Nothing to be done" in snakemake(tmp_path, "figures", *settings).stdout


def test_a_misspelt_method_gets_a_warning_and_printing_does_not_spoil_json(tmp_path):
    result = command(
        "solve",
        saved(tmp_path, DOWN + "def outcomes(self): ...\ndef show(self, n):\n    print(n)\n    return ''"),
        "--json",
    )
    assert "Did you mean outcome?" in result.stderr and json.loads(result.stdout)["value"] == "O"


@pytest.mark.parametrize("kind", ["spring", "countdown"])
def test_a_puzzle_that_can_only_be_lost_is_not_said_to_be_solved(kind):
    class Doomed(Hanoi):
        def outcome(self, position, player):
            return super().outcome(position, player) and "O"

        def moves(self, position, player):
            return {"on": "C"}

    texts = [text.get_text() for text in plygraph.solve(Doomed(1)).draw(kind).axes[0].texts]
    assert "Tower of Hanoi" in texts and not {"solvable", "solved", "a shortest solution"} & set(texts)


@pytest.mark.parametrize("game", [Morris(), "three-mens-morris"], ids=["in Python", "a variant"])
def test_a_depth_that_reaches_every_state_cuts_nothing_off(game):
    whole, cut = plygraph.solve(game, depth=7), plygraph.solve(game, depth=6)  # the furthest states are at ply 7
    assert (whole.summary["value"], len(whole.states), len(whole.edges)) == ("X", 744, 2755)
    assert (cut.summary["value"], len(cut.states), len(cut.edges)) == (None, 540, 1355)


@pytest.mark.parametrize("kind", ["opening", "strategy"])
def test_a_stored_graphs_boards_are_not_drawn_as_real_play(kind, tmp_path):
    plygraph.solve(Sorted((1, 2, 4))).save(tmp_path)
    texts = [text.get_text() for text in plygraph.load(tmp_path).draw(kind).axes[0].texts]
    assert [text for text in texts if text.endswith("then perhaps a symmetry")]
