from pathlib import Path

from plygraph.workflow.jobs import logged
from plygraph.figures.settings import FigureSettings
from plygraph.papers import ledger
from plygraph.papers.graphs import Graphs

with logged(snakemake):
    output, params = snakemake.output, snakemake.params
    claims = ledger.check(Graphs(built=[Path(summary).parent for summary in snakemake.input.graphs]))
    ledger.write(claims, Path(output.table), Path(output.page), params.formats, FigureSettings(**params.settings))
