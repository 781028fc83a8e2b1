from pathlib import Path

from plygraph.figures.settings import FigureSettings
from plygraph.papers import ledger
from plygraph.papers.graphs import Graphs
from plygraph.workflow.jobs import logged

with logged(snakemake):
    output, params = snakemake.output, snakemake.params
    claims = ledger.check(Graphs())
    ledger.write(claims, Path(output.table), Path(output.page), params.formats, FigureSettings(**params.settings))
