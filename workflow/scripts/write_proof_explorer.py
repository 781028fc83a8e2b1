from pathlib import Path

from plygraph.api.exploring import explore_without_graph
from plygraph.api.proving import recorded_attempt
from plygraph.proof.proving import Budget
from plygraph.workflow.jobs import game_of, logged

with logged(snakemake):
    game, folder, out = game_of(snakemake), Path(snakemake.input[0]), Path(snakemake.output[0])
    known = recorded_attempt(game, folder) if folder.is_dir() else None
    if known and known.proved:
        known.summary["checked"] = True  # by the job that this one waits for
    budget = Budget(snakemake.params.seconds, threads=1)
    # With no limit on time, only the author's own limit on effort applies, so this is the index's argument.
    explore_without_graph(game, out, budget, known, seconds_to_argue=None, index="../index.html")
