from pathlib import Path

from plygraph.workflow.jobs import game_of, logged
from plygraph.workflow.statistics import measure_proof

with logged(snakemake):
    measure_proof(game_of(snakemake), Path(snakemake.input[0]), snakemake.params.seconds, Path(snakemake.output[0]))
