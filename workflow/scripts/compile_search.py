import plygraph
from plygraph.workflow.jobs import logged

with logged(snakemake):
    plygraph.prove("flat", threads=1).check()
