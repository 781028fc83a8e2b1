from plygraph.api.comparing import each_row
from plygraph.papers.surveys import SURVEYS, table_row
from plygraph.support.files import write_json
from plygraph.workflow.jobs import logged

with logged(snakemake):
    survey, params = SURVEYS[snakemake.wildcards.survey], snakemake.params
    boards = dict(list(enumerate(survey.boards()))[int(snakemake.wildcards.batch) :: params.batches])
    compared = each_row([board.source() for board in boards.values()], survey.options(params.seconds))
    write_json(snakemake.output[0], list(zip(boards, map(table_row, boards.values(), compared), strict=True)))
