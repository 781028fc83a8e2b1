from pathlib import Path

from plygraph.figure.settings import FigureSettings
from plygraph.workflow.jobs import game_of, logged
from plygraph.workflow.rendering import render_variant

with logged(snakemake):
    render_variant(
        game_of(snakemake), Path(snakemake.input[0]), FigureSettings(**snakemake.params.settings), snakemake.output
    )
