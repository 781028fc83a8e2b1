import json
from pathlib import Path

from plygraph.workflow.jobs import built_or_made, logged, source_of
from plygraph.api.exploring import explore
from plygraph.api.proving import recorded_attempt
from plygraph.proof.proving import Budget


def stored_proof():
    if not given.get("proof"):
        return None
    known = recorded_attempt(source.game, Path(given.proof))
    if known.proved:
        known.summary["checked"] = True  # by the job that this one waits for
    return known


def stored_heuristic():
    return json.loads(Path(given.heuristic).read_bytes())


with logged(snakemake):
    given, source = snakemake.input, built_or_made(snakemake)
    if not source.game.has_real_positions:  # they are not stored, so the game is solved again
        source = source_of(snakemake)
    heuristic = stored_heuristic if given.get("heuristic") else None
    budget = Budget(snakemake.params.seconds, threads=1)
    explore(source, Path(snakemake.output[0]), budget, stored_proof, heuristic, index="../index.html")
