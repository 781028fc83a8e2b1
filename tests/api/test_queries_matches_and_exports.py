"""What a variant and a graph tell about themselves, matches between players, and the files for other tools."""

import functools
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest

import plygraph
from plygraph import Variant, VariantError
from tests.helpers.expected import EXPECTED
from tests.helpers.running import command

GAMES = [
    {"grid": "3x3"},
    {"grid": "2x4", "k": 2, "goal": "misere"},
    {"grid": "3x3", "turns": "XOO", "start": "X2"},
    {"grid": "3x3", "gravity": True, "banned_openings": [8]},
    {"grid": "2x3", "k": 3, "marks": "either"},
]


def test_a_variant_tells_its_cells_lines_and_symmetries():
    variant = plygraph.solve("holed").variant
    cells = variant.cells
    assert cells.index[~cells.playable].tolist() == ["5"] and cells.loc["1", "y"] > cells.loc["7", "y"]
    assert sorted(variant.lines) == [tuple(line) for line in ("123", "147", "369", "789")]
    assert variant.symmetries[0] == tuple("123456789") and tuple("321654987") in variant.symmetries
    assert len(variant.symmetries) == 8 and variant.name == "holed"


@pytest.mark.parametrize("keys", GAMES)
def test_every_state_has_a_path(keys):
    graph = plygraph.solve(Variant(**keys))
    for state in graph.states.id[::7]:
        assert graph.state(graph.path(state)) == state
    assert graph.path(graph.states.board.iloc[-1]) == graph.path(len(graph.states) - 1)


def test_a_number_is_an_id_and_text_never_is():
    graph = plygraph.solve("flat")
    pd.testing.assert_frame_equal(graph.moves(5), graph.moves(graph.states.board[5]))
    pd.testing.assert_frame_equal(graph.moves("5"), graph.moves("X5"))
    assert min(graph.to_networkx(after=5)) == 5


def slow_matches(game):
    """Returns a function that plays every real game between two players, from their definitions."""
    ending = functools.cache(game.outcome)

    @functools.cache
    def children(position):
        return {move: game.after(position, move) for move in game.legal(position)}

    @functools.cache
    def solved(position):
        if outcome := ending(position):
            return outcome, 0
        value, plies = max(map(solved, children(position).values()), key=merit(position))
        return value, plies + 1

    def merit(position):
        mover = game.mover_at(position.ply)
        return lambda known: 0 if known[0] == "draw" else (100 - known[1]) * (1 if known[0] == mover else -1)

    @functools.cache
    def choices(position, player):
        mover, after = game.mover_at(position.ply), children(position)
        other = "XO".replace(mover, "")
        if player == "perfect":
            best = max(merit(position)(solved(child)) for child in after.values())
            return [child for child in after.values() if merit(position)(solved(child)) == best]
        if player == "lookahead":
            wins = [child for child in after.values() if ending(child) == mover]
            safe = [
                child
                for child in after.values()
                if ending(child) != other
                and not (game.mover_at(child.ply) == other and other in map(ending, children(child).values()))
            ]
            return wins or safe or list(after.values())
        if player == "random":
            return list(after.values())
        cells = player(game.spell(position))
        return [child for move, child in after.items() if game.names[game.cell_of(move)] in cells]

    @functools.cache
    def chances(position, x, o):
        if ending(position):
            return [float(ending(position) == outcome) for outcome in ("X", "O", "draw")]
        onward = [chances(child, x, o) for child in choices(position, x if game.mover_at(position.ply) == "X" else o)]
        return [sum(each) / len(onward) for each in zip(*onward, strict=True)]

    return lambda x, o: dict(zip(("p_x", "p_o", "p_draw"), chances(game.start, x, o), strict=True))


def last_two(board):
    """It is not symmetric."""
    return [str(cell + 1) for cell, mark in enumerate(board) if mark == "."][-2:]


@pytest.mark.parametrize("keys", GAMES)
def test_matches_equal_playing_every_game(keys):
    graph = plygraph.solve(Variant(**keys))
    pairs = [("lookahead", "random"), ("perfect", "lookahead"), ("random", "perfect")]
    pairs += [] if "gravity" in keys else [(last_two, "lookahead"), ("perfect", last_two), (last_two, "random")]
    slow_match = slow_matches(graph.source.game)
    for x, o in pairs:
        assert graph.match(x=x, o=o) == pytest.approx(slow_match(x, o), abs=1e-12)


def test_random_players_have_the_summarys_chances_and_a_papers_rule_is_a_player():
    graph = plygraph.solve("flat")
    assert graph.match() == pytest.approx({key: EXPECTED["flat"]["summary"][key] for key in ("p_x", "p_o", "p_draw")})
    lines = graph.variant.lines

    def most_lines(board):
        counts = {str(i + 1): sum(str(i + 1) in line for line in lines) for i, mark in enumerate(board) if mark == "."}
        return [cell for cell in counts if counts[cell] == max(counts.values())]

    assert graph.match(o="line-count") == pytest.approx(graph.match(o=most_lines))


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("perfcet", "Did you mean 'perfect'"),
        (3, "not a player"),
        (lambda board: [], "picked no move"),
        (lambda board: "5", "picked '5'. The legal moves are"),
    ],
)
def test_a_bad_player_is_named(player, words):
    with pytest.raises(VariantError, match=words):
        plygraph.solve("flat").match(x=player)


def test_networkx_gets_the_columns_that_a_user_added():
    graph = plygraph.solve("holed")
    graph.states["double"], graph.edges["note"] = 2 * graph.states.ply, "mine"
    network = graph.to_networkx(depth=1)
    assert dict(network.nodes(data="double")) == {0: 0, 1: 2, 2: 2}
    assert {note for *_, note in network.edges(data="note")} == {"mine"}


def test_gephis_files_have_places_colours_weights_and_labels(tmp_path):
    for suffix in ("gexf", "graphml", "dot"):
        assert command("export", "flat", "--depth", 2, "--out", tmp_path / f"a.{suffix}").exit_code == 0
    graph = plygraph.solve("flat")
    state = graph.state("X5 O2")
    x, y = graph.layout("balloon", depth=2).loc[state] * [10, -10]
    gexf, graphml = nx.read_gexf(tmp_path / "a.gexf"), nx.read_graphml(tmp_path / "a.graphml")
    node = gexf.nodes[str(state)]
    for drawn in (node["viz"]["position"] | node["viz"]["color"] | node, graphml.nodes[str(state)]):
        assert [drawn[key] for key in "xyrgb"] == pytest.approx([x, y, 0xE0, 0x55, 0x2F], abs=0.01)
        assert drawn["label"] == graph.states.board[state]
    for network in (gexf, graphml):
        assert sorted(weight for *_, weight in network.edges("0", data="weight")) == [1, 4, 4]
    assert "name" not in ElementTree.parse(tmp_path / "a.gexf").find("{*}graph").attrib
    tags = [part.tag.partition("}")[2] for part in ElementTree.parse(tmp_path / "a.graphml").find("{*}graph")]
    assert tags[:3] == ["data", "data", "node"] and tags[-1] == "edge"
    assert (tmp_path / "a.dot").read_text().splitlines()[1] == '  graph [symmetry="geometric"];'


def test_compare_writes_tables_with_the_good_openings(tmp_path):
    variant = tmp_path / "my_game.yaml"
    variant.write_text("base: notakto\n")
    for suffix in ("csv", "parquet", "md", "tex"):
        assert command("compare", "flat", variant, "--out", tmp_path / f"a.{suffix}").exit_code == 0
    for table in (pd.read_csv(tmp_path / "a.csv"), pd.read_parquet(tmp_path / "a.parquet")):
        assert table.good_openings.tolist() == ["1 2 3 4 5 6 7 8 9", "5"] and table.states[0] == 765
    assert "| my\\_game | X wins | 6 | 5 | " in (tmp_path / "a.md").read_text()
    assert "Tic-tac-toe & draw & 9 & all & 58.5\\% &" in (tmp_path / "a.tex").read_text()
    assert ".csv, .parquet, .md, .tex" in command("compare", "flat", "--out", tmp_path / "a.xls").output


@pytest.mark.parametrize("form", [dict, pd.Series])
def test_a_function_may_give_weights(form):
    """On 1x3 with two in a row, X wins from the middle, and from an end unless O takes the middle."""

    def player(board):
        return form({"1": 1, "2": 3, "3": 0} if board == "..." else {str(board.index(".") + 1): 0.5})

    graph = plygraph.solve(Variant(grid="1x3", k=2))
    assert graph.match(x=player)["p_x"] == pytest.approx(3 / 4 + 1 / 4 / 2)
    with pytest.raises(VariantError, match="A weight is a number"):
        graph.match(x=lambda board: {"1": -1})
