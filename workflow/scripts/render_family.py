from plygraph.figures.settings import FigureSettings
from plygraph.workflow.jobs import logged
from plygraph.workflow.rendering import render_family

with logged(snakemake):
    render_family(
        snakemake.params.title, snakemake.input, FigureSettings(**snakemake.params.settings), snakemake.output
    )
