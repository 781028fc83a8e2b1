import json
from pathlib import Path

from plygraph.api.exploring import explore_graph
from plygraph.graphs.stored import StoredGraph
from plygraph.workflow.jobs import logged, source_of

with logged(snakemake):
    graph, out = StoredGraph(Path(snakemake.input.summary).parent), Path(snakemake.output[0])
    if graph.game.has_real_positions:
        heuristic = next((json.loads(Path(file).read_bytes()) for file in snakemake.input.heuristic), None)
        explore_graph(graph, out, "../index.html", heuristic)
    else:
        explore_graph(source_of(snakemake), out, "../index.html", with_cases=True)
