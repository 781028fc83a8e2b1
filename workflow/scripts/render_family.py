from plygraph.figure.settings import Look
from plygraph.workflow.jobs import logged
from plygraph.workflow.rendering import render_family

with logged(snakemake):
    render_family(snakemake.params.title, snakemake.input, Look(**snakemake.params.look), snakemake.output)
