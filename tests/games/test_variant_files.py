"""Files as people write them, their mistakes, and `base`."""

import codecs
import json

import jsonschema
import pytest
import yaml

import plygraph
from plygraph.games.board_game import keys_of
from plygraph.games.variants.definition import from_file, from_keys, from_reference
from plygraph.games.variants.keys import KEY_READERS
from tests.helpers.parameters import VARIANT_FILES
from tests.helpers.running import ROOT, command

CLEAN = "title: Misère\ngrid: 3x3\ngoal: misere\nturns: thue-morse\nadd_lines: [[1, 2, 6]]\nholes: [9]\nstart: X1 O5\n"


def meaning(game):
    lines = {frozenset(game.names[cell] for cell in line) for line in game.lines}
    return game.title, game.names, lines, game.holes, game.turns, game.goal, game.start, game.banned


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        *(CLEAN.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        *(CLEAN.replace("3x3", grid) for grid in ("3×3", "3 x 3", "[3, 3]", "['3', '3']", "3X3")),
        *(CLEAN.replace("add_lines", key) for key in ("Add-Lines", "ADD LINES")),
        CLEAN.replace("misere", "Misère").replace("thue-morse", "Thue–Morse"),
        *(
            CLEAN.replace("[[1, 2, 6]]", lines)
            for lines in ("[1-2-6]", "1-2-6", "[1 - 2 - 6]", "[1–2–6]", "[1 2 6]", "1,2,6", "['1,2,6']", "\n- 1,2,6")
        ),
        *(CLEAN.replace("[9]", holes) for holes in ("9", "'9'", "['9']", "[9.0]", "9.0", "[09]", "[9, 9.0]")),
        *(CLEAN.replace("[[1, 2, 6]]", lines) for lines in ("[[1.0, 2.0, 6.0]]", "1.0-2.0-6.0")),
        *(CLEAN.replace("X1 O5", start) for start in ("X1,O5", "x1 o5", "[O5, X1]")),
    ],
)
def test_spellings_mean_the_same(content, write):
    assert meaning(from_file(write(content)).game) == meaning(from_file(write(CLEAN)).game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["grid: 3×4\n", "grid: 3×4\nk: 3\n#½", "title: “x” €\ngrid: 3x4\n\n"])
def test_the_shortest_files_are_read_in_every_encoding(text, encoding, write):
    game = from_file(write(text.encode(encoding))).game
    assert len(game.names) == 12 and ("title" not in text or game.title == "“x” €")


def test_json_keeps_numbers_as_they_are_written_and_may_be_a_little_off(write):
    assert from_file(write('{"lines": [[1.0, 1e3, 2]]}', "a.json")).game.names == ("1.0", "1e3", "2")
    assert len(from_file(write('{\n\t"grid": "3x4",\n\t"gravity": true,\n}', "b.json")).game.names) == 12
    with pytest.raises(plygraph.VariantError, match="'k' is repeated"):
        from_file(write('{"grid": "3x3", "k": 3, "k": 2}', "c.json"))


@pytest.mark.parametrize(
    "content",
    [
        '{\n// the board\n"grid": "3x3"}',
        '{"grid": "3x3",\n"title": "a" /* b */}',
        '{"grid": "3x3",\n"k": 3 // three\n}',
        '\n// mine\n{"grid": "3x3"}',
    ],
)
def test_a_comment_in_json_is_named(content, write):
    with pytest.raises(plygraph.VariantError, match=r"line 2: .. starts a comment, and JSON has none"):
        from_file(write(content, "a.json"))


def test_a_text_may_hold_what_would_be_a_comment_or_an_odd_space(write):
    assert from_file(write('{"grid": "3x3", "title": "a // b",}', "a.json")).game.title == "a // b"
    assert from_file(write("grid: 3x3\ntitle: >\n  Note:\u00a0mine")).game.title == "Note: mine"


def test_a_title_loses_a_terminals_colours():
    assert from_keys({"grid": "3x3", "title": "\x1b[32mMine\x1b[0m"}).title == "Mine"


def test_a_number_with_a_leading_zero_is_not_octal(write):
    in_a_file = from_file(write("grid: 1x012\nk: 010\nholes: [011]\ndepth: !!int 010")).game
    with_set = from_reference("flat").overridden(["grid=1x012", "k=010", "holes=011", "depth=010"]).game
    for game in (in_a_file, with_set):
        assert game.keys == {"grid": "1x12", "k": 10, "holes": ["11"], "depth": 10}


def test_a_whole_number_may_have_a_point_in_any_key(write):
    floats = "cells: 4\nlines: [[1.0, 2.0]]\nx_lines: [[3.0, 4.0]]\nbanned_openings: [2.0]\nstart: [1.0]\n"
    floats += "pieces: 1.0\nmoving: [[1.0, 3.0]]\ngravity: 0.0\n"
    places = "coordinates: {1.0: [0, 0], 2.0: [1, 0], 3.0: [2, 0], 4.0: [3, 0]}"
    game, clean = (from_file(write(text)).game for text in (floats + places, (floats + places).replace(".0", "")))
    assert (meaning(game), game.movement, game.board) == (meaning(clean), clean.movement, clean.board)


@pytest.mark.parametrize("key", ["heaps", "captures", "dice", "players"])
def test_a_key_of_another_kind_of_game_is_not_taken_for_a_slip(key, write):
    with pytest.raises(plygraph.VariantError, match="out of reach") as refusal:
        from_file(write(f"{key}: 3"))
    assert "Did you mean" not in str(refusal.value)


def test_json_and_yml(write):
    keys = yaml.safe_load(CLEAN) | {"title": '😀 "a"\\ / b'}
    expected = meaning(from_keys(keys).game)
    assert expected[0] == keys["title"]
    for path in (write(json.dumps(keys, indent="\t"), "a.json"), write(yaml.dump(keys), "b.yml")):
        assert meaning(from_reference(str(path)).game) == expected


@pytest.mark.parametrize("lines", ["1 2 3, 3 4 5", "1-2-3; 3-4-5", "1,2,3 3,4,5", "|\n  1, 2, 3\n  3, 4, 5"])
def test_one_text_may_hold_several_lines(lines, write):
    assert from_file(write(f"lines: {lines}")).game.lines == ((0, 1, 2), (2, 3, 4))


def test_accents_may_be_composed_or_not(write):
    assert command("moves", write("lines: [e\u0301-b-c]"), "Xé").exit_code == 0


def test_names_stay_names(write):
    game = from_file(write("lines: [[no, on, 010], [1e3, null, No], [a10, a2]]\nholes: [no]")).game
    assert game.names == ("1e3", "010", "No", "a2", "a10", "no", "null", "on")
    assert game.spell(game.start) == ".....#.."


LAUGHS = "a: &a [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join(['*' + a] * 10)}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("grid: 3x3\nhols: [5]", ["line 2", "'hols'", "Did you mean 'holes'"]),
        ("grid: 3x3\nk: 2\nk: 3", ["line 3", "'k' is repeated"]),
        ("grid: 3x3\nadd_lines: 1-2\nAdd-Lines: 2-3", ["line 3", "add_lines", "repeated"]),
        ("grid: 3x3\ntiling: [4, 5]", ["line 2", "two boards"]),
        ("title: Nothing", ["no board"]),
        ("grid: 3x3\nholes: [10]", ["line 2", "holes", "no cell '10'", "1 to 9"]),
        ("lines: [1-2-1]", ["lines", "cell 1 twice"]),
        ("grid: 3x3\nremove_lines: [1-2-4]", ["line 2", "1-2-4 is not a line"]),
        ("grid: 3x3\nadd_lines: [1, 5, 6]", ["ambiguous", "[1-5-6]", "[[1, 5, 6]]"]),
        ("lines: [“1-2-3”, “3-4-5”]", ["can't tell the cells"]),
        ("lines: [(1 2 3), (3 4 5]", ["can't tell the cells"]),
        ("lines: 12,13", ["ambiguous", "[12-13]", "[1-2, 1-3]"]),
        ("lines: 123 456", ["ambiguous", "[123-456]", "[1-2-3, 4-5-6]"]),
        ("lines: 1-2-3;4-5-6;7", ["can't tell the cells"]),
        ("lines: [[1/2/3], [3/4/5]]", ["ambiguous", "1-2-3"]),
        ("lines:\n  (1,2) (3,4)\n  (5,6) (7,8)", ["ambiguous", "points", "lines of two"]),
        ("grid: 3x3\ndiagonals: false", ["line 2", "directions: sides"]),
        ("grid: 3x3\ndirections: bent", ["directions", "tiling"]),
        ("grid: 3x3\ndirections: none", ["directions", "no lines"]),
        ("lines: [1-2]\ndirections: sides", ["directions", "no meaning"]),
        ("grid: 3x3\nshapes: XX/X.\nk: 3", ["k", "no meaning with 'shapes'"]),
        ("grid: 3x3x3\nshapes: XX", ["shapes", "2-D"]),
        ("tiling: [4, 5]\nshapes: XX", ["shapes", "no meaning"]),
        ("grid: 3x3\nshapes: XXXX", ["shapes", "no shape fits"]),
        ("grid: 3x3\nshapes: XX XX", ["shapes", "not a shape"]),
        ("grid: 3x3\nshapes: ##./.##", ["line 2", "shapes", "comment"]),
        ("grid: 3x3\nholes:\nk: 3", ["line 2", "holes", "no value", "null"]),
        ("grid: 3x3\nshapes:\n  ##.\n  .##", ["line 3", "comment"]),
        ("grid: 3x3\nshapes:\n  .##\n  ##.\ngoal: misere", ["line 4", "comment"]),
        ("grid: 3x3\nshapes:\n- XX\n- ##./.##", ["line 4", "comment"]),
        ("grid: 3x3\nshapes: |\n  XX\n   XX", ["shapes", "could be an empty cell"]),
        ("grid: 3x3\nshapes:\n  XX\n   XX", ["shapes", "could be an empty cell"]),
        ("grid: 3x3\nshapes:\n   XX\n  XX", ["shapes", "could be an empty cell"]),
        ("grid: 3x3\nshapes: XX\n         XX", ["shapes", "could be an empty cell"]),
        ("grid: 3x3\nshapes: X X", ["shapes", "could be an empty cell"]),
        ("grid: 3x3\nshapes: [XX., .XX]", ["shapes", "rows of one shape", "XX./.XX"]),
        ("grid: 3x3\nshapes: X X/XXX", ["shapes", "could be an empty cell"]),
        ("grid: 6x7\ngravity: true\nbanned_openings: [2, 3, 4]", ["line 3", "[37, 38, 39]"]),
        ("grid: 3x3\ngravity: true\nholes: [8]\nbanned_openings: [8]", ["line 4", "[5]"]),
        ("base: hex-4x4\ngrid: 5x5", ["line 2", "'x_lines' and 'o_lines'"]),
        ("base: fano\ntiling: [4, 5]", ["line 2", "drop the lines"]),
        ("graph: K24", ["graph", "23"]),
        ("graph: [a-b-c]", ["graph", "not an edge"]),
        ("graph: [1-12, 11-2]", ["graph", "'112'"]),
        ("graph: [a-b, b-c]", ["graph", "no lines"]),
        ("graph: K5\ngravity: true", ["gravity", "no meaning"]),
        ("grid: 3x3\nmarks: shared\ngoal: maker-breaker", ["goal", "marks: shared"]),
        ("grid: 3x3\nmarks: either\ngoal: most-lines", ["goal", "marks: either"]),
        ("grid: 3x3\nmarks: either\nx_lines: [1-2]", ["x_lines", "marks: either"]),
        ("grid: 3x3\nmarks: shared\nstart: XO.......", ["start", "no O"]),
        ("grid: 3x3\nturns: X(OO)X", ["turns", "X(OOXX)"]),
        ("lines: 1 2 3, 4", ["can't tell the cells"]),
        ("grid: 3x3\nholes:5\nk: 3", ["line 2", "space after the colon"]),
        ("grid: 3" + " " * 200_000 + "y", ["not a grid"]),
        ("tiling: {4,4}", ["square brackets"]),
        ("tiling: [5, 3]", ["no lines"]),
        ("grid: 3x3\nk: 4", ["line 2", "k", "no lines"]),
        ("grid: 3x3\nholes: [1, 5, 9]\nremove_lines: []", ["holes", "no lines"]),
        ("grid: 2x2\ngravity: true\nbanned_openings: [3, 4]", ["line 3", "no legal first move"]),
        ("grid: 3x3\nstart: X1 X2", ["start", "turn order"]),
        ("grid: 3x3\nstart: X1 X2 X3 O4 O5 O6", ["start", "can't reach"]),
        ("grid: 3x3\nstart: X1 O1", ["marked twice"]),
        ("base: game.yaml", ["base", "loop"]),
        ("base: flta", ["base", "Did you mean 'flat'"]),
        ("lines: [1-2-3]\nsymmetry: geometric", ["line 2", "no geometry"]),
        ("lines: [1-2-3]\nk: 3", ["k", "no meaning"]),
        ("tiling: [4, 5]\ngravity: true", ["gravity", "no meaning"]),
        ("grid: 3x3x3\nwrap: torus", ["wrap", "2-D"]),
        ("grid: 3x3\nrings: 2", ["rings", "no meaning"]),
        ("lines: [a-b]\ncoordinates: {a: [0, 0]}", ["coordinates", "'b' has no point"]),
        ("lines: [a-b]\ncoordinates: {a: [0, 0], b: [nan, 1]}", ["coordinates", "two ordinary numbers"]),
        ("lines: [[a b, c]]", ["no space, comma or dash"]),
        ("grid: 3x3\ngoal: misery", ["Did you mean 'misere'"]),
        ("grid: 3x3\nk: 2.5", ["not a whole number"]),
        ("grid: 1000000x1000000", ["256 cells"]),
        ("tiling: [4, 5]\nrings: 9", ["rings", "256 cells"]),
        ("lines: [1-2]\ncells: 99999999999999999999999", ["cells", "limits"]),
        ("lines: " + "[" * 5000 + "]" * 5000, ["nested"]),
        (LAUGHS, ["aliases"]),
        ("grid: &a [*a]", ["alias"]),
        ("#" * 1_100_000, ["1024 KB"]),
        ("", ["empty"]),
        ("grid:\u00a03x3", ["line 1", "no-break space", "after 'grid:'"]),
        ("grid: 3x3\nk:\u00a02\ngoal: misere", ["line 2", "no-break space", "after 'k:'"]),
        ("grid: 3x3\nsweep:\n  k:\u202f[2, 3]", ["line 3", "no-break space"]),
        ("grid: 3x3\nholes:\n\u00a0\u00a0- 5\nk: 3", ["line 3", "no-break space", "start of this line"]),
        ("```yaml\ngrid: 3x3\n```", ["line 1", "Markdown fence"]),
        ("Here it is:\n~~~\ngrid: 3x3\n~~~", ["line 2", "Markdown fence"]),
        ("(;GM[4]FF[4]SZ[15];B[hh])", ["SGF record"]),
        ("lines: [[1, 2, 3], [3.0, 4.0, 5.0]]", ["3 and 3.0 could be one cell or two"]),
        ("grid: 3x3\nadd_lines: [[1, 2, 2.0]]", ["cell 2 twice"]),
        ("grid: 3x3\nholes: [6.5]", ["no cell '6.5'"]),
        ("grid: 3x3\ndepth: 1:30", ["'1:30' is not a whole number"]),
        ("grid: 4x4\nstart: Oa1 Xa4 Ob2", ["turn order", "turns: OX"]),
        ("grid:3x3", ["key: value"]),
        ("grid: [3, 3\nk: 3", ["can't be read"]),
        ("grid: !!python/name:os.system x", ["tag"]),
        ("grid: 3x3\n---\ngrid: 4x4", ["one variant"]),
        ("grid: 3x3\nsweep: {k: [2, 3]}", ["family", "compare"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_mistakes_are_named(content, words, write):
    path = write(content)
    result = command("solve", path)
    assert (result.exit_code, result.stdout) == (2, "")
    for word in (str(path), *words):
        assert word in result.stderr


@pytest.mark.parametrize(
    "shape",
    ["'##./.##'", "|\n  ##.\n  .##\n# a remark", "\n  XX.\n  .XX", "XX.\n  .XX  # Tippy", "XX. / .XX", "X X ./. X X"],
)
def test_spellings_of_a_shape(shape, write):
    assert from_file(write(f"grid: 3x3\nshapes: {shape}\n####\ngoal: normal")).game.keys["shapes"] == ["XX./.XX"]


def test_set_reads_a_shape_and_refuses_an_empty_value():
    assert from_reference("flat").overridden(["shapes=##./.##"]).game.keys["shapes"] == ["XX./.XX"]
    assert "no value" in command("solve", "holed", "--set", "holes=").stderr
    assert "x_lines" in command("solve", "hex-4x4", "--set", "grid=5x5").stderr
    assert len(from_keys({"base": "fano", "grid": "3x3", "lines": None}).game.lines) == 8


def test_base_is_replaced_restored_and_edited_in_order(write):
    write("title: Parent\nbase: flat\nholes: [1]\ngoal: misere\nadd_lines: [2-4-6]\nremove_lines: [7-8-9]", "up/p.yaml")
    child = from_file(write("base: up/p.yaml\nholes: null\nremove_lines: [2-4-6]\nadd_lines: [7-8-9]")).game
    assert meaning(child) == meaning(from_keys({"name": "game", "grid": "3x3", "goal": "misere"}).game)


def test_a_different_board_drops_the_keys_that_name_cells():
    game = from_keys({"base": "hyperbolic", "grid": "3x3"}).game
    assert keys_of(game) == {"name": "hyperbolic__grid=3x3", "grid": "3x3"}
    assert from_keys({"base": "misere", "tiling": [4, 5]}).game.goal.name == "misere"
    assert from_keys({"base": "holed", "grid": "3x4"}).game.holes == 1 << 4


def test_python_reports_mistakes_at_once():
    with pytest.raises(ValueError, match="Did you mean 'grid'") as caught:
        plygraph.Variant(grd="3x3")
    assert isinstance(caught.value, plygraph.VariantError)


def test_the_schema_fits_the_keys_the_catalog_and_the_studies():
    schema = json.loads((ROOT / "src/plygraph/variant.schema.json").read_text())
    assert set(schema["properties"]) - {"$schema"} == set(KEY_READERS)
    jsonschema.validators.validator_for(schema).check_schema(schema)
    validator = jsonschema.validators.validator_for(schema)(schema)
    for path in (*VARIANT_FILES.values(), *(ROOT / "workflow/studies").glob("*.yaml")):
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()))))
    for mistake in ({"grid": "3x3", "hols": [5]}, {"grid": "3x3", "tiling": [4, 5]}, {"grid": "3x3", "goal": "win"}):
        with pytest.raises(jsonschema.ValidationError):
            validator.validate(mistake)
