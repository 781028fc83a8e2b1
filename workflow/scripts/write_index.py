import json
from pathlib import Path

import pyarrow.parquet as pq

from plygraph.workflow.index_page import Results, write_index
from plygraph.workflow.jobs import logged
from plygraph.workflow.statistics import read_rows

with logged(snakemake):
    files, params = [str(file) for file in (*snakemake.input.linked, *snakemake.input.late)], snakemake.params
    stats = {row["name"]: row for row in pq.read_table(snakemake.input.stats).to_pylist()}
    families = {name: (title, read_rows(batches)) for name, (title, batches) in params.families.items()}
    claims = pq.read_table("data/claims.parquet").to_pylist() if "data/claims.parquet" in files else []
    arguments, heuristics = (
        {Path(file).stem: json.loads(Path(file).read_bytes()) for file in own}
        for own in (snakemake.input.arguments, snakemake.input.heuristics)
    )
    rows = [stats[name] | {"description": description} for name, description in params.variants.items()]
    write_index(Results(files, rows, families, claims, arguments, heuristics), snakemake.output[0])
