from pathlib import Path

from plygraph.workflow.jobs import game_of, logged
from plygraph.api.proving import record_attempt
from plygraph.proof import shards
from plygraph.proof.proving import Budget

with logged(snakemake):
    params, wildcards, out = snakemake.params, snakemake.wildcards, Path(snakemake.output[0])
    game, work = game_of(snakemake), Path("data/work", wildcards.name, "search")
    budget = Budget(params.seconds, snakemake.threads, params.max_memory)
    if snakemake.rule == "prove_variant":
        record_attempt(game, budget, work, out)
    elif wildcards.shard == "all":
        shards.list_cases(game, budget, work, params.shards, out)
    else:
        shards.settle_cases(game, budget, work, Path(snakemake.input.listed), int(wildcards.shard), params.shards)
