from pathlib import Path

from plygraph.figures.settings import FigureSettings
from plygraph.papers import contents, gallery
from plygraph.workflow.jobs import logged

with logged(snakemake):
    params = snakemake.params
    entries = [entry for entry in contents.FIGURES if entry.stem in params.stems]
    gallery.draw(entries, Path(snakemake.output[0]).parents[1], params.formats, FigureSettings(**params.settings))
