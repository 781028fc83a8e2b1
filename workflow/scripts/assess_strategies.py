from pathlib import Path

from plygraph.figure.settings import Look
from plygraph.papers import scoring
from plygraph.workflow.jobs import logged

with logged(snakemake):
    output, params = snakemake.output, snakemake.params
    folders = [Path(summary).parent for summary in snakemake.input]
    scoring.compare(
        folders, params.max_states, params.unscored, Path(output.table), output.figures, Look(**params.look)
    )
