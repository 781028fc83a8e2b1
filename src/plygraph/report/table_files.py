"""A comparison as a file: every column for a program, or the main ones for a reader."""

from collections.abc import Callable, Sequence
from pathlib import Path

from plygraph.analysis.compare import SHOWN_MEASURES, Row, comparison_table, error_notes, sampling_notes, why_unsolved
from plygraph.game.outcomes import SIDES
from plygraph.runtime.files import write_csv, write_parquet, write_text
from plygraph.text import phrases
from plygraph.text.errors import VariantError
from plygraph.text.markup import latex, markdown
from plygraph.text.phrases import measure_text
from plygraph.text.vocabulary import vocabulary

_HEADINGS = {"perfect play": "l", "plies": "r", "good openings": "p", "X wins": "r", "O wins": "r", "draws": "r"}
_HEADINGS |= {"positions": "r", "states": "r"}
_NOTE = (
    "Plies are the length of a game of perfect play, and good openings the first moves that keep the value. "
    "The three shares are of games of random play."
)


def _cells(row: Row) -> list[str]:
    def number(key: str) -> str:
        return "–" if row.get(key) is None else f"{row[key]:,}"

    if row.get("value"):
        value = (
            vocabulary(row.get("puzzle")).values[row["value"]]
            + {True: " (by proof)", False: " (by search, not checked)", None: ""}[row["checked"]]
        )
    else:
        value = "cut off" if not row["error"] else "not settled" if row["method"] else why_unsolved(row)
    good = row.get("good_openings")
    chances = ["–" if row.get(f"p_{side}") is None else phrases.percent(row[f"p_{side}"]) for side in SIDES]
    openings = "–" if good is None else "all" if good and len(good) == row["openings"] else ", ".join(good) or "none"
    return [value, number("plies_to_end"), openings, *chances, number("positions"), number("states")]


def _title(row: Row) -> str:
    """A member has its family's, as its own values have columns."""
    swept = next((key.removeprefix("sweep_") for key in row if key.startswith("sweep_")), None)
    return str(row["title"].rpartition(f" ({swept}=")[0] or row["title"] if swept else row["title"])


def _swept(value: object) -> str:
    return measure_text(value, "–").replace("+", ", ") if not isinstance(value, bool) else "yes" if value else "no"


def _tables(rows: Sequence[Row]) -> list[tuple[list[list[str]], str]]:
    """The results and then any measures, as one table would be too wide for a page.

    Each has its headings and rows, and how each column is set: to the left, to the right, as a paragraph, or narrow.
    """
    swept = list(dict.fromkeys(key for row in rows for key in row if key.startswith("sweep_")))
    names = [
        ["game", *(key.removeprefix("sweep_").replace("_", " ") for key in swept)],
        *([_title(row), *(_swept(row.get(key)) for key in swept)] for row in rows),
    ]
    parts = [([list(_HEADINGS), *map(_cells, rows)], "".join(_HEADINGS.values()))]
    if any("tree_hash" in row for row in rows):
        measures = {"imbalance": "imbalance", **SHOWN_MEASURES}
        body = ([measure_text(row.get(key), "–") for key in measures] for row in rows)
        parts.append(([list(measures.values()), *body], "n" * len(measures)))
    return [
        ([name + row for name, row in zip(names, cells, strict=True)], "l" * len(names[0]) + sides)
        for cells, sides in parts
    ]


def _notes(rows: Sequence[Row]) -> list[str]:
    kinds = sorted({row["symmetry"] for row in rows if row.get("symmetry")})
    reduced = (
        f" States are counted under {phrases.listed([phrases.symmetry_kind(kind) for kind in kinds], 'or')}."
        if kinds
        else ""
    )
    return [_NOTE + reduced, *sampling_notes(rows, "title"), *error_notes(rows, "title")]


def _markdown(path: Path, rows: Sequence[Row]) -> None:
    tables = []
    for (headings, *body), sides in _tables(rows):
        rule = ["---:" if side in "rn" else "---" for side in sides]
        lines = (headings, rule, *([*map(markdown, row)] for row in body))
        tables.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
    write_text(path, "\n\n".join([*tables, *map(markdown, _notes(rows))]) + "\n")


def _latex(path: Path, rows: Sequence[Row]) -> None:
    """A `tabular` or two to \\input, which need no package."""
    tables = []
    for cells, sides in _tables(rows):
        head, *body = (" & ".join(map(latex, row)) + r" \\" for row in cells)
        columns = sides.replace("p", "p{7em}").replace("n", "p{4em}")
        tables.append("\n".join([rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline"]))
    notes = [f"% {' '.join(latex(note).split())}\n" for note in _notes(rows)]
    write_text(path, "".join(notes) + "\n\\medskip\n".join(f"{table}\n\\end{{tabular}}\n" for table in tables))


_WRITERS: dict[str, Callable[[Path, Sequence[Row]], None]] = {
    ".csv": lambda path, rows: write_csv(path, comparison_table(rows)),
    ".parquet": lambda path, rows: write_parquet(path, comparison_table(rows)),
    ".md": _markdown,
    ".tex": _latex,
}


def writer_for(path: Path) -> Callable[[Path, Sequence[Row]], None]:
    if path.suffix.lower() not in _WRITERS:
        raise VariantError(f"{path}: can't tell the format. End the name with {', '.join(_WRITERS)}.")
    return _WRITERS[path.suffix.lower()]
