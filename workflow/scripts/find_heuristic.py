from plygraph.workflow.jobs import built_or_made, logged
from plygraph.api.solving import find_safe_and_perfect
from plygraph.support.files import write_json

with logged(snakemake):
    write_json(snakemake.output[0], find_safe_and_perfect(built_or_made(snakemake), snakemake.params.visits))
