"""The docs' examples run and print what they show, their numbers are the computed ones, and their links lead somewhere.

A page's code blocks are run from top to bottom, in one empty folder:

    sh        each line is a command
    text      what the last command printed. Spacing is ignored, and … stands for whatever was left out
    pycon     a doctest
    python    a script

A block whose first line is a comment such as `# wide.yaml` is saved as that file. A block that follows `<!-- slow -->`
runs only among the slow tests, and one that follows `<!-- not run: the reason -->` never does.
"""

import doctest
import re
import shlex
import subprocess
from pathlib import Path
from typing import get_args

import nbformat
import pandas as pd
import pytest
import yaml

import plygraph
from plygraph.figures.kinds import KINDS
from plygraph.games import limits
from plygraph.games.variants.keys import KEY_READERS
from plygraph.proof.certificate import Reason
from tests.helpers.browsers import of_the_test_group
from tests.helpers.running import ROOT, command, environment

READMES = ["README.md", "config/README.md", "data/README.md", "data/variants/README.md"]
FILES = [*(ROOT / name for name in READMES), *sorted(ROOT.glob("docs/*.md"))]
PAGES = {file.relative_to(ROOT).as_posix(): file.read_text() for file in FILES}
BLOCK = re.compile(r"^(?:<!-- (slow|not run)\b.*? -->\n)?```(\w+)\n((?s:.*?))^```", re.M)
# What a page promises to leave behind, beyond each command's --out: in every run, and in the slow one.
MADE = {
    "docs/usage.md": (["out/summary.json"], []),
    "docs/tutorial.md": ([], ["figures/index.html", "figures/pierced/balloon.pdf"]),
}


def page(name):
    return PAGES[f"docs/{name}"]


def run_command(line):
    """Its exit code, and what it printed: the error, if it failed."""
    program, *arguments = words = shlex.split(line.removeprefix("uv run "), comments=True)
    if program == "plygraph":
        result = command(*arguments)
        code = result.exit_code
    else:
        result = subprocess.run(words, env=environment(), capture_output=True, text=True)
        code = result.returncode
    if not code and "--out" in arguments:
        assert Path(arguments[arguments.index("--out") + 1]).stat().st_size
    return code, result.stderr if code else result.stdout


def shows(shown, printed):
    parts = ("".join(part.split()) for part in shown.split("…"))
    return re.fullmatch(".*".join(map(re.escape, parts)), "".join(printed.split()))


def run_commands(script, shown):
    """Every command must succeed, unless the page shows the last one's error."""
    *earlier, (code, printed) = map(run_command, script.splitlines())
    assert [error for failed, error in earlier if failed] == [], script
    assert bool(code) == shown.startswith("error:"), f"{script}{printed}"
    assert shows(shown, printed), f"{script}{printed}"


def run_session(session, names):
    report, example = [], doctest.DocTestParser().get_doctest(session, names, "the example", None, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    with pd.option_context("display.width", 120, "display.max_columns", 20):
        assert not runner.run(example, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(example.globs)


def run_page(text, slow):
    blocks, names = BLOCK.findall(text), {}
    assert 2 * len(blocks) == text.count("```"), "a block has no language"
    while blocks:
        mark, language, body = blocks.pop(0)
        shown = blocks.pop(0)[2] if language == "sh" and blocks and blocks[0][1] == "text" else "…"
        if mark == "not run" or (mark == "slow" and not slow):
            continue
        if file := re.match(r"# (\S+\.\w+)\n", body):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(body)
        elif language == "sh":
            run_commands(body, shown)
        elif language == "pycon":
            run_session(body, names)
        else:
            assert language == "python", f"nothing runs this block, or prints it:\n{body}"
            exec(body, names)


@pytest.mark.parametrize(
    ("name", "slow"),
    [(name, False) for name, text in PAGES.items() if "```" in text]
    + [pytest.param(name, True, marks=pytest.mark.slow) for name, text in PAGES.items() if "<!-- slow -->" in text],
)
def test_the_examples_print_what_the_page_shows(name, slow, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(PAGES[name], slow)
    always, only_slow = MADE.get(name, ([], []))
    assert all(Path(file).stat().st_size for file in always + only_slow * slow)


@pytest.mark.parametrize(
    "text",
    [
        "```sh\nplygraph solve flat\n```\n```text\n…X wins, within…\n```",
        "```sh\nplygraph solve no-such-game\n```",
        "```sh\nplygraph solve flat\n```\n```text\nerror: …\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        "```text\nthe output of nothing\n```",
    ],
)
def test_a_wrong_example_is_noticed(text):
    with pytest.raises(AssertionError):
        run_page(text, slow=False)


def test_the_readme_gives_the_test_command():
    assert "\npip install uv && uv run --group test pytest " in PAGES["README.md"]


def test_the_gallery_has_every_kind():
    assert re.findall(r"--kind (\S+)", page("gallery.md")) == list(KINDS)


def test_every_reason_and_every_key_of_a_proof_is_documented():
    assert [reason for reason in get_args(Reason) if f"### `{reason}`" not in page("lemmas.md")] == []
    assert [key for key in plygraph.prove("flat").summary if f"`{key}`" not in page("proofs.md")] == []


def study(name):
    table = plygraph.compare(ROOT / f"workflow/studies/{name}.yaml")
    return table.assign(lead=(100 * (table.p_x - table.p_o)).round(6))


def row(*cells):
    return "| " + " | ".join(map(str, cells)) + " |"


def test_the_notebook_is_stored_without_outputs():
    cells = nbformat.read(ROOT / "docs/compare-variants.ipynb", 4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.slow
def test_the_notebook_runs():
    notebook = of_the_test_group("nbclient").execute(nbformat.read(ROOT / "docs/compare-variants.ipynb", 4))
    shown = [kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())]
    assert {"image/png", "text/html"} <= set(shown)


@pytest.mark.slow
def test_the_study_of_bent_diagonals():
    table = study("bent-diagonals")
    for count, members in table.groupby(table.sweep_add_lines.str.count("-13-")):
        values = ["/".join(members.value[members.sweep_banned_openings == ban].unique()) for ban in ("none", "13")]
        assert row(count, len(members) // 2, *values) in page("studies.md")
    assert f"Of the {len(table)} ways to choose, {(table.value == 'draw').sum()} are" in page("studies.md")


@pytest.mark.parametrize("board", ["3x3", "3x4"])
@pytest.mark.quick_cases(1)
def test_the_study_of_holes(board):
    table = study(f"holes-{board}")
    assert (table.lead > 0).all()
    for count, members in table.groupby(table.sweep_holes.str.count(r"\+") + 1):
        draws = members[members.value == "draw"]
        fairest = ", ".join(draws.sweep_holes[draws.lead == draws.lead.min()])
        assert row(board, count, len(members), len(draws), fairest, f"{draws.lead.min():.1f}") in page("studies.md")


def test_the_study_of_turn_orders():
    table, rank = study("turn-orders"), 0
    orders = {f"{n:09b}".translate({48: "X", 49: "O"}) for n in range(256) if n.bit_count() in (4, 5)}
    assert sorted(table.sweep_turns) == sorted(orders)
    for gap, members in table.groupby(table.lead.abs()):
        named = {"XOOXOXXOO": " Thue–Morse", "XOXOXOXOX": " alternating turns"}
        values = [(members.value == value).sum() for value in ("X", "draw", "O")]
        holds = "".join(named.get(order, "") for order in members.sweep_turns)
        assert row(f"{rank + 1}–{rank + len(members)}", f"{gap:.1f}", *values) + f"{holds} |" in page("studies.md")
        rank += len(members)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["two-pieces", "three-pieces", "four-pieces"])
def test_the_study_of_pieces_that_move(name):
    table = plygraph.compare(ROOT / f"workflow/studies/{name}.yaml").dropna(subset="moving")
    for (board, pieces), members in table.groupby(["sweep_base", "pieces"]):
        results = ["draw" if m.value == "draw" else f"{m.value} in {m.plies_to_end}" for m in members.itertuples()]
        assert row(board, pieces, *results) in page("studies.md")


def test_every_key_and_kind_is_documented():
    assert [key for key in KEY_READERS if f"`{key}`" not in page("variants.md")] == []
    assert [kind for kind in KINDS if f"`{kind}`" not in page("figures.md")] == []
    assert [key for key in plygraph.solve("flat").summary if f"`{key}`" not in page("tables.md")] == []


def test_the_well_known_games_are_variants():
    rows = re.findall(r"^\| [^|]+ \| (`\w+: .*) \|$", page("variants.md").partition("## The board")[0], flags=re.M)
    variants = [plygraph.Variant(**yaml.safe_load("\n".join(re.findall(r"`(\w+: .*?)`", row)))) for row in rows]
    assert len({variant.name for variant in variants}) == 14


def test_each_limit_is_documented_in_its_own_row():
    rows = {
        "CELLS": "cells, holes included",
        "LINES": "lines",
        "CORNERS": "corners of a tile",
        "DIMENSIONS": "a grid's dimensions",
        "RINGS": "rings",
        "NAME_LENGTH": "characters in a cell's name",
        "TITLE_LENGTH": "characters in a title",
        "DESCRIPTION_LENGTH": "characters in a description",
        "SHAPES": "shapes",
        "FILE_BYTES": "bytes in a file",
        "NESTING": "levels of nesting",
        "VALUES": "values in a file, with YAML aliases expanded",
        "BASES": "a chain of bases",
        "DEPTH": "moves, as a `depth`",
        "SWEEP_MEMBERS": "members of a sweep",
        "GROUP_ORDER": "elements of a symmetry group, before a subgroup is used",
    }
    expected = [row(rows[name], f"{value:,}") for name, value in vars(limits).items() if name.isupper()]
    assert [line for line in expected if line not in page("variants.md").splitlines()] == []


def test_the_configuration_shows_the_schemas_defaults():
    schema = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_text())
    defaults = {key: setting["default"] for key, setting in schema["properties"].items() if key != "kinds"}
    assert yaml.safe_load((ROOT / "config/config.yaml").read_text()) == defaults
    left_out = [f"`{name}`" for name, kind in KINDS.items() if not kind.in_workflow]
    assert f"every kind of figure but {' and '.join(left_out)} is" in (ROOT / "config/config.yaml").read_text()


def anchors(file):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", file.read_text()), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for file in (*FILES, *ROOT.glob("figures/README.md"), ROOT / "CHANGELOG.md"):
        for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", file.read_text()):
            target = file.parent / link if link else file
            assert target.exists(), f"{file.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{file.name}: {link}#{anchor}"
