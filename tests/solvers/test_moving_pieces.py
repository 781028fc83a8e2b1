"""Games in which pieces move: their numbers, their tables, and how they are typed and refused."""

import functools
import itertools
import json
import random
import re

import networkx as nx
import pandas as pd
import pytest
from PIL import Image

import plygraph
from plygraph import Variant, VariantError
from plygraph.figures.kinds import KINDS
from plygraph.games.variants.definition import from_stored
from plygraph.solvers.retrograde import solution
from tests.helpers.brute_moving import Solved, grid_paths
from tests.helpers.parameters import slow_but
from tests.helpers.running import command

# From an independent brute-force solver: value, plies, states, edges, positions, longest win, and p_x.
KNOWN = {
    "three-mens-morris": ("X", 9, 744, 2755, 5390, 10, 0.520859),
    "banned": ("draw", None, 741, 2744, 5381, 10, 0.515464),
    "achi": ("X", 11, 793, 2166, 5716, 11, 0.559909),
    "picaria": ("draw", None, 744, 3085, 5390, 7, 0.522666),
    "nine-holes": ("draw", None, 756, 4531, 5470, 3, 0.520220),
    "vanishing": ("X", 13, 16030, 46233, 128170, 17, 0.527081),
}
ROWS = [(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)]
ALL_PLACED = "X5 O1 X2 O8 X7 O3"


@pytest.fixture(scope="module")
def morris():
    return plygraph.solve("three-mens-morris")


@pytest.fixture(scope="module")
def slow_morris():
    return Solved(range(1, 10), dict.fromkeys("XO", ROWS), 3, grid_paths(3, 3, ROWS, "lines"))


@pytest.mark.parametrize("name", KNOWN)
def test_known_games(name):
    variant = Variant(base="three-mens-morris", banned_openings=[5]) if name == "banned" else name
    s = plygraph.solve(variant).summary
    found = [s[key] for key in ("value", "plies_to_end", "states", "edges", "positions", "longest_win")]
    assert (*found, round(s["p_x"], 6)) == KNOWN[name]
    assert (s["format"], s["cyclic"]) == (2, True)
    assert [s[key] for key in ("games_x", "games_draw", "games_up_to_symmetry", "tie_fraction_games")] == [None] * 4


def test_pong_hau_ki():
    paths = [(1, 4), (4, 5), (5, 2), (1, 3), (3, 5), (2, 3), (3, 4)]
    slow = Solved(range(1, 6), {"X": [], "O": []}, 2, paths, start=((1, 2), (4, 5)))
    summary = plygraph.solve("pong-hau-ki").summary
    assert (summary["value"], summary["positions"]) == (slow.value(slow.start)[0], len(slow.moves)) == ("draw", 56)


@pytest.mark.slow
def test_teeko():
    """Steele (1998) has both values. The counts are those of benchmarks/baseline/slide.c."""
    plain, advanced = (plygraph.solve(name).summary for name in ("teeko", "teeko-advanced"))
    assert [plain[key] for key in ("line_count", "value", "positions", "longest_win")] == [44, "draw", 171_875_046, 39]
    assert [advanced[key] for key in ("line_count", "value", "plies_to_end")] == [58, "X", 13]


def random_variant(seed):
    """Its keys, and the slow solver's answer."""
    rng = random.Random(seed)
    rows, columns = rng.choice([(2, 3), (2, 4), (3, 3), (1, 6)])
    way = ["lines", "sides", "touching", "anywhere", "oldest", "paths"][seed % 6]
    holes = rng.sample(range(1, rows * columns + 1), rng.choice([0, 0, 1]))
    cells = [cell for cell in range(1, rows * columns + 1) if cell not in holes]
    pieces = min(rng.choice([1, 2, 2, 3, 3]), (len(cells) - 1) // 2, 2 if way == "oldest" and len(cells) > 7 else 3)
    keys = {"grid": [rows, columns], "k": min(pieces + (pieces == 1), 3), "pieces": pieces, "moving": way}
    keys |= {"holes": holes, "goal": rng.choice(["normal", "misere"]), "symmetry": rng.choice(["geometric", "full"])}
    shared = [tuple(map(int, line)) for line in Variant(grid=[rows, columns], k=keys["k"]).lines]
    shared = [line for line in shared if not set(line) & set(holes)]
    own = [tuple(rng.sample(cells, max(pieces, 2)))] * rng.choice([0, 0, 1] if shared else [1])
    keys |= {"o_lines": own or None, "banned_openings": rng.sample(cells, rng.choice([0, 1]))}
    if way == "paths":
        moving = keys["moving"] = rng.sample(list(itertools.combinations(cells, 2)), len(cells))
    else:
        moving = way if way in ("anywhere", "oldest") else grid_paths(rows, columns, shared + own, way)
    marks = rng.sample([cell for cell in cells if cell not in keys["banned_openings"]], rng.choice([0, 0, 1, 2]))
    keys["start"] = " ".join(f"{player}{cell}" for player, cell in zip("XO", marks, strict=False)) or None
    lines = {"X": shared, "O": shared + own}
    start = marks[:1], marks[1:]
    return keys, Solved(cells, lines, pieces, moving, keys["goal"] == "misere", keys["banned_openings"], start)


def position_of(row):
    if "order" in row:
        hands = ([int(mark[1:]) for mark in row["order"].split() if mark[0] == player] for player in "XO")
    else:
        hands = ([cell for cell, mark in enumerate(row["board"], 1) if mark == player] for player in "XO")
    return *map(tuple, hands), "XO"[row["ply"] % 2]


@pytest.mark.parametrize("seed", slow_but(range(18), range(60)))
@pytest.mark.quick_cases(6)
def test_every_row_agrees_with_brute_force(seed, monkeypatch):
    monkeypatch.setattr(solution, "TASK_SLOTS", 40)
    keys, slow = random_variant(seed)
    variant = Variant(**keys)
    graph = plygraph.solve(variant, threads=2)
    summary, rows = graph.summary, graph.states.astype(object).where(graph.states.notna(), None).to_dict("records")
    ids = {}
    order, images = tuple if keys["moving"] == "oldest" else sorted, variant.symmetries
    for row in rows:
        *hands, mover = position_of(row)
        for image in images:
            ids[*(tuple(order(int(image[cell - 1]) for cell in hand)) for hand in hands), mover] = row["id"]
    assert set(ids) == set(slow.moves) and summary["positions"] == len(ids)
    assert pd.Series(ids.values()).value_counts().to_dict() == graph.states.positions.to_dict()
    for position, state in ids.items():
        row = rows[state]
        assert (row["value"], row["plies_to_end"]) == slow.value(position)
        assert (row["ply"] - rows[0]["ply"], row["outcome"]) == (slow.distance[position], slow.endings.get(position))

    edges = {}
    for row in rows:
        for move, child in slow.moves[position_of(row)].items():
            edges.setdefault((row["id"], ids[child]), []).append(move)
    assert len(graph.edges) == len(edges) == summary["edges"]
    for edge in graph.edges.itertuples():
        assert edge.move in edges[edge.source, edge.target] and edge.multiplicity == len(
            edges[edge.source, edge.target]
        )

    real = nx.DiGraph({position: list(moves.values()) for position, moves in slow.moves.items()})
    assert summary["cyclic"] == (not nx.is_directed_acyclic_graph(real))
    assert summary["longest_win"] == max((length for _, length in slow.values.values()), default=None)
    for player in "XO":
        assert summary[f"final_positions_{player.lower()}"] == list(slow.endings.values()).count(player)
        assert summary[f"states_{player.lower()}"] == (graph.states.value == player).sum()
    assert summary["p_x"] + summary["p_o"] + summary["p_draw"] == pytest.approx(1, abs=1e-9)
    if len(ids) < 700:
        assert summary["p_x"] == pytest.approx(slow.chance("X"), abs=1e-9)


def test_a_game_that_always_ends_has_its_games_counted():
    slow = Solved(range(1, 10), dict.fromkeys("XO", ROWS), 4, grid_paths(3, 3, ROWS, "sides"))

    @functools.cache
    def games(position, winner):
        return (slow.endings.get(position) == winner) + sum(games(c, winner) for c in slow.moves[position].values())

    summary = plygraph.solve(Variant(grid="3x3", pieces=4, moving="sides")).summary
    assert [summary[key] for key in ("cyclic", "games_x", "games_o")] == [False, *(games(slow.start, p) for p in "XO")]


def test_every_step_of_every_listed_path_counts():
    def first_slides(paths):
        return set(plygraph.solve(Variant(cells=5, pieces=1, moving=paths)).moves("1 4").move)

    assert first_slides(["1-2-3-4-5", "1-3-5-2-4"]) == {"1-2", "1-3"}
    assert first_slides("1-2-3-4-5-1") == {"1-2", "1-5"}


def test_a_line_that_is_a_ring_joins_its_ends():
    """On a cube, four in a row go right round, so every two faces that meet are next along a line."""
    lines, sides = (plygraph.solve(Variant(tiling=[4, 3], k=4, pieces=2, moving=way)) for way in ("lines", "sides"))
    assert lines.summary["symmetry_order"] == 48 and lines.edges.equals(sides.edges)


@pytest.mark.slow
def test_chances_where_random_play_is_very_long():
    """Three pieces make no line of four, so a game ends only when someone happens to be stuck."""
    summary = plygraph.solve(Variant(grid="4x4", pieces=3, moving="sides")).summary
    assert None not in (summary["p_x"], summary["p_o"], summary["p_draw"])


def test_pieces_that_fill_the_board_never_move():
    assert plygraph.solve(Variant(grid="3x3", pieces=5)).summary["games_draw"] == 46_080


def test_depth(slow_morris):
    cut = plygraph.solve(Variant(base="three-mens-morris", depth=6)).summary
    assert not cut["complete"] and cut["value"] is None and not cut["cyclic"]
    assert cut["positions"] == sum(distance <= 6 for distance in slow_morris.distance.values())
    assert plygraph.solve(Variant(base="three-mens-morris", depth=8)).summary["value"] == "X"


@pytest.mark.parametrize("depth", [4, pytest.param(None, marks=pytest.mark.slow)])
def test_the_order_of_start_is_kept_and_breaks_symmetry(depth, tmp_path):
    graph = plygraph.solve(Variant(base="vanishing", start="X3 O2 X1", depth=depth))
    graph.save(tmp_path / "g")
    assert plygraph.load(tmp_path / "g").states.order[0] == "X3 X1 O2" and graph.summary["symmetry_order"] == 1


@pytest.mark.parametrize("name", ["three-mens-morris", "pong-hau-ki", "vanishing"])
@pytest.mark.quick_cases(1)
def test_a_stored_graph_answers_as_the_computed_one(name, tmp_path):
    graph = plygraph.solve(name)
    assert command("build", name, "--out", tmp_path / "g").exit_code == 0
    stored, last = plygraph.load(tmp_path / "g"), graph.summary["states"] - 1
    assert stored.summary == graph.summary and "cell" not in stored.edges
    for table in ("states", "edges"):
        pd.testing.assert_frame_equal(getattr(stored, table), getattr(graph, table), check_exact=True)
    assert stored.state(graph.path(last)) == last and stored.strategy() == graph.strategy()
    pd.testing.assert_frame_equal(stored.moves(last // 2), graph.moves(last // 2))
    assert stored.to_networkx().number_of_edges() == graph.summary["edges"]


@pytest.mark.parametrize(
    "typed", ["X5-6", "5-6", "x5-6", "5 - 6", "5–6", "5->6", "5→6", "b2-c2", "b2c2", "56", "X56", "Xb2c2"]
)
def test_spellings_of_a_slide(typed, morris):
    assert morris.state(f"{ALL_PLACED} {typed}") == morris.state("OXO..XXO. O") == morris.state("oxo/..x/xo. o")


@pytest.mark.parametrize("typed", ["51287356", "5 1 2 8 7 3 56", "b2a3 b3b1 a1c3 b2c2", "1. 5 1 2. 2 8 3. 7 3 4. 56"])
def test_cells_that_run_together_are_placed_and_then_slide(typed, morris):
    assert morris.state(typed) == morris.state("OXO..XXO. O")


def test_a_slide_without_a_dash_must_fit_one_move():
    graph = plygraph.solve(Variant(grid="1x12", k=3, pieces=2, moving="anywhere", start="X1 X11 O5 O6"))
    assert graph.state("113") == graph.state("11-3")
    with pytest.raises(VariantError, match="ambiguous: write X1-12 or X11-2"):
        graph.state("112")


def test_the_oldest_mark_may_be_typed_as_sliding():
    graph = plygraph.solve("vanishing")
    assert graph.state(f"{ALL_PLACED} b2c2") == graph.state(f"{ALL_PLACED} 56") == graph.state(f"{ALL_PLACED} 6")


TANT_FANT = {"grid": "3x3", "pieces": 3, "start": "OOO/.../XXX", "remove_lines": ROWS[:6]}


def test_tant_fant():
    summary = plygraph.solve(Variant(**TANT_FANT, moving="drawn")).summary
    assert (summary["value"], summary["positions"]) == ("draw", 3272)


@pytest.mark.parametrize("removed", [[ROWS[0], ROWS[2]], ROWS[:6]])
@pytest.mark.parametrize("way", ["drawn", "lines"])
def test_lines_that_are_removed_may_keep_their_paths(removed, way):
    left = [line for line in ROWS if line not in removed]
    paths = grid_paths(3, 3, ROWS if way == "drawn" else left, "lines")
    slow = Solved(range(1, 10), dict.fromkeys("XO", left), 3, paths, start=((7, 8, 9), (1, 2, 3)))
    keys = TANT_FANT | {"remove_lines": removed}
    summary = plygraph.solve(Variant(**keys, moving=way)).summary
    assert (summary["value"], summary["plies_to_end"]) == slow.value(slow.start)
    assert summary["positions"] == len(slow.moves)
    with pytest.raises(VariantError, match=r"remove_lines: .* path 1-2\. .*'moving: drawn'.*'moving: lines'"):
        Variant(**keys)


def test_drawn_paths_are_kept_through_a_base_and_a_stored_graph(tmp_path):
    (tmp_path / "base.yaml").write_text("lines: [a-b-c]\ncells: [a, b, c, d]\nadd_lines: [a-d]")
    variant = Variant(base=tmp_path / "base.yaml", pieces=1, remove_lines="a-d", moving="drawn")
    plygraph.solve(variant).save(tmp_path / "g")
    stored = plygraph.load(tmp_path / "g")
    assert list(stored.moves("a c").move) == ["a-b", "a-d"] and stored.variant.lines == [("a", "b", "c")]
    assert "along a line" in command("solve", tmp_path / "g").stdout


@pytest.mark.parametrize(
    "keys",
    [
        {"lines": "1-2-3, 3-4-5, 2-1-3"},
        {"lines": "1-2-3, 3-4-5, 2-1-3", "moving": "lines"},
        {"lines": "1-2-3, 3-4-5", "add_lines": "2-1-3"},
        {"x_lines": "1-2-3, 3-4-5", "o_lines": "2-1-3"},
        {"lines": "1-2-3, 3-4-5, 2-1-3", "remove_lines": "1-2-3", "moving": "drawn"},
    ],
)
def test_a_line_in_two_orders_is_refused(keys):
    with pytest.raises(VariantError, match="both 1-2-3 and 2-1-3"):
        Variant(**keys, pieces=1)


@pytest.mark.parametrize(
    ("keys", "slides"),
    [
        ({"lines": "1-2-3, 3-4-5, 3-2-1"}, ["1-2"]),
        ({"lines": "1-2-3, 3-4-5, 2-1-3, 2-3-4, 1-3-5"}, ["1-2", "1-3"]),
        ({"lines": "1-2-3, 3-4-5, 2-1-3", "moving": "1-4"}, ["1-4"]),
        ({"grid": "2x3", "k": 3, "add_lines": "2-1-3"}, ["1-2"]),
        ({"grid": "1x5", "k": 3, "remove_lines": "2-3-4"}, ["1-2"]),
    ],
)
def test_orders_and_removals_that_change_no_path_are_accepted(keys, slides):
    assert list(plygraph.solve(Variant(**keys, pieces=1)).moves("1 5").move) == slides


def test_stored_keys_keep_the_paths_that_they_had():
    removed = {"grid": "3x3", "pieces": 3, "remove_lines": [["1", "2", "3"]]}
    assert (0, 1) not in from_stored(removed).overridden(["goal=misere"]).game.movement.paths
    orders = {"pieces": 1, "x_lines": [["1", "2", "3"]], "o_lines": [["2", "1", "3"]]}
    assert from_stored(orders).game.movement.paths == ((0, 1), (1, 2))
    with pytest.raises(VariantError, match="moving: drawn"):
        from_stored({"grid": "3x3", "pieces": 3}).overridden(["remove_lines=1-2-3"]).assembled()


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("achi", "5 5", "move 2, '5', is not legal"),
        ("three-mens-morris", f"{ALL_PLACED} 4", "write X5-4, X5-6, X5-9 or X7-4"),
        ("three-mens-morris", f"{ALL_PLACED} O1-4", "It is X's turn"),
        ("three-mens-morris", "OXO.X.XO.", "either player could be to move"),
        ("three-mens-morris", "XXOXOOXO.", "each player has 3 pieces"),
        ("three-mens-morris", "X...O.... O", "does not reach"),
        ("three-mens-morris", "212010120 X", "matrix of numbers"),
        ("three-mens-morris", "5 1 2 8 7 3 b2c2", "bare number among squares"),
        ("three-mens-morris", "X...O...", "8 cells, not 9"),
        ("vanishing", "XX..O....", "which marks are the oldest"),
    ],
)
def test_a_position_that_is_wrong_or_unclear(name, typed, words):
    result = command("moves", name, typed)
    assert result.exit_code == 2 and words in result.stderr


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"grid": "3x3", "moving": "sides"}, "moving: has no meaning without 'pieces'"),
        ({"grid": "3x3", "pieces": 3, "goal": "maker-breaker"}, "goal: .* no meaning with 'pieces'"),
        ({"grid": "3x3", "pieces": 3, "marks": "shared"}, "marks: .* no meaning with 'pieces'"),
        ({"grid": "3x3", "pieces": 3, "gravity": True}, "gravity: .* no meaning with 'pieces'"),
        ({"grid": "3x3", "pieces": 3, "turns": "XOO"}, "turns: .* no meaning with 'pieces'"),
        ({"grid": "3x3", "pieces": 3, "moving": "anywere"}, "Did you mean 'anywhere'"),
        ({"grid": "3x3", "pieces": 3, "moving": "1-10"}, "moving: .*10"),
        ({"grid": "3x3", "pieces": 1, "start": "X1 O2 X3"}, "too many marks"),
        ({"base": "fano", "pieces": 2, "moving": "touching"}, "needs a grid, a tiling, hexagons or tiles"),
        ({"graph": "K5", "pieces": 3}, "no meaning with 'graph'"),
    ],
)
def test_keys_that_are_refused(keys, words):
    with pytest.raises(VariantError, match=words):
        Variant(**keys)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["prove", "achi"], "'plygraph solve' finds who wins"),
        (["explore", "achi", "--heuristic", "--out", "a.html"], "a heuristic needs"),
        (["draw", "achi", "--kind", "flow", "--out", "a.png"], "'flow' needs every move to lead to the next ply"),
        (["solve", "teeko", "--max-memory", "300MB"], "too large: it needs up to about"),
        (["solve", "teeko", "--set", "grid=9x9"], "81 cells"),
    ],
)
def test_what_does_not_apply_or_fit_is_refused(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = command(*arguments)
    assert result.exit_code == 2 and words in result.stderr and not list(tmp_path.iterdir())


def test_every_game_names_its_moves():
    wild = plygraph.solve("wild")
    assert (wild.edges.move.astype(str) == wild.edges.cell.astype(str) + "=" + wild.edges.mark.astype(str)).all()
    assert wild.moves().move[1] == "1=O" and json.loads(command("moves", "flat", "--json").stdout)[0]["move"] == "1"


def test_matches(morris, slow_morris):
    def lowest(board):
        position = (*(tuple(c for c, mark in enumerate(board, 1) if mark == player) for player in "XO"), "X")
        return min(slow_morris.moves[position])

    def perfect(position):
        value, length = slow_morris.value(position)
        after = value, None if length is None else length - 1
        return [child for child in slow_morris.moves[position].values() if slow_morris.value(child) == after]

    def choices(x, o):
        return lambda position: (x if position[2] == "X" else o)(position)

    def any_move(position):
        return slow_morris.moves[position].values()

    def first(position):
        return [slow_morris.moves[position][min(slow_morris.moves[position])]]

    for players, slow in ((("random", "perfect"), (any_move, perfect)), ((lowest, "perfect"), (first, perfect))):
        found = morris.match(*players)
        assert [found["p_x"], found["p_o"]] == pytest.approx(
            [slow_morris.chance(p, choices(*slow)) for p in "XO"], abs=1e-9
        )
    assert plygraph.solve("picaria").match("perfect", "perfect") == {"p_x": 0, "p_o": 0, "p_draw": 1}
    with pytest.raises(VariantError, match="'line-count' needs"):
        morris.match("line-count")


@pytest.mark.parametrize(("name", "player"), [("vanishing", "X"), ("picaria", "O"), ("flat", "X"), ("thue-morse", "O")])
def test_a_strategy_meets_every_reply_and_a_win_ends(name, player):
    graph = plygraph.solve(name)
    ids, states = set(graph.strategy(player)), graph.states
    edges = graph.edges[graph.edges.source.isin(ids)]
    own = states.to_move[edges.source].to_numpy() == player
    assert 0 in ids and len(ids) < len(states) / 2 and edges.target[~own].isin(ids).all()
    before, after = (states.loc[edges[end]].reset_index() for end in ("source", "target"))
    nearer = (before.value != player) | (after.plies_to_end < before.plies_to_end)
    good = own & edges.target.isin(ids).to_numpy() & ((before.value == after.value) & nearer).to_numpy()
    assert set(edges.source[good]) == set(edges.source[own])


def test_each_line_of_an_explanation_is_forced_and_ends_in_a_win(slow_morris):
    text = " ".join(command("explain", "three-mens-morris").stdout.split())
    opening, cases = re.search(r"X plays (\S+)\. 1\.", text)[1], re.split(r"\d\. O plays", text)[1:]
    covered = set()
    for case in cases:
        covered |= set(re.findall(r"\d", case.split(". X plays")[0]))
        position = slow_morris.moves[slow_morris.start][opening]
        for number, move in enumerate([case.split()[0], *re.findall(r"(?:X plays|forces|then) ([\d-]+)", case)]):
            children = slow_morris.moves[position]
            if number and position[2] == "O":
                assert [name for name, child in children.items() if slow_morris.value(child) != ("X", 1)] == [move]
            position = children[move]
        assert "lets X win next move" in case and slow_morris.value(position) == ("X", 2)
    assert covered == set("123456789") - {opening}


def test_a_draw_is_explained_by_the_size_of_its_strategies():
    text = " ".join(command("explain", "picaria").stdout.split())
    assert f"X never loses has {len(plygraph.solve('picaria').strategy('X'))} states" in text and "no proof" in text


def test_the_countdown_counts_each_row(morris):
    """The rows of X's tower, from an independent brute-force solver."""
    texts = [text.get_text() for text in morris.draw("countdown").axes[0].texts]
    assert " 42 122 27 32 11 15 9 8 10 5 1 " in " ".join(texts) and "176 drawn states: play can go on for ever" in texts


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"flow", "net"}))
@pytest.mark.parametrize(
    "keys", [{"base": "pong-hau-ki"}, {"grid": "2x3", "k": 2, "pieces": 2, "moving": "oldest", "goal": "misere"}]
)
@pytest.mark.quick_cases(12)
def test_every_kind_is_drawn_with_a_caption(kind, keys):
    figure = plygraph.solve(Variant(**keys)).draw(kind, width=3.4)
    assert figure.caption and figure.axes[0].collections


def test_a_gif_shows_a_piece_on_its_way(tmp_path):
    out = tmp_path / "a.gif"
    assert (
        command("draw", "pong-hau-ki", "--kind", "position", "--after", "1-3", "--dpi", 30, "--out", out).exit_code == 0
    )
    with Image.open(out) as gif:
        frames = {(gif.seek(i), gif.convert("RGB").tobytes()) for i in range(gif.n_frames)}
    assert len(frames) > 4


def test_a_sweep_mixes_both_kinds_of_game():
    table = plygraph.compare(Variant(grid="3x3", sweep={"pieces": [3, 4, 5]}))
    assert table.value.tolist() == ["X", "X", "draw"] and table.cyclic.tolist() == [True, True, False]
