from plygraph.figures.settings import FigureSettings
from plygraph.workflow.jobs import logged
from plygraph.workflow.survey_job import show_survey

with logged(snakemake):
    output, params = snakemake.output, snakemake.params
    settings = FigureSettings(**params.settings)
    show_survey(snakemake.wildcards.survey, snakemake.input, params.seconds, output, settings)
