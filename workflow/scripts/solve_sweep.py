from pathlib import Path

from plygraph.workflow.jobs import logged
from plygraph.analysis.compare import Options, read_measures
from plygraph.proof.proving import Budget
from plygraph.workflow.game_inputs import watching
from plygraph.workflow.statistics import prove_batch, solve_batch

with logged(snakemake), watching() as inputs:
    params, family, out = snakemake.params, snakemake.params.family, Path(snakemake.output[0])
    batch = int(snakemake.wildcards.batch)
    if "survey" in family:
        prove_batch(family["survey"], batch, params.batches, family["seconds"], out)
    else:
        options = Options(Budget(family["seconds"], snakemake.threads), read_measures(params.measures))
        solve_batch(Path(family["file"]), batch, params.batches, options, out)
        if "inputs" in family:
            inputs.record(snakemake.wildcards.family)
