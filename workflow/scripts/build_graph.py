from pathlib import Path

from plygraph.graphs.build import write_whole
from plygraph.workflow.game_inputs import watching
from plygraph.workflow.jobs import logged, source_of

with logged(snakemake), watching() as inputs:
    write_whole(source_of(snakemake), Path(snakemake.output.summary).parent, snakemake.threads)
    if "python" in snakemake.params.variant:
        inputs.record(snakemake.wildcards.name)
