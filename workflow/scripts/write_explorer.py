import json
from pathlib import Path

from plygraph.explorer.writing import write_explorer
from plygraph.tables.stored import Stored
from plygraph.workflow.explorer_job import write_explorer_by_rules
from plygraph.workflow.jobs import logged, source_of

with logged(snakemake):
    graph = Stored(Path(snakemake.input.summary).parent)
    if graph.game.has_real_positions:
        heuristic = next((json.loads(Path(file).read_bytes()) for file in snakemake.input.heuristic), None)
        write_explorer(graph, snakemake.output[0], "../index.html", heuristic)
    else:
        write_explorer_by_rules(source_of(snakemake), snakemake.output[0])
