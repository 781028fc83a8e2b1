from plygraph.papers.surveys import SURVEYS, settled
from plygraph.runtime.files import write_json
from plygraph.workflow.jobs import logged

with logged(snakemake):
    survey, params = SURVEYS[snakemake.wildcards.survey], snakemake.params
    numbered = list(enumerate(survey.boards()))[int(snakemake.wildcards.batch) :: params.batches]
    write_json(snakemake.output[0], [(i, settled(board, params.seconds, survey.shortest)) for i, board in numbered])
