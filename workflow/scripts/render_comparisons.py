from plygraph.figure.settings import Look
from plygraph.workflow.jobs import logged
from plygraph.workflow.rendering import render_comparisons

with logged(snakemake):
    render_comparisons(snakemake.input.stats, snakemake.input.plies, Look(**snakemake.params.look), snakemake.output)
