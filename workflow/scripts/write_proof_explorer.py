from pathlib import Path

from plygraph.workflow.explorer_job import write_large_explorer
from plygraph.workflow.jobs import game_of, logged

with logged(snakemake):
    write_large_explorer(game_of(snakemake), Path(snakemake.input[0]), snakemake.params.seconds, snakemake.output[0])
