import math

from plygraph.workflow.jobs import built_or_made, logged
from plygraph.api.solving import find_heuristic
from plygraph.support.files import write_json

with logged(snakemake):
    write_json(
        snakemake.output[0], find_heuristic(built_or_made(snakemake), seconds=math.inf, visits=snakemake.params.visits)
    )
