"""Arguments: read back and played against every reply, short, written up, and drawn."""

import random
import re
import shutil
import subprocess

import brute_force
import pytest
from argument_reader import Reader
from matplotlib.text import Text
from support import command
from test_brute_force import random_variant

import plygraph
from plygraph.layout.tree import place_tree
from plygraph.proof.argument import arguing, author, plans
from plygraph.proof.checker import FlawError

pytestmark = pytest.mark.filterwarnings("ignore:with .turns")


def proved(keys, after=None):
    return plygraph.prove(plygraph.Variant(**keys), after, threads=1)


def assert_reads_true(proof, value):
    reader = Reader(proof._game, proof.explain())
    assert set(reader.halves) == ({value} if value in ("X", "O") else {"X", "O"})
    for holder in reader.halves:
        assert reader.ends(holder, proof._root) <= ({holder} if value == holder else {holder, "draw", None})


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
        ({"base": "hex-4x4"}, "X", 60),
        ({"base": "4x4", "start": "X1 O6 X2 O3"}, "draw", 30),
        ({"grid": "4x3", "k": 3, "gravity": True}, "draw", 150),  # from the brute-force solver
    ],
    ids=str,
)
def test_the_text_is_short_and_holds_against_every_reply(keys, value, most_lines):
    proof = proved(keys)
    assert len(proof.explain().splitlines()) <= most_lines
    assert_reads_true(proof, value)


@pytest.mark.parametrize("seed", range(70))
def test_the_text_holds_with_every_key(seed):
    keys = random_variant(seed)
    rules, _, facts = brute_force.solve({key: keys[key] for key in keys if key != "depth"} | {"symmetry": "none"})
    start, proof = facts[rules.start], proved(keys)
    if not start["plies_to_end"] or keys.get("depth") == 0:
        assert not proof._argument.halves
    elif not proof._argument.certificate_cases:
        assert_reads_true(proof, start["value"] if keys.get("depth", 99) >= start["plies_to_end"] else None)


@pytest.mark.parametrize(("right", "wrong"), [("X takes 4,", "X takes 3,"), ("quarter turns)", "the half turn)")])
def test_the_reader_catches_a_wrong_argument(right, wrong):
    proof = proved({"tiling": [4, 5]})
    text = re.sub(r"takes\s+", "takes ", proof.explain())
    assert right in text
    with pytest.raises((AssertionError, KeyError)):
        Reader(proof._game, text.replace(right, wrong)).ends("X", proof._root)


def test_theorem_1_has_two_cases():
    proof = proved({"tiling": [4, 5]})
    assert len(Reader(proof._game, proof.explain()).cases) == 2


def test_two_rings_of_pentagons_are_one_pairing():
    proof = proved({"tiling": [5, 4], "rings": 2, "k": 4})
    text, game = proof.explain(), proof._game
    pairs = [set(pair) for pair in re.findall(r"(\d+)\s+with\s+(\d+)", text)]
    assert len(text.splitlines()) < 20 and len(set().union(*pairs)) == 2 * len(pairs)
    assert all(any(pair <= {game.names[cell] for cell in line} for pair in pairs) for line in game.lines)


def test_a_potential_shows_its_sum():
    """Ten lines of four, and three of them through a corner."""
    assert "10 × 1/16 and their heaviest cell 3/16, together 13/16" in proved({"base": "4x4"}).explain()


def test_an_argument_that_fails_the_checker_is_never_shown(monkeypatch):
    monkeypatch.setattr(author.Author, "write", lambda *_: plans.Plan((4,), "cornered"))
    with pytest.raises(FlawError):
        proved({"base": "3x4"}).explain()


def test_a_long_proof_is_outlined_and_each_case_opens(monkeypatch, tmp_path):
    assert command("prove", "5x6", "--out", tmp_path / "proof", "--threads", 1).exit_code == 0
    monkeypatch.setattr(arguing, "_small_plans", lambda *_: None)
    text = " ".join(command("explain", tmp_path / "proof").stdout.split())
    cases = len(plygraph.load_proof(tmp_path / "proof")._proved.certificate.cases)
    assert f"a proof of {cases:,} cases" in text
    moves = random.Random(0).choice(re.findall(r"goes on for [\d,]+ cases?: ([XO\d ]+)\.", text))
    assert "X wins." in command("explain", "5x6", moves).stdout
    for kind in ("layered", "balloon", "strategy"):
        assert (
            command("draw", tmp_path / "proof", "--kind", kind, "--out", tmp_path / "a.png", "--dpi", 30).exit_code == 0
        )
    words = [text.get_text() for text in plygraph.load_proof(tmp_path / "proof").draw("layered").findobj(Text)]
    assert f"The start and {cases:,} cases" in " ".join(words) and "a case of X's strategy" in words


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


def test_latex_escapes_and_compiles(tmp_path):
    (tmp_path / "odd.yaml").write_text(ODD)
    assert command("explain", tmp_path / "odd.yaml", "--out", tmp_path / "a%b.tex").exit_code == 0
    text = (tmp_path / "a%b.tex").read_text()
    assert text.isascii() and r"100\% of \$x" in text and len(list(tmp_path.glob("*.pdf"))) == 2
    if shutil.which("pdflatex"):
        (tmp_path / "a%b.tex").rename(tmp_path / "main.tex")
        subprocess.run(["pdflatex", "-halt-on-error", "main.tex"], cwd=tmp_path, check=True, capture_output=True)


@pytest.mark.parametrize("columns", [3, 5, 8])
def test_no_two_boards_share_a_place_and_each_case_is_shown_or_counted(columns):
    for half in proved({"base": "hyperbolic"})._argument.halves:
        placed = place_tree(half.first, columns, 99, 99)
        assert len({(each.row, each.column) for each in placed}) == len(placed)
        assert all(each.column < columns for each in placed)
        assert len(placed) + sum(each.hidden for each in placed) == 1 + half.first.size


def test_the_figure_numbers_the_moves_of_the_text():
    """The paper's run: X takes the centre, O replies, and X's third move is the fifth of the game."""
    figure = proved({"tiling": [4, 5]}).draw(width=3.2, title=False)
    bold = [text.get_text() for text in figure.findobj(Text) if text.get_fontweight() == "bold" and text.get_text()]
    assert bold == ["1", *"2345" * 2]
