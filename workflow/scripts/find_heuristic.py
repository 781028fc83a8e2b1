import math

from plygraph.workflow.jobs import built_or_made, logged
from plygraph.analysis.heuristics.search import heuristic
from plygraph.support.files import write_json

with logged(snakemake):
    write_json(
        snakemake.output[0], heuristic(built_or_made(snakemake), seconds=math.inf, visits=snakemake.params.visits)
    )
