"""A comparison as a file: every column for a program, or the main ones for a reader."""

from collections.abc import Callable, Sequence
from pathlib import Path

from plygraph.analysis.compare import Row, comparison_table
from plygraph.game.outcomes import SIDES
from plygraph.runtime.files import write_csv, write_parquet, write_text
from plygraph.text import phrases
from plygraph.text.errors import VariantError
from plygraph.text.markup import latex, markdown

_HEADINGS = ("game", "perfect play", "plies", "good openings", "X wins", "O wins", "draws", "positions", "states")
_ALIGN = "llrlrrrrr"
_NOTE = (
    "Plies are the length of a game of perfect play, and good openings the first moves that keep the value. "
    "The three shares are of games of random play."
)


def _cells(row: Row) -> list[str]:
    def number(key: str) -> str:
        return "–" if row.get(key) is None else f"{row[key]:,}"

    if row.get("value"):
        value = (
            phrases.result(row["value"], row.get("puzzle", False))
            + {True: " (by proof)", False: " (by search, not checked)", None: ""}[row["checked"]]
        )
    else:
        value = "cut off" if not row["error"] else "not settled" if row["method"] else "error"
    good = row.get("good_openings")
    chances = ["–" if row.get(f"p_{side}") is None else phrases.percent(row[f"p_{side}"]) for side in SIDES]
    openings = "–" if good is None else ", ".join(good) or "none"
    return [row["name"], value, number("plies_to_end"), openings, *chances, number("positions"), number("states")]


def _notes(rows: Sequence[Row]) -> list[str]:
    kinds = sorted({row["symmetry"] for row in rows if row.get("symmetry")})
    reduced = (
        f" States are counted under {phrases.listed([phrases.symmetry_kind(kind) for kind in kinds], 'or')}."
        if kinds
        else ""
    )
    return [_NOTE + reduced, *(f"{row['name']}: {row['error']}" for row in rows if row["error"])]


def _markdown(path: Path, rows: Sequence[Row]) -> None:
    rule = ["---:" if side == "r" else "---" for side in _ALIGN]
    lines = [
        f"| {' | '.join(cells)} |" for cells in (_HEADINGS, rule, *([*map(markdown, _cells(row))] for row in rows))
    ]
    write_text(path, "\n\n".join(["\n".join(lines), *map(markdown, _notes(rows))]) + "\n")


def _latex(path: Path, rows: Sequence[Row]) -> None:
    """A `tabular` to \\input, which needs no package."""
    head, *body = (" & ".join(map(latex, cells)) + r" \\" for cells in (_HEADINGS, *map(_cells, rows)))
    columns = rf"{_ALIGN[:3]}p{{7em}}{_ALIGN[4:]}"
    notes = [f"% {' '.join(latex(note).split())}" for note in _notes(rows)]
    lines = [*notes, rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}"]
    write_text(path, "\n".join(lines) + "\n")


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
