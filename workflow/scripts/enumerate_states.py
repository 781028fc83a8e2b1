from pathlib import Path

from plygraph.tables.whole import enumerate_into
from plygraph.workflow.jobs import logged, source_of

with logged(snakemake):
    enumerate_into(source_of(snakemake), Path(snakemake.output.states).parent)
