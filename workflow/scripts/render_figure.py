from pathlib import Path

from plygraph.workflow.jobs import built_or_made, logged
from plygraph.api.drawing import draw_each
from plygraph.figures.settings import FigureSettings

with logged(snakemake):
    kinds = list(dict.fromkeys(Path(file).stem for file in snakemake.output))
    draw_each(built_or_made(snakemake), kinds, FigureSettings(**snakemake.params.settings), snakemake.output)
