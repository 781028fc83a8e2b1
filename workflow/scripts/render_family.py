from plygraph.workflow.jobs import logged
from plygraph.figures.settings import FigureSettings
from plygraph.workflow.rendering import render_family, render_survey
from plygraph.workflow.statistics import read_rows, survey_rows

with logged(snakemake):
    family, settings = snakemake.params.family, FigureSettings(**snakemake.params.settings)
    if "survey" in family:
        render_survey(family["survey"], survey_rows(snakemake.input), family["seconds"], settings, snakemake.output)
    else:
        render_family(family["title"], read_rows(snakemake.input), settings, snakemake.output)
