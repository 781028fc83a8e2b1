from plygraph.workflow.jobs import logged
from plygraph.workflow.statistics import tabulate

with logged(snakemake):
    tabulate(list(snakemake.input), **snakemake.output)
