"""Figures and files of games that are very wide, very deep, or over at the start."""

import subprocess
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from matplotlib.collections import LineCollection
from scipy.spatial import KDTree

import plygraph
from plygraph.figures.kinds import KINDS
from plygraph.games.variants.definition import from_keys
from plygraph.graphs.needs import Need
from plygraph.solvers.retrograde.hands import Hands
from plygraph.support.errors import TooLargeError
from tests.helpers import shapes
from tests.helpers.running import PLYGRAPH
from tests.helpers.shapes import Broom, Chain, Fan

WITHOUT_CELLS = [name for name, kind in KINDS.items() if Need.CELLS not in kind.needs]


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def run(folder, *arguments):
    """Runs the command in another process, as a damaged heap would abort this one. Returns the files that it left."""
    (folder / "out").mkdir()
    subprocess.run([*PLYGRAPH, *map(str, arguments)], cwd=folder / "out", check=True)
    return [path.name for path in (folder / "out").iterdir()]


@pytest.mark.slow
def test_a_hanging_balloon_of_nim_with_81_first_moves(tmp_path):
    arguments = ("nim", "--set", "heaps=40,41", "--kind", "balloon3d", "--dpi", 50, "--out", "nim.png")
    assert run(tmp_path, "draw", *arguments) == ["nim.png"]


@pytest.mark.slow
@pytest.mark.parametrize(("command", "name"), [("export", "fan.graphml"), ("explore", "fan.html")])
def test_a_state_with_4000_moves_is_written_and_leaves_no_other_file(command, name, tmp_path):
    game = tmp_path / "fan.py"
    game.write_text(Path(shapes.__file__).read_text().partition("class Chain")[0])
    assert run(tmp_path, command, game, "--set", "width=4000", "--out", name) == [name]
    if command == "export":
        graph = nx.read_graphml(tmp_path / "out" / name)
        assert (len(graph), graph.number_of_edges()) == (4002, 6000)


def test_the_discs_of_4000_children_do_not_overlap():
    """A leaf's disc has radius 1."""
    places = plygraph.solve(Broom(handle=1, width=4000, bristle=1)).layout("balloon").to_numpy()[2:]
    assert len(places) == 4000 and KDTree(places).query(places, 2)[0][:, 1].min() > 1.99


def test_the_steps_of_a_long_chain_do_not_grow_in_a_balloon():
    steps = np.linalg.norm(np.diff(plygraph.solve(Chain(1000)).layout("balloon").to_numpy(), axis=0), axis=1)
    assert steps[10] == pytest.approx(steps[500], rel=0.01) and steps.min() > 1


def test_a_balloon_that_branches_at_each_of_3000_plies_has_finite_places():
    class Comb(Chain):
        def moves(self, position, player):
            return {"take": position - 1, "stop": -position} if position > 0 else {}

    places = plygraph.solve(Comb(3000)).layout("balloon")
    assert np.isfinite(places.to_numpy()).all() and not places[:100].duplicated().any()


def test_a_balloon_joins_a_wide_state_to_its_children():
    figure = plygraph.solve(Broom(handle=0, width=4000, bristle=1)).draw("balloon")
    lines = [each for each in figure.axes[0].collections if isinstance(each, LineCollection)]
    assert max(len(each.get_segments()) for each in lines) == 4000


@pytest.mark.parametrize("depth", [None, 1])
def test_an_opening_that_is_too_wide_for_boards_counts_its_states(depth):
    figure = plygraph.solve(Fan(2000)).draw("opening", depth=depth)
    assert "2,000" in texts(figure) and "1999" not in texts(figure)
    assert "2,001 states and 2,000 edges" in figure.caption and "too many to show as boards" in figure.caption


def test_laying_out_boards_looks_at_each_position_only_a_few_times():
    hashed = []

    class Number(int):
        def __hash__(self):
            hashed.append(self)
            return int.__hash__(self)

    class CountedFan(Fan):
        def moves(self, position, player):
            return {move: Number(made) for move, made in super().moves(position, player).items()}

    graph = plygraph.solve(CountedFan(300))
    assert len(graph.states) == 302
    hashed.clear()
    assert len(graph.layout("opening")) == 301
    assert 300 <= len(hashed) < 30 * 300


def test_a_strategy_says_how_many_of_the_first_replies_it_leaves_out():
    figure = plygraph.solve(Broom(handle=1, width=300, bristle=6)).draw("strategy")
    assert "Only the first 16 of the 300 other replies" in figure.caption
    assert len([text for text in texts(figure) if text.startswith(("3", "(3")) and not text.startswith("3.")]) == 16


@pytest.mark.parametrize("kind", ["layered", "flow", "countdown"])
@pytest.mark.quick_cases(1)
def test_the_rows_of_a_deep_game_are_all_drawn_in_a_few_collections(kind):
    collections = plygraph.solve(Chain(600)).draw(kind).axes[0].collections
    assert len(collections) < 20 and max(len(each.get_paths()) for each in collections) >= 600


def test_the_margins_of_a_deep_flow_add_up_the_plies_between_labels():
    class Stopping(plygraph.Rules):
        """At plies 0, 1 and 2 the mover may win at once. Otherwise O makes the last of 300 moves."""

        start = (0, "going")

        def moves(self, position, player):
            ply, status = position
            if status == "stopped" or ply == 300:
                return {}
            return {move: (ply + 1, move) for move in (("going", "stopped") if ply < 3 else ("going",))}

    figure = plygraph.solve(Stopping()).draw("flow")
    # X wins 1/2 at ply 1 and 1/8 at ply 3. O wins 1/4 at ply 2, and 1/8 at ply 300.
    assert [text for text in texts(figure) if text[0].isdigit() and "%" in text] == ["62.5%", "25.0%", "12.5%"]
    assert "plies from each label" in figure.caption


def test_a_deep_game_is_exported_in_order():
    graph = plygraph.solve(Chain(600)).to_networkx()
    assert list(graph.edges) == [(state, state + 1) for state in range(600)]
    assert [board for _, board in graph.nodes(data="board")] == [str(left) for left in range(600, -1, -1)]


@pytest.mark.parametrize("kind", WITHOUT_CELLS)
def test_a_game_that_is_over_at_the_start_shows_its_winner(kind):
    shown = texts(plygraph.solve(Chain(0)).draw(kind))
    said = "The game is over: O has won." if kind == "strategy" else "O wins"  # an argument has no legend of values
    assert said in shown and "X wins" not in shown


def test_more_hands_than_32_bits_can_number_are_refused():
    """There are 4,426,165,368 ways to choose 8 cells of 64."""
    game = from_keys({"grid": [8, 8], "k": 4, "pieces": 8}).game
    with pytest.raises(TooLargeError, match="2,147,483,647"):
        Hands(game, game.movement)
