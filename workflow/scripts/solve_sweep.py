from pathlib import Path

from plygraph.analysis.compare import Allowance
from plygraph.workflow.jobs import logged
from plygraph.workflow.statistics import solve_batch

with logged(snakemake):
    params = snakemake.params
    allowance = Allowance(snakemake.threads, proof_seconds=params.proof_seconds, measures=params.measures)
    solve_batch(Path(params.file), int(snakemake.wildcards.batch), params.batches, allowance, Path(snakemake.output[0]))
