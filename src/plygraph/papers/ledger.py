"""The ledger of claims: as a table, as a page to read, and as pictures of its counterexamples."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from plygraph.analysis.compare import typed
from plygraph.figures import drawing
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.settings import FigureSettings
from plygraph.papers import claims_boards, claims_gustafson, claims_scores, claims_theorems
from plygraph.papers.claim import TERMS, VERDICTS, Reading, Statement
from plygraph.papers.contents import TITLES, embedded
from plygraph.papers.gallery import page_wide
from plygraph.papers.graphs import Graphs
from plygraph.papers.panels import draw_examples
from plygraph.support.files import write_parquet, write_text

if TYPE_CHECKING:
    import pandas as pd

Ledger = dict[str, list[Statement]]  # by paper

PICTURES = "counterexamples"  # their folder, beside the page
_EXAMPLES_IN_A_ROW = 3
_TYPES = {
    "paper": tuple(TITLES),
    **dict.fromkeys(("claim", "stated", "computed"), "str"),
    "verdict": tuple(VERDICTS),
    **dict.fromkeys(("evidence", "key", "place", "picture", "why", "basis", "readings"), "str"),
}


def check(graphs: Graphs) -> Ledger:
    """Returns every claim of both papers, with what was computed about it."""
    sections = claims_boards, claims_theorems, claims_scores
    return {
        "gustafson": list(claims_gustafson.claims(graphs)),
        "chen-suri": [claim for section in sections for claim in section.claims(graphs)],
    }


def _pictures(claim: Statement, formats: Sequence[str]) -> list[str]:
    """Returns the files that picture a claim's counterexamples, if it has any."""
    if not claim.counterexamples:
        return []
    return [f"{PICTURES}/{claim.key}.{suffix}" for suffix in formats]


def _sentence(reading: Reading) -> str:
    """Returns a reading and its result as a sentence."""
    words = reading.words[0].upper() + reading.words[1:]
    agreement = " This agrees with the paper." if reading.agrees else ""
    return f"{words}: {reading.result}.{agreement}"


def _captions(claim: Statement) -> str:
    """Returns the captions of a claim's counterexamples, on one line."""
    return " ".join(example.caption.replace("\n", " ") for example in claim.counterexamples)


def _why(claim: Statement) -> str:
    """Returns a sentence or two on why a claim is not true as stated, or nothing if it is."""
    if claim.counterexamples:
        smallest = claim.counterexamples[0]
        text = smallest.in_brief or smallest.caption.replace("\n", " ")
        return text[0].upper() + text[1:]
    agreeing = next((reading for reading in claim.readings if reading.agrees), None)
    if claim.verdict != "differs" or agreeing is None:
        return ""
    return f"The paper's figure comes out by counting {agreeing.words}: {agreeing.result}. {claim.cause}".strip()


def table(ledger: Ledger, formats: Sequence[str]) -> "pd.DataFrame":
    """Returns the ledger as a table, with a row for each claim."""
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
    """Returns the paragraphs of a claim's own section of the page."""
    parts = [
        f"### {claim.key}",
        f"**{claim.verdict.capitalize()}.** {claim.claim} (Place in the paper: {claim.place}.)",
        f"Stated: {claim.stated}. Computed: {claim.computed}.",
        claim.evidence,
        "\n".join(f"- {_sentence(reading)}" for reading in claim.readings),
    ]
    if claim.counterexamples:
        preface = "A smallest counterexample comes first. " if len(claim.counterexamples) > 1 else ""
        parts.append(preface + _captions(claim))
        parts.append(embedded("Counterexample", _pictures(claim, formats)))
    return [part for part in parts if part]


def _table_row(claim: Statement) -> str:
    """Returns a claim's row of the page's table, in which any verdict but "holds" is bold."""
    verdict = claim.verdict if claim.verdict == "holds" else f"**{claim.verdict}**"
    return f"| [{claim.key}](#{claim.key}) | {claim.claim} | {claim.stated} | {claim.computed} | {verdict} |"


def page(ledger: Ledger, formats: Sequence[str]) -> str:
    """Returns the ledger as a page of Markdown."""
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
        rows = map(_table_row, claims)
        head = "| entry | claim | stated | computed | verdict |\n| --- | --- | --- | --- | --- |\n"
        parts += [f"## {TITLES[paper]}", head + "\n".join(rows)]
        parts += [part for claim in claims for part in _details(claim, formats)]
    return "\n\n".join(parts) + "\n"


@plain()
def write(ledger: Ledger, parquet: Path, markdown: Path, formats: Sequence[str], settings: FigureSettings) -> None:
    """Writes the table and the page, and the pictures of the counterexamples into a folder beside the page."""
    (markdown.parent / PICTURES).mkdir(parents=True, exist_ok=True)
    for claim in (claim for claims in ledger.values() for claim in claims if claim.counterexamples):
        sheet, examples = page_wide(settings).page("Counterexample"), claim.counterexamples
        draw_examples(sheet, f"The claim: {claim.claim}", examples, min(len(examples), _EXAMPLES_IN_A_ROW))
        for file in _pictures(claim, formats):
            drawing.save(sheet.figure, markdown.parent / file, settings.dpi)
    write_parquet(parquet, table(ledger, formats))
    write_text(markdown, page(ledger, formats))
