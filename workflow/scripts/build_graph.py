from pathlib import Path

from plygraph.tables.whole import write_whole
from plygraph.workflow.jobs import logged, source_of

with logged(snakemake):
    write_whole(source_of(snakemake), Path(snakemake.output.summary).parent, snakemake.threads)
