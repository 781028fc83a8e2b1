from pathlib import Path

from plygraph.workflow.jobs import game_of, logged
from plygraph.workflow.proof_jobs import ProofJob

with logged(snakemake):
    params, out = snakemake.params, Path(snakemake.output[0])
    job = ProofJob(game_of(snakemake), Path(params.work), params.seconds, snakemake.threads, params.max_memory)
    if params.step == "list":
        job.list_cases(params.shards, out)
    elif params.step == "shard":
        job.settle_cases(Path(snakemake.input[0]), int(snakemake.wildcards.shard), params.shards)
    else:
        job.finish(out)
