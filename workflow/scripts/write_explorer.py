from pathlib import Path

from plygraph.explorer.writing import write_explorer
from plygraph.tables.stored import Stored
from plygraph.workflow.jobs import logged

with logged(snakemake):
    write_explorer(Stored(Path(snakemake.input[0]).parent), snakemake.output[0], "../index.html")
