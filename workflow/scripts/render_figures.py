from pathlib import Path

from plygraph.figure.settings import Look
from plygraph.workflow.jobs import game_of, logged
from plygraph.workflow.rendering import render_variant

with logged(snakemake):
    render_variant(game_of(snakemake), Path(snakemake.input[0]), Look(**snakemake.params.look), snakemake.output)
