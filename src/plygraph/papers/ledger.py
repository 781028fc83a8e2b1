"""The ledger of claims: as a table, as a page to read, and as pictures of its counterexamples."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from plygraph.analysis.compare import typed
from plygraph.figure import drawing
from plygraph.figure.settings import FigureSettings
from plygraph.papers import claims_boards, claims_gustafson, claims_scores, claims_theorems
from plygraph.papers.claim import TERMS, VERDICTS, Reading, Statement
from plygraph.papers.contents import TITLES, embedded
from plygraph.papers.gallery import page_wide
from plygraph.papers.graphs import Graphs
from plygraph.papers.panels import draw_examples
from plygraph.runtime.files import write_parquet, write_text

if TYPE_CHECKING:
    import pandas as pd

Ledger = dict[str, list[Statement]]  # by paper

PICTURES = "counterexamples"
_TYPES = {
    "paper": tuple(TITLES),
    **dict.fromkeys(("claim", "stated", "computed"), "str"),
    "verdict": tuple(VERDICTS),
    **dict.fromkeys(("evidence", "key", "place", "picture", "why", "basis", "readings"), "str"),
}


def check(graphs: Graphs) -> Ledger:
    sections = claims_boards, claims_theorems, claims_scores
    return {
        "gustafson": list(claims_gustafson.claims(graphs)),
        "chen-suri": [claim for section in sections for claim in section.claims(graphs)],
    }


def _pictures(claim: Statement, formats: Sequence[str]) -> list[str]:
    return [f"{PICTURES}/{claim.key}.{suffix}" for suffix in formats if claim.counterexamples]


def _sentence(reading: Reading) -> str:
    words = reading.words[0].upper() + reading.words[1:]
    agreement = " This agrees with the paper." if reading.agrees else ""
    return f"{words}: {reading.result}.{agreement}"


def _captions(claim: Statement) -> str:
    return " ".join(example.caption.replace("\n", " ") for example in claim.counterexamples)


def _why(claim: Statement) -> str:
    """In a sentence or two, why a claim is not true as stated."""
    if claim.counterexamples:
        caption = claim.counterexamples[0].caption.replace("\n", " ").removeprefix("As written: ")
        return caption[0].upper() + caption[1:]
    agreeing = next((reading for reading in claim.readings if reading.agrees), None)
    if claim.verdict != "differs" or agreeing is None:
        return ""
    return f"The paper's figure comes out by counting {agreeing.words}: {agreeing.result}. {claim.cause}".strip()


def table(ledger: Ledger, formats: Sequence[str]) -> "pd.DataFrame":
    rows = [
        {
            **{key: getattr(claim, key) for key in ("claim", "stated", "computed", "verdict", "key", "place")},
            "paper": paper,
            "evidence": " ".join([claim.evidence, *map(_sentence, claim.readings), _captions(claim)]).strip(),
            "why": _why(claim),
            "basis": claim.evidence,
            "readings": "\n".join(map(_sentence, claim.readings)),
            "picture": next(iter(_pictures(claim, formats)), None),
        }
        for paper, claims in ledger.items()
        for claim in claims
    ]
    return typed(rows, _TYPES)


def _details(claim: Statement, formats: Sequence[str]) -> list[str]:
    parts = [
        f"### {claim.key}",
        f"**{claim.verdict.capitalize()}.** {claim.claim} (Place in the paper: {claim.place}.)",
        f"Stated: {claim.stated}. Computed: {claim.computed}.",
        claim.evidence,
        "\n".join(f"- {_sentence(reading)}" for reading in claim.readings),
    ]
    if claim.counterexamples:
        parts.append("A smallest counterexample comes first. " if len(claim.counterexamples) > 1 else "")
        parts[-1] += _captions(claim)
        parts.append(embedded("Counterexample", _pictures(claim, formats)))
    return [part for part in parts if part]


def page(ledger: Ledger, formats: Sequence[str]) -> str:
    counts = Counter(claim.verdict for claims in ledger.values() for claim in claims)
    parts = [
        "# The papers' claims, checked",
        "Each claim is in our words, and each verdict is computed from the solved graphs. Where a result rests on "
        "our reading of a paper, the entry says so and shows the other readings.",
        *(f"{term} is {meaning}" for term, meaning in TERMS.items()),
        "| verdict | meaning | claims |\n| --- | --- | --- |\n"
        + "\n".join(f"| {verdict} | {meaning} | {counts[verdict]} |" for verdict, meaning in VERDICTS.items()),
    ]
    for paper, claims in ledger.items():
        rows = (
            f"| [{c.key}](#{c.key}) | {c.claim} | {c.stated} | {c.computed} | "
            + (f"{c.verdict} |" if c.verdict == "holds" else f"**{c.verdict}** |")
            for c in claims
        )
        head = "| entry | claim | stated | computed | verdict |\n| --- | --- | --- | --- | --- |\n"
        parts += [f"## {TITLES[paper]}", head + "\n".join(rows)]
        parts += [part for claim in claims for part in _details(claim, formats)]
    return "\n\n".join(parts) + "\n"


def write(ledger: Ledger, parquet: Path, markdown: Path, formats: Sequence[str], settings: FigureSettings) -> None:
    """The pictures go into a folder beside the page."""
    (markdown.parent / PICTURES).mkdir(parents=True, exist_ok=True)
    for claim in (claim for claims in ledger.values() for claim in claims if claim.counterexamples):
        sheet, examples = page_wide(settings).page("Counterexample"), claim.counterexamples
        draw_examples(sheet, f"The claim: {claim.claim}", examples, min(len(examples), 3))
        for file in _pictures(claim, formats):
            drawing.save(sheet.figure, markdown.parent / file, settings.dpi)
    write_parquet(parquet, table(ledger, formats))
    write_text(markdown, page(ledger, formats))
