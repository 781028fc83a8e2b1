from pathlib import Path

from plygraph.api.proving import record_attempt
from plygraph.proof import shards
from plygraph.proof.proving import Budget
from plygraph.workflow.jobs import game_of, logged

with logged(snakemake):
    params, out = snakemake.params, Path(snakemake.output[0])
    game, work = game_of(snakemake), Path(params.work)
    budget = Budget(params.seconds, snakemake.threads, params.max_memory)
    if params.step == "list":
        shards.list_cases(game, budget, work, params.shards, out)
    elif params.step == "shard":
        listed, shard = Path(snakemake.input[0]), int(snakemake.wildcards.shard)
        shards.settle_cases(game, budget, work, listed, shard, params.shards)
    else:
        record_attempt(game, budget, work, out)
