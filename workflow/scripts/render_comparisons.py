from plygraph.workflow.jobs import logged
from plygraph.figures.settings import FigureSettings
from plygraph.workflow.rendering import render_comparisons

with logged(snakemake):
    render_comparisons(
        snakemake.input.stats, snakemake.input.plies, FigureSettings(**snakemake.params.settings), snakemake.output
    )
