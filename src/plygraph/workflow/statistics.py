"""The statistics stage: each variant's rows as a JSON file, and then the tables of all of them."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from plygraph.analysis import compare
from plygraph.analysis.compare import Row
from plygraph.runtime.files import write_csv, write_json, write_parquet
from plygraph.tables.view import view_of
from plygraph.variant.definition import from_file


def measure(folder: Path, out: Path) -> None:
    from plygraph.analysis import measures
    from plygraph.tables.stored import Stored

    view = view_of(Stored(folder))
    plies = measures.by_ply(view)
    row = compare.row_of(view.source) | measures.structure(view, plies)
    write_json(out, {"stats": [row], "plies": [{"name": view.game.name, **ply} for ply in plies]})


def solve_batch(file: Path, batch: int, batches: int, threads: int, out: Path) -> None:
    members = list(from_file(file).members())
    chosen = members[len(members) * batch // batches : len(members) * (batch + 1) // batches]
    rows = compare.member_rows(chosen, threads)
    for row in (row for row in rows if not row["error"]):
        row["cycle_rank"] = row["edges"] - row["states"] + 1
    write_json(out, {"stats": rows, "plies": []})


def read_rows(files: Iterable[str], table: str = "stats") -> list[Row]:
    return [row for file in files for row in json.loads(Path(file).read_bytes())[table]]


def tabulate(files: Sequence[str], refused: Sequence[Row], stats: str, csv: str, plies: str | None = None) -> None:
    rows = [*read_rows(files), *refused]
    if plies:
        write_parquet(plies, compare.typed(read_rows(files, "plies"), compare.PLIES))
    compare.warn_of_mixed_symmetry(rows)
    table = compare.comparison_table(rows, compare.STRUCTURE)
    write_parquet(stats, table)
    write_csv(csv, table)
