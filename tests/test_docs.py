"""The docs' commands run, their numbers are the computed ones, and their links lead somewhere."""

import re
import subprocess

import nbclient
import nbformat
import pytest
import yaml
from support import ROOT, environment

import plygraph
from plygraph.figure.kinds import KINDS
from plygraph.game import limits
from plygraph.variant.keys import TIDY


def page(name):
    return (ROOT / "docs" / name).read_text()


def blocks(name):
    return re.findall(r"^```(\w+)\n(.*?)^```", page(name), flags=re.M | re.S)


def study(name):
    table = plygraph.compare(ROOT / f"workflow/studies/{name}.yaml")
    return table.assign(lead=(100 * (table.p_x - table.p_o)).round(6))


def row(*cells):
    return "| " + " | ".join(map(str, cells)) + " |"


@pytest.mark.parametrize("workflow", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_tutorial_runs(workflow, tmp_path):
    output = ""
    for language, text in blocks("tutorial.md"):
        if language == "yaml":
            (tmp_path / text.split()[1]).write_text(text)
        elif language == "text":
            assert [line for line in text.splitlines() if line not in output] == [], output
        elif workflow or not text.startswith("snakemake"):
            run = subprocess.run(text, shell=True, cwd=tmp_path, env=environment(), capture_output=True, text=True)
            assert run.returncode == 0, run.stderr
            output = run.stdout
    made = ["wide.png", "flow.pdf", "pierced.html", *["figures/index.html", "figures/pierced/balloon.pdf"] * workflow]
    assert all((tmp_path / name).stat().st_size for name in made)


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(dict(blocks("usage.md"))["python"], {})
    assert (tmp_path / "out/summary.json").exists()


def test_the_example_of_own_data_runs_and_the_gallery_has_every_kind():
    exec(dict(blocks("figures.md"))["python"], {})
    assert re.findall(r"--kind (\S+)", page("gallery.md")) == list(KINDS)


def test_the_notebook_is_stored_without_outputs():
    cells = nbformat.read(ROOT / "docs/compare-variants.ipynb", 4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.slow
def test_the_notebook_runs():
    notebook = nbclient.execute(nbformat.read(ROOT / "docs/compare-variants.ipynb", 4))
    shown = [kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())]
    assert {"image/png", "text/html"} <= set(shown)


def test_the_study_of_bent_diagonals():
    table = study("bent-diagonals")
    for count, members in table.groupby(table.sweep_add_lines.str.count("-13-")):
        values = ["/".join(members.value[members.sweep_banned_openings == ban].unique()) for ban in ("none", "13")]
        assert row(count, len(members) // 2, *values) in page("studies.md")
    assert f"Of the {len(table)} ways to choose, {(table.value == 'draw').sum()} are" in page("studies.md")


@pytest.mark.parametrize("board", ["3x3", "3x4"])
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


def test_every_key_and_kind_is_documented():
    assert [key for key in TIDY if f"`{key}`" not in page("variants.md")] == []
    assert [kind for kind in KINDS if f"`{kind}`" not in page("figures.md")] == []
    assert [key for key in plygraph.solve("flat").summary if f"`{key}`" not in page("tables.md")] == []


def test_the_well_known_games_are_variants():
    rows = re.findall(r"^\| [^|]+ \| (`\w+: .*) \|$", page("variants.md").partition("## The board")[0], flags=re.M)
    variants = [plygraph.Variant(**yaml.safe_load("\n".join(re.findall(r"`(\w+: .*?)`", row)))) for row in rows]
    assert len({variant.name for variant in variants}) == 12


def test_each_limit_is_documented_in_its_own_row():
    rows = {
        "CELLS": "cells, holes included",
        "LINES": "lines",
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
        "SWEEP_MEMBERS": "members of a sweep",
        "GROUP_ORDER": "elements of a symmetry group, before a subgroup is used",
    }
    expected = [row(rows[name], f"{value:,}") for name, value in vars(limits).items() if name.isupper()]
    assert [line for line in expected if line not in page("variants.md").splitlines()] == []


def test_the_configuration_shows_the_schemas_defaults():
    schema = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_text())
    defaults = {key: setting["default"] for key, setting in schema["properties"].items()}
    assert yaml.safe_load((ROOT / "config/config.yaml").read_text()) == defaults
    assert defaults["kinds"] == [name for name, kind in KINDS.items() if kind.in_workflow]


def test_links_lead_somewhere():
    for file in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("[cdf]*/README.md")):
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", file.read_text()):
            assert (file.parent / link).exists(), f"{file.name}: {link}"
