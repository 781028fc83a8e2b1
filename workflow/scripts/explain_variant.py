from pathlib import Path

from plygraph.workflow.jobs import logged, source_of
from plygraph.figures.settings import FigureSettings
from plygraph.workflow.arguments import explain_variant

with logged(snakemake):
    given, params = Path(snakemake.input[0]), snakemake.params
    proof = given if given.is_dir() else None
    explain_variant(source_of(snakemake), proof, params.seconds, FigureSettings(**params.settings), snakemake.output)
