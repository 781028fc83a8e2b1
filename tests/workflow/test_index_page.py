"""The index of a workflow's results."""

import dataclasses
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import pytest
from PIL import Image

import plygraph
from plygraph.analysis.compare import Options, about, row_of
from plygraph.api.comparing import rows_of
from plygraph.explain.placement.arguing import search_and_argue
from plygraph.explorer.links import linked_argument
from plygraph.explorer.writing import write_explorer
from plygraph.figures.kinds import COMPARISONS, FAMILY, KINDS
from plygraph.games.variants.definition import from_keys
from plygraph.graphs.placement import PlacementGraph
from plygraph.papers.claim import TERMS
from plygraph.papers.contents import FIGURES, TITLES
from plygraph.proof.proving import Budget
from plygraph.support.phrases import TIE_FRACTIONS, percent
from plygraph.workflow.index_page import Results, write_index

MARKUP = "</script><b>bold"
ODD_NAME = "a #1 100%"


class Parsed(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.addresses: set[str] = set()
        self.text = ""
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.add(tag)
        self.addresses |= {value for key, value in attrs if key in ("href", "src") and value and tag != "link"}

    def handle_data(self, data: str) -> None:
        self.text += data


@pytest.fixture(scope="module")
def results() -> Results:
    variants = [
        {"base": "flat", "name": "flat", "title": "Flat"},
        {"base": "spherical", "name": ODD_NAME, "title": MARKUP},
        {"base": "flat", "name": "cut", "title": "Cut", "depth": 4},
        {"base": "3x4", "name": "wide", "title": "Wide"},
    ]
    rows = [row_of(PlacementGraph(from_keys(keys).game)) for keys in variants]
    huge = {**about(from_keys({"grid": "7x7", "name": "huge", "title": "Huge"}).game), "error": "too large: 9 years"}
    members = rows_of([from_keys({"grid": "3x3", "sweep": {"k": [2, 3, 9]}})], Options())
    claim = {"paper": "chen-suri", "claim": MARKUP, "stated": "3", "computed": "4", "verdict": "fails", "evidence": "e"}
    claim |= {"why": "Because.", "picture": "counterexamples/a.png", "readings": "One.\nAnother."}
    files = [
        *(
            f"figures/{name}/{kind}.{suffix}"
            for name in ("flat", ODD_NAME)
            for kind in KINDS
            if KINDS[kind].in_workflow
            for suffix in ("png", "pdf")
        ),
        *(f"figures/{name}/explorer.html" for name in ("flat", ODD_NAME, "cut")),
        *(f"figures/compare/{stem}.png" for stem in (*COMPARISONS, "strategies")),
        *(f"figures/papers/{file}" for figure in FIGURES for file in figure.files(["png"])),
        *("figures/huge/board.pdf", "figures/ks/family.png", "figures/papers/claims.md", "data/stats.csv"),
        "figures/papers/counterexamples/a.png",
    ]
    flat = from_keys(variants[0]).game
    arguments = {"flat": linked_argument(search_and_argue(flat, flat.start, Budget(threads=1)))}
    return Results(files, [huge, *rows], {"ks": ("Every k", members)}, [claim], arguments)


def written(results: Results, root: Path) -> Path:
    write_index(results, root / "figures/index.html")
    return root / "figures/index.html"


def test_it_links_every_file_that_was_made_and_no_other(results: Results, tmp_path: Path) -> None:
    index = written(results, tmp_path)
    linked = {
        (index.parent / unquote(urlsplit(link).path)).resolve() for link in Parsed(index).addresses if link[0] != "#"
    }
    assert linked == {(tmp_path / file).resolve() for file in results.files}


def test_it_has_the_captions_the_claims_and_each_tie_fraction_by_name(results: Results, tmp_path: Path) -> None:
    page, flat = Parsed(written(results, tmp_path)), results.variants[1]
    captions = [
        *(kind.caption for kind in KINDS.values() if kind.in_workflow),
        *COMPARISONS.values(),
        FAMILY,
        *TITLES.values(),
        *(f.caption for f in FIGURES),
    ]
    ties = [f"{percent(flat[f'tie_fraction_{unit}'])} of {counted}" for unit, counted in TIE_FRACTIONS.items()]
    errors = [row["error"] for row in (*results.variants, *results.families["ks"][1]) if row["error"]]
    assert len(errors) == 2
    assert [text for text in (*captions, *ties, *errors, MARKUP, "fails 1") if text not in page.text] == []
    assert "b" not in page.tags


@pytest.mark.parametrize("is_found", [False, True])
def test_only_a_perfect_rule_is_offered_as_perfect_play(is_found: bool, results: Results, tmp_path: Path) -> None:
    safe = {"steps": ["win"], "step_words": ["win"], "safe": True, "perfect": False, "aim": "safe", "value": "draw"}
    safe |= {"players": ["X", "O"], "exceptions": [], "finished": None, "counterexample": "X1"}
    perfect = safe | {"aim": "perfect", "perfect": is_found, "step_words": ["win", "think <hard>"]}
    claims, found = [{**results.claims[0], "key": "cell-count-later"}], safe | {"perfect_list": perfect}
    heuristics = {"hyperbolic": found, "flat": found}
    page = Parsed(written(dataclasses.replace(results, claims=claims, heuristics=heuristics), tmp_path))
    assert "does not mean that it wins whenever the opponent blunders" in page.text and "ol" in page.tags
    assert ("only a weaker demand" in page.text) != is_found
    assert ("never lets a win go" in page.text) == ("Think <hard>." in page.text) == is_found


def test_what_was_not_made_is_not_mentioned(results: Results, tmp_path: Path) -> None:
    page = Parsed(written(Results(["figures/flat/board.pdf"], results.variants[1:2]), tmp_path))
    assert {link for link in page.addresses if link[0] != "#"} == {"flat/board.pdf"}
    assert "img" not in page.tags and "Papers" not in page.text and KINDS["flow"].caption not in page.text


def test_the_table_sorts_by_number_and_the_pictures_load(results: Results, tmp_path: Path, visit: Any) -> None:
    for file in (tmp_path / file for file in results.files if file.endswith((".png", ".gif"))):
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (7, 7)).save(file)
    page = visit(written(results, tmp_path), may_load=tmp_path, viewport={"width": 360, "height": 700})

    def sorted_by(heading: str) -> list[str]:
        table = page.locator("#variants table").filter(has=page.locator(f"button:text-is('{heading}')")).first
        table.locator(f"button:text-is('{heading}')").click()
        return list(table.locator("tbody th").all_inner_texts())

    by_states = [row["title"] for row in sorted(results.variants[1:], key=lambda row: row["states"])]
    assert sorted_by("states") == [*by_states, "Huge"]
    assert sorted_by("states") == [*by_states[::-1], "Huge"]
    assert set(sorted_by("draws")[-2:]) == {"Cut", "Huge"}
    assert sorted_by("variant") == [MARKUP, "Cut", "Flat", "Huge", "Wide"]
    assert sorted_by("of all possible games") == ["Wide", "Flat", MARKUP]  # 10%, 18% and 40%
    sorted_by("states")
    page.goto((tmp_path / "figures/flat/board.png").as_uri())
    page.go_back()
    assert page.locator("#variants table").first.locator("tbody th").all_inner_texts() == [*by_states, "Huge"]

    page.locator("#variant-3 img").first.scroll_into_view_if_needed()
    page.wait_for_function("() => document.querySelector('#variant-3 img').naturalWidth === 7")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_it_opens_with_the_games_and_a_phone_shows_verdicts_and_names_whole(results, tmp_path, visit):
    for file in (tmp_path / file for file in results.files if file.endswith((".png", ".gif"))):
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (7, 7)).save(file)
    page = visit(written(results, tmp_path), may_load=tmp_path, viewport={"width": 390, "height": 844})
    assert page.locator("section").evaluate_all("all => all.slice(0, 2).map(each => each.id)") == ["games", "findings"]
    card = page.locator("#games article", has_text="Flat")
    assert [image.get_attribute("src") for image in card.locator("img").all()] == ["flat/board.png", "flat/balloon.png"]
    assert "draw · 765 states" in card.inner_text() and card.bounding_box()["y"] < 844
    assert card.locator(".button").get_attribute("href") == "flat/explorer.html"
    assert "Because." in page.inner_text("#findings") and page.locator("#findings img").count() == 1
    assert {"Gustafson’s paper", "Chen and Suri’s paper"} < set(page.locator("nav a").all_inner_texts())
    assert page.is_visible("#claim-1 img") and page.is_hidden("#claim-1 p:text('Another.')")
    verdict = page.locator("#claim-1 .verdict").bounding_box()
    assert verdict["x"] + verdict["width"] < 390
    page.evaluate("document.querySelector('#variants .scroller').scrollLeft = 400")
    assert page.locator("#variants tbody th").first.bounding_box()["x"] > 0


def test_an_argument_fits_a_phone_lists_the_lines_and_lies_by_its_picture(results, tmp_path, visit):
    for file in (tmp_path / file for file in results.files if file.endswith((".png", ".gif"))):
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (7, 7)).save(file)
    write_explorer(PlacementGraph(from_keys({"base": "flat"}).game), tmp_path / "figures/flat/explorer.html")
    page = visit(written(results, tmp_path), may_load=tmp_path, viewport={"width": 360, "height": 700})
    argument = page.locator(".argument")
    assert argument.evaluate("each => each.scrollWidth <= each.clientWidth")
    assert "1–5–9" in argument.inner_text()
    box, picture = argument.bounding_box(), page.locator("img[src='flat/strategy.png']").bounding_box()
    assert 0 <= box["y"] - picture["y"] - picture["height"] < 120
    case = argument.locator("p:has-text('X takes 5')").first
    case.locator("a").click()
    page.wait_for_selector(".cell[data-cell='5'][data-mark=X]")


def test_a_term_in_the_claims_is_defined_before_them(results, tmp_path):
    claims = [results.claims[0] | {"claim": "V(k) is best."}]
    assert TERMS["V(k)"] in Parsed(written(dataclasses.replace(results, claims=claims), tmp_path)).text
    assert "V(k) is" not in Parsed(written(results, tmp_path)).text


def test_the_link_back_from_an_explorer_keeps_the_order_and_the_place(results, tmp_path, visit):
    for file in (tmp_path / file for file in results.files if file.endswith((".png", ".gif"))):
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (7, 7)).save(file)
    write_explorer(plygraph.solve("flat").source, tmp_path / "figures/flat/explorer.html", "../index.html")
    page = visit(written(results, tmp_path), may_load=tmp_path, viewport={"width": 900, "height": 600})
    page.locator("#variants button:text-is('states')").click()
    names, link = page.locator("#variants tbody th"), page.locator("[aria-label='Explore Flat']")
    link.scroll_into_view_if_needed()
    page.wait_for_load_state("networkidle")
    link.hover()
    order, top = names.all_inner_texts(), link.bounding_box()["y"]
    link.click()
    page.click("text=All results")
    page.wait_for_url("**/index.html?sort1=*")
    page.wait_for_load_state("networkidle")
    assert names.all_inner_texts() == order and link.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert page.evaluate("scrollY") > 500
