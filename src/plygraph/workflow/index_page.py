"""Writes the index: the front door to a workflow's figures, pages and tables, which it links to where they lie."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from plygraph.analysis.compare import Row
from plygraph.analysis.heuristics.steps import HOW_TO_FOLLOW
from plygraph.explorer.templating import render
from plygraph.figures.kinds import COMPARISONS, FAMILY, KINDS, WORKFLOW_KINDS
from plygraph.papers.claim import TERMS, VERDICTS
from plygraph.papers.contents import FIGURES, NAMES, TITLES
from plygraph.report.heuristic_words import verdict
from plygraph.support import phrases
from plygraph.support.files import package_folder, write_text
from plygraph.support.vocabulary import vocabulary

FAMILY_ROWS = 500  # a sweep may have 100,000 members, and the tables hold them all
_OPEN_CASES = 40  # a longer argument is folded at first
_SHOWN = ("gif", "png", "svg")  # the formats that a page can show, best first
_GRAPH_KINDS = ("balloon", "layered", "countdown", "spring", "opening", "strategy")  # for a variant's card, best first
_WISH = "cell-count-later"  # the claim whose failure leaves Chen and Suri without a rule for their game
_STRATEGIES = "Rules that score the cells: how often their top moves keep the value, and how they fare in play."


@dataclass(frozen=True)
class Results:
    """What a run made. `files` are paths from the folder that holds `figures/` and `data/`."""

    files: Collection[str]
    variants: Sequence[Row]
    families: Mapping[str, tuple[str, Sequence[Row]]] = field(default_factory=dict)  # by name: a title, and rows
    claims: Sequence[Row] = ()
    arguments: Mapping[str, Row] = field(default_factory=dict)  # by name, from `linked_argument`
    heuristics: Mapping[str, Row] = field(default_factory=dict)  # by name


@dataclass(frozen=True)
class Exhibit:
    heading: str
    caption: str
    links: dict[str, str]  # by format

    @property
    def picture(self) -> str | None:
        return next((self.links[suffix] for suffix in _SHOWN if suffix in self.links), None)


class _Addresses:
    """Addresses from `figures/`, for those files alone that the run made."""

    def __init__(self, files: Collection[str]) -> None:
        self.files = {PurePosixPath(file).as_posix() for file in files}

    def to(self, file: str) -> str | None:
        path = file.removeprefix("figures/") if file.startswith("figures/") else f"../{file}"
        return quote(path) if file in self.files else None

    def picture(self, file: str | None) -> str | None:
        """Returns the address of a counterexample's picture. Their folder is one output, so its files are unlisted."""
        return quote(f"papers/{file}") if file else None

    def exhibits(self, folder: str, figures: Sequence[tuple[str, str, str]]) -> list[Exhibit]:
        """Returns an exhibit for each figure that the run made, given each one's stem, heading and caption."""
        found = []
        for stem, heading, caption in figures:
            links = {suffix: self.to(f"figures/{folder}/{stem}.{suffix}") for suffix in (*_SHOWN, "pdf")}
            if made := {suffix: link for suffix, link in links.items() if link}:
                found.append(Exhibit(heading, caption, made))
        return found


def _headed(captions: Mapping[str, str]) -> list[tuple[str, str, str]]:
    return [(stem, stem, caption) for stem, caption in captions.items()]


def _captioned(kinds: Iterable[str]) -> list[tuple[str, str, str]]:
    return _headed({name: KINDS[name].caption for name in kinds})


def _first_picture(links: _Addresses, name: str, kinds: Iterable[str]) -> str | None:
    return next((exhibit.picture for exhibit in links.exhibits(name, _captioned(kinds)) if exhibit.picture), None)


def _paper(paper: str, links: _Addresses, claims: Sequence[Row]) -> dict[str, Any]:
    figures = [(figure.stem, figure.place, figure.caption) for figure in FIGURES if figure.paper == paper]
    return {
        "key": paper,
        "title": TITLES[paper],
        "exhibits": links.exhibits(f"papers/{paper}", figures),
        "name": NAMES[paper],
        "claims": [
            {**claim, "anchor": f"claim-{number}", "picture": links.picture(claim.get("picture"))}
            for number, claim in enumerate(claims, 1)
            if claim["paper"] == paper
        ],
    }


def _lists(safe: Row) -> list[Row]:
    """Returns the lists of steps to show: the safe one, or the best, and then any other that is perfect."""
    perfect = safe["perfect_list"]
    shown = [safe, perfect] if perfect["perfect"] and not safe["perfect"] else [safe]
    return [{**found, "verdict": verdict(found)} for found in shown]


def write_index(results: Results, path: str | os.PathLike[str]) -> None:
    links = _Addresses(results.files)
    heuristics = {name: _lists(found) for name, found in results.heuristics.items()}
    variants = [
        {
            **row,
            "anchor": f"variant-{number}",
            "argument": results.arguments.get(row["name"]),
            "heuristics": heuristics.get(row["name"]),
            "write_up": links.to(f"figures/{row['name']}/argument.md"),
            "explorer": links.to(f"figures/{row['name']}/explorer.html"),
            "exhibits": links.exhibits(row["name"], _captioned(WORKFLOW_KINDS)),
            "board_picture": results.arguments.get(row["name"], {}).get("start")
            or _first_picture(links, row["name"], ["board"]),
            "graph_picture": _first_picture(links, row["name"], _GRAPH_KINDS),
        }
        for number, row in enumerate(results.variants, 1)
    ]
    families = [
        {"title": title, "rows": rows, "exhibits": links.exhibits(name, _headed({"family": FAMILY}))}
        for name, (title, rows) in results.families.items()
    ]
    papers = [_paper(paper, links, results.claims) for paper in TITLES]
    page = render(
        "index.html",
        [package_folder("workflow/web")],
        variants=variants,
        families=families,
        family_rows=FAMILY_ROWS,
        open_cases=_OPEN_CASES,
        comparisons=links.exhibits("compare", _headed({**COMPARISONS, "strategies": _STRATEGIES})),
        papers=[paper for paper in papers if paper["exhibits"] or paper["claims"]],
        findings=[
            {**claim, "paper_name": paper["name"]}
            for kind in ("fails", "differs")
            for paper in papers
            for claim in paper["claims"]
            if claim["verdict"] == kind
        ],
        verdicts=VERDICTS,
        terms={term: meaning for term, meaning in TERMS.items() if any(term in row["claim"] for row in results.claims)},
        answers={_WISH: heuristics["hyperbolic"]}
        if "hyperbolic" in heuristics and heuristics["hyperbolic"][-1]["safe"]
        else {},
        how_to_follow=HOW_TO_FOLLOW,
        ledger=links.to("figures/papers/claims.md"),
        tables={file: links.to(file) for file in sorted(links.files) if str(PurePosixPath(file).parent) == "data"},
        phrases=phrases,
        vocabulary=vocabulary,
    )
    write_text(path, page)
