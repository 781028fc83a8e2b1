from pathlib import Path

from plygraph.workflow.jobs import logged
from plygraph.workflow.statistics import solve_batch

with logged(snakemake):
    batch, batches = int(snakemake.wildcards.batch), snakemake.params.batches
    solve_batch(Path(snakemake.params.file), batch, batches, snakemake.threads, Path(snakemake.output[0]))
