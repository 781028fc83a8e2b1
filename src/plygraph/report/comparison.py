"""A comparison as text for a terminal, or as a file.

A reader gets the columns in `_RESULTS`, whether in a terminal, in Markdown or in LaTeX. A program gets every column.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from plygraph.analysis.compare import (
    MEASURES,
    NO_LINES,
    SHOWN_MEASURES,
    Row,
    comparison_table,
    measures_in,
    swept_columns,
    symmetry_kinds,
    why_unsolved,
)
from plygraph.analysis.value_grids import ValueGrid, sweep_grid
from plygraph.report.terminal import table
from plygraph.support import phrases
from plygraph.support.errors import VariantError
from plygraph.support.files import write_csv, write_parquet, write_text
from plygraph.support.markup import latex, markdown
from plygraph.support.vocabulary import vocabulary

_MOST_NAMED = 3  # of the games that a note of one error names
_COLUMNS_NOTE = (
    "Plies are the length of a game of perfect play, and good openings the first moves that keep the value. "
    "The three shares are of games of random play."
)
_ALIKE_NOTE = (
    "Of the {} rows, only {} listed: a symmetry of the board carries each of the others to the one that it is like.\n"
    "--out and --json give them all. A .csv or .parquet file and the JSON have that one's name under same_as."
)
_PROOF_NOTES = {  # by whether the proof was checked
    True: "* By proof, which has been checked. The game is too large to enumerate, so it has no counts.",
    False: "† By a search that was not checked, as its proof is too large for the time allowed. To check it, use "
    "'plygraph prove --out' and 'plygraph check'.",
}


class _Style(NamedTuple):
    """The words in which a terminal and a document differ."""

    unknown: str
    unsettled: str  # for a game whose search ran out of time
    by_proof: dict[bool | None, str]  # what follows a value, by the row's `checked`


_TERMINAL = _Style("-", "error", {True: " *", False: " †", None: ""})
_DOCUMENT = _Style("–", "not settled", {True: " (by proof)", False: " (by search, not checked)", None: ""})


def _value(row: Row, style: _Style) -> str:
    if row["error"]:
        return style.unsettled if row["method"] else why_unsolved(row)
    if not row["value"]:
        return "cut off"
    return vocabulary(row.get("puzzle")).values[row["value"]] + style.by_proof[row["checked"]]


def _number(key: str, row: Row, style: _Style) -> str:
    return phrases.measure_text(row.get(key), style.unknown)


def _share(key: str, row: Row, style: _Style) -> str:
    return style.unknown if row.get(key) is None else phrases.percent(row[key])


def _good_openings(row: Row, style: _Style) -> str:
    good = row.get("good_openings")
    if good is None:
        return style.unknown
    if not good:
        return "none"
    return "all" if len(good) == row["openings"] else ", ".join(good)


def _symmetry(row: Row, style: _Style) -> str:
    if row["symmetry_order"]:
        return f"{row['symmetry']} ({row['symmetry_order']:,})"
    return row["symmetry"] or style.unknown


def _swept_value(key: str, row: Row, style: _Style) -> str:
    if isinstance(row.get(key), bool):
        return "yes" if row[key] else "no"
    return _number(key, row, style).replace("+", ", ")


def _title(row: Row, _: _Style) -> str:
    """Returns the game's title. A member takes its family's, as its own values have columns."""
    return str(row["family"].title if "family" in row else row["title"])


class _Column(NamedTuple):
    key: str
    text: Callable[[Row, _Style], str]
    heading: str | None  # in a document; None leaves it out of one
    terminal_heading: tuple[str, str] | None = None  # on two lines; None leaves it out of a terminal
    alignment: Literal["left", "right", "paragraph", "narrow"] = "right"


_RESULTS = (
    _Column("value", _value, "perfect play", ("perfect", "play"), "left"),
    _Column("plies_to_end", partial(_number, "plies_to_end"), "plies", ("", "plies")),
    _Column("good_openings", _good_openings, "good openings", None, "paragraph"),
    _Column("p_x", partial(_share, "p_x"), "X wins", ("random", "X wins")),
    _Column("p_o", partial(_share, "p_o"), "O wins", ("play", "O wins")),
    _Column("p_draw", partial(_share, "p_draw"), "draws", ("", "draws")),
    _Column("positions", partial(_number, "positions"), "positions", ("", "positions")),
    _Column("states", partial(_number, "states"), "states", ("", "states")),
    _Column("symmetry", _symmetry, None, ("", "symmetry"), "left"),
)


_PUZZLE_HEADINGS: dict[str, dict[str, Any]] = {
    "p_x": {"heading": "solved", "terminal_heading": ("random", "solved")},
    "p_o": {"heading": "lost", "terminal_heading": ("play", "lost")},
    "p_draw": {"heading": "neither", "terminal_heading": ("", "neither")},
}


def _further(key: str, row: Row, style: _Style) -> str:
    return style.unknown if row.get(key) is None else phrases.further_text(key, row[key])


def _results(rows: Sequence[Row]) -> list[_Column]:
    """Returns the columns of results, with the nim-value and the score after the value if any row has them."""
    further = [
        _Column(key, partial(_further, key), heading, ("", heading))
        for key, heading in phrases.FURTHER_HEADINGS.items()
        if any(row.get(key) is not None for row in rows)
    ]
    renamed = _PUZZLE_HEADINGS if all(row.get("puzzle") for row in rows) else {}
    usual = [column._replace(**renamed.get(column.key, {})) for column in _RESULTS]
    return [usual[0], *further, *usual[1:]]


def _game_notes(rows: Sequence[Row], called_by: str) -> list[str]:
    """Returns notes on the games that were only sampled, and on each error. `called_by` is "name" or "title"."""
    notes = []
    if sampled := [row[called_by] for row in rows if phrases.is_sampled(row)]:
        notes.append(f"{phrases.listed(sampled)}: the symmetry, or the positions' own ==, was only sampled.")
    games_by_error: dict[str, list[str]] = {}
    for row in rows:
        if row["error"] and row["error"] != NO_LINES:
            games_by_error.setdefault(row["error"].removeprefix(f"{row['name']}: "), []).append(row[called_by])
    for error, games in games_by_error.items():
        named = games if len(games) <= _MOST_NAMED else [*games[:2], f"{len(games) - 2:,} others"]
        notes.append(f"{phrases.listed(named)}: {error}")
    return notes


def _shown_measures(rows: Sequence[Row]) -> list[str]:
    """Returns the measures that were asked for or, if that was all of them, those that mean most to a reader."""
    asked = measures_in(rows)
    if set(asked) >= MEASURES.keys():
        return [*SHOWN_MEASURES, *(key for key in asked if key not in MEASURES)]
    return asked


# In a terminal


def _results_text(rows: Sequence[Row], alike: Counter[str]) -> str:
    """Returns the main table. `alike` has, by name, how many members that are left out are like each one."""
    columns = [column for column in _results(rows) if column.terminal_heading]
    if any(row.get("dead_cells") and row["line_count"] for row in rows):
        columns.append(_Column("dead_cells", partial(_number, "dead_cells"), None, ("dead", "cells")))
    if alike:
        columns.append(_Column("same_as", lambda row, _: f"{alike[row['name']]:,}", None, ("others", "like it")))
    headings = [("", "name"), *(column.terminal_heading for column in columns if column.terminal_heading)]
    lines: list[Sequence[str]] = list(zip(*headings, strict=True))
    for row in rows:
        if row["error"]:
            cells = [_value(row, _TERMINAL), *("" for _ in columns[1:])]
            cells[-1] = columns[-1].text(row, _TERMINAL) if alike else ""
        else:
            cells = [column.text(row, _TERMINAL) for column in columns]
        lines.append([row["name"], *cells])
    return table(lines, "<" + "".join("<" if column.alignment == "left" else ">" for column in columns))


def _measures_text(rows: Sequence[Row], asked: Sequence[str]) -> str:
    """Returns a table of any measures, and of the columns that were asked for unless they are shown anyway."""
    shown = ["name", *(column.key for column in _results(rows) if column.terminal_heading)]
    keys = [key for key in dict.fromkeys([*_shown_measures(rows), *asked]) if key not in shown]
    if not keys:
        return ""
    lines = [[row["name"], *(_number(key, row, _TERMINAL) for key in keys)] for row in rows]
    return table([["name", *keys], *lines], "<" + ">" * len(keys))


def _grid_text(grid: ValueGrid) -> str:
    words = {place: entry.word for place, entry in grid.entries.items()}
    rows = [[row, *(words.get((row, column), "") for column in grid.columns)] for row in grid.rows]
    return table([[f"{grid.down} \\ {grid.across}", *grid.columns], *rows], "<" * (1 + len(grid.columns)))


def comparison_text(rows: Sequence[Row], named: Sequence[str] = (), sorted_by: Sequence[str] = ()) -> str:
    """Returns the results, any measures, the notes and, unless the rows are sorted, each family's grid of values.

    Of members that a symmetry carries to each other, only the first is listed. `named` are further columns to show.
    """
    checks = {row["checked"] for row in rows if not row["error"]}
    notes = [note for checked, note in _PROOF_NOTES.items() if checked in checks] + _game_notes(rows, "name")
    distinct = [row for row in rows if not row["same_as"]]
    alike = Counter(row["same_as"] for row in rows if row["same_as"])
    if alike:
        notes.append(_ALIKE_NOTE.format(f"{len(rows):,}", "1 is" if len(distinct) == 1 else f"{len(distinct):,} are"))
    parts = [_results_text(distinct, alike), _measures_text(distinct, [*named, *sorted_by]), "\n".join(notes)]
    if not sorted_by:
        for _, members in itertools.groupby(rows, lambda row: row.get("family")):
            if grid := sweep_grid(list(members)):
                parts.append(_grid_text(grid))
    return "\n\n".join(filter(None, parts))


# In a document


def _document_tables(rows: Sequence[Row]) -> list[list[_Column]]:
    """Returns the columns of the results and then of any measures, as one table would be too wide for a page."""
    names = [_Column("title", _title, "game", alignment="left")]
    for key, swept in swept_columns(rows).items():
        names.append(_Column(key, partial(_swept_value, key), swept.replace("_", " "), alignment="left"))
    tables = [names + [column for column in _results(rows) if column.heading]]
    if shown := _shown_measures(rows):
        headings = {key: SHOWN_MEASURES.get(key, key.replace("_", " ")) for key in ("imbalance", *shown)}
        measures = [_Column(key, partial(_number, key), headings[key], alignment="narrow") for key in headings]
        tables.append(names + measures)
    return tables


def _document_cells(columns: Sequence[_Column], rows: Sequence[Row], escape: Callable[[str], str]) -> list[list[str]]:
    """Returns the headings, and then the cells of each row."""
    headings = [escape(column.heading or "") for column in columns]
    return [headings, *([escape(column.text(row, _DOCUMENT)) for column in columns] for row in rows)]


def _document_notes(rows: Sequence[Row]) -> list[str]:
    note = _COLUMNS_NOTE
    if kinds := [phrases.symmetry_kind(kind) for kind in symmetry_kinds(rows)]:
        note += f" States are counted under {phrases.listed(kinds, 'or')}."
    return [note, *_game_notes(rows, "title")]


def _write_markdown(path: Path, rows: Sequence[Row]) -> None:
    rules = {"left": "---", "paragraph": "---", "right": "---:", "narrow": "---:"}
    tables = []
    for columns in _document_tables(rows):
        headings, *body = _document_cells(columns, rows, markdown)
        rule = [rules[column.alignment] for column in columns]
        tables.append("\n".join(f"| {' | '.join(cells)} |" for cells in (headings, rule, *body)))
    write_text(path, "\n\n".join([*tables, *map(markdown, _document_notes(rows))]) + "\n")


def _write_latex(path: Path, rows: Sequence[Row]) -> None:
    """Writes a `tabular` or two to \\input, which need no package."""
    formats = {"left": "l", "right": "r", "paragraph": "p{7em}", "narrow": "p{4em}"}
    tables = []
    for columns in _document_tables(rows):
        head, *body = (" & ".join(cells) + r" \\" for cells in _document_cells(columns, rows, latex))
        begin = r"\begin{tabular}{" + "".join(formats[column.alignment] for column in columns) + "}"
        tables.append("\n".join([begin, r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}", ""]))
    notes = [f"% {' '.join(latex(note).split())}\n" for note in _document_notes(rows)]
    write_text(path, "".join(notes) + "\n\\medskip\n".join(tables))


_WRITERS: dict[str, Callable[[Path, Sequence[Row]], None]] = {
    ".csv": lambda path, rows: write_csv(path, comparison_table(rows)),
    ".parquet": lambda path, rows: write_parquet(path, comparison_table(rows)),
    ".md": _write_markdown,
    ".tex": _write_latex,
}


def check_format(path: Path, others: Sequence[str] = ()) -> None:
    """Raises VariantError unless a table can be written so. The message also offers the `others`."""
    if path.suffix.lower() not in _WRITERS:
        raise VariantError(f"{path}: can't tell the format. End the name with {', '.join([*_WRITERS, *others])}.")


def write_comparison(rows: Sequence[Row], path: Path) -> None:
    """Writes the rows in the format that the file's name ends with."""
    check_format(path)
    _WRITERS[path.suffix.lower()](path, rows)
