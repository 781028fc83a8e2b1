from pathlib import Path

from plygraph.workflow.jobs import logged
from plygraph.figures.settings import FigureSettings
from plygraph.papers import contents, gallery
from plygraph.papers.graphs import Graphs
from plygraph.support.files import write_text

with logged(snakemake):
    params, page = snakemake.params, Path(snakemake.output.contents)
    graphs = Graphs(built=[Path(summary).parent for summary in snakemake.input.graphs])
    gallery.draw(contents.FIGURES, graphs, page.parent, params.formats, FigureSettings(**params.settings))
    write_text(page, contents.contents_page(params.formats))
