"""Writing the explorer: the command, the sizes of its pages, and its refusals. No browser is needed."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from support import command

from plygraph.explorer.states import free_cells, group_chain
from plygraph.game.symmetry import group_of
from plygraph.variant.definition import from_keys


@pytest.mark.parametrize(("name", "limit"), [("flat", 300_000), ("hyperbolic", 2_000_000)])
def test_a_page_is_small(tmp_path: Path, name: str, limit: int) -> None:
    assert command("explore", name, "--out", tmp_path / "page.html").exit_code == 0
    assert 0 < (tmp_path / "page.html").stat().st_size < limit
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]


def test_a_page_is_the_same_from_a_variant_and_from_its_built_graph(tmp_path: Path) -> None:
    command("build", "holed", "--out", tmp_path / "graph")
    for number, variant in enumerate(["holed", "holed", tmp_path / "graph"]):
        assert command("explore", variant, "--out", tmp_path / f"{number}.html").exit_code == 0
    assert len({(tmp_path / f"{number}.html").read_bytes() for number in range(3)}) == 1


def test_a_game_too_large_is_refused_with_the_way_out(tmp_path: Path) -> None:
    out = tmp_path / "page.html"
    out.write_text("an earlier page")
    refused = command("explore", "4x4", "--set", "grid=5x5", "--out", out)
    assert refused.exit_code == 2
    assert "too large for a page" in refused.stderr and "'start'" in refused.stderr
    assert out.read_text() == "an earlier page"

    late = "start=X1 O2 X3 O4 X5 O6 X8 O7 X10 O9 X12 O11 X14 O13 X16 O15"
    assert command("explore", "4x4", "--set", "grid=5x5", "--set", late, "--out", out).exit_code == 0
    assert out.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_a_name_that_is_not_a_web_page_is_refused(tmp_path: Path) -> None:
    refused = command("explore", "flat", "--out", tmp_path / "page.png")
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert ".html" in refused.stderr


@pytest.mark.parametrize("keys", [{"base": "fano"}, {"base": "torus", "start": "X5"}, {"base": "holed"}])
def test_the_chain_multiplies_out_to_the_group(keys: dict[str, str]) -> None:
    game = from_keys(keys).game
    free = np.array(free_cells(game))
    products = []
    for factors in itertools.product(*group_chain(game)):
        product = free
        for factor in factors:
            product = product[factor]
        products.append(product.tolist())
    assert sorted(products) == sorted(group_of(game).elements[:, free].tolist())
