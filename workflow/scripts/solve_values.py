from pathlib import Path

from plygraph.tables.whole import solve_into
from plygraph.workflow.jobs import logged, source_of

with logged(snakemake):
    solve_into(source_of(snakemake), Path(snakemake.output.summary).parent)
