from pathlib import Path

from plygraph.workflow.jobs import built_or_made, logged
from plygraph.workflow.layout_job import lay_out

with logged(snakemake):
    lay_out(built_or_made(snakemake), snakemake.params.functions, snakemake.params.width, Path(snakemake.output[0]))
