"""Mixed tilings, hexagons, a user's own tiles, and chains.

The counts in TABLE, and those of Hex and Y, are from an independent construction and brute-force solver.
"""

import itertools

import networkx as nx
import pytest

import plygraph
from plygraph import Variant, VariantError
from plygraph.games.variants.definition import from_file, from_keys
from tests.helpers.running import command

SLOW = pytest.mark.slow
TABLE = [
    ({"tiling": "8.8.4"}, 9, 8, "draw", 5_478),
    ({"base": "kagome"}, 13, 18, "X", 295_508),
    ({"tiling": [3, 6, 6]}, 8, 12, "draw", 1_901),
    ({"tiling": "3.4.3.4", "k": 4}, 14, 39, "draw", 1_057_323),
    ({"base": "football"}, 32, 60, "X", None),
    pytest.param({"base": "football", "k": 4}, 32, 30, "draw", None, marks=SLOW),
    ({"base": "hyperbolic-football"}, 22, 21, "X", None),
    ({"base": "cube-surface"}, 24, 48, "X", None),
    ({"base": "y", "hexagons": "triangle 4"}, 10, 32, "X", 16_505),
    ({"base": "y"}, 15, 113, "X", 3_337_584),
]
# The Archimedean solids that are not snub, with their faces and the orders of their groups (Cromwell, Polyhedra, 1997).
SOLIDS = {
    "3.6.6": (8, 24),
    "3.4.3.4": (14, 48),
    "3.8.8": (14, 48),
    "4.6.6": (14, 48),
    "3.4.4.4": (26, 48),
    "4.6.8": (26, 48),
    "3.5.3.5": (32, 120),
    "3.10.10": (32, 120),
    "5.6.6": (32, 120),
    "3.4.5.4": (62, 120),
    "4.6.10": (62, 120),
}


def game(**keys):
    return from_keys(keys).assembled(needs_lines=False)


def lines_of(variant):
    return {frozenset(line) for line in variant.lines}


def box(left, top, width=1, height=1):
    return [[left, -top], [left + width, -top], [left + width, -top - height], [left, -top - height]]


UPRIGHT = [[0, 0, 0], [0, 0, 1], [0, -1, 1]]
SQUARES = [box(column, row) for row in range(3) for column in range(3)]


@pytest.mark.parametrize(("keys", "cells", "lines", "value", "positions"), TABLE, ids=str)
def test_known_boards(keys, cells, lines, value, positions):
    variant = Variant(**keys)
    assert (len(variant.definition.game.names), len(variant.lines)) == (cells, lines)
    if positions:
        summary = plygraph.solve(variant).summary
        assert (summary["value"], summary["positions"]) == (value, positions)
    else:
        proof = plygraph.prove(variant)
        proof.check()
        assert proof.summary["value"] == value


@pytest.mark.parametrize("symbol", SOLIDS)
def test_the_archimedean_solids_from_every_starting_point(symbol):
    sizes = symbol.split(".")
    for turned in {tuple((way * 2)[i : i + len(sizes)]) for way in (sizes, sizes[::-1]) for i in range(len(sizes))}:
        board = game(tiling=".".join(turned)).board
        assert (len(board.names), len(board.symmetries())) == SOLIDS[symbol]
        assert len(board.across) == sum(map(len, board.polygons)), "it is closed"
        centre = len(board.names) - 1
        to_the_north = board.across[centre, 0].cell
        assert [len(board.polygons[cell]) for cell in (centre, to_the_north)] == [int(size) for size in turned[:2]]
        assert board.centres[to_the_north][1] > 0 == pytest.approx(board.centres[to_the_north][0])
        opposite = [cell for cell, point in enumerate(board.centres) if point[2] < -1 + 1e-9]
        assert opposite in ([], [0]), "a map has the first cell as its rim"


@pytest.mark.parametrize("symbol", ["3.5.5", "4.6.7", "3.4.5.6", "3.3.3.3.4", "5.5.5"])
def test_another_form_is_refused_with_those_that_are_read(symbol):
    with pytest.raises(VariantError, match=r"a\.b\.a\.b and a\.4\.b\.4"):
        Variant(tiling=symbol)


def test_nine_squares_are_tic_tac_toe_even_if_their_corners_are_a_little_out():
    shaken = [[[x + 2e-4 * (i % 2), y - 1e-4 * (i % 3)] for x, y in tile] for i, tile in enumerate(SQUARES)]
    on_the_ground = [[[x, 5, -y] for x, y in tile] for tile in SQUARES]
    for tiles in (SQUARES, shaken, on_the_ground, [[*tile, tile[0]][::-1] for tile in SQUARES]):
        assert lines_of(Variant(tiles=tiles)) == lines_of(Variant(grid="3x3"))
        assert lines_of(Variant(tiles=tiles, directions="sides")) == lines_of(Variant(grid="3x3", directions="sides"))
        assert len(Variant(tiles=tiles).symmetries) == 8


def test_bricks_are_hexagons():
    bricks = [box(2 * column + row, row, width=2) for row in range(4) for column in range(4)]
    hexagons = Variant(hexagons="4x4").definition.game
    assert set(Variant(tiles=bricks).definition.game.line_masks) == set(hexagons.line_masks)
    assert (hexagons.cell("b1"), hexagons.cell("a2")) in hexagons.board.neighbours(corners=False)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"tiles": [box(0, 0), box(0.5, 0.5)]}, "tiles 1 and 2 overlap"),
        ({"tiles": [box(5, 5), box(0, 0, 2), box(1, 0, 2)]}, "tiles 2 and 3 overlap"),
        ({"tiles": [box(0, 0, 3, 3), box(1, 1)]}, "tiles 1 and 2 overlap"),
        ({"tiles": [box(0, 0), box(0, 0)]}, "tiles 1 and 2 overlap"),
        (
            {"tiles": [[[0, 0, 0], [1, 0, 0], tip] for tip in ([0, 1, 0], [0, 0, 1], [0, -1, 0])]},
            "tiles 1, 2 and 3 meet",
        ),
        ({"tiles": [box(0, 0), [[2, 0], [3, 1], [3, 0], [2, 1]]]}, "tile 2 is no polygon"),
        ({"tiles": [[[0, 0], [1, 0], [2, 0]]]}, "tile 1 is no polygon"),
        ({"tiles": [[[0, 0], [1, 0]]]}, "tile 1 is no polygon"),
        ({"tiles": [*([[x, y, 0] for x, y in box(i, 0, 2)] for i in (0, 1)), UPRIGHT]}, "tiles 1 and 2 overlap"),
        ({"base": "y", "pieces": 3, "moving": "lines"}, "may branch"),
        ({"tiles": [box(0, 0), box(2, 0)]}, "no two tiles touch"),
        ({"base": "cube-surface", "directions": "all"}, "needs tiles in the plane"),
        ({"tiling": [5, 3]}, "'directions: bent'"),
        ({"hexagons": "5"}, "neither a rhombus"),
        ({"hexagons": "triangle 4", "joins": ["top", "left"]}, "has no side 'top'"),
        ({"tiling": [4, 5], "joins": ["top", "bottom"]}, "list the group's cells"),
        ({"lines": ["1-2-3"], "joins": [1, 3]}, "has no meaning with 'lines'"),
        ({"grid": "3x3", "joins": [[1, 2, 3]]}, "two or more groups"),
        ({"grid": "3x3", "holes": [4, 5, 6], "joins": ["top", "bottom"]}, "no chain"),
        ({"base": "hex", "grid": "4x4"}, "'x_joins' and 'o_joins'"),
        ({"base": "hex", "marks": "shared"}, "nobody's own"),
        pytest.param({"base": "hex", "hexagons": "11x11"}, "works is 'hexagons: 6x6'", marks=SLOW),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_says_why(keys, words):
    with pytest.raises(VariantError, match=words):
        Variant(**keys)


def test_a_mesh_is_read_as_programs_save_it_and_stored_as_polygons(tmp_path):
    faces = from_keys({"base": "cube-surface"}).game.keys["tiles"]
    text = ["# A comment", "mtllib cube.mtl", "o Cube", "vn 0 0 1", "vt 0 0", "s off"]
    for number, face in enumerate(faces):  # each face has its own copies of its corners
        text += ["v {:f} {:f} {:f} 0.5 0.5 0.5".format(*corner) for corner in face]
        indices = range(-4, 0) if number % 2 else range(4 * number + 1, 4 * number + 5)
        text.append("f " + " ".join(f"{index}/1/1" for index in indices) + " # a face")
    (tmp_path / "cube.obj").write_bytes("\r\n".join(text).encode("utf-8-sig"))
    (tmp_path / "mine.yaml").write_text("tiles: cube.obj\ndepth: 2")
    expected = Variant(base="cube-surface").definition.game.lines
    assert from_file(tmp_path / "cube.obj").game.lines == from_file(tmp_path / "mine.yaml").game.lines == expected
    plygraph.solve(tmp_path / "mine.yaml").save(tmp_path / "graph")
    (tmp_path / "cube.obj").unlink()
    assert plygraph.load(tmp_path / "graph").variant.definition.game.lines == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 5000, "more than 256 faces"),
        ("v 0 0 0\nv 1 0 0\nf 1 2\n", "line 3: this face is no polygon"),
        ("v 0 0 0\nv 1 0 0\nf 1 2 3\n", "line 3: there is no vertex 3"),
        ("v 0 nan 0\n", "line 1: a vertex needs"),
        ("v 0 0 0\n", "has no faces"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_mesh_is_refused_by_its_line(text, words, tmp_path):
    (tmp_path / "bad.obj").write_text(text)
    assert words in " ".join(command("solve", tmp_path / "bad.obj").stderr.split())


@pytest.mark.parametrize(("side", "chains"), [(4, 54), (5, 365), (6, 3_848)])
def test_the_chains_of_hex(side, chains):
    hex_game = game(base="hex", hexagons=f"{side}x{side}")
    assert [len(hex_game.lines_of(letter)) for letter in "XO"] == [chains, chains]


@pytest.mark.parametrize(("side", "winning"), [(3, 3), (4, 7), (5, 3)])
def test_the_winning_openings_of_y(side, winning):
    assert len(plygraph.solve(Variant(base="y", hexagons=f"triangle {side}")).summary["good_openings"]) == winning


@pytest.mark.parametrize(
    "keys",
    [
        {"grid": "3x4", "joins": ["top", "bottom", "left", "right"]},
        {"grid": "3x4", "holes": [6], "joins": [1, 12, "3-4-9"]},
        {"grid": "3x3", "wrap": "torus", "joins": ["1-2", "2-9", 6]},
        {"tiling": [4, 5], "joins": "1-2-3, 7-8-9"},
        {"tiling": "3.6.6", "joins": [[1], [8], [2, 3], [5]]},
    ],
    ids=str,
)
def test_chains_are_the_least_joined_sets_that_meet_every_group(keys):
    joined = game(**keys)
    sides = nx.Graph(joined.board.neighbours(corners=False))
    groups = [
        set(joined.board.borders[group].cells if isinstance(group, str) else map(joined.cell, group))
        for group in joined.keys["joins"]
    ]
    cells = [cell for cell in range(len(joined.names)) if joined.playable >> cell & 1]
    least = []
    for size in range(1, len(cells) + 1):
        for chosen in map(set, itertools.combinations(cells, size)):
            is_new = all(group & chosen for group in groups) and not any(chain <= chosen for chain in least)
            if is_new and nx.is_connected(sides.subgraph(chosen)):
                least.append(chosen)
    assert len(least) > 1 and sorted(map(sorted, joined.lines)) == sorted(map(sorted, least))


def test_joins_change_the_defaults_and_the_words():
    joins = {"grid": "3x3", "x_joins": "top+bottom"}
    assert "XO" not in game(**joins).owners and game(**joins, k=3).owners.count("XO") == 8
    assert game(**joins, pieces=3).movement.way == "sides"
    assert game(base="hex").rules == "25 cells; X joins the top to the bottom; O joins the left to the right."
    assert "line" not in " ".join(game(base="y").rules_in_full()).replace("linked", "")
    assert len(Variant(base="hex").symmetries) == 2 and len(Variant(base="y").symmetries) == 6


def test_a_proof_on_these_boards_is_stored_and_checked(tmp_path):
    for name, sets in (("y", ["--set", "hexagons=triangle 4"]), ("cube-surface", [])):
        assert command("prove", name, *sets, "--out", tmp_path / name).exit_code == 0
        assert command("check", tmp_path / name).exit_code == 0


def test_a_folder_with_a_catalog_name_is_pointed_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kagome").mkdir()
    with pytest.warns(match=r"write \./kagome"):
        assert plygraph.solve("kagome").summary["name"] == "kagome"


def test_a_base_beside_its_file_keeps_its_meaning_though_the_catalog_has_gained_its_name(tmp_path, monkeypatch):
    (tmp_path / "hex.yaml").write_text("grid: 2x3\nk: 2")
    (tmp_path / "mine.yaml").write_text("base: hex")
    (tmp_path / "y.yaml").write_text("base: y\nhexagons: triangle 3")
    assert [len(from_file(tmp_path / file).game.names) for file in ("mine.yaml", "y.yaml")] == [6, 6]
    monkeypatch.chdir(tmp_path)
    with pytest.warns(match=r"write \./hex\.yaml"):
        assert len(Variant(base="hex").definition.game.names) == 25


def test_the_rules_say_whose_chains_count():
    assert "No chain counts for O." in " ".join(game(grid="3x3", x_joins="top, bottom").rules_in_full())
    both = " ".join(game(grid="3x3", joins="top, bottom", x_joins="left, right").rules_in_full())
    assert "X's chain must join the top to the bottom, or else the left to the right." in both


def test_a_twisted_tile_has_no_net():
    with pytest.raises(VariantError, match="tile 1 is twisted"):
        Variant(tiles=[[[0, 0, 0], [1, 0, 0], [1, 1, 0.5], [0, 1, 0]]], k=1).draw("net")
