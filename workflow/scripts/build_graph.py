from pathlib import Path

from plygraph.workflow.jobs import logged, source_of
from plygraph.api.building import build_whole
from plygraph.workflow.game_inputs import watching

with logged(snakemake), watching() as inputs:
    build_whole(source_of(snakemake), Path(snakemake.output.summary).parent)
    if "python" in snakemake.params.variant:
        inputs.record(snakemake.wildcards.name)
