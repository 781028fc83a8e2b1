from plygraph.workflow.jobs import logged
from plygraph.papers.surveys import SURVEYS
from plygraph.workflow.statistics import tabulate, tabulate_survey

with logged(snakemake):
    if snakemake.wildcards.get("study") in SURVEYS:
        tabulate_survey(list(snakemake.input), **snakemake.output)
    else:
        tabulate(list(snakemake.input), **snakemake.output)
