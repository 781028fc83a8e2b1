from pathlib import Path

from plygraph.workflow.jobs import logged
from plygraph.figures.settings import FigureSettings
from plygraph.papers import scoring

with logged(snakemake):
    output, params = snakemake.output, snakemake.params
    folders = [Path(summary).parent for summary in snakemake.input]
    scoring.compare(
        folders,
        params.max_states,
        params.unscored,
        Path(output.table),
        output.figures,
        FigureSettings(**params.settings),
    )
