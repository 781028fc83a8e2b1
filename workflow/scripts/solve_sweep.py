from pathlib import Path

from plygraph.analysis.compare import Options
from plygraph.proof.proving import Budget
from plygraph.workflow.jobs import logged
from plygraph.workflow.statistics import solve_batch

with logged(snakemake):
    params = snakemake.params
    options = Options(Budget(params.proof_seconds, snakemake.threads), params.measures)
    solve_batch(Path(params.file), int(snakemake.wildcards.batch), params.batches, options, Path(snakemake.output[0]))
