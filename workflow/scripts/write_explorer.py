import json
from pathlib import Path

from plygraph.explorer.writing import write_explorer
from plygraph.tables.stored import Stored
from plygraph.workflow.jobs import logged

with logged(snakemake):
    heuristic = next((json.loads(Path(file).read_bytes()) for file in snakemake.input.heuristic), None)
    write_explorer(Stored(Path(snakemake.input.summary).parent), snakemake.output[0], "../index.html", heuristic)
