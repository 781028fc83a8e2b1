import json
from pathlib import Path

from plygraph.workflow.jobs import built_or_made, game_of, logged, source_of
from plygraph.api.exploring import explore_graph, explore_without_graph
from plygraph.api.proving import recorded_attempt
from plygraph.proof.proving import Budget

INDEX = "../index.html"

with logged(snakemake):
    given, out = snakemake.input, Path(snakemake.output[0])
    if given.get("summary"):
        graph = built_or_made(snakemake)
        if not graph.game.has_real_positions:  # they are not stored, so the game is solved again
            graph = source_of(snakemake)
        heuristic = json.loads(Path(given.heuristic).read_bytes()) if given.get("heuristic") else None
        argued = json.loads(Path(given.argument).read_bytes()) if given.get("argument") else {}
        explore_graph(graph, out, INDEX, heuristic, argued.get("whole"))
    else:
        game = game_of(snakemake)
        known = recorded_attempt(game, Path(given.proof)) if given.get("proof") else None
        if known and known.proved:
            known.summary["checked"] = True  # by the job that this one waits for
        explore_without_graph(game, out, INDEX, Budget(snakemake.params.seconds, threads=1), known)
