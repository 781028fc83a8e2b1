"""Arguments: read back and played against every reply, short, written up, and drawn."""

import itertools
import random
import re
import shutil
import subprocess
from functools import cache

import pytest
from matplotlib.text import Text

import plygraph
from plygraph.explain import plans
from plygraph.explain.placement import arguing, author
from plygraph.figures.strategy.case_tree import panels_of, place_tree
from plygraph.support.errors import FailedProofError
from plygraph.support.machine import clock
from plygraph.support.markup import latex
from tests.helpers import brute_force
from tests.helpers.argument_reader import Reader
from tests.helpers.arguments import assert_reads_true, proved
from tests.helpers.parameters import slow_but
from tests.helpers.random_variants import random_variant
from tests.helpers.running import command

pytestmark = pytest.mark.filterwarnings("ignore:with .turns")


@pytest.mark.parametrize(
    ("keys", "value", "most_lines"),
    [
        ({"tiling": [4, 5]}, "X", 14),  # Chen and Suri's Theorem 1
        ({"base": "hyperbolic"}, "draw", 60),
        ({"base": "flat"}, "draw", 60),
        ({"base": "3x4"}, "X", 29),
        ({"grid": "6x6", "k": 3}, "X", 29),
        ({"tiling": [6, 4]}, "draw", 39),
        ({"base": "misere"}, "draw", 150),
        ({"base": "notakto"}, "X", 30),
        ({"base": "wild"}, "X", 40),
        ({"base": "fano"}, "X", 30),
        ({"base": "torus"}, "X", 30),
        ({"base": "spherical"}, "draw", 30),
        ({"base": "thue-morse"}, "X", 30),
        pytest.param({"base": "hex-4x4"}, "X", 60, marks=pytest.mark.slow),
        ({"base": "4x4", "start": "X1 O6 X2 O3"}, "draw", 30),
        ({"grid": "4x3", "k": 3, "gravity": True}, "draw", 150),  # from the brute-force solver
    ],
    ids=str,
)
@pytest.mark.quick_cases(5)
def test_the_text_is_short_and_holds_against_every_reply(keys, value, most_lines):
    proof = proved(keys)
    assert len(proof.explain().splitlines()) <= most_lines
    assert_reads_true(proof, value)


@pytest.fixture(params=["whole", "outline"])
def either_form(request, monkeypatch):
    if request.param == "outline":
        monkeypatch.setattr(arguing, "small_argument", lambda *_: None)


@cache
def slow_summary(seed):
    """Returns the brute-force solver's summary of a random variant that is played to its end."""
    keys = {key: value for key, value in random_variant(seed).items() if key != "depth"}
    return brute_force.solve(keys | {"symmetry": "none"})[1]


@pytest.mark.parametrize("seed", slow_but(range(20), range(70)))
@pytest.mark.quick_cases(15)
def test_the_text_holds_with_every_key(seed, either_form):
    keys, start = random_variant(seed), slow_summary(seed)
    proof = proved(keys)
    if not start["plies_to_end"] or keys.get("depth") == 0:
        assert not proof.argument.halves
    else:
        assert_reads_true(proof, start["value"] if keys.get("depth", 99) >= start["plies_to_end"] else None)


@pytest.mark.parametrize(
    "keys",
    [
        *({"grid": "3x3", "depth": depth} for depth in (5, 6, 7)),
        {"grid": "4x4", "depth": 7},
        {"grid": "3x3", "goal": "maker-breaker", "depth": 4},
        {"grid": "4x3", "k": 3, "gravity": True, "depth": 6},
        {"grid": "2x4", "k": 3, "gravity": True},
        {"lines": ["1-2-3", "3-4-5", "5-6-7", "7-8-9", "2-5-8"], "o_lines": ["1-4-9"]},
    ],
    ids=str,
)
def test_what_is_said_of_lines_is_true_word_for_word(keys, either_form):
    """The brute-force solver finds no win within any of these."""
    assert_reads_true(proved(keys), None, lambda position: None)


def test_an_outline_starts_from_the_real_board():
    """The search sets aside pairs that meet all of O's lines here, though 1-2-3-4-5, for one, is empty."""
    proof = proved({"grid": "6x7", "k": 5}, "X25 O14 X26 O20 X9")
    reader = Reader(proof.game, proof.explain())
    reader.holder, half = "X", reader.halves["X"].text
    assert proof.argument.omitted and half.startswith("X answers")
    reader.require_said_of_lines(half, proof.root, range(42))
    with pytest.raises(AssertionError):
        reader.require_said_of_lines("O has no line left.", proof.root, range(42))


def test_following_up_does_not_get_the_lowest_cell_of_an_odd_column():
    """Counting those cells would give O the draw. The value is the brute-force solver's."""
    assert_reads_true(proved({"grid": "3x4", "k": 3, "gravity": True}, "X10 O6"), "X")


@pytest.mark.parametrize(("right", "wrong"), [("X takes 4,", "X takes 3,"), ("quarter turns)", "the half turn)")])
def test_the_reader_catches_a_wrong_argument(right, wrong):
    proof = proved({"tiling": [4, 5]})
    text = re.sub(r"takes\s+", "takes ", proof.explain())
    assert right in text
    with pytest.raises((AssertionError, KeyError)):
        Reader(proof.game, text.replace(right, wrong)).ends("X", proof.root)


def test_theorem_1_has_two_cases():
    proof = proved({"tiling": [4, 5]})
    assert len(Reader(proof.game, proof.explain()).cases) == 2


def test_two_rings_of_pentagons_are_one_pairing():
    proof = proved({"tiling": [5, 4], "rings": 2, "k": 4})
    text, game = proof.explain(), proof.game
    pairs = [set(pair) for pair in re.findall(r"(\d+)\s+with\s+(\d+)", text)]
    assert len(text.splitlines()) < 20 and len(set().union(*pairs)) == 2 * len(pairs)
    assert all(any(pair <= {game.names[cell] for cell in line} for pair in pairs) for line in game.lines)


def test_a_potential_shows_its_sum():
    """Ten lines of four, and three of them through a corner."""
    assert "10 × 1/16 and their heaviest cell 3/16, together 13/16" in proved({"base": "4x4"}).explain()


def test_an_argument_that_fails_the_checker_is_never_shown(monkeypatch):
    monkeypatch.setattr(author.Author, "write", lambda *_: plans.Plan((4,), "cornered"))
    with pytest.raises(FailedProofError):
        proved({"base": "3x4"}).explain()


def test_a_long_proof_is_outlined_and_each_case_opens(monkeypatch, tmp_path):
    assert command("prove", "5x6", "--out", tmp_path / "proof", "--threads", 1).exit_code == 0
    monkeypatch.setattr(arguing, "small_argument", lambda *_: None)
    text = " ".join(command("explain", tmp_path / "proof").stdout.split())
    cases = len(plygraph.load_proof(tmp_path / "proof").proved.certificate.cases)
    assert f"a proof of {cases:,} cases" in text
    moves = random.Random(0).choice(re.findall(r"goes on for [\d,]+ cases?: ([XO\d ]+)\.", text))
    assert "X wins." in command("explain", "5x6", moves).stdout
    for kind in ("layered", "balloon", "strategy"):
        assert (
            command("draw", tmp_path / "proof", "--kind", kind, "--out", tmp_path / "a.png", "--dpi", 30).exit_code == 0
        )
    words = [text.get_text() for text in plygraph.load_proof(tmp_path / "proof").draw("layered").findobj(Text)]
    assert f"The start and {cases:,} cases" in " ".join(words) and "a case of X's strategy" in words


def test_the_time_limit_holds_for_the_argument_too(monkeypatch):
    """The clock is replaced by a count of its readings."""
    readings = itertools.count()
    monkeypatch.setattr(clock, "now", lambda: next(readings) / 1000)
    result = command(
        "explain", "flat", "--set", "grid=256x1", "--set", "k=2", "--set", "gravity=true", "--time-limit", 2
    )
    assert result.exit_code == 3 and "before the argument was written" in result.stderr and next(readings) < 5000


def test_the_time_can_run_out():
    result = command("explain", "flat", "--set", "grid=8x8", "--set", "k=5", "--time-limit", "0.2")
    assert (result.exit_code, result.stdout) == (3, "") and "time ran out" in result.stderr


ODD = "{title: '100% of $x_1$ & <b>é中\\', lines: [[a_1, 'b#', c&], [a_1, '{d}', e^]]}"


def test_markdown_has_its_figures_and_keeps_text_as_text(tmp_path):
    (tmp_path / "odd.yaml").write_text(ODD)
    assert command("explain", tmp_path / "odd.yaml", "--out", tmp_path / "my proof.md").exit_code == 0
    text = (tmp_path / "my proof.md").read_text()
    assert r"# 100% of \$x\_1\$ \& \<b\>é中\\" in text
    assert [(tmp_path / file).exists() for file in re.findall(r"!\[.*\]\((.*)\)", text)] == [True, True]


def test_a_write_up_replaces_only_its_own_figures(tmp_path):
    def figures(variant, name):
        assert command("explain", variant, "--out", tmp_path / name).exit_code == 0
        files = re.findall(r"[\w-]+\.(?:png|pdf)", (tmp_path / name).read_text())
        return {file: (tmp_path / file).read_bytes() for file in files}

    (tmp_path / "paper-board.pdf").write_text("mine")
    assert list(figures("holed", "paper.tex")) == ["paper-board-2.pdf", "paper-strategy.pdf"]
    assert (tmp_path / "paper-board.pdf").read_text() == "mine"
    first, other = figures("holed", "my proof.md"), figures("fano", "my-proof.md")
    assert not first.keys() & other.keys() and all((tmp_path / file).read_bytes() == first[file] for file in first)
    again = figures("fano", "my proof.md")
    assert again.keys() == first.keys() and again != first


def test_latex_sets_every_letter_that_it_can():
    assert latex("Łuczak, Erdős, œ, α") == r"\L{}uczak, Erd\H{o}s, \oe{}, $\alpha$"
    assert [sign for sign in "ÆØÞÐßðþøæąĄęđĐıłŋœșțếǿÅåçñčůġ" if "U+" in latex(sign)] == []


def test_latex_escapes_and_compiles(tmp_path):
    (tmp_path / "odd.yaml").write_text(ODD)
    assert command("explain", tmp_path / "odd.yaml", "--out", tmp_path / "a%b.tex").exit_code == 0
    text = (tmp_path / "a%b.tex").read_text()
    assert text.isascii() and r"100\% of \$x" in text and len(list(tmp_path.glob("*.pdf"))) == 2
    if shutil.which("pdflatex"):
        (tmp_path / "a%b.tex").rename(tmp_path / "main.tex")
        subprocess.run(["pdflatex", "-halt-on-error", "main.tex"], cwd=tmp_path, check=True, capture_output=True)


@pytest.fixture(scope="module")
def hyperbolic():
    return proved({"base": "hyperbolic"})


@pytest.mark.parametrize("columns", [3, 5, 8])
def test_every_case_is_shown_in_order_and_no_two_share_a_place(columns, hyperbolic):
    for half in hyperbolic.argument.halves:
        placed, cases = place_tree(panels_of(half)[0], columns), half.first.everything()
        assert len({(each.row, each.column) for each in placed}) == len(placed)
        assert all(each.column < columns for each in placed)
        assert {each.panel.case for each in placed} == set(cases)
        for number, parent in enumerate(placed):
            children = sorted((each for each in placed if each.parent == number), key=lambda each: each[1:3])
            assert [each.panel.case for each in children] == ([] if parent.is_put_off else parent.panel.case.children)


def test_a_long_argument_goes_on_to_a_second_page(tmp_path):
    assert command("explain", "hyperbolic", "--out", tmp_path / "a.tex").exit_code == 0
    pdf = (tmp_path / "a-strategy.pdf").read_bytes()
    heights = [float(height) for height in re.findall(rb"/MediaBox \[ 0 0 \S+ (\S+) \]", pdf)]
    assert len(heights) > 1 and max(heights) < 11 * 72
    assert f",page={len(heights)}]{{a-strategy.pdf}}" in (tmp_path / "a.tex").read_text()


def test_symmetries_have_the_names_that_an_author_would_use():
    row, cube = proved({"grid": "1x11", "k": 3, "marks": "shared", "goal": "misere"}), proved({"grid": "3x3x3"})
    assert "the left–right reflection" in " ".join(row.explain().split()) and "s1" not in row.explain()
    assert "(or any other corner, by symmetry)" in cube.explain() and "s1" not in cube.explain()
    assert_reads_true(cube, "X", lambda position: None)


def test_of_equivalent_openings_the_one_in_the_middle_of_the_picture_is_taken():
    assert "X wins. X takes 12." in proved({"base": "dodecahedron"}).explain()  # the map is centred on 12
    assert "X wins. X takes 5." in proved({"base": "torus"}).explain()


def test_the_figure_letters_the_moves_where_the_cells_have_numbers():
    """The paper's run: X takes the centre; and after O's reply, X forces one more and then threatens twice."""
    figure = proved({"tiling": [4, 5]}).draw(width=3.2, title=False)
    bold = [text.get_text() for text in figure.findobj(Text) if text.get_fontweight() == "bold" and text.get_text()]
    assert bold == ["a", *"abcd" * 2]
