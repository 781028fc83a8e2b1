"""The statistics stage: each variant's rows as a JSON file, and then the tables of all of them."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from plygraph.analysis import compare
from plygraph.analysis.compare import Row
from plygraph.game.rules import PlacingRules
from plygraph.runtime.files import write_csv, write_json, write_parquet
from plygraph.store.folders import UNSETTLED
from plygraph.tables.view import view_of
from plygraph.variant.definition import from_file


def measure(folder: Path, out: Path) -> None:
    from plygraph.analysis import measures
    from plygraph.tables.stored import Stored

    view = view_of(Stored(folder))
    plies = measures.by_ply(view)
    row = compare.row_of(view.source) | measures.all_measures(view.source, plies)
    write_json(out, {"stats": [row], "plies": [{"name": view.source.name, **ply} for ply in plies]})


def measure_proof(game: PlacingRules, folder: Path, seconds: float, out: Path) -> None:
    """The row of a variant that is too large to enumerate. Its value is given only once its proof has been checked."""
    from plygraph.proof.stored_proof import StoredProof

    unsettled = folder / UNSETTLED
    summary = json.loads(unsettled.read_bytes()) if unsettled.exists() else StoredProof(folder).checked(1).summary
    write_json(out, {"stats": [compare.proved_row(game, summary, seconds)], "plies": []})


def solve_batch(file: Path, batch: int, batches: int, allowance: compare.Allowance, out: Path) -> None:
    members = list(from_file(file).members())
    chosen = members[len(members) * batch // batches : len(members) * (batch + 1) // batches]
    rows = list(map(compare.public, compare.member_rows(chosen, allowance)))
    for row in (row for row in rows if row["method"] == "enumeration"):
        row["cycle_rank"] = row["edges"] - row["states"] + 1
    write_json(out, {"stats": rows, "plies": []})


def read_rows(files: Iterable[str], table: str = "stats") -> list[Row]:
    return [row for file in files for row in json.loads(Path(file).read_bytes())[table]]


def tabulate(files: Sequence[str], stats: str, csv: str, plies: str | None = None) -> None:
    rows = read_rows(files)
    if plies:
        write_parquet(plies, compare.typed(read_rows(files, "plies"), compare.PLIES))
    compare.warn_of_mixed_symmetry(rows)
    table = compare.comparison_table(rows, with_measures=True)
    write_parquet(stats, table)
    write_csv(csv, table)
