from pathlib import Path

from plygraph.workflow.jobs import logged, source_of
from plygraph.api import building

with logged(snakemake):
    source, wildcards = source_of(snakemake), snakemake.wildcards
    work = Path("data/work", wildcards.name, "pieces")
    if snakemake.rule == "build_parts":
        building.build_parts(source, work, Path(snakemake.output.summary).parent)
    elif wildcards.ply == "all":
        building.number_states(source, work)
    else:
        building.build_shard(source, work, int(wildcards.ply), int(wildcards.shard), snakemake.params.shards)
