from pathlib import Path

from plygraph.workflow.jobs import game_of, logged
from plygraph.workflow.statistics import measure, measure_proof

with logged(snakemake):
    given, out = Path(snakemake.input[0]), Path(snakemake.output[0])
    if given.is_dir():
        measure_proof(game_of(snakemake), given, snakemake.params.seconds, out)
    else:
        measure(given.parent, out)
