from pathlib import Path

from plygraph.workflow.jobs import game_of, logged
from plygraph.workflow.layout_job import lay_out

with logged(snakemake):
    given, params = Path(snakemake.input[0]), snakemake.params
    summary = given if given.name == "summary.json" else None
    lay_out(game_of(snakemake), summary, params.functions, params.width, Path(snakemake.output[0]))
