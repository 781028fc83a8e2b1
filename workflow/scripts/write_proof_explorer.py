import json
from pathlib import Path

from plygraph.explorer.writing import search_for_page, write_proof_explorer
from plygraph.proof.stored_proof import StoredProof
from plygraph.store.folders import UNSETTLED
from plygraph.workflow.jobs import game_of, logged

with logged(snakemake):
    game, folder = game_of(snakemake), Path(snakemake.input[0])
    if not folder.is_dir():
        proved, found = search_for_page(game, snakemake.params.seconds, threads=1)
    elif (folder / UNSETTLED).exists():
        proved, found = None, json.loads((folder / UNSETTLED).read_bytes())
    else:
        proved = StoredProof(folder).read()
        found = proved.summary | {"checked": True}  # by the job that this one waits for
    write_proof_explorer(game, proved, found, snakemake.output[0], "../index.html")
