"""The statistics stage: each variant's rows as a JSON file, and then the tables of all of them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from plygraph.analysis import compare
from plygraph.analysis.compare import Row
from plygraph.api.comparing import family_of, members_of, rows_of
from plygraph.api.proving import recorded_attempt
from plygraph.api.references import open_reference
from plygraph.games.board_game import PlacingRules
from plygraph.graphs.view import view_of
from plygraph.papers.surveys import SURVEYS, table_row
from plygraph.support.files import write_csv, write_json, write_parquet
from plygraph.support.markup import printable


def measure(folder: Path, out: Path) -> None:
    """Writes the row of a built graph, with its measures, and a row for each of its plies."""
    from plygraph.analysis import measures
    from plygraph.graphs.stored import StoredGraph

    view = view_of(StoredGraph(folder))
    plies = measures.by_ply(view)
    row = compare.row_of(view.source) | measures.measured(view.source, compare.MEASURES, plies)
    write_json(out, {"stats": [row], "plies": [{"name": view.source.name, **ply} for ply in plies]})


def measure_proof(game: PlacingRules, folder: Path, seconds: float, out: Path) -> None:
    """Writes the row of a variant that is too large to enumerate. It has a value only if its proof passes its check."""
    attempt = recorded_attempt(game, folder, check=True)
    write_json(out, {"stats": [compare.proved_row(attempt, seconds)], "plies": []})


def solve_batch(file: Path, batch: int, batches: int, options: compare.Options, out: Path) -> None:
    """Writes the rows of one batch of a sweep's members."""
    family = family_of(open_reference(file))
    assert family is not None
    members = members_of(replace(family, name=printable(file.stem)))
    size = len(members.every)
    chosen = members._replace(wanted=range(size * batch // batches, size * (batch + 1) // batches))
    rows = [compare.public(row) for row in rows_of([chosen], options)]
    for row in rows:
        if row["method"] == "enumeration":
            row["cycle_rank"] = row["edges"] - row["states"] + 1
    write_json(out, {"stats": rows, "plies": []})


def prove_batch(name: str, batch: int, batches: int, seconds: float, out: Path) -> None:
    """Writes the rows of one batch of a survey's boards. The hard ones come last, so they are dealt out in turn."""
    survey = SURVEYS[name]
    boards = dict(list(enumerate(survey.boards()))[batch::batches])
    compared = rows_of([board.source() for board in boards.values()], survey.options(seconds))
    write_json(out, {"stats": list(map(table_row, boards.values(), compared)), "numbers": list(boards)})


def read_rows(files: Iterable[str], table: str = "stats") -> list[Any]:
    return [row for file in files for row in json.loads(Path(file).read_bytes())[table]]


def survey_rows(files: Sequence[str]) -> list[Row]:
    """Returns the rows of a survey's batches, in the order of its boards."""
    numbered = dict(zip(read_rows(files, "numbers"), read_rows(files), strict=True))
    return [numbered[number] for number in sorted(numbered)]


def tabulate_survey(files: Sequence[str], stats: str, csv: str) -> None:
    import pandas as pd

    table = pd.DataFrame(survey_rows(files)).astype({"plies_to_end": "Int64", "cases": "Int64"})
    write_parquet(stats, table)
    write_csv(csv, table)


def tabulate(files: Sequence[str], stats: str, csv: str, plies: str | None = None) -> None:
    rows = read_rows(files)
    if plies:
        write_parquet(plies, compare.typed(read_rows(files, "plies"), compare.PLIES))
    compare.warn_of_mixed_symmetry(rows)
    table = compare.comparison_table(rows, compare.MEASURES)
    write_parquet(stats, table)
    write_csv(csv, table)
