import json
from pathlib import Path

import pyarrow.parquet as pq

from plygraph.workflow.jobs import logged
from plygraph.workflow.index_page import Results, write_index
from plygraph.workflow.statistics import read_rows


def rows_of(file):
    with pq.ParquetFile(file) as table:
        return table.read().to_pylist()


def by_variant(folder):
    """Returns the contents of this folder's files that are among the inputs."""
    return {path.stem: json.loads(path.read_bytes()) for path in map(Path, files) if path.parent == Path(folder)}


with logged(snakemake):
    files, params = list(map(str, snakemake.input)), snakemake.params
    stats = {row["name"]: row for row in rows_of("data/stats.parquet")}
    rows = [stats[name] | {"description": description} for name, description in params.variants.items()]
    families = {name: (title, read_rows(batches)) for name, (title, batches) in params.families.items()}
    claims = rows_of("data/claims.parquet") if "data/claims.parquet" in files else []
    results = Results(files, rows, families, claims, by_variant("data/arguments"), by_variant("data/heuristics"))
    write_index(results, snakemake.output[0])
