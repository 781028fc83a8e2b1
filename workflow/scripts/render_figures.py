from pathlib import Path

from plygraph.figures.settings import FigureSettings
from plygraph.workflow.jobs import built_or_made, logged
from plygraph.workflow.rendering import render_variant

with logged(snakemake):
    settings = FigureSettings(**snakemake.params.settings)
    render_variant(built_or_made(snakemake).game, Path(snakemake.input[0]), settings, snakemake.output)
